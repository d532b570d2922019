// The first screen of a first visit: what the app is, and which game to open.

import { html } from "lit-html";
import { games, HOUSE, LINE, TOOL_HUE } from "../../catalogue.js";
import { campaigns } from "../../store/campaigns.js";
import { latestView } from "../../store/view.js";
import { link } from "../../widgets/controls.js";
import { felt } from "../../widgets/dice/felt.js";
import { send } from "../commands.js";
import { go } from "../navigation.js";
import { homeGames, isPlayed } from "./played.js";
import { tileFace } from "./tiles.js";

const FELT_HUE = 165;
/** @type {Group[]} */
const ORNAMENT = [
  {
    ...{ sides: 6, low: 1, look: "wild", label: "" },
    ...{ faces: [6], marks: ["plain"], places: [0] },
  },
  { sides: 20, low: 1, label: "", faces: [20], marks: ["plain"], places: [1] },
  { sides: 10, low: 1, look: "hope", label: "", faces: [7], marks: ["plain"], places: [2] },
];

/** Back may lead here again. Until there is a roll, a second choice replaces the first. */
let chosenIn = "";

/**
 * @param {string} address
 * @param {Game} [game] the one that the menu is to hold
 */
function choose(address, game) {
  const { open, heads } = campaigns;
  const untouched = !heads.has(open) || (chosenIn === open && !latestView()?.undo);
  chosenIn = untouched ? open : "";
  const dropped = untouched ? games.filter((each) => each !== game && isPlayed(each)) : [];
  if (game) send({ type: "play", game: game.id, played: true });
  for (const { id } of dropped) send({ type: "play", game: id, played: false });
  go(address);
}

/** @type {(face: Markup, hue: number, run: () => void, kind?: string) => Markup} */
const tile = (face, hue, run, kind = "") =>
  html`<li class="game-tile ${kind}" style="--hue: ${hue}"><button type="button" @click=${run}>${face}</button></li>`;

/** @type {(game: Game, about?: string) => Markup} */
const gameTile = (game, about) =>
  tile(tileFace(game.icon, game.title, about), game.hue, () => choose(game.checks[0].id, game));

/** @returns {Page} */
export function welcomeScreen() {
  const others = games.filter(
    (game) => !homeGames.includes(game) && game.id !== LINE && !game.id.startsWith(HOUSE),
  );
  const body = html`<div class="welcome">
    <header class="tray">
      <div class="felt" aria-hidden="true">${felt({ id: "welcome", thrown: ORNAMENT, fresh: true })}</div>
      <h1>Oddsbones</h1>
      <p>Rolls your game’s checks, and knows the exact odds.</p>
    </header>
    <section class="stack">
      <h2>What do you play?</h2>
      <ul class="game-tiles home">${homeGames.map((game) => gameTile(game, game.tagline))}</ul>
      <ul class="game-tiles names">${others.map((game) => gameTile(game))}
        ${tile(tileFace("dices", "Plain dice"), TOOL_HUE, () => choose(LINE), "template")}
        ${tile(tileFace("feather", "A rule of your own"), FELT_HUE, () => choose("games?write"), "template")}
      </ul>
      <p class="aside"><span>You can add more games later.</span>${link("Import a backup", "settings", { icon: "upload", kind: "quiet" })}</p>
    </section>
  </div>`;
  return { title: "Welcome", hue: FELT_HUE, body, bare: true };
}
