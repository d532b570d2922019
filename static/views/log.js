// Every check, newest first.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { entryText, exportLog, findEntries, STRUCK, verdictLine } from "../actions/log.js";
import { setParams } from "../actions/navigation.js";
import { undo } from "../actions/play.js";
import { rollAgain } from "../actions/repeats.js";
import { checks, findGame, games, TOOL_HUE } from "../catalogue.js";
import { query } from "../engine/query.js";
import { copy } from "../platform/files.js";
import { redraw, state } from "../state.js";
import { button, emptyState, iconButton, link, select, textBox } from "../widgets/controls.js";
import { countDice, thrownDice } from "../widgets/dice.js";

const PAGE = 30;
const MOST_DICE_LISTED = 24;
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

let listed = { filter: "", most: PAGE };

/** @param {Entry} entry */
function entryView(entry) {
  const { time, character, label, obstacle, title, summary, groups, verdict, reason, struck } =
    entry;
  const names = [character?.name, label, obstacle].filter(Boolean);
  const remarks = [...entry.changes.map(({ text }) => text), ...entry.notes];
  const summarised = countDice(groups) > MOST_DICE_LISTED;
  return html`<li class="entry card ${struck ? "struck" : ""}" data-testid="log-entry" style="--hue: ${findGame(entry.game)?.hue ?? TOOL_HUE}">
    <div class="entry-what">
      <p class="caption">${title} · <time datetime=${new Date(time).toISOString()}>${TIME.format(time)}</time>
        · ${entry.source === "physical" ? "own dice" : "rolled"} ${struck && html`<span class="stamp">${STRUCK[struck]}</span>`}</p>
      ${names.length ? html`<p class="entry-names">${names.map((name, index) => html`${index ? " · " : ""}<bdi>${name}</bdi>`)}</p>` : nothing}
      <p class="reason">${summary}</p>
    </div>
    <div class="entry-dice">${groups.map((group) => html`<span class="throw">${thrownDice(group, { summarised })}</span>`)}</div>
    <div class="entry-result">
      <p class="verdict ink ${verdict?.tone}">${verdictLine(entry)}</p>
      <p class="reason">${reason}</p>
      ${remarks.length ? html`<p class="aside">${remarks.join(" · ")}</p>` : nothing}
    </div>
    <div class="entry-tools">
      ${iconButton("rotate-cw", "Roll again", () => rollAgain(entry), { disabled: !checks.has(entry.check) })}
      ${iconButton("copy", "Copy as text", () => copy(entryText(entry), "Entry"))}
      ${iconButton("undo-2", "Undo", () => undo(entry), { disabled: Boolean(struck) })}
    </div>
  </li>`;
}

/** @param {import("../actions/log.js").LogFilter} filter */
function filters(filter) {
  /** @type {(name: keyof typeof filter, label: string, options: [string, string][]) => View} */
  const choice = (name, label, options) =>
    select(label, options, filter[name], (value) => setParams({ [name]: value || null }));
  /** @type {(record: { id: string }, name: string) => [string, string]} */
  const option = ({ id }, name) => [id, name];
  return html`<div class="filters" role="search">
    ${textBox("Search the log", filter.text, (text) => setParams({ text: text || null }))}
    ${choice("game", "Game", [["", "Any game"], ...games.map((game) => option(game, game.title))])}
    ${choice("who", "Character", [["", "Anyone"], ...[...state.characters.values()].map((c) => option(c, c.name))])}
    ${choice("result", "Result", [
      ["", "Any result"],
      ["passed", "Passed"],
      ["failed", "Failed"],
    ])}
  </div>`;
}

/** @returns {Page} */
export function logScreen() {
  const [game, who, result, text] = ["game", "who", "result", "text"].map(
    (name) => state.route.params.get(name) ?? "",
  );
  const filter = { game, who, result, text };
  if (listed.filter !== JSON.stringify(filter))
    listed = { filter: JSON.stringify(filter), most: PAGE };
  const { most } = listed;
  const entries = query("log", [listed, state.logChanges], ({ signal }) =>
    findEntries(filter, most + 1, signal),
  ).value;
  const showMore = () => {
    listed.most += 3 * PAGE;
    redraw();
  };
  const none =
    game || who || result || text
      ? emptyState("scroll-text", "Nothing matches", link("Show everything", "log"))
      : emptyState(
          "scroll-text",
          "No rolls yet",
          html`<p>Every check lands here, with its dice and what came of it.</p>`,
        );
  const body = html`<header class="heading"><h1>Log</h1><div class="heading-tools">
      ${link("Are the dice fair?", "lab/fair", { icon: "flask-conical", kind: "quiet compact" })}
      ${button("Export CSV", () => exportLog(filter), { icon: "download", disabled: !entries?.length })}
    </div></header>
    ${filters(filter)}
    ${entries?.length === 0 ? none : html`<ol class="entries">${repeat(entries?.slice(0, most) ?? [], ({ id }) => id, entryView)}</ol>`}
    ${entries && entries.length > most ? button("Show older rolls", showMore, { kind: "more" }) : nothing}`;
  return { title: "Log", hue: TOOL_HUE, body };
}
