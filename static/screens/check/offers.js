// What may be done about a result.

import { html, nothing } from "lit-html";
import { checkOf } from "../../catalogue.js";
import { extraAnswer } from "../../engine/query.js";
import { closeDialog, openDialog } from "../../state.js";
import { shownCheck } from "../../store/view.js";
import { button, icon, inputOf, noteList } from "../../widgets/controls.js";
import { send } from "../commands.js";
import { adviceOn, choiceOn, startChoosing, stopChoosing } from "./choosing.js";

const AFTER = "After the roll";
const DECLINE = "no";
const MOST_NAMED = 2;
const MOST_WAYS_KEPT = 2;

/** @type {(text: Markup, buttons: Markup) => Markup} */
const card = (text, buttons) =>
  html`<div class="offer"><p>${text}</p><div class="chips">${buttons}</div></div>`;

/**
 * An offer needs no card if its single button describes it fully.
 * @param {Offer} offer
 */
const needsCard = ({ title, text, price, chance, dice, advised, ways }) =>
  Boolean(text || price || chance || dice || advised || (title && title !== ways[0]?.label));

/**
 * @param {Offer} offer
 * @param {Figure | null | undefined} chance
 */
const terms = ({ title, price, goal, text, dice }, chance) =>
  html`${title && html`<b>${title}</b>${price && ` for ${price}`}${chance && html`: <b class="figure">${chance.text}</b> ${goal}`}${price || chance || text || dice ? ". " : ""}`}${text && html`<span class="words">${text}</span>`}`;

/**
 * @param {string} check
 * @param {Offer} offer
 * @param {number[]} places
 * @param {Advice} [advice]
 */
function wayButtons(check, { id, ways, title, text, dice, goal }, places, advice) {
  return ways.map((way) => {
    const take = () => {
      send({ type: "take", check, offer: id, way: way.id, places });
      closeDialog();
    };
    // The one way of an offer has its figure in the offer's own words.
    const chance = way.chance ?? (ways.length > 1 ? advice?.ways[way.id] : undefined);
    const leadsTo = way.result ?? (chance && `${chance.text} ${goal ?? ""}`);
    const label = html`${way.label}${leadsTo && html` <small>${leadsTo}</small>`}`;
    return button(label, take, {
      kind: title || text ? "way" : "",
      disabled: dice && !places.length && way.id !== DECLINE,
    });
  });
}

/**
 * @param {CheckView} view
 * @param {import("./choosing.js").Choice} choice
 */
function choiceCard({ check, tray }, { moment, offer, dice, places, suggested }) {
  const advice = tray ? adviceOn(tray, offer) : undefined;
  const asked = { check, offer: offer.id, places: places.toSorted((a, b) => a - b), moment };
  const chance =
    places.length &&
    (places === suggested
      ? (offer.chance ?? advice?.chance)
      : extraAnswer("chance with", { ...asked, entry: tray?.entry }).value?.chance);
  const opened = offer.quiet || tray?.entry.source === "physical";
  return card(
    html`${terms(offer, chance || null)} <span class="aside">Tap dice to choose: ${places.length} of ${dice.most}.</span>`,
    [
      wayButtons(check, offer, places, advice),
      opened ? button("Not now", stopChoosing, { kind: "quiet" }) : nothing,
    ],
  );
}

/**
 * @param {CheckView} view
 * @param {Offer} offer
 * @param {Markup} [standIn]
 */
function offerView(view, offer, standIn = nothing) {
  const { check, tray } = view;
  const choice = choiceOn(view);
  if (choice?.offer === offer) return choiceCard(view, choice);
  const advice = tray ? adviceOn(tray, offer) : undefined;
  if (offer.dice && offer.ways.length && tray) {
    const choose = () => {
      startChoosing(tray, offer);
      closeDialog();
    };
    const buttons = [
      wayButtons(check, offer, [], advice).filter((_, at) => offer.ways[at].id === DECLINE),
      button("Choose dice", choose, { kind: "way" }),
    ];
    return tray.past ? nothing : card(terms(offer, offer.chance ?? advice?.chance), buttons);
  }
  const buttons = wayButtons(check, offer, [], advice);
  const chance = offer.chance ?? (offer.ways.length === 1 ? advice?.ways[offer.ways[0].id] : null);
  return needsCard(offer) ? card(terms(offer, chance), [standIn, buttons]) : buttons;
}

