// Writes rolls, each in one transaction with all that it does to a character and to the table.

import { sectionOf } from "../catalogue.js";
import { clamp } from "../text.js";
import { Conflict, transact } from "./database.js";

/**
 * @param {Character} character
 * @param {Change[]} changes
 * @param {1 | -1} direction −1 takes them back
 * @returns {Character}
 */
export function changed(character, changes, direction) {
  const items = character.items.map((item) => {
    const by = changes.reduce((sum, change) => sum + (change.item === item.id ? change.by : 0), 0);
    const section = sectionOf(character, item);
    if (!by || !section) return item;
    return { ...item, value: clamp(item.value + direction * by, section.low, section.high) };
  });
  return { ...character, items };
}

/**
 * @param {Transaction} tx
 * @param {Entry} entry
 * @param {1 | -1} direction
 */
async function applyEffects(tx, entry, direction) {
  if (entry.character && entry.changes.length) {
    const character = await tx.get("characters", entry.character.id);
    if (character) tx.put("characters", changed(character, entry.changes, direction));
  }
  if (entry.attempt && entry.verdict?.passed === false) {
    const id = `barred:${entry.attempt}`;
    if (direction > 0) tx.put("facts", { id, value: entry.id });
    else if ((await tx.get("facts", id))?.value === entry.id) tx.remove("facts", id);
  }
}

/**
 * @param {Transaction} tx
 * @param {Play} play
 */
async function requireLatest(tx, play) {
  const stored = (await tx.get("open", play.id)) ?? (await tx.get("log", play.id));
  const amended = play.amends && (await tx.get("log", play.amends.id));
  if ((stored?.revision ?? 0) !== play.revision - 1 || amended?.struck) {
    throw new Conflict("That check has moved on in another tab.");
  }
}

/** @param {Play} play @returns {Entry} */
function entryOf(play) {
  const { need, odds, typed, amends, ...entry } = play;
  return entry;
}

/**
 * @param {Transaction} tx
 * @param {Play} play a finished one
 */
export async function writeEntry(tx, play) {
  const amended = play.amends && (await tx.get("log", play.amends.id));
  if (amended) {
    await applyEffects(tx, amended, -1);
    tx.put("log", { ...amended, struck: "replaced", revision: amended.revision + 1 });
  }
  await applyEffects(tx, play, 1);
  tx.put("log", entryOf(play));
  tx.remove("open", play.id);
  if (play.hidden) {
    const id = `secret:${play.check}`;
    const secret = /** @type {Secret | undefined} */ ((await tx.get("facts", id))?.value);
    const entries = [...(secret?.entries ?? []), play.id];
    tx.put("facts", { id, value: { value: secret?.value ?? null, entries } });
  }
}

/**
 * Stores a check's next state, and returns it as stored.
 * @param {Play} play
 * @returns {Promise<Play>}
 */
export async function record(play) {
  const next = { ...play, revision: play.revision + 1 };
  await transact(async (tx) => {
    await requireLatest(tx, next);
    if (next.need) tx.put("open", next);
    else await writeEntry(tx, next);
  });
  return next.need ? next : entryOf(next);
}

/** Dice that were thrown stay in the log, even if their check never ends. @param {Play} play */
export const abandon = (play) =>
  transact(async (tx) => {
    if (!(await tx.get("open", play.id))) return;
    tx.remove("open", play.id);
    if (play.amends || !play.throws.length) return;
    tx.put("log", { ...entryOf(play), changes: [], struck: "abandoned" });
  });

/** @param {string} id */
export const takeBack = (id) =>
  transact(async (tx) => {
    const entry = await tx.get("log", id);
    if (!entry || entry.struck) return;
    await applyEffects(tx, entry, -1);
    tx.put("log", { ...entry, struck: "undone", revision: entry.revision + 1 });
    tx.remove("open", id);
  });
