// Asks for the name of a move or a saved check, and before one is replaced.

import { html, nothing } from "lit-html";
import { checkOf } from "../../catalogue.js";
import { Refusal } from "../../engine/engine.js";
import { closeDialog, openDialog, redraw } from "../../state.js";
import { latestView } from "../../store/view.js";
import { button, segments, textForm } from "../../widgets/controls.js";
import { send, submit } from "../commands.js";

/** @typedef {"move" | "check" | "anyone"} SaveAs */

/** @param {CheckView} view @returns {{ value: SaveAs, label: string, meaning: string }[]} */
function formsFor({ check, roller }) {
  const { settings, panels, conditions = [] } = checkOf(check);
  // Some settings remain only for old links, and have no widget.
  const shown = panels.flatMap(({ widgets }) => widgets.map((w) => "setting" in w && w.setting));
  const own = Object.values(settings)
    .filter(({ name, owner }) => owner === "character" && shown.includes(name))
    .filter(({ name }) => !conditions.includes(name))
    .map(({ label }) => label);
  const [who, whose] = roller ? [roller.name, ` Only ${roller.name} has it.`] : ["your", ""];
  const move = `It keeps ${who}${roller ? "’s" : ""} own part (${own.join(", ")}), and is rolled against the scene as it then is.`;
  /** @type {[unknown, SaveAs, string, string][]} */
  const forms = [
    [own.length, "move", "A move", move],
    [true, "check", "The whole check", `It keeps everything as it is set now.${whose}`],
    [
      roller && !latestView()?.own,
      "anyone",
      "For everyone",
      "It keeps the whole check, and each character fills in their own ratings.",
    ],
  ];
  return forms.flatMap(([fits, value, label, meaning]) => (fits ? { value, label, meaning } : []));
}

/**
 * @param {CheckView} view
 * @param {string} start
 * @param {SaveAs} [chosen]
 */
export function askName(view, start, chosen) {
  const forms = formsFor(view);
  let form = chosen ?? (view.roller ? forms[0].value : "check");
  /** @type {(name: string, replace: boolean) => SaveSetup} */
  const saving = (name, replace) => ({
    ...{ type: "save", check: view.check, name, replace },
    ...{ anyone: form === "anyone", move: form === "move" },
  });
  /** @param {string} name @param {string} clash */
  const confirm = (name, clash) =>
    openDialog("Replace the saved check?", () => [
      html`<p>${clash}</p>`,
      html`<div class="chips even">
        ${button("Use another name", () => askName(view, name, form))}
        ${button("Replace it", () => send(saving(name, true)).then(closeDialog), { kind: "primary" })}
      </div>`,
    ]);
  /** @param {string} name */
  const save = (name) =>
    submit(saving(name, false)).then(closeDialog, (problem) => {
      if (!(problem instanceof Refusal) || problem.field !== "replace") throw problem;
      confirm(name, problem.message);
    });
  /** @param {SaveAs} value */
  const choose = (value) => {
    form = value;
    redraw();
  };
  openDialog("Save this check", () => [
    html`<p>It gets a button by the tray, which rolls it in one tap.</p>`,
    forms.length > 1
      ? html`${segments("Save it as", forms, form, choose)}
        <p class="aside">${forms.find(({ value }) => value === form)?.meaning}</p>`
      : nothing,
    textForm("Name", "Save", save, { start }),
  ]);
}
