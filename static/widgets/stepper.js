// Whole numbers, set by tapping or typing.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { redraw } from "../state.js";
import { clamp, numeral, range, readInteger } from "../text.js";
import { icon, inputOf } from "./controls.js";

/** @typedef {{ label: string, low?: number, high?: number, signed?: boolean }} Bounds */

/**
 * What is being typed in a field, by its label, until the field's value is changed in another way.
 * @type {Map<string, { text: string, value: number, mistake: string }>}
 */
const typing = new Map();

/** @param {string[]} [labels] all, if left out */
export function forgetMistakes(labels = [...typing.keys()]) {
  for (const label of labels) typing.delete(label);
}

/** What is wrong with a number on screen, if anything. */
export const mistakeOnScreen = () => document.querySelector(".mistake")?.textContent ?? "";

/**
 * @param {Bounds} bounds
 * @param {number} value
 * @param {(value: number, stepped?: boolean) => unknown} set
 */
export function stepper({ label, low = 0, high = 0, signed }, value, set) {
  const typed = typing.get(label)?.value === value ? typing.get(label) : undefined;
  /** @param {number} by */
  const nudge = (by) => {
    typing.delete(label);
    redraw();
    // An edit of a house rule can leave a value outside its range.
    const next = clamp(value + by, low, high);
    if (next !== value) set(next, true);
  };
  /** @param {Event} event */
  const onFocus = (event) => {
    inputOf(event).dataset.before = String(value);
    inputOf(event).select();
  };
  // Each keystroke counts at once, since a tap on Roll does not blur the field on an iPad.
  /** @param {Event} event */
  const onInput = (event) => {
    const { value: text, dataset } = inputOf(event);
    const number = readInteger(text);
    const valid = number !== null && number >= low && number <= high;
    const next = valid ? number : Number(dataset.before ?? value);
    if (valid || next !== value) set(next);
    const mistake = `${label} is a whole number from ${numeral(low)} to ${numeral(high)}.`;
    typing.set(label, { text, value: next, mistake: valid ? "" : mistake });
    redraw();
  };
  const onBlur = () => {
    if (!typing.get(label)?.mistake && typing.delete(label)) redraw();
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
      aria-invalid=${Boolean(typed?.mistake)} .value=${live(typed?.text ?? numeral(value, signed))} @focus=${onFocus} @input=${onInput} @blur=${onBlur}
      @keydown=${onKey}>
    <button type="button" aria-label="Raise ${label}" aria-disabled=${value >= high}
      @click=${() => nudge(1)}>${icon("plus")}</button>
  </div>${typed?.mistake ? html`<p class="mistake" role="alert">${typed.mistake}</p>` : nothing}`;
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
 * @param {SheetItem} item
 * @param {(value: number) => unknown} set
 */
export const track = ({ high, full }, { name, value }, set) =>
  html`<div class="track ${value === high ? "full" : ""}">
    <small>${value === high ? full : ""}</small>${pips({ label: name }, high, value, set)}
  </div>`;
