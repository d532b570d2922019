// Keys for a table with a keyboard.

import { fact, state } from "../state.js";
import { eraseFace, roll, tapFace, undoLast, wantsFaces } from "./play.js";

/** @param {KeyboardEvent} event */
function actionFor({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const { desk } = state;
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) return letter === "z" && !shiftKey ? undoLast : null;
  if (altKey || !fact("pref:shortcuts", true)) return null;
  if (letter === "u") return undoLast;
  if (!desk) return null;
  if (letter === "r") return () => roll(desk);
  if (!wantsFaces(desk)) return null;
  if (key === "Backspace") return () => eraseFace(desk);
  // A d10 prints its 10 as 0.
  return /^\d$/.test(key) ? () => tapFace(desk, Number(key) || 10) : null;
}

/** @param {KeyboardEvent} event */
export function onShortcut(event) {
  const typing = event.target instanceof Element && event.target.matches("input, select");
  const action = !typing && !event.repeat && !state.dialog && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
