// Loads the shared table's code on first use. The rest of the page imports only this file.

import { html, nothing } from "lit-html";
import { TOOL_HUE } from "../../catalogue.js";
import { messageOf, redraw } from "../../state.js";
import { campaigns } from "../../store/campaigns.js";
import { readLocal, STORAGE_NAME } from "../../store/local.js";
import { isRemote } from "../../store/remote.js";
import { link } from "../../widgets/controls.js";
import { problemNote } from "../../widgets/waiting.js";

/** @type {typeof import("./together.js") | undefined} */
let together;
let wanted = false;
let problem = "";

async function load() {
  if (wanted) return;
  wanted = true;
  try {
    together = await import("./together.js");
  } catch (cause) {
    problem = `The shared table could not be loaded (${messageOf(cause)}). Reload the page.`;
  }
  redraw();
}

/** A table that was closed while its connection was down has not told its players yet. */
const owesFarewell = [readLocal("farewells")].flat().some((each) => each?.due <= Date.now());
let isMember = readLocal("table") !== null;
addEventListener("storage", ({ key, newValue }) => {
  if (key === `${STORAGE_NAME} table`) isMember = newValue !== null;
});

/** It is outside the part that scrolls, so it is always in view and covers nothing. @param {Page} page */
export function tableBar(page) {
  if (isMember || owesFarewell || isRemote(campaigns.open)) load();
  if (!together?.isAtTable() && !problem) return nothing;
  return html`<aside class="table-top" aria-label="At the table">${together?.bar(page) ?? problemNote(problem)}</aside>`;
}

/**
 * Deleting a campaign closes its table, so the user is asked first.
 * @param {Named} campaign
 * @param {() => unknown} remove
 * @returns {unknown}
 */
export const askIfAtTable = (campaign, remove) =>
  together ? together.askIfAtTable(campaign, remove) : remove();

/** @returns {Page} */
export function togetherScreen() {
  load();
  const body = html`<header class="heading"><h1>Shared table</h1></header>${together?.screen()}`;
  return { title: "Shared table", hue: TOOL_HUE, body };
}

export const tableLink = () =>
  together?.isAtTable()
    ? nothing
    : link("Start a table", "together?start", { icon: "qr-code", kind: "quiet" });
