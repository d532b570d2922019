// IndexedDB: each campaign's records and its log.

import { openDB } from "idb";
import { formatVersion } from "#built";
import { STORAGE_NAME } from "./local.js";

/** @typedef {import("idb").IDBPDatabase} Database */

const VERSION_1_STORES = ["characters", "saved", "log", "open", "facts"];
const OPEN_PATIENCE_MS = 4000;
const WRITES_PER_REPORT = 1000;

/** The stored campaign is not at the revision that a write was made for. Nothing is written. */
export class Conflict extends Error {}

/** @type {Promise<Database> | undefined} */
let connection;

function connect() {
  const opening = openDB(STORAGE_NAME, formatVersion, {
    // Version 1's stores stay as they are until one transaction has moved all that is in them.
    // Version 2 has the stores of today, and Python brings its records up to date as it loads them.
    upgrade(created, oldVersion) {
      if (oldVersion >= 2) return;
      const records = created.createObjectStore("records", {
        keyPath: ["campaign", "collection", "id"],
      });
      records.createIndex("collection", "collection");
      created.createObjectStore("entries");
    },
    blocking: disconnect,
    terminated: disconnect,
  });
  /** @type {Promise<never>} */
  const timeout = new Promise((_, reject) => {
    setTimeout(() => reject(new Error("The storage did not open.")), OPEN_PATIENCE_MS);
  });
  return Promise.race([opening, timeout]);
}

function disconnect() {
  connection?.then((database) => database.close()).catch(() => {});
  connection = undefined;
}

/**
 * Safari can drop a connection silently, so whatever fails gets one more try on a new one.
 * @template Result
 * @param {(database: Database) => Promise<Result>} job
 */
async function withDatabase(job, tries = 2) {
  try {
    connection ??= connect();
    return await job(await connection);
  } catch (cause) {
    if (cause instanceof Conflict) throw cause;
    disconnect();
    if (tries === 1) throw cause;
    return withDatabase(job, tries - 1);
  }
}

/** Every key that starts with this campaign's id. @param {string} campaign */
const within = (campaign) => IDBKeyRange.bound([campaign], [campaign, []]);

/** @param {unknown} head as stored, which may be damaged */
export const revisionOf = (head) => Number(Object(head).revision) || 0;

/** @returns {Promise<Map<string, unknown>>} each campaign's head by its id, or null where that is lost */
export const readHeads = () =>
  withDatabase(async (database) => {
    const transaction = database.transaction(["records", "entries"]);
    const rows = await transaction.objectStore("records").index("collection").getAll("head");
    const heads = new Map(rows.map(({ campaign, record }) => [campaign, record ?? null]));
    for (const name of transaction.objectStoreNames) {
      let cursor = await transaction.objectStore(name).openKeyCursor();
      for (; Array.isArray(cursor?.key); cursor = await cursor.continue([cursor.key[0], []])) {
        if (!heads.has(cursor.key[0])) heads.set(cursor.key[0], null);
      }
    }
    return heads;
  });

/**
 * @param {string} campaign
 * @returns {Promise<{ rows: StoredRow[], places: number }>}
 */
export const readRecords = (campaign) =>
  withDatabase(async (database) => {
    const transaction = database.transaction(["records", "entries"]);
    const [rows, last] = await Promise.all([
      transaction.objectStore("records").getAll(within(campaign)),
      transaction.objectStore("entries").openKeyCursor(within(campaign), "prev"),
    ]);
    return { rows, places: Number(Object(last?.key)[1]) || 0 };
  });

/**
 * Up to `most` entries from before a position in the log, newest first.
 * @param {string} campaign
 * @param {number} before
 * @param {number} most
 * @returns {Promise<[position: number, entry: Entry][]>}
 */
export const readEntries = (campaign, before, most) =>
  withDatabase(async (database) => {
    const { store } = database.transaction("entries");
    /** @param {IDBValidKey} from */
    const range = (from) => IDBKeyRange.bound(from, [campaign, before], false, true);
    const newest = await store.openKeyCursor(range([campaign]), "prev");
    const oldest = most > 1 ? await newest?.advance(most - 1) : newest;
    const wanted = range(oldest?.key ?? [campaign]);
    const [keys, entries] = await Promise.all([store.getAllKeys(wanted), store.getAll(wanted)]);
    /** @type {[number, Entry][]} */
    const pairs = keys.map((key, index) => [Object(key)[1], entries[index]]);
    return pairs.reverse();
  });

/** @param {Database} database */
const oldStores = (database) =>
  VERSION_1_STORES.filter((name) => database.objectStoreNames.contains(name));

/** @returns {Promise<Record<string, unknown[]> | null>} what version 1 left, if anything */
export const readVersion1 = () =>
  withDatabase(async (database) => {
    const names = oldStores(database);
    if (!names.length) return null;
    const transaction = database.transaction(names);
    const lists = await Promise.all(names.map((name) => transaction.objectStore(name).getAll()));
    const stores = Object.fromEntries(names.map((name, index) => [name, lists[index]]));
    return lists.some((list) => list.length) ? stores : null;
  });

/**
 * All of the writes happen, or none.
 * @param {string} campaign
 * @param {Writes} writes
 * @param {{ revision?: number, onProgress?: Work["onProgress"] }} [terms] the revision to be found
 */
export const write = (campaign, { rows, log, migrates }, { revision, onProgress } = {}) =>
  withDatabase(async (database) => {
    const old = migrates ? oldStores(database) : [];
    const transaction = database.transaction(["records", "entries", ...old], "readwrite");
    const [records, entries] = ["records", "entries"].map((name) => transaction.objectStore(name));
    /** @param {Promise<unknown>} request its failure is the transaction's */
    const quietly = (request) => request.catch(() => {});
    quietly(transaction.done);
    const head = await records.get([campaign, "head", ""]);
    const left = await Promise.all(old.map((name) => transaction.objectStore(name).count()));
    const moved = migrates && !left.some(Boolean);
    if (moved || (revision !== undefined && revisionOf(head?.record) !== revision)) {
      throw new Conflict();
    }
    try {
      for (const { collection, id, record } of rows) {
        const row = { campaign, collection, id, record };
        quietly(record === null ? records.delete([campaign, collection, id]) : records.put(row));
      }
      for (const [index, { place, entry }] of log.entries()) {
        const key = [campaign, place];
        const request = quietly(entry ? entries.put(entry, key) : entries.delete(key));
        if ((index + 1) % WRITES_PER_REPORT) continue;
        await request;
        onProgress?.(index / log.length);
      }
      for (const name of old) quietly(transaction.objectStore(name).clear());
    } catch (cause) {
      if (transaction.error) throw transaction.error;
      transaction.abort();
      throw cause;
    }
    await transaction.done;
  });

/** @param {string} campaign */
export const erase = (campaign) =>
  withDatabase(async (database) => {
    const transaction = database.transaction(["records", "entries"], "readwrite");
    const stores = [...transaction.objectStoreNames].map((name) => transaction.objectStore(name));
    await Promise.all([...stores.map((store) => store.delete(within(campaign))), transaction.done]);
  });
