// The game master's bar: who is there, what they rolled, and what they wait for.

import { html, nothing } from "lit-html";
import { checkOf, checks, fullTitle } from "../../catalogue.js";
import { closeDialog, complain, openDialog, state } from "../../state.js";
import { campaigns } from "../../store/campaigns.js";
import { openCampaign } from "../../store/play.js";
import { latestView, shownCheck } from "../../store/view.js";
import { VERSION, versionOf } from "../../sync/messages.js";
import { folded } from "../../text.js";
import { button, icon, noteList } from "../../widgets/controls.js";
import { mistakeOnScreen } from "../../widgets/stepper.js";
import { send } from "../commands.js";
import { briefly, connectionLink, updateButton } from "./parts.js";

/** @typedef {import("../../sync/host.js").Host} Host */
/** @typedef {import("../../sync/host.js").Caller} Caller */

/** @type {(name: string, text: Markup, buttons?: Markup) => Markup} */
const banner = (name, text, buttons) =>
  html`<div class="banner" aria-live="polite">${icon(name)}<p>${text}</p>${buttons && html`<div class="chips">${buttons}</div>`}</div>`;

/** @param {Host} host */
function status(host) {
  const { connection, seats } = host;
  if (!connection.up)
    return connectionLink(false, connection.up === null ? "Connecting…" : "No connection");
  const here = seats.filter(({ id }) => host.isConnected(id)).length;
  return connectionLink(true, seats.length ? `${here} of ${seats.length} here` : "Nobody yet");
}

/** @type {(host: Host, caller: Caller) => Markup} */
function knock(host, caller) {
  const [name, watching] = [String(caller.call.name), Boolean(caller.call.watching)];
  const wish = watching ? "asks to show the table" : "asks to join";
  const old = host.seats.find(
    (seat) => folded(seat.name) === folded(name) && !host.isConnected(seat.id),
  );
  const back = () => old && host.reseat(caller, old).catch(complain);
  return banner("users", html`<b><bdi>${name.slice(0, 80)}</bdi></b> ${wish}.`, [
    old ? button("Same seat", back, { kind: "primary" }) : nothing,
    button("Admit", () => host.admit(caller).catch(complain), { kind: old ? "" : "primary" }),
    button("Turn away", () => host.remove(caller.id)),
  ]);
}

/** @param {Caller} caller */
function otherVersion({ call }) {
  const name = html`<b><bdi>${String(call.name).slice(0, 80)}</bdi></b>`;
  const isNewer = versionOf(call.version) > VERSION;
  const words = isNewer
    ? html`${name} has a newer version of Oddsbones. This device needs its update.`
    : html`${name} has an older version of Oddsbones, and needs its update to play.`;
  return banner("triangle-alert", words, isNewer ? updateButton() : undefined);
}

/** @param {Host} host */
function requests(host) {
  const { refusal } = host.connection;
  const refused = refusal && state.route.path !== "together" ? [banner("wifi-off", refusal)] : [];
  const knocks = host.withStanding("waiting").map((caller) => knock(host, caller));
  const strangers = host.withStanding("other version").map(otherVersion);
  const pleas = host.seats.flatMap(({ id: seat, name, pleas }) =>
    pleas.map(({ plea, text }) =>
      banner("dices", html`<b><bdi>${name}</bdi></b> asks for ${text}.`, [
        button("Allow", () => send({ type: "grant", seat, plea, granted: true }), {
          kind: "primary",
        }),
        button("Not this time", () => send({ type: "grant", seat, plea, granted: false })),
      ]),
    ),
  );
  return [...refused, ...knocks, ...strangers, ...pleas];
}

/** What the game master may do about a seat's last roll. @param {SeatView} seat */
function calls({ id: seat, roll, barred }) {
  if (!roll) return [];
  const { check } = roll.entry;
  /** @type {(label: string, action: StepIn["action"]) => Markup} */
  const call = (label, action) => button(label, () => send({ type: "step in", seat, action }));
  return [
    ...roll.offers.map(
      ({ id: offer, text, ways }) =>
        html`${text && html`<p>${text}</p>`}<div class="chips">${ways.map(({ id: way, label }) => call(label, { type: "take", check, offer, way, places: [] }))}</div>`,
    ),
    barred && html`<p>${barred}</p>${call(checkOf(check).secondTry, { type: "allow", check })}`,
    roll.need && call("Abandon their check", { type: "abandon", check }),
  ].filter(Boolean);
}

