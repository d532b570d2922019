// A game check's odds: before the roll, in mid-check, or for every value of a hidden setting.

import { html, nothing } from "lit-html";
import { checkOf } from "../../catalogue.js";
import { bar } from "../../widgets/bars.js";
import { button, field } from "../../widgets/controls.js";
import { outcomeChart } from "../../widgets/outcomes.js";
import { inMidCheck } from "./actions.js";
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
 * @param {CheckView} view
 * @param {Preview} preview
 */
function spread({ check: id, tray }, { odds, bySecret, faces = [], insights = [] }) {
  const check = checkOf(id);
  if (tray?.odds) return outcomeChart(check.chart, tray.odds.outcomes, null);
  if (bySecret) {
    const { label } = check.settings[check.secret ?? ""];
    return html`<table class="outcomes" aria-label="Chance to pass at each ${label}">${bySecret.map(
      ({ value, p, text }) =>
        html`<tr><th scope="row">${label} ${value}${value === bySecret.at(-1)?.value ? " or more" : ""}${bar(p, "good")}</th><td>${text}</td></tr>`,
    )}</table>`;
  }
  const fell = tray && !tray.past && !tray.entry.struck ? tray.entry.verdict : null;
  return html`${odds && outcomeChart(check.chart, odds.outcomes, fell)}
    ${faces.length ? faceStrip(faces) : nothing}
    ${insights.length ? html`<dl class="insights">${insights.map(({ label, text }) => html`<div><dt>${label}</dt><dd>${text}</dd></div>`)}</dl>` : nothing}`;
}

/** @param {CheckView} view */
export function checkOdds(view) {
  const { preview } = view;
  const check = checkOf(view.check);
  const midway = view.tray?.odds;
  const headline = midway
    ? chanceHeadline("Chance from here", midway.chance)
    : chanceHeadline("Chance to pass", preview?.odds?.chance, preview?.bySecret ? "?" : "–");
  const advisable = preview && !inMidCheck(view);
  const rankable = check.draws.some(({ counted }) => !counted) && view.party.length > 1;
  const advice = html`<div class="advice">
    ${preview?.odds && button("Fair odds", () => askFairDifficulty(view), { icon: "target" })}
    ${rankable ? button("Who should try?", () => askWhoShouldTry(view)) : nothing}
  </div>`;
  return {
    headline,
    details: html`${preview && spread(view, preview)}${advisable ? advice : nothing}`,
  };
}
