// Named values and ranges of a setting.

import { html, nothing } from "lit-html";
import { clamp, numeral, range } from "../text.js";

const MOST_STEPS = 3;

/**
 * @param {Ladder} widget
 * @param {Setting} setting
 * @param {number} value
 * @param {(value: number) => unknown} set
 * @param {number | null} own the place of the table's own rung, for the gauge's advice
 */
export function ladder({ rungs, gauge }, { label, signed }, value, set, own) {
  if (rungs.every(({ low, high }) => low === high)) {
    return html`<div class="rungs" role="group" aria-label=${label} style="--across: ${rungs.length % 3 ? 4 : 3}">
      ${rungs.map(
        ({ name, low }) =>
          html`<button type="button" aria-pressed=${low === value} @click=${() => set(low)}>
            <b>${numeral(low, signed)}</b> <small>${name}</small></button>`,
      )}</div>`;
  }
  const distances = Object.keys(gauge?.advice ?? {}).map(Number);
  const [nearest, furthest] = [Math.min(...distances), Math.max(...distances)];
  return html`<div class="tiers">${rungs.map(({ name, low, high }, place) => {
    const advice = own === null ? "" : gauge?.advice[clamp(place - own, nearest, furthest)];
    const steps = range(low, Math.min(high, low + MOST_STEPS - 1));
    return html`<div class="tier ${value >= low && value <= high ? "current" : ""}">
      <span class="caption">${name}${advice ? html` <i>${advice}</i>` : nothing}</span>
      <div class="segments">${steps.map(
        (step) =>
          html`<button type="button" aria-label="${label} ${step}" aria-pressed=${step === value}
            @click=${() => set(step)}>${numeral(step, signed)}</button>`,
      )}</div>
    </div>`;
  })}</div>`;
}
