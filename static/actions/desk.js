// Setting a check up.

import { games } from "../catalogue.js";
import { ask } from "../engine/engine.js";
import { complain, fact, redraw, state } from "../state.js";
import { setFact } from "../store/mirror.js";
import { requestOf } from "./picks.js";

/** This tab's desks, by check, so that a screen is as it was left. @type {Map<string, Desk>} */
export const desks = new Map();

/** @param {Desk | null} desk */
export const inMidCheck = (desk) => Boolean(desk?.play?.need);

/** Clears the last result away, to show the dice of the new set-up. @param {Desk} desk */
function edited(desk) {
  if (!inMidCheck(desk)) Object.assign(desk, { play: null, correcting: null });
  redraw();
}

/**
 * A value set by hand no longer follows the character's sheet.
 * @param {Desk} desk
 * @param {Settings} changes
 */
export function setSettings(desk, changes) {
  Object.assign(desk.settings, changes);
  for (const name in changes) delete desk.picks[name];
  edited(desk);
}

/**
 * @param {Desk} desk
 * @param {Draw} draw
 * @param {Item} item
 */
export function togglePick(desk, { setting, counted }, item) {
  const picked = requestOf(desk).picks[setting] ?? [];
  const others = picked.filter(({ id }) => id !== item.id);
  const { high = 0, label } = desk.check.settings[setting];
  if (counted && others.length === high)
    return complain(`${label}: ${high} at most. Drop one first.`);
  desk.picks[setting] = others.length < picked.length ? others : [...(counted ? others : []), item];
  edited(desk);
}

/**
 * @param {string} game
 * @param {string | null} id
 */
export function chooseRoller(game, id) {
  for (const desk of desks.values()) {
    if (desk.check.game !== game) continue;
    // With nobody rolling, the numbers stay as they were.
    if (id === null) Object.assign(desk.settings, requestOf(desk).settings);
    edited(desk);
  }
  state.who[game] = id;
  setFact(`who:${game}`, id);
}

/** Where this tab has chosen nobody, whoever rolled last does. */
export function recallRollers() {
  for (const { id } of games) state.who[id] ??= fact(`who:${id}`, null);
}

/**
 * @param {Desk} desk
 * @param {Partial<Pick<Desk, "rival" | "label" | "obstacle">>} changes
 */
export function setDetails(desk, changes) {
  Object.assign(desk, changes);
  edited(desk);
}

/**
 * @param {string} game
 * @param {string} name
 * @param {Value} value
 */
export function setRuling(game, name, value) {
  for (const desk of desks.values()) {
    if (desk.check.game === game && name in desk.settings) desk.settings[name] = value;
  }
  return setFact(`ruling:${game}:${name}`, value);
}

/**
 * Gives a line of notation a target.
 * @param {Desk} desk
 * @param {">=" | "<="} relation
 * @param {number} total
 */
export async function aimAt(desk, relation, total) {
  setSettings(desk, await ask("aim", { ...requestOf(desk), relation, total }));
}

/**
 * Marks a physical die for correction, or lets it go.
 * @param {Desk} desk
 * @param {number} place
 */
export function chooseDie(desk, place) {
  desk.correcting = desk.correcting === place ? null : place;
  redraw();
}
