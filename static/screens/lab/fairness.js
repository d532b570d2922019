// The log's dice against what fair dice would do.

import { html } from "lit-html";
import { ask } from "../../engine/engine.js";
import { query } from "../../engine/query.js";
import { campaigns } from "../../store/campaigns.js";
import { newestEntries } from "../../store/log.js";
import { drawColumns } from "../../widgets/charts/columns.js";
import { emptyState, icon } from "../../widgets/controls.js";
import { awaited } from "../../widgets/waiting.js";
import { readable } from "../log/entries.js";
import { exportButtons } from "./export.js";
import { sectionBody } from "./report.js";

const ICONS = { few: "minus", fair: "check", odd: "triangle-alert" };
const ROLLS_AT_ONCE = 2000;
const LEAD =
  "Each character’s dice are tested apart. Rolls that were undone or corrected do not count.";

/** @param {Entry} entry @returns {TalliedRoll} */
const rollingOf = ({ character, source, struck, groups, trial }) => ({
  ...{ who: character?.id ?? "", name: character?.name ?? "", source, struck, trial },
  groups: groups.map(({ sides, low, labels, look, faces }) => ({
    sides,
    low,
    labels,
    look,
    faces,
  })),
});

/**
 * The log goes to Python in parts, so that a roll can run between them.
 * @param {Work} work
 */
async function tallyLog(work) {
  /** @type {Tallies} */
  let counted = { tallies: {} };
  let rolls = [];
  for await (const { entry } of newestEntries(ROLLS_AT_ONCE, readable)) {
    if (rolls.push(rollingOf(entry)) < ROLLS_AT_ONCE) continue;
    counted = await ask("tally", { ...counted, rolls }, work);
    rolls = [];
  }
  return ask("tally", { ...counted, rolls }, work);
}

/** @param {Finding} finding @returns {ReportSection} */
function sectionOf(finding) {
  const { name, source, tested, across, seen, pValue } = finding;
  const title = `${name}, ${source}: ${tested}`;
  const rows = seen.map(({ label, count, expected }) => [
    /^\d+$/.test(label) ? { text: label, value: Number(label) } : label,
    { text: `${count}`, value: count },
    { text: `${Number(expected.toFixed(1))}`, value: expected },
  ]);
  const columns = {
    values: seen.map(({ count }) => count),
    levels: seen.map(({ expected }) => expected),
    ticks: seen.map(({ label }) => label),
    ...{ across, up: "Times seen", height: 190, counts: true },
  };
  return {
    title,
    notes: [`${finding.title}. ${finding.words}`],
    context: {
      Character: name,
      Dice: source,
      Test: tested,
      Finding: finding.title,
      "p-value": pValue ?? "",
    },
    headings: ["Result", "Times seen", "Times expected"],
    rows,
    chart: {
      label: `${title}. ${finding.title}`,
      data: [finding],
      count: seen.length,
      hint: "The dashed line is what fair dice would give on average.",
      draw: (width) => drawColumns(columns, width),
      read: (index) =>
        `${seen[index].label}: ${seen[index].count} seen, ${Number(seen[index].expected.toFixed(1))} expected`,
    },
  };
}

/** @param {Work} work */
async function testFairness(work) {
  const { results } = await ask("fairness", await tallyLog(work), work);
  const lead = `${LEAD} A dashed line is what fair dice would give on average.`;
  return {
    results,
    report: { title: "Are the dice fair?", lead, sections: results.map(sectionOf) },
  };
}

/**
 * @param {Finding} finding
 * @param {ReportSection} section
 */
const testCard = ({ finding, title, words }, section) =>
  html`<section class="card stack" data-testid="fairness">
    <h2>${section.title}</h2>
    <p class="row finding ${finding}">${icon(ICONS[finding])}<span><b>${title}.</b> ${words}</span></p>
    ${sectionBody(section)}
  </section>`;

export const fairnessView = () =>
  awaited(
    query("fairness", [campaigns.open, campaigns.logChanges], testFairness),
    ({ results, report }) =>
      results.length
        ? html`<div class="span"><p class="aside">${LEAD}</p>${exportButtons(report)}</div>
        <div class="cards">${results.map((finding, index) => testCard(finding, report.sections[index]))}</div>`
        : emptyState(
            "dices",
            "No dice to test yet",
            html`<p>Roll a few dozen checks, and see here whether luck can explain them.</p>`,
          ),
  );
