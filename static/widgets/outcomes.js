// The spread of a check's outcomes, worst first. The chart is its own table of numbers: columns
// where it has the width, and rows where it has not.

import { html, nothing } from "lit-html";
import { openDialog } from "../state.js";
import { numeral } from "../text.js";
import { drawColumns } from "./charts/columns.js";
import { framed } from "./charts/frame.js";
import { iconButton } from "./controls.js";
import { numberTable } from "./numbers.js";

const ALWAYS_SHOWN = 9;
const MOST_SHOWN = 11;
const MOST_NAMES_BY_DEGREES = 4;
const LEAST_DEGREES = 3;
const LEAST_SHOWN = 0.001;
const SLIVER = 0.02;

/** What each verdict calls its degree. @typedef {{ name: string, degree: string }[]} Degrees */
/** @typedef {{ name: Markup, p: number, text: string, tone: string, fell?: boolean }} Bar */

/** @param {Verdict} outcome */
export const outcomeName = ({ label, detail }) => (detail ? `${label}, ${detail}` : label);

/**
 * @param {string} title
 * @param {{ heading: Markup, bars: Bar[] }[]} groups
 * @param {string} kind
 */
function barTable(title, groups, kind) {
  const all = groups.flatMap(({ bars }) => bars);
  const tallest = Math.max(...all.map(({ p }) => p));
  /** @param {Bar} bar */
  const row = ({ name, p, text, tone, fell }) =>
    html`<tr class="${tone} ${fell ? "fell" : ""}" style="--share: ${p && Math.max(p / tallest, SLIVER)}">
      <th scope="row">${name}</th><td><span>${text}</span></td></tr>`;
  return html`<table class="outcomes ${kind} ${groups.every(({ heading }) => heading) ? "graded" : ""} ${all.length > 6 ? "many" : ""}" aria-label=${title}>${groups.map(
    ({ heading, bars }) =>
      html`<tbody style="--bars: ${bars.length}">${heading && html`<tr class="group ${bars[0].tone}"><th scope="rowgroup" colspan="2">${heading}</th></tr>`}${bars.map(row)}</tbody>`,
  )}</table>`;
}

/**
 * Degrees of one verdict stand together under its name, each marked by its number alone.
 * @param {OutcomeChance[]} outcomes
 * @param {(outcome: OutcomeChance) => boolean} fellOn
 * @param {Degrees} verdicts
 * @param {VerdictChance[]} trimmed the whole chance of each verdict that lacks some of its degrees
 * @returns {{ heading: Markup, bars: Bar[] }[]}
 */
function groupsOf(outcomes, fellOn, verdicts, trimmed) {
  /** @type {OutcomeChance[][]} */
  const runs = [];
  for (const outcome of outcomes) {
    const run = runs.at(-1);
    if (run?.[0].label === outcome.label) run.push(outcome);
    else runs.push([outcome]);
  }
  const signed = outcomes.some(({ degree }) => Number(degree) < 0);
  return runs.flatMap((run) => {
    const [{ name, label }] = run;
    // One or two degrees read better in their own words, unless they lie on a scale about zero.
    const graded = run.length > (signed ? 1 : 2);
    const unit = verdicts.find((verdict) => verdict.name === name)?.degree;
    const whole = trimmed.find((verdict) => verdict.name === name);
    const bars = run.map((outcome) => ({
      ...outcome,
      name: graded ? numeral(outcome.degree, signed) : outcomeName(outcome),
      fell: fellOn(outcome),
    }));
    /** @type {Markup} */
    const heading = html`<b>${label}${whole && ` ${whole.text}`}</b>${unit && ` · ${unit}`}`;
    return graded ? [{ heading, bars }] : bars.map((bar) => ({ heading: "", bars: [bar] }));
  });
}

/**
 * Totals are told apart by their position alone, so any number of them fits.
 * @param {OutcomeChance[]} totals
 * @param {number} fell the index of the one that was rolled, or −1
 */
