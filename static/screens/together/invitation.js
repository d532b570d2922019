// The code and the link to join by. They are made as they are shown, since the laptop that serves
// the table may have another address than last week.

import { html, nothing, svg } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { encode } from "uqr";
import { copy } from "../../platform/files.js";
import { linkTo } from "../../platform/history.js";
import { redraw } from "../../state.js";
import { hostsNotice, isOwn, OWN_PATH, relayFrom } from "../../sync/brokers.js";
import { keepMembership } from "../../sync/membership.js";
import { button, fold, select } from "../../widgets/controls.js";

const ASK_EVERY_MS = 3000;

/** Where the laptop says that others find the site. @type {string[] | null} */
let sites = null;
let asking = false;
let chosen = "";

/** @param {string} address */
const isLocal = (address) => /^(localhost|127\.|\[::1\])/.test(new URL(address).hostname);

/** It goes on asking for as long as the code is drawn. */
async function askLaptop() {
  asking = true;
  const { relay, site, others = [] } = await hostsNotice();
  sites = relay ? [site ?? [], others].flat() : (sites ?? []);
  redraw();
  setTimeout(() => {
    asking = false;
    redraw();
  }, ASK_EVERY_MS);
}

/** Null until it is known. @param {string} relay */
function siteForOthers(relay) {
  if (!isOwn(relay) || !isLocal(location.href)) return location.href;
  if (!asking) askLaptop();
  return sites && (sites.includes(chosen) ? chosen : (sites[0] ?? location.href));
}

/** @param {string} address */
function code(address) {
  const { size, data } = encode(address, { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label="QR code of the table’s link">${svg`<path d=${squares.join("")}/>`}</svg>`;
}

/** @param {string} site */
function otherAddresses(site) {
  if (!sites || sites.length < 2) return nothing;
  /** @type {[string, string][]} */
  const options = sites.map((each) => [each, new URL(each).host]);
  /** @param {string} choice */
  const choose = (choice) => {
    chosen = choice;
    redraw();
  };
  const body = () =>
    html`<p class="aside">This computer is on several networks. Choose its address on the phones’ one.</p>
      ${select("This computer’s address", options, site, choose)}`;
  return fold("other addresses", "If phones cannot open it", body);
}

/** @param {import("../../sync/host.js").Host} host */
export function invitationCard({ membership }) {
  const site = siteForOthers(membership.relay);
  if (!site) return html`<section class="card"></section>`;
  const relay = isOwn(membership.relay) ? relayFrom(OWN_PATH, site) : membership.relay;
  const link = linkTo(
    `together?${new URLSearchParams({ key: membership.invitation, relay })}`,
    site,
  );
  if (link !== membership.link) keepMembership(Object.assign(membership, { link }));
  const remedy = isOwn(membership.relay)
    ? html`To let phones in, join their Wi-Fi and run <code>oddsbones serve --table --host 0.0.0.0</code>`
    : "Phones need an address for Oddsbones that they can open too: start the table from there.";
  return html`<section class="card stack invite"><h2>Scan to join</h2>
    ${guard([link], () => code(link))}
    ${button("Copy the link", () => copy(link, "Link"), { icon: "link" })}
    ${isLocal(site) ? html`<p class="aside">This link works on this computer only. ${remedy}</p>` : otherAddresses(site)}
  </section>`;
}
