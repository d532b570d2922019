// Everything that the page shows, and the one way to have it drawn again.

export const state = {
  route: { path: "", params: new URLSearchParams() },
  /** @type {Desk | null} */
  desk: null,
  engine: { status: "loading", progress: 0, problem: "", starts: 0 },
  /** @type {Map<string, Character>} */
  characters: new Map(),
  /** @type {Map<string, Saved>} */
  saved: new Map(),
  /** @type {Map<string, Fact>} */
  facts: new Map(),
  /** Who rolls in each game, in this tab. @type {Record<string, string | null>} */
  who: {},
  logChanges: 0,
  storageProblem: "",
  /** @type {"unavailable" | "preparing" | "ready" | "failed"} */
  offline: "preparing",
  /** Set while a new version waits; calling it switches over. @type {(() => void) | null} */
  update: null,
  /** @type {Notice | null} */
  notice: null,
  /** @type {{ title: string, body: () => View } | null} */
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
 * @param {() => View} body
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
 * Good news goes by itself, unless it offers something to do.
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

/**
 * @template Fallback
 * @param {string} id
 * @param {Fallback} fallback
 * @returns {Fallback}
 */
export const fact = (id, fallback) =>
  /** @type {Fallback} */ (state.facts.get(id)?.value ?? fallback);
