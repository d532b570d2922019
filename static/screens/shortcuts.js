// Keys for a table with a keyboard.

import { checks } from "../catalogue.js";
import { state } from "../state.js";
import { preference } from "../store/preferences.js";
import { latestView, shownCheck } from "../store/view.js";
import { eraseFace, roll, tapFace, undoRoll, wantsFaces } from "./check/actions.js";
import { afterEarlierTaps, turn } from "./commands.js";

/** Undo and redo reach only what the screen shows. @param {"undo" | "redo"} type */
function turnHere(type) {
  const { path } = state.route;
  const view = latestView();
  if (checks.has(path)) {
    return type === "undo" ? undoRoll(shownCheck(path)) : turn(type, shownCheck(path).redo);
  }
  if (path === "party") return turn(type, view?.sheets?.[type]);
  return turn(type, ["log", "table"].includes(path) ? view?.[type] : null);
}

/** @param {KeyboardEvent} event */
function actionFor({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const { path } = state.route;
  const letter = key.toLowerCase();
  const turning = () => turnHere(shiftKey || letter === "y" ? "redo" : "undo");
  if (ctrlKey || metaKey) return letter === "z" || (ctrlKey && letter === "y") ? turning : null;
  if (altKey || !preference("shortcuts", true)) return null;
  if (letter === "u") return turning;
  if (!checks.has(path)) return null;
  if (letter === "r") return () => roll(shownCheck(path));
  if (!wantsFaces(shownCheck(path))) return null;
  if (key === "Backspace") return () => eraseFace(shownCheck(path));
  // A d10 prints its 10 as 0.
  return /^\d$/.test(key) ? () => tapFace(shownCheck(path), Number(key) || 10) : null;
}

/** @param {KeyboardEvent} event */
export function onShortcut(event) {
  const { target } = event;
  const typing =
    target instanceof Element && target.matches("input, select, textarea, [contenteditable]");
  const action = !typing && !event.repeat && !state.dialog && actionFor(event);
  if (!action) return;
  event.preventDefault();
  afterEarlierTaps(action);
}
