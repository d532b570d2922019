// A curve over one setting, or a heat map over two.

import { html, nothing } from "lit-html";
import { checkOf, fullTitle } from "../../catalogue.js";
import { query } from "../../engine/query.js";
import { drawCurves } from "../../widgets/charts/curves.js";
import { drawHeatMap } from "../../widgets/charts/heat-map.js";
import { emptyState, field, select } from "../../widgets/controls.js";
import { awaited } from "../../widgets/waiting.js";
import { setParams } from "../navigation.js";
import { described, lostAxis, measureOf, openPoint, sweepRows, wholeSweep } from "./actions.js";
import { textOf, titledExhibit } from "./exhibits.js";
import { spanControls, spansOf } from "./spans.js";
import { takeaway } from "./takeaway.js";

/**
 * @param {import("./actions.js").Described} description
 * @param {Sweep} sweep
 * @returns {LabReport}
 */
function reportOf({ subject, summary }, sweep) {
  const { axes, cells, measure, gap } = sweep;
  const [across, up] = axes;
  const stride = across.ticks.length;
  /** @param {number} index */
  const ticksAt = (index) =>
    axes.map(({ ticks }, which) => ticks[which ? Math.floor(index / stride) : index % stride]);
  const rows = cells.map((cell, index) => [
    ...ticksAt(index).map((tick, which) => (axes[which].choice ? tick.text : tick)),
    cell,
  ]);
  const title = `${measure}, by ${axes.map(({ label }) => label).join(" and ")}`;
  const lines = [{ name: measure, values: cells.map((cell) => cell?.p ?? null) }];
  /** @param {number} index */
  const turnsAt = (index) => ticksAt(index).map(({ value }, which) => [axes[which].name, value]);
  /** @type {Chart} */
  const chart = {
    label: title,
    data: [sweep],
    count: cells.length,
    stride: up && stride,
    hint: "Slide a finger across to read it. Tap to open that check.",
    draw: (width) =>
      up
        ? drawHeatMap({ cells, across, up, measure }, width)
        : drawCurves({ lines, ticks: across.ticks, across: across.label, up: "Chance" }, width),
    read: (index) =>
      `${axes.map(({ label }, which) => `${label} ${textOf(rows[index][which])}`).join(", ")}: ${cells[index]?.text ?? "no odds"}`,
    pick: (index) => cells[index] && openPoint(subject, Object.fromEntries(turnsAt(index))),
  };
  const headings = [...axes.map(({ label }) => label), measure];
  const notes = [`Starting from ${summary}`, ...(gap ? [`Some cells have no odds. ${gap}`] : [])];
  const grid = up && (() => sweepRows(sweep));
  const exhibits = [{ title, headings, rows, notes, chart, grid, fold: "sweep" }];
  return { title: fullTitle(checkOf(subject.check)), lead: "", exhibits };
}

/**
 * @param {string} label
 * @param {Description} description
 */
export const measureChooser = (label, description) =>
  field(
    label,
    select(label, Object.entries(description.measures), measureOf(description), (measure) =>
      setParams({ measure }),
    ),
  );

export const nothingToVary = () =>
  emptyState(
    "flask-conical",
    "Nothing to vary",
    html`<p>This check has no settings. Compare shows its odds beside those of others.</p>`,
  );

/** @param {import("./actions.js").Described} description */
function sweepOf(description) {
  const { subject, axes } = description;
  if (!axes.length) return nothingToVary();
  const spans = spansOf(description);
  const measure = measureOf(description);
  const request = { subject, axes: [spans.x, spans.y].filter((span) => span !== null), measure };
  const report = query(`sweep ${subject.check}`, request, async (work) =>
    reportOf(description, await wholeSweep(request, work)),
  );
  return html`${spans.lost.map((name) => html`<p class="banner">${lostAxis(name)}</p>`)}
    ${awaited(report, ({ exhibits }) => exhibits.map(titledExhibit))}
    ${spanControls(description, "x", spans)}${axes.length > 1 ? spanControls(description, "y", spans) : nothing}
    <div class="span">${measureChooser("Show", description)}
      ${report.value && takeaway(report.value)}</div>`;
}

/** @param {Setup} subject */
export const sweepView = (subject) => awaited(described(subject), sweepOf);
