// One Python worker: how it starts, answers and stops.

import { mainPy, pyscript, runtime } from "#built";
import { firstPaint, messageOf } from "../state.js";

/** @typedef {Worker & { sync: { ask(request: string): Promise<string> } }} PyWorker */

const SILENT_LOAD_SECONDS = 60;
const SILENT_ANSWER_SECONDS = 10;

/** @param {string} path */
const beside = (path) => new URL(path, import.meta.url).href;

// PyScript fetches its script before anything else, so the page carries it.
const mainAddress = URL.createObjectURL(new Blob([mainPy]));
export let pyscriptMissing = false;

/** @param {(worker: Worker) => void} onCreated */
async function spawn(onCreated) {
  // Loading Python keeps every core busy, so the controls come first.
  await firstPaint;
  const core = await import(beside(`../${runtime}/core.js`)).catch((error) => {
    pyscriptMissing = true;
    throw error;
  });
  // PyScript defines this last. Its own `whenDefined` waits for a script that this page lacks.
  await customElements.whenDefined("py-script");
  // PyWorker returns the worker only once it is ready, too late to hear progress or to stop it.
  /** @type {(_: unknown, worker: Worker) => void} */
  const hook = (_, worker) => {
    core.hooks.main.onWorker.delete(hook);
    onCreated(worker);
  };
  core.hooks.main.onWorker.add(hook);
  return /** @type {Promise<PyWorker>} */ (
    core.PyWorker(mainAddress, {
      config: pyscript,
      configURL: beside("config.txt"),
      version: beside("interpreter.js"),
    })
  );
}

/** A Python traceback ends with its cause. @param {unknown} error */
const lastLine = (error) => messageOf(error).trim().split("\n").pop() ?? "";

/** One worker, asked one thing at a time. */
export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Error | undefined} */
  #stopped;
  /** A stopped worker's calls never settle by themselves. @type {Set<(cause: Error) => void>} */
  #waiting = new Set();
  #silentSeconds = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Work["onProgress"]} */
  onProgress;

  /** @param {(cause: Error) => void} onStop */
  constructor(onStop) {
    this.onStop = onStop;
    this.ready = this.#watch(this.#start(), SILENT_LOAD_SECONDS);
    this.ready.catch(() => {});
  }

  async #start() {
    const worker = await spawn((created) => {
      this.#worker = created;
      created.onerror = ({ error }) => this.stop(lastLine(error));
      created.addEventListener("error", ({ message }) => this.stop(message || "It crashed."));
      created.addEventListener("message", ({ data }) => {
        this.#silentSeconds = 0;
        if (typeof data === "number") this.onProgress?.(data);
      });
    });
    // PyScript calls a worker ready even if its Python raised.
    await worker.sync.ask(JSON.stringify({ op: "ping" }));
    return worker;
  }

  /**
   * Counts ticks, not time, so that a tablet's sleep is not taken for a dead worker.
   * @template Result
   * @param {Promise<Result>} call
   * @param {number} patience in seconds
   * @returns {Promise<Result>}
   */
  #watch(call, patience) {
    this.#silentSeconds = 0;
    const timer = setInterval(() => {
      if (++this.#silentSeconds > patience) this.stop("It stopped answering.");
    }, 1000);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      call
        .then(resolve, (error) => this.stop(lastLine(error)))
        .finally(() => this.#waiting.delete(reject));
    }).finally(() => clearInterval(timer));
  }

  /** @param {string} cause */
  stop(cause) {
    if (this.#stopped) return;
    this.#stopped = new Error(`The rules engine stopped. ${cause}`);
    this.#worker?.terminate();
    for (const reject of this.#waiting) reject(this.#stopped);
    this.onStop(new Error(cause));
  }

  /**
   * @param {{ op: string, patient?: boolean }} request
   * @param {Work} work
   */
  call(request, { signal, onProgress }) {
    const reply = this.#queue.then(async () => {
      const worker = await this.ready;
      if (this.#stopped) throw this.#stopped;
      signal?.throwIfAborted();
      const kill = () => request.patient && this.stop("It was cancelled.");
      signal?.addEventListener("abort", kill);
      this.onProgress = request.patient ? onProgress : undefined;
      const patience = request.patient ? SILENT_LOAD_SECONDS : SILENT_ANSWER_SECONDS;
      try {
        return JSON.parse(await this.#watch(worker.sync.ask(JSON.stringify(request)), patience));
      } finally {
        signal?.removeEventListener("abort", kill);
      }
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }
}
