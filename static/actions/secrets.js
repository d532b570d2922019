// A setting that the game master keeps from the player. Until it is revealed it lives in one fact,
// and never in a desk, an address, a log entry or a request to Python.

import { state } from "../state.js";
import { Conflict, get, transact } from "../store/database.js";
import { writeEntry } from "../store/ledger.js";
import { setFact } from "../store/mirror.js";
import { desks, setSettings } from "./desk.js";
import { refreshPlay } from "./navigation.js";
import { secretOf } from "./picks.js";
import { inTurn, judged, reopened } from "./play.js";

/**
 * @param {Desk} desk
 * @param {number | null} value null if it is to be named after the roll
 */
export function hide(desk, value) {
  const name = desk.check.secret ?? "";
  setSettings(desk, { [name]: desk.check.settings[name].start });
  setFact("last", desk.check.id);
  return setFact(`secret:${desk.check.id}`, { value, entries: [] });
}

/**
 * Gives every roll made against the secret its verdict.
 * @param {Check} check
 * @param {number} value
 */
export const reveal = (check, value) =>
  inTurn(async () => {
    const name = check.secret ?? "";
    const id = `secret:${check.id}`;
    const sealed = secretOf(check)?.entries ?? [];
    /** @type {Play[]} */
    const opened = [];
    for (const entry of await Promise.all(sealed.map((each) => get("log", each)))) {
      if (!entry?.hidden || entry.struck) continue;
      const settings = { ...entry.settings, [name]: value };
      const play = await judged({ ...reopened(entry), hidden: false, settings });
      // Dice thrown against a DC that turns out to need none are still part of the record.
      const groups = play.groups.length ? play.groups : entry.groups;
      opened.push({ ...play, groups, revision: entry.revision + 1 });
    }
    await transact(async (tx) => {
      const secret = /** @type {Secret | undefined} */ ((await tx.get("facts", id))?.value);
      if (secret?.entries.length !== sealed.length)
        throw new Conflict("Another tab got there first.");
      for (const play of opened) {
        if (!(await tx.get("log", play.id))?.struck) await writeEntry(tx, play);
      }
      tx.remove("facts", id);
    });
    const desk = desks.get(check.id);
    if (desk) desk.settings[name] = value;
    state.dialog = null;
    await refreshPlay();
  });
