// What the lab asks of Python and of the log.

import { exactAddressOf, joinAddress } from "../address.js";
import { ask } from "../engine.js";
import { complain, fact, tell } from "../state.js";
import { newestEntries } from "../store/database.js";
import { setFact } from "../store/mirror.js";
import { dieName } from "../text.js";
import { go } from "./navigation.js";

export const MOST_PINS = 6;
const MOST_SIDES_TESTED = 100;

export const storedPins = () => fact("pins", /** @type {string[]} */ ([]));

/**
 * @param {string} view
 * @param {Setup} setup
 */
export const labAddress = (view, setup) =>
  joinAddress(`lab/${view}`, new URLSearchParams({ of: exactAddressOf(setup) }));

/**
 * The pins with these added or, with a complaint, as they were.
 * @param {string[]} pins
 * @param {Setup[]} setups
 */
export function withPins(pins, setups) {
  const more = [...new Set([...pins, ...setups.map(exactAddressOf)])];
  if (more.length <= MOST_PINS) return more;
  complain(`${MOST_PINS} checks can be compared at once. Unpin one in the lab first.`);
  return pins;
}

/** @param {Setup} setup */
export function pin(setup) {
  const before = storedPins();
  const pins = withPins(before, [setup]);
  if (pins === before) return;
  setFact("pins", pins);
  const run = () => go(labAddress("compare", setup));
  tell(`Pinned: ${pins.length} of ${MOST_PINS}.`, { label: "Compare", run });
}

/**
 * A sweep comes in slices of time, so that a roll can get in between, and a cancel.
 * @param {object} request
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

/** @typedef {{ who: string, source: string, die?: string, low?: number, counts?: number[], chances?: number[], passes?: number }} Tally */

/**
 * Counts the log's faces and passes by character and source, and has Python test them. An undone
 * roll counts, since people undo bad luck more often than good. A corrected one does not.
 * @param {Work} work
 */
export async function testFairness(work) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for await (const entry of newestEntries(2000)) {
    work.signal?.throwIfAborted();
    if (entry.struck === "replaced") continue;
    const { source, trial, character } = entry;
    /** @type {(kind: string, blank: Partial<Tally>) => Tally} */
    const tally = (kind, blank) => {
      const key = `${character?.id} ${source} ${kind}`;
      const found = tallies.get(key) ?? {
        who: character?.name ?? "No character",
        source,
        ...blank,
      };
      tallies.set(key, found);
      return found;
    };
    for (const group of entry.groups) {
      const { sides, low, faces } = group;
      if (sides < 2 || sides > MOST_SIDES_TESTED) continue;
      const die = dieName(group);
      const { counts = [] } = tally(die, { die, low, counts: Array(sides).fill(0) });
      for (const face of faces) counts[face - low] += 1;
    }
    if (trial) {
      const checks = tally("passes", { chances: [], passes: 0 });
      checks.chances?.push(trial.p);
      checks.passes = (checks.passes ?? 0) + Number(trial.passed);
    }
  }
  const sorted = [...tallies].sort(([a], [b]) => a.localeCompare(b)).map(([, tally]) => tally);
  const { results } = await ask("fairness", { tallies: sorted }, work);
  return sorted.map((tally, index) => ({ ...tally, ...results[index] }));
}
