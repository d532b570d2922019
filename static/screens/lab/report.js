// An answer's sections: on the screen, as a spreadsheet and as an image.

import { html, nothing, svg } from "lit-html";
import { framed } from "../../widgets/charts/frame.js";
import { wrapped } from "../../widgets/charts/lettering.js";
import { drawTable } from "../../widgets/charts/table.js";
import { numbersFold, numberTable } from "../../widgets/numbers.js";

const IMAGE_WIDTH = 860;
const MARGIN = 24;
/** The style, font and leading of each kind of words in an image. */
const LETTERING = /** @type {const} */ ({
  title: ["title poster-title", "bold 20px", 28],
  heading: ["title poster-heading", "bold 15px", 22],
  note: ["tick", "13px", 18],
});

/** @param {TableCell} cell @returns {cell is Figure} */
const isChance = (cell) => typeof cell === "object" && cell !== null && "p" in cell;

/** @param {TableCell} cell */
export const textOf = (cell) => (typeof cell === "string" ? cell : (cell?.text ?? "–"));

/** The height at which to draw a cell. @param {TableCell} cell */
export const heightOf = (cell) =>
  isChance(cell) ? cell.p : cell && typeof cell === "object" ? Number(cell.value) : null;

/** @param {ReportSection} section */
const printed = ({ headings, rows }) => [headings, ...rows.map((row) => row.map(textOf))];

/** Its numbers, laid out as on the screen. @param {ReportSection} section */
export const gridOf = (section) => section.grid?.() ?? printed(section);

/** Its chart with the numbers in a fold, or else its table. @param {ReportSection} section */
export function sectionBody(section) {
  const { title, chart, fold } = section;
  return chart
    ? [framed(chart), numbersFold(title, () => gridOf(section), fold)]
    : numberTable(title, printed(section));
}

/** @param {ReportSection} section */
export const titledSection = (section) =>
  html`<section class="report-section"><h2>${section.title}</h2>
    ${section.notes?.map((note) => html`<p class="aside">${note}</p>`) ?? nothing}${sectionBody(section)}</section>`;

/** A column of chances becomes two: the number, and the exact fraction. @param {ReportSection} section */
function block({ headings, rows, context = {}, about = {} }) {
  const chances = headings.map((_, column) => rows.some((row) => isChance(row[column])));
  const several = chances.filter(Boolean).length > 1;
  /** @type {(cell: TableCell, column: number) => (string | number)[]} */
  const fields = (cell, column) => {
    if (isChance(cell)) return [cell.p, cell.exact];
    const value = typeof cell === "string" ? cell : (cell?.value ?? "");
    return chances[column] ? [value, ""] : [value];
  };
  const head = headings.flatMap((heading, column) =>
    chances[column] ? [heading, several ? `${heading}, as a fraction` : "Exact"] : heading,
  );
  return {
    head: [...Object.keys(context), ...head, ...Object.keys(about)],
    body: rows.map((row) => [
      ...Object.values(context),
      ...row.flatMap(fields),
      ...Object.values(about),
    ]),
  };
}

/**
 * Sections with the same headings are joined, and an empty row separates the others.
 * @param {LabReport} report
 * @returns {Rows}
 */
export const spreadsheet = ({ sections }) =>
  sections.map(block).flatMap(({ head, body }, index, blocks) => {
    if (!index) return [head, ...body];
    return `${head}` === `${blocks[index - 1].head}` ? body : [[], head, ...body];
  });

/** The whole report at one width, whatever the screen's. @param {LabReport} report */
export function reportImage({ title, lead, sections }) {
  const width = IMAGE_WIDTH - 2 * MARGIN;
  let bottom = MARGIN - 6;
  /** @type {(text: string, kind: keyof typeof LETTERING) => Markup} */
  const words = (text, kind) => {
    const [style, font, leading] = LETTERING[kind];
    return wrapped(text, width, font).map((line) => {
      bottom += leading;
      return svg`<text class="${style} start" x=${MARGIN} y=${bottom - 5}>${line}</text>`;
    });
  };
  /** @param {ReportSection} section */
  const drawn = (section) => {
    bottom += 18;
    const notes = section.notes ?? [];
    const above = [words(section.title, "heading"), notes.map((note) => words(note, "note"))];
    const { height, picture } = section.chart?.draw(width) ?? drawTable(printed(section), width);
    bottom += 4 + height;
    return svg`${above}<g transform="translate(${MARGIN} ${bottom - height})">${picture}</g>`;
  };
  const parts = [words(title, "title"), words(lead, "note"), sections.map(drawn)];
  const picture = svg`<rect class="paper" width="100%" height="100%"/>${parts}`;
  return { picture, width: IMAGE_WIDTH, height: Math.ceil(bottom + MARGIN) };
}
