// What stands in for a setting while it is hidden, or while rolls wait for it.

import { html, nothing } from "lit-html";
import { checkOf } from "../../catalogue.js";
import { closeDialog, openDialog, redraw } from "../../state.js";
import { latestView } from "../../store/view.js";
import { plural } from "../../text.js";
import { button, icon, iconButton } from "../../widgets/controls.js";
import { mistakeOnScreen, stepper } from "../../widgets/stepper.js";
import { send } from "../commands.js";

/**
 * The value being entered. Like half-typed text, it is lost on reload.
 * @type {number | null}
 */
let naming = null;

/** @param {number} number */
function setNaming(number) {
  naming = number;
  redraw();
}

/**
 * The value that is hidden is not shown here either.
 * @param {string} check
 * @param {Setting} setting
 */
function askCorrection(check, setting) {
  const { label } = setting;
  let value = Number(setting.start);
  /** @param {number} number */
  const set = (number) => {
    value = number;
    redraw();
  };
  const correct = () =>
    mistakeOnScreen() || send({ type: "correct secret", check, value }).then(closeDialog);
  openDialog(
    `Change the hidden ${label}`,
    () => html`<p>Rolls that wait for it will be judged against the new one.</p>
      <div class="row">${stepper({ ...setting, label: `New ${label}` }, value, set)}${button(`Hide this ${label}`, correct, { icon: "eye-off", kind: "primary" })}</div>
      ${button("Withdraw it, unrevealed", () => send({ type: "cancel secret", check }).then(closeDialog), { icon: "x", kind: "quiet" })}`,
  );
}

/** @param {CheckView} view */
export function secretPanel({ check, secret, waiting, unnamed }) {
  const { settings, secret: name } = checkOf(check);
  const setting = settings[name ?? ""];
  const { label } = setting;
  const value = naming ?? Number(setting.start);
  const reveal = () => mistakeOnScreen() || send({ type: "reveal", check, value });
  const title = secret
    ? `The ${label} is ${secret === "later" ? "named after the roll" : "hidden"}`
    : `An earlier ${label} is still hidden`;
  const atTable = latestView()?.own ?? latestView()?.seats;
  const waits = waiting
    ? `${plural(waiting, "roll waits", "rolls wait")} for it.`
    : atTable
      ? "Rolls get their verdict when it is revealed."
      : "Hand the tablet over, and roll.";
  const named = { ...setting, label: secret ? label : `Earlier ${label}` };
  return html`<div class="secret wide">
    ${icon("eye-off")}
    <p><b>${title}</b><br>${waits}</p>
    <div class="row for-master">
      ${unnamed ? stepper(named, value, setNaming) : nothing}
      ${button(unnamed ? `Use this ${label}` : `Reveal the ${label}`, reveal, { icon: "eye" })}
      ${secret ? iconButton("pencil", `Change the hidden ${label}`, () => askCorrection(check, setting)) : nothing}
    </div>
  </div>`;
}
