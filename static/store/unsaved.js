// Writes on their way to the database. While it is full or blocked they stay here, and whatever
// reads a campaign sees them.

import { messageOf, redraw, state } from "../state.js";

export class Unsaved {
  /** @type {Map<string, StoredRow>} */
  #rows = new Map();
  /** @type {Map<number, LogWrite>} */
  #log = new Map();
  #migrates = false;

  /** @param {Writes} writes */
  add({ rows, log, migrates }) {
    for (const row of rows) this.#rows.set(`${row.collection} ${row.id}`, row);
    for (const each of log) this.#log.set(each.place, each);
    this.#migrates ||= Boolean(migrates);
  }

  /** @returns {Writes} */
  get writes() {
    return {
      rows: [...this.#rows.values()],
      log: [...this.#log.values()],
      migrates: this.#migrates,
    };
  }

  get empty() {
    return !this.#rows.size && !this.#log.size;
  }

  /** @param {StoredRow[]} stored */
  over(stored) {
    const kept = stored.filter(({ collection, id }) => !this.#rows.has(`${collection} ${id}`));
    return [...kept, ...[...this.#rows.values()].filter(({ record }) => record !== null)];
  }
}

/** By campaign. @type {Map<string, Unsaved>} */
export const unsaved = new Map();

/** @param {string} campaign */
export function unsavedOf(campaign) {
  const found = unsaved.get(campaign) ?? new Unsaved();
  unsaved.set(campaign, found);
  return found;
}

/** @param {unknown} cause */
export function storageWords(cause) {
  const words = {
    QuotaExceededError: "Storage is full.",
    VersionError: "Storage was written by a newer version of the app.",
  }[cause instanceof Error ? cause.name : ""];
  return words ?? `Storage is blocked (${messageOf(cause).replace(/\.$/, "")}).`;
}

/** @param {unknown} cause */
export function storageFailed(cause) {
  state.storageProblem = storageWords(cause);
  redraw();
}
