// A column for each value. Thousands of them are one path for each tone.

import { nothing, svg } from "lit-html";
import { clamp } from "../../text.js";
import { bandsAcross, scaledBox, slantDepth } from "./axes.js";

/**
 * @typedef {object} Columns
 * @property {number[]} values
 * @property {string[]} ticks
 * @property {string} across
 * @property {string} up
 * @property {number} height
 * @property {(index: number) => string} [tone]
 * @property {boolean} [counts] the values are counts, not chances
 * @property {{ index: number, text: string } | null} [flag]
 * @property {number[]} [levels] a value to rule a line at, over each column
 */

/**
 * @param {Columns} columns
 * @param {number} width
 * @returns {Drawing}
 */
export function drawColumns(
  { values, ticks, across, up, height, tone, counts, flag, levels = [] },
  width,
) {
  const most = Math.max(0, ...levels, ...values);
  const { box, y, picture } = scaledBox({ width, height, most, title: up, counts });
  const slant = slantDepth(ticks, box.right - box.left);
  const bands = bandsAcross(box, ticks, across, slant);
  const thickness = bands.size > 4 ? Math.min(bands.size * 0.82, 56) : bands.size;
  /** @type {Record<string, string>} */
  const paths = {};
  for (const [index, value] of values.entries()) {
    const name = tone?.(index) ?? "plain";
    const left = (bands.middle(index) - thickness / 2).toFixed(2);
    paths[name] =
      `${paths[name] ?? ""}M${left} ${box.bottom}V${y(value).toFixed(1)}h${thickness.toFixed(2)}V${box.bottom}Z`;
  }
  const ruled = levels.map(
    (level, index) =>
      `${level === levels[index - 1] ? "" : `M${box.left + index * bands.size} ${y(level)}`}h${bands.size}`,
  );
  const flagged =
    flag &&
    svg`<path class="rule" d="M${bands.middle(flag.index)} ${box.top - 4}V${box.bottom}"/>
      <text class="title" x=${clamp(bands.middle(flag.index), 50, width - 50)} y=${box.top - 9}>${flag.text}</text>`;
  return {
    height: height + slant,
    picture: svg`${picture}${bands.picture}
      ${Object.entries(paths).map(([name, path]) => svg`<path class="mark ${name}" d=${path}/>`)}
      ${levels.length ? svg`<path class="rule" d=${ruled.join("")}/>` : nothing}${flagged}`,
    locate: bands.at,
    highlight: (index) =>
      svg`<rect x=${bands.middle(index) - bands.size / 2} y=${box.top} width=${Math.max(bands.size, 1)} height=${box.bottom - box.top}/>`,
  };
}
