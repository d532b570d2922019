// A player's end. It stands in for this device's own Python and storage, so that the ordinary
// screens show the views that it is sent.

import { Refusal } from "../engine/engine.js";
import { complain, redraw } from "../state.js";
import { campaigns } from "../store/campaigns.js";
import { readLocal, writeLocal } from "../store/local.js";
import { discard, doneElsewhere, outbox } from "../store/outbox.js";
import { remote, remoteId } from "../store/remote.js";
import { forgetViews, latestView, showView } from "../store/view.js";
import { Connection } from "./connection.js";
import { encode, masterOf, publicKeyOf, roomOf, seal, seatKey, unseal } from "./keys.js";
import { counter } from "./membership.js";
import {
  CALL_EVERY_MS,
  MOST_CALL_BYTES,
  MOST_REPLY_BYTES,
  NOTHING,
  SILENCE_MS,
  VERSION,
  versionOf,
} from "./messages.js";

const KEPT = "table view";
const ASK_AGAIN_MS = 800;
/** @type {Action["type"][]} */
const ON_DICE = ["roll", "roll saved", "again", "faces", "erase", "correct", "take"];
const CUT_OFF =
  "The log is on the game master’s device, which does not answer. This may be only a part of it.";

export class Guest {
  /** @type {Standing | null} */
  standing = null;
  /** Whether the game master's device has answered lately. */
  answered = false;
  /** The version of the game master's device. */
  version = VERSION;
  /** True just after it starts, when no answer is not yet reported as a problem. */
  settling = true;
  /** @type {View | null} */
  view = null;
  /** Replies are taken only in order. `view` is the count of the one that the view came in. */
  #counts = { reply: 0, view: 0 };
  #log = "";
  /** @type {Seat} */
  #look;
  /** When each recent call was made, by its count. @type {Map<number, number>} */
  #calls = new Map();
  #lastCall = 0;
  /** How long to wait before asking again for what is unanswered. */
  #patience = ASK_AGAIN_MS;
  /** When the latest call that was answered was made. An old reply, played again, proves nothing. */
  #lastHeard = Number.NEGATIVE_INFINITY;
  /** The command that is on its way, and the call that it is in. @type {{ ticket: string, count: number } | null} */
  #underWay = null;
  /** The commands that have been sent from this page. @type {WeakSet<QueuedCommand>} */
  #sent = new WeakSet();
  /** @type {(LogPageRequest & { take(page: LogPage | null): void })[]} */
  #pages = [];
  /**
   * The newest entries, to show while the connection is down.
   * @type {Entry[]}
   */
  #newest = [];

