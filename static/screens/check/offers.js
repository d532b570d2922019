// What may be done about a result.

import { html, nothing } from "lit-html";
import { checkOf } from "../../catalogue.js";
import { answer } from "../../engine/query.js";
import { closeDialog, openDialog } from "../../state.js";
import { shownCheck } from "../../store/view.js";
import { button } from "../../widgets/controls.js";
import { send } from "../commands.js";
import { choiceOn, startChoosing, stopChoosing } from "./choosing.js";

const MOST_LINES_BESIDE_VERDICT = 6;
const AFTER = "After the roll";

/** @type {(text: Markup, buttons: Markup) => Markup} */
const card = (text, buttons) =>
  html`<div class="offer"><p>${text}</p><div class="chips">${buttons}</div></div>`;

/** One whose only button says it all needs no card. @param {Offer} offer */
const needsCard = ({ title, text, price, chance, dice, ways }) =>
  Boolean(text || price || chance || dice || (title && title !== ways[0]?.label));

/**
 * @param {Offer} offer
 * @param {Figure | null | undefined} chance
 */
const terms = ({ title, price, goal, text }, chance) =>
  html`${title && html`<b>${title}</b>${price && ` for ${price}`}${chance && html`: <b class="figure">${chance.text}</b> ${goal}`}${price || chance || text ? ". " : ""}`}${text && html`<span class="words">${text}</span>`}`;

/**
 * @param {string} check
 * @param {Offer} offer
 * @param {number[]} places
 */
function wayButtons(check, { id, ways, title, text, dice, goal }, places) {
  return ways.map((way) => {
    const take = () => {
      send({ type: "take", check, offer: id, way: way.id, places });
      closeDialog();
    };
    const leadsTo = way.result ?? (way.chance && `${way.chance.text} ${goal ?? ""}`);
    const label = html`${way.label}${leadsTo && html` <small>${leadsTo}</small>`}`;
    return button(label, take, {
      kind: title || text ? "way" : "",
      disabled: dice && !places.length,
    });
  });
}

/**
 * @param {CheckView} view
 * @param {import("./choosing.js").Choice} choice
 */
function choiceCard({ check, tray }, { moment, offer, dice, places }) {
  const asked = { check, offer: offer.id, places: places.toSorted((a, b) => a - b), moment };
  const changed = places.length && places !== dice.suggested;
  const reply = changed ? answer("chance with", { ...asked, entry: tray?.entry }) : null;
  const chance = reply ? !reply.pending && reply.value?.chance : places.length && offer.chance;
  const opened = offer.quiet || tray?.entry.source === "physical";
  return card(
    html`${terms(offer, chance || null)} <span class="aside">Tap dice to choose: ${places.length} of ${dice.most}.</span>`,
    [
      wayButtons(check, offer, places),
      opened ? button("Not now", stopChoosing, { kind: "quiet" }) : nothing,
    ],
  );
}

/**
 * @param {CheckView} view
 * @param {Offer} offer
 */
function offerView(view, offer) {
  const { check, tray } = view;
  const choice = choiceOn(view);
  if (choice?.offer === offer) return choiceCard(view, choice);
  if (offer.dice && offer.ways.length && tray) {
    const choose = () => {
      startChoosing(tray, offer);
      closeDialog();
    };
    return tray.past
      ? nothing
      : card(terms(offer, offer.chance), button("Choose dice", choose, { kind: "way" }));
  }
  const buttons = wayButtons(check, offer, []);
  return needsCard(offer) ? card(terms(offer, offer.chance), buttons) : buttons;
}

/** @param {string} check */
const openQuietOffers = (check) =>
  openDialog(AFTER, () => {
    const view = shownCheck(check);
    return view.tray?.offers.map((offer) => (offer.quiet ? offerView(view, offer) : nothing));
  });

/** Those that are there after most rolls wait behind one button. @param {CheckView} view */
export function offers(view) {
  const { check, tray, barred } = view;
  const all = tray?.offers ?? [];
  const open = all.filter((offer) => !offer.quiet || offer.owed || offer === choiceOn(view)?.offer);
  const cards = open.filter(needsCard);
  const plain = open.filter((offer) => !cards.includes(offer));
  const folded = all.length > open.length && !tray?.past;
  const allow = button(checkOf(check).secondTry, () => send({ type: "allow", check }), {
    kind: "way for-master",
  });
  const lines = open.flatMap(({ ways }) => ways).length + cards.length;
  const lengthy = lines > MOST_LINES_BESIDE_VERDICT;
  if (!open.length && !folded && !barred) return nothing;
  return html`<div class="offers ${cards.length || barred ? "with-cards" : ""} ${lengthy ? "lengthy" : ""}">
    ${cards.map((offer) => offerView(view, offer))}${barred ? card(barred, allow) : nothing}
    ${
      plain.length || folded
        ? html`<div class="chips">${plain.map((offer) => offerView(view, offer))}
      ${folded ? button(AFTER, () => openQuietOffers(check), { icon: "sliders-horizontal" }) : nothing}</div>`
        : nothing
    }
  </div>`;
}
