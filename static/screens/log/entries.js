// Reading the log: filtered, as text, and as a spreadsheet.

import { checks } from "../../catalogue.js";
import { downloadCsv } from "../../platform/files.js";
import { newestEntries } from "../../store/log.js";
import { dieName, folded } from "../../text.js";
import { faceName } from "../../widgets/dice/faces.js";
import { changeWords, STRUCK } from "../../widgets/verdict.js";

/** @typedef {{ game: string, who: string, result: string, date: string, text: string }} LogFilter */
/** @typedef {ReturnType<typeof readable>} Listed */

/** Play that goes on past midnight belongs to the evening before, until this hour. */
const DAWN = 6;
/** Made on first use, since loading a language's dates would slow every start. @type {Intl.DateTimeFormat} */
let clock;

/** @param {Entry} entry */
export const verdictLine = ({ verdict }) =>
  verdict ? [verdict.label, verdict.detail].filter(Boolean).join(", ") : "No verdict";

/** As they are printed on the dice. @param {Group} group */
function facesLine(group) {
  const names = group.faces.map((face) => (group.labels ? faceName(group, face) : `${face}`));
  return names.join(names.some((name) => name.includes(" ")) ? ", " : " ");
}

/** @param {Entry} entry */
const diceLine = ({ groups }) =>
  groups.map((group) => `${group.label || dieName(group)}: ${facesLine(group)}`).join("; ");

/** The evening of a time, as a date field spells it. @param {number} time */
export function eveningOf(time) {
  const date = new Date(time);
  if (date.getHours() < DAWN) date.setDate(date.getDate() - 1);
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part, index) => `${part}`.padStart(index ? 2 : 4, "0")).join("-");
}

/** @type {Map<string, string>} */
const eveningNames = new Map();

/** @param {string} evening */
export function eveningName(evening) {
  const [year, month, day] = evening.split("-").map(Number);
  const name =
    eveningNames.get(evening) ??
    new Date(year, month - 1, day).toLocaleDateString(undefined, { dateStyle: "full" });
  eveningNames.set(evening, name);
  return name;
}

/** @param {Entry} entry */
export function clockTime({ time }) {
  clock ??= new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
  return clock.format(time);
}

/** @param {Entry} entry */
export const sourceWord = ({ source }) => (source === "physical" ? "own dice" : "rolled");

/** An entry with its words. It throws for one that is too damaged to draw. @param {Entry} entry */
export function readable(entry) {
  const { time, groups, settings, rulings } = entry;
  const sound = groups.every(({ faces, marks, places }) => faces.length === marks.length && places);
  if (!sound || !settings || !rulings || Number.isNaN(new Date(time).getTime())) {
    throw new Error("it is damaged");
  }
  return { entry, evening: eveningOf(time), text: entryText(entry) };
}

/**
 * Every word that is sought must be somewhere in what the entry shows.
 * @param {Listed} listed
 * @param {LogFilter} filter
 */
function matches({ entry, evening, text: shown }, { game, who, result, date, text }) {
  if (
    (game && (checks.get(entry.check)?.game ?? entry.game) !== game) ||
    (who && entry.character?.id !== who)
  )
    return false;
  if (result && entry.verdict?.passed !== (result === "passed")) return false;
  if (date && evening !== date) return false;
  if (!text) return true;
  const more = [sourceWord(entry), clockTime(entry), eveningName(evening), entry.settings.text];
  const words = searchable([shown, ...more].join(" "));
  return searchable(text)
    .split(" ")
    .every((word) => words.includes(word));
}

/** Keyboards have neither a minus sign nor a curly apostrophe. @param {string} text */
const searchable = (text) => folded(text).replaceAll("−", "-").replaceAll("’", "'");

/**
 * @param {LogFilter} filter
 * @param {number} most
 * @param {AbortSignal} [signal]
 */
export async function findEntries(filter, most, signal) {
  const found = [];
  for await (const listed of newestEntries(Math.min(most, 2000), readable)) {
    signal?.throwIfAborted();
    if (matches(listed, filter) && found.push(listed) === most) break;
  }
  return found;
}

/** For a chat. @param {Entry} entry */
export function entryText(entry) {
  const heading = [
    (entry.character ?? entry.player)?.name,
    entry.label,
    entry.obstacle,
    entry.title,
  ].filter(Boolean);
  return [
    `${heading.join(" · ")}${entry.struck ? ` (${STRUCK[entry.struck].toLowerCase()})` : ""}`,
    entry.summary,
    diceLine(entry) && `${diceLine(entry)}${entry.source === "physical" ? " (own dice)" : ""}`,
    [verdictLine(entry), entry.reason].filter(Boolean).join(": "),
    ...changeWords(entry),
    ...entry.notes,
  ]
    .filter(Boolean)
    .join("\n");
}

/** @param {Settings} settings */
const settingsLine = (settings) =>
  Object.entries(settings)
    .filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}=${value}`)
    .join("; ");

/** @type {Record<string, (entry: Entry) => string | number | Date>} */
const COLUMNS = {
  Time: ({ time }) => new Date(time),
  Check: ({ title }) => title,
  Character: ({ character, player }) => (character ?? player)?.name ?? "",
  Label: ({ label }) => label,
  Obstacle: ({ obstacle }) => obstacle,
  "Set-up": ({ summary }) => summary,
  Settings: ({ settings }) => settingsLine(settings),
  Rulings: ({ rulings }) => settingsLine(rulings),
  Dice: diceLine,
  Source: ({ source }) => source,
  Verdict: ({ verdict, total }) => total ?? verdict?.label ?? "",
  Degree: ({ verdict }) => verdict?.degree ?? "",
  Passed: ({ verdict }) => (verdict?.passed ? "yes" : verdict?.passed === false ? "no" : ""),
  Reason: ({ reason }) => reason,
  Consequences: (entry) => changeWords(entry).join("; "),
  Notes: ({ notes }) => notes.join(" "),
  Struck: ({ struck }) => (struck ? STRUCK[struck] : ""),
};

/** Oldest first. @param {LogFilter} filter */
export async function exportLog(filter) {
  const entries = (await findEntries(filter, Number.POSITIVE_INFINITY)).reverse();
  const rows = entries.map(({ entry }) => Object.values(COLUMNS).map((column) => column(entry)));
  downloadCsv("log", [Object.keys(COLUMNS), ...rows]);
}
