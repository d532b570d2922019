// From an address to a screen, and back. An address asks for a set-up, and never holds one.

import { checks, findGame, games, HOUSE, LINE } from "../catalogue.js";
import { forgetUnwrittenAddress, pushAddress, rewriteAddress } from "../platform/history.js";
import { complain, dismiss, redraw, state } from "../state.js";
import { campaigns } from "../store/campaigns.js";
import { readVersion1 } from "../store/database.js";
import { catchUp, lookAt } from "../store/play.js";
import { prefer, preference } from "../store/preferences.js";
import { isRemote } from "../store/remote.js";
import { latestView, pendingActions, shownCheck } from "../store/view.js";
import { forgetMistakes } from "../widgets/stepper.js";
import {
  addressOf,
  joinAddress,
  nearestCheck,
  RULE,
  readLink,
  shortened,
  splitAddress,
  splitRuleLink,
} from "./address.js";
import { send, submit } from "./commands.js";
import { isPlayed } from "./games/played.js";

const LAB_VIEWS = ["sweep", "compare", "solve", "fair"];
const PAGES = [
  ...["games", "log", "party", "settings", "table", "together"],
  ...LAB_VIEWS.map((view) => `lab/${view}`),
  ...games.filter(({ id }) => id !== LINE).map(({ id }) => `rules/${id}`),
];

/** Whether the page was opened with no address, and nobody has gone anywhere since. */
let undirected = false;
let hasVersion1 = false;

const addressIsBare = () => /^#?\/?$/.test(location.hash);

const isFirstVisit = () =>
  !(campaigns.heads.size || hasVersion1 || isRemote(campaigns.open)) &&
  !(preference("last", "") || pendingActions().length);

/** What the first format stored becomes a campaign only once the engine is up. */
export async function lookForVersion1() {
  if (addressIsBare() && isFirstVisit())
    hasVersion1 = Boolean(await readVersion1().catch(() => null));
}

/** The check whose screen was open last, in one game or in all. @param {Game} [game] */
export function lastCheck(game) {
  // Each entry of the history remembers it, so that another tab cannot lead this one away.
  const last = game
    ? preference(`last ${game.id}`, "")
    : (state.route.check ?? preference("last", ""));
  // A house rule may have moved to another game.
  return checks.has(last) && (!game || checks.get(last)?.game === game.id)
    ? last
    : (game ?? games[0]).checks[0].id;
}

/** Makes Party and Play lead to a game that the open campaign plays. */
export function turnToPlayedGame() {
  const played = games.filter((game) => game.id !== LINE && isPlayed(game));
  if (!played.length || played.some(({ id }) => id === checks.get(lastCheck())?.game)) return;
  state.route.check = lastCheck(played[0]);
  prefer({ last: state.route.check });
}

/**
 * @param {Check} check
 * @param {URLSearchParams} params
 */
function requestSetup(check, params) {
  const { given, picks, words, problems } = readLink(check, params);
  send({ type: "open", check: check.id, settings: given, picks, ...words }).then((done) => {
    const went = done?.effects?.went;
    if (went && state.route.path === check.id) location.replace(`#/${went}`);
  });
  return problems;
}

/** @param {string[]} problems */
function complainOfLink(problems) {
  if (problems.length) complain(`This link was not quite right. ${problems.slice(0, 4).join(" ")}`);
}

/**
 * A house rule's settings are known only once Python has read it.
 * @param {string} path
 * @param {URLSearchParams} params
 */
async function requestOnceRead(path, params) {
  lookAt({ check: path });
  await catchUp();
  const check = checks.get(path);
  if (check && !check.unread && state.route.path === path)
    complainOfLink(requestSetup(check, params));
}

/** Says which of the campaign's rules the open link has another version of, until that is answered. */
export let otherVersions = "";

/**
 * A house rule from a link joins the campaign, unless it is there already.
 * @param {URLSearchParams} link
 * @param {"ask" | "replace" | "keep"} [versions]
 */
