// How large the dice on a stage can be. The browser wraps them and their captions, so each size is
// tried and measured.

/** In pixels. Dice that do not fit at this size scroll. */
export const SMALLEST_DIE = 24;
const STEP = 4;

/** @param {HTMLElement} stage */
const throwsOf = (stage) => /** @type {HTMLElement} */ (stage.firstElementChild);

/**
 * Leaves the dice at that size.
 * @type {(stage: HTMLElement, size: number) => number}
 */
export function heightWith(stage, size) {
  const throws = throwsOf(stage);
  throws.style.setProperty("--fit", `${size}px`);
  return throws.offsetHeight;
}

/** @type {(stage: HTMLElement, size: number) => boolean} */
export const diceFit = (stage, size) =>
  heightWith(stage, size) <= stage.clientHeight && throwsOf(stage).offsetWidth <= stage.clientWidth;

/**
 * @param {HTMLElement} stage
 * @param {number} [fitting] a size that is known to fit
 */
export function sizeDice(stage, fitting = SMALLEST_DIE) {
  let [low, high] = [fitting, Math.min(stage.clientWidth, stage.clientHeight)];
  // A few dice stop at the style sheet's largest size, which this finds at the first try.
  if (high > low && diceFit(stage, high)) low = high;
  high = Math.min(high, stage.querySelector(".spot")?.clientHeight || high);
  while (high - low > STEP) {
    const size = Math.round((low + high) / 2);
    if (diceFit(stage, size)) low = size;
    else high = size;
  }
  const crowded = !diceFit(stage, low);
  stage.classList.toggle("crowded", crowded);
  if (crowded) stage.tabIndex = 0;
  else stage.removeAttribute("tabindex");
}
