// Who rolls, and the saved checks.

import { html, nothing } from "lit-html";
import { chooseRoller, inMidCheck } from "../../actions/desk.js";
import { loadSampleParty } from "../../actions/party.js";
import { partyOf, roller } from "../../actions/picks.js";
import { rollSaved } from "../../actions/repeats.js";
import { checks, gameOf } from "../../catalogue.js";
import { state } from "../../state.js";
import { button, link, select } from "../../widgets/controls.js";

const MOST_CHIPS = 6;

/** @param {Desk} desk */
function characters(desk) {
  const game = gameOf(desk.check);
  const party = partyOf(game.id);
  const current = roller(game.id);
  const sheets = `party?game=${game.id}${current ? `&id=${encodeURIComponent(current.id)}` : ""}`;
  if (!party.length) {
    return [
      link("Add characters", sheets, { icon: "users", kind: "chip" }),
      button("Try a sample party", () => loadSampleParty(game), { icon: "sparkles", kind: "chip" }),
    ];
  }
  /** @param {Character | undefined} character */
  const chip = (character) =>
    button(character?.name ?? "No character", () => chooseRoller(game.id, character?.id ?? null), {
      kind: "chip",
      pressed: character === current,
      disabled: inMidCheck(desk),
    });
  const shown = party.filter((each, index) => index < MOST_CHIPS || each === current);
  /** @type {[string, string][]} */
  const rest = party.slice(MOST_CHIPS).map(({ id, name }) => [id, name]);
  return html`${chip(undefined)}${shown.map(chip)}
    ${rest.length ? select("More characters", [["", "More…"], ...rest], "", (id) => chooseRoller(game.id, id)) : nothing}
    ${link("Sheet", sheets, { icon: "pencil", kind: "quiet" })}`;
}

/** @param {Desk} desk */
export function roster(desk) {
  const game = gameOf(desk.check);
  const mine = (/** @type {Saved} */ { who }) =>
    !state.characters.has(who ?? "") || who === state.who[game.id];
  const saved = [...state.saved.values()].filter(
    (each) => checks.get(each.check)?.game === game.id && mine(each),
  );
  if (!game.sheet && !saved.length) return nothing;
  return html`<div class="roster">
    ${game.sheet && characters(desk)}
    ${saved.map((each) => button(each.name, () => rollSaved(each), { icon: "dices", kind: "chip saved" }))}
  </div>`;
}
