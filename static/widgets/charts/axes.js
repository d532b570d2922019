// The box that a chart is drawn in, and its labelled axes.

import { svg } from "lit-html";
import { clamp, numeral, range } from "../../text.js";
import { widestText } from "./lettering.js";

const MARGIN = 10;
const MOST_WORDS = 20;

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

/** The least of 1, 2, 5, 10, 20… (or 0.1, 0.2…) that is at least this. @param {number} least */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least * 0.9999) ?? 10);
}

/**
 * A label stays inside the chart, however long its number.
 * @param {Box} box
 * @param {{ x: number, text: string }[]} labels
 * @param {string} title
 */
function underBox({ left, right, bottom }, labels, title) {
  const inside = labels.filter(({ x, text }) => {
    const half = widestText([text]) / 2;
    return x - half >= 0 && x + half <= right + 14;
  });
  const nudged = labels
    .slice(0, 1)
    .map(({ x, text }) => ({ x: Math.max(x, widestText([text]) / 2), text }));
  const shown = inside.length ? inside : nudged;
  return svg`${shown.map(({ x, text }) => svg`<text class="tick" x=${x} y=${bottom + 17}>${text}</text>`)}
    <text class="title" x=${(left + right) / 2} y=${bottom + 36}>${title}</text>`;
}

/**
 * Words cannot be skipped as numbers can, so they slant when they do not fit.
 * @param {string[]} ticks
 * @param {number} room
 * @returns {number} the height that this adds under a box
 */
export function slantDepth(ticks, room) {
  const crowded = widestText(ticks) * ticks.length > room && ticks.length <= MOST_WORDS;
  const words = crowded && ticks.some((tick) => /\p{L}/u.test(tick));
  return words ? Math.ceil(Math.min(widestText(ticks), 160) * 0.75) : 0;
}

/**
 * @param {Box} box
 * @param {{ x: number, text: string }[]} labels
 * @param {string} title
 * @param {number} depth
 */
const slantedUnder = ({ left, right, bottom }, labels, title, depth) =>
  svg`${labels.map(({ x, text }) => svg`<text class="tick end" transform="translate(${x + 4} ${bottom + 12}) rotate(-55)">${text}</text>`)}
    <text class="title" x=${(left + right) / 2} y=${bottom + depth + 36}>${title}</text>`;

/**
 * Equal bands across a box, one for each tick.
 * @param {Box} box
 * @param {string[]} ticks
 * @param {string} title
 * @param {number} [slant] from `slantDepth`
 */
export function bandsAcross(box, ticks, title, slant = 0) {
  const size = (box.right - box.left) / ticks.length;
  const least = (widestText(ticks) + 4) / size;
  const every = least <= 1 || slant ? 1 : roundStep(least);
  // The last digits say whether a number is round, and are exact when the whole is too large.
  const round = ticks.findIndex((tick) => Number(tick.replace("−", "").slice(-9)) % every === 0);
  /** @param {number} index */
  const middle = (index) => box.left + (index + 0.5) * size;
  const labels = ticks.flatMap((text, index) =>
    index % every === Math.max(round, 0) % every ? { x: middle(index), text } : [],
  );
  return {
    size,
    middle,
    /** @param {number} x */
    at: (x) => clamp(Math.floor((x - box.left) / size), 0, ticks.length - 1),
    picture: slant ? slantedUnder(box, labels, title, slant) : underBox(box, labels, title),
  };
}

/** The same as `roundStep`, for whole numbers of any size. @param {bigint} least */
function roundWholeStep(least) {
  const power = 10n ** BigInt(`${least}`.length - 1);
  return power * ([1n, 2n, 5n].find((factor) => factor * power >= least) ?? 10n);
}

/**
 * A number line across a box, on which rising numbers stand as far apart as they are.
 * @param {Box} box
 * @param {bigint[]} numbers
 * @param {string} title
 */
export function numbersAcross(box, numbers, title) {
  const [low, high] = [numbers[0], numbers[numbers.length - 1]];
  const [left, length] = [box.left + MARGIN, box.right - box.left - 2 * MARGIN];
  /** @param {bigint} number */
  const x = (number) =>
    left + length * (high === low ? 0.5 : Number(((number - low) * 100_000n) / (high - low)) / 1e5);
  const most = BigInt(Math.max(1, Math.floor(length / (widestText([`${low}`, `${high}`]) + 14))));
  const step = roundWholeStep((high - low + most - 1n) / most);
  const labels = [];
  for (let number = low + ((step - (low % step)) % step); number <= high; number += step) {
    labels.push({ x: x(number), text: numeral(`${number}`) });
  }
  if (!labels.length) labels.push({ x: x(low), text: numeral(`${low}`) });
  const places = numbers.map(x);
  return {
    x,
    /** @param {number} index */
    middle: (index) => places[index],
    /** @param {number} at */
    at: (at) =>
      places.findLastIndex((position, index) => !index || (places[index - 1] + position) / 2 <= at),
    picture: underBox(box, labels, title),
  };
}

/**
 * @param {Box} box
 * @param {string} title
 */
export const sideTitle = ({ top, bottom }, title) =>
  svg`<text class="title" transform="translate(12 ${(top + bottom) / 2}) rotate(-90)">${title}</text>`;

/**
 * A box with a scale up its side, which takes in 0. It is of chances, `counts` or other `amounts`.
 * @param {{ width: number, height: number, least?: number, most: number, title: string, counts?: boolean, amounts?: boolean }} scale
 */
export function scaledBox({ width, height, least = 0, most, title, counts, amounts }) {
  const reach = most - least || 1;
  const step = roundStep(Math.max(reach / 5, counts ? 1 : 1e-9));
  const ends = [Math.floor(least / step + 1e-9), Math.ceil((least + reach) / step - 1e-9)];
  const levels = range(ends[0], ends[1]).map((index) => index * step);
  const labels = levels.map((level) =>
    counts || amounts
      ? `${Number(level.toPrecision(12))}`.replace("-", "−")
      : `${Number((100 * level).toPrecision(3))}%`,
  );
  const box = { left: widestText(labels) + 28, right: width - 10, top: 22, bottom: height - 42 };
  const [low, high] = [levels[0], levels[levels.length - 1]];
  /** @param {number} value */
  const y = (value) => box.bottom - ((box.bottom - box.top) * (value - low)) / (high - low);
  const picture = svg`${levels.map(
    (level, index) => svg`<path class="grid" d="M${box.left} ${y(level)}H${box.right}"/>
      <text class="tick end" x=${box.left - 5} y=${y(level) + 4}>${labels[index]}</text>`,
  )}${sideTitle(box, title)}`;
  return { box, y, picture };
}
