// A game check's odds: before the roll, in mid-check, or for every value of a hidden setting.

import { html, nothing } from "lit-html";
import { inMidCheck } from "../../actions/desk.js";
import { partyOf } from "../../actions/picks.js";
import { bar } from "../../widgets/bars.js";
import { button, field } from "../../widgets/controls.js";
import { outcomeChart } from "../../widgets/outcomes.js";
import { askFairDifficulty, askWhoShouldTry } from "./advice.js";
import { chanceHeadline } from "./headline.js";

/** @param {NonNullable<Preview["faces"]>} faces */
function faceStrip(faces) {
  const runs = faces.flatMap(({ label, tone }, index) =>
    label === faces[index - 1]?.label ? [] : { label, tone, from: index + 1 },
  );
  const words = runs.map(({ label, tone, from }, index) => {
    const to = (runs[index + 1]?.from ?? faces.length + 1) - 1;
    return html`<span><b class="ink ${tone}">${from === to ? from : `${from}–${to}`}</b> ${label}</span> `;
  });
  return field(
    "What each face means",
    html`<div class="faces" aria-hidden="true">${faces.map(({ tone }, index) => html`<span class=${tone}>${index + 1}</span>`)}</div>
      <p class="face-words">${words}</p>`,
  );
}

/**
 * @param {Desk} desk
 * @param {Preview} preview
 */
function spread({ check, play }, { odds, bySecret, faces = [], insights = [], summary }) {
  if (play?.need && play.odds) return outcomeChart(check.chart, play.odds.outcomes, null);
  if (bySecret) {
    const { label } = check.settings[check.secret ?? ""];
    return html`<table class="outcomes" aria-label="Chance to pass at each ${label}">${bySecret.map(
      ({ value, p, text }) =>
        html`<tr><th scope="row">${label} ${value}${value === bySecret.at(-1)?.value ? " or more" : ""}${bar(p, "good")}</th><td>${text}</td></tr>`,
    )}</table>`;
  }
  const fell = play && !play.struck && play.summary === summary ? play.verdict : null;
  return html`${odds && outcomeChart(check.chart, odds.outcomes, fell)}
    ${faces.length ? faceStrip(faces) : nothing}
    ${insights.length ? html`<dl class="insights">${insights.map(({ label, text }) => html`<div><dt>${label}</dt><dd>${text}</dd></div>`)}</dl>` : nothing}`;
}

/**
 * @param {Desk} desk
 * @param {Query<Preview> | undefined} query
 */
export function checkOdds(desk, query) {
  const { check, play } = desk;
  const preview = query?.value;
  const midway = play?.need && play.odds;
  const headline = midway
    ? chanceHeadline("Chance from here", midway.chance)
    : chanceHeadline("Chance to pass", preview?.odds?.chance, preview?.bySecret ? "?" : "–");
  const advisable = preview?.odds && !inMidCheck(desk);
  const rankable = check.draws.some(({ counted }) => !counted) && partyOf(check.game).length > 1;
  const advice = html`<div class="advice">
    ${button("Fair odds", () => askFairDifficulty(desk), { icon: "target" })}
    ${rankable ? button("Who should try?", () => askWhoShouldTry(desk)) : nothing}
  </div>`;
  return {
    headline,
    details: html`${preview && spread(desk, preview)}${advisable ? advice : nothing}`,
  };
}
