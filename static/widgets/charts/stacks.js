// One bar for each check, divided among its outcomes from worst to best.

import { nothing, svg } from "lit-html";
import { textWidth, wrapped } from "./lettering.js";

const BAR = 40;
const LINE = 18;
const SIDE = 18;

/** @typedef {{ name: string, chance: string, key: string, parts: { label: string, p: number, text: string, tone: string }[] }} Stack */

/**
 * @param {string[]} lines
 * @param {string} kind
 * @param {number} top
 */
const lettered = (lines, kind, top) =>
  lines.map(
    (line, row) =>
      svg`<text class="${kind} start" x=${SIDE} y=${top + 13 + row * LINE}>${line}</text>`,
  );

/** @param {Stack["parts"][number] & { x: number, y: number, size: number }} piece */
function drawPiece({ x, y, size, tone, label, text }) {
  const lines = [label, text].filter((line) => textWidth(line, "600 11.5px") + 4 < size);
  return svg`<rect class="mark piece ${tone}" x=${x} y=${y} width=${size} height=${BAR}/>
    ${lines.includes(text) ? lines.map((line, index) => svg`<text class="cell on-tone" x=${x + size / 2} y=${y + 31 - 7 * lines.length + 15 * index}>${line}</text>`) : nothing}`;
}

/**
 * A point is one part of one stack, counted through them all.
 * @param {Stack[]} stacks
 * @param {number} width
 * @returns {Drawing}
 */
export function drawStacks(stacks, width) {
  const length = width - 2 * SIDE;
  let bottom = 4;
  const rows = stacks.map(({ name, chance, key, parts }) => {
    const [title, named] = [wrapped(name, length - 95, "bold 13px"), wrapped(key, length)];
    const [top, y] = [bottom, bottom + title.length * LINE + 3];
    bottom = y + BAR + named.length * LINE + 16;
    let end = SIDE;
    const pieces = parts.map((part) => {
      end += part.p * length;
      return { ...part, x: end - part.p * length, y, size: part.p * length };
    });
    const words = svg`${lettered(title, "title", top)}${lettered(named, "tick", y + BAR + 3)}
      <text class="title end" x=${width - SIDE} y=${y - 8}>${chance} pass</text>`;
    return { pieces, words };
  });
  const pieces = rows.flatMap((row) => row.pieces);
  return {
    height: bottom + 36,
    picture: svg`${rows.map(({ words }) => words)}${pieces.map(drawPiece)}
      ${[0, 25, 50, 75, 100].map((tick) => svg`<text class="tick" x=${SIDE + (length * tick) / 100} y=${bottom + 10}>${tick}%</text>`)}
      <text class="title" x=${width / 2} y=${bottom + 30}>Share of rolls, from worst to best</text>`,
    locate: (x, y) =>
      pieces.findLastIndex(
        (piece) => Math.abs(piece.y + BAR / 2 - y) < BAR && piece.x <= Math.max(x, SIDE),
      ),
    highlight: (index) =>
      svg`<rect x=${pieces[index].x} y=${pieces[index].y} width=${Math.max(pieces[index].size, 1)} height=${BAR}/>`,
  };
}
