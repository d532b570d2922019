// Checks as addresses, such as `defiant.check?trained=1&talent=2&dc=2`.

import { checkOf, checks, gameOf, games, HOUSE, rulingsOf } from "../catalogue.js";
import { shownRulings, usualSettings } from "../store/view.js";
import { clamp, folded, numeral, readInteger } from "../text.js";
import { ruleOf } from "./house/linked-rules.js";

/** Names an item that fills a setting, as in `pick=trained:Martial`. */
const PICK = "pick";
/** These may go with a check's link, unless the check has a setting of that name. */
const WORDS = /** @type {const} */ (["label", "obstacle"]);
/** The path of a link that carries a house rule. */
export const RULE = "rule";
/** These carry the other rules of its game. No setting can have a name with a hyphen. */
const [BEFORE, AFTER] = ["tab-before", "tab-after"];
/** Says whether the lab studies a check at its best play. */
const BEST = "best-play";

/** @param {string} address with or without its `#/` */
export function splitAddress(address) {
  const [, path, search] = /^#?\/?([^?]*)\??(.*)$/s.exec(address) ?? ["", "", ""];
  // Nobody who writes `text=2d6+3` means a space. Our own links spell a space as %20.
  // A rule always has a space, though, so one without any was written with + for each.
  const spaced = /^source=/.test(search) && !/%20| /.test(search);
  const params = new URLSearchParams(spaced ? search : search.replaceAll("+", "%2B"));
  return { path: folded(path).replace(/\/$/, ""), params };
}

/**
 * @param {string} path
 * @param {URLSearchParams} params
 */
export const joinAddress = (path, params) =>
  `${path}?${params}`.replaceAll("+", "%20").replace(/\?$/, "");

/**
 * The table's value for a ruling, or the default of any other setting.
 * @param {Check} check
 * @param {Setting} setting
 */
const usualValue = (check, setting) =>
  setting.ruling ? (shownRulings(check.game)[setting.name] ?? setting.default) : setting.default;

/** @param {Check} check @returns {Settings} */
export const tableRulings = (check) =>
  Object.fromEntries(rulingsOf(check).map((ruling) => [ruling.name, usualValue(check, ruling)]));

/**
 * @param {Setup & { picks?: Picks }} setup
 * @param {{ everyRuling?: boolean }} [options] for a link that must not take on another table's
 */
export function addressOf({ check: id, settings, picks = {} }, { everyRuling = false } = {}) {
  const check = checkOf(id);
  const params = new URLSearchParams();
  for (const setting of Object.values(check.settings)) {
    const value = settings[setting.name];
    const unusual = value !== setting.default || value !== usualValue(check, setting);
    const spelled = setting.start !== null || (everyRuling && setting.ruling);
    if (value !== undefined && (unusual || spelled)) params.set(setting.name, String(value));
  }
  for (const [setting, items] of Object.entries(picks)) {
    for (const { name } of items) params.append(PICK, `${setting}:${name}`);
  }
  return joinAddress(id, params);
}

/**
 * An address that gives the same set-up on any device, whatever its rulings.
 * @param {Setup & { picks?: Picks }} setup
 */
export function exactAddressOf(setup) {
  const address = addressOf(setup, { everyRuling: true });
  if (!setup.check.startsWith(HOUSE)) return address;
  const source = setup.rule ?? checkOf(setup.check).rule ?? "";
  return joinAddress(
    RULE,
    new URLSearchParams([["source", source], ...splitAddress(address).params]),
  );
}

/** As `exactAddressOf`, for the lab. @param {StudiedSetup} studied */
export function studiedAddressOf(studied) {
  const address = exactAddressOf(studied);
  if (studied.best === undefined) return address;
  return `${address}${address.includes("?") ? "&" : "?"}${BEST}=${studied.best}`;
}

/**
 * Adds the rest of a house rule's game to its link.
 * @param {URLSearchParams} params
 * @param {string} id
 */
export function withTabs(params, id) {
  let side = BEFORE;
  for (const tab of id.startsWith(HOUSE) && checks.has(id) ? gameOf(checkOf(id)).checks : []) {
    if (tab.id === id) side = AFTER;
    else params.append(side, tab.rule ?? "");
  }
  return params;
}

/** As `exactAddressOf`, with what the roll is called. @param {CheckView} view */
export function sharedAddressOf(view) {
  const { path, params } = splitAddress(exactAddressOf(view));
  const words = { label: view.label.trim() || view.name, obstacle: view.obstacle.trim() };
  for (const name of WORDS) {
    if (words[name] && !Object.hasOwn(view.settings, name)) params.set(name, words[name]);
  }
  return joinAddress(path, withTabs(params, view.check));
}

