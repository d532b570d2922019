// A game check's odds: before the roll, in mid-check, or for every value of a hidden setting.

import { html, nothing } from "lit-html";
import { checkOf } from "../../catalogue.js";
import { answer, extraAnswer } from "../../engine/query.js";
import { button } from "../../widgets/controls.js";
import { outcomeChart, secretChart } from "../../widgets/outcomes.js";
import { awaited } from "../../widgets/waiting.js";
import { inMidCheck } from "./actions.js";
import { askFairDifficulty, askWhoShouldTry } from "./advice.js";
import { chanceHeadline, plainHeadline } from "./headline.js";

const BEST_CHANCE_DELAY_MS = 300;

/** @param {NonNullable<Preview["faces"]>} faces */
function faceStrip(faces) {
  const runs = faces.flatMap(({ label, tone }, index) =>
    label === faces[index - 1]?.label ? [] : { label, tone, from: index + 1 },
  );
  return html`<ul class="faces" aria-label="What each face means">${runs.map(
    ({ label, tone, from }, index) => {
      const to = (runs[index + 1]?.from ?? faces.length + 1) - 1;
      return html`<li class=${tone} style="flex-grow: ${to - from + 1}"><b>${from === to ? from : `${from}–${to}`}</b> ${label}</li>`;
    },
  )}</ul>`;
}

/**
 * With the best use of what the character can spend. Its row is there before its figure is.
 * @param {Preview["spendable"]} spendable
 */
function bestChance(spendable) {
  if (!spendable) return [];
  const { value, pending } = extraAnswer("best chance", spendable, BEST_CHANCE_DELAY_MS);
  return [{ label: spendable.label, text: value?.text ?? (pending ? "…" : "–") }];
}

/**
 * @param {CheckView} view
 * @param {Preview} preview
 */
function spread({ check: id, tray }, preview) {
  const { summary, odds, bySecret, faces = [] } = preview;
  const { chart, verdicts, settings, secret } = checkOf(id);
  if (tray?.odds) return outcomeChart(chart, tray.odds, null, verdicts);
  if (bySecret) return secretChart(settings[secret ?? ""].label, bySecret);
  // A roll may change the next pool, as when it costs a Part, and these odds are of that one.
  const same = tray && !tray.past && tray.entry.summary === summary;
  const fell = same && !tray.entry.struck ? tray.entry.verdict : null;
  // The best chance comes first, or it would read as a variant of the figure above it.
  const insights = [...bestChance(preview.spendable), ...(preview.insights ?? [])];
  return html`${odds && outcomeChart(chart, odds, fell, verdicts)}
    ${faces.length ? faceStrip(faces) : nothing}
    ${insights.length ? html`<dl class="insights">${insights.map(({ label, text }) => html`<div><dt>${label}</dt><dd>${text}</dd></div>`)}</dl>` : nothing}`;
}

/**
 * @param {CheckView} view
 * @param {Preview | null | undefined} preview
 */
function headlineOf({ tray }, preview) {
  const odds = tray?.odds ?? preview?.odds;
  if (odds?.mean) {
    return plainHeadline(odds.best ? "Best-play mean" : (odds.meanLabel ?? "Mean"), odds.mean);
  }
  const caption = odds?.best
    ? "Best-play chance"
    : tray?.odds
      ? "Chance from here"
      : "Chance to pass";
  return chanceHeadline(caption, odds?.chance, preview?.bySecret ? "?" : "–", odds?.expected);
}

/**
 * @param {CheckView} view
 * @param {Preview} preview
 */
function advice(view, { odds }) {
  const { draws, difficulty } = checkOf(view.check);
  const solvable = odds && !odds.mean && difficulty;
  const rankable =
    draws.some(({ counted }) => !counted) && view.party.filter(({ foe }) => !foe).length > 1;
  if (inMidCheck(view) || !(solvable || rankable)) return nothing;
  return html`<div class="advice">
    ${solvable ? button("Find a difficulty", () => askFairDifficulty(view), { icon: "target", kind: "quiet" }) : nothing}
    ${rankable ? button("Who should try?", () => askWhoShouldTry(view), { icon: "users", kind: "quiet for-master" }) : nothing}
  </div>`;
}

/** Odds that are slow come by a request of their own, so that no roll waits for them. @param {CheckView} view */
export function checkOdds(view) {
  const { check, settings, rule, preview } = view;
  /** @param {Preview} whole */
  const details = (whole) => html`${spread(view, whole)}${advice(view, whole)}`;
  if (!preview?.slow)
    return { headline: headlineOf(view, preview), details: preview && details(preview) };
  const query = answer("preview", { check, settings, rule });
  return {
    headline: headlineOf(view, query.pending ? null : query.value),
    details: awaited(query, details),
  };
}
