// The latest roll, to be read from the far side of the table.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { findGame, LINE, TOOL_HUE } from "../../catalogue.js";
import { latestView, shownCheck } from "../../store/view.js";
import { button, link } from "../../widgets/controls.js";
import { felt } from "../../widgets/dice/felt.js";
import { roll, waitsForChoice, wantsFaces } from "../check/actions.js";
import { progressOf, sceneOf } from "../check/tray.js";
import { lastCheck } from "../navigation.js";

/** Each price that the roller could still pay, and each choice. @param {Offer[]} offers */
const prices = (offers) =>
  offers
    .filter(({ price, advised, quiet, ways }) => (price || advised) && !quiet && ways.length)
    .map(
      ({ title, price, chance, goal }) =>
        `${price ? `${title} for ${price}` : `On offer: ${title}`}${chance ? `: ${chance.text} ${goal}` : ""}`,
    );

/** @param {TrayView} latest */
function result(latest) {
  const { character, player, label, title, summary, notes } = latest.entry;
  const remarks = [...notes, ...prices(latest.offers)];
  return html`<p class="summary">${[(character ?? player)?.name, label || title, summary].filter(Boolean).join(" · ")}</p>
    <div class="felt">${felt({ ...sceneOf(latest), captioned: true })}</div>
    <div>${progressOf(latest)}${remarks.length ? html`<p class="reason">${remarks.join(" · ")}</p>` : nothing}</div>`;
}

/**
 * What Roll would throw, where the roll on show does not say it already.
 * @param {CheckView} view
 * @param {TrayView} [latest]
 */
function next({ tray, roller, preview, refused }, latest) {
  const isShown =
    tray?.entry.id === latest?.entry.id && (tray?.need || tray?.entry.summary === preview?.summary);
  const words =
    refused?.message ??
    [roller?.name, preview?.summary, ...(preview?.notes ?? [])].filter(Boolean).join(" · ");
  return (latest && isShown && !tray?.past) || !words
    ? nothing
    : html`<p class="aside" data-testid="next">Next: ${words}</p>`;
}

/** @param {CheckView} view */
function rollButton(view) {
  if (view.check === LINE && !String(view.settings.text).trim()) return nothing;
  if (waitsForChoice(view)) return link("Make the choice", view.check);
  if (wantsFaces(view)) return link("Enter the faces", view.check, { icon: "hand" });
  return button("Roll", () => roll(view), { icon: "dices", kind: "primary" });
}

/** @returns {Page} */
export function tableScreen() {
  const { latest, own } = latestView() ?? {};
  const view = shownCheck(lastCheck());
  const rolls = !own?.watching;
  const body = html`<div class="tray far">
    <h1 class="unseen">Table view</h1>
    <div role="status">${latest ? keyed(latest.entry.id, result(latest)) : html`<p class="summary">The next roll shows here.</p>`}</div>
    <div class="chips">${rolls ? next(view, latest) : nothing}${link("Back", lastCheck(), { icon: "x" })}${rolls ? rollButton(view) : nothing}</div>
  </div>`;
  const hue = findGame(latest?.entry.game ?? "")?.hue ?? TOOL_HUE;
  return { title: "Table view", hue, body, bare: true, seat: { latest: true } };
}
