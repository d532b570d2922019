// The whole party on one screen, with each one's latest roll, and one roll for them all.

import { html, nothing } from "lit-html";
import { query } from "../../engine/query.js";
import { state } from "../../state.js";
import { campaigns } from "../../store/campaigns.js";
import { shownCheck } from "../../store/view.js";
import { numeral, plural } from "../../text.js";
import { button, link, select } from "../../widgets/controls.js";
import { changeWords } from "../../widgets/verdict.js";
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
function sectionLine(character, { kind, style, title, high, full }) {
  const items = character.items.filter((item) => item.kind === kind);
  if (!items.length || style === "name") return nothing;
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
 * @param {(character: Character) => void} open
 */
export function glance(game, party, open) {
  const check = partyCheck(game);
  const { preview, undo, obstacle } = shownCheck(check);
  const recent = query("party rolls", campaigns.logChanges, ({ signal }) =>
    findEntries(ANY, ROLLS_SEARCHED, signal),
  );
  const entries = recent.value?.map(({ entry }) => entry).filter(({ struck }) => !struck) ?? [];
  /** @param {Character} character */
  const card = (character) => {
    const latest = entries.find((entry) => entry.character?.id === character.id);
    const edit = () => {
      open(character);
      document.querySelector(".sheet")?.scrollIntoView({ block: "start" });
    };
    return html`<li class="card member" data-testid="member">
      <h2><button type="button" aria-label="Edit ${character.name}" @click=${edit}><bdi>${character.name}</bdi></button>
        ${character.status ? html`<span class="stamp ink bad">${character.status}</span>` : nothing}</h2>
      ${game.sheet?.sections.map((section) => sectionLine(character, section))}
      ${latest ? result(latest, latest.time !== entries[0].time) : nothing}
    </li>`;
  };
  /** @type {[string, string][]} */
  const kinds = game.checks.map(({ id, title }) => [id, title]);
  return html`<section class="stack" aria-label="The party at a glance">
    <ul class="members">${party.slice(0, MOST_SHOWN).map(card)}</ul>
    ${party.length > MOST_SHOWN ? html`<p class="aside">And ${plural(party.length - MOST_SHOWN, "other")}, in the list below.</p>` : nothing}
    <div class="party-roll for-master">
      ${button("Roll for everyone", () => send({ type: "roll party", check }), { icon: "dices", kind: "primary" })}
      ${kinds.length > 1 ? select("Check for everyone", kinds, check, (id) => setParams({ check: id })) : nothing}
      <p class="aside">Each with their own numbers, as in: ${preview?.summary}${obstacle.trim() && ` · ${obstacle}`}</p>
      ${link("Set it up", check, { icon: "pencil", kind: "quiet" })}
      ${undo ? button("Undo the roll", () => send({ type: "undo", step: undo.id }), { icon: "undo-2", kind: "quiet" }) : nothing}
    </div>
  </section>`;
}
