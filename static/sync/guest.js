// A player's end. It stands in for this device's own Python and storage, so that the ordinary
// screens show the views that it is sent.

import { Refusal } from "../engine/engine.js";
import { complain, redraw } from "../state.js";
import { campaigns } from "../store/campaigns.js";
import { readLocal, writeLocal } from "../store/local.js";
import { discard, doneElsewhere, outbox } from "../store/outbox.js";
import { remote, remoteId } from "../store/remote.js";
import { forgetViews, latestView, showView } from "../store/view.js";
import { masterOf, publicKeyOf, roomOf, seal, seatKey, unseal } from "./keys.js";
import { Line } from "./line.js";
import {
  CALL_EVERY_MS,
  MOST_CALL_BYTES,
  MOST_REPLY_BYTES,
  SILENCE_MS,
  VERSION,
} from "./messages.js";
import { counter } from "./place.js";

/** @typedef {import("./messages.js").Reply} Reply */
/** @typedef {import("./messages.js").LogPage} LogPage */

const KEPT = "table view";
const ASK_AGAIN_MS = 800;
const CUT_OFF =
  "The log is on the game master’s device, which does not answer. This may be only a part of it.";

export class Guest {
  /** @type {import("./messages.js").Standing | null} */
  standing = null;
  /** Whether the game master's device has answered lately. */
  answered = false;
  /** For its first moments, silence is no trouble. */
  settling = true;
  /** @type {View | null} */
  view = null;
  /** Replies are taken only in order. `view` is the count of the one that the view came in. */
  #counts = { reply: 0, view: 0 };
  #log = "";
  /** @type {Seat | null} */
  #look = null;
  /** When each recent call was made, by its count. @type {Map<number, number>} */
  #calls = new Map();
  #lastCall = 0;
  /** When the latest call that was answered was made. An old reply, played again, proves nothing. */
  #lastHeard = Number.NEGATIVE_INFINITY;
  /** The commands that have been sent from this page. @type {WeakSet<Letter>} */
  #sent = new WeakSet();
  /** @type {{ before: number | null, most: number, take(page: LogPage | null): void }[]} */
  #pages = [];
  /** For when the line is down. @type {Entry[]} */
  #newest = [];

