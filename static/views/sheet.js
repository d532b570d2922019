// Edits one character, by the sections that its game declared.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { chooseRoller } from "../actions/desk.js";
import { go, lastCheck } from "../actions/navigation.js";
import {
  addItem,
  characterAddress,
  copyCharacter,
  editItem,
  removeItem,
  removeWithUndo,
  renameCharacter,
  renameItem,
} from "../actions/party.js";
import { partyOf } from "../actions/picks.js";
import { copy } from "../platform/files.js";
import { linkTo } from "../platform/history.js";
import { folded } from "../text.js";
import { button, iconButton, nameBox, textForm } from "../widgets/controls.js";
import { stepper, track } from "../widgets/stepper.js";

const MOST_SUGGESTIONS = 8;

/**
 * @param {Character} character
 * @param {Section} section
 * @param {Item} item
 */
function itemRow(character, section, item) {
  const { name, value } = item;
  /** @param {number} number */
  const set = (number) => editItem(character, item, { value: number });
  const controls = {
    rating: () => stepper({ ...section, label: name }, value, set),
    track: () => track(section, item, set),
    condition: () =>
      button(
        html`<span class="unseen">${name}: </span>${value ? section.full : "Whole"}`,
        () => set(1 - value),
        {
          kind: `chip ${value ? "primary" : ""}`,
          icon: value ? "triangle-alert" : "check",
        },
      ),
    name: () => nothing,
  };
  return html`<div class="item">
    ${nameBox(`Name of ${name}`, name, (typed) => renameItem(character, section, item, typed))}
    ${controls[section.style]()}
    ${iconButton("x", `Remove ${name}`, () => removeItem(character, item))}
  </div>`;
}

/**
 * The game's own names, and the ratings that the rest of the party has.
 * @param {Character} character
 * @param {Section} section
 */
function suggestions(character, { kind, style, suggestions: own }) {
  /** @param {Character} each */
  const names = (each) => each.items.filter((item) => item.kind === kind).map(({ name }) => name);
  const taken = new Set(names(character).map(folded));
  const all = [...own, ...(style === "rating" ? partyOf(character.game).flatMap(names) : [])];
  return all
    .filter((name) => !taken.has(folded(name)) && taken.add(folded(name)))
    .slice(0, MOST_SUGGESTIONS);
}

/**
 * @param {Character} character
 * @param {Section} section
 * @param {string} group
 */
function block(character, section, group) {
  const items = character.items.filter(
    (item) => item.kind === section.kind && item.group === group,
  );
  /** @param {string} name */
  const add = (name) => addItem(character, section, name, group);
  const offered = suggestions(character, section);
  return html`<section class="stack">
    <h3>${group ? `${section.title}: ${group}` : section.title}</h3>
    ${repeat(
      items,
      ({ id }) => id,
      (item) => itemRow(character, section, item),
    )}
    ${offered.length ? html`<div class="chips">${offered.map((name) => button(name, () => add(name), { icon: "plus", kind: "chip" }))}</div>` : nothing}
    ${textForm(`New ${group} ${section.noun}`.replace("  ", " "), "Add", add)}
  </section>`;
}

/**
 * @param {Character} character
 * @param {Game} game
 * @param {(character: Character) => void} open
 */
export function sheetView(character, game, open) {
  const play = () => {
    chooseRoller(game.id, character.id);
    go(lastCheck[game.id] ?? game.checks[0].id);
  };
  return html`<article class="card sheet">
    <h2 class="unseen">${character.name}</h2>
    <div class="sheet-head">
      ${nameBox("Character’s name", character.name, (typed) => renameCharacter(character, typed))}
      <div class="row">
        ${iconButton("copy", "Copy this character", () => copyCharacter(character).then(open))}
        ${iconButton("link", "Share as a link", () => copy(linkTo(characterAddress(character)), "Link"))}
        ${iconButton("trash-2", "Delete this character", () => removeWithUndo("characters", character))}
        ${button("Play", play, { icon: "dices", kind: "primary" })}
      </div>
    </div>
    <div class="sections">${game.sheet?.sections.map((section) =>
      (section.groups.length ? section.groups : [""]).map((group) =>
        block(character, section, group),
      ),
    )}</div>
  </article>`;
}
