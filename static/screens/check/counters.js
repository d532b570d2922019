// The counters of the roller and her target, in one fold that shows their values while it is shut.

import { html, nothing } from "lit-html";
import { checkOf, sectionOf } from "../../catalogue.js";
import { shownCharacter } from "../../store/view.js";
import { numeral } from "../../text.js";
import { field, fold } from "../../widgets/controls.js";
import { stepper } from "../../widgets/stepper.js";
import { send } from "../commands.js";

const MOST_IN_TITLE = 3;

/** @param {Character} character */
export const countersOf = (character) =>
  character.items.filter((item) => sectionOf(character, item)?.style === "counter");

/**
 * @param {Character} character
 * @param {ItemView} item
 * @param {string} label
 * @param {string} [screen] the check whose Undo can take the change back
 */
export const itemStepper = (character, item, label, screen) =>
  stepper({ ...sectionOf(character, item), ...item.range, label }, item.value, (value, stepped) =>
    send({ type: "set item", character: character.id, item: item.id, value, stepped, screen }),
  );

/** @param {CheckView} view */
export function counters({ check, roller, rival, picks }) {
  // One that is a setting of this check has its widget already.
  const drawn = checkOf(check).draws.flatMap(({ item, setting }) =>
    item ? (picks[setting] ?? []) : [],
  );
  const rows = [rival, roller].flatMap((each) => {
    const character = each && shownCharacter(each);
    if (!character) return [];
    return countersOf(character)
      .filter((item) => !drawn.some(({ id }) => id === item.id))
      .map((item) => ({
        character,
        item,
        label: each === rival ? `${character.name}’s ${item.name}` : item.name,
      }));
  });
  if (!rows.length) return nothing;
  // After a target's counters, the roller's would read as his unless she is named too.
  const named = rows.some(({ character }) => character.id === rival?.id);
  const values = rows.map(({ character, item }, index) => {
    const whose = named && character !== rows[index - 1]?.character ? `${character.name}’s ` : "";
    return `${whose}${item.name} ${numeral(item.value)}`;
  });
  const title =
    values.slice(0, MOST_IN_TITLE).join(" · ") + (rows.length > MOST_IN_TITLE ? " …" : "");
  const body = () =>
    rows.map(({ character, item, label }) =>
      field(html`<bdi>${label}</bdi>`, itemStepper(character, item, label, check), "dial"),
    );
  return html`<div class="folds counters" data-testid="counters">${fold("counters", title, body)}</div>`;
}
