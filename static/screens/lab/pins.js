// The checks pinned for comparing. They live in the campaign; a link's are somebody else's.

import { newId } from "../../random.js";
import { complain, dismiss, state, tell } from "../../state.js";
import { readLocal, writeLocal } from "../../store/local.js";
import { shownPins } from "../../store/view.js";
import { exactAddressOf } from "../address.js";
import { send } from "../commands.js";
import { go, setParams } from "../navigation.js";

export const MOST_PINS = 6;
/** The parameter that marks an address's pins as a copy of this device's own. */
export const OWNER = "own";

/** @param {number} position */
export const letterAt = (position) => String.fromCharCode(65 + position);

let mark = "";

function deviceMark() {
  mark ||= readLocal("pins mark");
  if (!mark) {
    mark = newId().slice(-6);
    writeLocal("pins mark", mark);
  }
  return mark;
}

/** Whether the pins on screen came in a link. */
export function pinsAreLinked() {
  const { params } = state.route;
  return params.has("pin") && params.get(OWNER) !== deviceMark();
}

export const pinsOnScreen = () =>
  pinsAreLinked() ? state.route.params.getAll("pin") : shownPins();

/** Puts one's own pins in the address, so that it can be copied from the address bar too. */
export function echoPins() {
  if (pinsAreLinked()) return;
  const { params } = state.route;
  params.delete("pin");
  params.delete(OWNER);
  for (const address of shownPins()) params.append("pin", address);
  if (params.has("pin")) params.set(OWNER, deviceMark());
}

export const showOwnPins = () => setParams({ pin: null });

/** Changes the comparison on screen, whoever's it is. @param {string[]} pins */
export const setPins = (pins) =>
  pinsAreLinked() ? setParams({ pin: pins }) : send({ type: "pins", pins });

/**
 * These pins with more added. If they cannot be, it shows an error and returns null.
 * @param {string[]} pins
 * @param {string[]} more
 */
export function withPins(pins, more) {
  const all = [...new Set([...pins, ...more])];
  if (all.length <= MOST_PINS) return all;
  complain(`${MOST_PINS} checks can be compared at once. Unpin one in the lab first.`);
  return null;
}

export function keepLinkedPins() {
  const pins = withPins(shownPins(), pinsOnScreen());
  if (!pins) return;
  send({ type: "pins", pins });
  showOwnPins();
}

/** @type {Notice | null} */
let pinned = null;

/** The notice has nothing more to offer once the lab is open. */
export const dismissPinned = () => pinned && state.notice === pinned && dismiss();

/** Pins a check from its own screen. @param {Setup} setup */
export function pin(setup) {
  const pins = withPins(shownPins(), [exactAddressOf(setup)]);
  if (!pins) return;
  send({ type: "pins", pins });
  tell(`Pinned: ${pins.length} of ${MOST_PINS}.`, {
    label: "Compare",
    run: () => go("lab/compare"),
  });
  pinned = state.notice;
}
