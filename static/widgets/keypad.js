// Takes the faces of physical dice.

import { html } from "lit-html";
import { dieName, numeral, range, readInteger } from "../text.js";
import { textForm } from "./controls.js";
import { die } from "./dice.js";

const MOST_KEYS = 20;

/**
 * @param {Die} kind
 * @param {(face: number) => unknown} tap
 */
export function keypad(kind, tap) {
  const { sides, low } = kind;
  if (sides > MOST_KEYS) {
    /** @param {string} typed */
    const take = (typed) => {
      // Percentile dice show 100 as 00.
      const face = sides === 100 && /^\s*00+\s*$/.test(typed) ? 100 : readInteger(typed);
      if (face === null || face < 1 || face > sides)
        throw new Error(`A d${sides} shows 1 to ${sides}.`);
      tap(face);
    };
    return textForm(`Face of the ${dieName(kind)}`, "Enter", take, { inputMode: "numeric" });
  }
  const across = sides <= 6 ? sides : Math.ceil(sides / Math.ceil(sides / 7));
  return html`<div class="keypad" role="group" aria-label="Faces of the ${dieName(kind)}" style="--across: ${across}">
    ${range(low, low + sides - 1).map(
      (face) =>
        html`<button type="button" aria-label="Face ${numeral(face)}" @click=${() => tap(face)}>${die(kind, face)}</button>`,
    )}</div>`;
}
