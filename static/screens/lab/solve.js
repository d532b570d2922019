// Which value of one setting gives a wanted chance, or matches another check.

import { html, nothing } from "lit-html";
import { checkOf, checks, fullTitle, LINE } from "../../catalogue.js";
import { ask } from "../../engine/engine.js";
import { query } from "../../engine/query.js";
import { state } from "../../state.js";
import { drawCurves } from "../../widgets/charts/curves.js";
import { field, segments, select, textBox } from "../../widgets/controls.js";
import { solutionRows } from "../../widgets/solutions.js";
import { awaited } from "../../widgets/waiting.js";
import { exactAddressOf } from "../address.js";
import { go, setParams } from "../navigation.js";
import { axisNamed, described, isUnread, lostAxis, measureOf, setupAt } from "./actions.js";
import { checkShelves, shelvedSelect } from "./chooser.js";
import { titledExhibit } from "./exhibits.js";
import { pinsOnScreen } from "./pins.js";
import { measureChooser, nothingToVary } from "./sweep.js";
import { takeaway } from "./takeaway.js";

const AIMS = ["50", "65", "80", "90"].map((value) => ({ value, label: `${value}%` }));
const AROUND = 3;

/**
 * @param {import("./actions.js").Described} description
 * @param {Solution} solution
 * @returns {LabReport}
 */
function reportOf({ subject, summary }, solution) {
  const { axis, measure, choice, target, curve, miss } = solution;
  const title = `${measure}, by ${axis}`;
  const curves = {
    lines: [{ name: title, values: curve.map(({ chance }) => chance.p) }],
    ticks: curve.map(({ tick }) => tick),
    ringed: curve.map(({ solves }) => solves),
    ...{ across: axis, up: "Chance", height: 230, level: target.p },
  };
  /** @type {Exhibit} */
  const exhibit = {
    title,
    notes: [`Starting from ${summary}`],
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
  return { title: fullTitle(checkOf(subject.check)), lead: lead.join(" "), exhibits: [exhibit] };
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

/**
 * @param {import("./actions.js").Described} description
 * @param {{ percent: string, match: Setup | null }} aim
 */
function solved(description, aim) {
  const { subject, axes, difficulty } = description;
  if (!axes.length) return nothingToVary();
  const asked = state.route.params.get("axis");
  const named = axisNamed(description, asked);
  if (named) state.route.params.set("axis", named.name);
  const axis = named?.name ?? difficulty;
  const measure = aim.match ? "pass" : measureOf(description);
  const request = { ...aim, subject, axis, measure, around: AROUND };
  const answer = query(`solve ${subject.check}`, request, async (work) => {
    const solution = await ask("solve", request, work);
    return { solution, report: reportOf(description, solution) };
  });
  /** @type {[string, string][]} */
  const options = axes.map(({ name, label }) => [name, label]);
  /** @param {string} name */
  const vary = (name) => setParams({ axis: name });
  return [
    aim.match ? nothing : measureChooser("Outcome", description),
    field("By changing", select("By changing", options, axis, vary)),
    asked && !named ? html`<p class="banner wide">${lostAxis(asked)}</p>` : nothing,
    html`<div class="stack wide">${awaited(answer, ({ solution, report }) => [
      solutionRows(solution, (setup) => go(exactAddressOf(setup))),
      report.exhibits.map(titledExhibit),
      takeaway(report),
    ])}</div>`,
  ];
}

/** @param {Setup} subject */
export function solveView(subject) {
  const { params } = state.route;
  const percent = params.get("percent") ?? "65";
  const other = params.get("in") ?? "";
  /** @type {import("./chooser.js").Shelf} */
  const own = { heading: "", options: [["", "Find a setting for a chance"]] };
  const question = shelvedSelect("Question", [own, ...counterparts(subject, other)], other, (id) =>
    setParams({ in: id || null, axis: null }),
  );
  /** @param {string} aim */
  const want = (aim) => setParams({ percent: aim });
  const wanted = html`<div class="joined">${textBox("Chance wanted, in percent", percent, want, "65")}
    ${segments("Usual chances", AIMS, percent, want)}</div>`;
  const aim = { percent, match: other ? subject : null };
  return html`<div class="solving">${field("Question", question)}
    ${other ? nothing : field("Chance wanted, in percent", wanted)}
    ${isUnread(other) ? nothing : awaited(described(other ? setupAt(other) : subject), (description) => solved(description, aim))}</div>`;
}
