// The version and the limits of a shared table's messages. The build writes their types,
// `GuestCall` and `HostReply`, from py/oddsbones/protocol/shared_table.py.

/**
 * Devices play together when they have the same number here, whatever their builds. Raise it when
 * a call, a reply, a command, a view or the catalogue changes so that an earlier page would
 * misread it. `count`, `version`, `name`, `heard` and `standing` must stay as they are, since
 * that is how two versions learn that they differ.
 */
export const VERSION = 2;

/** The first version sent its build's name in a call, and nothing in a reply. @param {unknown} given */
export const versionOf = (given) => (typeof given === "number" ? given : 1);

export const MOST_CALL_BYTES = 64_000;
/** Before it is compressed. */
export const MOST_REPLY_BYTES = 1_000_000;
export const CALL_EVERY_MS = 2500;
/** A device that is silent for this long is shown as cut off. */
export const SILENCE_MS = 3 * CALL_EVERY_MS;
/** Retained, this clears its topic. */
export const NOTHING = new Uint8Array();
