// One or more curves over the same values. Each has its own dashes as well as its own colour.

import { nothing, svg } from "lit-html";
import { bandsAcross, numbersAcross, scaledBox, slantDepth } from "./axes.js";
import { wrapped } from "./lettering.js";

const KEY_LINE = 19;
const MOST_DOTS = 60;

/**
 * @typedef {object} Curves
 * @property {{ name: string, values: (number | null)[] }[]} lines
 * @property {Amount[]} ticks
 * @property {string} across
 * @property {string} up
 * @property {number} [height]
 * @property {boolean} [amounts] the values are not chances
 * @property {boolean} [keyed] even a lone curve is named
 * @property {number} [level] a value to rule a line at
 * @property {boolean[]} [ringed] the points that stand out
 * @property {boolean} [scaled] the ticks are numbers that may be unevenly spaced
 * @property {"next" | "last" | "zero"} [between] the value that holds between two such numbers
 */

/**
 * @param {Curves["lines"]} lines
 * @param {number} top
 * @param {number} width
 */
function key(lines, top, width) {
  let y = top;
  const picture = lines.map(({ name }, position) => {
    const [words, at] = [wrapped(name, width - 70), y + KEY_LINE / 2];
    y += words.length * KEY_LINE + 3;
    return svg`<g class="series series-${position}"><path d="M12 ${at}h40"/></g>
      ${words.map((line, row) => svg`<text class="tick start" x="60" y=${at + 4 + row * KEY_LINE}>${line}</text>`)}`;
  });
  return { picture, bottom: y };
}

/**
 * @param {Curves} curves
 * @param {number} width
 * @returns {Drawing}
 */
export function drawCurves(curves, width) {
  const { lines, ticks, across, up, height = 320, level, ringed, scaled, between } = curves;
  const heights = [0, level ?? 0, ...lines.flatMap(({ values }) => values.map(Number))];
  const [least, most] = [Math.min, Math.max].map((end) => heights.reduce((a, b) => end(a, b)));
  const { amounts, keyed } = curves;
  const { box, y, picture } = scaledBox({ width, height, least, most, title: up, amounts });
  const numbers = scaled ? ticks.map(({ value }) => BigInt(value)) : [];
  const line = scaled ? numbersAcross(box, numbers, across) : null;
  const texts = ticks.map(({ text }) => text);
  const slant = slantDepth(texts, box.right - box.left);
  const axis = line ?? bandsAcross(box, texts, across, slant);
  /** @type {(x: number, value: number) => string} */
  const point = (x, value) => `${x.toFixed(1)} ${y(value).toFixed(1)}`;
  /** @type {(index: number, last: number, next: number) => string} */
  const overGap = (index, last, next) => {
    if (!line || !between || numbers[index] - numbers[index - 1] < 2n) return "";
    const held = { last, next, zero: 0 }[between];
    const ends = [numbers[index - 1] + 1n, numbers[index] - 1n];
    return ends.map((end) => `L${point(line.x(end), held)}`).join("");
  };
  /** @type {(line: Curves["lines"][number], position: number) => Markup} */
  const curve = ({ values }, position) => {
    const moves = values.map((value, index) => {
      if (value === null) return "";
      const [last = null, here] = [values[index - 1], point(axis.middle(index), value)];
      return last === null ? `M${here}` : `${overGap(index, last, value)}L${here}`;
    });
    const dots =
      values.length > Math.min(MOST_DOTS, width / (lines.length > 1 ? 20 : 11)) ? [] : values;
    return svg`<g class="series series-${position}"><path d=${moves.join("")}/>
      ${dots.map((value, index) => (value === null ? nothing : svg`<circle cx=${axis.middle(index)} cy=${y(value)} r=${ringed?.[index] ? 7 : 3.5}/>`))}</g>`;
  };
  const named = key(keyed || lines.length > 1 ? lines : [], height + slant, width);
  return {
    height: named.bottom,
    picture: svg`${picture}${axis.picture}
      ${level !== undefined ? svg`<path class="rule" d="M${box.left} ${y(level)}H${box.right}"/>` : nothing}
      ${lines.map(curve)}${named.picture}`,
    locate: (x, at) => (x < box.left - 8 || at > box.bottom + 22 ? -1 : axis.at(x)),
    highlight: (index) => svg`<path d="M${axis.middle(index)} ${box.top}V${box.bottom}"/>`,
  };
}
