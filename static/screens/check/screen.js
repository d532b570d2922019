// One check's screen: set-up, tray and odds.

import { html, nothing } from "lit-html";
import { checkOf, fullTitle, gameOf, LINE } from "../../catalogue.js";
import { copy } from "../../platform/files.js";
import { linkTo } from "../../platform/history.js";
import { shownCheck } from "../../store/view.js";
import { iconButton, link, tabs } from "../../widgets/controls.js";
import { exactAddressOf } from "../address.js";
import { pin } from "../lab/actions.js";
import { lineOdds } from "./line-odds.js";
import { lineSetup } from "./line-setup.js";
import { checkOdds } from "./odds.js";
import { rollBar } from "./roll-bar.js";
import { roster } from "./roster.js";
import { askName } from "./saving.js";
import { checkSetup } from "./setup.js";
import { tray } from "./tray.js";

/** @param {CheckView} view */
function header(view) {
  const { check, settings, refused, secret } = view;
  const { id, title, checks } = gameOf(checkOf(check));
  const others = checks.map((c) => ({ label: c.title, address: c.id, current: c.id === check }));
  return html`<header class="heading">
    <h1>${title}</h1>
    ${checks.length > 1 ? tabs("Kind of check", others) : nothing}
    <div class="heading-tools">
      ${iconButton("bookmark", "Save this check", () => askName(check, view.label || view.name), { disabled: Boolean(refused) })}
      ${iconButton("link", "Copy a link", () => copy(linkTo(exactAddressOf(view)), "Link"))}
      ${iconButton("pin", "Pin to compare", () => pin({ check, settings }), { disabled: Boolean(refused || secret) })}
      ${id === LINE ? nothing : link("Rules", `rules/${id}`, { icon: "book-open", kind: "quiet compact" })}
      ${link("Table view", "table", { icon: "maximize", kind: "quiet compact" })}
    </div>
  </header>`;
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
  const widgets = check.panels.flatMap((panel) => panel.widgets.map(({ type }) => type));
  const layout = isLine ? "line" : widgets.includes("matrix") ? "broad" : "";
  const body = html`${header(view)}
    <div class="desk ${layout}">
      ${roster(view)}
      <section class="setup card" aria-label="Set-up" tabindex="0">
        ${isLine ? lineSetup(view, blank) : checkSetup(view)}
      </section>
      ${tray(view, blank)}
      <section class="odds" aria-label="Odds" tabindex="0">${details}</section>
      <div class="thumb">${headline}${rollBar(view, blank)}</div>
    </div>`;
  return { title: fullTitle(check), hue: gameOf(check).hue, body };
}
