// Options to choose between by their chances.

import { html, nothing } from "lit-html";
import { meter } from "./bars.js";

/**
 * @param {string} title
 * @param {string} detail
 * @param {{ p?: number, text: string }} chance
 * @param {() => unknown} take
 * @param {string} testId
 */
export const choiceRow = (title, detail, { p, text }, take, testId) =>
  html`<button type="button" class="choice" data-testid=${testId} @click=${take}>
    <span><b><bdi>${title}</bdi></b> <small>${detail}</small></span> <b>${text}</b>
    ${p === undefined ? nothing : meter(p)}
  </button>`;

/**
 * @param {Solution} solution
 * @param {(setup: Setup) => unknown} take
 */
export const solutionRows = ({ miss, rows, target, mean }, take) =>
  html`${miss && html`<p>${miss}</p>`}${rows.map((row) =>
    choiceRow(
      row.label,
      row.nearest ? `Nearest to ${target.text}` : "",
      mean ? { text: row.text } : row,
      () => take(row.setup),
      "solution",
    ),
  )}`;
