// Pinned checks side by side, or one check under each value of a ruling.

import { html, nothing } from "lit-html";
import { checkOf, fullTitle, rulingsOf } from "../../catalogue.js";
import { ask } from "../../engine/engine.js";
import { query } from "../../engine/query.js";
import { state } from "../../state.js";
import { shownPins } from "../../store/view.js";
import { button, emptyState, iconButton, noteList, select } from "../../widgets/controls.js";
import { numberTable } from "../../widgets/numbers.js";
import { outcomeChart, outcomeName } from "../../widgets/outcomes.js";
import { awaited, problemNote } from "../../widgets/waiting.js";
import { exactAddressOf, readSetup } from "../address.js";
import { setParams } from "../navigation.js";
import { MOST_PINS, setPins, withPins } from "./actions.js";
import { comparisonCharts } from "./compare-charts.js";
import { takeaway } from "./takeaway.js";

const LETTERS = "ABCDEF";

/**
 * @param {Setup[]} pins
 * @param {string[]} titles
 * @param {Work} work
 */
async function compare(pins, titles, work) {
  const { columns, duels } = await ask("compare", { pins }, work);
  /** @type {Contender[]} */
  const contenders = columns.map((column, index) => ({
    ...column,
    check: pins[index].check,
    name: `${LETTERS[index]} · ${column.totals ? column.summary : titles[index]}`,
  }));
  const duelRows = duels.map(({ first, second, beats, ties, loses }) => ({
    name: `${LETTERS[first]} against ${LETTERS[second]}`,
    figures: { Beats: beats, Ties: ties, Loses: loses },
  }));
  return { contenders, duels: duelRows };
}

/** @typedef {Awaited<ReturnType<typeof compare>>} Compared */

/** @param {Compared} compared @returns {Rows} */
const spreadsheet = ({ contenders, duels }) => [
  ["Check", "Set-up", "Outcome", "Chance", "Exact"],
  ...contenders.flatMap(({ name, summary, notes, chance, outcomes = [], totals }) =>
    [
      ...(chance ? [["Pass", chance.p, chance.exact]] : []),
      ...outcomes.map((outcome) => [outcomeName(outcome), outcome.p, outcome.exact]),
      ...(totals?.low.map((low, at) => [
        low === totals.high[at] ? low : `${low} to ${totals.high[at]}`,
        totals.exactly.p[at],
        "",
      ]) ?? []),
    ].map((row) => [name, [summary, ...notes].join("; "), ...row]),
  ),
  ...duels.flatMap(({ name, figures }) =>
    Object.entries(figures).map(([result, { p, exact }]) => [name, "", result, p, exact]),
  ),
];

/**
 * @param {Contender} contender
 * @param {(() => void) | null} unpin
 */
const contenderCard = ({ name, check, summary, notes, refusal, chance, outcomes, totals }, unpin) =>
  html`<section class="contender stack" data-testid="contender">
    <div class="item"><h2>${name}</h2>${unpin && iconButton("x", `Unpin ${name}`, unpin)}</div>
    ${refusal ? problemNote(refusal) : html`<p class="aside">${totals ? `Mean ${totals.mean}, standard deviation ${totals.deviation}` : summary}</p>`}
    ${noteList(notes)}
    ${chance && html`<p class="large">${chance.text} <small>to pass</small></p>`}
    ${outcomes && outcomeChart(checkOf(check).chart, outcomes, null)}
  </section>`;

/** @param {Setup} subject */
export function compareView(subject) {
  const { params } = state.route;
  const check = checkOf(subject.check);
  const rulings = rulingsOf(check);
  const ruling = rulings.find(({ name }) => name === params.get("by"));
  // The address names the pins, so that it is a link to this very comparison.
  if (!params.has("pin")) for (const address of shownPins()) params.append("pin", address);
  const addresses = params.getAll("pin");
  const pins =
    ruling?.options?.map(({ value }) => ({
      ...subject,
      settings: { ...subject.settings, [ruling.name]: value },
    })) ?? addresses.map(readSetup);
  const titles =
    ruling?.options?.map(({ label }) => label) ?? pins.map((pin) => fullTitle(checkOf(pin.check)));
  const modes = rulings.map(
    ({ name, label }) => /** @type {[string, string]} */ ([name, `This check by ruling: ${label}`]),
  );
  const controls = html`<div class="joined">
    ${select("What to compare", [["", `Pinned checks (${addresses.length} of ${MOST_PINS})`], ...modes], ruling?.name ?? "", (by) => setParams({ by: by || null }))}
    ${ruling ? nothing : button("Pin this check", () => setPins(withPins(addresses, subject)), { icon: "pin", kind: "primary", disabled: addresses.includes(exactAddressOf(subject)) })}
  </div>`;
  if (!pins.length) {
    return [
      controls,
      emptyState(
        "pin",
        "Nothing pinned yet",
        html`<p>Set a check up and pin it. Then change it, or choose another game, and pin again.</p>`,
      ),
    ];
  }
  /** @param {Compared} compared */
  const show = (compared) => {
    const { contenders, duels } = compared;
    const alike =
      ruling && new Set(contenders.map(({ outcomes }) => JSON.stringify(outcomes))).size === 1;
    const duelRows = duels.map(({ name, figures }) => [
      name,
      ...Object.values(figures).map(({ text }) => text),
    ]);
    return html`${alike ? html`<p class="banner">With these settings the ruling changes nothing. ${ruling.ruling}</p>` : nothing}
      ${comparisonCharts(contenders)}
      ${duels.length ? numberTable("Head to head", [["Totals", "Beats", "Ties", "Loses"], ...duelRows], true) : nothing}
      ${takeaway(ruling ? `${fullTitle(check)}, by the ruling “${ruling.label}”` : "Checks compared", () => spreadsheet(compared))}
      <div class="contenders">${contenders.map((each, index) => contenderCard(each, ruling ? null : () => setPins(addresses.toSpliced(index, 1))))}</div>`;
  };
  return [
    controls,
    awaited(
      query("compare", [pins, titles], (work) => compare(pins, titles, work)),
      show,
    ),
  ];
}
