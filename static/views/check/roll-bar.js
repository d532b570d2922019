// Roll, or the keypad that takes its place for physical dice.

import { html, nothing } from "lit-html";
import { isBarred } from "../../actions/picks.js";
import {
  eraseFace,
  roll,
  tapFace,
  undoLast,
  usingOwnDice,
  wantsFaces,
} from "../../actions/play.js";
import { setFact } from "../../store/mirror.js";
import { button } from "../../widgets/controls.js";
import { keypad } from "../../widgets/keypad.js";

/**
 * @param {Desk} desk
 * @param {Preview | undefined} preview
 * @returns {DieKind | undefined}
 */
function dieToTap(desk, preview) {
  const { play, correcting } = desk;
  if (correcting !== null)
    return play?.groups.find(({ places }) => places.includes(correcting)) ?? play?.need;
  return wantsFaces(desk) ? (play?.need ?? preview?.dice[0]) : undefined;
}

/** On a small screen the tray may be out of sight. @param {Promise<unknown>} move */
async function thenShowTray(move) {
  await move;
  const tray = document.querySelector(".tray");
  const top = tray?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight / 3) tray?.scrollIntoView();
}

/**
 * @param {Desk} desk
 * @param {Query<Preview> | undefined} query
 */
export function rollBar(desk, query) {
  const { play } = desk;
  const kind = dieToTap(desk, query?.value);
  const own = usingOwnDice();
  const blocked = !play?.need && (!query || isBarred(query.value?.attempt));
  return html`<div class="roll-bar ${kind ? "with-keypad" : ""}">
    ${
      kind
        ? keypad(kind, (face) => thenShowTray(tapFace(desk, face)))
        : html`<button type="button" class="roll" aria-keyshortcuts="R" ?disabled=${blocked}
            @click=${() => thenShowTray(roll(desk))}>Roll</button>`
    }
    <div class="roll-tools">
      ${button("My own dice", () => setFact("pref:physical", !own), { icon: "hand", kind: "quiet compact", pressed: own })}
      ${play?.typed?.length ? button("Erase", () => eraseFace(desk), { icon: "delete", kind: "quiet compact" }) : nothing}
      ${button(play?.need ? "Abandon" : "Undo", undoLast, { icon: "undo-2", kind: "quiet compact", disabled: !play || Boolean(play.struck) })}
    </div>
  </div>`;
}
