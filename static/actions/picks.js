// Fills a check's settings from a character's sheet.

import { sectionOf } from "../catalogue.js";
import { fact, state } from "../state.js";
import { setFact } from "../store/mirror.js";
import { folded } from "../text.js";

/** @param {string} game */
export const partyOf = (game) => [...state.characters.values()].filter((c) => c.game === game);

/** @param {string} game */
export const roller = (game) => state.characters.get(state.who[game] ?? "");

/** @param {Check} check */
export const secretOf = (check) => fact(`secret:${check.id}`, /** @type {Secret | null} */ (null));

/** @param {string | null | undefined} attempt */
export const isBarred = (attempt) => Boolean(attempt) && state.facts.has(`barred:${attempt}`);

/** @param {string} attempt */
export const liftBar = (attempt) => setFact(`barred:${attempt}`, null);

/**
 * @param {Character} character
 * @param {Item} item
 */
export const isUsable = (character, item) =>
  sectionOf(character, item)?.style !== "condition" || item.value === 0;

/**
 * This character's own items for those wanted, which may have been picked on another's sheet.
 * @param {Character} character
 * @param {Item[]} wanted
 */
function matching(character, wanted) {
  /** @type {Item[]} */
  const found = [];
  for (const { id, kind, name } of wanted) {
    const alike = (/** @type {Item} */ item) =>
      item.kind === kind && folded(item.name) === folded(name) && !found.includes(item);
    const item =
      character.items.find((own) => own.id === id) ??
      character.items.find((own) => alike(own) && isUsable(character, own));
    if (item && isUsable(character, item)) found.push(item);
  }
  return found;
}

/**
 * The check that a desk comes to, as Python is asked about it. A hidden setting is left out.
 * @param {Desk} desk
 * @param {Character | undefined} character
 */
export function requestOf(desk, character = roller(desk.check.game)) {
  const { check } = desk;
  const settings = { ...desk.settings };
  /** @type {Picks} */
  const picks = {};
  for (const { setting, counted, rival } of check.draws) {
    const owner = rival ? state.characters.get(desk.rival ?? "") : character;
    if (!owner || !desk.picks[setting]) continue;
    picks[setting] = matching(owner, desk.picks[setting]);
    settings[setting] = counted ? picks[setting].length : (picks[setting][0]?.value ?? 0);
  }
  const hidden = secretOf(check) !== null;
  if (hidden && check.secret) delete settings[check.secret];
  const who = { who: character?.id ?? "", items: character?.items ?? null };
  return { check: check.id, settings, picks, hidden, obstacle: desk.obstacle, ...who };
}
