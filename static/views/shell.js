import { html } from "lit-html";
import { requestOf } from "../actions/picks.js";
import { roll } from "../actions/play.js";
import { answer } from "../query.js";
import { state } from "../state.js";

export const currentScreen = () => ({ title: "Check", hue: 55 });

export function shell() {
  const { desk, update } = state;
  if (!desk) return html`<main></main>`;
  const chance = answer("preview", requestOf(desk)).value?.odds?.chance;
  return html`<main>
    <p data-testid="chance">${chance?.text}</p>
    <button @click=${() => roll(desk)}>Roll</button>
    <p role="status">${desk.play?.verdict?.label}</p>
    ${update && html`<button @click=${update}>Update now</button>`}
  </main>`;
}
