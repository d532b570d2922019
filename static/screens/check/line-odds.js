// The distribution of a line of notation.

import { html, nothing } from "lit-html";
import { answer } from "../../engine/query.js";
import { openDialog, redraw } from "../../state.js";
import { numeral } from "../../text.js";
import { drawColumns } from "../../widgets/charts/columns.js";
import { framed } from "../../widgets/charts/frame.js";
import { iconButton, segments } from "../../widgets/controls.js";
import { numberTable } from "../../widgets/numbers.js";
import { awaited } from "../../widgets/waiting.js";
import { send } from "../commands.js";
import { inMidCheck } from "./actions.js";
import { chanceHeadline, plainHeadline } from "./headline.js";

const ALWAYS_DRAWN = 40;
/** As a share of the tallest. */
const THINNEST_BAR = 0.004;
const VIEWS = /** @type {const} */ ([
  { value: "exactly", label: "Exactly" },
  { value: "atLeast", label: "At least" },
  { value: "atMost", label: "At most" },
]);
/** @type {typeof VIEWS[number]["value"]} */
let shown = "exactly";

/** @param {typeof shown} view */
function show(view) {
  shown = view;
  redraw();
}

/** @param {Spread} spread @param {number} index */
const totals = ({ low, high }, index) =>
  numeral(low[index]) + (low[index] === high[index] ? "" : ` to ${numeral(high[index])}`);

/** @param {Spread} spread @param {number} index */
const reading = (spread, index) =>
  `${totals(spread, index)}: ${VIEWS.map(({ value, label }) => `${label.toLowerCase()} ${spread[value].text[index]}`).join(", ")}`;

/**
 * @param {CheckView} view
 * @param {Spread} spread
 * @param {number} fell the index of the total that was rolled, or −1
 */
function chart(view, spread, fell) {
  const { low, high, passing, exactly } = spread;
  const thinnest = THINNEST_BAR * exactly.p.reduce((a, b) => Math.max(a, b));
  // Explosions and big pools have long tails, too thin to see. The table has them.
  /** @param {number} index */
  const visible = (index) =>
    low.length <= ALWAYS_DRAWN || index === fell || exactly.p[index] > thinnest;
  const first = low.findIndex((_, index) => visible(index));
  const end = low.findLastIndex((_, index) => visible(index)) + 1;
  /** @param {number} bar */
  const aim = (bar) =>
    shown === "atMost"
      ? send({ type: "aim", relation: "<=", total: high[first + bar] })
      : send({ type: "aim", relation: ">=", total: low[first + bar] });
  /** @param {number} width */
  const draw = (width) =>
    drawColumns(
      {
        values: spread[shown].p.slice(first, end),
        ticks: low.slice(first, end).map((each) => numeral(each)),
        across: "Total",
        up: "Chance",
        height: 150,
        tone: (bar) => (passing ? (passing[first + bar] ? "good" : "faint") : "plain"),
        flag: fell < 0 ? null : { index: fell - first, text: "This roll" },
      },
      width,
    );
  return framed({
    label: `Chance of ${VIEWS.find(({ value }) => value === shown)?.label.toLowerCase()} each total`,
    data: [spread, shown, fell],
    count: end - first,
    hint: "Tap a bar to make it the target.",
    read: (bar) => reading(spread, first + bar),
    pick: inMidCheck(view) ? undefined : aim,
    draw,
  });
}

/**
 * @param {CheckView} view
 * @param {Spread} spread
 */
function distribution(view, spread) {
  const { low, high, cut, percentiles } = spread;
  const { entry, past } = view.tray ?? {};
  const total = past || entry?.struck ? null : (entry?.total ?? null);
  const fell = total === null ? -1 : high.findIndex((top) => BigInt(top) >= BigInt(total));
  const rows = () => [
    ["Total", ...VIEWS.map(({ label }) => label)],
    ...low.map((_, index) => [
      totals(spread, index),
      ...VIEWS.map(({ value }) => spread[value].text[index]),
    ]),
  ];
  const showAll = () => openDialog("Every total", () => numberTable("Every total", rows()));
  const figures = [
    ["Mean", spread.mean],
    ["Std dev", spread.deviation],
    ...percentiles.map(({ rank, total: at }) => [rank === 50 ? "Median" : `${rank}th pctl`, at]),
  ];
  return html`<div class="totals">${chart(view, spread, fell)}</div>
    <div class="about-totals">
      <div class="row">${segments("Distribution", [...VIEWS], shown, show)}${iconButton("table", "The numbers", showAll)}</div>
      <dl class="figures">${figures.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
      ${fell < 0 ? nothing : html`<p class="aside" data-testid="fell">Rolled ${reading(spread, fell)}.</p>`}
    </div>
    ${certainty(spread)}
    ${cut && html`<p class="aside">These odds stop each die after ${cut.depth} explosions. The chance that a roll goes further is ${cut.text}.</p>`}`;
}

/** @param {Spread} spread */
function certainty({ chance, test, cut }) {
  const which = { "0%": "No", "100%": "Every" }[chance?.text ?? ""];
  return which && !cut
    ? html`<p class="aside">${which} total that this line can make is ${test}.</p>`
    : nothing;
}

/** @param {CheckView} view */
export function lineOdds(view) {
  const { check, settings, preview } = view;
  if (!preview || preview.opens) {
    return {
      headline: plainHeadline("Mean", "–"),
      details: html`<p class="aside">The odds of every total show here.</p>`,
    };
  }
  const query = answer("spread", { check, settings });
  const spread = query.value;
  const headline = spread?.chance
    ? chanceHeadline(`Chance of ${spread.test}`, spread.chance)
    : plainHeadline("Mean", spread?.mean ?? "–");
  return { headline, details: awaited(query, (value) => distribution(view, value)) };
}
