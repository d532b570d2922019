// The game master's log, a page at a time, as the players may see it.

import { ask } from "../engine/engine.js";
import { campaigns } from "../store/campaigns.js";
import { numberedEntries } from "../store/log.js";
import { storageFailed } from "../store/unsaved.js";
import { MOST_REPLY_BYTES } from "./messages.js";

const MOST_PER_PAGE = 200;

/**
 * @param {string} campaign
 * @param {number} before
 * @param {number} most
 */
async function read(campaign, before, most) {
  const entries = [];
  let [bytes, next] = [0, 0];
  for await (const [position, entry] of numberedEntries(campaign, most, storageFailed, before)) {
    entries.push(entry);
    bytes += JSON.stringify(entry).length;
    if (entries.length < most && bytes < MOST_REPLY_BYTES / 4) continue;
    next = position;
    break;
  }
  return { ...(await ask("shared log", { entries })), next };
}

/** After a roll, every seat wants the same page. @type {{ key: string, page: ReturnType<typeof read> } | null} */
let last = null;

/**
 * @param {string} campaign
 * @param {unknown} before a log position, as a guest gave it
 * @param {unknown} most
 */
export function sharedPage(campaign, before, most) {
  const size = Math.min(Math.max(Math.trunc(Number(most)) || 1, 1), MOST_PER_PAGE);
  const from = Number(before) || Number.POSITIVE_INFINITY;
  const key = [campaign, campaigns.logChanges, from, size].join();
  if (last?.key !== key) {
    last = { key, page: read(campaign, from, size) };
    last.page.catch(() => {
      last = null;
    });
  }
  return last.page;
}
