// The roster of each game, and the saved checks.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { checkOf, findGame, games, HOUSE } from "../../catalogue.js";
import { answer } from "../../engine/query.js";
import { state, toggle } from "../../state.js";
import { latestView, shownCharacter } from "../../store/view.js";
import { plural } from "../../text.js";
import { button, emptyState, tabs, textForm } from "../../widgets/controls.js";
import { awaited } from "../../widgets/waiting.js";
import { send, submit } from "../commands.js";
import { allDebts, debtCard } from "../debts.js";
import { isPlayed } from "../games/played.js";
import { lastCheck, setParams } from "../navigation.js";
import { campaignName, turnButtons } from "../shell/heading.js";
import { tableLink } from "../together/loader.js";
import { glance, partyCheck } from "./glance.js";
import { savedRow, sheetView } from "./sheet.js";

/** A new character has its command's id. @param {string} game */
const opener = (game) => (/** @type {{ id: string } | undefined} */ made) =>
  made && setParams({ game, id: made.id, character: null });

/** A character from a link joins only when asked to. @param {string} text */
const invitation = (text) =>
  awaited(
    answer("invitation", { text }),
    ({
      game,
      name,
      items,
      twin,
    }) => html`<div class="banner"><p><b><bdi>${name}</bdi></b> was shared with you:
        a ${findGame(game)?.title} sheet with ${plural(items, "item")}.${twin && " One of that name is in your party already."}</p>
      ${twin && button("Show that one", () => opener(game)({ id: twin }), { kind: "primary" })}
      ${button(twin ? "Add another" : "Add to my party", () => send({ type: "add shared", text }).then(opener(game)), { kind: twin ? "" : "primary" })}
      ${button("No thanks", () => setParams({ character: null }))}</div>`,
  );

/** @param {SavedView[]} all */
const savedChecks = (all) =>
  all.length
    ? html`<section class="card stack"><h2>Saved checks</h2>${all.map((each) => savedRow(each, each.owner))}</section>`
    : nothing;

/** A player's own are in the table's bar already. @param {Game} game */
function debts({ id }) {
  const isPlayer = latestView()?.own;
  const owed = allDebts().filter(({ game, offers }) => game === id && !(isPlayer && offers.length));
  return owed.length
    ? html`<section class="card debts" aria-label="To settle">${owed.map((debt) => debtCard(debt))}</section>`
    : nothing;
}

/**
 * @param {Game} game
 * @param {SheetsView} sheets
 */
function roster(game, { characters, saved, order }) {
  const party = characters.map(shownCharacter);
  const chosen = party.find(({ id }) => id === state.route.params.get("id")) ?? party[0];
  const open = opener(game.id);
  const sample = game.id.startsWith(HOUSE)
    ? nothing
    : button("Load a sample party", () => send({ type: "add samples", game: game.id }), {
        icon: "sparkles",
        kind: `for-master ${chosen ? "quiet" : "primary"}`,
      });
  /** @param {string} name */
  const add = (name) =>
    submit({ type: "add character", game: game.id, name, foe: addingFoe }).then(open);
  const addingFoe = state.opened.has(`${game.id} foe`) && !latestView()?.own;
  const nobody = html`<p>A character fills in checks for you. Rolling works without one, too.</p>${sample}`;
  return html`${debts(game)}${party.length > 1 ? glance(game, party, order, open) : nothing}<div class="side-by-side">
    <div class="stack">
      <section class="card stack" aria-label="Characters">
        ${textForm(`New ${addingFoe ? "foe" : game.sheet?.noun}’s name`, "Add", add)}
        <button type="button" class="switch for-master" role="switch" aria-checked=${addingFoe} @click=${() => toggle(`${game.id} foe`)}>As a foe<span></span></button>
        ${party.map((each) => button(html`<bdi>${each.name}</bdi>`, () => open(each), { icon: each.foe ? "swords" : undefined, kind: "listed", pressed: each === chosen }))}
        ${chosen ? sample : nothing}
      </section>
      ${savedChecks(saved.filter(({ move, who }) => !move || !who))}
    </div>
    ${
      chosen
        ? keyed(
            chosen.id,
            sheetView(
              chosen,
              party,
              game,
              open,
              saved.filter(({ move, who }) => move && who === chosen.id),
            ),
          )
        : emptyState("users", "Nobody here yet", nobody)
    }
  </div>`;
}

/** @returns {Page} */
export function partyScreen() {
  const { params } = state.route;
  const { game: last } = checkOf(lastCheck());
  const parties = latestView()?.parties ?? [];
  const peopled = games.find(({ id }) => parties.includes(id) && !parties.includes(last));
  const wanted = params.get("game") ?? peopled?.id ?? last;
  const withSheets = games.filter(({ sheet }) => sheet);
  const played = withSheets.filter(
    (each) => isPlayed(each) || [wanted, last, ...parties].includes(each.id),
  );
  const playable = played.length ? played : withSheets;
  const game = playable.find(({ id }) => id === wanted) ?? playable[0];
  const sheets = latestView()?.sheets;
  const shared = params.get("character");
  const links = playable.map(({ id, shortTitle }) => ({
    label: shortTitle,
    address: `party?game=${id}`,
    current: id === game.id,
  }));
  const body = html`<header class="heading"><h1>Party</h1>${tabs("Game", links)}
      <div class="heading-tools">${campaignName()}${turnButtons(sheets)}${tableLink()}</div>
    </header>
    ${shared === null ? nothing : invitation(shared)}
    ${sheets?.game === game.id ? roster(game, sheets) : html`<p class="working">Loading the party…</p>`}`;
  return {
    title: "Party",
    hue: game.hue,
    body,
    // A view lists a house game only once it is asked for.
    seat: { sheets: game.id, check: partyCheck(game), ...(!findGame(wanted) && { rules: true }) },
  };
}
