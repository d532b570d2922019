// How large the dice on a stage can be. Each new size makes the browser restyle every die, so sizes
// are first estimated by arithmetic, wrapping the dice as dice.css does, and only the last is
// measured.

/** In pixels. Dice that do not fit at this size scroll. */
export const SMALLEST_DIE = 24;
const STEP = 2;
/** As in dice.css, in widths of a die. */
const [GAP, PARTING, PADDING, BESIDE, BELOW, OVER_CAPTION] = [0.1, 0.4, 0.1, 0.3, 0.14, 0.11];
/** And these in pixels. */
const [MORE_BESIDE, MORE_OVER_CAPTION] = [6, 2];

/** `dice` are widths in dice. `words` is the size of a caption or a button, in pixels. @typedef {{ dice: number[], words: number[] }} Shape */

/** @type {(parent: Element, selector: string) => HTMLElement[]} */
const shown = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]).filter(
    (part) => part.offsetHeight,
  );

/** @param {HTMLElement} die a spot, which may hold a pair, or a heap with its count */
const widthOf = (die) =>
  Math.round((10 * die.offsetWidth) / die.offsetHeight) / 10 +
  GAP +
  (die.matches(".parted") ? PARTING : 0);

/** @param {HTMLElement} stage @returns {Shape[]} */
const shapesOn = (stage) =>
  shown(stage, ".throws > *").map((cluster) => {
    const words = cluster.matches(".unfold") ? cluster : cluster.querySelector("bdi");
    return {
      dice: shown(cluster, ".throw > *").map(widthOf),
      words: words ? [words.offsetWidth + 1, words.offsetHeight] : [0, 0],
    };
  });

/**
 * Boxes wrapped into lines, as the height of each line.
 * @type {(boxes: number[][], room: number, gap: number) => number[]}
 */
function lines(boxes, room, gap) {
  /** @type {number[]} */
  const heights = [];
  let used = Number.POSITIVE_INFINITY;
  for (const [width, height] of boxes) {
    const fits = used + gap + width <= room;
    heights.push(fits ? Math.max(height, heights.pop() ?? 0) : height);
    used = fits ? used + gap + width : width;
  }
  return heights;
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @type {(shapes: Shape[], width: number, size: number) => number} */
function heightOf(shapes, width, size) {
  const room = width - 2 * PADDING * size - 1;
  if (shapes.some(({ dice }) => dice.some((die) => (die - GAP) * size > room)))
    return Number.POSITIVE_INFINITY;
  const boxes = shapes.map(({ dice, words: [across, down] }) => {
    const rows = lines(
      dice.map((die) => [die * size, (1 + GAP) * size]),
      room + GAP * size,
      0,
    );
    const under = down && down + (dice.length && OVER_CAPTION * size + MORE_OVER_CAPTION);
    return [
      Math.max((sum(dice) - GAP) * size, across),
      Math.max(0, sum(rows) - GAP * size) + under,
    ];
  });
  const heights = lines(boxes, room, BESIDE * size + MORE_BESIDE);
  return sum(heights) + (BELOW * (heights.length - 1) + 2 * PADDING) * size;
}

/** @type {(stage: HTMLElement, size: number) => number} */
export const heightWith = (stage, size) => heightOf(shapesOn(stage), stage.clientWidth, size);

/** @type {(stage: HTMLElement, size: number) => boolean} */
export const diceFit = (stage, size) => heightWith(stage, size) <= stage.clientHeight;

/** @param {HTMLElement} stage */
export function sizeDice(stage) {
  const throws = /** @type {HTMLElement} */ (stage.firstElementChild);
  const [shapes, width, height] = [shapesOn(stage), stage.clientWidth, stage.clientHeight];
  let size = SMALLEST_DIE;
  while (size < height && heightOf(shapes, width, size + STEP) <= height) size += STEP;
  const overflows = () => {
    throws.style.setProperty("--fit", `${size}px`);
    return throws.offsetHeight > height;
  };
  // A heap's count, or a caption that wraps, may take more room than estimated.
  while (overflows() && size > SMALLEST_DIE) size -= STEP;
  const crowded = throws.offsetHeight > height;
  stage.classList.toggle("crowded", crowded);
  if (crowded) stage.tabIndex = 0;
  else stage.removeAttribute("tabindex");
}
