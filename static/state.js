// What the page holds besides the campaign, none of which a reload would miss, and
// the one way to have it drawn again.

export const state = {
  /** `check` is the one on screen, or else the last that was. @type {{ path: string, params: URLSearchParams, check?: string }} */
  route: { path: "", params: new URLSearchParams() },
  /** The place of the real die that the next face tapped will replace. @type {number | null} */
  correcting: null,
  engine: { status: "loading", progress: 0, problem: "", starts: 0 },
  /** Why each record that was set aside could not be read. @type {string[]} */
  setAside: [],
  /** @type {{ title: string, done: number } | null} */
  longTask: null,
  storageProblem: "",
  /** @type {"unavailable" | "preparing" | "ready" | "failed"} */
  offline: "preparing",
  /** Set while a new version waits; calling it switches over. @type {(() => void) | null} */
  update: null,
  /** @type {Notice | null} */
  notice: null,
  /** @type {{ title: string, body: () => Markup } | null} */
  dialog: null,
  /** The folds and toggles that are open. @type {Set<string>} */
  opened: new Set(),
};

let draw = () => {};
let drawQueued = false;

let onFirstPaint = () => {};
/** @type {Promise<void>} */
export const firstPaint = new Promise((resolve) => {
  onFirstPaint = resolve;
});

/** @param {() => void} painter */
export function drawWith(painter) {
  draw = painter;
  draw();
  if (document.hidden) onFirstPaint();
  else requestAnimationFrame(() => setTimeout(onFirstPaint));
}

/** Any number of changes in one turn draw once. */
export function redraw() {
  if (drawQueued) return;
  drawQueued = true;
  queueMicrotask(() => {
    drawQueued = false;
    draw();
  });
}

/** @param {string} key */
export function toggle(key) {
  if (!state.opened.delete(key)) state.opened.add(key);
  redraw();
}

/**
 * @param {string} title
 * @param {() => Markup} body
 */
export function openDialog(title, body) {
  state.dialog = { title, body };
  redraw();
}

export function closeDialog() {
  state.dialog = null;
  redraw();
}

const NOTICE_MS = 5000;

/** @param {Notice | null} notice */
function show(notice) {
  state.notice = notice;
  redraw();
}

export const dismiss = () => show(null);

/**
 * A notice that is not an error disappears by itself, unless it has a button.
 * @param {string} text
 * @param {Notice["action"]} [action]
 */
export function tell(text, action) {
  const notice = { text, action, problem: false };
  show(notice);
  setTimeout(() => state.notice === notice && dismiss(), action ? 4 * NOTICE_MS : NOTICE_MS);
}

/** @param {unknown} problem */
export const messageOf = (problem) => (problem instanceof Error ? problem.message : `${problem}`);

/** @param {unknown} problem */
export const complain = (problem) => show({ text: messageOf(problem), problem: true });

/** @type {(problem: unknown, action: Notice["action"]) => void} */
export const complainWith = (problem, action) =>
  show({ text: messageOf(problem), problem: true, action });

/**
 * @param {string | null} title null once the task is over
 * @param {number} [done]
 */
export function showProgress(title, done = 0) {
  state.longTask = title ? { title, done } : null;
  redraw();
}
