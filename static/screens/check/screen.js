// One check's screen: set-up, tray and odds.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { checkOf, fullTitle, gameOf, LINE } from "../../catalogue.js";
import { copy } from "../../platform/files.js";
import { linkTo } from "../../platform/history.js";
import { shownCheck } from "../../store/view.js";
import { iconButton, iconLink, tabs } from "../../widgets/controls.js";
import { sharedAddressOf } from "../address.js";
import { pin } from "../lab/actions.js";
import { lineOdds } from "./line-odds.js";
import { lineSetup } from "./line-setup.js";
import { checkOdds } from "./odds.js";
import { rollBar } from "./roll-bar.js";
import { roster } from "./roster.js";
import { askName } from "./saving.js";
import { checkSetup } from "./setup.js";
import { tray } from "./tray.js";

/** @param {Check} check */
function header(check) {
  const { title, checks } = gameOf(check);
  const others = checks.map((c) => ({ label: c.title, address: c.id, current: c === check }));
  return html`<header class="masthead"><h1>${title}</h1></header>
    ${checks.length > 1 ? html`<div class="kinds">${tabs("Kind of check", others)}</div>` : nothing}`;
}

/** @param {CheckView} view */
function tools(view) {
  const { check, settings, rule, refused, secret } = view;
  const { id } = gameOf(checkOf(check));
  return html`<div class="check-tools">
    ${iconButton("bookmark", "Save this check", () => askName(view, view.label || view.name), { disabled: Boolean(refused) })}
    ${iconButton("link", "Copy a link", () => copy(linkTo(sharedAddressOf(view)), "Link"))}
    ${iconButton("pin", "Pin to compare", () => pin({ check, settings, rule }), { disabled: Boolean(refused || secret), kind: "quiet for-master" })}
    ${id === LINE ? nothing : iconLink(rule ? "pencil" : "book-open", rule ? "Edit" : "Rules", `rules/${rule ? check : id}`)}
    ${iconLink("maximize", "Table view", "table")}
  </div>`;
}

/** In lines of the set-up's column. A setting that is picked from a sheet takes another. */
const LINES = { ladder: 3, strip: 3, pips: 1.5, stepper: 1, chips: 1, linebox: 1, matrix: 1 };
const MOST_LINES_OVER_ODDS = 7;

/** A short set-up leaves room for the odds under it, and the tray gets the whole height. @param {Check} check */
function isShort(check) {
  const { panels, draws } = check;
  const tracked = gameOf(check).sheet?.sections.some(({ style }) => style === "track");
  const widgets = panels.flatMap((panel) => (panel.fold ? [] : panel.widgets));
  const picked = draws.reduce((sum, { counted }) => sum + (counted ? 5 : 1), tracked ? 3 : 0);
  return widgets.reduce((sum, { type }) => sum + LINES[type], picked) <= MOST_LINES_OVER_ODDS;
}

/**
 * @param {string} id
 * @returns {Page}
 */
export function checkScreen(id) {
  const check = checkOf(id);
  const view = shownCheck(id);
  const isLine = id === LINE;
  const blank = isLine && !String(view.settings.text).trim();
  const { headline, details } = (isLine ? lineOdds : checkOdds)(view);
  const body = html`<div class="check-screen ${isLine ? "line" : isShort(check) ? "short" : ""}">
    ${header(check)}${tools(view)}${roster(view)}
    <section class="setup" aria-label="Set-up" tabindex="0">
      ${isLine ? lineSetup(view, blank) : checkSetup(view)}
    </section>
    ${tray(view, blank)}
    <div class="thumb">${headline}${keyed(id, rollBar(view, blank))}</div>
    <section class="odds" aria-label="Odds" tabindex="0">${details}</section>
  </div>`;
  return { title: fullTitle(check), hue: gameOf(check).hue, body };
}