  /**
   * @param {import("./place.js").Place} place
   * @param {{ onView(view: View, before: View | null): void, onAnswer(answer: Answer): void,
   *   onEnd(why: "removed" | "closed"): void }} events
   */
  constructor(place, events) {
    const { invitation, privateKey, relay } = place;
    const [room, id] = [roomOf(invitation), publicKeyOf(privateKey)];
    this.place = place;
    this.events = events;
    this.campaign = remoteId(id);
    this.key = seatKey(invitation, privateKey, masterOf(invitation));
    this.topic = `${room}/call/${id}`;
    this.count = counter(place);
    const kept = readLocal(KEPT);
    if (kept?.campaign === this.campaign && kept.version === VERSION) {
      this.view = kept.view;
      this.#counts = { reply: kept.count, view: kept.count };
    }
    const replies = `${room}/reply/${id}`;
    this.line = new Line({
      relay,
      topic: replies,
      mostBytes: MOST_REPLY_BYTES,
      onUp: () => this.#call(),
      // Not by the topic that the broker names, or this device's own call could pass for a reply.
      onMessage: (_, payload) => this.#receive(unseal(this.key, replies, payload)),
    });
    this.timer = setInterval(() => this.#tick(), ASK_AGAIN_MS / 2);
    setTimeout(() => {
      this.settling = false;
      redraw();
    }, CALL_EVERY_MS);
    remote.link = this;
    this.show();
  }

  get waiting() {
    return outbox.filter(({ campaign }) => campaign === this.campaign);
  }

  get connected() {
    return Boolean(this.line.up) && this.answered && this.standing === "seated";
  }

  show() {
    if (!this.view || campaigns.open !== this.campaign) return;
    showView(this.view);
    redraw();
  }

  /** @param {Seat} look */
  lookAt(look) {
    const moved = JSON.stringify(look) !== JSON.stringify(this.#look);
    const [next] = this.waiting;
    this.#look = look;
    if (latestView() !== this.view) this.show();
    if (moved || (next && !this.#sent.has(next))) this.#call();
  }

  #tick() {
    const now = performance.now();
    const eager = !this.connected || this.waiting.length || this.#pages.length;
    if (now - this.#lastCall > (eager ? ASK_AGAIN_MS : CALL_EVERY_MS)) this.#call();
    for (const [count, time] of this.#calls) if (now - time > SILENCE_MS) this.#calls.delete(count);
    if (!this.answered || now - this.#lastHeard < SILENCE_MS) return;
    this.answered = false;
    for (const { take } of this.#pages.splice(0)) take(null);
    redraw();
  }

  /** One command at a time, each naming the one before, so none is done twice or out of turn. */
  #nextCommand() {
    for (const letter of this.waiting.filter(doneElsewhere)) this.#drop(letter);
    const [letter] = this.waiting;
    if (!letter || !this.view?.own) return undefined;
    const { id, revision, action } = letter.command;
    this.#sent.add(letter);
    return { ticket: { id, after: this.view.own.answer?.ticket ?? "" }, revision, action };
  }

  /** @param {Partial<import("./messages.js").Call>} [more] */
  #call(more = {}) {
    const { name = "", watching = false } = this.place;
    const [page] = this.#pages;
    const call = {
      ...{ count: this.count(), version: VERSION, name, watching, has: this.#counts.view },
      look: this.#look,
      command: this.#nextCommand(),
      page: page && { before: page.before, most: page.most },
      ...more,
    };
    const sealed = seal(this.key, this.topic, call);
    if (sealed.length > MOST_CALL_BYTES && call.command) {
      this.#drop(this.waiting[0], new Error("That is too large to send to the table."));
      return;
    }
    this.#lastCall = performance.now();
    this.#calls.set(call.count, this.#lastCall);
    this.line.send(this.topic, sealed);
  }

  /**
   * @param {Letter} letter
   * @param {Error} [problem]
   */
  #drop(letter, problem) {
    discard(letter);
    if (problem) (letter.refuse ?? complain)(problem);
    else letter.settle?.(undefined);
    redraw();
  }

  /** @param {Reply | null} reply */
  #receive(reply) {
    if (!reply || !(reply.count > this.#counts.reply)) return;
    const { count, heard, standing, view, page, problem } = reply;
    if (standing === "removed" || standing === "closed") return this.events.onEnd(standing);
    const [wasConnected, before] = [this.connected, `${this.standing} ${this.answered}`];
    this.#counts.reply = count;
    this.settling &&= !this.#calls.has(heard);
    this.#lastHeard = Math.max(this.#lastHeard, this.#calls.get(heard) ?? this.#lastHeard);
    this.answered = performance.now() - this.#lastHeard < SILENCE_MS;
    this.standing = standing;
    const logChanged = (view && reply.log !== this.#log) || (this.connected && !wasConnected);
    if (logChanged && campaigns.open === this.campaign) campaigns.logChanges += 1;
    if (view) this.#take(view, reply);
    if (problem) complain(problem);
    if (page && this.#pages[0]?.before === page.before) {
      this.#pages.shift()?.take(page);
      if (this.#pages.length) this.#call();
    }
    if (before !== `${standing} ${this.answered}`) redraw();
  }

  /**
   * @param {View} view
   * @param {Reply} reply
   */
  #take(view, { count, log = "" }) {
    const before = this.view;
    this.view = view;
    this.#counts.view = count;
    this.#log = log;
    // Kept first: with an older view, a reload would send the next command out of turn.
    writeLocal(KEPT, { campaign: this.campaign, version: VERSION, count, view });
    this.show();
    redraw();
    const answer = view.own?.answer;
    const letter = this.waiting.find(({ command }) => command.id === answer?.ticket);
    if (answer && letter) {
      if (answer.refused) this.#drop(letter, new Refusal(answer.refused));
      else {
        discard(letter);
        this.events.onAnswer(answer);
        letter.settle?.(
          { rows: [], log: [], said: answer.said, went: answer.went, view },
          answer.id,
        );
      }
      if (this.waiting.length) this.#call();
    }
    this.events.onView(view, before);
  }

  /**
   * The log stays on the game master's device, and is read from there a page at a time.
   * @param {number} firstBatch
   * @param {(cause: string) => void} onUnreadable
   * @returns {AsyncGenerator<[place: number, entry: Entry]>}
   */
  async *entries(firstBatch, onUnreadable) {
    /** @type {number | null} */
    let before = null;
    for (let most = firstBatch; before !== 0; most *= 4) {
      /** @type {LogPage | null} */
      const page = this.connected ? await this.#fetch(before, most) : null;
      if (page && before === null) this.#newest = page.entries;
      if (!page && !this.settling) onUnreadable(CUT_OFF);
      for (const entry of page?.entries ?? (before ? [] : this.#newest)) yield [entry.place, entry];
      before = page?.next ?? 0;
    }
  }

  /**
   * @param {number | null} before
   * @param {number} most
   * @returns {Promise<LogPage | null>}
   */
  #fetch(before, most) {
    return new Promise((take) => {
      if (this.#pages.push({ before, most, take }) === 1) this.#call();
    });
  }

  /** Leaves nothing of the table on this device. */
  close() {
    this.#call({ leaving: true, command: undefined });
    for (const letter of this.waiting) this.#drop(letter);
    writeLocal(KEPT, null);
    if (campaigns.open === this.campaign) forgetViews();
  }

  stop() {
    remote.link = null;
    clearInterval(this.timer);
    this.line.close();
  }
}
