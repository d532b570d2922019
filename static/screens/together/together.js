// The shared table's screen and bar, for whichever part this device plays.

import { html, nothing } from "lit-html";
import { state } from "../../state.js";
import { sendFarewells } from "../../sync/farewells.js";
import { resume, session } from "../../sync/session.js";
import { button, icon } from "../../widgets/controls.js";
import { lastCheck } from "../navigation.js";
import { guestBar, onAnswer, onView } from "./guest-bar.js";
import { guestScreen, invitationScreen } from "./guest-screen.js";
import { hostBar } from "./host-bar.js";
import { closeTable, hostScreen } from "./host-screen.js";
import { confirm } from "./parts.js";
import { startScreen } from "./start.js";

session.events = { onView, onAnswer, lastCheck };
resume();
sendFarewells();

export const isAtTable = () => Boolean(session.host ?? session.guest) || session.elsewhere;

/** @type {typeof import("./loader.js").askIfAtTable} */
export function askIfAtTable({ id, name }, remove) {
  if (session.host?.membership.campaign !== id) return remove();
  const words = html`The table plays <bdi>${name}</bdi>. Deleting it closes the table, and every device leaves.`;
  return confirm("Close the table too?", words, "Close and delete", () => {
    closeTable();
    remove();
  });
}

/** @param {Page} page */
export function bar(page) {
  const { host, guest, elsewhere } = session;
  if (host) return hostBar(host, page);
  if (guest) return guestBar(guest, page);
  return elsewhere
    ? html`<div class="banner">${icon("users")}<p>The table is connected in another tab.</p>${button("Use this tab", resume)}</div>`
    : nothing;
}

export function screen() {
  const { host, guest, elsewhere } = session;
  const key = state.route.params.get("key");
  if (elsewhere) return nothing;
  if (key !== null && key !== (host ?? guest)?.membership.invitation) return invitationScreen();
  if (host) return hostScreen(host);
  return guest ? guestScreen(guest) : startScreen();
}
