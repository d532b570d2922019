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

/**
 * @param {CheckView} view
 * @param {boolean} blank there is nothing to roll yet
 */
export function rollBar(view, blank) {
  const kind = dieToTap(view);
  const own = usingOwnDice();
  const midway = inMidCheck(view);
  const quiet = { kind: "quiet compact" };
  return html`<div class="roll-bar ${kind ? "with-keypad" : ""}">
    ${
      kind
        ? keypad(kind, (face) => tapFace(view, face))
        : html`<button type="button" class="roll" aria-keyshortcuts="R"
            ?disabled=${!midway && (blank || Boolean(view.barred))} @click=${() => afterKeys(() => roll(view))}>Roll</button>`
    }
    <div class="roll-tools">
      ${button("My own dice", () => prefer({ physical: !own }), { ...quiet, icon: "hand", pressed: own })}
      ${view.tray?.typed.length ? button("Erase", () => eraseFace(view), { ...quiet, icon: "delete" }) : nothing}
      ${view.redo ? button("Redo", () => turn("redo", view.redo), { ...quiet, icon: "redo-2" }) : nothing}
      ${button(midway ? "Abandon" : "Undo", () => undoRoll(view), { ...quiet, icon: "undo-2", disabled: !midway && !view.undo })}
    </div>
  </div>`;
}
