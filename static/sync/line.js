// A line to the broker that mends itself. It promises nothing: whatever matters is sent again
// until it is answered.

import mqtt from "mqtt/dist/mqtt.esm";
import { newId } from "../random.js";
import { redraw } from "../state.js";

const RETRY_MS = 1000;
const CONNECT_PATIENCE_MS = 5000;
const KEEPALIVE_SECONDS = 10;

export class Line {
  /** @type {import("mqtt/dist/mqtt.esm").Client | undefined} */
  #client;
  #stop = new AbortController();
  /** Whether the broker can be reached. Null until the first try has ended. @type {boolean | null} */
  up = null;

  /**
   * @param {{ relay: string, topic: string, mostBytes: number, onUp(): void,
   *   onMessage(topic: string, payload: Uint8Array): void }} terms
   */
  constructor(terms) {
    this.terms = terms;
    // A phone that slept can hold a dead socket that looks open.
    for (const type of ["visibilitychange", "online"]) {
      addEventListener(type, () => document.hidden || this.#dial(), this.#stop);
    }
    this.#dial();
  }

  /** @param {boolean} up */
  #report(up) {
    this.up = up;
    if (up) this.terms.onUp();
    redraw();
  }

  #dial() {
    const { relay, topic, mostBytes, onMessage } = this.terms;
    this.#client?.end(true);
    const client = mqtt.connect(relay, {
      clientId: newId().replace("-", ""),
      keepalive: KEEPALIVE_SECONDS,
      reconnectPeriod: RETRY_MS,
      reconnectOnConnackError: true,
      connectTimeout: CONNECT_PATIENCE_MS,
      queueQoSZero: false,
      resubscribe: false,
      timerVariant: "native",
    });
    this.#client = client;
    /** @param {boolean} up */
    const report = (up) => client === this.#client && this.#report(up);
    client.on("connect", () => client.subscribe(topic, (error) => report(!error)));
    client.on("close", () => report(false));
    client.on("error", () => {}); // It closes next, and that is reported.
    client.on("message", (from, payload) => {
      if (client === this.#client && payload.length <= mostBytes) onMessage(from, payload);
    });
  }

  /**
   * @param {string} topic
   * @param {Uint8Array} payload
   */
  send(topic, payload, retain = false) {
    if (this.#client?.connected) this.#client.publish(topic, payload, { retain });
  }

  /** What has been sent still goes out. */
  close() {
    this.#stop.abort();
    this.#client?.end(!this.#client.connected);
    this.#client = undefined;
  }
}
