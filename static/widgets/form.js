// A check's settings, as the widgets that its game declared.

import { html, nothing } from "lit-html";
import { rulingsOf } from "../catalogue.js";
import { field, fold, segments } from "./controls.js";
import { ladder } from "./ladder.js";
import { matrix, strip } from "./lookup.js";
import { pips, stepper } from "./stepper.js";

/**
 * @param {Widget} widget
 * @param {Form} form
 */
function widgetView(widget, form) {
  if (widget.type === "matrix") return matrix(widget, form);
  if (widget.type === "strip") {
    return form.settings[widget.when[0]] === widget.when[1] ? strip(widget, form) : nothing;
  }
  const setting = form.check.settings[widget.setting];
  const { name, label, options = [] } = setting;
  /** @param {Value} value */
  const set = (value) => form.set({ [name]: value });
  if (widget.type === "chips") {
    return field(label, segments(label, options, form.settings[name], set), "wide");
  }
  const value = Number(form.settings[name]);
  const { instead, picker, tools, ownRung = null, caption } = form.extras?.(widget) ?? {};
  if (instead) return instead;
  const number = stepper(setting, value, set);
  if (widget.type === "ladder") {
    return html`<div class="ladder wide">
      <div class="ladder-head"><b>${label}</b>${number}${tools}</div>
      ${ladder(widget, setting, value, set, ownRung)}${caption}
    </div>`;
  }
  if (picker) return field(label, html`<div class="with-stepper">${picker}${number}</div>`, "wide");
  if (widget.type !== "pips") return field(label, number);
  return field(
    label,
    html`<div class="with-stepper">${pips(setting, widget.pips, value, set)}${number}</div>`,
    "wide",
  );
}

/**
 * @param {Setting[]} settings
 * @param {Settings} values
 */
const countChanged = (settings, values) =>
  settings.filter((s) => values[s.name] !== s.default).length;

/**
 * @param {Setting} ruling
 * @param {Value} value
 * @param {(value: Value) => unknown} choose
 * @param {Markup} [more]
 */
export const rulingSwitch = ({ label, options = [], ruling }, value, choose, more) =>
  html`<div class="ruling wide">${field(label, segments(label, options, value, choose))}<p>${ruling}</p>${more}</div>`;

/**
 * @param {Form} form
 * @param {Markup} [below] goes under the open panels
 * @param {Markup} [fields] go beside the folds
 */
export function settingsForm(form, below, fields) {
  const { check, settings } = form;
  /** @param {Widget[]} widgets */
  const drawn = (widgets) => widgets.map((widget) => widgetView(widget, form));
  const rulings = rulingsOf(check);
  const rulingSwitches = () =>
    rulings.map((ruling) =>
      rulingSwitch(
        ruling,
        settings[ruling.name],
        (value) => form.rule(ruling.name, value),
        form.besideRuling?.(ruling),
      ),
    );
  const folded = check.panels.filter((panel) => panel.fold);
  return html`<div class="form">
    ${check.panels.filter((panel) => !panel.fold).map(({ widgets }) => html`<div class="panel">${drawn(widgets)}</div>`)}
    ${below}
    <div class="folds">
      ${fields}
      ${folded.map(({ fold: title, widgets }) => {
        const inside = widgets.flatMap((widget) =>
          "setting" in widget ? check.settings[widget.setting] : [],
        );
        return fold(
          `${check.game} ${title}`,
          title,
          () => drawn(widgets),
          countChanged(inside, settings),
        );
      })}
      ${rulings.length ? fold(`${check.game} rulings`, "Rulings", rulingSwitches, countChanged(rulings, settings)) : nothing}
    </div>
  </div>`;
}
