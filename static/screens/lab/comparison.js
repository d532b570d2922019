// A comparison as tables: totals as curves and head to head, and verdicts as stacked outcomes.

import { drawCurves } from "../../widgets/charts/curves.js";
import { drawStacks } from "../../widgets/charts/stacks.js";
import { outcomeName } from "../../widgets/outcomes.js";
import { heightOf, textOf } from "./report.js";

/** @typedef {Column & { letter: string, name: string, title: string }} Contender */

/** @type {Record<Reading, { label: string, between: "next" | "last" | "zero" }>} */
export const READINGS = {
  atLeast: { label: "At least", between: "next" },
  exactly: { label: "Exactly", between: "zero" },
  atMost: { label: "At most", between: "last" },
};

/**
 * @param {Contender[]} contenders
 * @param {Totals} totals
 * @param {Reading} reading
 * @returns {ReportSection}
 */
function totalsSection(contenders, { columns, first, last, complete, ...totals }, reading) {
  const { label, between } = READINGS[reading];
  const chance = `Chance of ${label.toLowerCase()}`;
  const title = `${chance} each total`;
  const shown = columns.map((index) => contenders[index]);
  const rows = totals.rows.map(({ chances, ...total }) => [total, ...chances]);
  const drawn = rows.slice(first, last + 1);
  const curves = {
    lines: shown.map(({ title: name }, at) => ({
      name,
      values: drawn.map((row) => heightOf(row[at + 1])),
    })),
    ticks: totals.rows.slice(first, last + 1),
    ...{ across: "Total", up: chance, scaled: true, between: complete ? between : undefined },
  };
  return {
    title,
    fold: "totals",
    headings: ["Total", ...shown.map(({ name }) => `${name}: ${chance.toLowerCase()} this total`)],
    rows,
    notes: [
      ...(complete ? [] : ["There are too many totals to list, so these are a selection."]),
      ...(drawn.length < rows.length ? ["The chart leaves out the least likely totals."] : []),
    ],
    chart: {
      label: title,
      data: [rows],
      count: drawn.length,
      draw: (width) => drawCurves(curves, width),
      read: (index) =>
        `${label} ${textOf(drawn[index][0])}: ${shown.map(({ letter }, at) => `${letter} ${textOf(drawn[index][at + 1])}`).join(", ")}`,
    },
  };
}

/**
 * @param {Contender[]} contenders
 * @param {HeadToHead[]} duels
 * @returns {ReportSection}
 */
const duelsSection = (contenders, duels) => ({
  title: "Head to head",
  headings: ["Totals", "Chance to beat", "Chance to tie", "Chance to lose"],
  rows: duels.map(({ first, second, beats, ties, loses }) => [
    `${contenders[first].letter} against ${contenders[second].letter}`,
    ...[beats, ties, loses],
  ]),
});

/** A rounded figure stays text only if it is too large to be a number. @param {string} text */
function amount(text) {
  const plain = text.replace("−", "-");
  return { text, value: plain.length < 16 ? Number(plain) : plain };
}

/** @param {Contender[]} totalled @returns {ReportSection} */
function averagesSection(totalled) {
  const tested = totalled.some(({ chance }) => chance);
  return {
    title: "On average",
    notes: totalled.flatMap(({ letter, notes }) => notes.map((note) => `${letter}: ${note}`)),
    headings: ["Check", "Mean", "Standard deviation", ...(tested ? ["Chance to pass"] : [])],
    rows: totalled.map(({ title, mean = "", deviation = "", chance = null }) => [
      ...[title, amount(mean), amount(deviation)],
      ...(tested ? [chance] : []),
    ]),
  };
}

/** @param {Contender[]} dealing @returns {ReportSection} */
function dealtSection(dealing) {
  const label = [...new Set(dealing.map(({ expected }) => expected?.label))].join(" or ");
  return {
    title: label,
    headings: ["Check", label, "Chance to pass"],
    rows: dealing.map(({ title, notes, expected = null, chance = null }) => [
      [title, ...notes].join("; "),
      expected,
      chance,
    ]),
  };
}

/** @param {Contender[]} judged @returns {ReportSection} */
function outcomesSection(judged) {
  const stacks = judged.map(({ letter, title, notes, chance = null, key = [], outcomes = [] }) => ({
    letter,
    passing: chance,
    name: [title, ...notes].join("; "),
    chance: textOf(chance),
    key: key.map(({ label, text }) => `${label}\u00a0${text}`).join(" · "),
    parts: outcomes.map((outcome) => ({ ...outcome, label: outcomeName(outcome) })),
  }));
  const readings = stacks.flatMap(({ letter, parts }) =>
    parts.map(({ label, text }) => `${letter} · ${label}: ${text}`),
  );
  const title = "Chance of each outcome";
  return {
    title,
    headings: ["Check", "Outcome", "Chance of this outcome"],
    rows: stacks.flatMap(({ name, passing, parts }) => [
      [name, "Pass", passing],
      ...parts.map((part) => [name, part.label, part]),
    ]),
    chart: {
      label: title,
      data: [stacks],
      count: readings.length,
      draw: (width) => drawStacks(stacks, width),
      read: (index) => readings[index],
    },
  };
}

/**
 * @param {Contender[]} contenders
 * @param {Comparison} comparison
 * @param {Reading} reading
 * @returns {ReportSection[]}
 */
export function comparisonSections(contenders, { totals, duels }, reading) {
  const judged = contenders.filter(({ outcomes }) => outcomes);
  const totalled = contenders.filter(({ mean }) => mean);
  const dealing = contenders.filter(({ expected }) => expected);
  return [
    dealing.length ? dealtSection(dealing) : [],
    totals ? totalsSection(contenders, totals, reading) : [],
    duels.length ? duelsSection(contenders, duels) : [],
    totalled.length ? averagesSection(totalled) : [],
    judged.length ? outcomesSection(judged) : [],
  ].flat();
}
