// Starts the page.

import "./first-start.js";
import { startDrawing } from "./drawing.js";
import { firstReady, headStart } from "./engine/engine.js";
import { prepareOffline } from "./platform/offline.js";
import { announce } from "./screens/commands.js";
import { prepareLab } from "./screens/lab/actions.js";
import { arrive, lookForVersion1, resume } from "./screens/navigation.js";
import { onShortcut } from "./screens/shortcuts.js";
import { complain, redraw, state } from "./state.js";
import { listeners, startPlay } from "./store/play.js";

/** @param {PromiseRejectionEvent} event */
function onUnhandled(event) {
  // PyScript opens a database of its own, which fails too where storage is blocked.
  if (state.storageProblem && event.reason instanceof DOMException) event.preventDefault();
  else complain(event.reason);
}

/** @param {HTMLElement} root */
async function start(root) {
  Object.assign(listeners, { done: announce, migrated: resume });
  await Promise.all([startPlay().then(lookForVersion1), headStart()]);
  arrive();
  startDrawing(root);
  addEventListener("popstate", arrive);
  addEventListener("keydown", onShortcut);
  addEventListener("visibilitychange", redraw);
  addEventListener("unhandledrejection", onUnhandled);
  // It waits for the engine, so that the two do not fetch the runtime side by side.
  await firstReady;
  prepareOffline();
  prepareLab();
}

const root = document.querySelector("#app:not(.unsupported)");
if (root instanceof HTMLElement) start(root);
