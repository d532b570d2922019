// Every game and house rule, and which of them this campaign plays.

import { html, nothing } from "lit-html";
import { checks, games, HOUSE, LINE, TOOL_HUE } from "../../catalogue.js";
import { answer } from "../../engine/query.js";
import { state } from "../../state.js";
import { latestView } from "../../store/view.js";
import { folded } from "../../text.js";
import { emptyState, fold, icon, iconButton, link, textBox } from "../../widgets/controls.js";
import { awaited } from "../../widgets/waiting.js";
import { send } from "../commands.js";
import { writeNewRule } from "../house/screen.js";
import { lastCheck, setParams } from "../navigation.js";
import { isPlayed } from "./played.js";
import { askForTable } from "./random-table.js";
import { tileFace } from "./tiles.js";

/** People name an edition, as in "7e", "7th ed." or "v5", where the title has none. */
const EDITION = /^(v?\d+(\.\d)?(e|ed|st|nd|rd|th)?|ed|edition|rpg)$/;

/** @param {string} text */
const wordsOf = (text) =>
  folded(text)
    .split(/[\s:,()]+|\.(?!\d)/)
    .filter(Boolean);

/**
 * @param {Game} game
 * @param {string[]} words
 */
function fits({ id, title, tagline, aliases = [], checks: kinds }, words) {
  const names = [id.startsWith(HOUSE) ? "house rule" : id, title, tagline, ...aliases];
  const known = folded([...names, ...kinds.map((check) => check.title)].join(" "));
  return words.every((word) => `${known} ${known.replaceAll("&", "and")}`.includes(word));
}

/** An edition counts only if some game has it. @param {string} sought */
function search(sought) {
  /** @param {string[]} words */
  const having = (words) => games.filter((game) => game.id !== LINE && fits(game, words));
  const words = wordsOf(sought);
  const name = words.filter((word) => !EDITION.test(word));
  return having(words).length || !name.length ? having(words) : having(name);
}

/** @type {(check: string, title: string) => Markup} */
const deleteButton = (check, title) =>
  iconButton("trash-2", `Delete ${title}`, () => send({ type: "remove rule", check }));

/** @param {Game} game */
function tile(game) {
  const { id, title, tagline, hue } = game;
  const played = isPlayed(game);
  const isAlone = game.checks.length === 1;
  const about = game.checks.map((check) => check.title).join(", ");
  return html`<li class="game-tile" style="--hue: ${hue}">
    <a href="#/${lastCheck(game)}">${tileFace(game.icon, title, tagline ?? (game.named ? about : "House rule"))}</a>
    ${id.startsWith(HOUSE) && isAlone ? deleteButton(game.checks[0].id, title) : nothing}
    <button type="button" aria-label="Play ${title} in this campaign" title="Keep it in the menu" aria-pressed=${played}
      @click=${() => send({ type: "play", game: id, played: !played })}>${icon("star")}</button>
  </li>`;
}

/** One that has never worked has no screen yet, only its editor. @param {RuleView} rule */
const draftTile = ({ id }) =>
  html`<li class="game-tile"><a href="#/rules/${id}">${tileFace("pencil", "Unfinished rule", "Go on writing it")}</a>${deleteButton(id, "the unfinished rule")}</li>`;

/** @param {TemplateView} template */
const templateTile = ({ title, about, text }) =>
  html`<li class="game-tile template"><button type="button" @click=${() => writeNewRule(text)}>
    ${tileFace("plus", title, about)}</button></li>`;

const tableTile = () =>
  html`<li class="game-tile template"><button type="button" @click=${askForTable}>
    ${tileFace("table", "Random table", "Paste a list from a book, and roll on it.")}</button></li>`;

/** @param {Named} rule */
const deletedRow = ({ id: check, name }) =>
  html`<div class="item"><bdi>${name}</bdi>${iconButton("archive-restore", `Restore ${name}`, () => send({ type: "restore rule", check }))}</div>`;

/** @type {(title: string, tiles: Markup[]) => Markup} */
const shelf = (title, tiles) =>
  tiles.length
    ? html`<section class="stack"><h2>${title}</h2><ul class="game-tiles">${tiles}</ul></section>`
    : nothing;

/** @param {string} title */
const templateShelf = (title) =>
  awaited(answer("templates", {}), (templates) =>
    shelf(title, [...templates.map(templateTile), tableTile()]),
  );

/** @returns {Page} */
function templatesScreen() {
  const title = "A rule of your own";
  const body = html`<header class="heading"><h1>${title}</h1></header>
    ${templateShelf("Start from the nearest, and change its numbers and names")}`;
  return { title, hue: TOOL_HUE, body };
}

/** @returns {Page} */
export function gamesScreen() {
  if (state.route.params.has("write")) return templatesScreen();
  const sought = state.route.params.get("text") ?? "";
  const found = search(sought);
  const house = found.filter(({ id }) => id.startsWith(HOUSE));
  const drafts = latestView()?.rules.filter(({ id }) => !checks.has(id)) ?? [];
  const deleted = latestView()?.deleted ?? [];
  const none = emptyState(
    "search",
    "No game by that name",
    html`<p>Roll it as plain dice, or write its rule once and get its verdicts and odds.</p>${link("Dice", LINE, { icon: "dices" })}`,
  );
  const body = html`<header class="heading"><h1>Games</h1><div class="game-search" role="search">
      ${textBox("Search the games", sought, (text) => setParams({ text: text || null }))}</div></header>
    ${found.length ? html`<p class="aside">A starred game stays in this campaign’s menu. Rolling one stars it.</p>` : none}
    ${shelf("House rules", [...house.map(tile), ...drafts.map(draftTile)])}
    ${shelf("Built in", found.filter((game) => !house.includes(game)).map(tile))}
    ${templateShelf("Write a house rule")}
    ${deleted.length ? fold("deleted rules", "Deleted house rules", () => deleted.map(deletedRow), 0, "for-master") : nothing}`;
  return { title: "Games", hue: TOOL_HUE, body, seat: { rules: true, deleted: true } };
}
