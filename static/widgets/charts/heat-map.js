// A grid of chances or of means. Its scale only ever gets lighter, so it reads without any sense of hue.

import { nothing, svg } from "lit-html";
import { range } from "../../text.js";
import { bandsAcross, roundStep, sideTitle, slantDepth } from "./axes.js";
import { widestText } from "./lettering.js";

const SVG = "http://www.w3.org/2000/svg";
const SHADES = 40;
const CHANCES = [
  { p: 0, text: "0%" },
  { p: 1, text: "100%" },
];
const USUAL_HEIGHT = 300;
const AXIS_HEIGHT = 46;
/** The least room for "58.3%", for "58", and for a mean of "58.3". */
const [ROOMY, TIGHT, TIGHT_MEAN, LOWEST] = [44, 22, 34, 18];
/** A grid with more columns or rows than this is only colour, unless the numbers fit anyway. */
const MOST_NUMBERED = 30;

/** @typedef {{ cells: (SweptCell | null)[], across: SweptAxis, up: SweptAxis, measure: string, mean?: boolean }} Grid */

/** From deep blue through teal to yellow. @param {number} level from 0 to `SHADES` */
function shade(level) {
  const part = level / SHADES;
  return `oklch(${0.28 + 0.66 * part} ${0.085 + 0.06 * part ** 2} ${280 - 180 * part})`;
}

/**
 * @param {string} caption
 * @param {{ text: string }[]} ends
 * @param {number} top
 * @param {number} width
 */
function colourKey(caption, [least, most], top, width) {
  const step = Math.min(5, (width - 120) / (SHADES + 1));
  const left = (width - step * (SHADES + 1)) / 2;
  return svg`${range(0, SHADES).map((level) => svg`<rect x=${left + level * step} y=${top} width=${step + 0.5} height="12" fill=${shade(level)}/>`)}
    <text class="tick end" x=${left - 6} y=${top + 11}>${least.text}</text>
    <text class="tick start" x=${width - left + 6} y=${top + 11}>${most.text}</text>
    <text class="tick" x=${width / 2} y=${top + 29}>${caption}</text>`;
}

/**
 * Where the columns are too many to hold their numbers, they carry on in a panel below.
 * @param {Grid} grid
 * @param {number} width
 */
function layOut({ across, up, mean }, width) {
  const tight = mean ? TIGHT_MEAN : TIGHT;
  const [columns, rows] = [across.ticks.length, up.ticks.length];
  const left = Math.min(widestText(up.ticks.map(({ text }) => text)) + 30, width * 0.6);
  const room = width - 8 - left;
  const numbered = rows <= MOST_NUMBERED && (columns <= MOST_NUMBERED || columns * tight <= room);
  const panels = numbered ? Math.ceil(columns / Math.max(1, Math.floor(room / tight))) : 1;
  const each = Math.ceil(columns / panels);
  const tall = Math.max(numbered ? LOWEST : 0, Math.min(44, USUAL_HEIGHT / rows / panels));
  const slant = slantDepth(
    across.ticks.map(({ text }) => text),
    room * panels,
  );
  const pitch = tall * rows + AXIS_HEIGHT + slant;
  return { columns, rows, left, numbered, panels, each, wide: room / each, tall, pitch, slant };
}

/**
 * @param {Grid} grid
 * @param {number} width
 * @returns {Drawing}
 */
export function drawHeatMap(grid, width) {
  const { cells, across, up, measure, mean } = grid;
  const rising = mean ? cells.filter((cell) => cell !== null).sort((a, b) => a.p - b.p) : [];
  const ends = rising.length ? [rising[0], rising[rising.length - 1]] : CHANCES;
  /** @param {SweptCell} cell */
  const lightness = ({ p }) => (p - ends[0].p) / (ends[1].p - ends[0].p || 1);
  const { columns, rows, left, numbered, panels, each, wide, tall, pitch, slant } = layOut(
    grid,
    width,
  );
  /** @param {number} index */
  const corner = (index) => [
    left + ((index % columns) % each) * wide,
    6 +
      Math.floor((index % columns) / each) * pitch +
      (rows - 1 - Math.floor(index / columns)) * tall,
  ];
  const gap = Math.min(wide, tall) > 12 ? 1 : 0;
  const [w, h] = [(wide - gap).toFixed(2), (tall - gap).toFixed(2)];
  const paths = range(0, SHADES).map(() => "");
  for (const [index, cell] of cells.entries()) {
    const [x, y] = corner(index);
    if (cell)
      paths[Math.round(lightness(cell) * SHADES)] +=
        `M${x.toFixed(2)} ${y.toFixed(2)}h${w}v${h}h-${w}Z`;
  }
  const brief = wide < ROOMY;
  // Hundreds of numbers are made directly, which is several times quicker than by templates.
  const numbers = document.createElementNS(SVG, "g");
  for (const [index, cell] of numbered ? cells.entries() : []) {
    const [x, y] = corner(index);
    const text = numbers.appendChild(document.createElementNS(SVG, "text"));
    const dark = cell && lightness(cell) < 0.45 ? "on-dark" : "";
    text.setAttribute("class", cell ? `cell ${dark} ${wide < 26 ? "small" : ""}` : "tick");
    text.setAttribute("x", (x + wide / 2).toFixed(1));
    text.setAttribute("y", (y + tall / 2 + 4).toFixed(1));
    text.textContent = (brief ? cell?.brief : cell?.text) ?? "–";
  }
  const every = roundStep(Math.max(1, 16 / tall));
  /** @param {number} position */
  const axes = (position) => {
    const ticks = across.ticks
      .slice(position * each, (position + 1) * each)
      .map(({ text }) => text);
    const top = 6 + position * pitch;
    const box = { left, right: left + ticks.length * wide, top, bottom: top + rows * tall };
    return svg`${up.ticks.map(({ text }, row) => (row % every ? nothing : svg`<text class="tick end" x=${left - 6} y=${box.bottom - (row + 0.5) * tall + 4}>${text}</text>`))}
      ${bandsAcross(box, ticks, across.label, slant).picture}${sideTitle(box, up.label)}`;
  };
  const keyTop = 10 + panels * pitch;
  return {
    height: keyTop + 36,
    picture: svg`${paths.map((path, level) => (path ? svg`<path d=${path} fill=${shade(level)}/>` : nothing))}
      ${numbers}${range(0, panels - 1).map(axes)}
      ${colourKey(numbered && brief && !mean ? `${measure}, in percent` : measure, ends, keyTop, width)}`,
    locate(x, y) {
      const [panel, within] = [Math.floor((y - 6) / pitch), Math.floor((x - left) / wide)];
      const row = rows - 1 - Math.floor(((y - 6) % pitch) / tall);
      const column = panel * each + within;
      const inside = y >= 6 && row >= 0 && within >= 0 && within < each && column < columns;
      return inside ? row * columns + column : -1;
    },
    highlight: (index) =>
      svg`<rect x=${corner(index)[0]} y=${corner(index)[1]} width=${wide} height=${tall}/>`,
  };
}
