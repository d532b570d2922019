// The game master's end: it hands each seat's commands to Python, and sends each seat its view.

import { ask } from "../engine/engine.js";
import { redraw, state } from "../state.js";
import { campaigns } from "../store/campaigns.js";
import { catchUp, listeners, request, viewIsDue } from "../store/play.js";
import { latestView } from "../store/view.js";
import { isOwn } from "./brokers.js";
import { Connection } from "./connection.js";
import { addFarewell } from "./farewells.js";
import { roomOf, seatKey, unseal } from "./keys.js";
import { keepMembership } from "./membership.js";
import {
  CALL_EVERY_MS,
  MOST_CALL_BYTES,
  NOTHING,
  SILENCE_MS,
  VERSION,
  versionOf,
} from "./messages.js";
import { sharedPage } from "./pages.js";
import { Replies } from "./replies.js";

/**
 * A device that has called.
 * @typedef {object} Caller
 * @property {string} id
 * @property {Uint8Array} key
 * @property {GuestCall} call its latest
 * @property {boolean} [fresh] that call was made just now
 * @property {number} time when it was last known to be there
 * @property {string} [look] where it looked when it was last served
 * @property {string} [ticket] the last command that it sent
 * @property {boolean} [busy] a command of its is being carried out
 * @property {string} shown the latest view that was made for it
 * @property {number} sent the count of the reply that the latest view went in
 * @property {{ id: number, sent?: number }} [page] the page that it last asked for
 * @property {{ view?: { view: View, log: string }, page?: LogPage }} unsent
 * @property {string} [notice]
 */

const MOST_CALLERS = 64;
/** For so long, a phone that missed the closing can still learn of it. */
const CLOSED_KEPT_MS = 30 * 24 * 3600_000;
/** The first version does not look for its update, but shows what it is sent. */
const UPDATE_BY_HAND = "This device is behind. Reload the page, and tap “Update now” if it shows.";

/** @param {unknown} id */
const ticketOf = (id) => String(id).slice(0, 64);

export class Host {
  /** @type {Map<string, Caller>} */
  callers = new Map();
  /** Those whose view may be out of date. @type {Set<Caller>} */
  #due = new Set();
  #sending = false;
  #revision = -1;
  #presence = "";

