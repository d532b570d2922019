// Asks Python. One worker answers at once; long work goes to a second, which can be killed
// without stopping anyone from rolling.

import { messageOf, redraw, state } from "../state.js";
import { Python, pyscriptMissing } from "./worker.js";

const IDLE_BACKGROUND_MS = 60_000;
const HEAD_START_MS = 150;

/** Python's answer to bad input. */
export class Refusal extends Error {
  /** @param {Refused} details */
  constructor({ message, field, place, fixes }) {
    super(message);
    this.field = field;
    this.place = place;
    this.fixes = fixes;
  }
}

/** @type {Python} */
let foreground;
/** @type {Python | undefined} */
let background;
/** @type {Promise<unknown>} */
let backgroundTurn = Promise.resolve();
let idleTimer = 0;

let onFirstReady = () => {};
/**
 * Resolves at the first start that succeeds.
 * @type {Promise<void>}
 */
export const firstReady = new Promise((resolve) => {
  onFirstReady = resolve;
});

/** @param {Partial<typeof state.engine>} changes */
function report(changes) {
  Object.assign(state.engine, changes);
  redraw();
}

export function startEngine() {
  // A browser remembers a failed import until the page is loaded again.
  if (pyscriptMissing) location.reload();
  report({ status: "loading", progress: 0, problem: "", starts: state.engine.starts + 1 });
  foreground = new Python(({ message }) => report({ status: "failed", problem: message }));
  foreground.onProgress = (progress) => {
    if (progress === 1 || progress - state.engine.progress > 0.04) report({ progress });
  };
  foreground.ready.then(
    () => {
      report({ status: "ready" });
      onFirstReady();
    },
    () => {},
  );
}

/** A new worker cannot start while the page draws. Once started, it runs in parallel. */
export const headStart = () =>
  navigator.serviceWorker?.controller &&
  Promise.race([foreground.begun, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);

export const engineReady = () => foreground.ready;

/** @param {unknown} problem */
export const stopEngine = (problem) => foreground.stop(messageOf(problem));

/**
 * Cancelling kills the worker, so work that waits its turn is not given to one until then.
 * @param {{ op: string }} request
 * @param {Work} work
 */
function askInBackground(request, work) {
  const reply = backgroundTurn.then(() => {
    work.signal?.throwIfAborted();
    clearTimeout(idleTimer);
    background ??= new Python(() => {
      background = undefined;
    });
    return background.call({ ...request, patient: true }, work).finally(() => {
      idleTimer = setTimeout(() => background?.stop("It was idle."), IDLE_BACKGROUND_MS);
    });
  });
  backgroundTurn = reply.catch(() => {});
  return reply;
}

/**
 * @template {keyof Operations} Op
 * @param {Op} op
 * @param {Operations[Op]["request"]} details
 * @param {Work} [work]
 * @returns {Promise<Operations[Op]["reply"]>}
 */
export async function ask(op, details, work = {}) {
  const request = { ...details, op };
  let reply = await foreground.call(request, work);
  if (reply.slow) reply = await askInBackground(request, work);
  if (reply.refused) throw new Refusal(reply.refused);
  return reply.ok;
}
