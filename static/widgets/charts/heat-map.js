// A grid of chances. Its scale only ever gets lighter, so it reads without any sense of hue.

import { nothing, svg } from "lit-html";
import { clamp, range } from "../../text.js";
import { bandsAcross, roundStep, sideTitle, widestText } from "./axes.js";

const SHADES = 40;
const TALLEST = 340;
const KEY_HEIGHT = 44;

/** From deep blue through teal to yellow. @param {number} level from 0 to `SHADES` */
function shade(level) {
  const part = level / SHADES;
  return `oklch(${0.28 + 0.66 * part} ${0.085 + 0.06 * part ** 2} ${280 - 180 * part})`;
}

/**
 * @param {Sweep} sweep
 * @param {string} measure
 * @param {number} width
 * @returns {Drawing}
 */
export function drawHeatMap({ cells, axes: [across, up] }, measure, width) {
  const [columns, rows] = [across.ticks.length, up.ticks.length];
  const tall = Math.min(44, TALLEST / rows);
  const left = widestText(up.ticks) + 30;
  const box = { left, right: width - 8, top: 6, bottom: 6 + tall * rows };
  const bands = bandsAcross(box, across.ticks, across.label);
  /** @param {number} index */
  const corner = (index) => [
    left + (index % columns) * bands.size,
    box.bottom - (Math.floor(index / columns) + 1) * tall,
  ];
  const gap = Math.min(bands.size, tall) > 12 ? 1 : 0;
  const [wide, high] = [(bands.size - gap).toFixed(2), (tall - gap).toFixed(2)];
  const paths = range(0, SHADES).map(() => "");
  for (const [index, cell] of cells.entries()) {
    const [x, y] = corner(index);
    if (cell)
      paths[Math.round(cell.p * SHADES)] +=
        `M${x.toFixed(2)} ${y.toFixed(2)}h${wide}v${high}h-${wide}Z`;
  }
  /** @type {(cell: Figure | null, index: number) => Markup} */
  const printed = (cell, index) => {
    const [x, y] = corner(index);
    const text = bands.size < 48 ? cell?.text.replace("%", "") : cell?.text;
    return (
      cell &&
      svg`<text class="cell ${cell.p < 0.45 ? "on-dark" : ""}" x=${x + bands.size / 2} y=${y + tall / 2 + 4}>${text}</text>`
    );
  };
  const every = roundStep(Math.max(1, 16 / tall));
  const key = { y: box.bottom + 50, step: Math.min(5, (width - 120) / (SHADES + 1)) };
  const keyLeft = (width - key.step * (SHADES + 1)) / 2;
  return {
    height: box.bottom + 42 + KEY_HEIGHT,
    picture: svg`${paths.map((path, level) => svg`<path d=${path} fill=${shade(level)}/>`)}
      ${bands.size >= 33 && tall >= 18 ? cells.map(printed) : nothing}
      ${up.ticks.map((tick, row) => (row % every ? nothing : svg`<text class="tick end" x=${left - 6} y=${box.bottom - (row + 0.5) * tall + 4}>${tick}</text>`))}
      ${bands.picture}${sideTitle(box, up.label)}
      ${paths.map((_, level) => svg`<rect x=${keyLeft + level * key.step} y=${key.y} width=${key.step + 0.5} height="12" fill=${shade(level)}/>`)}
      <text class="tick end" x=${keyLeft - 6} y=${key.y + 11}>0%</text>
      <text class="tick start" x=${width - keyLeft + 6} y=${key.y + 11}>100%</text>
      <text class="tick" x=${width / 2} y=${key.y + 29}>${measure}</text>`,
    locate: (x, y) =>
      clamp(Math.floor((box.bottom - y) / tall), 0, rows - 1) * columns + bands.at(x),
    highlight: (index) =>
      svg`<rect x=${corner(index)[0]} y=${corner(index)[1]} width=${bands.size} height=${tall}/>`,
  };
}
