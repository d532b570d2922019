// The two messages of a table. A guest calls, saying all that it wants, and the host replies.
// Either may be lost or repeated, so each is complete in itself and has a rising `count`.

/**
 * @typedef {object} Call
 * @property {number} count
 * @property {string} version
 * @property {string} name
 * @property {boolean} watching the device is only a Table view
 * @property {Seat} look
 * @property {number} has the count of the reply that its view came in
 * @property {{ ticket: Omit<Ticket, "seat">, revision: number, action: Action }} [command] its oldest unanswered
 * @property {{ before: number | null, most: number }} [page] the part of the log that it wants
 * @property {boolean} [leaving]
 */

/**
 * @typedef {object} Reply
 * @property {number} count
 * @property {number} heard the count of the latest call
 * @property {Standing} standing
 * @property {View} [view]
 * @property {string} [log] changes when the log does
 * @property {LogPage} [page]
 * @property {string} [problem]
 */

/** @typedef {{ before: number | null, entries: Entry[], next: number }} LogPage `next` is 0 at the end */
/** @typedef {"waiting" | "seated" | "away" | "other version" | "removed" | "closed"} Standing */

export const MOST_CALL_BYTES = 64_000;
/** amqtt hangs up at a mebibyte. */
export const MOST_REPLY_BYTES = 1_000_000;
export const CALL_EVERY_MS = 2500;
/** A device that is silent for this long is shown as cut off. */
export const SILENCE_MS = 3 * CALL_EVERY_MS;

export const VERSION = document.getElementById("app")?.dataset.version ?? "";