/** A rule's link has its text first, and then its settings. @param {URLSearchParams} params */
export function splitRuleLink(params) {
  const pairs = [...params];
  const at = pairs.findIndex(([name]) => folded(name) === "source");
  return {
    text: pairs[at]?.[1] ?? "",
    tabs: { before: params.getAll(BEFORE), after: params.getAll(AFTER) },
    params: new URLSearchParams(
      pairs.filter(([name], index) => index !== at && ![BEFORE, AFTER].includes(name)),
    ),
  };
}

/**
 * @param {Setting} setting
 * @param {string} typed
 * @returns {{ value?: Value, problem?: string }}
 */
function readValue({ label, options, low, high }, typed) {
  if (options) {
    const option = options.find(({ value }) => folded(String(value)) === folded(typed));
    return option ?? { problem: `${label} has no option “${shortened(typed)}”.` };
  }
  if (low === undefined || high === undefined) return { value: typed };
  const number = readInteger(typed);
  if (number === null) return { problem: `${label} must be a whole number.` };
  const value = clamp(number, low, high);
  if (value === number) return { value };
  const limits = `${numeral(low)} to ${numeral(high)}`;
  return { value, problem: `${label} runs from ${limits}, so it is now ${numeral(value)}.` };
}

/** @param {string} text */
export const shortened = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);

/**
 * What a link asks for, as the nearest valid values, and what was wrong with it.
 * @param {Check} check
 * @param {URLSearchParams} params
 */
export function readLink(check, params) {
  /** @type {Settings} */
  const given = {};
  /** @type {Record<string, string[]>} */
  const picks = {};
  /** @type {Pick<OpenSetup, "label" | "obstacle">} */
  const words = {};
  const problems = [];
  const names = Object.keys(check.settings);
  for (const [key, typed] of params) {
    const name = Object.hasOwn(check.settings, key)
      ? key
      : (names.find((each) => folded(each) === folded(key)) ?? folded(key));
    const [drawn, ...item] = typed.split(":");
    const draw = name === PICK && check.draws.find(({ setting }) => setting === folded(drawn));
    const word = WORDS.find((each) => each === name);
    if (draw) picks[draw.setting] = [...(picks[draw.setting] ?? []), item.join(":")];
    else if (Object.hasOwn(check.settings, name)) {
      if (name in given) problems.push(`${check.settings[name].label} is given twice.`);
      const { value = usualSettings(check, false)[name], problem } = readValue(
        check.settings[name],
        typed,
      );
      given[name] = value;
      if (problem) problems.push(problem);
    } else if (word) words[word] = typed;
    else problems.push(`There is no setting “${shortened(key)}”.`);
  }
  return { given, picks, words, problems };
}

/** The check that a path names or, failing that, the first of the game that it resembles. */
export function nearestCheck(/** @type {string} */ path) {
  const game =
    games.find(({ id }) => id === path.split(".")[0]) ??
    games.find(({ id }) => path.startsWith(id.slice(0, 3))) ??
    games[0];
  const rest = path.split(/[./]/)[1]?.slice(0, 2);
  const alike = game.checks.find(({ id }) => rest && id.split(".")[1]?.startsWith(rest));
  return checks.get(path) ?? alike ?? game.checks[0];
}

/**
 * @param {string} address
 * @returns {StudiedSetup & { problems: string[] }}
 */
export function readSetup(address) {
  const { path, params: all } = splitAddress(address);
  const best = all.get(BEST);
  all.delete(BEST);
  const link = path === RULE ? splitRuleLink(all) : null;
  const house = link && ruleOf(link.text);
  if (house && !house.check)
    return { ...readSetup(""), problems: house.problem ? [house.problem] : [] };
  const [check, params] = [house?.check ?? nearestCheck(path), link?.params ?? all];
  const { given, problems } = readLink(check, params);
  const settings = { ...usualSettings(check, `${params}` === ""), ...given };
  const isPlay = best === "true" || best === "false";
  if (best !== null && !isPlay) problems.push("Best play must be true or false.");
  if (path && !link && check.id !== path)
    problems.unshift(`There is no check “${shortened(path)}”.`);
  return {
    check: check.id,
    settings,
    ...(check.id.startsWith(HOUSE) && { rule: check.rule }),
    ...(isPlay && check.choices && { best: best === "true" }),
    problems,
  };
}
