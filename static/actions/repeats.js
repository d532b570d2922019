// Rolling something again: a saved check, or an entry of the log.

import { addressOf } from "../address.js";
import { rulingsOf } from "../catalogue.js";
import { newId } from "../random.js";
import { complain, state, tell } from "../state.js";
import { transact } from "../store/database.js";
import { folded, readName } from "../text.js";
import { desks, inMidCheck } from "./desk.js";
import { go } from "./navigation.js";
import { requestOf } from "./picks.js";
import { roll } from "./play.js";

/**
 * Saving under a name that this check and character already use replaces that one.
 * @param {Desk} desk
 * @param {string} typed
 */
export async function saveCheck(desk, typed) {
  const name = readName(typed);
  const { check, settings, picks } = requestOf(desk);
  // Rulings belong to the table, so a saved check follows them when they change.
  for (const ruling of rulingsOf(desk.check)) delete settings[ruling.name];
  const who = state.who[desk.check.game] ?? null;
  const twin = [...state.saved.values()].find(
    (saved) => saved.check === check && saved.who === who && folded(saved.name) === folded(name),
  );
  const saved = { id: twin?.id ?? newId(), name, check, settings, picks, who, rival: desk.rival };
  await transact((tx) => tx.put("saved", saved));
  tell(`${name} ${twin ? "updated" : "saved"}.`);
}

/**
 * @param {Setup} setup
 * @param {import("./navigation.js").Memo} memo
 */
async function rollAfresh(setup, memo) {
  if (inMidCheck(desks.get(setup.check) ?? null)) {
    await go(setup.check);
    return complain("Finish or abandon this check first.");
  }
  await go(addressOf(setup), memo);
  return state.desk && roll(state.desk);
}

/** @param {Saved} saved */
export const rollSaved = ({ name, who, rival, picks, ...setup }) =>
  rollAfresh(setup, {
    picks: { ...picks },
    rival,
    label: name,
    obstacle: "",
    who: who ?? undefined,
  });

/** @param {Entry} entry */
export function rollAgain({ check, settings, rulings, picks, label, obstacle, character }) {
  const memo = { picks: { ...picks }, rival: null, label, obstacle, who: character?.id ?? null };
  return rollAfresh({ check, settings: { ...settings, ...rulings } }, memo);
}

/** Comes back to this screen, unless the check needs more of the player. @param {Entry} entry */
export async function rollInPlace(entry) {
  const { path } = state.route;
  await rollAgain(entry);
  if (state.desk?.play?.verdict) await go(path);
}