  /**
   * @param {import("./membership.js").Membership} membership
   * @param {{ onDown(): void, onDeleted(): void }} events
   */
  constructor(membership, events) {
    this.membership = membership;
    this.events = events;
    this.room = roomOf(membership.invitation);
    this.replies = new Replies(this);
    this.connection = new Connection({
      relay: membership.relay,
      topic: `${this.room}/call/+`,
      mostBytes: MOST_CALL_BYTES,
      onUp: () => {
        for (const caller of this.callers.values()) {
          if (this.#isHeard(caller)) this.replies.send(caller);
        }
      },
      onDown: events.onDown,
      onMessage: (topic, payload) => this.#receive(topic, payload),
    });
    this.timer = setInterval(() => {
      this.#notePresence();
      if (this.#isDeleted) events.onDeleted();
    }, CALL_EVERY_MS);
    listeners.shown = () => this.#onView();
  }

  /** A table waits while another campaign is open. */
  get playing() {
    return campaigns.open === this.membership.campaign && state.engine.status === "ready";
  }

  get #isDeleted() {
    return Object(campaigns.heads.get(this.membership.campaign)).deleted === true;
  }

  get seats() {
    return (campaigns.open === this.membership.campaign && latestView()?.seats) || [];
  }

  /** @param {Caller} caller */
  #isHeard = ({ time }) => Boolean(this.connection.up) && performance.now() - time < SILENCE_MS;

  /** Whether it is there, and can play. @param {string} id */
  isConnected(id) {
    const caller = this.callers.get(id);
    return Boolean(caller && this.#isHeard(caller) && caller.call.version === VERSION);
  }

  /** Why a seat is not connected. @param {string} id */
  absenceOf(id) {
    const caller = this.callers.get(id);
    return caller && this.#isHeard(caller) ? "other version" : "cut off";
  }

  /** @param {Standing} standing */
  withStanding(standing) {
    const all = [...this.callers.values()];
    return all.filter((each) => this.#isHeard(each) && this.standingOf(each) === standing);
  }

  /** @param {Caller} caller @returns {Standing} */
  standingOf({ id, call }) {
    if (this.membership.removed?.includes(id)) return "removed";
    if (call.version !== VERSION) return "other version";
    if (!this.playing || !latestView()) return "away";
    return this.seats.some((seat) => seat.id === id) ? "seated" : "waiting";
  }

  #notePresence() {
    const all = [...this.callers.values()];
    const presence = all.map((each) => this.#isHeard(each) && this.standingOf(each)).join();
    if (presence !== this.#presence) redraw();
    this.#presence = presence;
  }

  /** @param {string} id */
  #keyOf(id) {
    try {
      return (
        this.callers.get(id)?.key ??
        seatKey(this.membership.invitation, this.membership.privateKey, id)
      );
    } catch {
      return null;
    }
  }

  /**
   * A seat's key also seals the replies to it, and a broker may deliver those here.
   * @param {string} topic
   * @param {Uint8Array} payload
   */
  #receive(topic, payload) {
    const id = topic.slice(topic.lastIndexOf("/") + 1);
    const [key, known] = [this.#keyOf(id), this.callers.get(id)];
    /** @type {GuestCall | null} */
    const call = key && unseal(key, `${this.room}/call/${id}`, payload);
    if (!key || !call || !(call.count > (known?.call.count ?? 0))) return;
    if (!known && !this.#hasRoomFor(id)) return;
    /** @type {Caller} */
    const caller = known ?? { id, key, call, time: -SILENCE_MS, shown: "", sent: 0, unsent: {} };
    if (!known && versionOf(call.version) === 1) caller.notice = UPDATE_BY_HAND;
    // Another version cannot be asked to prove that it is there, and is not counted as present.
    const fresh = call.version !== VERSION || this.replies.isFresh(call);
    Object.assign(caller, { call, fresh }, fresh && { time: performance.now() });
    this.callers.set(id, caller);
    if (call.leaving) this.#seeOff(id);
    else if (fresh && this.standingOf(caller) === "seated") this.#serve(caller);
    else this.replies.send(caller, fresh ? "word" : "view");
    this.#notePresence();
  }

  /**
   * Limits the callers, but always admits one that has a seat.
   * @param {string} id
   */
  #hasRoomFor(id) {
    if (this.callers.size < MOST_CALLERS) return true;
    for (const each of this.callers.values())
      if (!this.#isHeard(each)) this.callers.delete(each.id);
    return this.callers.size < MOST_CALLERS || this.seats.some((seat) => seat.id === id);
  }

  /** @param {Caller} caller */
  #serve(caller) {
    const { command, page, has, got } = caller.call;
    // Replies arrive in order, so a view that was sent before the latest received reply was lost.
    if (has < caller.sent && got > caller.sent) Object.assign(caller, { shown: "", sent: 0 });
    if (got > (caller.page?.sent ?? got)) caller.page = undefined;
    const [look, ticket] = [JSON.stringify(caller.call.look), command?.ticket?.id ?? caller.ticket];
    const wantsPage = page && page.id !== caller.page?.id;
    const isAnswered = wantsPage || ticket !== caller.ticket || !caller.shown;
    if (command && !caller.busy) this.#carryOut(caller, command);
    if (wantsPage) this.#sendPage(caller, page);
    if (look !== caller.look || !caller.shown) this.#refresh([caller]);
    if (!isAnswered && look === caller.look) this.replies.send(caller);
    Object.assign(caller, { look, ticket });
  }

  /**
   * Its id, its time and its dice are made here. Python judges the rest, and knows a repeat.
   * @param {Caller} caller
   * @param {GuestCommand} command
   */
  async #carryOut(caller, { ticket, revision, action, seen }) {
    caller.busy = true;
    const from = {
      ticket: { seat: caller.id, id: ticketOf(ticket?.id), after: ticketOf(ticket?.after) },
      revision: Number.isSafeInteger(revision) ? revision : 0,
      ...(seen && { seen }),
    };
    await request(Object(action), { campaign: this.membership.campaign, from }).catch(() => {});
    caller.busy = false;
    const next = caller.call.command;
    const isNew = next && ticketOf(next.ticket?.id) !== from.ticket.id;
    if (isNew && caller.fresh && this.standingOf(caller) === "seated") this.#carryOut(caller, next);
  }

  /**
   * @param {Caller} caller
   * @param {LogPageRequest} page
   */
  async #sendPage(caller, { id, before, most }) {
    caller.page = { id };
    try {
      const page = await sharedPage(this.membership.campaign, before, most);
      caller.unsent.page = { id, ...page };
    } catch {
      caller.page = undefined; // It will ask again.
    }
    this.replies.send(caller, "page");
  }

  #onView() {
    if (this.#isDeleted) return this.events.onDeleted();
    const revision = this.playing ? (latestView()?.revision ?? -1) : -1;
    if (revision === this.#revision) return;
    this.#revision = revision;
    this.#refresh(this.callers.values());
  }

  /** @param {Iterable<Caller>} callers */
  #refresh(callers) {
    for (const caller of callers) this.#due.add(caller);
    this.#sendViews();
  }

  /** It waits for any command in hand, so that dice go out only once they are stored. */
  async #sendViews() {
    if (this.#sending) return;
    this.#sending = true;
    try {
      while (this.#due.size) {
        while (this.playing && viewIsDue()) await catchUp();
        if (!this.playing) return;
        const seated = [...this.#due].filter((each) => this.standingOf(each) === "seated");
        this.#due.clear();
        const looks = Object.fromEntries(seated.map(({ id, call }) => [id, call.look ?? null]));
        const { views } = await ask("seat views", { looks });
        for (const caller of seated) this.#sendView(caller, views[caller.id]);
      }
    } finally {
      this.#sending = false;
    }
  }

  /**
   * @param {Caller} caller
   * @param {View | undefined} view
   */
  #sendView(caller, view) {
    if (!view || !this.callers.has(caller.id) || this.standingOf(caller) !== "seated") return;
    const log = `${this.membership.starts} ${campaigns.logChanges}`;
    // Another seat's taps on its own set-up change nothing here but the revision.
    const shown = JSON.stringify([log, { ...view, revision: 0 }]);
    if (shown === caller.shown) return;
    const answers = caller.ticket && caller.ticket === caller.call.command?.ticket?.id;
    caller.shown = shown;
    caller.unsent.view = { view, log };
    this.#noteRetained(caller.id, true);
    this.replies.send(caller, answers ? "answer" : "view");
  }

  /** @type {(id: string, held: boolean) => void} */
  #noteRetained = (id, held) => {
    const { retained = [] } = this.membership;
    if (retained.includes(id) === held) return;
    this.membership.retained = held ? [...retained, id] : retained.filter((each) => each !== id);
    keepMembership(this.membership);
  };

