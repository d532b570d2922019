// From an address to a screen, and back.

import {
  addressOf,
  joinAddress,
  nearestCheck,
  readSettings,
  shortened,
  splitAddress,
  tableRulings,
} from "../address.js";
import { findGame, games, LINE } from "../catalogue.js";
import { ask } from "../engine/engine.js";
import { forgetUnwrittenAddress, pushAddress, rewriteAddress } from "../platform/history.js";
import { complain, dismiss, fact, redraw, state } from "../state.js";
import { get, getAll } from "../store/database.js";
import { desks, inMidCheck } from "./desk.js";
import { requestOf, secretOf } from "./picks.js";

/** @typedef {Pick<Desk, "picks" | "rival" | "label" | "obstacle"> & { who?: string | null, play?: string }} Memo */

const LAB_VIEWS = ["sweep", "compare", "solve", "fair"];
const PAGES = [
  ...["log", "party", "settings", "table"],
  ...LAB_VIEWS.map((view) => `lab/${view}`),
  ...games.filter(({ id }) => id !== LINE).map(({ id }) => `rules/${id}`),
];

/** The check whose screen was open last, in each game and in all. @type {Record<string, string>} */
export const lastCheck = {};

/** @param {string} id */
const findPlay = async (id) => (await get("open", id)) ?? (await get("log", id)) ?? null;

/**
 * A check left unfinished, perhaps by a tab that has closed.
 * @param {Check} check
 * @param {string | null} address null for any set-up
 */
async function findUnfinished(check, address) {
  const { open } = await getAll(["open"]);
  const fits = (/** @type {Play} */ play) =>
    !address || addressOf({ ...play, settings: { ...play.settings, ...play.rulings } }) === address;
  return open.findLast((play) => play.check === check.id && fits(play)) ?? null;
}

/**
 * @param {Check} check
 * @param {URLSearchParams} params
 * @param {Memo | null} memo
 * @param {string[]} problems gains whatever is wrong with the parameters
 * @returns {Promise<Desk>}
 */
async function deskFor(check, params, memo, problems) {
  const bare = `${params}` === "";
  const known = desks.get(check.id);
  if (bare && known && !memo) {
    Object.assign(known.settings, tableRulings(check));
    if (known.play) known.play = await findPlay(known.play.id);
    return known;
  }
  const read = readSettings(check, params);
  const hidden = secretOf(check) ? check.secret : null;
  const missing = read.missing.filter(({ name }) => name !== hidden);
  problems.push(
    ...read.problems,
    ...missing.map((s) => `It gives no ${s.label}, so that is ${s.start}.`),
  );
  const { settings } = read;
  if (hidden) settings[hidden] = check.settings[hidden].start;
  const { picks = {}, rival = null, label = "", obstacle = "" } = memo ?? {};
  if (memo?.who !== undefined) state.who[check.game] = memo.who;
  const desk = { check, settings, picks, rival, label, obstacle, correcting: null, waiting: false };
  const address = addressOf(requestOf({ ...desk, play: null }));
  const play = memo
    ? await findPlay(memo.play ?? "")
    : await findUnfinished(check, bare ? null : address);
  if (play && !memo) Object.assign(settings, play.settings, play.rulings);
  return { ...desk, play };
}

let arrivals = 0;
let arriving = false;

/** Shows whatever the address bar holds. */
export async function arrive() {
  const arrival = ++arrivals;
  forgetUnwrittenAddress();
  const asked = splitAddress(/^#?\/?$/.test(location.hash) ? fact("last", "") : location.hash);
  const [first] = asked.path.split("/");
  const page = PAGES.find((p) => p === asked.path) ?? PAGES.find((p) => p.split("/")[0] === first);
  const check = page ? null : nearestCheck(asked.path);
  const path = page ?? check?.id ?? "";
  const meant = ["", "lab", "rules", path].includes(asked.path) || findGame(asked.path);
  const problems = meant ? [] : [`There is no screen “${shortened(asked.path)}”.`];
  arriving = true;
  const desk = check && (await deskFor(check, asked.params, history.state, problems));
  if (arrival !== arrivals) return;
  arriving = false;
  if (path !== state.route.path) scrollTo(0, 0);
  Object.assign(state, { route: { path, params: asked.params }, desk, dialog: null });
  if (state.notice?.problem) dismiss();
  if (problems.length) complain(`This link was not quite right. ${problems.slice(0, 4).join(" ")}`);
  if (desk) {
    desks.set(path, desk);
    lastCheck[desk.check.game] = path;
    lastCheck.any = path;
    if (path === LINE && asked.params.has("text") && !history.state) followCommand(desk);
  }
  redraw();
}

/** A link to a line such as `3NC-1` opens that game's check. @param {Desk} desk */
async function followCommand(desk) {
  const preview = await ask("preview", requestOf(desk)).catch(() => undefined);
  if (preview?.command && state.desk === desk) location.replace(`#/${addressOf(preview.command)}`);
}

/**
 * @param {string} address
 * @param {Memo | null} [memo]
 */
export function go(address, memo = null) {
  pushAddress(address);
  history.replaceState(memo, "");
  return arrive();
}

/** Changes the parameters of a screen that is no check. @param {Record<string, string | string[] | null>} changes */
export function setParams(changes) {
  const { params } = state.route;
  for (const [name, value] of Object.entries(changes)) {
    params.delete(name);
    for (const each of [value ?? []].flat()) params.append(name, each);
  }
  redraw();
}

/** Runs after each drawing, so the address always holds what is shown. */
export function syncAddress() {
  if (arriving) return;
  const { desk, route } = state;
  if (!desk) return rewriteAddress(joinAddress(route.path, route.params), null);
  const { picks, rival, label, obstacle, play } = desk;
  const memo = { picks, rival, label, obstacle, who: state.who[desk.check.game], play: play?.id };
  rewriteAddress(addressOf(requestOf(desk)), memo);
}

/** Takes in what another tab, or an undo, did to the check on screen. */
export async function refreshPlay() {
  const { desk } = state;
  const shown = desk?.play;
  if (!desk || !shown) return;
  const stored = await findPlay(shown.id);
  if (desk.play === shown && stored?.revision !== shown.revision) desk.play = stored;
  redraw();
}

export const anyCheckUnfinished = () => [...desks.values()].some(inMidCheck);
