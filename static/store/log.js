// Reads a campaign's log.

import { complain, messageOf, redraw, state } from "../state.js";
import { campaigns } from "./campaigns.js";
import { readEntries, write } from "./database.js";
import { isRemote, remote } from "./remote.js";
import { storageFailed, unsavedOf } from "./unsaved.js";

const MOST_PER_READ = 2000;

/**
 * Newest first. It reads in growing batches, so the first entries cost the same in a log of any
 * length.
 * @param {string} campaign
 * @param {number} firstBatch
 * @param {(cause: unknown) => void} onUnreadable only what is unsaved follows
 * @param {number} [start] the log position before which to begin
 * @returns {AsyncGenerator<[position: number, entry: Entry]>}
 */
export async function* numberedEntries(campaign, firstBatch, onUnreadable, start = Infinity) {
  if (isRemote(campaign)) return yield* remote.link?.entries(firstBatch, onUnreadable) ?? [];
  const { log } = unsavedOf(campaign).writes;
  let before = start;
  for (let size = firstBatch; before > 0; size = Math.min(4 * size, MOST_PER_READ)) {
    const stored = (await readEntries(campaign, before, size).catch(onUnreadable)) ?? [];
    const from = stored.length < size ? 0 : stored[size - 1][0];
    const batch = new Map(stored);
    for (const { place, entry } of log) {
      if (place < from || place >= before) continue;
      if (entry) batch.set(place, entry);
      else batch.delete(place);
    }
    yield* [...batch].sort(([a], [b]) => b - a);
    before = from;
  }
}

/**
 * The open campaign's entries, newest first, each as `read` makes it. One that it cannot read is
 * set aside, where an export still finds it.
 * @template Result
 * @param {number} firstBatch
 * @param {(entry: Entry) => Result} read
 * @returns {AsyncGenerator<Result>}
 */
export async function* newestEntries(firstBatch, read) {
  const campaign = campaigns.open;
  const onUnreadable = isRemote(campaign) ? complain : storageFailed;
  for await (const [place, entry] of numberedEntries(campaign, firstBatch, onUnreadable)) {
    let result;
    try {
      result = read(entry);
    } catch (fault) {
      const cause = `a log entry: ${messageOf(fault)}`;
      const record = { collection: "log", id: `${place}`, record: entry, cause };
      const rows = [{ collection: "aside", id: `log ${place}`, record }];
      await write(campaign, { rows, log: [{ place, entry: null }] }).catch(storageFailed);
      state.setAside.push(cause);
      redraw();
      continue;
    }
    yield result;
  }
}
