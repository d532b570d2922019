// Reading the log: filtered, as text, and as a spreadsheet.

import { downloadCsv } from "../platform/files.js";
import { newestEntries } from "../store/database.js";
import { dieName, folded } from "../text.js";

/** @typedef {{ game: string, who: string, result: string, text: string }} LogFilter */

export const STRUCK = { undone: "Undone", replaced: "Corrected", abandoned: "Abandoned" };

/** @param {Entry} entry */
export const verdictLine = ({ verdict }) =>
  verdict ? [verdict.label, verdict.detail].filter(Boolean).join(", ") : "No verdict";

/** @param {Entry} entry */
const diceLine = ({ groups }) =>
  groups.map((group) => `${group.label || dieName(group)}: ${group.faces.join(" ")}`).join("; ");

/**
 * @param {Entry} entry
 * @param {LogFilter} filter
 */
function matches(entry, { game, who, result, text }) {
  if ((game && entry.game !== game) || (who && entry.character?.id !== who)) return false;
  if (result && entry.verdict?.passed !== (result === "passed")) return false;
  const { character, label, obstacle, title, summary, settings } = entry;
  const words = [
    character?.name,
    label,
    obstacle,
    title,
    summary,
    settings.text,
    verdictLine(entry),
  ];
  return !text || folded(words.join(" ")).includes(folded(text));
}

/**
 * @param {LogFilter} filter
 * @param {number} most
 * @param {AbortSignal} [signal]
 */
export async function findEntries(filter, most, signal) {
  const entries = [];
  for await (const entry of newestEntries(Math.min(most, 2000))) {
    signal?.throwIfAborted();
    if (matches(entry, filter) && entries.push(entry) === most) break;
  }
  return entries;
}

/** The newest entry that stands. */
export async function latestEntry() {
  for await (const entry of newestEntries(10)) if (!entry.struck) return entry;
  return null;
}

/** For a chat. @param {Entry} entry */
export function entryText(entry) {
  const heading = [entry.character?.name, entry.label, entry.obstacle, entry.title].filter(Boolean);
  return [
    `${heading.join(" · ")}${entry.struck ? ` (${STRUCK[entry.struck].toLowerCase()})` : ""}`,
    entry.summary,
    diceLine(entry) && `${diceLine(entry)}${entry.source === "physical" ? " (own dice)" : ""}`,
    [verdictLine(entry), entry.reason].filter(Boolean).join(": "),
    ...entry.changes.map(({ text }) => text),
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
  Character: ({ character }) => character?.name ?? "",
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
  Consequences: ({ changes }) => changes.map(({ text }) => text).join("; "),
  Notes: ({ notes }) => notes.join(" "),
  Struck: ({ struck }) => (struck ? STRUCK[struck] : ""),
};

/** Oldest first. @param {LogFilter} filter */
export async function exportLog(filter) {
  const entries = (await findEntries(filter, Number.POSITIVE_INFINITY)).reverse();
  const rows = entries.map((entry) => Object.values(COLUMNS).map((column) => column(entry)));
  downloadCsv("log", [Object.keys(COLUMNS), ...rows]);
}
