// Which dice an offer is about to be taken on. Like half-typed text, a reload may forget it.

import { extraAnswer } from "../../engine/query.js";
import { redraw } from "../../state.js";

/** @typedef {{ moment: string, offer: Offer, dice: DiceChoice, places: number[], suggested: number[] }} Choice */

/** Until a die is tapped it has no `places`. @type {{ moment: string, offer: string, places?: number[] } | null} */
let chosen = null;

/** @param {TrayView} tray */
const momentOf = ({ entry }) => `${entry.id} ${entry.throws.length} ${entry.decisions.length}`;

/**
 * What each way of an offer is worth, once Python has worked that out.
 * @param {TrayView} tray
 * @param {Offer} offer
 * @returns {Advice | undefined}
 */
export function adviceOn(tray, offer) {
  const opened = chosen?.moment === momentOf(tray) && chosen.offer;
  const shown = tray.offers.filter(
    ({ id, advised, quiet }) => advised && (!quiet || id === opened),
  );
  if (!shown.includes(offer)) return undefined;
  const request = { entry: tray.entry, offers: shown.map(({ id }) => id) };
  return extraAnswer("advise", request).value?.offers[offer.id];
}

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
  const suggested = offer.dice.suggested ?? adviceOn(tray, offer)?.suggested ?? [];
  return { moment, offer, dice: offer.dice, places: made?.places ?? suggested, suggested };
}

/**
 * @param {TrayView} tray
 * @param {Offer} offer
 */
export function startChoosing(tray, { id }) {
  chosen = { moment: momentOf(tray), offer: id };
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
