// IndexedDB, with a memory that takes over when it is full or blocked.

import { openDB } from "idb";

export const FORMAT_VERSION = 1;
/** @type {StoreName[]} */
export const STORES = ["characters", "saved", "log", "open", "facts"];
/** Each copy of the app on a host has its own. */
export const DATABASE_NAME = `oddsbones ${new URL(".", location.href).pathname}`;
const OPEN_PATIENCE_MS = 4000;

/** @typedef {{ store: StoreName, id: string, record?: Records[StoreName] }} Write */
/** @typedef {(transaction: Transaction) => unknown} Job */

/** @type {import("idb").IDBPDatabase | undefined} */
let database;
/** Writes that failed, by store and id. They hide what the database has. @type {Map<string, Write>} */
const unsaved = new Map();
/** The jobs behind them, to be run again if storage comes back. @type {Job[]} */
const unsavedJobs = [];

export const listeners = {
  /** @type {(writes: Write[], stored: boolean) => void} */
  written: () => {},
  /** @type {(cause: unknown) => void} */
  failed: () => {},
};

export const hasUnsavedWork = () => unsavedJobs.length > 0;

async function connect() {
  const opening = openDB(DATABASE_NAME, FORMAT_VERSION, {
    upgrade(created) {
      for (const store of STORES) created.createObjectStore(store, { keyPath: "id" });
    },
    blocking: () =>
      disconnect("A newer version of the app, or a reset, has taken the storage over."),
    terminated: () => disconnect("The browser closed the storage."),
  });
  /** @type {Promise<never>} */
  const timeout = new Promise((_, reject) => {
    setTimeout(() => reject(new Error("The storage did not open.")), OPEN_PATIENCE_MS);
  });
  database = await Promise.race([opening, timeout]);
  return database;
}

/** @param {string} cause */
function disconnect(cause) {
  database?.close();
  database = undefined;
  listeners.failed(new Error(cause));
}

export const openDatabase = () => connect().catch(listeners.failed);

/**
 * A failed read counts as nothing found, so that the page goes on.
 * @template Result
 * @param {(open: import("idb").IDBPDatabase) => Promise<Result>} read
 */
async function tryReading(read) {
  try {
    return database && (await read(database));
  } catch (cause) {
    listeners.failed(cause);
    return undefined;
  }
}

/** @type {Transaction["get"]} */
export async function get(store, id) {
  const write = unsaved.get(`${store} ${id}`);
  return write ? /** @type {never} */ (write.record) : tryReading((open) => open.get(store, id));
}

/**
 * @template {StoreName} Name
 * @param {Name} store
 * @param {Records[Name][]} records
 * @param {(id: string) => boolean} [inRange]
 */
function withUnsaved(store, records, inRange = () => true) {
  if (!unsaved.size) return records;
  const kept = records.filter(({ id }) => !unsaved.has(`${store} ${id}`));
  const writes = [...unsaved.values()].filter(
    (w) => w.store === store && w.record && inRange(w.id),
  );
  const all = [...kept, ...writes.map(({ record }) => /** @type {Records[Name]} */ (record))];
  return all.sort((a, b) => (a.id < b.id ? -1 : 1));
}

/**
 * Whole stores, as they stood at one moment.
 * @template {StoreName} Name
 * @param {Name[]} stores
 */
export async function getAll(stores) {
  const lists = await tryReading((open) => {
    const transaction = open.transaction(stores);
    return Promise.all(stores.map((store) => transaction.objectStore(store).getAll()));
  });
  const entries = stores.map((store, index) => [store, withUnsaved(store, lists?.[index] ?? [])]);
  return /** @type {Pick<Everything, Name>} */ (Object.fromEntries(entries));
}

/**
 * The log, newest first. It reads in growing batches, so the first entries cost the same in a log
 * of any length.
 * @param {number} firstBatch
 * @returns {AsyncGenerator<Entry>}
 */
export async function* newestEntries(firstBatch) {
  /** @type {string | undefined} */
  let before;
  for (let size = firstBatch; ; size = Math.min(4 * size, 2000)) {
    const upTo = before ?? [];
    const batch = await tryReading(async (open) => {
      const { store } = open.transaction("log");
      const newest = await store.openKeyCursor(IDBKeyRange.upperBound(upTo, true), "prev");
      const oldest = size > 1 ? await newest?.advance(size - 1) : newest;
      const from = /** @type {string} */ (oldest?.key ?? "");
      return { from, entries: await store.getAll(IDBKeyRange.bound(from, upTo, false, true)) };
    });
    const { from = "", entries = [] } = batch ?? {};
    const inRange = (/** @type {string} */ id) => id >= from && (!before || id < before);
    yield* withUnsaved("log", entries, inRange).reverse();
    if (!from) return;
    before = from;
  }
}

/**
 * Runs a job and gathers its writes. It reads its own writes back.
 * @param {Job} job
 * @param {Transaction["get"]} read
 */
async function gather(job, read) {
  /** @type {Map<string, Write>} */
  const writes = new Map();
  await job({
    get: async (store, id) => {
      const write = writes.get(`${store} ${id}`);
      return write ? /** @type {never} */ (write.record) : read(store, id);
    },
    put: (store, record) => writes.set(`${store} ${record.id}`, { store, id: record.id, record }),
    remove: (store, id) => writes.set(`${store} ${id}`, { store, id }),
  });
  return [...writes.values()];
}

/** @param {Job} job */
async function store(job) {
  const transaction = (database ?? (await connect())).transaction(STORES, "readwrite");
  const done = transaction.done;
  done.catch(() => {});
  const writes = await gather(job, (name, id) => transaction.objectStore(name).get(id));
  try {
    for (const { store: name, id, record } of writes) {
      const target = transaction.objectStore(name);
      (record ? target.put(record) : target.delete(id)).catch(() => {});
    }
  } catch (cause) {
    transaction.abort();
    throw cause;
  }
  await done;
  return writes;
}

/** Thrown by a job that finds the data changed under it. Nothing is written. */
export class Conflict extends Error {}

/**
 * All of a job's writes happen, or none. It must await nothing but its own reads.
 * @param {Job} job
 */
export async function transact(job) {
  // Once one job is unsaved, later ones may depend on it, so they wait behind it.
  if (database && !hasUnsavedWork()) {
    try {
      return listeners.written(await store(job), true);
    } catch (cause) {
      if (cause instanceof Conflict) throw cause;
      listeners.failed(cause);
    }
  }
  const writes = await gather(job, get);
  for (const write of writes) unsaved.set(`${write.store} ${write.id}`, write);
  unsavedJobs.push(job);
  listeners.written(writes, false);
}

/** Runs the unsaved jobs against what the database holds now. Throws if it still cannot. */
export async function saveUnsaved() {
  const jobs = [...unsavedJobs];
  const writes = await store(async (transaction) => {
    for (const job of jobs) {
      try {
        await job(transaction);
      } catch (cause) {
        if (!(cause instanceof Conflict)) throw cause;
      }
    }
  });
  unsavedJobs.splice(0, jobs.length);
  if (hasUnsavedWork()) return saveUnsaved();
  unsaved.clear();
  listeners.written(writes, true);
}
