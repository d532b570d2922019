// Has Python read a campaign of any format version, from a backup or from an old database.

import { ask } from "../engine/engine.js";
import { campaigns } from "./campaigns.js";

/** Few enough that a roll can run between two parts. */
const ENTRIES_PER_PART = 300;

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/**
 * @param {number} version
 * @param {Record<string, unknown>} stored
 * @param {Work["onProgress"]} onProgress
 */
async function read(version, { log, ...records }, onProgress) {
  if (!Array.isArray(log)) throw new Error("The backup is damaged: log should be a list.");
  await ask("import start", { version, records });
  /** @type {LogWrite[]} */
  const writes = [];
  for (let done = 0; done < log.length; done += ENTRIES_PER_PART) {
    onProgress?.(done / log.length);
    const part = await ask("import log", { entries: log.slice(done, done + ENTRIES_PER_PART) });
    for (const entry of part.entries) writes.push({ place: entry.place, entry });
  }
  const imported = await ask("import end", { heads: Object.fromEntries(campaigns.heads) });
  return { ...imported, log: writes };
}

/** Changes nothing. Python reads one campaign at a time. @type {typeof read} */
export function convert(version, stored, onProgress) {
  const converted = turn.then(() => read(version, stored, onProgress));
  turn = converted.catch(() => {});
  return converted;
}
