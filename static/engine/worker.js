// One Python worker: how it starts, answers and stops.

import { mainPy, pyscript, runtime } from "#pyscript";
import { firstPaint, messageOf } from "../state.js";
import { abandonQuickStart, beginQuickStart, endQuickStart, snapshotAfter } from "./quick-start.js";

/** @typedef {Worker & { sync: { ask(request: string): Promise<string> } }} PyWorker */

const SILENT_LOAD_SECONDS = 60;
const SILENT_QUICK_START_SECONDS = 20;
const SILENT_ANSWER_SECONDS = 10;

/** @param {string} path */
const beside = (path) => new URL(path, import.meta.url).href;

// PyScript fetches its script before anything else, so the page carries it.
const mainAddress = URL.createObjectURL(new Blob([mainPy]));
export let pyscriptMissing = false;

// PyScript reads which plugins to leave out from the page, once for each of its two Pythons.
for (const tag of ["py-config", "mpy-config"]) {
  const textContent = JSON.stringify({ plugins: pyscript.plugins });
  document.head.append(Object.assign(document.createElement(tag), { textContent }));
}

async function loadPyScript() {
  const core = await import(beside(`../${runtime}/core.js`)).catch((error) => {
    pyscriptMissing = true;
    throw error;
  });
  // PyScript defines this last. Its own `whenDefined` waits for a script that this page lacks.
  await customElements.whenDefined("py-script");
  return core;
}

/** @param {(worker: Worker) => void} onCreated */
async function spawn(onCreated) {
  const core = await loadPyScript();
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
  #running = false;
  /** A dead worker's call never settles by itself. @type {(cause: Error) => void} */
  #interrupt = () => {};
  #silentSeconds = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Work["onProgress"]} */
  onProgress;
  #onBegun = () => {};
  /** The worker no longer needs this thread in order to start, or will wait for the controls. */
  begun = new Promise((resolve) => {
    this.#onBegun = () => resolve(undefined);
  });

  /** @param {(cause: Error) => void} onStop */
  constructor(onStop) {
    this.onStop = onStop;
    this.ready = snapshotAfter(this.#start()).catch((error) => {
      throw this.stop(lastLine(error));
    });
    this.ready.catch(() => {});
  }

  async #start() {
    // A page from the service worker most likely has a snapshot, so it need not wait to know.
    if (navigator.serviceWorker?.controller) loadPyScript().catch(() => {});
    if (await beginQuickStart()) {
      try {
        return await this.#launch(SILENT_QUICK_START_SECONDS).finally(endQuickStart);
      } catch (error) {
        if (this.#stopped || pyscriptMissing) throw error;
        this.#worker?.terminate();
        await abandonQuickStart();
      }
    }
    // A plain start keeps every core busy, so the controls come first.
    this.#onBegun();
    await firstPaint;
    return this.#launch(SILENT_LOAD_SECONDS);
  }

  /** @param {number} patience in seconds */
  #launch(patience) {
    const launching = spawn((worker) => this.#listenTo(worker)).then(async (worker) => {
      // PyScript calls a worker ready even if its Python raised.
      await worker.sync.ask(JSON.stringify({ op: "ping" }));
      this.#running = true;
      return worker;
    });
    return this.#watch(launching, patience);
  }

  /** @param {Worker} worker */
  #listenTo(worker) {
    this.#worker = worker;
    if (this.#stopped) worker.terminate();
    /** A start that fails can be tried again. @param {string} cause */
    const onError = (cause) => {
      if (worker !== this.#worker) return;
      if (this.#running) this.stop(cause);
      else this.#interrupt(new Error(cause));
    };
    worker.onerror = ({ error }) => onError(lastLine(error));
    worker.addEventListener("error", ({ message }) => onError(message || "It crashed."));
    worker.addEventListener("message", ({ data }) => {
      this.#silentSeconds = 0;
      this.#onBegun();
      if (typeof data === "number") this.onProgress?.(data);
    });
  }

  /**
   * Counts ticks, not time, so that a tablet's sleep is not taken for a dead worker.
   * @template Result
   * @param {Promise<Result>} call
   * @param {number} patience in seconds
   * @returns {Promise<Result>}
   */
  #watch(call, patience) {
    if (this.#stopped) return Promise.reject(this.#stopped);
    this.#silentSeconds = 0;
    const timer = setInterval(() => {
      if (++this.#silentSeconds > patience) this.#interrupt(new Error("It stopped answering."));
    }, 1000);
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      call.then(resolve, reject);
    }).finally(() => clearInterval(timer));
  }

  /**
   * @param {string} cause
   * @returns {Error} what every call fails with from now on
   */
  stop(cause) {
    if (this.#stopped) return this.#stopped;
    this.#stopped = new Error(`The rules engine stopped. ${cause}`);
    this.#worker?.terminate();
    this.#interrupt(this.#stopped);
    this.onStop(new Error(cause));
    return this.#stopped;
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
        const answer = this.#watch(worker.sync.ask(JSON.stringify(request)), patience);
        return JSON.parse(await snapshotAfter(answer));
      } catch (error) {
        throw this.stop(lastLine(error));
      } finally {
        signal?.removeEventListener("abort", kill);
      }
    });
    this.#queue = reply.catch(() => {});
    return reply;
  }
}
