// The view to draw: Python's latest, with the taps that it has not answered yet laid over it.
// The last views are kept on the device, so that the controls paint as they were left.

import { checkOf, listHouseRules } from "../catalogue.js";
import { campaigns } from "./campaigns.js";
import { revisionOf } from "./database.js";
import { readLocal, writeLocal } from "./local.js";
import { SENDER, unanswered } from "./outbox.js";

const KEY = "views";
const KEEP_AFTER_MS = 400;
/** The script's address names its content, and another version's views may be of another shape. */
const BUILD = import.meta.url;

/** @typedef {{ build: string, campaign: string, view: View | null, checks: Record<string, CheckView> }} Kept */

/** @type {Kept} */
let kept = { build: BUILD, campaign: "", view: null, checks: {} };
let timer = 0;

function current() {
  const campaign = campaigns.open;
  if (kept.campaign === campaign) return kept;
  const found = readLocal(KEY);
  const fits = found?.build === BUILD && found.campaign === campaign && found.checks;
  const fresh = found?.view?.revision === revisionOf(campaigns.heads.get(campaign));
  kept = fits && fresh ? found : { build: BUILD, campaign, view: null, checks: {} };
  listRules();
  return kept;
}

const listRules = () => listHouseRules(kept.view);

function keep() {
  clearTimeout(timer);
  if (timer) writeLocal(KEY, { ...kept, view: kept.view && { ...kept.view, sheets: undefined } });
  timer = 0;
}
addEventListener("pagehide", keep);

/** @param {View} view */
export function showView(view) {
  current().view = view;
  kept.checks[view.check.check] = view.check;
  listRules();
  clearTimeout(timer);
  timer = setTimeout(keep, KEEP_AFTER_MS);
}

/** For when a kept view cannot be drawn. @returns {boolean} whether there was one */
export function forgetViews() {
  const had = kept.view !== null;
  kept = { ...kept, view: null, checks: {} };
  listRules();
  writeLocal(KEY, null);
  return had;
}

export const latestView = () => current().view;

export const revisionShown = () =>
  latestView()?.revision ?? revisionOf(campaigns.heads.get(campaigns.open));

/**
 * The set-up that was on screen for an action, from Python's last view.
 * @param {Action} action
 * @returns {SeenSetup | undefined}
 */
export function seenFor(action) {
  const check = "check" in action ? action.check : latestView()?.check.check;
  return check
    ? { sender: SENDER, check, stamp: current().checks[check]?.stamp ?? null }
    : undefined;
}

export const pendingActions = () => unanswered(campaigns.open);

/** The table's rulings for a game, where it has made any. @param {string} game */
export function shownRulings(game) {
  const rulings = { ...latestView()?.rulings[game] };
  for (const action of pendingActions()) {
    if (action.type === "ruling" && action.game === game) rulings[action.name] = action.value;
  }
  return rulings;
}

/** Whether the campaign plays a game, if that has been settled. @param {string} game */
export const shownPlayed = (game) =>
  pendingActions()
    .flatMap((action) => (action.type === "play" && action.game === game ? action.played : []))
    .at(-1) ?? latestView()?.played[game];

export const shownPins = () =>
  pendingActions().findLast((action) => action.type === "pins")?.pins ?? latestView()?.pins ?? [];

/**
 * @param {Check} check
 * @param {boolean} bare a new screen has livelier values than a link that leaves them out
 * @returns {Settings}
 */
export function usualSettings(check, bare) {
  const rulings = shownRulings(check.game);
  const values = Object.values(check.settings).map(({ name, start, required, ...setting }) => [
    name,
    (bare || required ? start : null) ?? (setting.ruling ? rulings[name] : null) ?? setting.default,
  ]);
  return Object.fromEntries(values);
}

/** @param {Check} check @returns {CheckView} */
const unvisited = (check) => ({
  ...{ check: check.id, settings: usualSettings(check, true), picks: {}, party: [], saved: [] },
  ...{ roller: null, rival: null, label: "", obstacle: "", name: "", gauge: null, barred: "" },
  ...{ secret: null, waiting: 0, unnamed: false, preview: null, refused: null, tray: null },
  ...{ undo: null, redo: null, foreign: {}, stamp: null },
});

/**
 * @param {CheckView} view
 * @param {Action} action
 * @returns {CheckView}
 */
function withTap(view, action) {
  const check = checkOf(view.check);
  /** @param {Settings} changes */
  const set = (changes) => ({ ...view, settings: { ...view.settings, ...changes } });
  if (action.type === "ruling" && action.game === check.game && action.name in check.settings) {
    return set({ [action.name]: action.value });
  }
  if (!("check" in action) || action.check !== check.id) return view;
  if (action.type === "set") return set(action.settings);
  if (action.type === "open") return set({ ...usualSettings(check, false), ...action.settings });
  if (action.type === "hide") return { ...view, secret: action.later ? "later" : "hidden" };
  if (action.type !== "describe") return view;
  return { ...view, label: action.label ?? view.label, obstacle: action.obstacle ?? view.obstacle };
}

/**
 * The check in Python's last view, without the unanswered taps.
 * @param {string} id
 */
export const toldCheck = (id) => current().checks[id] ?? unvisited(checkOf(id));

/** @param {string} id */
export const shownCheck = (id) => pendingActions().reduce(withTap, toldCheck(id));

/** @param {Character} character @returns {Character} */
export function shownCharacter(character) {
  let { name, items } = character;
  for (const action of pendingActions()) {
    if (!("character" in action) || action.character !== character.id) continue;
    if (action.type === "rename character") name = action.name;
    if (!("item" in action)) continue;
    const { type, character: owner, item: id, ...change } = action;
    items = items.map((item) => (item.id === id ? { ...item, ...change } : item));
  }
  return { ...character, name, items };
}
