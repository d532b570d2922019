// What a tap on a check's screen does.

import { checkOf } from "../../catalogue.js";
import { ignoreSecondTap } from "../../platform/double-tap.js";
import { complain, redraw, state } from "../../state.js";
import { preference } from "../../store/preferences.js";
import { pendingActions } from "../../store/view.js";
import { forgetMistakes, mistakeOnScreen } from "../../widgets/stepper.js";
import { send, turn } from "../commands.js";
import { follow } from "../navigation.js";
import { drawEarly } from "./early.js";

export const usingOwnDice = () => preference("physical", false);

/** @param {CheckView} view */
export const inMidCheck = ({ tray }) => Boolean(tray?.need);

/** @param {CheckView} view */
export const waitsForChoice = ({ tray }) => tray?.need?.count === 0;

/**
 * A check that began with real dice continues with them, and likewise with the app's.
 * @param {CheckView} view
 */
export const wantsFaces = ({ tray }) =>
  state.correcting !== null ||
  (tray?.need ? tray.entry.source === "physical" && tray.need.count > 0 : usingOwnDice());

/** @param {CheckView} view */
export const rollIsPending = ({ check }) =>
  pendingActions().some((action) => action.type === "roll" && action.check === check);

/**
 * @param {CheckView} view
 * @param {Settings} settings
 */
export function setSettings({ check }, settings) {
  const declared = checkOf(check).settings;
  forgetMistakes(Object.keys(settings).map((name) => declared[name].label));
  state.correcting = null;
  return send({ type: "set", check, settings });
}

/** No dice fall while a number on screen is not the one that would be used. */
function setupIsSound() {
  const mistake = mistakeOnScreen();
  if (mistake) complain(`Nothing was rolled. ${mistake}`);
  return !mistake;
}

/** On a small screen the tray may be out of sight. */
function showTray() {
  const tray = document.querySelector(".tray");
  const top = tray?.getBoundingClientRect().top ?? 0;
  const edge = tray?.closest("main")?.offsetTop ?? 0;
  if (top < edge || top > innerHeight / 2) tray?.scrollIntoView();
}

/** Starts a check, or throws its next dice. @param {CheckView} view */
export async function roll(view) {
  if (rollIsPending(view) || !setupIsSound()) return;
  state.correcting = null;
  const own = usingOwnDice();
  const rolling = send(
    { type: "roll", check: view.check, own },
    { dice: own ? {} : drawEarly(view) },
  );
  showTray();
  follow(await rolling);
}

/**
 * One face of a real die: the next of the throw, or a correction.
 * @param {CheckView} view
 * @param {number} face
 */
export async function tapFace({ check, tray, preview }, face) {
  const place = state.correcting;
  const left = tray?.need ? tray.need.count - tray.typed.length : preview?.dice[0]?.count;
  const unanswered = pendingActions().filter(({ type }) => type === "faces").length;
  // After the last face of a throw, the same key again would begin another.
  if (place !== null || left === unanswered + 1) ignoreSecondTap();
  if (place === null) {
    if (setupIsSound()) await send({ type: "faces", check, faces: [face] });
  } else {
    state.correcting = null;
    if (!(await send({ type: "correct", check, place, face }))) chooseDie(place);
  }
  showTray();
}

/**
 * Selects or deselects a real die for correction.
 * @param {number} place
 */
export function chooseDie(place) {
  state.correcting = state.correcting === place ? null : place;
  redraw();
}

/** @param {CheckView} view */
export function eraseFace({ check }) {
  state.correcting = null;
  return send({ type: "erase", check });
}

/** Abandons the check in progress, or else takes back its last step. @param {CheckView} view */
export function undoRoll(view) {
  state.correcting = null;
  return inMidCheck(view) ? send({ type: "abandon", check: view.check }) : turn("undo", view.undo);
}

/** @param {Named} saved */
export const rollSaved = ({ id }) =>
  send({ type: "roll saved", saved: id, own: usingOwnDice() }).then(follow).then(showTray);

/** @param {Entry} entry */
export const rollAgain = (entry) => send({ type: "again", entry, own: usingOwnDice() });
