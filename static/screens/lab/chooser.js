// A choice among all the checks, by game.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { fullTitle, gameOf, HOUSE, LINE } from "../../catalogue.js";
import { inputOf } from "../../widgets/controls.js";

/** @typedef {{ heading: string, options: [value: string, label: string][] }} Shelf */

/**
 * Notation, house rules, and then the games in alphabetical order.
 * @param {Check[]} offered
 * @returns {Shelf[]}
 */
export function checkShelves(offered) {
  /** @param {Check} check */
  const shelfOf = ({ id }) =>
    id === LINE ? "Notation" : id.startsWith(HOUSE) ? "House rules" : "Games";
  const all = offered.toSorted((a, b) => gameOf(a).title.localeCompare(gameOf(b).title));
  return ["Notation", "House rules", "Games"].map((heading) => ({
    heading,
    options: all.filter((check) => shelfOf(check) === heading).map((c) => [c.id, fullTitle(c)]),
  }));
}

/**
 * @param {string} label
 * @param {Shelf[]} shelves
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function shelvedSelect(label, shelves, chosen, choose) {
  /** @param {[string, string]} option */
  const optionView = ([value, text]) =>
    html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`;
  /** @param {Shelf} shelf */
  const shelfView = ({ heading, options }) =>
    heading
      ? html`<optgroup label=${heading}>${options.map(optionView)}</optgroup>`
      : options.map(optionView);
  return html`<select aria-label=${label} @change=${(/** @type {Event} */ e) => choose(inputOf(e).value)}>
    ${shelves.filter(({ options }) => options.length).map(shelfView)}</select>`;
}
