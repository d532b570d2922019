// Edits one character, by the sections that its game declared.

import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { formatVersion } from "#built";
import { checkOf, fullTitle, groupsOf, HOUSE } from "../../catalogue.js";
import { copy } from "../../platform/files.js";
import { linkTo } from "../../platform/history.js";
import { latestView, shownCharacter } from "../../store/view.js";
import { folded } from "../../text.js";
import { button, iconButton, nameBox, textForm } from "../../widgets/controls.js";
import { stepper, track } from "../../widgets/stepper.js";
import { joinAddress } from "../address.js";
import { rollSaved } from "../check/actions.js";
import { send, submit } from "../commands.js";
import { go, lastCheck } from "../navigation.js";

const MOST_SUGGESTIONS = 8;
const MASTERS = { kind: "quiet for-master" };

/**
 * @param {string} character
 * @param {Section} section
 * @param {ItemView} item
 */
function itemRow(character, section, item) {
  const { name, value } = item;
  const at = { character, item: item.id };
  /** @type {(number: number, stepped?: boolean) => unknown} */
  const set = (number, stepped) => send({ type: "set item", ...at, value: number, stepped });
  /** A button moves it by one, which is a whole step. @param {number} number */
  const step = (number) =>
    set(Math.abs(number - value) === 1 ? value + (number - value) * section.step : number);
  /** @param {string} group */
  const regroup = (group) => submit({ type: "regroup item", ...at, group });
  const controls = {
    rating: () => stepper({ ...section, label: name }, value, step),
    counter: () => stepper({ ...section, ...item.range, label: name }, value, set),
    track: () => track(section, item, set),
    condition: () =>
      button(
        html`<span class="unseen">${name}: </span>${value ? section.full : "Whole"}`,
        () => set(1 - value),
        { kind: `chip ${value ? "primary" : ""}`, icon: value ? "triangle-alert" : "check" },
      ),
    name: () => nothing,
  };
  if (section.fixed || item.range)
    return html`<div class="item"><b>${name}</b>${controls[section.style]()}</div>`;
  return html`<div class="item">
    ${nameBox(`Name of ${name}`, name, (typed) => submit({ type: "rename item", ...at, name: typed }))}
    ${section.aside ? html`<label class="item-aside"><small>${section.aside}</small>${nameBox(`${section.aside} of ${name}`, item.group, regroup)}</label>` : nothing}
    ${controls[section.style]()}
    ${iconButton("x", `Remove ${name}`, () => send({ type: "remove item", ...at }))}
  </div>`;
}

/**
 * The game's own names, and the ratings that the rest of the party has.
 * @param {Character} character
 * @param {Character[]} party
 * @param {Section} section
 */
function suggestions(character, party, { kind, style, suggestions: own }) {
  /** @param {Character} each */
  const names = (each) => each.items.filter((item) => item.kind === kind).map(({ name }) => name);
  const taken = new Set(names(character).map(folded));
  return [
    ...new Set([...own, ...(["rating", "counter"].includes(style) ? party.flatMap(names) : [])]),
  ]
    .filter((name) => !taken.has(folded(name)) && taken.add(folded(name)))
    .slice(0, MOST_SUGGESTIONS);
}

/**
 * @param {Character} character
 * @param {Character[]} party
 * @param {Section} section
 */
const blocks = (character, party, section) =>
  groupsOf(character, section).map(({ group, items }) => {
    /** @param {string} name @returns {AddItem} */
    const adding = (name) => ({
      type: "add item",
      character: character.id,
      kind: section.kind,
      group,
      name,
    });
    const offered = suggestions(character, party, section);
    return html`<section class="stack">
      <h3>${group ? `${section.title}: ${group}` : section.title}</h3>
      ${repeat(
        items,
        ({ id }) => id,
        (item) => itemRow(character.id, section, item),
      )}
      ${offered.length ? html`<div class="chips">${offered.map((name) => button(name, () => send(adding(name)), { icon: "plus", kind: "chip" }))}</div>` : nothing}
      ${section.fixed ? nothing : textForm(`New ${group} ${section.noun}`.replace("  ", " "), "Add", (name) => submit(adding(name)))}
    </section>`;
  });

/**
 * @param {SavedView} saved
 * @param {string} [owner]
 */
export const savedRow = (saved, owner) =>
  html`<div class="item">
    <span><bdi>${saved.name}</bdi> <small>${fullTitle(checkOf(saved.check))}${owner && ` · ${owner}`}</small></span>
    ${iconButton("dices", `Roll ${saved.name}`, () => rollSaved(saved))}
    ${iconButton("trash-2", `Delete ${saved.name}`, () => send({ type: "remove saved", saved: saved.id }))}
  </div>`;

/**
 * @param {Character} character
 * @param {Game} game
 * @param {SavedView[]} moves
 */
function share(character, game, moves) {
  // An iPad leaves the focus in a field, and so a name that is being typed would not count yet.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  const { name, items } = shownCharacter(character);
  const rows = items.map((item) => [item.kind, item.name, item.value, item.group]);
  const own = moves.filter(({ check }) => checkOf(check).game === game.id).map(({ move }) => move);
  const titles = Object.fromEntries([game, ...game.checks].map(({ id, title }) => [id, title]));
  const more = game.id.startsWith(HOUSE) ? [titles] : [];
  const text = JSON.stringify([formatVersion, game.id, name, rows, own, ...more]);
  copy(linkTo(joinAddress("party", new URLSearchParams({ character: text }))), "Link");
}

/**
 * @param {Character} character
 * @param {Character[]} party
 * @param {Game} game
 * @param {(made: { id: string } | undefined) => void} open
 * @param {SavedView[]} moves
 */
export function sheetView(character, party, game, open, moves) {
  const at = { character: character.id };
  const { own, roles } = latestView() ?? {};
  const isAmong = (/** @type {Named[]} */ some = []) => some.some(({ id }) => id === character.id);
  const isOwn = !own || isAmong(own.characters);
  // A player sees nothing of a foe but its name.
  const sections = (game.sheet?.sections ?? []).filter(
    (each) => !character.foe || (each.for_foes && !own),
  );
  const play = () => {
    if (!own) send({ type: "choose", game: game.id, who: character.id });
    else if (!isOwn) send({ type: "cast", seat: "", who: character.id });
    go(lastCheck(game));
  };
  return html`<article class="card sheet">
    <h2 class="unseen">${character.name}</h2>
    <div class="sheet-head">
      ${isOwn ? nameBox("Character’s name", character.name, (name) => submit({ type: "rename character", ...at, name })) : html`<h3 aria-hidden="true"><bdi>${character.name}</bdi></h3>`}
      ${character.status ? html`<p class="stamp ink bad">${character.status}</p>` : nothing}
      <div class="row">
        ${button("Foe", () => send({ type: "foe", ...at, foe: !character.foe }), { icon: "swords", kind: "chip for-master", pressed: character.foe })}
        ${iconButton("copy", "Copy this character", () => send({ type: "copy character", ...at }).then(open), MASTERS)}
        ${iconButton("link", "Share as a link", () => share(character, game, moves))}
        ${iconButton("trash-2", "Delete this character", () => send({ type: "remove character", ...at }), MASTERS)}
        ${isOwn || isAmong(roles) ? button("Play", play, { icon: "dices", kind: "primary" }) : nothing}
      </div>
    </div>
    <fieldset class="sections" ?disabled=${!isOwn}>${sections.map((section) => blocks(character, party, section))}
      ${moves.length ? html`<section class="stack"><h3>Moves</h3>${moves.map((move) => savedRow(move))}</section>` : nothing}
    </fieldset>
  </article>`;
}
