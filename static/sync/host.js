// The game master's end: it hands each seat's commands to Python, and sends each seat its view.

import { ask } from "../engine/engine.js";
import { redraw, state } from "../state.js";
import { campaigns } from "../store/campaigns.js";
import { catchUp, listeners, request, viewIsDue } from "../store/play.js";
import { latestView } from "../store/view.js";
import { roomOf, seal, seatKey, unseal } from "./keys.js";
import { Line } from "./line.js";
import {
  CALL_EVERY_MS,
  MOST_CALL_BYTES,
  MOST_REPLY_BYTES,
  SILENCE_MS,
  VERSION,
} from "./messages.js";
import { sharedPage } from "./pages.js";
import { counter, keepPlace } from "./place.js";

/** @typedef {import("./messages.js").Call} Call */
/** @typedef {import("./messages.js").Reply} Reply */
/**
 * A device that has called. `shown` is the view that it was last sent, in the reply `sent`.
 * @typedef {{ id: string, key: Uint8Array, call: Call, time: number, shown: string, sent: number,
 *   busy?: boolean }} Caller
 */

const MOST_CALLERS = 64;
const TOO_LARGE = "The latest roll is too large to send. The game master’s device has it.";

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

  /** @param {import("./place.js").Place} place */
  constructor(place) {
    this.place = place;
    this.room = roomOf(place.invitation);
    this.count = counter(place);
    this.line = new Line({
      relay: place.relay,
      topic: `${this.room}/call/+`,
      mostBytes: MOST_CALL_BYTES,
      onUp: () => {
        for (const caller of this.callers.values()) this.#sendAgain(caller);
      },
      onMessage: (topic, payload) => this.#receive(topic, payload),
    });
    this.timer = setInterval(() => this.#notePresence(), CALL_EVERY_MS);
    listeners.shown = () => this.#onView();
  }

  /** A table waits while another campaign is open. */
  get playing() {
    return campaigns.open === this.place.campaign && state.engine.status === "ready";
  }

  get seats() {
    return (campaigns.open === this.place.campaign && latestView()?.seats) || [];
  }

  /** @param {string} id */
  isConnected(id) {
    const caller = this.callers.get(id);
    return Boolean(this.line.up && caller && performance.now() - caller.time < SILENCE_MS);
  }

  /** @param {import("./messages.js").Standing} standing */
  withStanding(standing) {
    const all = [...this.callers.values()];
    return all.filter((each) => this.isConnected(each.id) && this.#standing(each) === standing);
  }

  /** @param {Caller} caller @returns {import("./messages.js").Standing} */
  #standing({ id, call }) {
    if (this.place.removed?.includes(id)) return "removed";
    if (call.version !== VERSION) return "other version";
    if (!this.playing || !latestView()) return "away";
    return this.seats.some((seat) => seat.id === id) ? "seated" : "waiting";
  }

  #notePresence() {
    const all = [...this.callers.values()];
    const presence = all.map((each) => this.isConnected(each.id) && this.#standing(each)).join();
    if (presence !== this.#presence) redraw();
    this.#presence = presence;
  }

  /** @param {string} id */
  #keyOf(id) {
    try {
      return this.callers.get(id)?.key ?? seatKey(this.place.invitation, this.place.privateKey, id);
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
    /** @type {Call | null} */
    const call = key && unseal(key, `${this.room}/call/${id}`, payload);
    if (!key || !call || !(call.count > (known?.call.count ?? 0))) return;
    if (!known && !this.#hasRoomFor(id)) return;
    const caller = known ?? { id, key, call, time: 0, shown: "", sent: 0 };
    const moved = JSON.stringify(call.look) !== JSON.stringify(caller.call.look);
    Object.assign(caller, { call, time: performance.now() });
    this.callers.set(id, caller);
    if (call.leaving) this.remove(id);
    else if (this.#standing(caller) === "seated") this.#serve(caller, moved);
    else this.#reply(caller);
    this.#notePresence();
  }

  /** Strangers with the link cannot crowd a seat out. @param {string} id */
  #hasRoomFor(id) {
    if (this.callers.size < MOST_CALLERS) return true;
    for (const each of this.callers.keys()) if (!this.isConnected(each)) this.callers.delete(each);
    return this.callers.size < MOST_CALLERS || this.seats.some((seat) => seat.id === id);
  }

  /**
   * @param {Caller} caller
   * @param {boolean} moved it looks at something else now
   */
  #serve(caller, moved) {
    const { command, page, has } = caller.call;
    if (command && !caller.busy) this.#carryOut(caller, command);
    if (page) this.#sendPage(caller, page).catch(() => {}); // It will ask again.
    if (moved || !caller.sent || has < caller.sent) this.#sendAgain(caller);
    else if (!page) this.#reply(caller);
  }

  /**
   * Its id, its time and its dice are made here. Python judges the rest, and knows a repeat.
   * @param {Caller} caller
   * @param {NonNullable<Call["command"]>} command
   */
  async #carryOut(caller, { ticket, revision, action }) {
    caller.busy = true;
    const from = {
      ticket: { seat: caller.id, id: ticketOf(ticket?.id), after: ticketOf(ticket?.after) },
      revision: Number.isSafeInteger(revision) ? revision : 0,
    };
    await request(Object(action), { campaign: this.place.campaign, from }).catch(() => {});
    caller.busy = false;
    const next = caller.call.command;
    const isNew = next && ticketOf(next.ticket?.id) !== from.ticket.id;
    if (isNew && this.#standing(caller) === "seated") this.#carryOut(caller, next);
  }

  /**
   * @param {Caller} caller
   * @param {NonNullable<Call["page"]>} page
   */
  async #sendPage(caller, { before, most }) {
    const { entries, next } = await sharedPage(this.place.campaign, before, most);
    if (this.#standing(caller) !== "seated") return;
    if (!this.#reply(caller, { page: { before, entries, next } })) {
      this.#reply(caller, { page: { before, entries: entries.slice(0, -1), next } });
    }
  }

  #onView() {
    const revision = this.playing ? (latestView()?.revision ?? -1) : -1;
    if (revision === this.#revision) return;
    this.#revision = revision;
    for (const caller of this.callers.values()) this.#due.add(caller);
    this.#sendViews();
  }

  /** @param {Caller} caller */
  #sendAgain(caller) {
    caller.shown = "";
    this.#due.add(caller);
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
        const seated = [...this.#due].filter((each) => this.#standing(each) === "seated");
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
    if (!view || this.#standing(caller) !== "seated") return;
    const log = `${this.place.starts} ${campaigns.logChanges}`;
    // Another seat's taps on its own set-up change nothing here but the revision.
    const shown = JSON.stringify([log, { ...view, revision: 0 }]);
    if (shown === caller.shown) return;
    const bare = { ...view, latest: undefined, check: { ...view.check, tray: null } };
    caller.shown = shown;
    caller.sent =
      this.#reply(caller, { view, log }) ||
      this.#reply(caller, { view: bare, log, problem: TOO_LARGE });
  }

  /**
   * The broker keeps the last view, or the last word, for a device that is asleep.
   * @param {Pick<Caller, "id" | "key"> & { call?: Call }} to
   * @param {Partial<Reply>} [more]
   * @returns {number} its count, or 0 if it is too large to send
   */
  #reply(to, more = {}) {
    const standing = more.standing ?? this.#standing(/** @type {Caller} */ (to));
    const reply = { count: this.count(), heard: to.call?.count ?? 0, standing, ...more };
    const topic = `${this.room}/reply/${to.id}`;
    const sealed = seal(to.key, topic, reply);
    if (sealed.length > MOST_REPLY_BYTES) return 0;
    this.line.send(topic, sealed, Boolean(more.view || more.standing));
    return reply.count;
  }

  /**
   * @param {string} id
   * @param {"removed" | "closed"} standing
   */
  #dismiss(id, standing) {
    const key = this.#keyOf(id);
    if (key) this.#reply({ id, key }, { standing });
  }

  /** @param {Caller} caller */
  admit({ id, call }) {
    const [name, watching] = [String(call.name), Boolean(call.watching)];
    return request({ type: "admit", seat: id, name, watching }, this.place);
  }

  /** For good: to come back, the device must ask again with a new key. @param {string} id */
  remove(id) {
    this.place.removed = [...new Set([...(this.place.removed ?? []), id])];
    keepPlace(this.place);
    this.#dismiss(id, "removed");
    redraw();
    return request({ type: "unseat", seat: id }, this.place);
  }

  close() {
    const ids = new Set([...this.callers.keys(), ...this.seats.map(({ id }) => id)]);
    for (const id of ids) this.#dismiss(id, "closed");
    return request({ type: "clear table" }, this.place);
  }

  stop() {
    listeners.shown = () => {};
    clearInterval(this.timer);
    this.line.close();
  }
}