export async function openRule(link, versions = "ask") {
  const { text, tabs, params } = splitRuleLink(link);
  /** @param {import("../engine/engine.js").Refusal} problem */
  const refused = (problem) => {
    if (problem.field !== "versions") return complain(problem);
    otherVersions = problem.message;
    return redraw();
  };
  otherVersions = "";
  const adding = text.trim() && submit({ type: "add rule", text, copy: false, versions, ...tabs });
  const went = adding && (await adding.then((done) => done.effects?.went, refused));
  if (state.route.path !== RULE || otherVersions) return;
  const address = checks.has(went || "") ? joinAddress(went || "", params) : `rules/${went}`;
  history.replaceState(null, "", `#/${went ? address : "games"}`);
  const refusal = !went && state.notice;
  arrive();
  if (refusal) complain(refusal.text);
}

/**
 * The campaign's house rules may not be known yet, so their addresses are not checked.
 * @param {string} asked
 */
function nearestPath(asked) {
  if (asked === RULE || asked.replace("rules/", "").startsWith(HOUSE)) return asked;
  const [first] = asked.split("/");
  const page = PAGES.find((p) => p === asked) ?? PAGES.find((p) => p.split("/")[0] === first);
  return page ?? nearestCheck(asked).id;
}

/** Shows whatever the address bar holds. */
export function arrive() {
  forgetUnwrittenAddress();
  undirected = addressIsBare();
  latestView(); // Reading the view updates the list of house rules.
  const last = preference("last", "");
  // An address that the page wrote itself is only a copy of the set-up, which may have changed
  // since.
  const echo = history.state?.echo;
  // Only the first screen leaves the address bare, so that is where Back finds it again.
  const welcome = undirected && (echo || isFirstVisit());
  const asked = splitAddress(
    undirected && !welcome ? (last.startsWith(HOUSE) ? last : lastCheck()) : location.hash,
  );
  const path = welcome ? "" : nearestPath(asked.path);
  const check = checks.get(path);
  const meant = ["", "lab", "rules", path].includes(asked.path) || findGame(asked.path);
  const problems = meant ? [] : [`There is no screen “${shortened(asked.path)}”.`];
  if (path !== state.route.path) document.querySelector("main")?.scrollTo(0, 0);
  const edited = path.replace("rules/", "");
  const shown = check || edited.startsWith(HOUSE) ? edited : (history.state?.check ?? lastCheck());
  state.route = { path, params: asked.params, check: shown };
  state.dialog = null;
  state.correcting = null;
  forgetMistakes();
  if (state.notice?.problem) dismiss();
  if (path === RULE) openRule(asked.params);
  if (`${asked.params}` && !echo) {
    if (check && !check.unread) problems.push(...requestSetup(check, asked.params));
    else if (path.startsWith(HOUSE)) requestOnceRead(path, asked.params);
  }
  if (check && !undirected) prefer({ last: check.id, [`last ${check.game}`]: check.id });
  else if (path.startsWith(HOUSE)) prefer({ last: path });
  complainOfLink(problems);
  redraw();
}

/** @param {string} address */
export function go(address) {
  pushAddress(address);
  arrive();
}

/** Goes to the check that a command has led to. @param {{ effects?: Effects } | undefined} done */
export function follow(done) {
  const went = done?.effects?.went;
  if (!went || went === state.route.path) return;
  // A new screen dismisses an error, but this one is the command's answer.
  const { notice } = state;
  go(went);
  state.notice ??= notice;
}

/** @param {string} address where an earlier version would have opened */
export function resume(address) {
  if (address && undirected && !pendingActions().length) location.replace(`#/${address}`);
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

/** Runs after each drawing, so that the address can always be copied. */
export function syncAddress() {
  const { path, params, check } = state.route;
  const shown = checks.has(path) && shownCheck(path);
  // With no storage, the address is all that a reload has to go on.
  const echo = !state.storageProblem;
  const address = shown ? addressOf(shown) : joinAddress(path, params);
  // The DC may be hidden later, and Back must not bring it into the address bar.
  rewriteAddress(address, { echo, check }, echo && checks.get(path)?.secret ? path : null);
}
