// Lets a view ask for something slow as it draws. Each slot holds one question: a new one cancels
// the last, and a slot that no view asks for any more is dropped.

import { redraw, state } from "../state.js";
import { ask } from "./engine.js";

const SLOW_MS = 200;

/** @type {Map<string, { key: string, query: Query<unknown>, stop: AbortController, extra?: true }>} */
const slots = new Map();
/** @type {Set<string>} */
const asked = new Set();

/**
 * @template Result
 * @param {string} slot
 * @param {unknown} question
 * @param {(work: Work) => Promise<Result>} load
 * @returns {Query<Result>}
 */
export function query(slot, question, load) {
  asked.add(slot);
  const key = JSON.stringify([question, state.engine.starts]);
  const last = slots.get(slot);
  if (last?.key === key) return /** @type {Query<Result>} */ (last.query);
  last?.stop.abort();
  const stop = new AbortController();
  /** @param {Partial<Query<Result>>} changes */
  const change = (changes) => {
    if (stop.signal.aborted) return;
    Object.assign(current, changes);
    redraw();
  };
  const done = { pending: false, slow: false };
  /** @type {Query<Result>} */
  const current = {
    value: /** @type {Result | undefined} */ (last?.query.value),
    error: last?.query.error,
    pending: true,
    slow: false,
    progress: 0,
    cancelled: false,
    cancel() {
      change({ ...done, cancelled: true, value: undefined });
      stop.abort();
    },
    resume() {
      slots.delete(slot);
      redraw();
    },
  };
  slots.set(slot, { key, query: current, stop });
  const timer = setTimeout(
    () => change({ slow: true, value: undefined, error: undefined }),
    SLOW_MS,
  );
  /** Nothing shows it until the query is slow. @param {number} progress */
  const onProgress = (progress) =>
    current.slow ? change({ progress }) : Object.assign(current, { progress });
  load({ signal: stop.signal, onProgress })
    .then(
      (value) => change({ ...done, value, error: undefined }),
      (error) => change({ ...done, value: undefined, error }),
    )
    .finally(() => clearTimeout(timer));
  return current;
}

/**
 * Python's answer to a request.
 * @template {keyof Operations} Op
 * @param {Op} op
 * @param {Operations[Op]["request"]} request
 * @param {string} [slot] tells apart two questions of one kind
 */
export const answer = (op, request, slot = "") =>
  query(`${op} ${slot}`, request, (work) => ask(op, request, work));

/**
 * An answer that no frame waits for. With a `delay`, a run of taps asks only after the last.
 * @template {keyof Operations} Op
 * @param {Op} op
 * @param {Operations[Op]["request"]} request
 */
export function extraAnswer(op, request, delay = 0) {
  const { pending, value } = query(op, request, async (work) => {
    await new Promise((resolve) => setTimeout(resolve, delay));
    work.signal?.throwIfAborted();
    return ask(op, request, work);
  });
  Object.assign(slots.get(op) ?? {}, { extra: true });
  return { pending, value: pending ? undefined : value };
}

export const answerIsDue = () =>
  state.engine.status === "ready" &&
  [...slots.values()].some(({ query, extra }) => query.pending && !query.slow && !extra);

export function dropUnaskedQueries() {
  for (const [slot, { stop }] of slots) {
    if (asked.has(slot)) continue;
    stop.abort();
    slots.delete(slot);
  }
  asked.clear();
}
