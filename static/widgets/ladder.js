// Named values and ranges of a setting.

import { html, nothing } from "lit-html";
import { clamp, numeral, range } from "../text.js";
import { button } from "./controls.js";

const MOST_STEPS = 3;
const MOST_IN_A_ROW = 7;

/**
 * @param {Ladder} widget
 * @param {Setting} setting
 * @param {number} value
 * @param {(value: number) => unknown} set
 * @param {number | null} own the index of the table's own rung, for the gauge's advice
 */
export function ladder(widget, { label, signed }, value, set, own) {
  const { rungs } = widget;
  if (!isTiered(widget)) {
    return html`<div class="rungs" role="group" aria-label=${label} style="--across: ${rungs.length === 5 ? 5 : rungs.length % 3 ? 4 : 3}">
      ${rungs.map(
        ({ name, low }) =>
          html`<button type="button" aria-pressed=${low === value} @click=${() => set(low)}>
            <b>${numeral(low, signed)}</b> <small>${name}</small></button>`,
      )}</div>`;
  }
  /** @type {(rung: Rung) => Markup} */
  const tier = (rung) => {
    const { name, low, high } = rung;
    const steps = range(low, Math.min(high, low + MOST_STEPS - 1));
    return html`<div class="tier ${rung === current ? "current" : ""}" style="flex-grow: ${steps.length}">
      <div class="segments">${steps.map(
        (step) =>
          html`<button type="button" aria-label="${label} ${step}" aria-pressed=${step === value}
            @click=${() => set(step)}>${numeral(step, signed)}</button>`,
      )}</div><span class="caption">${name}</span>
    </div>`;
  };
  const current = rungs.find(({ low, high }) => value >= low && value <= high);
  const pages = pagesOf(rungs);
  const page = pages.findLast(([first]) => first.low <= value) ?? pages[0];
  return html`<div class="tiers">${page.map(tier)}</div>
    ${current ? html`<p class="example">${aboutRung(widget, current, own)}</p>` : nothing}`;
}

/** The tiers in rows that fit, of which the one with the value is shown. @param {Rung[]} rungs */
function pagesOf(rungs) {
  /** @type {Rung[][]} */
  const pages = [];
  let steps = MOST_IN_A_ROW;
  for (const rung of rungs) {
    const width = Math.min(rung.high - rung.low + 1, MOST_STEPS);
    if (steps + width > MOST_IN_A_ROW) {
      pages.push([]);
      steps = 0;
    }
    steps += width;
    pages[pages.length - 1].push(rung);
  }
  return pages;
}

/**
 * @param {Ladder} widget
 * @param {Rung} rung
 * @param {number | null} own
 */
function aboutRung({ rungs, gauge }, rung, own) {
  const distances = Object.keys(gauge?.advice ?? {}).map(Number);
  const distance = clamp(
    rungs.indexOf(rung) - (own ?? 0),
    Math.min(...distances),
    Math.max(...distances),
  );
  const advice = own !== null && gauge?.advice[distance];
  return html`<b>${rung.name}</b>${advice ? html` <i>${advice}</i>` : nothing}${rung.example && html`<span>: ${rung.example}</span>`}`;
}

/** Whether its rungs are ranges, too many to be all in view. @param {Ladder} widget */
export const isTiered = ({ rungs }) => rungs.some(({ low, high }) => low !== high);

/**
 * Every tier with its example, to choose by.
 * @param {Ladder} widget
 * @param {number} value
 * @param {(value: number) => unknown} set
 * @param {number | null} own
 */
export const allTiers = (widget, value, set, own) =>
  widget.rungs.map((rung) => {
    const { low, high } = rung;
    const span = low === high ? low : high - low < 10 ? `${low}–${high}` : `${low}+`;
    const pressed = value >= low && value <= high;
    const label = html`<b class="span">${span}</b> <span>${aboutRung(widget, rung, own)}</span>`;
    return button(label, () => set(pressed ? value : low), { kind: "rung", pressed });
  });