const totalsChart = (totals, fell) =>
  framed({
    label: "Chance of each total",
    data: [totals.map(({ label, p }) => `${label} ${p}`).join(), fell],
    count: totals.length,
    read: (bar) => `${totals[bar].label}: ${totals[bar].text}`,
    draw: (width) =>
      drawColumns(
        {
          ...{ values: totals.map(({ p }) => p), ticks: totals.map(({ label }) => label) },
          ...{ across: "Total", up: "Chance", height: 150 },
          flag: fell < 0 ? null : { index: fell, text: "This roll" },
        },
        width,
      ),
  });

/**
 * A random table, in its own order.
 * @param {OutcomeChance[]} entries
 * @param {(outcome: OutcomeChance) => boolean} fellOn
 */
const entryList = (entries, fellOn) =>
  html`<table class="entry-list" aria-label="Chance of each entry"><tbody>${entries.map(
    (entry) =>
      html`<tr class=${fellOn(entry) ? "fell" : ""}><th scope="row"><bdi>${entry.detail || entry.label}</bdi></th><td>${entry.text}</td></tr>`,
  )}</tbody></table>`;

/**
 * A long spread is drawn without its thin tails, and has them all a tap away. A verdict that loses
 * some still shows its whole chance: in its heading, or as one bar.
 * @param {Check["chart"]} kind
 * @param {Pick<Odds, "outcomes" | "verdicts">} odds
 * @param {Verdict | null} fell
 * @param {Degrees} [verdicts]
 */
export function outcomeChart(kind, { outcomes, verdicts: wholes = [] }, fell, verdicts = []) {
  /** @param {OutcomeChance} outcome */
  const fellOn = ({ name, degree }) => name === fell?.name && degree === fell.degree;
  if (kind === "list") return entryList(outcomes, fellOn);
  const likeliest = outcomes.toSorted((a, b) => Number(fellOn(b)) - Number(fellOn(a)) || b.p - a.p);
  // Names need wider columns than numbers do.
  const names = new Set(outcomes.map(({ name }) => name)).size;
  const most = names > MOST_NAMES_BY_DEGREES && names < outcomes.length ? ALWAYS_SHOWN : MOST_SHOWN;
  const kept = new Set(
    likeliest.filter((each, at) => at < ALWAYS_SHOWN || (at < most && each.p >= LEAST_SHOWN)),
  );
  const rows = () => [["Outcome", "Chance"], ...outcomes.map((o) => [outcomeName(o), o.text])];
  const showAll = () => openDialog("Every outcome", () => numberTable("Every outcome", rows()));
  const totals = outcomes.filter(({ passed }) => passed === null);
  /** @param {string} name */
  const degreesOf = (name) => outcomes.filter((each) => each.name === name);
  const trimmed = wholes.filter(({ name }) => degreesOf(name).some((each) => !kept.has(each)));
  const merged = trimmed.filter(({ name }) => {
    const left = degreesOf(name).filter((each) => kept.has(each)).length;
    return names <= MOST_SHOWN && (names > MOST_NAMES_BY_DEGREES || left < LEAST_DEGREES);
  });
  const drawn = outcomes.flatMap((each) => {
    const whole = merged.find(({ name }) => name === each.name);
    if (!whole) return kept.has(each) ? each : [];
    const standIn = degreesOf(each.name).find(fellOn) ?? degreesOf(each.name)[0];
    return each === standIn ? { ...each, ...whole, detail: "" } : [];
  });
  const chart =
    totals.length > MOST_SHOWN && drawn.every((each) => totals.includes(each))
      ? totalsChart(totals, totals.findIndex(fellOn))
      : barTable("Chance of each outcome", groupsOf(drawn, fellOn, verdicts, trimmed), kind);
  return html`<div class="spread">${chart}
    ${kept.size < outcomes.length ? iconButton("table", "Every outcome", showAll) : nothing}</div>`;
}

/**
 * The chance to pass at each value that a hidden setting may have.
 * @param {string} label
 * @param {FigureAt[]} chances
 */
export function secretChart(label, chances) {
  const stride = Math.ceil(chances.length / MOST_SHOWN);
  const bars = chances
    .map((chance, at) => {
      const last = at === chances.length - 1;
      return { ...chance, tone: "good", name: `${label} ${chance.value}${last ? " or more" : ""}` };
    })
    .filter((_, at) => at % stride === 0);
  return html`<div class="spread">${barTable(`Chance to pass at each ${label}`, [{ heading: "", bars }], "bars")}</div>`;
}
