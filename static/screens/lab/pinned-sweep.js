// Pinned checks swept together, as curves on one chart.

import { checkOf, fullTitle, LINE } from "../../catalogue.js";
import { ask, Refusal } from "../../engine/engine.js";
import { drawCurves } from "../../widgets/charts/curves.js";
import { studiedAddressOf } from "../address.js";
import { isUnread, setupAt, wholeSweep } from "./actions.js";
import { letterAt, pinsOnScreen } from "./pins.js";
import { textOf } from "./report.js";

/** @typedef {{ letter: string, subject: Setup }} SweptCheck */

/** The pins, and the lab's own check if it is not among them. @param {Setup} own @returns {SweptCheck[]} */
export function sweptChecks(own) {
  const pins = [...new Set(pinsOnScreen())];
  const pinned = pins.flatMap((address, position) =>
    isUnread(address) ? [] : { letter: letterAt(position), subject: setupAt(address) },
  );
  const among = pinned.some(({ subject }) => studiedAddressOf(subject) === studiedAddressOf(own));
  return among ? pinned : [...pinned, { letter: "This", subject: own }];
}

/**
 * One that lacks the setting or the measure is left out with its reason.
 * @param {SweptCheck} check
 * @param {Omit<SweepQuestion, "subject">} question
 * @param {Work} work
 */
async function run({ letter, subject }, question, work) {
  const title = subject.check === LINE ? subject.settings.text : fullTitle(checkOf(subject.check));
  try {
    const { summary, rulings } = await ask("describe", { subject }, work);
    const sweep = await wholeSweep({ ...question, subject }, work);
    const about = subject.check === LINE ? (sweep.mean ? title : summary) : `${title}: ${summary}`;
    const note = sweep.gap && `${letter} has gaps. ${sweep.gap}`;
    return { letter, name: [`${letter} · ${about}`, ...rulings].join("; "), sweep, note };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { letter, name: "", note: `${letter} · ${title} is left out. ${error.message}`, error };
  }
}

/**
 * @param {SweptCheck[]} checks
 * @param {Omit<SweepQuestion, "subject">} question
 * @param {Work} work
 * @returns {Promise<LabReport>}
 */
export async function sweptTogether(checks, question, work) {
  const runs = [];
  for (const check of checks) runs.push(await run(check, question, work));
  const swept = runs.flatMap(({ sweep, ...rest }) => (sweep ? { ...rest, ...sweep } : []));
  if (!swept.length) throw runs[0].error;
  const [{ axes, mean }] = swept;
  const [{ ticks, label, choice }] = axes;
  const measure = [...new Set(swept.map((each) => each.measure))].join(" or ");
  const title = `${measure}, by ${label}`;
  const rows = ticks.map((tick, at) => [
    choice ? tick.text : tick,
    ...swept.map(({ cells }) => cells[at]),
  ]);
  const lines = swept.map(({ name, cells }) => ({
    name,
    values: cells.map((cell) => cell?.p ?? null),
  }));
  const curves = { lines, ticks, across: label, up: mean ? measure : "Chance", amounts: mean };
  /** @type {ReportSection} */
  const section = {
    title,
    fold: "sweep",
    headings: [label, ...swept.map(({ name }) => name)],
    rows,
    about: { Measure: measure },
    notes: runs.flatMap(({ note }) => note || []),
    chart: {
      label: title,
      data: [rows],
      count: ticks.length,
      draw: (width) => drawCurves({ ...curves, keyed: true }, width),
      read: (at) =>
        `${label} ${ticks[at].text}: ${swept.map(({ letter, cells }) => `${letter} ${textOf(cells[at])}`).join(", ")}`,
    },
  };
  return { title: "Checks swept together", lead: "", sections: [section] };
}
