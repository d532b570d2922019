// What the broker must still be told of tables that are closed. It is kept until the broker has
// taken it, through reloads too, and holds no key.

import { newId } from "../random.js";
import { readLocal, writeLocal } from "../store/local.js";
import { Connection } from "./connection.js";
import { bytesOf, spell } from "./keys.js";

/** @typedef {{ id: string, relay: string, due: number, messages: Record<string, string> }} Farewell */

const KEY = "farewells";
const GIVE_UP_MS = 7 * 24 * 3600_000;

/** @type {Set<string>} */
const underWay = new Set();

/** @returns {Farewell[]} */
const kept = () => [readLocal(KEY)].flat().filter((each) => each?.messages);

/** @param {Farewell} farewell */
function forget({ id }) {
  const rest = kept().filter((each) => each.id !== id);
  writeLocal(KEY, rest.length ? rest : null);
}

/** @param {Farewell} farewell */
function deliver(farewell) {
  const left = new Map(Object.entries(farewell.messages));
  const finish = () => {
    forget(farewell);
    connection.close();
  };
  /** @param {string} topic */
  const onTaken = (topic) => left.delete(topic) && !left.size && finish();
  const connection = new Connection({
    relay: farewell.relay,
    onUp() {
      for (const [topic, text] of left) {
        const message = { payload: bytesOf(text), retain: true, onTaken: () => onTaken(topic) };
        connection.send(topic, () => message);
      }
    },
    onDown: () => Date.now() > farewell.due + GIVE_UP_MS && finish(),
  });
}

/** Sends those whose time has come. */
export function sendFarewells() {
  for (const farewell of kept()) {
    if (farewell.due > Date.now() || underWay.has(farewell.id)) continue;
    underWay.add(farewell.id);
    deliver(farewell);
  }
}

/**
 * @param {string} relay
 * @param {[topic: string, payload: Uint8Array][]} retained an empty payload clears its topic
 * @param {number} [delay] in milliseconds
 */
export function addFarewell(relay, retained, delay = 0) {
  if (!retained.length) return;
  const messages = Object.fromEntries(retained.map(([topic, bytes]) => [topic, spell(bytes)]));
  writeLocal(KEY, [...kept(), { id: newId(), relay, due: Date.now() + delay, messages }]);
  sendFarewells();
}
