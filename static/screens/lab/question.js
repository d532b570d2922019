// The question that was last asked from each check, so that the lab is found as it was left.

import { checkOf, checks } from "../../catalogue.js";
import { state } from "../../state.js";
import { readLocal, writeLocal } from "../../store/local.js";
import { exactAddressOf, joinAddress, splitAddress } from "../address.js";
import { go, lastCheck, syncAddress } from "../navigation.js";
import { currentSetup, screenSetup } from "./actions.js";
import { resetTargets } from "./spans.js";

const KEY = "lab questions";
const MOST_KEPT = 12;
const FRESH = "lab/sweep";

/**
 * A question `of` one check, filed `under` the check that led to the lab. `table` is the address of
 * that check's set-up at the time. The key is stored, so it keeps its spelling.
 * @typedef {{ under: string, table: string, of: string, address: string }} SavedQuestion
 */

/** @type {SavedQuestion[]} */
let asked = readLocal(KEY) ?? [];

/** @param {string} check */
const screenAddress = (check) => exactAddressOf(screenSetup(check));

/** Files the question on screen under the check that led here, and under its own. @param {string} of */
export function rememberQuestion(of) {
  const address = joinAddress(state.route.path, state.route.params);
  const homes = [...new Set([lastCheck(), of])].filter((id) => checks.has(id));
  const now = homes.map((under) => ({ under, table: screenAddress(under), of, address }));
  if (JSON.stringify(now) === JSON.stringify(asked.slice(0, now.length))) return;
  asked = [...now, ...asked.filter(({ under }) => !homes.includes(under))].slice(0, MOST_KEPT);
  setTimeout(() => writeLocal(KEY, asked));
}

/**
 * Where the menu's Lab leads. If the check's set-up has changed, the question is about the new one.
 */
export function labAddress() {
  const check = lastCheck();
  const last = asked.find(({ under }) => under === check);
  if (!last || checkOf(check).unread) return FRESH;
  if (last.table === screenAddress(check)) return last.address;
  const { path, params } = splitAddress(last.address);
  params.delete("of");
  resetTargets(params);
  return last.of === check ? joinAddress(path, params) : FRESH;
}

/**
 * Opens a check. The lab's address first names its own set-up, so that Back restores it.
 * @param {Setup} setup
 */
export function openFromLab(setup) {
  const { params } = state.route;
  if (!params.has("of")) params.set("of", exactAddressOf(currentSetup()));
  syncAddress();
  go(exactAddressOf(setup));
}
