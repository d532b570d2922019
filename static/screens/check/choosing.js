// Which dice an offer is about to be taken on. Like half-typed text, a reload may forget it.

import { redraw } from "../../state.js";

/** @typedef {{ moment: string, offer: Offer, dice: DiceChoice, places: number[] }} Choice */

/** @type {{ moment: string, offer: string, places: number[] } | null} */
let chosen = null;

/** @param {TrayView} tray */
const momentOf = ({ entry }) => `${entry.id} ${entry.throws.length} ${entry.decisions.length}`;

/**
 * The app's dice can be chosen at once. A tap on a real die corrects it, until an offer is opened.
 * @param {CheckView} view
 * @returns {Choice | null}
 */
export function choiceOn({ tray }) {
  if (!tray || tray.past) return null;
  const moment = momentOf(tray);
  const made = chosen?.moment === moment ? chosen : null;
  const rolled = tray.entry.source === "rolled";
  const offer = tray.offers.find(
    ({ id, dice, quiet }) => dice && (made ? id === made.offer : rolled && !quiet),
  );
  if (!offer?.dice) return null;
  return { moment, offer, dice: offer.dice, places: made?.places ?? offer.dice.suggested ?? [] };
}

/**
 * @param {TrayView} tray
 * @param {Offer} offer
 */
export function startChoosing(tray, { id, dice }) {
  chosen = { moment: momentOf(tray), offer: id, places: dice?.suggested ?? [] };
  redraw();
}

export function stopChoosing() {
  chosen = null;
  redraw();
}

/**
 * One die too many takes the place of the first that was chosen.
 * @param {Choice} choice
 * @param {number} place
 */
export function toggleDie({ moment, offer, dice, places }, place) {
  const others = places.filter((each) => each !== place);
  const next = places.includes(place) ? others : [...others, place].slice(-dice.most);
  chosen = { moment, offer: offer.id, places: next };
  redraw();
}
