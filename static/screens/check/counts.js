// A large throw of real dice, entered as how many show each face.

import { html } from "lit-html";
import { closeDialog, openDialog, redraw } from "../../state.js";
import { plural, range } from "../../text.js";
import { button } from "../../widgets/controls.js";
import { faceName } from "../../widgets/dice/faces.js";
import { die } from "../../widgets/dice.js";
import { forgetMistakes, mistakeOnScreen, stepper } from "../../widgets/stepper.js";
import { send } from "../commands.js";

const LEAST_DICE = 4;
const MOST_SIDES = 20;

/** @param {Need} need */
export const isCountable = ({ count, sides }) => count >= LEAST_DICE && sides <= MOST_SIDES;

/**
 * @param {string} check
 * @param {Need} need the dice that are still to be entered
 */
export function askCounts(check, need) {
  const names = range(need.low, need.low + need.sides - 1).map((face) => faceName(need, face));
  const rows = [...new Set(names)]
    .map((name) => ({ name, face: need.low + names.indexOf(name), count: 0 }))
    .reverse();
  const faces = () => rows.flatMap(({ face, count }) => Array(count).fill(face));
  const enter = async () => {
    if (!mistakeOnScreen() && (await send({ type: "faces", check, faces: faces() }))) closeDialog();
  };
  /** @param {typeof rows[number]} row */
  const counter = (row) => {
    const bounds = {
      label: `Dice showing ${row.name}`,
      high: need.count - faces().length + row.count,
    };
    /** @param {number} count */
    const set = (count) => {
      row.count = count;
      redraw();
    };
    return html`<div class="item">${die(need, row.face)}${stepper(bounds, row.count, set)}</div>`;
  };
  forgetMistakes(rows.map(({ name }) => `Dice showing ${name}`));
  openDialog("How many of each?", () => {
    const entered = faces().length;
    return html`<div class="counts">${rows.map(counter)}</div>
      <p class="aside" aria-live="polite">${entered} of ${plural(need.count, "die", "dice")}</p>
      ${button("Enter these dice", enter, { kind: "primary", disabled: !entered })}`;
  });
}
