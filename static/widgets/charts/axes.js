// The box that a chart is drawn in, and its labelled axes.

import { svg } from "lit-html";
import { clamp, range } from "../../text.js";

const CHARACTER_PIXELS = 7.5;

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

/** The least of 1, 2, 5, 10, 20… (or 0.1, 0.2…) that is at least this. @param {number} least */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least * 0.9999) ?? 10);
}

/** @param {string[]} texts */
export const widestText = (texts) =>
  CHARACTER_PIXELS * texts.reduce((most, text) => Math.max(most, text.length), 1);

/**
 * Equal bands across a box, one for each tick.
 * @param {Box} box
 * @param {string[]} ticks
 * @param {string} title
 */
export function bandsAcross({ left, right, bottom }, ticks, title) {
  const size = (right - left) / ticks.length;
  const every = roundStep(Math.max(1, (widestText(ticks) + 8) / size));
  const round = ticks.findIndex((tick) => Number(tick.replace("−", "-")) % every === 0);
  /** @param {number} index */
  const middle = (index) => left + (index + 0.5) * size;
  const labelled = range(0, ticks.length - 1).filter(
    (index) => index % every === Math.max(round, 0) % every,
  );
  return {
    size,
    middle,
    /** @param {number} x */
    at: (x) => clamp(Math.floor((x - left) / size), 0, ticks.length - 1),
    picture: svg`${labelled.map((index) => svg`<text class="tick" x=${middle(index)} y=${bottom + 17}>${ticks[index]}</text>`)}
      <text class="title" x=${(left + right) / 2} y=${bottom + 36}>${title}</text>`,
  };
}

/**
 * @param {Box} box
 * @param {string} title
 */
export const sideTitle = ({ top, bottom }, title) =>
  svg`<text class="title" transform="translate(12 ${(top + bottom) / 2}) rotate(-90)">${title}</text>`;

/**
 * A box with a scale from 0 up its side.
 * @param {{ width: number, height: number, most: number, title: string, counts?: boolean }} scale
 */
export function scaledBox({ width, height, most, title, counts }) {
  const step = roundStep(Math.max((most || 1) / 5, counts ? 1 : 1e-9));
  const levels = range(0, Math.ceil((most || 1) / step - 1e-9)).map((index) => index * step);
  const labels = levels.map((level) =>
    counts ? `${level}` : `${Number((100 * level).toPrecision(3))}%`,
  );
  const box = { left: widestText(labels) + 28, right: width - 10, top: 22, bottom: height - 42 };
  /** @param {number} value */
  const y = (value) => box.bottom - ((box.bottom - box.top) * value) / levels[levels.length - 1];
  const picture = svg`${levels.map(
    (level, index) => svg`<path class="grid" d="M${box.left} ${y(level)}H${box.right}"/>
      <text class="tick end" x=${box.left - 5} y=${y(level) + 4}>${labels[index]}</text>`,
  )}${sideTitle(box, title)}`;
  return { box, y, picture };
}
