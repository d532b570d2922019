// Asks for a saved check's name, and before one is replaced.

import { html } from "lit-html";
import { Refusal } from "../../engine/engine.js";
import { closeDialog, openDialog } from "../../state.js";
import { button, textForm } from "../../widgets/controls.js";
import { send, submit } from "../commands.js";

/**
 * @param {string} check
 * @param {string} start
 */
export function askName(check, start) {
  /** @param {string} name @param {string} clash */
  const confirm = (name, clash) =>
    openDialog("Replace the saved check?", () => [
      html`<p>${clash}</p>`,
      html`<div class="chips even">
        ${button("Use another name", () => askName(check, name))}
        ${button("Replace it", () => send({ type: "save", check, name, replace: true }).then(closeDialog), { kind: "primary" })}
      </div>`,
    ]);
  /** @param {string} name */
  const save = (name) =>
    submit({ type: "save", check, name, replace: false }).then(closeDialog, (problem) => {
      if (!(problem instanceof Refusal) || problem.field !== "replace") throw problem;
      confirm(name, problem.message);
    });
  openDialog("Save this check", () => [
    html`<p>It gets a button above the tray, which rolls it in one tap.</p>`,
    textForm("Name", "Save", save, { start }),
  ]);
}
