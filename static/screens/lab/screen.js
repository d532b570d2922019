// The odds lab: a check on the left, and one of four questions about it on the right.

import { html, nothing } from "lit-html";
import { checkOf, checks, fullTitle, gameOf, LINE } from "../../catalogue.js";
import { Refusal } from "../../engine/engine.js";
import { answer } from "../../engine/query.js";
import { state } from "../../state.js";
import { link, select, tabs } from "../../widgets/controls.js";
import { settingsForm } from "../../widgets/form.js";
import { lineBox } from "../../widgets/line-box.js";
import { problemNote } from "../../widgets/waiting.js";
import { exactAddressOf, joinAddress, readSetup } from "../address.js";
import { setParams } from "../navigation.js";
import { currentSetup } from "./actions.js";
import { compareView } from "./compare.js";
import { fairnessView } from "./fairness.js";
import { solveView } from "./solve.js";
import { sweepView } from "./sweep.js";

/** @type {Record<string, { label: string, view: (subject: Setup) => Markup }>} */
const QUESTIONS = {
  sweep: { label: "Sweep", view: sweepView },
  compare: { label: "Compare", view: compareView },
  solve: { label: "Solve", view: solveView },
  fair: { label: "Fair dice?", view: fairnessView },
};
const FIRST_LINE = `${LINE}?text=3d6`;

/** @param {Setup} subject */
function subjectCard(subject) {
  const check = checkOf(subject.check);
  const { settings } = subject;
  /** @param {Settings} changes */
  const set = (changes) =>
    setParams({ of: exactAddressOf({ check: check.id, settings: { ...settings, ...changes } }) });
  /** What was varied or measured belongs to the old check. @param {string} id */
  const choose = (id) =>
    setParams({
      of: exactAddressOf(readSetup(id === LINE ? FIRST_LINE : id)),
      x: null,
      y: null,
      measure: null,
      axis: null,
      by: null,
    });
  const preview = answer("preview", subject, check.id);
  const form =
    check.id === LINE
      ? lineBox(
          String(settings.text),
          (text) => set({ text }),
          preview.error instanceof Refusal ? preview.error : null,
        )
      : settingsForm({
          check,
          settings,
          set,
          rule: (name, value) => set({ [name]: value }),
          cell: preview.value?.cell,
        });
  return html`<section class="card stack" aria-label="The check">
    <div class="joined">
      ${select(
        "Check",
        [...checks.values()].map((each) => [each.id, fullTitle(each)]),
        check.id,
        choose,
      )}
      ${link("Open", exactAddressOf(subject), { icon: "dices" })}
    </div>
    ${form}
  </section>`;
}

/**
 * @param {string} question
 * @returns {Page}
 */
export function labScreen(question) {
  const { params } = state.route;
  const of = params.get("of") || exactAddressOf(currentSetup());
  const { problems, ...subject } = readSetup(of);
  const links = Object.entries(QUESTIONS).map(([name, { label }]) => ({
    label,
    address: joinAddress(`lab/${name}`, new URLSearchParams(params.has("of") ? { of } : {})),
    current: name === question,
  }));
  const view = QUESTIONS[question].view(subject);
  const body = html`<header class="heading"><h1>Odds lab</h1>${tabs("Question", links)}</header>
    ${problems.length ? problemNote(`This link was not quite right. ${problems.slice(0, 4).join(" ")}`) : nothing}
    ${question === "fair" ? view : html`<div class="side-by-side lab"><section class="card stack" aria-label="Answer">${view}</section>${subjectCard(subject)}</div>`}`;
  return {
    title: `${QUESTIONS[question].label} · Lab`,
    hue: gameOf(checkOf(subject.check)).hue,
    body,
  };
}
