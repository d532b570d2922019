// The roster of each game, and its saved checks.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { lastCheck, setParams } from "../actions/navigation.js";
import {
  addCharacter,
  loadSampleParty,
  readSharedCharacter,
  removeWithUndo,
} from "../actions/party.js";
import { partyOf } from "../actions/picks.js";
import { rollSaved } from "../actions/repeats.js";
import { checkOf, checks, findGame, fullTitle, games } from "../catalogue.js";
import { messageOf, state } from "../state.js";
import { plural } from "../text.js";
import { button, emptyState, iconButton, tabs, textForm } from "../widgets/controls.js";
import { problemNote } from "../widgets/waiting.js";
import { sheetView } from "./sheet.js";

/** @param {Character} character */
const open = ({ game, id }) => setParams({ game, id, character: null });

/** A character from a link joins only when asked to. @param {string} text */
function invitation(text) {
  try {
    const { game, name, items } = readSharedCharacter(text);
    return html`<div class="banner"><p><b><bdi>${name}</bdi></b> was shared with you:
        a ${findGame(game)?.title} sheet with ${plural(items.length, "item")}.</p>
      ${button("Add to my party", () => addCharacter(game, name, items).then(open), { kind: "primary" })}
      ${button("No thanks", () => setParams({ character: null }))}</div>`;
  } catch (problem) {
    return problemNote(messageOf(problem));
  }
}

function savedChecks() {
  if (!state.saved.size) return nothing;
  return html`<section class="card stack"><h2>Saved checks</h2>${[...state.saved.values()].map(
    (saved) => {
      const owner = state.characters.get(saved.who ?? "")?.name;
      return html`<div class="item">
      <span><bdi>${saved.name}</bdi> <small>${fullTitle(checkOf(saved.check))}${owner && ` · ${owner}`}</small></span>
      ${iconButton("dices", `Roll ${saved.name}`, () => rollSaved(saved), { disabled: !checks.has(saved.check) })}
      ${iconButton("trash-2", `Delete ${saved.name}`, () => removeWithUndo("saved", saved))}
    </div>`;
    },
  )}</section>`;
}

/** @returns {Page} */
export function partyScreen() {
  const { params } = state.route;
  const playable = games.filter(({ sheet }) => sheet);
  const wanted = params.get("game") ?? checkOf(lastCheck.any).game;
  const game = playable.find(({ id }) => id === wanted) ?? playable[0];
  const { starter = [], noun = "" } = game.sheet ?? {};
  const party = partyOf(game.id);
  const chosen = party.find(({ id }) => id === params.get("id")) ?? party[0];
  const shared = params.get("character");
  const sample = button("Load a sample party", () => loadSampleParty(game), {
    icon: "sparkles",
    kind: chosen ? "quiet" : "primary",
  });
  const body = html`<header class="heading"><h1>Party</h1>
      ${tabs(
        "Game",
        playable.map((each) => ({
          label: each.shortTitle,
          address: `party?game=${each.id}`,
          current: each === game,
        })),
      )}
    </header>
    ${shared === null ? nothing : invitation(shared)}
    <div class="side-by-side">
      <div class="stack">
        <section class="card stack" aria-label="Characters">
          ${textForm(`New ${noun}’s name`, "Add", (name) => addCharacter(game.id, name, starter).then(open))}
          ${party.map((each) => button(html`<bdi>${each.name}</bdi>`, () => open(each), { kind: "listed", pressed: each === chosen }))}
          ${chosen ? sample : nothing}
        </section>
        ${savedChecks()}
      </div>
      ${chosen ? keyed(chosen.id, sheetView(chosen, game, open)) : emptyState("users", "Nobody here yet", html`<p>A character fills in checks for you. Rolling works without one, too.</p>${sample}`)}
    </div>`;
  return { title: "Party", hue: game.hue, body };
}
