// The log's dice against what fair dice would do.

import { html } from "lit-html";
import { query } from "../../engine/query.js";
import { campaigns } from "../../store/campaigns.js";
import { numeral, plural } from "../../text.js";
import { drawColumns } from "../../widgets/charts/columns.js";
import { framed } from "../../widgets/charts/frame.js";
import { emptyState, icon } from "../../widgets/controls.js";
import { numbersFold } from "../../widgets/numbers.js";
import { awaited } from "../../widgets/waiting.js";
import { takeaway } from "./takeaway.js";
import { testFairness } from "./tallies.js";

/** @typedef {Awaited<ReturnType<typeof testFairness>>[number]} Test */

const ICONS = { few: "minus", fair: "check", odd: "triangle-alert" };

/** @param {Test} test */
const titleOf = ({ who, source, die }) =>
  `${who}, ${source === "physical" ? "own dice" : "the app’s dice"}: ${die ?? "passes"}`;

/** What was seen, by name. @param {Test} test @returns {[string, number][]} */
const seenOf = ({ counts, low = 1, passes = 0 }) =>
  counts?.map((count, index) => [numeral(low + index), count]) ?? [["Passes", passes]];

/** @type {(test: Test, place: number) => Markup} */
function testCard(test, place) {
  const { finding, title, words, counts, chances = [] } = test;
  const seen = seenOf(test);
  const expected = Number(test.expected.toFixed(1));
  const across = counts ? "Face" : `Out of ${plural(chances.length, "check")}`;
  const columns = {
    values: seen.map(([, count]) => count),
    ticks: seen.map(([name]) => name),
    across,
    up: "Times seen",
  };
  return html`<section class="card stack" data-testid="fairness">
    <h2>${titleOf(test)}</h2>
    <p class="row finding ${finding}">${icon(ICONS[finding])}<span><b>${title}.</b> ${words}</span></p>
    ${framed({
      label: `${titleOf(test)}. ${title}`,
      data: [test],
      count: seen.length,
      hint: counts
        ? `The dashed line is the ${expected} expected of each face.`
        : `${test.passes} passed, and the dashed line is the ${expected} expected.`,
      draw: (width) =>
        drawColumns({ ...columns, height: 190, counts: true, level: test.expected }, width),
      read: (index) => `${seen[index][0]}: ${seen[index][1]} seen, ${expected} expected`,
    })}
    ${numbersFold(titleOf(test), () => [[counts ? "Face" : "Checks", "Seen", "Expected"], ...seen.map((row) => [...row, expected])], `test ${place}`)}
  </section>`;
}

/** @param {Test[]} tests @returns {Rows} */
const spreadsheet = (tests) => [
  ["Character", "Dice", "Test", "Of", "Seen", "Expected", "p-value", "Finding"],
  ...tests.flatMap((test) =>
    seenOf(test).map(([name, count], index) => [
      test.who,
      test.source,
      test.die ?? "passes",
      test.die ? (test.low ?? 1) + index : name,
      count,
      test.expected,
      test.pValue ?? "",
      test.title,
    ]),
  ),
];

export const fairnessView = () =>
  awaited(query("fairness", campaigns.logChanges, testFairness), (tests) =>
    tests.length
      ? html`<div class="span"><p class="aside">Each character’s dice are tested apart. Undone rolls count, since bad luck is undone more often than good.</p>
          ${takeaway("Are the dice fair?", () => spreadsheet(tests))}</div>
        <div class="cards">${tests.map(testCard)}</div>`
      : emptyState(
          "dices",
          "No dice to test yet",
          html`<p>Roll a few dozen checks, and see here whether luck can explain them.</p>`,
        ),
  );
