// Roll, or the keypad that takes its place for real dice.

import { html, nothing } from "lit-html";
import { closeDialog, openDialog, state } from "../../state.js";
import { prefer } from "../../store/preferences.js";
import { button } from "../../widgets/controls.js";
import { keypad } from "../../widgets/keypad.js";
import { afterKeys, turn } from "../commands.js";
import {
  eraseFace,
  inMidCheck,
  roll,
  tapFace,
  undoRoll,
  usingOwnDice,
  waitsForChoice,
  wantsFaces,
} from "./actions.js";
import { askCounts, isCountable } from "./counts.js";

const TOOL = { kind: "quiet tool" };

/**
 * @param {CheckView} view
 * @returns {Die | null | undefined}
 */
function dieToTap(view) {
  const { tray, preview } = view;
  const { correcting } = state;
  if (correcting !== null) {
    return tray?.entry.groups.find(({ places }) => places.includes(correcting)) ?? tray?.need;
  }
  return wantsFaces(view) ? (tray?.need ?? preview?.dice[0]) : null;
}

/** @param {CheckView} view */
function countButton({ check, tray, preview }) {
  const need = tray?.need ?? preview?.dice[0];
  if (!need || state.correcting !== null || !isCountable(need)) return nothing;
  const left = { ...need, count: need.count - (tray?.typed.length ?? 0) };
  return button("By count", () => askCounts(check, left), {
    kind: "quiet tool for-keys",
    icon: "tally-5",
  });
}

/**
 * Takes the keypad's place while a result needs the room.
 * @param {CheckView} view
 * @param {Die} kind
 */
function nextRollButton(view, kind) {
  const { tray } = view;
  if (!tray || tray.past || tray.need || state.correcting !== null) return nothing;
  /** @param {number} face */
  const begin = (face) => {
    closeDialog();
    return tapFace(view, face);
  };
  const ask = () => openDialog("The next roll’s first face", () => keypad(kind, begin));
  return html`<button type="button" class="roll next-roll" @click=${ask}>Next roll</button>`;
}

/**
 * @param {CheckView} view
 * @param {boolean} blank there is nothing to roll yet
 */
export function rollBar(view, blank) {
  const kind = dieToTap(view);
  const own = usingOwnDice();
  const midway = inMidCheck(view);
  return html`<div class="roll-bar">
    ${
      kind
        ? html`<div class="keys">${keypad(kind, (face) => tapFace(view, face))}</div>${nextRollButton(view, kind)}`
        : html`<button type="button" class="roll" aria-keyshortcuts="R"
            ?disabled=${midway ? waitsForChoice(view) : blank || Boolean(view.barred)} @click=${() => afterKeys(() => roll(view))}>Roll</button>`
    }
    <div class="roll-tools">
      ${button("My own dice", () => prefer({ physical: !own }), { ...TOOL, icon: "hand", pressed: own })}
      ${kind ? countButton(view) : nothing}
      ${view.tray?.typed.length ? button("Erase", () => eraseFace(view), { ...TOOL, icon: "delete" }) : nothing}
      ${view.redo ? button("Redo", () => turn("redo", view.redo), { ...TOOL, icon: "redo-2" }) : nothing}
      ${button(midway ? "Abandon" : "Undo", () => undoRoll(view), { ...TOOL, icon: "undo-2", disabled: !midway && !view.undo })}
    </div>
  </div>`;
}
