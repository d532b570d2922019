// The whole party on one screen, with each one's latest roll, and one roll for them all.

import { html, nothing } from "lit-html";
import { checkOf } from "../../catalogue.js";
import { query } from "../../engine/query.js";
import { state } from "../../state.js";
import { campaigns } from "../../store/campaigns.js";
import { latestView, shownCheck } from "../../store/view.js";
import { numeral, plural } from "../../text.js";
import { button, link, select } from "../../widgets/controls.js";
import { changeWords } from "../../widgets/verdict.js";
import { countersOf, itemStepper } from "../check/counters.js";
import { send } from "../commands.js";
import { findEntries, verdictLine } from "../log/entries.js";
import { follow, lastCheck, setParams } from "../navigation.js";

const MOST_SHOWN = 12;
const ROLLS_SEARCHED = 60;
const ANY = { game: "", who: "", result: "", date: "", text: "" };

/** The check that the party would roll. @param {Game} game */
export const partyCheck = (game) =>
  game.checks.find(({ id }) => id === state.route.params.get("check"))?.id ?? lastCheck(game);

/**
 * @param {Character} character
 * @param {Section} section
 */
function sectionLine(character, { kind, style, title, high, full, fixed }) {
  const items = character.items.filter((item) => item.kind === kind);
  if (!items.length || style === "name" || style === "counter") return nothing;
  if (fixed && style === "rating" && items.every(({ value }) => !value)) return nothing;
  if (style === "condition") {
    const lost = items.filter(({ usable }) => !usable).map(({ name }) => name);
    // The status line tells of a condition that stands alone.
    if (items.length === 1) return nothing;
    return html`<p>${title} <b>${items.length - lost.length} of ${items.length}</b>${lost.length ? html` · <span class="ink bad">${full}: ${lost.join(", ")}</span>` : nothing}</p>`;
  }
  /** @param {ItemView} item */
  const figure = ({ name, value }) =>
    html`<span><bdi>${name}</bdi> <b class=${style === "track" && value === high ? "ink bad" : ""}>${numeral(value)}${style === "track" ? `/${high}` : ""}</b></span> `;
  return html`<p class="figures-line">${items.map(figure)}</p>`;
}

/** @param {Character} character */
function counterRows(character) {
  const { own } = latestView() ?? {};
  const isOwn = !own || own.characters.some(({ id }) => id === character.id);
  return countersOf(character).map(
    (item) => html`<div class="item"><bdi>${item.name}</bdi>
      ${isOwn ? itemStepper(character, item, `${character.name}’s ${item.name}`) : html`<b>${numeral(item.value)}</b>`}</div>`,
  );
}

/** @param {OrderRow[]} order */
const orderList = (order) =>
  html`<ol class="order card" aria-label="Order of play">${order.map(
    ({ name, total, foe }) =>
      html`<li class=${foe ? "foe" : ""}><b>${numeral(total)}</b> <bdi>${name}</bdi></li>`,
  )}</ol>`;

/**
 * @param {Entry} entry
 * @param {boolean} earlier others have rolled since
 */
const result = (entry, earlier) =>
  html`<button type="button" class="latest-roll ${entry.verdict?.tone}" title="Put it back in the tray"
    @click=${() => send({ type: "show", entry }).then(follow)}>
    ${earlier ? html`<span class="caption">Earlier</span>` : nothing}<b class="ink">${verdictLine(entry)}</b> <small>${[entry.reason, ...changeWords(entry), ...entry.notes].join(" · ")}</small></button>`;

/**
 * @param {Game} game
 * @param {Character[]} party
 * @param {OrderRow[]} order
 * @param {(character: Character) => void} open
 */
export function glance(game, party, order, open) {
  const check = partyCheck(game);
  const { preview, undo, obstacle } = shownCheck(check);
  const recent = query("party rolls", campaigns.logChanges, ({ signal }) =>
    findEntries(ANY, ROLLS_SEARCHED, signal),
  );
  const entries =
    recent.value?.map(({ entry }) => entry).filter(({ struck, order }) => !struck && !order) ?? [];
  /** @param {Character} character */
  const card = (character) => {
    const latest = entries.find((entry) => entry.character?.id === character.id);
    const edit = () => {
      open(character);
      document.querySelector(".sheet")?.scrollIntoView({ block: "start" });
    };
    return html`<li class="card member" data-testid="member">
      <h2><button type="button" aria-label="Edit ${character.name}" @click=${edit}><bdi>${character.name}</bdi></button>
        ${character.foe ? html`<span class="stamp">Foe</span>` : nothing}${character.status ? html`<span class="stamp ink bad">${character.status}</span>` : nothing}</h2>
      ${game.sheet?.sections.map((section) => sectionLine(character, section))}
      ${counterRows(character)}
      ${latest ? result(latest, latest.time !== entries[0].time) : nothing}
    </li>`;
  };
  /** @type {[string, string][]} */
  const kinds = game.checks.map(({ id, title }) => [id, title]);
  return html`<section class="stack" aria-label="The party at a glance">
    ${order.length ? orderList(order) : nothing}
    <ul class="members">${party.slice(0, MOST_SHOWN).map(card)}</ul>
    ${party.length > MOST_SHOWN ? html`<p class="aside">And ${plural(party.length - MOST_SHOWN, "other")}, in the list below.</p>` : nothing}
    <div class="party-roll for-master">
      ${button("Roll for everyone", () => send({ type: "roll party", check }), { icon: "dices", kind: "primary" })}
      ${checkOf(check).orders ? button("Roll for order", () => send({ type: "roll party", check, order: true }), { icon: "list-ordered" }) : nothing}
      ${kinds.length > 1 ? select("Check for everyone", kinds, check, (id) => setParams({ check: id })) : nothing}
      <p class="aside">Each with their own numbers, as in: ${preview?.summary}${obstacle.trim() && ` · ${obstacle}`}</p>
      ${link("Set it up", check, { icon: "pencil", kind: "quiet" })}
      ${undo ? button(`Undo: ${undo.text}`, () => send({ type: "undo", step: undo.id }), { icon: "undo-2", kind: "quiet" }) : nothing}
    </div>
  </section>`;
}