  /**
   * @param {import("./membership.js").Membership} membership
   * @param {{ onView(view: View, before: View | null): void, onAnswer(answer: Answer): void,
   *   onEnd(why: "removed" | "closed"): void, onDown(): void, lastCheck(): string }} events
   */
  constructor(membership, events) {
    const { invitation, privateKey, relay } = membership;
    const [room, id] = [roomOf(invitation), publicKeyOf(privateKey)];
    this.membership = membership;
    this.events = events;
    // With none, the host would fall back on notation, and a late joiner wait for that to load.
    this.#look = { check: events.lastCheck() };
    this.campaign = remoteId(id);
    this.key = seatKey(invitation, privateKey, masterOf(invitation));
    this.topic = `${room}/call/${id}`;
    this.count = counter(membership);
    const kept = readLocal(KEPT);
    if (kept?.campaign === this.campaign && kept.version === VERSION) {
      this.view = kept.view;
      this.#counts = { reply: kept.count, view: kept.count };
    }
    const replies = `${room}/reply/${id}`;
    this.replies = replies;
    this.connection = new Connection({
      relay,
      topic: replies,
      mostBytes: MOST_REPLY_BYTES,
      onUp: () => {
        this.#underWay = null;
        this.#call();
      },
      onDown: events.onDown,
      // Not by the topic that the broker names, or this device's own call could pass for a reply.
      onMessage: (_, payload) => this.#receive(unseal(this.key, replies, payload, true)),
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
    return Boolean(this.connection.up) && this.answered && this.standing === "seated";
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
    if (now - this.#lastCall > (eager ? this.#patience : CALL_EVERY_MS)) {
      this.#call(Math.min(2 * this.#patience, CALL_EVERY_MS));
    }
    for (const [count, time] of this.#calls) if (now - time > SILENCE_MS) this.#calls.delete(count);
    if (!this.answered || now - this.#lastHeard < SILENCE_MS) return;
    this.answered = false;
    for (const { take } of this.#pages.splice(0)) take(null);
    redraw();
  }

  /**
   * One command at a time, each naming the one before, so none is done twice or out of turn. It
   * goes again only once the host has heard that call, or a later one, and has not answered it.
   * @param {number} count of the call that it would go in
   */
  #nextCommand(count) {
    for (const queued of this.waiting.filter(doneElsewhere)) this.#drop(queued);
    const [queued] = this.waiting;
    if (!queued || !this.view?.own) return undefined;
    const { id, revision, action, seen } = queued.command;
    this.#sent.add(queued);
    const after = this.view.own.answer?.ticket ?? "";
    if (this.#underWay?.ticket === `${id} ${after}`) return undefined;
    this.#underWay = { ticket: `${id} ${after}`, count };
    return { ticket: { id, after }, revision, action, seen };
  }

  #call(patience = ASK_AGAIN_MS) {
    [this.#lastCall, this.#patience] = [performance.now(), patience];
    this.connection.send(this.topic, () => this.#write());
  }

  /** @returns {import("./connection.js").Message} */
  #write(leaving = false) {
    const { name = "", watching = false } = this.membership;
    const [[page], count] = [this.#pages, this.count()];
    /** @type {GuestCall} */
    const call = {
      ...{ count, version: VERSION, name, watching, leaving, look: this.#look },
      ...{ got: this.#counts.reply, has: this.#counts.view },
      command: this.#nextCommand(count),
      page: page && { id: page.id, before: page.before, most: page.most },
    };
    const payload = seal(this.key, this.topic, encode(call));
    if (payload.length > MOST_CALL_BYTES && call.command) {
      this.#drop(this.waiting[0], new Error("That is too large to send to the table."));
      return this.#write(leaving);
    }
    this.#calls.set(count, performance.now());
    // So that a game master who is away still learns that the seat is free.
    return { payload, retain: leaving && this.view !== null };
  }

  /** Takes back the waiting taps that would throw or enter dice, or act on them. */
  withdrawRolls() {
    for (const queued of this.waiting) {
      if (ON_DICE.includes(queued.command.action.type)) this.#drop(queued);
    }
  }

  /**
   * @param {QueuedCommand} queued
   * @param {Error} [problem]
   */
  #drop(queued, problem) {
    discard(queued);
    if (problem) (queued.refuse ?? complain)(problem);
    else queued.settle?.(undefined);
    redraw();
  }

  /** @param {HostReply | null} reply */
  #receive(reply) {
    if (!reply || !(reply.count > this.#counts.reply)) return;
    if (reply.standing === "removed" || reply.standing === "closed") {
      return this.events.onEnd(reply.standing);
    }
    this.version = versionOf(reply.version);
    // What another version says cannot be read, and the broker may have kept a view of one.
    const { count, heard } = reply;
    /** @type {Partial<HostReply> & Pick<HostReply, "standing">} */
    const said = this.version === VERSION ? reply : { standing: "other version" };
    const { standing, view, page, problem, again, sent = 0 } = said;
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
    if (heard >= (this.#underWay?.count ?? Infinity)) this.#underWay = null;
    const isWanted = page && page.id === this.#pages[0]?.id;
    if (isWanted) this.#pages.shift()?.take(page);
    const missed = standing === "seated" && sent > this.#counts.view;
    if (again || missed || (isWanted && this.#pages.length)) this.#call();
    if (before !== `${standing} ${this.answered}`) redraw();
  }

  /**
   * @param {View} view
   * @param {HostReply} reply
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
    const queued = this.waiting.find(({ command }) => command.id === answer?.ticket);
    if (answer && queued) {
      if (answer.refused) this.#drop(queued, new Refusal(answer.refused));
      else {
        discard(queued);
        this.events.onAnswer(answer);
        queued.settle?.(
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
   * @returns {AsyncGenerator<[position: number, entry: Entry]>}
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
      if (this.#pages.push({ id: this.count(), before, most, take }) === 1) this.#call();
    });
  }

  /**
   * Leaves nothing of the table on this device, and no view with the broker.
   * @param {boolean} dismissed the game master knows already
   */
  close(dismissed) {
    for (const queued of this.waiting) this.#drop(queued);
    this.connection.send(this.topic, () => (dismissed ? null : this.#write(true)));
    this.connection.send(this.replies, () => ({ payload: NOTHING, retain: true }));
    writeLocal(KEPT, null);
    if (campaigns.open === this.campaign) forgetViews();
  }

  stop() {
    remote.link = null;
    clearInterval(this.timer);
    this.connection.close();
  }
}
