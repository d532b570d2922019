// Builds a line of notation by tapping or typing.

import { html } from "lit-html";
import { dieName, numeral } from "../../text.js";
import { button, field, fold } from "../../widgets/controls.js";
import { die } from "../../widgets/dice.js";
import { lineBox } from "../../widgets/line-box.js";
import { send } from "../commands.js";
import { inMidCheck, roll, setSettings } from "./actions.js";

const FATE_DIE = { sides: 3, low: -1 };
const DICE = [...[4, 6, 8, 10, 12, 20, 100].map((sides) => ({ sides, low: 1 })), FATE_DIE];
const MODIFIERS = {
  kh: "Keep high",
  kl: "Keep low",
  dl: "Drop low",
  "!": "Explode",
  ro1: "Reroll 1s",
};
const EXAMPLES = {
  "4d6kh3": "Keep the highest three",
  "2d20kh1+5 vs 15": "Advantage, against 15",
  "3d6!": "Each 6 adds a die",
  "2d10!!": "Each 10 adds into its die",
  "9d6>=4": "Count the 4s and up",
  "6d10>=7f1": "Count, less the 1s",
  "2d6ro<=2": "Reroll 1s and 2s once",
  d20min10: "Never under 10",
  "{2d6, 1d12}kh1": "The better of two rolls",
  "6x 4d6kh3": "Six separate rolls",
  "1d20+5 vs 1d20+3": "Against another roll",
  "d{1,1,2,3}": "Faces of your own",
  "(1d4)d6": "A rolled number of dice",
  "max(1, 1d4-2)": "Also min, abs and round",
  "3d6!o": "Each die explodes once",
  "1d6!p": "Penetrating: each extra die is 1 less",
  "(2d8+3)/2 # half": "Arithmetic, and a label",
};

/**
 * @param {CheckView} view
 * @param {boolean} blank
 */
export function lineSetup(view, blank) {
  const text = String(view.settings.text);
  /** @param {string} line */
  const set = (line) => setSettings(view, { text: line });
  /** @param {string} name */
  const press = (name) => send({ type: "press", button: name });
  const examples = () =>
    Object.entries(EXAMPLES).map(([line, meaning]) =>
      button(html`<code>${line}</code> ${meaning}`, () => set(line), { kind: "fix wide" }),
    );
  return html`<fieldset ?disabled=${inMidCheck(view)}><div class="form">
    ${lineBox(text, set, blank ? null : view.refused, () => roll(view), view.preview?.doubts)}
    <div class="die-buttons">${DICE.map(
      (kind) =>
        html`<button type="button" aria-label="Add a ${dieName(kind)}" @click=${() => press(dieName(kind))}>
          ${die(kind, null)}</button>`,
    )}</div>
    ${field("Add to the total", html`<div class="chips even">${[-5, -1, 1, 5].map((by) => button(numeral(by, true), () => press(by > 0 ? `+${by}` : `${by}`)))}</div>`)}
    ${field(
      "Change the last dice",
      html`<div class="chips even">${Object.entries(MODIFIERS).map(([modifier, label]) =>
        button(label, () => press(modifier), { disabled: !view.preview?.dice.length }),
      )}</div>`,
    )}
    <div class="folds">${fold("examples", "What you can type", examples)}</div>
  </div></fieldset>`;
}
