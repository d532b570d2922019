// A curve over one setting, or a heat map over two.

import { html, nothing } from "lit-html";
import { checkOf, fullTitle } from "../../catalogue.js";
import { ask } from "../../engine/engine.js";
import { query } from "../../engine/query.js";
import { state } from "../../state.js";
import { drawCurves } from "../../widgets/charts/curves.js";
import { drawHeatMap } from "../../widgets/charts/heat-map.js";
import { emptyState, field, select } from "../../widgets/controls.js";
import { awaited } from "../../widgets/waiting.js";
import { setParams } from "../navigation.js";
import {
  axisNamed,
  described,
  forMeasure,
  lostAxis,
  measureOf,
  provenance,
  sweepRows,
  wholeSweep,
} from "./actions.js";
import { exportButtons } from "./export.js";
import { sweptChecks, sweptTogether } from "./pinned-sweep.js";
import { echoPins, pinsOnScreen } from "./pins.js";
import { openFromLab } from "./question.js";
import { textOf, titledSection } from "./report.js";
import { PINNED, spanControls, spansOf } from "./spans.js";

/**
 * @param {import("./actions.js").Described} description
 * @param {Sweep} sweep
 * @returns {LabReport}
 */
function reportOf(description, sweep) {
  const { subject } = description;
  const { axes, cells, measure, mean, gap } = sweep;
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
  const axisValuesAt = (index) =>
    ticksAt(index).map(({ value }, which) => [axes[which].name, value]);
  /** @type {Chart} */
  const chart = {
    label: title,
    data: [sweep],
    count: cells.length,
    stride: up && stride,
    hint: "Slide a finger across to read it. Tap to open that check.",
    draw: (width) =>
      up
        ? drawHeatMap({ cells, across, up, measure, mean }, width)
        : drawCurves(
            {
              lines,
              ticks: across.ticks,
              across: across.label,
              up: mean ? measure : "Chance",
              amounts: mean,
            },
            width,
          ),
    read: (index) =>
      `${axes.map(({ label }, which) => `${label} ${textOf(rows[index][which])}`).join(", ")}: ${cells[index]?.text ?? "no odds"}`,
    pick: (index) =>
      cells[index] &&
      ask("locate", { subject, axisValues: Object.fromEntries(axisValuesAt(index)) }).then(
        openFromLab,
      ),
  };
  const headings = [...axes.map(({ label }) => label), measure];
  const { notes, about } = provenance(description, mean);
  if (gap) notes.push(`Some cells have no odds. ${gap}`);
  const grid = up && (() => sweepRows(sweep));
  const sections = [{ title, headings, rows, notes, about, chart, grid, fold: "sweep" }];
  return { title: fullTitle(checkOf(subject.check)), lead: "", sections };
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

/** @param {import("./actions.js").Described} whole */
function sweepOf(whole) {
  if (!whole.axes.length) return nothingToVary();
  const description = forMeasure(whole);
  const { subject, axes } = description;
  if (!axes.length) return [nothingToVary(), measureChooser("Show", description)];
  const spans = spansOf(description);
  const question = {
    axes: [spans.x, spans.y].filter((span) => span !== null),
    measure: measureOf(description),
  };
  const together = state.route.params.get("y") === PINNED;
  if (together) echoPins();
  const checks = together ? sweptChecks(subject) : null;
  const report = query(`sweep ${subject.check}`, [subject, question, checks], async (work) =>
    checks
      ? sweptTogether(checks, question, work)
      : reportOf(description, await wholeSweep({ ...question, subject }, work)),
  );
  const lost = spans.lost.filter((name) => !axisNamed(whole, name));
  const second = axes.length > 1 || together || pinsOnScreen().length;
  return html`${lost.map((name) => html`<p class="banner">${lostAxis(name)}</p>`)}
    ${awaited(report, ({ sections }) => sections.map(titledSection))}
    ${spanControls(description, "x", spans)}${second ? spanControls(description, "y", spans) : nothing}
    <div class="span">${measureChooser("Show", description)}
      ${report.value && exportButtons(report.value)}</div>`;
}

/** @param {Setup} subject */
export const sweepView = (subject) => awaited(described(subject), sweepOf);
