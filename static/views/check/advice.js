// Two questions of the game master's, each a tap away from the check.

import { html, nothing } from "lit-html";
import { chooseRoller, setSettings } from "../../actions/desk.js";
import { isBarred, partyOf, requestOf } from "../../actions/picks.js";
import { answer } from "../../engine/query.js";
import { closeDialog, openDialog, redraw } from "../../state.js";
import { segments } from "../../widgets/controls.js";
import { choiceRow, solutionRows } from "../../widgets/solutions.js";
import { awaited } from "../../widgets/waiting.js";

const AIMS = ["35", "50", "65", "80", "90"].map((value) => ({ value, label: `${value}%` }));

/** @param {Desk} desk */
export function askFairDifficulty(desk) {
  const { difficulty, settings } = desk.check;
  let percent = "65";
  /** @param {string} aim */
  const choose = (aim) => {
    percent = aim;
    redraw();
  };
  /** @param {Setup} setup */
  const take = (setup) => {
    setSettings(desk, { [difficulty]: setup.settings[difficulty] });
    closeDialog();
  };
  openDialog(`${settings[difficulty].label} for fair odds`, () => [
    segments("Chance wanted", AIMS, percent, choose),
    awaited(answer("solve", { subject: requestOf(desk), percent }), (solution) =>
      solutionRows(solution, take),
    ),
  ]);
}

/** @param {Desk} desk */
export function askWhoShouldTry(desk) {
  const { game } = desk.check;
  openDialog("Who should try?", () => {
    const party = partyOf(game);
    const ranking = answer("rank", {
      candidates: party.map((character) => requestOf(desk, character)),
    });
    /** @param {Character} character */
    const take = ({ id }) => {
      chooseRoller(game, id);
      closeDialog();
    };
    const unpicked = html`<p class="aside">Tap the ratings that this check uses first. Until then, all roll the same.</p>`;
    return [
      Object.keys(desk.picks).length ? nothing : unpicked,
      awaited(ranking, ({ rows }) =>
        rows.map((row) => {
          const character = party[row.index];
          const detail = isBarred(row.attempt) ? "Has failed this already" : row.summary;
          return (
            character && choiceRow(character.name, detail, row, () => take(character), "candidate")
          );
        }),
      ),
    ];
  });
}
