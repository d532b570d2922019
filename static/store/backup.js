// Campaigns as one JSON file, out and in.

import { formatVersion } from "#built";
import { download } from "../platform/files.js";
import { newId } from "../random.js";
import { messageOf } from "../state.js";
import { campaigns, otherTabs, readCampaigns } from "./campaigns.js";
import { convert } from "./conversion.js";
import { erase, readHeads, readRecords, readVersion1, write } from "./database.js";
import { numberedEntries } from "./log.js";
import { migrationIsHeld } from "./migration.js";
import { discard, outbox, unanswered } from "./outbox.js";
import { catchUp } from "./play.js";
import { allPreferences } from "./preferences.js";
import { storageWords, unsaved, unsavedOf } from "./unsaved.js";

const FORMAT = "oddsbones";
/** Just under the longest text that a browser can hold. */
const MOST_MEGABYTES = 500;

/** @typedef {Awaited<ReturnType<typeof convert>> & { playing: boolean }} Converted */

/**
 * @param {string} campaign
 * @param {(cause: unknown) => void} onUnreadable
 * @returns {Promise<string[]>} its JSON, in parts
 */
async function campaignText(campaign, onUnreadable) {
  const stored = await readRecords(campaign).catch(onUnreadable);
  /** @type {Record<string, unknown>} */
  const records = { head: null };
  for (const { collection, id, record } of unsavedOf(campaign).over(stored?.rows ?? [])) {
    const others = records[collection] ?? {};
    records[collection] = collection === "head" ? record : Object.assign(others, { [id]: record });
  }
  const log = [];
  for await (const [, entry] of numberedEntries(campaign, 2000, onUnreadable)) {
    log.push(`\n${JSON.stringify(entry)}${log.length ? "," : ""}`);
  }
  return [`${JSON.stringify(records).slice(0, -1)},"log":[`, ...log.reverse(), "]}"];
}

/**
 * Throws, after saving what it has, if storage could not be read.
 * @param {string} [only] one campaign's id
 */
export async function exportBackup(only) {
  await catchUp();
  const header = { format: FORMAT, version: formatVersion, exported: new Date().toISOString() };
  // Without Python, what an earlier version stored can still go out as that version wrote it.
  const old = !migrationIsHeld() && (await readVersion1().catch(() => null));
  if (old)
    return download(
      "backup",
      "json",
      new Blob([JSON.stringify({ ...header, version: 1, ...old })]),
    );
  let unread = "";
  /** @param {unknown} cause */
  const onUnreadable = (cause) => {
    unread = storageWords(cause);
  };
  const heads = (await readHeads().catch(onUnreadable)) ?? new Map();
  const waiting = [...unsaved].filter(([, writes]) => !writes.empty).map(([id]) => id);
  const ids = only ? [only] : [...new Set([...heads.keys(), ...waiting])];
  const about = { ...header, preferences: allPreferences(), playing: ids.indexOf(campaigns.open) };
  let parts = [`${JSON.stringify(about).slice(0, -1)},"campaigns":[`];
  for (const id of ids) {
    parts = parts.concat(parts.length > 1 ? ",\n" : "\n", await campaignText(id, onUnreadable));
  }
  const file = new Blob([...parts, "]}\n"], { type: "application/json" });
  if (file.size > MOST_MEGABYTES * 1e6 && !only && heads.size > 1) {
    throw new Error(
      `A backup holds ${MOST_MEGABYTES} MB at most. Export the campaigns one by one.`,
    );
  }
  download("backup", "json", file);
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(
      `The file is saved, but it is over ${MOST_MEGABYTES} MB, and so cannot be imported again. Keep this browser’s data, and go on in a new campaign.`,
    );
  }
  if (unread) throw new Error(`${unread} So this file holds only what was done since it failed.`);
  if (unanswered(campaigns.open).length) {
    throw new Error("The latest taps are not in this file. Restart the engine, and export again.");
  }
}

/** @param {File} file */
async function parse(file) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`The file is over the limit of ${MOST_MEGABYTES} MB.`);
  }
  const bytes = await file.arrayBuffer();
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("The file is not in UTF-8, so its names would be garbled. Save it as UTF-8.");
  }
  if (!text.trim()) throw new Error("The file is empty.");
  try {
    return JSON.parse(text);
  } catch (fault) {
    const ours = new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
    throw new Error(
      ours
        ? `The backup is cut off or damaged: ${messageOf(fault)}.`
        : "This is not an Oddsbones backup: it is not JSON.",
    );
  }
}

/**
 * Checks the whole file, and changes nothing.
 * @param {File} file
 * @param {Work["onProgress"]} onProgress
 * @returns {Promise<Converted[]>}
 */
export async function readBackup(file, onProgress) {
  const { format, version, exported, preferences, playing, ...rest } = Object(await parse(file));
  if (format !== FORMAT) throw new Error("This JSON file is not an Oddsbones backup.");
  if (!Number.isInteger(version) || version < 1) {
    throw new Error("The backup is damaged: it has no format version.");
  }
  if (version > formatVersion) {
    throw new Error(
      `The backup is from a newer version of Oddsbones (format ${version}). Update the app first.`,
    );
  }
  const stored = version === 1 ? [rest] : rest.campaigns;
  if (!Array.isArray(stored)) throw new Error("The backup is damaged: campaigns should be a list.");
  await catchUp();
  // The browser's data may have been cleared under this tab, so what is here is read afresh.
  await readCampaigns();
  const converted = [];
  for (const [position, each] of stored.entries()) {
    const one = await convert(version, Object(each), onProgress);
    const settings = { ...Object(preferences), ...one.preferences };
    converted.push({ ...one, preferences: settings, playing: position === playing });
  }
  return converted;
}

/**
 * A campaign always comes in under a new id, so it cannot overwrite one that is here.
 * @param {Converted} converted
 * @param {{ name: string, deleted: boolean }} filing no command sets these, or the copy would seem to have moved on
 * @param {Work["onProgress"]} onProgress
 */
export async function addCampaign(converted, filing, onProgress) {
  const id = newId();
  const rows = converted.rows.map((row) =>
    row.collection === "head" ? { ...row, record: { ...Object(row.record), ...filing } } : row,
  );
  await write(id, { ...converted, rows }, { onProgress }).catch((cause) => {
    throw new Error(`${storageWords(cause)} Nothing was imported.`);
  });
  await readCampaigns();
  otherTabs.postMessage(null);
  return id;
}

/** Whether the open campaign is the one that a newcomer gets, with nothing done in it. */
export async function openIsBlank() {
  const { rows, places } = await readRecords(campaigns.open);
  const used = places || rows.some(({ collection }) => !["head", "setups"].includes(collection));
  return !used && unsavedOf(campaigns.open).empty && campaigns.heads.size <= 1;
}

/** @param {string} id */
export async function eraseCampaign(id) {
  await erase(id);
  unsaved.delete(id);
  for (const queued of outbox.filter(({ campaign }) => campaign === id)) discard(queued);
  await readCampaigns();
  otherTabs.postMessage(null);
}
