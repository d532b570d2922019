// Everything as one JSON file, out and in.

import { download } from "../platform/files.js";
import { messageOf } from "../state.js";
import { FORMAT_VERSION, getAll, STORES, transact } from "./database.js";
import { stores } from "./shape.js";

const FORMAT = "oddsbones";
const MOST_MEGABYTES = 100;

export async function exportEverything() {
  const header = { format: FORMAT, version: FORMAT_VERSION, exported: new Date().toISOString() };
  const text = JSON.stringify({ ...header, ...(await getAll(STORES)) });
  download("backup", "json", new Blob([text], { type: "application/json" }));
}

/** @param {string} text */
function parse(text) {
  if (!text.trim()) throw new Error("The file is empty.");
  try {
    return JSON.parse(text);
  } catch {
    const ours = new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
    throw new Error(
      ours
        ? "The backup is cut off or damaged."
        : "This is not an Oddsbones backup: it is not JSON.",
    );
  }
}

/**
 * Checks the whole file, and changes nothing.
 * @param {File} file
 * @returns {Promise<Everything>}
 */
async function readBackup(file) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`The file is over the limit of ${MOST_MEGABYTES} MB.`);
  }
  const backup = parse(await file.text());
  if (backup?.format !== FORMAT) throw new Error("This JSON file is not an Oddsbones backup.");
  if (!Number.isInteger(backup.version) || backup.version < 1) {
    throw new Error("The backup is damaged: it has no format version.");
  }
  if (backup.version > FORMAT_VERSION) {
    throw new Error(
      `The backup is from a newer version of Oddsbones (format ${backup.version}). Update the app first.`,
    );
  }
  try {
    for (const store of STORES) stores[store](backup[store], store);
  } catch (fault) {
    throw new Error(`The backup is damaged: ${messageOf(fault)}.`);
  }
  return backup;
}

/**
 * What a backup would add. A record that is already here is never replaced.
 * @param {File} file
 */
export async function planImport(file) {
  const backup = await readBackup(file);
  const here = await getAll(STORES);
  let known = 0;
  const lists = STORES.map((store) => {
    const ids = new Set(here[store].map(({ id }) => id));
    const fresh = backup[store].filter(({ id }) => !ids.has(id) && ids.add(id));
    if (store !== "facts") known += backup[store].length - fresh.length;
    return [store, fresh];
  });
  return { fresh: /** @type {Everything} */ (Object.fromEntries(lists)), known };
}

/** @param {Everything} fresh */
export const importRecords = (fresh) =>
  transact(async (tx) => {
    for (const store of STORES) {
      // Another tab may have added some since the plan was made.
      const present = await Promise.all(fresh[store].map(({ id }) => tx.get(store, id)));
      for (const [index, record] of fresh[store].entries()) {
        if (!present[index]) tx.put(store, record);
      }
    }
  });
