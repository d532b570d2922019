// One bar for each check, divided among its outcomes from worst to best.

import { nothing, svg } from "lit-html";
import { clamp } from "../../text.js";
import { widestText } from "./axes.js";

const ROW = 100;
const BAR = 40;
const SIDE = 18;

/** @typedef {{ name: string, chance: string, key: string, parts: { label: string, p: number, text: string, tone: string }[] }} Stack */

/**
 * A point is one part of one stack, counted through them all.
 * @param {Stack[]} stacks
 * @param {number} width
 * @returns {Drawing}
 */
export function drawStacks(stacks, width) {
  const length = width - 2 * SIDE;
  const pieces = stacks.flatMap(({ parts }, row) => {
    let x = SIDE;
    return parts.map((part) => {
      x += part.p * length;
      return { ...part, row, x: x - part.p * length, y: row * ROW + 30, size: part.p * length };
    });
  });
  const bottom = stacks.length * ROW;
  /** @type {(text: string, room: number) => string} */
  const fitted = (text, room) =>
    widestText([text]) <= room
      ? text
      : `${text.slice(0, Math.floor((text.length * room) / widestText([text])) - 1)}…`;
  /** @type {(piece: typeof pieces[number]) => Markup} */
  const drawn = ({ x, y, size, tone, label, text }) => {
    const lines = [label, text].filter((line) => widestText([line]) * 0.9 < size);
    return svg`<rect class="mark piece ${tone}" x=${x} y=${y} width=${size} height=${BAR}/>
      ${lines.includes(text) ? lines.map((line, index) => svg`<text class="cell on-tone" x=${x + size / 2} y=${y + 31 - 7 * lines.length + 15 * index}>${line}</text>`) : nothing}`;
  };
  return {
    height: bottom + 40,
    picture: svg`${stacks.map(
      (
        { name, chance, key },
        row,
      ) => svg`<text class="title start" x=${SIDE} y=${row * ROW + 22}>${fitted(name, length - 95)}</text>
        <text class="title end" x=${width - SIDE} y=${row * ROW + 22}>${chance} pass</text>
        <text class="tick start" x=${SIDE} y=${row * ROW + BAR + 47}>${fitted(key, length * 1.15)}</text>`,
    )}${pieces.map(drawn)}
      ${[0, 25, 50, 75, 100].map((tick) => svg`<text class="tick" x=${SIDE + (length * tick) / 100} y=${bottom + 10}>${tick}%</text>`)}
      <text class="title" x=${width / 2} y=${bottom + 30}>Share of rolls, from worst to best</text>`,
    locate(x, y) {
      const row = clamp(Math.floor(y / ROW), 0, stacks.length - 1);
      return pieces.findLastIndex((piece) => piece.row === row && piece.x <= Math.max(x, SIDE));
    },
    highlight: (index) =>
      svg`<rect x=${pieces[index].x} y=${pieces[index].y} width=${Math.max(pieces[index].size, 1)} height=${BAR}/>`,
  };
}
