// A player's bar: whether they are connected, what is asked of them, and the table's last roll.

import { html, nothing } from "lit-html";
import { checkOf, checks, fullTitle } from "../../catalogue.js";
import { diceFell } from "../../platform/feedback.js";
import { state, tell } from "../../state.js";
import { campaigns } from "../../store/campaigns.js";
import { openCampaign } from "../../store/play.js";
import { preference } from "../../store/preferences.js";
import { shownCheck } from "../../store/view.js";
import { VERSION } from "../../sync/messages.js";
import { leave, session } from "../../sync/session.js";
import { plural } from "../../text.js";
import { button, icon, link } from "../../widgets/controls.js";
import { exactAddressOf } from "../address.js";
import { announce } from "../commands.js";
import { debtCard } from "../debts.js";
import { go, turnToPlayedGame } from "../navigation.js";
import { briefly, confirm, connectionLink, rollerOf, updateButton } from "./parts.js";

/** @typedef {import("../../sync/guest.js").Guest} Guest */

/** @param {Answer} answer */
export const onAnswer = ({ said }) => announce({ said, rows: [] }, { dice: {} });

/**
 * @param {View} view
 * @param {View | null} before
 */
export function onView({ own, latest, unfinished }, before) {
  const { guest } = session;
  if (!guest || !own) return;
  if (!before) openCampaign(guest.campaign);
  if (!before && guest.membership.watching) go("table");
  if (campaigns.open !== guest.campaign) return;
  if (!before) {
    guest.show();
    if (!checks.has(state.route.path)) turnToPlayedGame();
  }
  const { asked } = own;
  const isNew = asked && asked.revision !== before?.own?.asked?.revision;
  if (isNew && !unfinished.length && state.route.path !== asked.check) go(asked.check);
  /** @param {TrayView} [roll] */
  const moment = (roll) => `${roll?.entry.id} ${roll?.entry.throws.length}`;
  if (before && latest?.entry.source === "rolled" && moment(latest) !== moment(before.latest)) {
    diceFell(preference("sound", false), preference("vibration", false));
  }
  const { reply } = own;
  if (!before || !reply || reply.revision === before.own?.reply?.revision) return;
  if (reply.check && !unfinished.length && state.route.path !== reply.check) go(reply.check);
  tell(reply.text);
}

/** Why the table does not answer, or "" if it does. @param {Guest} guest */
export function trouble({ connection, answered, standing, settling, version }) {
  if (connection.refusal) return connection.refusal;
  if (connection.up && answered && standing === "other version") {
    return version > VERSION
      ? "This device has an older version of Oddsbones than the game master’s, and needs its update to play."
      : "The game master’s device has an older version of Oddsbones, and needs its update to play.";
  }
  if (connection.up && answered)
    return standing === "away" ? "The game master has stepped away." : "";
  if (settling) return "";
  // A socket can look open for some time after its network has gone.
  const online = connection.up && navigator.onLine;
  return online ? "The game master’s device does not answer." : "This device is cut off.";
}

/** @param {Guest} guest */
const isBehind = ({ answered, version }) => answered && version > VERSION;

/** @param {Guest} guest */
function leaveButton({ view, waiting }) {
  const lost = waiting.length ? " Taps that wait are dropped." : "";
  const words = `To come back, you will need the game master’s code.${lost} Your own campaigns stay.`;
  const ask = () => confirm("Leave the table?", words, "Leave the table", leave);
  return button("Leave", view ? ask : leave);
}

/**
 * The same numbers, in this device's own campaign. Queued rolls are withdrawn, or they would be
 * rolled twice.
 * @param {Guest} guest
 */
function rollAlone(guest) {
  const { path } = state.route;
  const { check, settings, rule } = shownCheck(path);
  const address = checks.has(path) && exactAddressOf({ check, settings, rule });
  guest.withdrawRolls();
  openCampaign(guest.membership.campaign);
  go(address || "dice");
}

/** @param {View} view */
function news({ own, latest }) {
  const { asked, pleas = [] } = own ?? {};
  if (pleas.length)
    return html`<i>Asking for ${pleas.length > 1 ? `${pleas.length} things` : pleas[0].text}…</i>`;
  if (asked) {
    return asked.check === state.route.path
      ? html`<b class="asked">You are asked for this check</b>`
      : link(`Asked for: ${fullTitle(checkOf(asked.check))}`, asked.check, { kind: "primary" });
  }
  return latest && html`<bdi>${rollerOf(latest.entry)}</bdi>${briefly(latest)}`;
}

/** The oldest debt that is this player's to settle, unless the screen shows it. @param {View} view */
function debtBanner({ debts, check: { check, tray } }) {
  const inTray =
    state.route.path === check && tray?.offers.some(({ owed }) => owed) && tray.entry.id;
  const debt = debts.find(({ id, offers }) => offers.length && id !== inTray);
  return debt ? html`<div class="banner choice" role="alert">${debtCard(debt)}</div>` : nothing;
}

/**
 * @param {Guest} guest
 * @param {Page} page
 */
export function guestBar(guest, page) {
  const { view, connected, waiting, membership, campaign } = guest;
  const queued = waiting.length ? ` ${plural(waiting.length, "tap waits", "taps wait")}.` : "";
  const here = state.route.path === "together";
  const [problem, update] = [trouble(guest), isBehind(guest) ? updateButton() : nothing];
  if (!view) {
    return here
      ? nothing
      : html`<div class="banner"><p>${problem || "You have asked to join a table."}</p>
        <div class="chips">${link("See", "together")}${leaveButton(guest)}</div></div>`;
  }
  if (campaigns.open !== campaign) {
    const table = connected ? "The table is connected." : problem;
    return html`<div class="banner" data-testid="connection">${icon("dices")}<p>You are rolling alone. ${table}${queued}</p>
      <div class="chips">${button("Back to the table", () => openCampaign(campaign), { kind: connected ? "primary" : "" })}${leaveButton(guest)}</div></div>`;
  }
  const kind = membership.watching ? "player watching" : "player";
  if (problem) {
    return html`<div class="table-bar banner alarm ${kind}" role="alert" data-testid="connection">${icon("wifi-off")}
      <p>${problem}${queued}</p><div class="chips">${update}${membership.watching ? nothing : button("Roll alone", () => rollAlone(guest))}${leaveButton(guest)}</div></div>`;
  }
  if (page.bare) return html`<div class="table-bar ${kind}" hidden></div>`;
  return html`<section class="table-bar ${kind}" aria-label="Shared table">
    ${connectionLink(connected, connected ? "Connected" : `Connecting…${queued}`)}
    <p class="brief" data-testid="table-news" aria-live="polite">${news(view)}</p>
  </section>${debtBanner(view)}`;
}
