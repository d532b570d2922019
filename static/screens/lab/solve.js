// Which value of one setting gives a wanted chance, or matches another check.

import { html, nothing } from "lit-html";
import { checkOf, checks, fullTitle, LINE } from "../../catalogue.js";
import { answer } from "../../engine/query.js";
import { state } from "../../state.js";
import { shownPins } from "../../store/view.js";
import { drawColumns } from "../../widgets/charts/columns.js";
import { framed } from "../../widgets/charts/frame.js";
import { field, segments, select, textBox } from "../../widgets/controls.js";
import { solutionRows } from "../../widgets/solutions.js";
import { awaited } from "../../widgets/waiting.js";
import { exactAddressOf, readSetup } from "../address.js";
import { go, setParams } from "../navigation.js";
import { takeaway } from "./takeaway.js";

const AIMS = ["50", "65", "80", "90"].map((value) => ({ value, label: `${value}%` }));

/**
 * @param {Solution} solution
 * @param {string} title
 */
function solutionView(solution, title) {
  const { rows, target, axis } = solution;
  const columns = {
    values: rows.map(({ p }) => p),
    ticks: rows.map(({ label, text }) => `${label}: ${text}`),
    across: axis,
    up: "Chance to pass",
  };
  return html`${solutionRows(solution, (setup) => go(exactAddressOf(setup)))}
    ${framed({
      label: `${axis} for a chance of ${target.text}, which is the dashed line`,
      data: [solution],
      count: rows.length,
      hint: `The dashed line is ${target.text}.`,
      draw: (width) => drawColumns({ ...columns, height: 200, level: target.p }, width),
      read: (index) => columns.ticks[index],
    })}
    ${takeaway(title, () => [[axis, "Chance", "Exact"], ["Wanted", target.p, target.exact], ...rows.map((row) => [row.label, row.p, row.exact])])}`;
}

/**
 * The checks that could be made to match this one.
 * @param {Setup} subject
 * @returns {[string, string][]}
 */
const counterparts = (subject) => [
  ...[...checks.values()]
    .filter(({ id }) => id !== LINE && id !== subject.check)
    .map((check) => /** @type {[string, string]} */ ([check.id, fullTitle(check)])),
  ...shownPins().map(
    (address) =>
      /** @type {[string, string]} */ ([address, `Pinned: ${decodeURIComponent(address)}`]),
  ),
];

/** @param {Setup} subject */
export function solveView(subject) {
  const { params } = state.route;
  const percent = params.get("percent") ?? "65";
  const other = params.get("in") ?? "";
  const { problems, ...varied } = other ? readSetup(other) : { ...subject, problems: [] };
  const question = select(
    "Question",
    [
      ["", "Find a setting for a chance"],
      ...counterparts(subject).map(
        ([id, title]) => /** @type {[string, string]} */ ([id, `Match it in ${title}`]),
      ),
    ],
    other,
    (id) => setParams({ in: id || null, axis: null }),
  );
  const wanted = html`<div class="joined">${textBox("Chance wanted, in percent", percent, (text) => setParams({ percent: text }), "65")}
    ${segments("Usual chances", AIMS, percent, (aim) => setParams({ percent: aim }))}</div>`;
  return html`${field("Question", question)}${other ? nothing : field("Chance wanted, in percent", wanted)}
    ${awaited(
      answer("describe", { subject: varied }, varied.check),
      ({ axes, difficulty, summary }) => {
        const axis = axes.find(({ name }) => name === params.get("axis"))?.name ?? difficulty;
        const request = { subject: varied, axis, percent, match: other ? subject : null };
        const title = `${fullTitle(checkOf(varied.check))}, varying: ${summary}`;
        return html`${field(
          "By changing",
          select(
            "By changing",
            axes.map(({ name, label }) => [name, label]),
            axis,
            (name) => setParams({ axis: name }),
          ),
        )}
        <p class="aside">Starting from ${summary}.</p>
        ${awaited(answer("solve", request, varied.check), (solution) => solutionView(solution, title))}`;
      },
    )}`;
}
