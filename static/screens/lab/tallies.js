// Gathers the log's dice for the test of fairness.

import { ask } from "../../engine/engine.js";
import { newestEntries } from "../../store/log.js";
import { dieName } from "../../text.js";
import { readable } from "../log/entries.js";

const MOST_SIDES_TESTED = 100;

/** @typedef {{ who: string, source: string, die?: string, low?: number, counts?: number[], chances?: number[], passes?: number }} Counted */

/**
 * Counts the log's faces and passes by character and source, and has Python test them. An undone
 * roll counts, since people undo bad luck more often than good. A corrected one does not.
 * @param {Work} work
 */
export async function testFairness(work) {
  /** @type {Map<string, Counted>} */
  const tallies = new Map();
  for await (const { entry } of newestEntries(2000, readable)) {
    work.signal?.throwIfAborted();
    if (entry.struck === "replaced") continue;
    const { source, trial, character } = entry;
    /** @type {(kind: string, blank: Partial<Counted>) => Counted} */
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
