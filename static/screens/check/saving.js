// Asks for a saved check's name, and before one is replaced.

import { html, nothing } from "lit-html";
import { Refusal } from "../../engine/engine.js";
import { closeDialog, openDialog, redraw } from "../../state.js";
import { button, textForm } from "../../widgets/controls.js";
import { send, submit } from "../commands.js";

/**
 * @param {CheckView} view
 * @param {string} start
 */
export function askName(view, start, anyone = false) {
  const { check, roller } = view;
  /** @param {string} name @param {string} clash */
  const confirm = (name, clash) =>
    openDialog("Replace the saved check?", () => [
      html`<p>${clash}</p>`,
      html`<div class="chips even">
        ${button("Use another name", () => askName(view, name, anyone))}
        ${button("Replace it", () => send({ type: "save", check, name, anyone, replace: true }).then(closeDialog), { kind: "primary" })}
      </div>`,
    ]);
  /** @param {string} name */
  const save = (name) =>
    submit({ type: "save", check, name, anyone, replace: false }).then(closeDialog, (problem) => {
      if (!(problem instanceof Refusal) || problem.field !== "replace") throw problem;
      confirm(name, problem.message);
    });
  const flip = () => {
    anyone = !anyone;
    redraw();
  };
  openDialog("Save this check", () => [
    html`<p>It gets a button above the tray, which rolls it in one tap.</p>`,
    roller
      ? html`<button type="button" class="switch" role="switch" aria-checked=${anyone} @click=${flip}>For every character<span></span></button>
        <p class="aside">${anyone ? "Each fills in their own numbers." : html`Only <bdi>${roller.name}</bdi> has it.`}</p>`
      : nothing,
    textForm("Name", "Save", save, { start }),
  ]);
}
