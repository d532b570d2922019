// The field for a line of notation, with its fault or its doubts.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { button, iconButton, inputOf } from "./controls.js";

const CONTEXT = 24;

/**
 * @param {Correction[]} fixes
 * @param {(text: string) => void} set
 */
const fixButtons = (fixes, set) =>
  fixes.map(({ text, meaning }) =>
    button(html`<code>${text}</code> ${meaning}`, () => set(text), { kind: "fix" }),
  );

/**
 * @param {Doubt} doubt
 * @param {(text: string) => void} set
 */
const doubtView = ({ text, fixes }, set) =>
  html`<div class="fault doubt" role="alert"><p>${text}</p>${fixButtons(fixes, set)}</div>`;

/**
 * @param {string} text
 * @param {Refused} refusal
 * @param {(text: string) => void} set
 */
function fault(text, { message, place, fixes }, set) {
  // Python counts offsets in code points.
  /** @type {(from: number, to: number) => string} */
  const part = (from, to) => [...text].slice(Math.max(0, from), to).join("");
  const [start = 0, end = 0] = place ?? [];
  return html`<div class="fault" role="alert">
    ${place && html`<code>${part(start - CONTEXT, start)}<mark>${part(start, Math.min(end, start + CONTEXT)) || " "}</mark>${part(end, end + CONTEXT)}</code>`}
    <p>${message}</p>
    ${fixButtons(fixes, set)}
  </div>`;
}

/**
 * @param {string} text
 * @param {(text: string) => void} set
 * @param {Refused | null} refused
 * @param {() => unknown} [onEnter]
 * @param {Doubt[]} [doubts] about a line that is valid
 */
export const lineBox = (text, set, refused, onEnter, doubts = []) =>
  html`<div class="line-box">
      <input type="text" aria-label="Dice notation" placeholder="Tap dice, or type 2d6+3" autocomplete="off"
        autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="go"
        aria-invalid=${Boolean(refused)} .value=${live(text)}
        @input=${(/** @type {Event} */ event) => set(inputOf(event).value)}
        @keydown=${(/** @type {KeyboardEvent} */ event) => event.key === "Enter" && !event.isComposing && onEnter?.()}>
      ${text ? iconButton("x", "Clear the line", () => set("")) : nothing}
    </div>
    ${refused ? fault(text, refused, set) : doubts.map((doubt) => doubtView(doubt, set))}`;