/**
 * @param {Host} host
 * @param {SeatView} seat
 */
function showSeat(host, { id, name }) {
  openDialog(name, () => {
    const seat = host.seats.find((each) => each.id === id);
    if (!seat?.roll) return html`<p>No roll yet.</p>`;
    const { character, title, summary } = seat.roll.entry;
    return html`<p class="aside">${[character?.name, title, summary].filter(Boolean).join(" · ")}</p>
      <p class="brief">${briefly(seat.roll)}</p><p>${[seat.roll.entry.verdict?.detail, seat.roll.entry.reason].filter(Boolean).join(". ")}</p>
      ${noteList(seat.roll.entry.notes)}
      ${seat.roll.entry.changes.map(({ text }) => html`<p>${text}</p>`)}${calls(seat)}`;
  });
}

/**
 * @param {Host} host
 * @param {SeatView} seat
 */
function seatChip(host, seat) {
  const { name, roll, asked } = seat;
  const isLatest = roll?.entry.id === latestView()?.latest?.entry.id;
  const news = asked && !roll?.need ? html`<i>asked…</i>` : roll && briefly(roll, isLatest);
  const offers = roll?.offers.filter(({ quiet, ways }) => !quiet && ways.length) ?? [];
  const isCall = seat.barred || offers.some(({ by }) => by === "master");
  const open = roll?.need ? "" : isCall ? "your call" : offers.length ? "to settle" : "";
  return html`<button type="button" class="button chip brief ${host.isConnected(seat.id) ? "" : "absent"}"
    data-testid="seat" @click=${() => showSeat(host, seat)}>
    <bdi>${name}</bdi>${host.isConnected(seat.id) ? nothing : html`<i>${host.absenceOf(seat.id)}</i>`}${news}
    ${open ? html`<span class="count">${open}</span>` : nothing}</button>`;
}

/**
 * @param {string} check
 * @param {SeatView[]} players
 */
function askFor(check, players) {
  /** @param {SeatView[]} whom */
  const ask = (whom) => {
    closeDialog();
    return send({ type: "ask", check, seats: whom.map(({ id }) => id) });
  };
  if (mistakeOnScreen()) return complain(`Nobody was asked. ${mistakeOnScreen()}`);
  if (players.length === 1) return ask(players);
  /** @param {SeatView} seat */
  const one = (seat) =>
    button([seat.name, ...seat.characters.map(({ name }) => ` · ${name}`)], () => ask([seat]));
  return openDialog(`Ask for ${fullTitle(checkOf(check))}`, () => [
    button("Everyone", () => ask(players), { kind: "primary" }),
    players.map(one),
  ]);
}

/** @param {SeatView[]} players */
function checkTools(players) {
  const { path: check } = state.route;
  if (!checks.has(check)) return nothing;
  const up = latestView()?.screened ?? false;
  const { entry, need } = shownCheck(check).tray ?? {};
  return html`${entry?.private && !need ? button("Show the players", () => send({ type: "disclose", entry }), { icon: "eye", kind: "quiet compact" }) : nothing}
    ${button("Secret rolls", () => send({ type: "screen", up: !up }), { icon: "eye-off", kind: "chip compact", pressed: up })}
    ${button("Ask", () => askFor(check, players), { icon: "send", kind: "primary", disabled: !players.length })}`;
}

/**
 * @param {Host} host
 * @param {Page} page
 */
export function hostBar(host, page) {
  const { campaign } = host.membership;
  if (campaigns.open !== campaign) {
    const back = button("Back to the table", () => openCampaign(campaign));
    return banner("users", "The table waits while another campaign is open.", back);
  }
  const players = host.seats.filter(({ watching }) => !watching);
  const bar = html`<section class="table-bar" aria-label="Shared table">${status(host)}
    <div class="seats">${players.map((seat) => seatChip(host, seat))}</div>${checkTools(players)}</section>`;
  return html`${(page.bare && host.connection.up) || state.route.path === "together" ? nothing : bar}${requests(host)}`;
}
