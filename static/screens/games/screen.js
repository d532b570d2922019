// Every game and house rule, and which of them this campaign plays.

import { html, nothing } from "lit-html";
import { findGame, games, HOUSE, LINE, TOOL_HUE } from "../../catalogue.js";
import { answer } from "../../engine/query.js";
import { state } from "../../state.js";
import { latestView, shownPlayed } from "../../store/view.js";
import { folded } from "../../text.js";
import { emptyState, fold, icon, iconButton, link, textBox } from "../../widgets/controls.js";
import { awaited } from "../../widgets/waiting.js";
import { send } from "../commands.js";
import { writeNewRule } from "../house/screen.js";
import { lastCheck, setParams } from "../navigation.js";

const HOME_GAMES = 3;

/** @param {Game} game */
export const isPlayed = (game) => shownPlayed(game.id) ?? games.indexOf(game) < HOME_GAMES;

/**
 * @param {Game} game
 * @param {string} sought
 */
function fits({ id, title, tagline, aliases = [], checks }, sought) {
  const names = [id.startsWith(HOUSE) ? "house rule" : id, title, tagline, ...aliases];
  const words = folded([...names, ...checks.map((check) => check.title)].join(" "));
  return folded(sought)
    .split(" ")
    .every((word) => words.includes(word));
}

/** @param {Game} game */
function tile(game) {
  const { id, title, tagline, hue } = game;
  const played = isPlayed(game);
  return html`<li class="game-tile" style="--hue: ${hue}">
    <a href="#/${lastCheck(game)}">${icon(game.icon)}<span><b><bdi>${title}</bdi></b> <small>${tagline ?? "House rule"}</small></span></a>
    <button type="button" aria-label="Play ${title} in this campaign" title="Keep it in the menu" aria-pressed=${played}
      @click=${() => send({ type: "play", game: id, played: !played })}>${icon("star")}</button>
  </li>`;
}

/** One that has never worked has no screen yet, only its editor. @param {RuleView} rule */
const draftTile = ({ id }) =>
  html`<li class="game-tile"><a href="#/rules/${id}">${icon("pencil")}<span><b>Unfinished rule</b> <small>Go on writing it</small></span></a></li>`;

/** @param {TemplateView} template */
const templateTile = ({ title, about, text }) =>
  html`<li class="game-tile template"><button type="button" @click=${() => writeNewRule(text)}>
    ${icon("plus")}<span><b>${title}</b> <small>${about}</small></span></button></li>`;

/** @param {Named} rule */
const deletedRow = ({ id: check, name }) =>
  html`<div class="item"><bdi>${name}</bdi>${iconButton("archive-restore", `Restore ${name}`, () => send({ type: "restore rule", check }))}</div>`;

/** @type {(title: string, tiles: Markup[]) => Markup} */
const shelf = (title, tiles) =>
  tiles.length
    ? html`<section class="stack"><h2>${title}</h2><ul class="game-tiles">${tiles}</ul></section>`
    : nothing;

/** @returns {Page} */
export function gamesScreen() {
  const sought = state.route.params.get("text") ?? "";
  const found = games.filter((game) => game.id !== LINE && fits(game, sought));
  const house = found.filter(({ id }) => id.startsWith(HOUSE));
  const drafts = latestView()?.rules.filter(({ id }) => !findGame(id)) ?? [];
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
    ${awaited(answer("templates", {}), (templates) => shelf("Write a house rule", templates.map(templateTile)))}
    ${deleted.length ? fold("deleted rules", "Deleted house rules", () => deleted.map(deletedRow), 0, "for-master") : nothing}`;
  return { title: "Games", hue: TOOL_HUE, body, seat: { deleted: true } };
}
