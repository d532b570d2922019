// A table as a drawing, for an image.

import { svg } from "lit-html";
import { textWidth, wrapped } from "./lettering.js";

const LINE = 18;
const GAP = 16;
const HEADING = "bold 13px";

/**
 * The narrowest columns get all that they want, and the others share what is left.
 * @param {number[]} wanted
 * @param {number} width
 */
function shareOut(wanted, width) {
  const widths = [...wanted];
  let left = width;
  for (const [done, column] of [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]).entries()) {
    widths[column] = Math.min(wanted[column], left / (wanted.length - done));
    left -= widths[column];
  }
  return widths.map((each) => each + left / widths.length);
}

/**
 * @param {string[][]} rows headings first
 * @param {number} width
 */
export function drawTable(rows, width) {
  const wanted = rows[0].map(
    (_, column) => GAP + 1 + Math.max(...rows.map((row) => textWidth(row[column], HEADING))),
  );
  const widths = shareOut(wanted, width);
  let bottom = 0;
  const picture = rows.map((row, position) => {
    const top = bottom;
    const cells = row.map((text, column) => wrapped(text, widths[column] - GAP, HEADING));
    bottom += LINE * Math.max(1, ...cells.map((lines) => lines.length)) + 10;
    let right = 0;
    const words = cells.map((lines, column) => {
      right += widths[column];
      const kind = `${position ? "tabled" : "title"} ${column ? "end" : "start"}`;
      return lines.map(
        (line, at) =>
          svg`<text class=${kind} x=${column ? right : 0} y=${top + LINE * (at + 1)}>${line}</text>`,
      );
    });
    return svg`${words}<path class="grid" d="M0 ${bottom - 0.5}H${width}"/>`;
  });
  return { height: bottom, picture };
}
