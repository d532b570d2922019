// What the game master's bar and a player's have in common.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { lookForUpdate } from "../../platform/offline.js";
import { closeDialog, openDialog, state } from "../../state.js";
import { latestView } from "../../store/view.js";
import { button } from "../../widgets/controls.js";
import { countDice, thrownDice } from "../../widgets/dice.js";
import { STRUCK } from "../../widgets/verdict.js";

const MOST_DICE_SHOWN = 6;

/** @type {(on: boolean, text: string) => Markup} */
export const lamp = (on, text) =>
  html`<span class="lamp ${on ? "good" : "worst off"}"></span><span>${text}</span>`;

/** @type {(on: boolean, text: string) => Markup} */
export const connectionLink = (on, text) =>
  html`<a class="button quiet connection" href="#/together" data-testid="connection" aria-live="polite">${lamp(on, text)}</a>`;

/** @type {(title: string, text: Markup, label: string, act: () => unknown) => void} */
export function confirm(title, text, label, act) {
  const go = () => {
    closeDialog();
    act();
  };
  openDialog(title, () => html`<p>${text}</p>${button(label, go, { kind: "primary" })}`);
}

/** For a device that is behind. The shell offers the update itself, but never in mid-check. */
export function updateButton() {
  lookForUpdate();
  const isHidden = latestView()?.unfinished.includes(state.route.path);
  return state.update && isHidden ? button("Update now", state.update) : nothing;
}

/** @param {Entry} entry */
export const rollerOf = ({ character, player }) => (character ?? player)?.name ?? "Game master";

/**
 * A roll in one line.
 * @param {TrayView} roll
 * @param {boolean} [withDice]
 */
export function briefly({ entry, need }, withDice = true) {
  const { groups, verdict, struck } = entry;
  const drawn = withDice && countDice(groups) <= MOST_DICE_SHOWN;
  const result = need ? "rolling…" : struck ? STRUCK[struck] : verdict?.label;
  const dice = html`<span class="small-dice">${groups.map((group) => thrownDice(group))}</span>`;
  return html`${drawn ? keyed(`${entry.id} ${entry.throws.length}`, dice) : nothing}
    <b class="ink ${need || struck ? "plain" : verdict?.tone}">${result}</b>`;
}