  /** @param {Caller} caller */
  admit({ id, call }) {
    const [name, watching] = [String(call.name), Boolean(call.watching)];
    return request({ type: "admit", seat: id, name, watching }, this.membership);
  }

  /**
   * For a player on a new phone, or at a new address, where the browser has none of their keys.
   * @param {Caller} caller
   * @param {SeatView} seat
   */
  reseat(caller, { id, characters }) {
    const seat = caller.id;
    return Promise.all([
      this.remove(id),
      this.admit(caller),
      ...characters.map(({ id: who }) => request({ type: "cast", seat, who }, this.membership)),
    ]);
  }

  /** For good: to come back, the device must ask again with a new key. @param {string} id */
  #unseat(id) {
    this.membership.removed = [...new Set([...(this.membership.removed ?? []), id])];
    keepMembership(this.membership);
    redraw();
    return request({ type: "unseat", seat: id }, this.membership);
  }

  /** @param {string} id */
  remove(id) {
    const [{ replies }, key] = [this, this.#keyOf(id)];
    if (key) replies.retain(replies.topicOf(id), replies.lastWord(id, key, "removed"));
    this.#noteRetained(id, true);
    return this.#unseat(id);
  }

  /** Its last call was retained, in case this page was closed. @param {string} id */
  #seeOff(id) {
    this.replies.retain(this.replies.topicOf(id));
    this.replies.retain(`${this.room}/call/${id}`);
    this.#noteRetained(id, false);
    return this.#unseat(id);
  }

  /** Each device clears its own topic when it learns of the closing. The rest are cleared later. */
  close() {
    const { relay, retained = [], removed = [] } = this.membership;
    const heard = [...this.callers.values()].filter(this.#isHeard);
    const all = new Set([...retained, ...[...this.seats, ...heard].map(({ id }) => id)]);
    /** @type {[string, Uint8Array][][]} */
    const [now, later] = [[], []];
    for (const id of all) {
      const [key, topic] = [this.#keyOf(id), this.replies.topicOf(id)];
      const isTold = key && !removed.includes(id);
      now.push([topic, isTold ? this.replies.lastWord(id, key, "closed") : NOTHING]);
      if (isTold && !this.isConnected(id)) {
        later.push([topic, NOTHING], [`${this.room}/call/${id}`, NOTHING]);
      }
    }
    addFarewell(relay, now);
    // The laptop's broker forgets everything when it stops.
    if (!isOwn(relay)) addFarewell(relay, later, CLOSED_KEPT_MS);
    return request({ type: "clear table" }, this.membership);
  }

  stop() {
    listeners.shown = () => {};
    clearInterval(this.timer);
    this.connection.close();
    this.callers.clear();
  }
}
