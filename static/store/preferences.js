// What belongs to this device and to no campaign.

import { redraw } from "../state.js";
import { readLocal, STORAGE_NAME, writeLocal } from "./local.js";

const KEY = "preferences";

/** @type {Settings} */
let preferences = { ...readLocal(KEY) };

addEventListener("storage", ({ key }) => {
  if (key !== `${STORAGE_NAME} ${KEY}`) return;
  preferences = { ...readLocal(KEY) };
  redraw();
});

/**
 * @template {string | boolean} Usual
 * @param {string} name
 * @param {Usual} usual
 */
export function preference(name, usual) {
  const value = typeof preferences[name] === typeof usual ? preferences[name] : usual;
  return /** @type {Usual extends string ? string : boolean} */ (value);
}

/** @param {Settings} changes */
export function prefer(changes) {
  if (Object.entries(changes).every(([name, value]) => preferences[name] === value)) return;
  preferences = { ...preferences, ...changes };
  writeLocal(KEY, preferences);
  redraw();
}

export const allPreferences = () => preferences;

/**
 * Adopts the given preferences that this device has not set.
 * @param {Settings} others
 */
export const adoptPreferences = (others) => prefer({ ...others, ...preferences });
