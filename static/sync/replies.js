// What the host sends to each guest: the newest view, a page of the log, or only an
// acknowledgement. A view or a page goes once, and again only when the guest shows that it was
// lost.

import { compress, encode, seal } from "./keys.js";
import { counter } from "./membership.js";
import { MOST_REPLY_BYTES, NOTHING, SILENCE_MS, VERSION } from "./messages.js";

/** @typedef {import("./host.js").Caller} Caller */

const TOO_LARGE = "The latest roll is too large to send. The game master’s device has it.";
/** Where the broker limits the rate, the roller's view goes first and then the others'. */
const PATIENCE_MS = { answer: 0, view: 100, page: 800, word: 1200 };

export class Replies {
  /** The counts that went out lately, oldest first. @type {{ count: number, time: number }[]} */
  #recent = [];

  /** @param {import("./host.js").Host} host */
  constructor(host) {
    this.host = host;
    this.count = counter(host.membership);
  }

  /**
   * Whether a call names a reply of the last few seconds. One that was recorded, or held up while
   * its player gave up on it, cannot. The wall clock is used since it runs on during sleep.
   * @param {GuestCall} call
   */
  isFresh({ got }) {
    this.#recent = this.#recent.filter(({ time }) => Math.abs(Date.now() - time) < SILENCE_MS);
    return got >= this.#recent[0]?.count;
  }

  /** @param {string} id */
  topicOf = (id) => `${this.host.room}/reply/${id}`;

  /**
   * @param {Caller} caller
   * @param {keyof typeof PATIENCE_MS} [kind]
   */
  send(caller, kind = "word") {
    this.host.connection.send(
      this.topicOf(caller.id),
      () => this.#write(caller),
      PATIENCE_MS[kind],
    );
  }

  /** The broker keeps the last view for a device that is asleep. @param {Caller} caller */
  #write(caller) {
    const standing = this.host.standingOf(caller);
    const { view, page } = standing === "seated" ? caller.unsent : {};
    const { call, fresh, sent, notice } = caller;
    const count = this.count();
    this.#recent.push({ count, time: Date.now() });
    /** @param {Partial<HostReply>} more */
    const textOf = (more) =>
      encode({ count, version: VERSION, heard: call.count, standing, again: !fresh, ...more });
    /** @type {(whole: Partial<HostReply>, lesser: Partial<HostReply>) => Uint8Array} */
    const fitting = (whole, lesser) => {
      const text = textOf(whole);
      return compress(text.length > MOST_REPLY_BYTES ? textOf(lesser) : text);
    };
    let text;
    if (view) {
      const bare = { ...view.view, latest: undefined, check: { ...view.view.check, tray: null } };
      text = fitting(view, { ...view, view: bare, problem: TOO_LARGE });
      Object.assign(caller, { sent: count, unsent: { page } });
      if (page) this.send(caller, "page");
    } else if (page) {
      text = fitting({ page }, { page: { ...page, entries: page.entries.slice(0, -1) } });
      Object.assign(caller, { page: { id: page.id, sent: count }, unsent: {} });
    } else {
      text = textOf({ sent, problem: notice });
      caller.notice = undefined;
    }
    return { payload: seal(caller.key, this.topicOf(caller.id), text), retain: Boolean(view) };
  }

  /**
   * @param {string} id
   * @param {Uint8Array} key
   * @param {"removed" | "closed"} standing
   */
  lastWord(id, key, standing) {
    const reply = { count: this.count(), version: VERSION, heard: 0, standing };
    return seal(key, this.topicOf(id), encode(reply));
  }

  /**
   * @param {string} topic
   * @param {Uint8Array} [payload]
   */
  retain(topic, payload = NOTHING) {
    this.host.connection.send(topic, () => ({ payload, retain: true }));
  }
}
