// Tables of numbers.

import { html, nothing } from "lit-html";
import { fold } from "./controls.js";

/**
 * The first row and the first column are headings.
 * @param {string} title
 * @param {Rows} rows
 */
export const numberTable = (title, [head, ...body], captioned = false) =>
  html`<div class="scroller" tabindex="0" role="group" aria-label=${title}><table class="numbers">
    ${captioned ? html`<caption>${title}</caption>` : nothing}
    <thead><tr>${head.map((text) => html`<th scope="col">${text}</th>`)}</tr></thead>
    <tbody>${body.map(
      ([first, ...rest]) =>
        html`<tr><th scope="row">${first}</th>${rest.map((text) => html`<td>${text}</td>`)}</tr>`,
    )}</tbody>
  </table></div>`;

/**
 * @param {string} title
 * @param {() => Rows} rows
 */
export const numbersFold = (title, rows, key = title) =>
  fold(`numbers ${key}`, "The numbers", () => numberTable(title, rows()));
