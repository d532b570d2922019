// What the lab asks of Python, and the checks pinned for it.

import { checkOf, LINE } from "../../catalogue.js";
import { ask } from "../../engine/engine.js";
import { complain, state, tell } from "../../state.js";
import { shownCheck, shownPins, usualSettings } from "../../store/view.js";
import { exactAddressOf, joinAddress, readSetup } from "../address.js";
import { send } from "../commands.js";
import { go, lastCheck, setParams } from "../navigation.js";

export const MOST_PINS = 6;

/** The check that the lab opens with: its own, or the one last on the table. @returns {Setup} */
export function currentSetup() {
  const of = state.route.params.get("of");
  if (of) return readSetup(of);
  const { check, settings } = shownCheck(lastCheck());
  if (check === LINE && !settings.text) return { check, settings: { text: "3d6" } };
  // A hidden setting is not in the view, so it has its usual value here.
  return { check, settings: { ...usualSettings(checkOf(check), true), ...settings } };
}

/**
 * @param {string} view
 * @param {Setup} setup
 * @param {Record<string, string>} [more]
 */
export const labAddress = (view, setup, more) =>
  joinAddress(`lab/${view}`, new URLSearchParams({ of: exactAddressOf(setup), ...more }));

/**
 * The pins with this added or, with a complaint, as they were.
 * @param {string[]} pins
 * @param {Setup} setup
 */
export function withPins(pins, setup) {
  const more = [...new Set([...pins, exactAddressOf(setup)])];
  if (more.length <= MOST_PINS) return more;
  complain(`${MOST_PINS} checks can be compared at once. Unpin one in the lab first.`);
  return pins;
}

/** @param {string[]} pins */
export function setPins(pins) {
  send({ type: "pins", pins });
  setParams({ pin: pins });
}

/** @param {Setup} setup */
export function pin(setup) {
  const before = shownPins();
  const pins = withPins(before, setup);
  if (pins === before) return;
  send({ type: "pins", pins });
  const run = () => go(labAddress("compare", setup));
  tell(`Pinned: ${pins.length} of ${MOST_PINS}.`, { label: "Compare", run });
}

/**
 * A sweep comes in slices of time, so that a roll can get in between, and a cancel.
 * @param {SweepQuestion} request
 * @param {Work} work
 */
export async function wholeSweep(request, { signal, onProgress }) {
  const sweep = await ask("sweep", request, { signal });
  while (sweep.cells.length < sweep.size) {
    onProgress?.(sweep.cells.length / sweep.size);
    const slice = await ask("sweep", { ...request, start: sweep.cells.length }, { signal });
    sweep.cells.push(...slice.cells);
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

/** A sweep as a table. @param {Sweep} sweep @returns {Rows} */
export function sweepRows({ axes: [across, up], cells }) {
  const stride = across.ticks.length;
  const rows = (up?.ticks ?? ["Chance"]).map((tick, row) => [
    tick,
    ...cells.slice(row * stride, (row + 1) * stride).map((cell) => cell?.text ?? "–"),
  ]);
  return [[up ? `${up.label} \\ ${across.label}` : across.label, ...across.ticks], ...rows];
}

/**
 * Opens the check behind one point of a chart.
 * @param {Setup} subject
 * @param {Record<string, number>} turns
 */
export const openPoint = async (subject, turns) =>
  go(exactAddressOf(await ask("locate", { subject, turns })));
