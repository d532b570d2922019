// The evening's earlier rolls of one game, along the top of the tray.

import { html } from "lit-html";
import { checks, gameOf } from "../../catalogue.js";
import { redraw } from "../../state.js";
import { campaigns } from "../../store/campaigns.js";
import { numberedEntries } from "../../store/log.js";
import { eveningOf } from "../log/entries.js";

const MOST_SHOWN = 8;
const MOST_READ = 32;
/** The log is read after the throw's animation, so that it drops no frame. */
const READ_AFTER_MS = 900;

/** @type {{ campaign: string, changes: number, entries: Entry[] }} */
let read = { campaign: "", changes: 0, entries: [] };
let timer = 0;

/** @param {typeof read} reading */
async function readInto(reading) {
  const [entries, tonight] = [/** @type {Entry[]} */ ([]), eveningOf(Date.now())];
  // The log's own screen tells of an entry that is damaged, or cannot be read.
  for await (const [, entry] of numberedEntries(reading.campaign, MOST_READ, () => {})) {
    if (eveningOf(entry?.time) !== tonight || entries.push(entry) === MOST_READ) break;
  }
  reading.entries = entries.filter(({ verdict, struck }) => verdict && !struck);
  redraw();
}

function tonightsEntries() {
  const { open: campaign, logChanges: changes } = campaigns;
  if (read.campaign !== campaign || read.changes !== changes) {
    read = { campaign, changes, entries: read.campaign === campaign ? read.entries : [] };
    clearTimeout(timer);
    timer = setTimeout(readInto, READ_AFTER_MS, read);
  }
  return read.entries;
}

/** Who rolled, and at what unless it was the game's usual check. @param {Entry} entry */
function subjectOf({ character, label, check: id }) {
  const check = checks.get(id);
  const kind = check && check !== gameOf(check).checks[0] ? check.title : "";
  return [character?.name, label || kind].filter(Boolean).join(" · ");
}

/** @param {Entry} entry */
function chip(entry) {
  const subject = subjectOf(entry);
  return html`<li class=${entry.verdict?.tone ?? ""}>${subject && html`<bdi>${subject}:</bdi> `}<b>${entry.verdict?.label}</b></li>`;
}

/**
 * @param {string} game
 * @param {string} [inTray] the id of the roll that the tray itself shows
 */
export function recentRolls(game, inTray) {
  const earlier = tonightsEntries().filter((entry) => entry.game === game && entry.id !== inTray);
  return html`<ol class="recent" aria-label="Earlier rolls">${earlier.slice(0, MOST_SHOWN).map(chip)}</ol>`;
}
