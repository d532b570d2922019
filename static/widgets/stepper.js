// Whole numbers, set by tapping or typing.

import { html } from "lit-html";
import { complain } from "../state.js";
import { clamp, numeral, range, readInteger } from "../text.js";
import { icon, inputOf } from "./controls.js";

/** @typedef {{ label: string, low?: number, high?: number, signed?: boolean }} Bounds */

/**
 * @param {Bounds} bounds
 * @param {number} value
 * @param {(value: number) => unknown} set
 */
export function stepper({ label, low = 0, high = 0, signed }, value, set) {
  /** @param {number} by */
  const nudge = (by) => clamp(value + by, low, high) !== value && set(value + by);
  /** @param {Event} event */
  const typedValue = (event) => {
    const number = readInteger(inputOf(event).value);
    return number !== null && number >= low && number <= high ? number : null;
  };
  /** @param {Event} event */
  const onFocus = (event) => {
    inputOf(event).dataset.before = String(value);
    inputOf(event).select();
  };
  // Each valid keystroke counts at once, since a tap on Roll does not blur the field on an iPad.
  /** @param {Event} event */
  const onInput = (event) => {
    const number = typedValue(event);
    if (number !== null) set(number);
  };
  /** @param {Event} event */
  const onChange = (event) => {
    if (typedValue(event) !== null) return;
    const before = Number(inputOf(event).dataset.before ?? value);
    complain(`${label} is a whole number from ${numeral(low)} to ${numeral(high)}.`);
    inputOf(event).value = numeral(before, signed);
    set(before);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    nudge(by);
  };
  return html`<div class="stepper ${value ? "" : "zero"}">
    <button type="button" aria-label="Lower ${label}" aria-disabled=${value <= low}
      @click=${() => nudge(-1)}>${icon("minus")}</button>
    <input type="text" role="spinbutton" inputmode=${low < 0 ? "text" : "numeric"} autocomplete="off"
      aria-label=${label} aria-valuemin=${low} aria-valuemax=${high} aria-valuenow=${value}
      .value=${numeral(value, signed)} @focus=${onFocus} @input=${onInput} @change=${onChange}
      @keydown=${onKey}>
    <button type="button" aria-label="Raise ${label}" aria-disabled=${value >= high}
      @click=${() => nudge(1)}>${icon("plus")}</button>
  </div>`;
}

/**
 * Tapping the last filled pip empties it.
 * @param {Bounds} bounds
 * @param {number} count
 * @param {number} value
 * @param {(value: number) => unknown} set
 */
export const pips = ({ label, low = 0 }, count, value, set) =>
  html`<div class="pips">${range(1, count).map(
    (pip) =>
      html`<button type="button" aria-label="${label} ${pip}" aria-pressed=${pip <= value}
        @click=${() => set(Math.max(low, pip === value ? pip - 1 : pip))}></button>`,
  )}</div>`;

/**
 * Pips that fill up, and the word for it when they have.
 * @param {Section} section
 * @param {Item} item
 * @param {(value: number) => unknown} set
 */
export const track = ({ high, full }, { name, value }, set) =>
  html`<div class="track ${value === high ? "full" : ""}">
    <small>${value === high ? full : ""}</small>${pips({ label: name }, high, value, set)}
  </div>`;
