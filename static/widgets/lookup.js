// A game's lookup tables, to tap or to print.

import { html } from "lit-html";
import { numeral } from "../text.js";

/** @param {Strip} strip @returns {[number, string][]} */
const cellsOf = ({ cells }) =>
  Object.entries(cells)
    .map(([key, text]) => /** @type {[number, string]} */ ([Number(key), text]))
    .sort(([a], [b]) => a - b);

/**
 * @param {Strip} widget
 * @param {Form} form
 */
export function strip(widget, { check, settings, set, cell }) {
  const { setting, title } = widget;
  const { label } = check.settings[setting];
  return html`<div class="strip" role="group" aria-label=${title}>${cellsOf(widget).map(
    ([value, text]) =>
      html`<button type="button" aria-pressed=${value === settings[setting]}
        class=${value === cell?.[setting] ? "read" : ""} @click=${() => set({ [setting]: value })}>
        <small>${label} ${numeral(value)}</small> <b class=${text.length > 4 ? "long" : ""}>${text}</b>
      </button>`,
  )}</div>`;
}

/**
 * The steppers beside it do the same by keyboard, so its hundred cells are no tab stops.
 * @param {Matrix} widget
 * @param {Form} form
 */
export function matrix({ row, column, title, cells }, { check, settings, set, cell }) {
  const [down, across] = [check.settings[row].label, check.settings[column].label];
  /** @type {(y: number, x: number, text: number) => Markup} */
  const entry = (y, x, text) => {
    const inLine = [y === cell?.[row], x === cell?.[column]].filter(Boolean).length;
    return html`<td><button type="button" tabindex="-1" class=${["", "in-line", "read"][inLine]}
      style="--depth: ${text}" aria-label="${down} ${y}, ${across} ${x}: ${text}"
      aria-pressed=${y === settings[row] && x === settings[column]}
      @click=${() => set({ [row]: y, [column]: x })}>${text}</button></td>`;
  };
  return html`<div class="scroller" tabindex="0" role="group" aria-label=${title}><table class="matrix">
    <caption class="caption">${title}: ${down} down, ${across} across</caption>
    <tr><td></td>${cells[0].map((_, x) => html`<th scope="col">${x + 1}</th>`)}</tr>
    ${cells.map(
      (line, y) =>
        html`<tr><th scope="row">${y + 1}</th>${line.map((text, x) => entry(y + 1, x + 1, text))}</tr>`,
    )}
  </table></div>`;
}

/**
 * A widget's table, if it has one, as plain rows.
 * @param {Widget} widget
 * @param {Check} check
 * @returns {{ title: string, rows: Rows } | null}
 */
export function lookupRows(widget, { settings }) {
  if (widget.type === "matrix") {
    const { title, row, column, cells } = widget;
    const head = [
      `${settings[row].label} \\ ${settings[column].label}`,
      ...cells[0].map((_, x) => x + 1),
    ];
    return { title, rows: [head, ...cells.map((line, y) => [y + 1, ...line])] };
  }
  if (widget.type === "strip") {
    const cells = cellsOf(widget);
    const head = [settings[widget.setting].label, ...cells.map(([value]) => numeral(value))];
    return { title: widget.title, rows: [head, ["Reads", ...cells.map(([, text]) => text)]] };
  }
  if (widget.type !== "ladder") return null;
  const { label, signed, high: top } = settings[widget.setting];
  /** @param {Rung} rung */
  const span = ({ low, high }) =>
    numeral(low, signed) + (low === high ? "" : high === top ? " or more" : ` to ${high}`);
  const { rungs } = widget;
  return {
    title: `${label} ladder`,
    rows: [
      [label, ...rungs.map(span)],
      ["Means", ...rungs.map((r) => r.name)],
    ],
  };
}
