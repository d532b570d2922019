// A second tap just after one that changes the screen would hit whatever is now under the finger,
// so for a moment an invisible shield catches it.

const DOUBLE_TAP_MS = 300;

/** @typedef {{ button: Element, time: number }} Tap */

/** @type {Tap | null} */
let latest = null;
/** @type {Tap | null} */
let guarded = null;

/** @param {MouseEvent} event */
function onClick(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  // Keys bypass the shield. A tap that missed the shield was aimed at the button's new position.
  const byKey = !event.detail;
  if (byKey && button === guarded?.button && event.timeStamp - guarded.time < DOUBLE_TAP_MS) {
    event.stopPropagation();
    event.preventDefault();
    return;
  }
  latest = button && { button, time: event.timeStamp };
  setTimeout(() => {
    latest = null;
  });
}

addEventListener("click", onClick, true);
// Enter after newly typed text is no double tap, however soon it comes.
addEventListener(
  "input",
  () => {
    guarded = null;
  },
  true,
);

/** Call it while a tap is being handled. At any other time it does nothing. */
export function ignoreSecondTap() {
  if (!latest || latest === guarded) return;
  guarded = latest;
  const { left, top, width, height } = latest.button.getBoundingClientRect();
  const shield = document.createElement("div");
  shield.style.cssText = `position: fixed; z-index: 99; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  // An open dialog lies above the whole page, so it needs a shield of its own.
  for (const layer of [document.body, latest.button.closest("dialog")]) {
    const copy = layer?.appendChild(/** @type {HTMLElement} */ (shield.cloneNode()));
    setTimeout(() => copy?.remove(), DOUBLE_TAP_MS);
  }
}
