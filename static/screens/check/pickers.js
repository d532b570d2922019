// The parts of a character's sheet that a check's screen shows.

import { html, nothing } from "lit-html";
import { checkOf, gameOf, groupsOf, sectionOf } from "../../catalogue.js";
import { latestView, shownCharacter } from "../../store/view.js";
import { folded, numeral } from "../../text.js";
import { button, field, select } from "../../widgets/controls.js";
import { track } from "../../widgets/stepper.js";
import { send } from "../commands.js";
import { itemStepper } from "./counters.js";

/**
 * @param {CheckView} view
 * @param {Draw} draw
 * @param {Character} owner
 * @param {ItemView[]} items
 */
function chips({ check, picks }, { setting, counted }, owner, items) {
  const pleas = latestView()?.own?.pleas ?? [];
  return html`<div class="chips" role="group" aria-label=${checkOf(check).settings[setting].label}>
    ${items.map((item) => {
      const state = item.usable
        ? nothing
        : html`<span class="unseen">, ${sectionOf(owner, item)?.full}</span>`;
      const label = html`<bdi>${item.name}</bdi>${state}${counted ? nothing : html` <b>${numeral(item.value)}</b>`}`;
      const asked = pleas.some(
        ({ plea }) => plea.type === "pick" && plea.check === check && plea.item === item.id,
      );
      const pressed = asked || (picks[setting] ?? []).some(({ id }) => id === item.id);
      const pick = () => send({ type: "pick", check, setting, item: item.id, picked: !pressed });
      const kind = `chip ${item.usable ? "" : "broken"} ${asked ? "asked-for" : ""}`;
      return button(label, pick, { kind, pressed, disabled: !item.usable });
    })}</div>`;
}

/**
 * Items that each add one, in rows by where they are on the sheet.
 * @param {CheckView} view
 * @param {Draw} draw
 * @param {Character} owner
 */
function aids(view, draw, owner) {
  const check = checkOf(view.check);
  const sections = gameOf(check).sheet?.sections.filter((s) => draw.kinds.includes(s.kind)) ?? [];
  const rows = sections.flatMap((section) =>
    groupsOf(owner, section).map(({ group, items }) =>
      items.length
        ? field(group || section.noun, chips(view, draw, owner, items), "beside")
        : nothing,
    ),
  );
  const { label, high } = check.settings[draw.setting];
  const count = view.settings[draw.setting];
  return field(`${label}: ${count} of ${high}`, html`<div class="aids">${rows}</div>`, "wide");
}

/**
 * A setting that is an item of the sheet. A track has its own pips further down.
 * @param {CheckView} view
 * @param {Character} owner
 * @param {string} id
 */
function sheetValue({ check }, owner, id) {
  const item = owner.items.find((each) => each.id === id);
  if (!item || sectionOf(owner, item)?.style === "track") return html``;
  return field(html`<bdi>${item.name}</bdi>`, itemStepper(owner, item, item.name, check), "dial");
}

/**
 * @param {CheckView} view
 * @param {Draw} draw
 * @returns {Extras}
 */
export function picker(view, draw) {
  const owner = draw.rival ? view.rival : view.roller;
  if (owner && draw.counted) return { instead: aids(view, draw, owner) };
  const [kept] = draw.item ? (view.picks[draw.setting] ?? []) : [];
  if (owner && kept) return { instead: sheetValue(view, shownCharacter(owner), kept.id) };
  const items = (owner?.items ?? []).filter(
    ({ kind, name }) => draw.kinds.includes(kind) && ["", folded(name)].includes(folded(draw.item)),
  );
  const own = owner && items.length ? chips(view, draw, owner, items) : undefined;
  if (!draw.rival || !view.party.length) return { picker: own };
  return { picker: html`<div class="chips">${rivalChooser(view)}${own}</div>` };
}

/** @param {CheckView} view */
export function rivalChooser({ check, party, roller, rival }) {
  const { friendly } = checkOf(check);
  const others = party.filter(
    ({ id, foe }) => (id !== roller?.id && !(foe && friendly)) || id === rival?.id,
  );
  /** @type {[string, string][]} */
  const rivals = others.map(({ id, name }) => [id, name]);
  /** @param {string} id */
  const choose = (id) => send({ type: "rival", check, who: id || null });
  return html`<span class="rival">${select(checkOf(check).rival || "Rival", [["", "Nobody"], ...rivals], rival?.id ?? "", choose)}</span>`;
}

/**
 * @param {Character} character
 * @param {Game} game
 * @param {string} screen
 */
export const tracks = ({ id: character, items }, { sheet }, screen) =>
  sheet?.sections
    .filter(({ style }) => style === "track")
    .map((section) => {
      /** @param {ItemView} item */
      const row = (item) =>
        html`<div class="item"><bdi>${item.name}</bdi>${track(section, item, (value) => send({ type: "set item", character, item: item.id, value, screen }))}</div>`;
      const own = items.filter(({ kind }) => kind === section.kind);
      return own.every(({ name }) => name === section.title)
        ? own.map((item) => html`<div class="tracks">${row(item)}</div>`)
        : field(section.title, own.map(row), "tracks");
    });
