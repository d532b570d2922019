// The parts of a character's sheet that a check's screen shows.

import { html, nothing } from "lit-html";
import { setDetails, togglePick } from "../../actions/desk.js";
import { editItem } from "../../actions/party.js";
import { isUsable, partyOf, requestOf, roller } from "../../actions/picks.js";
import { gameOf, sectionOf } from "../../catalogue.js";
import { state } from "../../state.js";
import { numeral } from "../../text.js";
import { button, field, select } from "../../widgets/controls.js";
import { track } from "../../widgets/stepper.js";

/**
 * @param {Desk} desk
 * @param {Draw} draw
 * @param {Character} owner
 * @param {Item[]} items
 */
function chips(desk, draw, owner, items) {
  const picked = requestOf(desk).picks[draw.setting] ?? [];
  return html`<div class="chips" role="group" aria-label=${desk.check.settings[draw.setting].label}>
    ${items.map((item) => {
      const usable = isUsable(owner, item);
      const state = usable
        ? nothing
        : html`<span class="unseen">, ${sectionOf(owner, item)?.full}</span>`;
      const label = html`<bdi>${item.name}</bdi>${state}${draw.counted ? nothing : html` <b>${numeral(item.value)}</b>`}`;
      const pressed = picked.some(({ id }) => id === item.id);
      return button(label, () => togglePick(desk, draw, item), {
        kind: `chip ${usable ? "" : "broken"}`,
        pressed,
        disabled: !usable,
      });
    })}</div>`;
}

/**
 * Items that each add one, in rows by where they are on the sheet.
 * @param {Desk} desk
 * @param {Draw} draw
 * @param {Character} owner
 */
function aids(desk, draw, owner) {
  const sections =
    gameOf(desk.check).sheet?.sections.filter(({ kind }) => draw.kinds.includes(kind)) ?? [];
  const rows = sections.flatMap(({ kind, groups, noun }) =>
    (groups.length ? groups : [""]).map((group) => {
      const items = owner.items.filter((item) => item.kind === kind && item.group === group);
      return items.length
        ? field(group || noun, chips(desk, draw, owner, items), "beside")
        : nothing;
    }),
  );
  const { label, high } = desk.check.settings[draw.setting];
  const count = requestOf(desk).settings[draw.setting];
  return field(`${label}: ${count} of ${high}`, html`<div class="aids">${rows}</div>`, "wide");
}

/**
 * @param {Desk} desk
 * @param {Draw} draw
 * @returns {Extras}
 */
export function picker(desk, draw) {
  const party = partyOf(desk.check.game);
  const owner = draw.rival ? state.characters.get(desk.rival ?? "") : roller(desk.check.game);
  if (owner && draw.counted) return { instead: aids(desk, draw, owner) };
  const items = owner?.items.filter(({ kind }) => draw.kinds.includes(kind)) ?? [];
  const own = owner && items.length ? chips(desk, draw, owner, items) : undefined;
  if (!draw.rival || !party.length) return { picker: own };
  /** @type {[string, string][]} */
  const rivals = party.map(({ id, name }) => [id, name]);
  const choose = select("Rival", [["", "No rival"], ...rivals], owner?.id ?? "", (id) =>
    setDetails(desk, { rival: id || null }),
  );
  return { picker: html`<div class="chips">${choose}${own}</div>` };
}

/**
 * @param {Character} character
 * @param {Game} game
 */
export const tracks = (character, { sheet }) =>
  sheet?.sections
    .filter(({ style }) => style === "track")
    .map((section) => {
      const items = character.items.filter(({ kind }) => kind === section.kind);
      const rows = items.map(
        (item) =>
          html`<div class="item"><bdi>${item.name}</bdi>${track(section, item, (value) => editItem(character, item, { value }))}</div>`,
      );
      return field(
        section.title,
        rows.length ? rows : html`<p class="aside">None yet. Add one on the sheet.</p>`,
        "tracks",
      );
    });
