// The odds lab: a check, and one of four questions about it.

import { html, nothing } from "lit-html";
import { checkOf, checks, gameOf, HOUSE, LINE } from "../../catalogue.js";
import { Refusal } from "../../engine/engine.js";
import { answer } from "../../engine/query.js";
import { state } from "../../state.js";
import { link, tabs } from "../../widgets/controls.js";
import { settingsForm } from "../../widgets/form.js";
import { lineBox } from "../../widgets/line-box.js";
import { problemNote } from "../../widgets/waiting.js";
import { exactAddressOf, joinAddress, readSetup, studiedAddressOf } from "../address.js";
import { setParams } from "../navigation.js";
import { currentSetup, isUnread } from "./actions.js";
import { checkShelves, shelvedSelect } from "./chooser.js";
import { compareView } from "./compare.js";
import { fairnessView } from "./fairness.js";
import { dismissPinned } from "./pins.js";
import { rememberQuestion } from "./question.js";
import { solveView } from "./solve.js";
import { resetTargets } from "./spans.js";
import { sweepView } from "./sweep.js";

/** @type {Record<string, { label: string, view: (subject: Setup) => Markup }>} */
const QUESTIONS = {
  sweep: { label: "Sweep", view: sweepView },
  compare: { label: "Compare", view: compareView },
  solve: { label: "Solve", view: solveView },
  fair: { label: "Fair dice?", view: fairnessView },
};
const FIRST_LINE = `${LINE}?text=3d6`;

/** The parameters that mean something only for one check. */
const OF_THE_CHECK = { x: null, y: null, measure: null, mean: null, axis: null, by: null };

/** @param {Setup} subject */
function subjectForm(subject) {
  const check = checkOf(subject.check);
  const { settings } = subject;
  /** @param {Settings} changes */
  const set = (changes) =>
    setParams({ of: studiedAddressOf({ ...subject, settings: { ...settings, ...changes } }) });
  if (check.id === LINE) {
    const { value, error } = answer("preview", subject, LINE);
    const refused = error instanceof Refusal ? error : null;
    /** @param {string} text */
    const retype = (text) => {
      resetTargets(state.route.params);
      set({ text });
    };
    return lineBox(`${settings.text}`, retype, refused, undefined, value?.doubts);
  }
  const looksUp = check.panels.some(({ widgets }) =>
    widgets.some((widget) => !("setting" in widget)),
  );
  return settingsForm({
    check,
    settings,
    set,
    rule: (name, value) => set({ [name]: value }),
    cell: looksUp ? answer("preview", subject, check.id).value?.cell : undefined,
  });
}

/**
 * A house rule's usual odds are those of the best play, and a game's are not.
 * @param {StudiedSetup} subject
 */
function playSwitch({ best: asked, ...setup }) {
  if (!checkOf(setup.check).choices) return nothing;
  const usual = setup.check.startsWith(HOUSE);
  const best = asked ?? usual;
  const flip = () =>
    setParams({ of: studiedAddressOf(best === usual ? { ...setup, best: !best } : setup) });
  return html`<button type="button" class="switch" role="switch" aria-checked=${best} @click=${flip}>Best play<span></span></button>`;
}

/** @param {Setup} subject */
function subjectCard(subject) {
  /** @param {string} id */
  const choose = (id) =>
    id === subject.check ||
    setParams({ ...OF_THE_CHECK, of: exactAddressOf(readSetup(id === LINE ? FIRST_LINE : id)) });
  return html`<section class="card stack subject" aria-label="The check">
    <div class="joined">
      ${shelvedSelect("Check", checkShelves([...new Set([...checks.values(), checkOf(subject.check)])]), subject.check, choose)}
      ${link("Open", exactAddressOf(subject), { icon: "dices" })}
    </div>
    ${subjectForm(subject)}${playSwitch(subject)}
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
  const unread = question !== "fair" && isUnread(of);
  const view = unread ? nothing : QUESTIONS[question].view(subject);
  dismissPinned();
  if (!unread && !problems.length) rememberQuestion(subject.check);
  // Every view's choices go along, so that each is found as it was left.
  const links = Object.entries(QUESTIONS).map(([name, { label }]) => ({
    label,
    address: joinAddress(`lab/${name}`, params),
    current: name === question,
  }));
  const body = html`<header class="heading"><h1>Odds lab</h1>${tabs("Question", links)}</header>
    ${problems.length ? problemNote(`This link was not quite right. ${problems.slice(0, 4).join(" ")}`) : nothing}
    ${question === "fair" || (unread && !problems.length) ? view : html`<div class="side-by-side lab ${subject.check === LINE ? "of-a-line" : ""}"><section class="card stack" aria-label="Answer">${view}</section>${subjectCard(subject)}</div>`}`;
  return {
    title: `${QUESTIONS[question].label} · Lab`,
    hue: gameOf(checkOf(subject.check)).hue,
    body,
    seat: { rules: true },
  };
}
