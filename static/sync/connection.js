// A connection to the broker that reconnects by itself. It does not guarantee delivery: callers
// send again until they are answered.

import mqtt from "mqtt/dist/mqtt.esm";
import { newId } from "../random.js";
import { messageOf, redraw } from "../state.js";
import { hostOf, isOwn, waysTo } from "./brokers.js";

/** @typedef {import("./brokers.js").Way} Way */
/** @typedef {{ payload: Uint8Array, retain?: boolean, onTaken?(): void }} Message */

const LEAST_RETRY_MS = 1000;
const MOST_RETRY_MS = 30_000;
const CONNECT_PATIENCE_MS = 5000;
const KEEPALIVE_SECONDS = 10;
/** Hosted brokers allow a client as few as ten, and the network bunches some up. */
const MOST_PER_SECOND = 8;
/** What a broker means by each code of its CONNACK. @type {Record<number, string>} */
const REFUSALS = {
  1: "it does not speak MQTT 3.1.1",
  2: "it rejects this device’s identifier",
  3: "it is unavailable",
  4: "bad user name or password",
  5: "not authorised. Check the name and the password",
};

export class Connection {
  /** @type {import("mqtt/dist/mqtt.esm").Client | undefined} */
  #client;
  #stop = new AbortController();
  /** Only the one that works, once that is known. @type {Way[]} */
  #ways = [];
  #retryTimer = 0;
  #lastUp = performance.now();
  /** What is still to go, by topic. @type {Map<string, { write(): Message | null, due: number }>} */
  #queue = new Map();
  /** When the latest messages went. @type {number[]} */
  #times = [];
  #paceTimer = 0;
  /** Whether the broker can be reached. Null until the first try has ended. @type {boolean | null} */
  up = null;
  /** Why it cannot, where more is known than that it is silent. */
  refusal = "";

  /**
   * @param {{ relay: string, onUp(): void, onDown?(): void, topic?: string, mostBytes?: number,
   *   onMessage?(topic: string, payload: Uint8Array): void }} terms
   */
  constructor(terms) {
    this.terms = terms;
    // A phone that slept can hold a dead socket that looks open.
    for (const type of ["visibilitychange", "online"]) {
      addEventListener(type, () => document.hidden || this.#dial(), this.#stop);
    }
    queueMicrotask(() => this.#dial());
  }

  /** Why the connection is down. */
  get problem() {
    return this.refusal || `The broker at ${hostOf(this.terms.relay)} does not answer.`;
  }

  #hangUp() {
    clearTimeout(this.#retryTimer);
    const client = this.#client;
    this.#client = undefined;
    client?.end(true);
  }

  /** @param {Way[]} [ways] those left to try */
  #dial(ways) {
    this.#hangUp();
    if (this.#stop.signal.aborted) return;
    try {
      if (!this.#ways.length) this.#ways = waysTo(this.terms.relay);
      this.#connect(ways ?? this.#ways);
    } catch (problem) {
      this.#goDown(messageOf(problem));
    }
  }

  /** @param {Way[]} ways */
  #connect([way, ...others]) {
    const { relay, topic, mostBytes = 0, onMessage } = this.terms;
    const { address, ...login } = way;
    const client = mqtt.connect(address, {
      ...login,
      clientId: newId().replace("-", ""),
      keepalive: KEEPALIVE_SECONDS,
      reconnectPeriod: 0,
      connectTimeout: CONNECT_PATIENCE_MS,
      queueQoSZero: false,
      timerVariant: "native",
    });
    this.#client = client;
    let [refusal, rest] = ["", others];
    /** @param {string} reason */
    const refused = (reason) => `The broker at ${hostOf(relay)} refuses the connection: ${reason}.`;
    /** @param {Error | null} [error] */
    const onReady = (error) => {
      if (client !== this.#client) return;
      if (!error) this.#goUp();
      else this.#goDown(client.connected ? refused("this name may not read oddsbones/#") : "");
    };
    client.on("connect", () => {
      [this.#ways, rest] = [[way], []];
      if (topic) client.subscribe(topic, onReady);
      else onReady();
    });
    client.on("error", ({ code = 0 }) => {
      if (REFUSALS[code]) refusal = refused(REFUSALS[code]);
    });
    client.on("close", () => {
      if (client !== this.#client) return;
      // A refusal shows that the path is right, and silence says nothing of the password.
      const next = rest.filter((each) => (each.address === address) === Boolean(refusal));
      if (next.length) this.#dial(next);
      else this.#goDown(refusal);
    });
    client.on("message", (from, payload) => {
      if (client === this.#client && payload.length <= mostBytes) onMessage?.(from, payload);
    });
  }

  #goUp() {
    [this.up, this.refusal] = [true, ""];
    this.terms.onUp();
    this.#flush();
    redraw();
  }

  /** The longer it has been down, the less often it is tried. @param {string} refusal */
  #goDown(refusal) {
    this.#hangUp();
    if (this.up) this.#lastUp = performance.now();
    const wait = LEAST_RETRY_MS + (performance.now() - this.#lastUp) / 20;
    this.#retryTimer = setTimeout(() => this.#dial(), Math.min(wait, MOST_RETRY_MS));
    const isNews = this.up !== false || refusal !== this.refusal;
    [this.up, this.refusal] = [false, refusal];
    if (!isNews) return;
    this.terms.onDown?.();
    redraw();
  }

  /**
   * A topic is queued at most once, and its message is built when it is sent, so it is never stale.
   * @param {string} topic
   * @param {() => Message | null} write
   * @param {number} [patience] for how many milliseconds later messages may go first
   */
  send(topic, write, patience = 0) {
    const due = Math.min(performance.now() + patience, this.#queue.get(topic)?.due ?? Infinity);
    this.#queue.set(topic, { write, due });
    queueMicrotask(() => this.#flush());
  }

  #flush(paced = !isOwn(this.terms.relay)) {
    clearTimeout(this.#paceTimer);
    while (this.up && this.#client?.connected && this.#queue.size) {
      const wait = (this.#times.at(-MOST_PER_SECOND) ?? -Infinity) + 1000 - performance.now();
      if (paced && wait > 0) {
        this.#paceTimer = setTimeout(() => this.#flush(), wait);
        return;
      }
      const [topic, { write }] = [...this.#queue].reduce((a, b) => (b[1].due < a[1].due ? b : a));
      this.#queue.delete(topic);
      const message = write();
      if (!message) continue;
      const { payload, retain = false, onTaken } = message;
      const qos = onTaken ? 1 : 0;
      this.#client.publish(topic, payload, { retain, qos }, (error) => error || onTaken?.());
      this.#times = [...this.#times.slice(-MOST_PER_SECOND), performance.now()];
    }
  }

  /** What is in the queue still goes out, if the connection is up. */
  close() {
    this.#flush(false);
    this.#stop.abort();
    clearTimeout(this.#retryTimer);
    const client = this.#client;
    this.#client = undefined;
    client?.end(!client.connected);
  }
}

/**
 * Rejects with the cause, unless a table could use this broker now.
 * @param {string} relay
 * @returns {Promise<void>}
 */
export const tryBroker = (relay) =>
  new Promise((resolve, reject) => {
    const hint = "Check its port, and its path: /mqtt, unless its provider gives another.";
    const connection = new Connection({
      relay,
      topic: `oddsbones/${newId()}`,
      onUp() {
        connection.close();
        resolve();
      },
      onDown() {
        connection.close();
        reject(new Error(connection.refusal || `${connection.problem} ${hint}`));
      },
    });
  });
