// One or more curves over the same values. Each has its own dashes as well as its own colour.

import { nothing, svg } from "lit-html";
import { bandsAcross, scaledBox } from "./axes.js";

const HEIGHT = 340;
const KEY_LINE = 22;
const MOST_DOTS = 60;

/**
 * @param {{ lines: { name: string, values: (number | null)[] }[], ticks: string[], across: string, up: string }} curves
 * @param {number} width
 * @returns {Drawing}
 */
export function drawCurves({ lines, ticks, across, up }, width) {
  const most = Math.max(...lines.map(({ values }) => Math.max(...values.map(Number))));
  const { box, y, picture } = scaledBox({ width, height: HEIGHT, most, title: up });
  const bands = bandsAcross(box, ticks, across);
  const keyed = lines.length > 1;
  /** @type {(line: typeof lines[number], place: number) => Markup} */
  const curve = ({ name, values }, place) => {
    const moves = values.map((value, index) =>
      value === null
        ? ""
        : `${(values[index - 1] ?? null) === null ? "M" : "L"}${bands.middle(index).toFixed(1)} ${y(value).toFixed(1)}`,
    );
    const dots = values.length > MOST_DOTS ? [] : values;
    const keyAt = HEIGHT + (place + 0.5) * KEY_LINE;
    return svg`<g class="series series-${place}"><path d=${moves.join("")}/>
      ${dots.map((value, index) => (value === null ? nothing : svg`<circle cx=${bands.middle(index)} cy=${y(value)} r="3.5"/>`))}
      ${keyed ? svg`<path d="M${box.left} ${keyAt}h40"/><text class="tick start" x=${box.left + 48} y=${keyAt + 4}>${name}</text>` : nothing}</g>`;
  };
  return {
    height: HEIGHT + (keyed ? lines.length * KEY_LINE : 0),
    picture: svg`${picture}${bands.picture}${lines.map(curve)}`,
    locate: bands.at,
    highlight: (index) => svg`<path d="M${bands.middle(index)} ${box.top}V${box.bottom}"/>`,
  };
}
