// Starts the page, and draws it whenever its state changes.

import { render } from "lit-html";
import { recallRollers } from "./actions/desk.js";
import { arrive, refreshPlay, syncAddress } from "./actions/navigation.js";
import { onShortcut } from "./actions/shortcuts.js";
import { startEngine } from "./engine.js";
import { keepScreenAwake } from "./platform/feedback.js";
import { prepareOffline } from "./platform/offline.js";
import { answerIsDue, dropUnaskedQueries } from "./query.js";
import { complain, drawWith, fact, redraw, state } from "./state.js";
import { startMirror } from "./store/mirror.js";
import { currentScreen } from "./views/screens.js";
import { shell } from "./views/shell.js";

const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

let offlineStarted = false;
let frame = 0;

/** @param {HTMLElement} root */
function draw(root) {
  const screen = currentScreen();
  const view = shell(screen);
  dropUnaskedQueries();
  cancelAnimationFrame(frame);
  // Nothing shows before the next frame, and by then the answer may be in: one drawing, not two.
  if (answerIsDue()) frame = requestAnimationFrame(() => paint(root, view, screen));
  else paint(root, view, screen);
}

/**
 * @param {HTMLElement} root
 * @param {View} view
 * @param {Page} screen
 */
function paint(root, view, screen) {
  render(view, root);
  syncAddress();
  const page = document.documentElement;
  page.dataset.engine = state.engine.status;
  const theme = fact("pref:theme", "auto");
  page.classList.toggle("dark", theme === "auto" ? deviceIsDark.matches : theme === "dark");
  page.style.setProperty("--hue", String(screen.hue));
  document.title = `${screen.title} · Oddsbones`;
  keepScreenAwake();
  // It waits for the engine, so that the two do not fetch the runtime side by side.
  if (state.engine.status === "ready" && !offlineStarted) {
    offlineStarted = true;
    prepareOffline();
  }
}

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
  drawWith(() => draw(root));
  draw(root);
  deviceIsDark.addEventListener("change", redraw);
  addEventListener("popstate", arrive);
  addEventListener("keydown", onShortcut);
  addEventListener("visibilitychange", keepScreenAwake);
  addEventListener("unhandledrejection", onUnhandled);
}

const root = document.querySelector("#app:not(.unsupported)");
if (root instanceof HTMLElement) start(root);
