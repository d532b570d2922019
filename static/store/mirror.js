// Keeps the page's state in step with the database, whichever tab wrote to it.

import { complain, messageOf, redraw, state, tell } from "../state.js";
import {
  DATABASE_NAME,
  get,
  getAll,
  hasUnsavedWork,
  listeners,
  openDatabase,
  saveUnsaved,
  transact,
} from "./database.js";

/** @typedef {import("./database.js").Write} Write */

const MIRRORED = /** @type {const} */ (["characters", "saved", "facts"]);
const MOST_WRITES_NAMED = 200;
const otherTabs = new BroadcastChannel(DATABASE_NAME);
let persistenceAsked = false;

/** @param {Write[]} writes */
function absorb(writes) {
  for (const { store, id, record } of writes) {
    if (store === "log") state.logChanges += 1;
    if (store === "log" || store === "open") continue;
    if (record) state[store].set(id, /** @type {never} */ (record));
    else state[store].delete(id);
  }
  redraw();
}

async function loadAll() {
  const stored = await getAll([...MIRRORED]);
  for (const store of MIRRORED) {
    state[store].clear();
    absorb(stored[store].map((record) => ({ store, id: record.id, record })));
  }
  state.logChanges += 1;
}

listeners.written = (writes, stored) => {
  absorb(writes);
  if (!stored) return;
  const named =
    writes.length <= MOST_WRITES_NAMED && writes.map(({ store, id }) => ({ store, id }));
  otherTabs.postMessage(named);
  // Firefox asks the user, so this waits until there is something worth keeping.
  if (!persistenceAsked && writes.some(({ store }) => store !== "facts")) {
    persistenceAsked = true;
    navigator.storage?.persist?.().catch(() => {});
  }
};

listeners.failed = (cause) => {
  const name = cause instanceof Error ? cause.name : "";
  state.storageProblem =
    {
      QuotaExceededError: "Storage is full.",
      VersionError: "Storage was written by a newer version of the app.",
    }[name] ?? `Storage is blocked (${messageOf(cause).replace(/\.$/, "")}).`;
  redraw();
};

/** @param {() => void} onOtherTab runs after another tab's changes have come in */
export async function startMirror(onOtherTab) {
  await openDatabase();
  await loadAll();
  otherTabs.onmessage = async (/** @type {MessageEvent<Write[] | false>} */ { data }) => {
    // Read afresh: two tabs' messages can arrive in another order than their writes.
    const reread = async (/** @type {Write} */ w) => ({ ...w, record: await get(w.store, w.id) });
    if (data) absorb(await Promise.all(data.map(reread)));
    else await loadAll();
    onOtherTab();
  };
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
}

export async function trySavingAgain() {
  try {
    await saveUnsaved();
    state.storageProblem = "";
    await loadAll();
    tell("Everything is saved.");
  } catch (cause) {
    listeners.failed(cause);
    complain("Still nothing can be saved.");
  }
}

/**
 * @param {string} id
 * @param {unknown} value null removes it
 */
export function setFact(id, value) {
  const record = value === null ? undefined : { id, value };
  absorb([{ store: "facts", id, record }]);
  return transact((tx) => (record ? tx.put("facts", record) : tx.remove("facts", id)));
}
