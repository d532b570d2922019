// Starts the page.

import { recallRollers } from "./actions/desk.js";
import { arrive, refreshPlay } from "./actions/navigation.js";
import { onShortcut } from "./actions/shortcuts.js";
import { startDrawing } from "./drawing.js";
import { firstReady, startEngine } from "./engine/engine.js";
import { prepareOffline } from "./platform/offline.js";
import { complain, redraw, state } from "./state.js";
import { startMirror } from "./store/mirror.js";

/** @param {PromiseRejectionEvent} event */
function onUnhandled(event) {
  // PyScript opens a database of its own, which fails too where storage is blocked.
  if (state.storageProblem && event.reason instanceof DOMException) event.preventDefault();
  else complain(event.reason);
}

/** @param {HTMLElement} root */
async function start(root) {
  startEngine();
  await startMirror(refreshPlay);
  recallRollers();
  await arrive();
  startDrawing(root);
  addEventListener("popstate", arrive);
  addEventListener("keydown", onShortcut);
  addEventListener("visibilitychange", redraw);
  addEventListener("unhandledrejection", onUnhandled);
  // It waits for the engine, so that the two do not fetch the runtime side by side.
  await firstReady;
  prepareOffline();
}

const root = document.querySelector("#app:not(.unsupported)");
if (root instanceof HTMLElement) start(root);
