// What rolls have left owing, and the buttons that settle it. Any screen can show them.

import { html, nothing } from "lit-html";
import { ignoreSecondTap } from "../platform/double-tap.js";
import { closeDialog, complain, openDialog } from "../state.js";
import { request } from "../store/play.js";
import { latestView } from "../store/view.js";
import { button } from "../widgets/controls.js";

export const allDebts = () => latestView()?.debts ?? [];

/** @param {Action} action */
function give(action) {
  ignoreSecondTap();
  return request(action).catch(complain);
}

/** Choosing her puts the roll back in its tray, where its reroll is. @param {DebtView} debt */
function wayBack({ check, game, who, roller }) {
  const { own, check: shown } = latestView() ?? {};
  const isOnScreen = location.hash.startsWith(`#/${check}`) && shown?.roller?.id === who?.id;
  if (!who || who.id !== roller?.id || own || isOnScreen) return nothing;
  return html`<a class="button quiet" href="#/${check}" @click=${() => give({ type: "choose", game, who: who.id })}><span>Open the roll</span></a>`;
}

/** @param {DebtView} debt */
export function debtCard(debt, named = true) {
  const { id, title, who, roller, text, offers, chooser } = debt;
  const cause = roller && roller.id !== who?.id ? `${title}, by ${roller.name}` : title;
  const ways = offers.flatMap((offer) =>
    offer.ways.map((way) =>
      button(way.label, () => give({ type: "settle", debt: id, offer: offer.id, way: way.id }), {
        kind: "way",
      }),
    ),
  );
  const asked = offers.map((offer) => offer.text).join(" ") || text;
  const waiting = ways.length ? `${chooser} can choose too.` : `Waiting for ${chooser}.`;
  return html`<div class="debt" data-testid="debt">
    <p>${named ? html`<b><bdi>${who?.name ?? "No character"}</bdi></b> <small><bdi>${cause}</bdi></small><br>` : nothing}${asked}
      ${chooser && html`<small>${waiting}</small>`}</p>
    <div class="chips">${ways}${wayBack(debt)}</div>
  </div>`;
}

/** It closes once the last is settled. @param {string} [game] all, if it is left out */
export function showDebts(game) {
  openDialog("To settle", () => {
    const debts = allDebts().filter((debt) => !game || debt.game === game);
    if (!debts.length) queueMicrotask(closeDialog);
    return debts.map((debt) => debtCard(debt));
  });
}

/** For a notice that a debt has held a roll up. */
export const SETTLE = { label: "Settle it", run: () => showDebts() };
