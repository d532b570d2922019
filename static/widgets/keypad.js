// Takes the faces of physical dice.

import { html } from "lit-html";
import { dieName, range, readInteger } from "../text.js";
import { textForm } from "./controls.js";
import { faceName } from "./dice/faces.js";
import { die } from "./dice.js";

const MOST_KEYS = 20;

/**
 * @param {Die} kind
 * @param {(face: number) => unknown} tap
 */
export function keypad(kind, tap) {
  const { sides, low } = kind;
  if (sides > MOST_KEYS && !kind.labels) {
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
  // A die may have the same face twice, and one key serves for both.
  const names = range(low, low + sides - 1).map((face) => faceName(kind, face));
  const faces = [...new Set(names)].map((name) => low + names.indexOf(name));
  /** @param {number} most */
  const across = (most) => Math.ceil(faces.length / Math.ceil(faces.length / most));
  return html`<div class="keypad" role="group" aria-label="Faces of the ${dieName(kind)}" 
    style="--few: ${across(7)}; --some: ${across(10)}; --many: ${across(12)}">
    ${faces.map(
      (face) =>
        html`<button type="button" aria-label="Face ${faceName(kind, face)}" @click=${() => tap(face)}>${die(kind, face)}</button>`,
    )}</div>`;
}
