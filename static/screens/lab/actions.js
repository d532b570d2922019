// What the lab asks of Python.

import { checkOf, fullTitle, games, HOUSE, LINE } from "../../catalogue.js";
import { ask } from "../../engine/engine.js";
import { query } from "../../engine/query.js";
import { state } from "../../state.js";
import { shownCheck, usualSettings } from "../../store/view.js";
import { RULE, readSetup, splitAddress } from "../address.js";
import { lastCheck } from "../navigation.js";

export { pin } from "./pins.js";

const QUIET_MS = 800;
export const MEAN = ":mean";

/** @typedef {Description & { subject: Setup }} Described */

/** @param {string} address @returns {Setup} */
export function setupAt(address) {
  const { problems: _, ...setup } = readSetup(address);
  return setup;
}

/**
 * A house rule in an address is unread until Python has seen it, and for good if it is faulty.
 * @param {string} address
 */
export const isUnread = (address) =>
  splitAddress(address).path === RULE && !readSetup(address).check.startsWith(HOUSE);

/**
 * The check that the lab opens with: the one in its address, or the one last on screen.
 * @returns {Setup}
 */
export function currentSetup() {
  const of = state.route.params.get("of");
  return of ? setupAt(of) : screenSetup(lastCheck());
}

/** @param {string} id @returns {Setup} */
export function screenSetup(id) {
  const { check, settings, rule } = shownCheck(id);
  if (check === LINE && !settings.text) return { check, settings: { text: "3d6" } };
  // A hidden setting is not in the view, so it has its usual value here.
  return { check, settings: { ...usualSettings(checkOf(check), true), ...settings }, rule };
}

/**
 * The axes and measures, with the set-up that they describe, which may be one edit out of date.
 * @param {Setup} subject
 * @param {string} [slot] tells two set-ups of one check apart
 * @returns {Query<Described>}
 */
export const described = (subject, slot = "") =>
  query(`describe ${subject.check} ${slot}`, subject, async (work) => ({
    ...(await ask("describe", { subject }, work)),
    subject,
  }));

/**
 * The axis that a parameter names.
 * @param {Description} description
 * @param {string | null | undefined} name
 */
export const axisNamed = ({ axes }, name) =>
  axes.find((axis) => name && [axis.name, axis.alias].includes(name));

/** What the address asks to see, or else what is usual. @param {Description} description */
export function measureOf({ measures, measure }) {
  const asked = state.route.params.get("measure") ?? "";
  return Object.hasOwn(measures, asked) ? asked : measure;
}

/** A mean is studied without the targets, which do not move it. @param {Described} description */
export function forMeasure(description) {
  if (measureOf(description) !== MEAN) return description;
  const axes = description.axes.filter(({ target }) => !target);
  const names = axes.map(({ name }) => name);
  const study = description.study.filter((name) => names.includes(name));
  const difficulty = names.includes(description.difficulty) ? description.difficulty : names[0];
  return { ...description, axes, study: study.length ? study : names.slice(0, 1), difficulty };
}

/**
 * What an answer is about: in notes above it, and in columns for a spreadsheet.
 * @param {Described} description
 * @param {boolean} mean
 */
export function provenance({ subject, summary, rulings }, mean) {
  const start = mean && subject.check === LINE ? subject.settings.text : summary;
  return {
    notes: [
      `Starting from ${start}`,
      ...(rulings.length ? [`Rulings: ${rulings.join("; ")}`] : []),
    ],
    about: {
      Check: `${fullTitle(checkOf(subject.check))}: ${start}`,
      Rulings: rulings.join("; "),
    },
  };
}

/** Says so when an edit, or a link, asks for an axis that is not there. @param {string} name */
export const lostAxis = (name) => `This has no “${name}” to vary, so another setting stands in.`;

/**
 * A sweep comes in slices of time, so that a roll or a cancel can run between them.
 * @param {SweepQuestion} request
 * @param {Work} work
 */
export async function wholeSweep(request, work) {
  const sweep = await ask("sweep", request, work);
  while (sweep.cells.length < sweep.size) {
    work.onProgress?.(sweep.cells.length / sweep.size);
    const slice = await ask("sweep", { ...request, start: sweep.cells.length }, work);
    sweep.cells.push(...slice.cells);
    sweep.gap ||= slice.gap;
  }
  return sweep;
}

/** @param {AxisView} axis @returns {Span} */
export const usualSpan = ({ name, usual: [from, to] }) => ({ name, from, to });

/**
 * The chance to pass, over what the check's game says is worth studying.
 * @param {Setup} subject
 * @param {Work} work
 */
export async function usualSweep(subject, work) {
  const { axes, study } = await ask("describe", { subject }, work);
  const spans = study.flatMap((name) => axes.filter((axis) => axis.name === name).map(usualSpan));
  return wholeSweep({ subject, axes: spans, measure: "pass" }, work);
}

/** Sweeps a few cells of a game's check or a small line, since the user's own may be slow. */
async function warmUp() {
  const last = checkOf(lastCheck());
  const check = last.id.startsWith(HOUSE) ? games[0].checks[0] : last;
  const settings = check.id === LINE ? { text: "2d6+1" } : usualSettings(check, true);
  const subject = { check: check.id, settings };
  const { axes, study } = await ask("describe", { subject });
  const corner = axes
    .filter(({ name }) => study.includes(name))
    .map(({ name, usual: [from, to] }) => ({
      name,
      from,
      to: Math.min(Number(to), Number(from) + 3),
    }));
  await ask("sweep", { subject, axes: corner, measure: "pass" });
}

/** Has Python load the lab in a quiet moment. If that fails, the lab says so once it is opened. */
export const prepareLab = () => setTimeout(() => warmUp().catch(() => {}), QUIET_MS);

/** A sweep as a grid. @param {Sweep} sweep @returns {Rows} */
export function sweepRows({ axes: [across, up], cells, measure }) {
  const stride = across.ticks.length;
  const rows = (up?.ticks ?? [{ text: measure }]).map(({ text }, row) => [
    text,
    ...cells.slice(row * stride, (row + 1) * stride).map((cell) => cell?.text ?? "–"),
  ]);
  const corner = up ? `${up.label} \\ ${across.label}` : across.label;
  return [[corner, ...across.ticks.map(({ text }) => text)], ...rows];
}
