// Every check, newest first.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { checks, findGame, games, TOOL_HUE } from "../../catalogue.js";
import { query } from "../../engine/query.js";
import { copy } from "../../platform/files.js";
import { redraw, state } from "../../state.js";
import { campaigns } from "../../store/campaigns.js";
import { revisionOf } from "../../store/database.js";
import { latestView } from "../../store/view.js";
import {
  button,
  emptyState,
  iconButton,
  inputOf,
  link,
  select,
  textBox,
} from "../../widgets/controls.js";
import { countDice, thrownDice } from "../../widgets/dice.js";
import { changeWords, STRUCK } from "../../widgets/verdict.js";
import { rollAgain } from "../check/actions.js";
import { send } from "../commands.js";
import { allDebts, debtCard } from "../debts.js";
import { follow, setParams } from "../navigation.js";
import { campaignName, turnButtons } from "../shell/heading.js";
import {
  clockTime,
  entryText,
  eveningName,
  exportLog,
  findEntries,
  sourceWord,
  verdictLine,
} from "./entries.js";

const PAGE = 30;
const MOST_DICE_LISTED = 24;

let listed = { filter: "", most: PAGE };

/**
 * @param {Entry} entry
 * @param {number} read the campaign's revision when the entry was read
 */
function entryView(entry, read) {
  const { time, character, label, obstacle, title, summary, groups, verdict, reason, struck } =
    entry;
  const names = [(character ?? entry.player)?.name, label, obstacle].filter(Boolean);
  const debt = allDebts().find(({ id }) => id === entry.id);
  // The debt's card says what is owed.
  const notes = entry.notes.filter((note) => !debt?.text.includes(note));
  const remarks = [...changeWords(entry), ...notes];
  const summarised = countDice(groups) > MOST_DICE_LISTED;
  return html`<li class="entry card ${struck ? "struck" : ""}" data-testid="log-entry" style="--hue: ${findGame(entry.game)?.hue ?? TOOL_HUE}">
    <div class="entry-what">
      <p class="caption">${title} · <time datetime=${new Date(time).toISOString()}>${clockTime(entry)}</time>
        · ${sourceWord(entry)}${entry.private ? " in secret" : ""} ${struck && html`<span class="stamp">${STRUCK[struck]}</span>`}</p>
      ${names.length ? html`<p class="entry-names">${names.map((name, index) => html`${index ? " · " : ""}<bdi>${name}</bdi>`)}</p>` : nothing}
      <p class="reason">${summary}</p>
    </div>
    <div class="entry-dice">${groups.map((group) => html`<span class="throw">${thrownDice(group, { summarised })}</span>`)}</div>
    <div class="entry-result">
      <p class="verdict ink ${verdict?.tone}">${verdictLine(entry)}</p>
      <p class="reason">${reason}</p>
      ${remarks.length ? html`<p class="aside">${remarks.join(" · ")}</p>` : nothing}
      ${debt ? debtCard(debt, false) : nothing}
    </div>
    <div class="entry-tools">
      ${iconButton("rotate-cw", "Roll again", () => rollAgain(entry).then(follow), { disabled: !checks.has(entry.check) })}
      ${entry.private ? iconButton("eye", "Show the players", () => send({ type: "disclose", entry }, { read })) : nothing}
      ${iconButton("copy", "Copy as text", () => copy(entryText(entry), "Entry"))}
      ${iconButton("undo-2", "Undo", () => send({ type: "strike", entry }, { read }), { disabled: Boolean(struck), kind: "quiet for-master" })}
    </div>
  </li>`;
}

/** @param {import("./entries.js").LogFilter} filter */
function filters(filter) {
  /** @type {(name: keyof typeof filter, label: string, options: [string, string][]) => Markup} */
  const choice = (name, label, options) =>
    select(label, options, filter[name], (value) => setParams({ [name]: value || null }));
  /** @type {(record: { id: string }, name: string) => [string, string]} */
  const option = ({ id }, name) => [id, name];
  return html`<div class="filters" role="search">
    ${textBox("Search the log", filter.text, (text) => setParams({ text: text || null }))}
    <input type="date" aria-label="Date" .value=${filter.date} @change=${(/** @type {Event} */ e) => setParams({ date: inputOf(e).value || null })}>
    ${choice("game", "Game", [["", "Any game"], ...games.map((game) => option(game, game.title))])}
    ${choice("who", "Character", [["", "Anyone"], ...(latestView()?.everyone ?? []).map((c) => option(c, c.name))])}
    ${choice("result", "Result", [
      ["", "Any result"],
      ["passed", "Passed"],
      ["failed", "Failed"],
    ])}
  </div>`;
}

/**
 * @param {import("./entries.js").Listed[]} listed
 * @param {number} read
 */
function evenings(listed, read) {
  /** @type {{ evening: string, entries: Entry[] }[]} */
  const runs = [];
  for (const { evening, entry } of listed) {
    if (runs.at(-1)?.evening !== evening) runs.push({ evening, entries: [] });
    runs.at(-1)?.entries.push(entry);
  }
  return runs.map(
    ({ evening, entries }) => html`<h2 class="evening">${eveningName(evening)}</h2>
      <ol class="entries">${repeat(
        entries,
        ({ place }) => place,
        (entry) => entryView(entry, read),
      )}</ol>`,
  );
}

/** @returns {Page} */
export function logScreen() {
  const [game, who, result, date, text] = ["game", "who", "result", "date", "text"].map(
    (name) => state.route.params.get(name) ?? "",
  );
  const filter = { game, who, result, date, text };
  if (listed.filter !== JSON.stringify(filter))
    listed = { filter: JSON.stringify(filter), most: PAGE };
  const { most } = listed;
  const { entries, read = 0 } =
    query("log", [listed, campaigns.logChanges], async ({ signal }) => ({
      read: revisionOf(campaigns.heads.get(campaigns.open)),
      entries: await findEntries(filter, most + 1, signal),
    })).value ?? {};
  const showMore = () => {
    listed.most += 3 * PAGE;
    redraw();
  };
  const none =
    game || who || result || date || text
      ? emptyState("scroll-text", "Nothing matches", link("Show everything", "log"))
      : emptyState(
          "scroll-text",
          "No rolls yet",
          html`<p>Every check lands here, with its dice and what came of it.</p>`,
        );
  const body = html`<header class="heading"><h1>Log</h1><div class="heading-tools">
      ${campaignName()}${turnButtons({ undo: null, redo: latestView()?.redo ?? null })}
      ${link("Are the dice fair?", "lab/fair", { icon: "flask-conical", kind: "quiet compact" })}
      ${button("Export CSV", () => exportLog(filter), { icon: "download", disabled: !entries?.length })}
    </div></header>
    ${filters(filter)}
    ${entries?.length === 0 ? none : evenings(entries?.slice(0, most) ?? [], read)}
    ${entries && entries.length > most ? button("Show older rolls", showMore, { kind: "more" }) : nothing}`;
  return { title: "Log", hue: TOOL_HUE, body, seat: { everyone: true, rules: true } };
}
