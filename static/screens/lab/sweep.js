// A curve over one setting, or a heat map over two.

import { html, nothing } from "lit-html";
import { checkOf, fullTitle } from "../../catalogue.js";
import { answer, query } from "../../engine/query.js";
import { state } from "../../state.js";
import { readInteger } from "../../text.js";
import { drawCurves } from "../../widgets/charts/curves.js";
import { framed } from "../../widgets/charts/frame.js";
import { drawHeatMap } from "../../widgets/charts/heat-map.js";
import { field, select } from "../../widgets/controls.js";
import { numbersFold } from "../../widgets/numbers.js";
import { stepper } from "../../widgets/stepper.js";
import { awaited } from "../../widgets/waiting.js";
import { setParams } from "../navigation.js";
import { openPoint, sweepRows, usualSpan, wholeSweep } from "./actions.js";
import { takeaway } from "./takeaway.js";

const NONE = "none";

/**
 * From a parameter such as `dc:1:20`. What it lacks is as usual.
 * @param {Description} description
 * @param {string | null} text
 * @param {string | undefined} usual
 * @returns {Span | null}
 */
function readSpan({ axes }, text, usual) {
  const [name, from = "", to = ""] = text?.split(":") ?? [];
  const axis = axes.find((each) => each.name === name) ?? axes.find((each) => each.name === usual);
  if (!axis || name === NONE) return null;
  const span = usualSpan(axis);
  return name === axis.name
    ? { name, from: readInteger(from) ?? span.from, to: readInteger(to) ?? span.to }
    : span;
}

/**
 * @param {Description} description
 * @param {"x" | "y"} key
 * @param {Span | null} span
 */
function spanControls({ axes }, key, span) {
  const caption = key === "x" ? "Across" : "Up";
  const axis = axes.find(({ name }) => name === span?.name);
  /** @type {[string, string][]} */
  const options = axes.map(({ name, label }) => [name, label]);
  if (key === "y") options.unshift([NONE, "Nothing: draw a curve"]);
  /** @type {(end: "from" | "to") => Markup} */
  const limit = (end) =>
    span && axis && !axis.options.length
      ? field(
          end,
          stepper({ ...axis, label: `${caption} ${end}` }, span[end], (value) =>
            setParams({ [key]: Object.values({ ...span, [end]: value }).join(":") }),
          ),
        )
      : nothing;
  return html`<div class="span">${field(
    caption,
    select(caption, options, span?.name ?? NONE, (name) => setParams({ [key]: name })),
  )}${limit("from")}${limit("to")}</div>`;
}

/**
 * @param {Setup} subject
 * @param {Sweep} sweep
 * @param {string} measure
 */
function sweepChart(subject, sweep, measure) {
  const { axes, cells } = sweep;
  const [across, up] = axes;
  const stride = across.values.length;
  /** @param {number} index */
  const point = (index) =>
    axes.map((axis, which) => ({ axis, at: which ? Math.floor(index / stride) : index % stride }));
  const line = { name: measure, values: cells.map((cell) => cell?.p ?? null) };
  const label = `${measure} by ${axes.map((axis) => axis.label).join(" and ")}`;
  return html`${framed({
    label,
    data: [sweep, measure],
    count: cells.length,
    stride: up && stride,
    hint: "Slide a finger across to read it. Tap to open that check.",
    draw: (width) =>
      up
        ? drawHeatMap(sweep, measure, width)
        : drawCurves(
            { lines: [line], ticks: across.ticks, across: across.label, up: measure },
            width,
          ),
    read: (index) =>
      `${point(index)
        .map(({ axis, at }) => `${axis.label} ${axis.ticks[at]}`)
        .join(", ")}: ${cells[index]?.text ?? "no such check"}`,
    pick: (index) =>
      cells[index] &&
      openPoint(
        subject,
        Object.fromEntries(point(index).map(({ axis, at }) => [axis.name, axis.values[at]])),
      ),
  })}${numbersFold(label, () => sweepRows(sweep), "sweep")}`;
}

/**
 * @param {Sweep} sweep
 * @param {string} measure
 * @returns {Rows}
 */
function spreadsheet({ axes, cells }, measure) {
  const stride = axes[0].values.length;
  /** @type {(index: number) => (string | number)[]} */
  const place = (index) =>
    axes.map(({ ticks, values }, which) => {
      const at = which ? Math.floor(index / stride) : index % stride;
      return readInteger(ticks[at]) === values[at] ? values[at] : ticks[at];
    });
  return [
    [...axes.map(({ label }) => label), measure, "Exact"],
    ...cells.map((cell, index) => [...place(index), cell?.p ?? "", cell?.exact ?? ""]),
  ];
}

/** @param {Setup} subject */
export const sweepView = (subject) =>
  awaited(answer("describe", { subject }, subject.check), (description) => {
    const { params } = state.route;
    const { study, measures, summary } = description;
    const x =
      readSpan(description, params.get("x"), study[0]) ?? readSpan(description, null, study[0]);
    const y = readSpan(
      description,
      params.get("y"),
      study.find((name) => name !== x?.name && study.length > 1),
    );
    const measure = Object.keys(measures).find((name) => name === params.get("measure")) ?? "pass";
    const request = { subject, axes: [x, y].filter((span) => span !== null), measure };
    const sweep = query(`sweep ${subject.check}`, request, (work) => wholeSweep(request, work));
    const title = `${fullTitle(checkOf(subject.check))}, varying: ${summary}`;
    return html`${awaited(sweep, (result) => sweepChart(subject, result, measures[measure]))}
      ${spanControls(description, "x", x)}${spanControls(description, "y", y)}
      <div class="span">${field(
        "Show",
        select("Show", Object.entries(measures), measure, (name) => setParams({ measure: name })),
      )}
        ${sweep.value && takeaway(title, () => spreadsheet(/** @type {Sweep} */ (sweep.value), measures[measure]))}</div>`;
  });
