// Starting, joining, resuming and leaving a table.

import { complain, redraw, tell } from "../state.js";
import { anotherCampaign, campaigns } from "../store/campaigns.js";
import { openCampaign, request } from "../store/play.js";
import { isRemote } from "../store/remote.js";
import { hostsNotice, readBroker } from "./brokers.js";
import { Guest } from "./guest.js";
import { Host } from "./host.js";
import { isInvitation, masterOf, newInvitation, newPrivateKey, seatKey } from "./keys.js";
import { keepMembership, readMembership, tabs } from "./membership.js";

/** @typedef {import("./membership.js").Membership} Membership */

const ENDINGS = {
  removed: "The game master has not kept your seat at the table.",
  closed: "The game master has closed the table.",
  deleted: "The table is closed, since its campaign was deleted.",
};

export const session = {
  /** @type {Host | null} */
  host: null,
  /** @type {Guest | null} */
  guest: null,
  /** Set while another tab has the connection. */
  elsewhere: false,
  /** @type {Pick<Guest["events"], "onView" | "onAnswer" | "lastCheck">} */
  events: { onView() {}, onAnswer() {}, lastCheck: () => "" },
};

function letGo() {
  (session.host ?? session.guest)?.stop();
  Object.assign(session, { host: null, guest: null, elsewhere: false });
  redraw();
}

/** A site that names a broker forbids any other, so a table must move with it. @param {Membership} membership */
async function followSite(membership) {
  const { relay = "" } = await hostsNotice();
  if (membership !== (session.host ?? session.guest)?.membership || !/^wss?:/.test(relay)) return;
  const named = readBroker(relay);
  if (named !== membership.relay) take({ ...membership, relay: named });
}

/** @param {Membership} membership */
function sitDown(membership) {
  // Until this page is updated, its policy may forbid the site's new broker.
  const onDown = () => followSite(membership).catch(() => {});
  /** @param {keyof typeof ENDINGS} why */
  const onEnd = (why) => {
    leave({ dismissed: true });
    tell(ENDINGS[why], { label: "OK", run() {} });
  };
  if (membership.role === "guest")
    session.guest = new Guest(membership, { ...session.events, onEnd, onDown });
  else session.host = new Host(membership, { onDown, onDeleted: () => onEnd("deleted") });
}

/** Reconnects to this device's table, if it has one. */
export function resume() {
  letGo();
  const membership = readMembership();
  try {
    if (membership) sitDown(membership);
  } catch {
    keepMembership(null);
    complain("This device’s place at a table could not be read. Start or join one again.");
  }
  if (session.host ?? session.guest) tabs.postMessage("taken");
  if (!session.guest && isRemote(campaigns.open)) openCampaign(anotherCampaign());
}

tabs.onmessage = ({ data }) => {
  if (data === "free") return session.elsewhere && resume();
  letGo();
  session.elsewhere = readMembership() !== null;
};
// The tab that is in use takes over the connection.
for (const type of ["focus", "pointerdown", "keydown"]) {
  addEventListener(type, () => session.elsewhere && resume(), true);
}
addEventListener("pagehide", () => (session.host ?? session.guest) && tabs.postMessage("free"));

/** @param {Membership} membership */
function take(membership) {
  if (!keepMembership(membership))
    throw new Error("A table needs storage, which is blocked or full here.");
  resume();
}

/** @param {string} relay as this device reaches the broker */
export async function start(relay) {
  const [address, privateKey] = [readBroker(relay), newPrivateKey()];
  await request({ type: "clear table" }); // A backup may have brought old seats along.
  if (readMembership()) return;
  const [invitation, campaign] = [newInvitation(privateKey), campaigns.open];
  take({ role: "host", invitation, relay: address, privateKey, campaign, starts: 0 });
}

/**
 * Throws for a link that cannot work.
 * @param {URLSearchParams} params
 */
export function readInvitation(params) {
  const [invitation, relay] = [params.get("key")?.trim() ?? "", params.get("relay") ?? ""];
  try {
    if (!isInvitation(invitation) || !relay) throw new Error();
    seatKey(invitation, newPrivateKey(), masterOf(invitation));
  } catch {
    throw new Error("This link to a table is cut off or damaged. Ask for it again.");
  }
  return { invitation, relay: readBroker(relay) };
}

/**
 * @param {ReturnType<typeof readInvitation>} table
 * @param {string} name
 * @param {boolean} watching
 */
export function join(table, name, watching) {
  leave();
  const own = { privateKey: newPrivateKey(), campaign: campaigns.open, starts: 0 };
  take({ role: "guest", ...table, ...own, name, watching });
}

/** A guest goes back to their own campaign, and a host closes the table. */
export function leave({ dismissed = false } = {}) {
  const { host, guest } = session;
  host?.close();
  guest?.close(dismissed);
  if (guest && isRemote(campaigns.open)) openCampaign(guest.membership.campaign);
  keepMembership(null);
  letGo();
  tabs.postMessage("ended");
}
