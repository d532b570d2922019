// Roll, or the keypad that takes its place for real dice.

import { html, nothing } from "lit-html";
import { state } from "../../state.js";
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
  return button("By count", () => askCounts(check, left), { ...TOOL, icon: "tally-5" });
}

/**
 * @param {CheckView} view
 * @param {boolean} blank there is nothing to roll yet
 */
export function rollBar(view, blank) {
  const kind = dieToTap(view);
  const own = usingOwnDice();
  const midway = inMidCheck(view);
  return html`<div class="roll-bar ${kind ? "with-keypad" : ""}">
    ${
      kind
        ? keypad(kind, (face) => tapFace(view, face))
        : html`<button type="button" class="roll" aria-keyshortcuts="R"
            ?disabled=${!midway && (blank || Boolean(view.barred))} @click=${() => afterKeys(() => roll(view))}>Roll</button>`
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
