// What stands in for a setting while it is hidden.

import { html, nothing } from "lit-html";
import { reveal } from "../../actions/secrets.js";
import { redraw } from "../../state.js";
import { plural } from "../../text.js";
import { button, icon } from "../../widgets/controls.js";
import { stepper } from "../../widgets/stepper.js";

/**
 * @param {Desk} desk
 * @param {Secret} secret
 */
export function secretPanel(desk, { value, entries }) {
  const { check, settings } = desk;
  const setting = check.settings[check.secret ?? ""];
  const { name, label } = setting;
  const named = Number(settings[name]);
  /** The roll stays in the tray meanwhile. @param {number} number */
  const setNamed = (number) => {
    settings[name] = number;
    redraw();
  };
  const waiting = entries.length
    ? `${plural(entries.length, "roll waits", "rolls wait")} for it.`
    : "Hand the tablet over, and roll.";
  return html`<div class="secret wide">
    ${icon("eye-off")}
    <p><b>${value === null ? `The ${label} is named after the roll` : `The ${label} is hidden`}</b><br>${waiting}</p>
    <div class="row">
      ${value === null ? stepper(setting, named, setNamed) : nothing}
      ${button(value === null ? `Use this ${label}` : `Reveal the ${label}`, () => reveal(check, value ?? named), { icon: "eye" })}
    </div>
  </div>`;
}
