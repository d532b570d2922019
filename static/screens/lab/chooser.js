// A choice among all the checks, by game.

import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { checks, fullTitle, gameOf, LINE } from "../../catalogue.js";
import { inputOf } from "../../widgets/controls.js";

/** @typedef {{ heading: string, options: [value: string, label: string][] }} Shelf */

/**
 * Notation, house rules, and then the games in alphabetical order.
 * @param {(check: Check) => boolean} [wanted]
 * @returns {Shelf[]}
 */
export function checkShelves(wanted = () => true) {
  /** @param {Check} check */
  const shelfOf = ({ game }) => ({ [LINE]: "Notation", rule: "House rules" })[game] ?? "Games";
  const all = [...checks.values()].filter(wanted);
  all.sort((a, b) => gameOf(a).title.localeCompare(gameOf(b).title));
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
