// A house rule's editor, beside the odds that it gives.

import { html, nothing } from "lit-html";
import { checks, gameOf, TOOL_HUE } from "../../catalogue.js";
import { answer } from "../../engine/query.js";
import { copy } from "../../platform/files.js";
import { linkTo } from "../../platform/history.js";
import { latestView, shownCheck } from "../../store/view.js";
import { meter } from "../../widgets/bars.js";
import { button, fold, icon, iconButton, link, tabs } from "../../widgets/controls.js";
import { settingsForm } from "../../widgets/form.js";
import { outcomeChart } from "../../widgets/outcomes.js";
import { awaited } from "../../widgets/waiting.js";
import { joinAddress, RULE, withTabs } from "../address.js";
import { picker } from "../check/pickers.js";
import { send } from "../commands.js";
import { go } from "../navigation.js";
import { anyDiceTable } from "./anydice.js";
import { editorOf, flush } from "./draft.js";
import { missingRuleScreen } from "./missing.js";

/** A tablet's keyboard hides these behind two taps. */
const SYMBOLS = [...'():="<>+-,[]_'];
const COMMANDS = /** @type {const} */ ([
  ["indent", "list-indent-increase", "Indent"],
  ["outdent", "list-indent-decrease", "Outdent"],
  ["undo", "undo-2", "Undo typing"],
  ["redo", "redo-2", "Redo typing"],
]);
const PHRASES = {
  "roll(3, 6)": "Throw three six-sided dice",
  'roll(2, ["", "hit", "hit hit"])': "Dice with your own faces",
  'roll("4d6kh3")': "The total of a line of notation",
  'deal(5, {"ace": 4, "other": 48})': "Cards from a deck, not put back",
  ".total()": "The sum of a throw",
  ".count(6)": "How many dice show a face or a symbol",
  ".at_least(5)": "How many reach a face",
  ".at_most(2)": "How many stay at or under it",
  ".highest(2)": "The sum of the highest dice",
  ".lowest()": "The lowest die",
  ".largest_set()": "The most dice that match",
  ".longest_run()": "The longest straight",
  ".sorted()": "The faces as a list, lowest first",
  ".may_reroll(up_to=2)": "The throw, after the player has thrown up to two dice again",
  'may("Push")': "Ask the player: True for yes",
  'choose([1, 2, 3], "Stake")': "The option that the player picks",
  'OUTCOMES = {"miss": "bad", "hit": "good"}':
    "Above the rule: its words, each worst, bad, mixed, good or best. The last three pass",
  'number(3, 1, 10, "Dice")': "A setting: its start, lowest, highest and label",
  'switch(False, "Aimed")': "A setting that is on or off",
  'choice(8, [6, 8, 10], "Die")': "A setting with a few values",
  'rating(3, 1, 8, "Skill")': "A setting that a character fills from her sheet",
  'counter(2, 0, 5, "Grit")': "A setting that she has one of. What is left goes back to her sheet",
  'GAME = "Ember"': "Above the rule: rules with one GAME are its tabs, and share a party",
};

/** Makes a house rule of a text, and opens its editor. @param {string} text */
export async function writeNewRule(text) {
  const went = (await send({ type: "add rule", text, copy: true }))?.effects?.went;
  if (went) go(`rules/${went}`);
}

/**
 * @param {import("./editor.js").Editor} editor
 * @param {Refused | null} refused
 */
function workbench(editor, refused) {
  /** The field must keep the focus, or the keyboard would close. @param {Event} event */
  const keepFocus = (event) => event.preventDefault();
  /** @type {(label: string, face: Markup, run: () => void) => Markup} */
  const key = (label, face, run) =>
    html`<button type="button" aria-label=${label} title=${label} @mousedown=${keepFocus} @click=${run}>${face}</button>`;
  const phrases = () =>
    html`<div class="phrases">${Object.entries(PHRASES).map(
      ([code, meaning]) =>
        html`<button type="button" class="button fix" @mousedown=${keepFocus} @click=${() => editor.type(code)}><span><code>${code}</code> ${meaning}</span></button>`,
    )}</div>`;
  return html`<div class="code-keys" role="toolbar" aria-label="Keys">
      ${COMMANDS.map(([name, picture, label]) => key(label, icon(picture), () => editor.run(name)))}
      ${SYMBOLS.map((symbol) => key(`Type ${symbol}`, symbol, () => editor.type(symbol)))}
    </div>
    ${editor.view.dom}
    ${refused ? html`<p class="unseen" role="alert">${refused.message}</p>` : nothing}
    ${refused?.message.includes("AnyDice") ? anyDiceTable() : nothing}
    ${fold("rule phrases", "What you can write", phrases)}`;
}

