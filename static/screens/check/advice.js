// Two questions of the game master's, each a tap away from the check.

import { html, nothing } from "lit-html";
import { checkOf } from "../../catalogue.js";
import { answer } from "../../engine/query.js";
import { closeDialog, openDialog, redraw } from "../../state.js";
import { segments } from "../../widgets/controls.js";
import { choiceRow, solutionRows } from "../../widgets/solutions.js";
import { awaited } from "../../widgets/waiting.js";
import { send } from "../commands.js";
import { setSettings } from "./actions.js";

const AIMS = ["35", "50", "65", "80", "90"].map((value) => ({ value, label: `${value}%` }));

/** @param {CheckView} view */
export function askFairDifficulty(view) {
  const { difficulty, settings } = checkOf(view.check);
  const subject = { check: view.check, settings: view.settings, rule: view.rule };
  let percent = "65";
  /** @param {string} aim */
  const choose = (aim) => {
    percent = aim;
    redraw();
  };
  /** @param {Setup} setup */
  const take = (setup) => {
    setSettings(view, { [difficulty]: setup.settings[difficulty] });
    closeDialog();
  };
  openDialog(`${settings[difficulty].label} for the chance you want`, () => [
    segments("Chance wanted", AIMS, percent, choose),
    awaited(answer("solve", { subject, percent }), (solution) => solutionRows(solution, take)),
  ]);
}

/** @param {CheckView} view */
export function askWhoShouldTry({ check, picks }) {
  /** @param {Candidate} candidate */
  const take = ({ id }) => {
    send({ type: "choose", game: checkOf(check).game, who: id });
    closeDialog();
  };
  const unpicked = html`<p class="aside">Tap the ratings that this check uses first. Until then, each rolls as they last did.</p>`;
  openDialog("Who should try?", () => [
    Object.keys(picks).length ? nothing : unpicked,
    awaited(answer("rank", { check }), ({ rows }) =>
      rows.map((row) => choiceRow(row.name, row.detail, row, () => take(row), "candidate")),
    ),
  ]);
}
