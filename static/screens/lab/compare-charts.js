// A comparison drawn: games' checks as stacked outcomes, and lines of notation as curves.

import { html, nothing } from "lit-html";
import { numeral } from "../../text.js";
import { drawCurves } from "../../widgets/charts/curves.js";
import { framed } from "../../widgets/charts/frame.js";
import { drawStacks } from "../../widgets/charts/stacks.js";
import { numbersFold } from "../../widgets/numbers.js";
import { outcomeName } from "../../widgets/outcomes.js";

/** Names the parts of a bar in order, since a thin one has no room for its own name. */
function keyOf(/** @type {Odds["outcomes"]} */ outcomes) {
  const labels = [...new Set(outcomes.map(({ label }) => label))];
  const named =
    labels.length < outcomes.length ? labels : outcomes.map((o) => `${o.label} ${o.text}`);
  return named.join(" · ");
}

/** @param {Contender[]} contenders */
function stacked(contenders) {
  const stacks = contenders.flatMap(({ name, summary, chance, outcomes }) =>
    outcomes && chance
      ? {
          name: `${name} · ${summary}`,
          chance: chance.text,
          key: keyOf(outcomes),
          parts: outcomes.map((each) => ({ ...each, label: outcomeName(each) })),
        }
      : [],
  );
  if (!stacks.length) return nothing;
  const readings = stacks.flatMap(({ name, parts }) =>
    parts.map(({ label, text }) => `${name[0]} · ${label}: ${text}`),
  );
  return framed({
    label: "The outcomes of each check",
    data: [contenders],
    count: readings.length,
    draw: (width) => drawStacks(stacks, width),
    read: (index) => readings[index],
  });
}

/** @param {Contender[]} contenders */
function curves(contenders) {
  const spreads = contenders.flatMap(({ name, totals }) => (totals ? { name, ...totals } : []));
  if (!spreads.length) return nothing;
  const totals = [...new Set(spreads.flatMap(({ low }) => low))].sort(
    (a, b) => Number(a) - Number(b),
  );
  // A total that a line cannot roll is reached just as often as the next that it can.
  const lines = spreads.map(({ name, low, atLeast }) => {
    let next = 0;
    const places = totals.map((total) => {
      while (low[next] < total) next += 1;
      return next;
    });
    return {
      name,
      values: places.map((at) => atLeast.p[at] ?? null),
      texts: places.map((at) => atLeast.text[at] ?? "–"),
    };
  });
  const ticks = totals.map((total) => numeral(total));
  const label = "Chance of at least each total";
  return html`${framed({
    label,
    data: [contenders],
    count: totals.length,
    draw: (width) => drawCurves({ lines, ticks, across: "Total", up: "Chance of at least" }, width),
    read: (index) =>
      `At least ${ticks[index]}: ${lines.map(({ name, texts }) => `${name[0]} ${texts[index]}`).join(", ")}`,
  })}${numbersFold(label, () => [["At least", ...lines.map(({ name }) => name)], ...ticks.map((tick, index) => [tick, ...lines.map(({ texts }) => texts[index])])])}`;
}

/** @param {Contender[]} contenders */
export const comparisonCharts = (contenders) => [stacked(contenders), curves(contenders)];
