// Which value of one setting gives a wanted chance or mean, or matches another check.

import { html, nothing } from "lit-html";
import { checkOf, checks, fullTitle, LINE } from "../../catalogue.js";
import { ask } from "../../engine/engine.js";
import { query } from "../../engine/query.js";
import { state } from "../../state.js";
import { drawCurves } from "../../widgets/charts/curves.js";
import { field, segments, select, textBox } from "../../widgets/controls.js";
import { solutionRows } from "../../widgets/solutions.js";
import { awaited } from "../../widgets/waiting.js";
import { setParams } from "../navigation.js";
import {
  axisNamed,
  described,
  forMeasure,
  isUnread,
  lostAxis,
  MEAN,
  measureOf,
  provenance,
  setupAt,
} from "./actions.js";
import { checkShelves, shelvedSelect } from "./chooser.js";
import { exportButtons } from "./export.js";
import { pinsOnScreen } from "./pins.js";
import { openFromLab } from "./question.js";
import { titledSection } from "./report.js";
import { measureChooser, nothingToVary } from "./sweep.js";

const AIMS = ["50", "65", "80", "90"].map((value) => ({ value, label: `${value}%` }));
const AROUND = 3;

/**
 * @param {import("./actions.js").Described} description
 * @param {Solution} solution
 * @param {import("./actions.js").Described | null} matched
 * @returns {LabReport}
 */
function reportOf(description, solution, matched) {
  const { subject } = description;
  const { axis, measure, mean, choice, target, curve, miss } = solution;
  const title = `${measure}, by ${axis}`;
  const { notes, about } = provenance(description, mean);
  const other =
    matched && Object.values(provenance(matched, mean).about).filter(Boolean).join("; ");
  const curves = {
    lines: [{ name: title, values: curve.map(({ chance }) => chance.p) }],
    ticks: curve.map(({ tick }) => tick),
    ringed: curve.map(({ solves }) => solves),
    ...{ across: axis, up: mean ? measure : "Chance", amounts: mean, height: 230, level: target.p },
  };
  /** @type {ReportSection} */
  const section = {
    title,
    notes: other ? [...notes, `To match ${other}`] : notes,
    about: other ? { ...about, Matching: other } : about,
    fold: "solve",
    headings: [axis, measure],
    rows: [
      ["Wanted", target],
      ...curve.map(({ tick, chance }) => [choice ? tick.text : tick, chance]),
    ],
    chart: {
      label: title,
      data: [solution],
      count: curve.length,
      hint: `The dashed line is the ${target.text} wanted.`,
      draw: (width) => drawCurves(curves, width),
      read: (index) => `${axis} ${curve[index].tick.text}: ${curve[index].chance.text}`,
    },
  };
  const found = solution.rows.map(({ label, text }) => `${label} gives ${text}.`);
  const lead = [`The dashed line is the ${target.text} wanted.`, miss, ...found].filter(Boolean);
  return { title: fullTitle(checkOf(subject.check)), lead: lead.join(" "), sections: [section] };
}

/**
 * The checks that could be made to match this one. A pin is named as its screen would name it.
 * @param {Setup} subject
 * @param {string} chosen
 * @returns {import("./chooser.js").Shelf[]}
 */
function counterparts(subject, chosen) {
  const shelves = checkShelves(
    [...checks.values()].filter(({ id }) => id !== LINE && id !== subject.check),
  );
  const listed = !chosen || shelves.some(({ options }) => options.some(([id]) => id === chosen));
  const addresses = [...new Set([...pinsOnScreen(), ...(listed ? [] : [chosen])])].filter(
    (address) => !isUnread(address),
  );
  const pins = addresses.map(setupAt);
  const named = query("captions", pins, async (work) =>
    pins.length ? (await ask("captions", { pins }, work)).captions : [],
  );
  /** @type {[string, string][]} */
  const options = addresses.map((address, index) => {
    const { check } = pins[index];
    const words = [check === LINE ? "" : fullTitle(checkOf(check)), named.value?.[index]];
    return [address, words.filter(Boolean).join(": ")];
  });
  return [{ heading: "Pinned", options }, ...shelves].map((shelf) => ({
    ...shelf,
    options: shelf.options.map(([value, label]) => [value, `Match it in ${label}`]),
  }));
}

/** @param {string} percent */
function chanceWanted(percent) {
  const label = "Chance wanted, in percent";
  /** @param {string} aim */
  const want = (aim) => setParams({ percent: aim });
  return field(
    label,
    html`<div class="joined">${textBox(label, percent, want, "65")}
    ${segments("Usual chances", AIMS, percent, want)}</div>`,
  );
}

/** @param {string} typed */
const meanWanted = (typed) =>
  field(
    "Mean wanted",
    textBox("Mean wanted", typed, (mean) => setParams({ mean }), "As it is now"),
  );

/**
 * @param {import("./actions.js").Described} whole
 * @param {import("./actions.js").Described | null} matched
 */
function solved(whole, matched) {
  const { params } = state.route;
  const both = !matched || MEAN in matched.measures;
  // Two checks have only the chance to pass in common, and perhaps a mean.
  const shared = Object.entries(whole.measures).filter(
    ([name]) => !matched || name === "pass" || (name === MEAN && both),
  );
  const measures = Object.fromEntries(shared);
  const description = forMeasure({ ...whole, measures, measure: both ? whole.measure : "pass" });
  const { subject, axes, difficulty } = description;
  const chooser = shared.length > 1 ? measureChooser("Outcome", description) : nothing;
  if (!axes.length) return [whole.axes.length ? chooser : nothing, nothingToVary()];
  const asked = params.get("axis");
  const named = axisNamed(description, asked);
  if (named) params.set("axis", named.name);
  const axis = named?.name ?? difficulty;
  const measure = measureOf(description);
  const aim = { percent: params.get("percent") ?? "65", mean: params.get("mean") ?? "" };
  const request = { ...aim, match: matched?.subject, subject, axis, measure, around: AROUND };
  const answer = query(`solve ${subject.check}`, request, async (work) => {
    const solution = await ask("solve", request, work);
    return { solution, report: reportOf(description, solution, matched) };
  });
  /** @type {[string, string][]} */
  const options = axes.map(({ name, label }) => [name, label]);
  /** @param {string} name */
  const vary = (name) => setParams({ axis: name });
  return [
    matched ? nothing : measure === MEAN ? meanWanted(aim.mean) : chanceWanted(aim.percent),
    chooser,
    field("By changing", select("By changing", options, axis, vary)),
    asked && !axisNamed(whole, asked)
      ? html`<p class="banner wide">${lostAxis(asked)}</p>`
      : nothing,
    html`<div class="stack wide">${awaited(answer, ({ solution, report }) => [
      solutionRows(solution, openFromLab),
      report.sections.map(titledSection),
      exportButtons(report),
    ])}</div>`,
  ];
}

/** @param {Setup} subject */
export function solveView(subject) {
  const { params } = state.route;
  const other = params.get("in") ?? "";
  /** @type {import("./chooser.js").Shelf} */
  const own = { heading: "", options: [["", "Find a setting for a chance or a mean"]] };
  const question = shelvedSelect("Question", [own, ...counterparts(subject, other)], other, (id) =>
    setParams({ in: id || null, axis: null }),
  );
  const answer = awaited(described(subject), (own) => {
    if (!other) return solved(own, null);
    if (isUnread(other)) return nothing;
    return awaited(described(setupAt(other), "match"), (description) => solved(description, own));
  });
  return html`<div class="solving">${field("Question", question)}${answer}</div>`;
}
