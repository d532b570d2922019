// The menu: the campaign's games, as many as there is room for, and the screens that all share.

import { html, nothing } from "lit-html";
import { checkOf, checks, games, LINE } from "../../catalogue.js";
import { closeDialog, openDialog, redraw, state } from "../../state.js";
import { icon } from "../../widgets/controls.js";
import { isPlayed } from "../games/played.js";
import { tileFace } from "../games/tiles.js";
import { labAddress } from "../lab/question.js";
import { lastCheck } from "../navigation.js";

/** @typedef {{ label: string, icon: string, address: string, current: boolean, hue?: number }} Item */

/** The length in rem that menu.css gives a game, any other item and the emblem, in each form. */
const FORMS = {
  narrow: { game: 4, tool: 2.9, emblem: 0 },
  wide: { game: 5.25, tool: 4.25, emblem: 3.5 },
  low: { game: 3.3, tool: 3, emblem: 0 },
  tall: { game: 3.8, tool: 3.5, emblem: 3.75 },
};
/** The whole menu has Dice, More, Lab, Party, Log and Settings. The short one folds three into Menu. */
const TOOLS = { whole: 6, short: 4 };
const LEAST_GAMES_IN_WHOLE = 3;

function measure() {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [width, height] = [innerWidth / rem, innerHeight / rem];
  const atSide = width >= 36 && width > height;
  const form = atSide ? FORMS[height < 36 ? "low" : "tall"] : FORMS[width < 44 ? "narrow" : "wide"];
  /** @param {number} tools */
  const beside = (tools) =>
    Math.floor(((atSide ? height : width) - form.emblem - tools * form.tool) / form.game);
  const whole = beside(TOOLS.whole) >= LEAST_GAMES_IN_WHOLE;
  return { whole, most: Math.max(1, beside(whole ? TOOLS.whole : TOOLS.short)) };
}

/** @type {ReturnType<typeof measure> | null} */
let room = null;
addEventListener("resize", () => {
  room = null;
  redraw();
});

/** The game whose check or rules are on screen. */
function gameHere() {
  const id = state.route.path.replace("rules/", "");
  return checks.get(id)?.game ?? id;
}

const playedGames = () =>
  games.filter((game) => game.id !== LINE && (isPlayed(game) || game.id === gameHere()));

/** The one that is open, or was last, is never left out. @param {number} most */
function gamesShown(most) {
  const played = playedGames();
  const wanted = [gameHere(), checkOf(lastCheck()).game].flatMap((id) =>
    played.filter((game) => game.id === id),
  );
  const kept = [...new Set([...wanted, ...played])].slice(0, most);
  return played.filter((game) => kept.includes(game));
}

/** @param {Game} game @returns {Item} */
const gameItem = (game) => ({
  ...{ label: game.shortTitle, icon: game.icon, hue: game.hue },
  ...{ address: lastCheck(game), current: game.id === gameHere() },
});

/** @type {(label: string, icon: string, address: string) => Item} */
const screenItem = (label, name, address) => ({
  ...{ label, icon: name, address },
  current: state.route.path.split("/")[0] === address.split("/")[0],
});

const screens = () => ({
  more: screenItem("More", "layout-grid", "games"),
  lab: screenItem("Lab", "flask-conical", labAddress()),
  party: screenItem("Party", "users", "party"),
  log: screenItem("Log", "scroll-text", "log"),
  settings: screenItem("Settings", "settings", "settings"),
});

/** @type {(item: Item, kind: string) => Markup} */
const entry = ({ label, icon: name, address, current, hue }, kind) =>
  html`<a class=${kind} href="#/${address}" aria-current=${current ? "page" : nothing} style=${hue ? `--hue: ${hue}` : nothing}>
    ${icon(name)}<span>${label}</span></a>`;

function openMenu() {
  /** @param {Item[]} items */
  const tiles = (items) =>
    html`<ul class="game-tiles names">${items.map(
      ({ label, icon: name, address, hue }) =>
        html`<li class="game-tile" style=${hue ? `--hue: ${hue}` : nothing}><a href="#/${address}" @click=${closeDialog}>${tileFace(name, label)}</a></li>`,
    )}</ul>`;
  openDialog("Oddsbones", () => {
    const { more, lab, settings } = screens();
    const played = playedGames().map((game) => ({ ...gameItem(game), label: game.title }));
    return html`${tiles([lab, settings, { ...more, label: "All games" }])}
      ${played.length ? html`<h3>Your games</h3>${tiles(played)}` : nothing}`;
  });
}

export function menu() {
  room ??= measure();
  const { more, lab, party, log, settings } = screens();
  const folded = [more, lab, settings].some(({ current }) => current);
  const tools = room.whole ? [lab, party, log, settings] : [party, log];
  const dice = games.filter(({ id }) => id === LINE).map(gameItem);
  return html`<nav class="rail" aria-label="Oddsbones">
    <img src="icon.svg" alt="" title="Oddsbones" width="36" height="36">
    ${gamesShown(room.most).map((game) => entry(gameItem(game), "game"))}
    ${(room.whole ? [...dice, more] : dice).map((item) => entry(item, "playing"))}
    <span class="parting"></span>
    ${tools.map((item) => entry(item, ""))}
    ${room.whole ? nothing : html`<button type="button" aria-haspopup="dialog" aria-current=${folded || nothing} @click=${openMenu}>${icon("menu")}<span>Menu</span></button>`}
  </nav>`;
}
