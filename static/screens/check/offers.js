// What may be done about a result.

import { html, nothing } from "lit-html";
import { checkOf } from "../../catalogue.js";
import { button } from "../../widgets/controls.js";
import { send } from "../commands.js";

/** @type {(text: Markup, buttons: Markup) => Markup} */
const card = (text, buttons) =>
  html`<div class="offer"><p>${text}</p><div class="chips">${buttons}</div></div>`;

/**
 * @param {string} check
 * @param {Offer} offer
 */
function offerView(check, { id, ways, title, price, chance, goal, text }) {
  const buttons = ways.map((way) =>
    button(way.label, () => send({ type: "take", check, offer: id, way: way.id, places: [] }), {
      icon: title && "rotate-cw",
      kind: title || text ? "" : "quiet",
    }),
  );
  if (!title && !text) return html`<div class="chips">${buttons}</div>`;
  const terms = html`<b>${title}</b>${price && ` for ${price}`}${chance && html`: <b>${chance.text}</b> ${goal}`}. `;
  return card([title && terms, text], buttons);
}

/** @param {CheckView} view */
export function offers({ check, tray, barred }) {
  const allow = button(checkOf(check).secondTry, () => send({ type: "allow", check }));
  return html`${tray?.offers.map((offer) => offerView(check, offer))}${barred ? card(barred, allow) : nothing}`;
}
