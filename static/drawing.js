// Puts the current screen on the page.

import { render } from "lit-html";
import { syncAddress } from "./actions/navigation.js";
import { answerIsDue, dropUnaskedQueries } from "./engine/query.js";
import { keepScreenAwake } from "./platform/wake-lock.js";
import { drawWith, fact, redraw, state } from "./state.js";
import { currentScreen } from "./views/screens.js";
import { shell } from "./views/shell.js";

/** A drawing waits this long for Python, so that a setting and its odds change together. */
const ANSWER_PATIENCE_MS = 40;
const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");

/** @type {(() => void) | null} */
let unpainted = null;
let timer = 0;
let worn = "";

function flush() {
  const paint = unpainted;
  clearTimeout(timer);
  unpainted = null;
  paint?.();
}

/** @param {Page} screen */
function dressPage({ hue, title }) {
  const theme = fact("pref:theme", "auto");
  const dark = theme === "auto" ? deviceIsDark.matches : theme === "dark";
  const dress = [state.engine.status, dark, hue, title].join();
  if (dress === worn) return;
  worn = dress;
  const page = document.documentElement;
  page.dataset.engine = state.engine.status;
  page.classList.toggle("dark", dark);
  page.style.setProperty("--hue", String(hue));
  document.title = `${title} · Oddsbones`;
}

/** @param {HTMLElement} root */
function draw(root) {
  const screen = currentScreen();
  const view = shell(screen);
  dropUnaskedQueries();
  if (!unpainted) timer = setTimeout(flush, ANSWER_PATIENCE_MS);
  unpainted = () => {
    render(view, root);
    dressPage(screen);
    keepScreenAwake(fact("pref:awake", true));
    // Browsers do much work for a new address, which should not hold the frame up.
    setTimeout(syncAddress);
  };
  if (!answerIsDue()) flush();
}

/** @param {HTMLElement} root */
export function startDrawing(root) {
  drawWith(() => draw(root));
  deviceIsDark.addEventListener("change", redraw);
  // A very quick second tap must meet the controls as the first one left them.
  for (const type of ["pointerdown", "click", "keydown"]) addEventListener(type, flush, true);
}