/** @type {(check: string, title: string, wanted: (offer: Offer) => unknown, notes?: string[]) => void} */
const openOffers = (check, title, wanted, notes = []) =>
  openDialog(title, () => {
    const view = shownCheck(check);
    return [
      noteList(notes),
      view.tray?.offers.filter(wanted).map((offer) => offerView(view, offer)),
    ];
  });

/**
 * A tray that is short of room shows this in place of a long row of ways.
 * @type {(check: string, offer: Offer) => Markup}
 */
const waysButton = (check, { id, title, ways, dice }) =>
  ways.length > MOST_WAYS_KEPT && !dice
    ? button("Choose…", () => openOffers(check, title || AFTER, (offer) => offer.id === id), {
        kind: "way stand-in",
      })
    : nothing;

/** @type {(offers: Offer[], kind: string) => Markup} */
function hint(offers, kind) {
  const titles = [...new Set(offers.flatMap(({ title, ways }) => title || (ways[0]?.label ?? [])))];
  const text = titles.slice(0, MOST_NAMED).join(", ") + (titles.length > MOST_NAMED ? "…" : "");
  return html`<small class=${kind} aria-hidden="true">${text}</small>`;
}

/**
 * Opens the quiet offers, and any offers and notes that the tray had no room for.
 * @type {(check: string, quiet: Offer[], spare: Offer[], notes: string[]) => Markup}
 */
function afterButton(check, quiet, spare, notes) {
  /** @param {Event} event */
  const open = (event) => {
    const short = inputOf(event).closest("[data-fit~=fewer]");
    const ids = [...quiet, ...(short ? spare : [])].map(({ id }) => id);
    openOffers(check, AFTER, ({ id }) => ids.includes(id), short ? notes : []);
  };
  return html`<button type="button" class="button after ${quiet.length ? "" : "stand-in"}" aria-haspopup="dialog" @click=${open}>
    ${icon("sliders-horizontal")}<span>${AFTER}${hint(quiet, "")}${hint([...spare, ...quiet], "with-spare")}</span></button>`;
}

/**
 * Quiet offers are folded behind one button. All but the first and the debts are `spare`, and join
 * them when the tray is short of room.
 * @param {CheckView} view
 * @param {string[]} notes the tray's own
 */
export function offers(view, notes) {
  const { check, tray, barred } = view;
  const all = tray?.offers ?? [];
  const chosen = choiceOn(view)?.offer;
  const open = all.filter((offer) => !offer.quiet || offer.owed || offer === chosen);
  const quiet = tray?.past ? [] : all.filter((offer) => !open.includes(offer));
  const cards = open.filter(needsCard);
  const plain = open.filter((offer) => !cards.includes(offer));
  const spare = [...cards, ...plain].slice(1).filter((offer) => !offer.owed && offer !== chosen);
  const allow = button(checkOf(check).secondTry, () => send({ type: "allow", check }), {
    kind: "way for-master",
  });
  /** @param {Offer} offer */
  const inSlot = (offer) =>
    html`<div class="offer-slot ${spare.includes(offer) ? "spare" : ""}">${offerView(view, offer, waysButton(check, offer))}</div>`;
  if (!open.length && !quiet.length && !barred) return nothing;
  return html`<div class="offers">
    ${cards.map(inSlot)}${barred ? card(barred, allow) : nothing}${plain.map(inSlot)}
    ${quiet.length || spare.length || notes.length ? afterButton(check, quiet, spare, notes) : nothing}
  </div>`;
}
