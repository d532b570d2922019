// The two messages of a table. A guest calls, saying what it wants and what it has had, and the
// host replies. Either may be lost or repeated, so each has a rising `count`.

/**
 * Devices play together when they have the same number here, whatever their builds. Raise it when
 * a call, a reply, a command, a view or the catalogue changes so that an earlier page would
 * misread it. `count`, `version`, `name`, `heard` and `standing` must stay as they are, since
 * that is how two versions learn that they differ.
 */
export const VERSION = 2;

/** The first version sent its build's name in a call, and nothing in a reply. @param {unknown} given */
export const versionOf = (given) => (typeof given === "number" ? given : 1);

/**
 * @typedef {object} Call
 * @property {number} count
 * @property {number} version
 * @property {string} name
 * @property {boolean} watching the device is only a Table view
 * @property {Seat} look
 * @property {number} got the count of the latest reply
 * @property {number} has the count of the reply that its view came in
 * @property {{ ticket: Omit<Ticket, "seat"> } & Pick<Command, "revision" | "action" | "seen">} [command] its oldest unanswered
 * @property {PageWanted} [page]
 * @property {boolean} [leaving]
 */

/**
 * @typedef {object} Reply
 * @property {number} count
 * @property {number} version
 * @property {number} heard the count of the latest call
 * @property {Standing} standing
 * @property {boolean} [again] that call may have been an old one, so it was not acted on
 * @property {number} [sent] the count of the reply that the latest view went in
 * @property {View} [view]
 * @property {string} [log] changes when the log does
 * @property {LogPage} [page]
 * @property {string} [problem]
 */

/** @typedef {{ id: number, before: number | null, most: number }} PageWanted a part of the log */
/** @typedef {{ id: number, entries: Entry[], next: number }} LogPage `next` is 0 at the end */
/** @typedef {"waiting" | "seated" | "away" | "other version" | "removed" | "closed"} Standing */

export const MOST_CALL_BYTES = 64_000;
/** Before it is compressed. */
export const MOST_REPLY_BYTES = 1_000_000;
export const CALL_EVERY_MS = 2500;
/** A device that is silent for this long is shown as cut off. */
export const SILENCE_MS = 3 * CALL_EVERY_MS;
/** Retained, this clears its topic. */
export const NOTHING = new Uint8Array();
