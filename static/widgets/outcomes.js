// The spread of a check's outcomes. Each of these charts is its own table of numbers.

import { html, nothing } from "lit-html";
import { bar } from "./bars.js";
import { numbersFold } from "./numbers.js";

/** @typedef {Prospect} Outcome */

const ALWAYS_SHOWN = 9;
const LEAST_SHOWN = 0.0005;

/** @param {number} rows */
const density = (rows) => (rows < 6 ? "roomy" : rows < 9 ? "short" : rows < 12 ? "" : "dense");

/** @param {Verdict} outcome */
export const outcomeName = ({ label, detail }) => (detail ? `${label}, ${detail}` : label);

/**
 * @param {Outcome} outcome
 * @param {Outcome[]} all
 */
const barAmong = ({ p, tone }, all) => bar(p / Math.max(...all.map((o) => o.p)), tone);

/**
 * @param {Outcome | undefined} outcome
 * @param {Verdict | null} fell
 */
const fellOn = (outcome, fell) =>
  Boolean(fell && outcome?.name === fell.name && outcome.degree === fell.degree);

/** @type {(outcomes: Outcome[], fell: Verdict | null) => Markup} */
const bars = (outcomes, fell) =>
  html`<table class="outcomes ${density(outcomes.length)}" aria-label="Chance of each outcome">${outcomes
    .toReversed()
    .map(
      (outcome) =>
        html`<tr class=${fellOn(outcome, fell) ? "fell" : ""}>
        <th scope="row">${outcomeName(outcome)}${barAmong(outcome, outcomes)}</th><td>${outcome.text}</td></tr>`,
    )}</table>`;

/** Failures to the left and passes to the right, by size of degree. @type {typeof bars} */
function diverging(outcomes, fell) {
  const sizes = [...new Set(outcomes.map(({ degree }) => Math.abs(Number(degree))))].sort(
    (a, b) => a - b,
  );
  /** @type {(passed: boolean, size: number) => Markup} */
  const side = (passed, size) => {
    const outcome = outcomes.find(
      (o) => o.passed === passed && Math.abs(Number(o.degree)) === size,
    );
    return html`<td class=${fellOn(outcome, fell) ? "fell" : ""}>${outcome && html`<span>${outcome.text}</span>${barAmong(outcome, outcomes)}`}</td>`;
  };
  /** @param {boolean} passed */
  const heading = (passed) => outcomes.find((o) => o.passed === passed)?.label ?? "None";
  const degree = outcomes[0].detail.replace(/ \S+$/, "");
  return html`<table class="diverging ${density(sizes.length)}" aria-label="Chance of each outcome">
    <tr><th scope="col">${heading(false)}</th><th scope="col">${degree}</th><th scope="col">${heading(true)}</th></tr>
    ${sizes.map((size) => html`<tr>${side(false, size)}<th scope="row">${size ? `−${size} +${size}` : 0}</th>${side(true, size)}</tr>`)}
  </table>`;
}

/**
 * A long spread is drawn without its thin tails, and has them all in a fold.
 * @param {Check["chart"]} kind
 * @param {Outcome[]} outcomes
 * @param {Verdict | null} fell
 */
export function outcomeChart(kind, outcomes, fell) {
  const short = outcomes.length <= ALWAYS_SHOWN * (kind === "diverging" ? 2 : 1);
  const shown = outcomes.filter((o) => short || o.p >= LEAST_SHOWN || fellOn(o, fell));
  const rows = () => [["Outcome", "Chance"], ...outcomes.map((o) => [outcomeName(o), o.text])];
  return html`${(kind === "diverging" ? diverging : bars)(shown, fell)}
    ${shown.length < outcomes.length ? numbersFold("Every outcome", rows) : nothing}`;
}
