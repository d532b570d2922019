// One check's screen: set-up, tray and odds.

import { html, nothing } from "lit-html";
import { pin } from "../../actions/lab.js";
import { requestOf } from "../../actions/picks.js";
import { saveCheck } from "../../actions/repeats.js";
import { exactAddressOf } from "../../address.js";
import { fullTitle, gameOf, LINE } from "../../catalogue.js";
import { answer } from "../../engine/query.js";
import { copy } from "../../platform/files.js";
import { linkTo } from "../../platform/history.js";
import { closeDialog, openDialog } from "../../state.js";
import { iconButton, link, tabs, textForm } from "../../widgets/controls.js";
import { lineOdds } from "./line-odds.js";
import { lineSetup } from "./line-setup.js";
import { checkOdds } from "./odds.js";
import { rollBar } from "./roll-bar.js";
import { roster } from "./roster.js";
import { checkSetup } from "./setup.js";
import { tray } from "./tray.js";

/** @param {Desk} desk */
function askName(desk) {
  /** @param {string} name */
  const save = (name) => saveCheck(desk, name).then(closeDialog);
  openDialog("Save this check", () => [
    html`<p>It gets a button above the set-up, which rolls it in one tap.</p>`,
    textForm("Name", "Save", save, { start: desk.label }),
  ]);
}

/**
 * @param {Desk} desk
 * @param {boolean} blank there is no check yet to save or share
 */
function header(desk, blank) {
  const { id, title, checks } = gameOf(desk.check);
  const request = requestOf(desk);
  const others = checks.map((c) => ({ label: c.title, address: c.id, current: c === desk.check }));
  return html`<header class="heading">
    <h1>${title}</h1>
    ${checks.length > 1 ? tabs("Kind of check", others) : nothing}
    <div class="heading-tools">
      ${iconButton("bookmark", "Save this check", () => askName(desk), { disabled: blank })}
      ${iconButton("link", "Copy a link", () => copy(linkTo(exactAddressOf(request)), "Link"))}
      ${iconButton("pin", "Pin to compare", () => pin(request), { disabled: blank || request.hidden })}
      ${id === LINE ? nothing : link("Rules", `rules/${id}`, { icon: "book-open", kind: "quiet compact" })}
      ${link("Table view", "table", { icon: "maximize", kind: "quiet compact" })}
    </div>
  </header>`;
}

/**
 * @param {Desk} desk
 * @returns {Page}
 */
export function checkScreen(desk) {
  const { check, settings } = desk;
  const isLine = check.id === LINE;
  const blank = isLine && !String(settings.text).trim();
  const request = requestOf(desk);
  // A slot of its own, so that odds which could be read back never linger once a DC is hidden.
  const preview = blank ? undefined : answer("preview", request, `${check.id} ${request.hidden}`);
  // The parser loads on first use, which may as well be while the line is still empty.
  if (blank) answer("preview", { check: LINE, settings: { text: "0" } }, "warm-up");
  const { headline, details } = (isLine ? lineOdds : checkOdds)(desk, preview);
  const widgets = check.panels.flatMap((panel) => panel.widgets.map(({ type }) => type));
  const layout = isLine ? "line" : widgets.includes("matrix") ? "broad" : "";
  const body = html`${header(desk, blank)}
    <div class="desk ${layout}">
      ${roster(desk)}
      <section class="setup card" aria-label="Set-up" tabindex="0">
        ${isLine ? lineSetup(desk, preview) : checkSetup(desk, preview?.value)}
      </section>
      ${tray(desk, preview)}
      <section class="odds" aria-label="Odds" tabindex="0">${details}</section>
      <div class="thumb">${headline}${rollBar(desk, preview)}</div>
    </div>`;
  return { title: fullTitle(check), hue: gameOf(check).hue, body };
}
