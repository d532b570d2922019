// Puts the current screen on the page.

import { render } from "lit-html";
import { TOOL_HUE } from "./catalogue.js";
import { answerIsDue, dropUnaskedQueries } from "./engine/query.js";
import { keepScreenAwake } from "./platform/wake-lock.js";
import { lastCheck, syncAddress } from "./screens/navigation.js";
import { currentScreen } from "./screens/screens.js";
import { shell } from "./screens/shell/shell.js";
import { drawWith, messageOf, redraw, state } from "./state.js";
import { lookAt, viewIsDue } from "./store/play.js";
import { preference } from "./store/preferences.js";
import { forgetViews, pendingActions } from "./store/view.js";
import { problemNote } from "./widgets/waiting.js";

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
  const theme = preference("theme", "auto");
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

/** If a screen throws, the menu and the export are still drawn. */
function screenOrProblem() {
  try {
    return currentScreen();
  } catch (fault) {
    if (state.engine.status !== "ready" && forgetViews()) return screenOrProblem();
    reportError(fault);
    const body = problemNote(`This screen could not be drawn: ${messageOf(fault)}`);
    return { title: "Problem", hue: TOOL_HUE, body };
  }
}

/** @param {HTMLElement} root */
function draw(root) {
  // Python's answer causes a redraw anyway, so a tap causes its own only if the answer is late.
  if (state.engine.status === "ready" && viewIsDue() && pendingActions().length && !unpainted) {
    timer = setTimeout(flush, ANSWER_PATIENCE_MS);
    unpainted = () => {
      compose(root);
      flush();
    };
    root.toggleAttribute("data-due", true);
  } else compose(root);
}

/** @param {HTMLElement} root */
function compose(root) {
  /** @type {Page} */
  const screen = screenOrProblem();
  lookAt({ check: lastCheck(), ...screen.seat });
  root.toggleAttribute("data-due", true);
  const view = shell(screen);
  dropUnaskedQueries();
  if (!unpainted) timer = setTimeout(flush, ANSWER_PATIENCE_MS);
  unpainted = () => {
    render(view, root);
    root.toggleAttribute("data-due", viewIsDue() || state.longTask !== null);
    dressPage(screen);
    keepScreenAwake(preference("awake", true));
    // Browsers do much work for a new address, which should not hold the frame up.
    setTimeout(syncAddress);
  };
  if (!answerIsDue() && !(state.engine.status === "ready" && viewIsDue())) flush();
}

/** @param {HTMLElement} root */
export function startDrawing(root) {
  drawWith(() => draw(root));
  deviceIsDark.addEventListener("change", redraw);
  // A very quick second tap must meet the controls as the first one left them.
  for (const type of ["pointerdown", "click", "keydown"]) addEventListener(type, flush, true);
}