/** @type {(check: Check, odds: Odds) => Markup} */
const oddsView = ({ chart }, { chance, mean, meanLabel = "Mean", ...spread }) =>
  html`<p class="rule-chance"><span class="caption">${spread.best ? `Best-play ${mean ? "mean" : "chance"}` : mean ? meanLabel : "Chance to pass"}</span>
      <b data-testid="chance">${mean ?? chance.text}</b>${mean ? nothing : meter(chance.p)}</p>
    ${outcomeChart(chart, spread, null)}`;

/**
 * @param {Check} check
 * @param {boolean} behind
 * @param {Markup} remedy for what the notes say
 */
function trial(check, behind, remedy) {
  const view = shownCheck(check.id);
  const { settings, rule, preview, refused } = view;
  /** @type {Form["extras"]} */
  const extras = ({ setting }) => {
    const draw = check.draws.find((each) => each.setting === setting);
    return draw ? picker(view, draw) : {};
  };
  /** @param {Settings} changes */
  const set = (changes) => send({ type: "set", check: check.id, settings: changes });
  const slow = preview?.slow && answer("preview", { check: check.id, settings, rule }, "draft");
  return html`${behind && !refused ? html`<p class="aside">These are the odds of the last text that worked.</p>` : nothing}
    ${refused ? html`<p class="aside">The odds show here as soon as the rule works.</p>` : nothing}
    ${slow ? awaited(slow, ({ odds }) => odds && oddsView(check, odds)) : preview?.odds && oddsView(check, preview.odds)}
    ${preview?.notes.map((note) => html`<p class="aside">${note}</p>`)}
    ${remedy}
    ${settingsForm({ check, settings, set, extras, rule: () => {} })}`;
}

/**
 * @param {string} id
 * @returns {Page}
 */
export function editorScreen(id) {
  const view = latestView();
  const seat = { draft: id, ...(checks.has(id) && { check: id }) };
  const { draft } = view ?? {};
  if (draft?.id !== id || !view?.rules.some((rule) => rule.id === id))
    return { ...missingRuleScreen(), seat };
  const check = checks.get(id);
  // Some mistakes show only when the rule is weighed with its settings.
  const tried = check && shownCheck(id);
  const refused = draft.refused ?? (tried?.rule === draft.text ? tried.refused : null);
  const editor = editorOf({ ...draft, refused });
  const title = check?.title ?? "New rule";
  const game = check && gameOf(check);
  const others =
    game?.checks.map((c) => ({ label: c.title, address: `rules/${c.id}`, current: c === check })) ??
    [];
  const share = () =>
    copy(
      linkTo(
        joinAddress(
          RULE,
          withTabs(new URLSearchParams({ source: editor?.text ?? draft.text }), id),
        ),
      ),
      "Link",
    );
  const remove = async () => {
    flush();
    if (await send({ type: "remove rule", check: id })) go("games");
  };
  const { outcomes } = draft;
  const remedy =
    editor && outcomes
      ? html`<p>${button("Write OUTCOMES", () => editor.begin(outcomes), { icon: "feather" })}</p>`
      : nothing;
  const body = html`<header class="heading"><h1><bdi>${game?.title ?? title}</bdi></h1>${game?.named ? tabs("Rule", others) : nothing}<div class="heading-tools">
      ${iconButton("link", "Copy a link", share)}
      ${iconButton("copy", "Copy this rule", () => writeNewRule(editor?.text ?? draft.text))}
      ${iconButton("trash-2", "Delete this rule", remove)}
      ${check ? link("Roll it", id, { icon: "dices", kind: "primary" }) : nothing}
    </div></header>
    <div class="workbench">
      <section class="card stack" aria-label="Editor">${editor ? workbench(editor, refused) : html`<pre>${draft.text}</pre>`}</section>
      <section class="card stack" aria-label="Odds">
        ${check ? trial(check, Boolean(draft.refused), remedy) : html`<p class="aside">The odds show here as soon as the rule works.</p>`}
      </section>
    </div>`;
  return { title: `${title}: edit`, hue: game?.hue ?? TOOL_HUE, body, seat };
}
