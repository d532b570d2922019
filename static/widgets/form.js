// A check's settings, as the widgets that its game declared.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { rulingsOf } from "../catalogue.js";
import { field, fold, inputOf, segments } from "./controls.js";
import { allTiers, isTiered, ladder } from "./ladder.js";
import { matrix, strip } from "./lookup.js";
import { pips, stepper } from "./stepper.js";

/**
 * Pips are shown only as one row in a short set-up, since more would crowd it.
 * @param {Check} check
 */
function hasRoomForPips({ panels }) {
  const widgets = panels.flatMap((panel) => (panel.fold ? [] : panel.widgets));
  return widgets.length <= 4 && widgets.filter(({ type }) => type === "pips").length === 1;
}

/** @type {(label: string, text: string, set: (text: string) => unknown, blank: string) => Markup} */
const lineField = (label, text, set, blank) =>
  html`<input type="text" autocomplete="off" autocapitalize="off" spellcheck="false" maxlength="200"
    aria-label=${label} placeholder=${blank} .value=${live(text)}
    @input=${(/** @type {Event} */ event) => set(inputOf(event).value)}>`;

/**
 * @param {Widget} widget
 * @param {Form} form
 */
function widgetView(widget, form) {
  if (widget.type === "matrix") {
    return html`<div class="wide">${fold(`matrix ${widget.title}`, widget.title, () => matrix(widget, form))}</div>`;
  }
  if (widget.type === "strip") {
    return form.settings[widget.when[0]] === widget.when[1] ? strip(widget, form) : nothing;
  }
  const setting = form.check.settings[widget.setting];
  const { name, label, options = [] } = setting;
  /** @param {Value} value */
  const set = (value) => form.set({ [name]: value });
  const { instead, picker, tools, ownRung = null, caption } = form.extras?.(widget) ?? {};
  if (instead) return instead;
  if (widget.type === "chips") {
    const choices = segments(label, options, form.settings[name], set);
    return picker ? field(label, [picker, choices], "wide") : field(label, choices, "dial");
  }
  if (widget.type === "linebox") {
    const blank = form.blanks?.[name] ?? widget.example;
    return field(
      label,
      lineField(label, String(form.settings[name]), set, blank),
      "dial line-field",
    );
  }
  const value = Number(form.settings[name]);
  const number = stepper(setting, value, set);
  if (picker) return field(label, html`<div class="with-stepper">${picker}${number}</div>`, "wide");
  if (widget.type === "ladder") {
    const tiers = () => [allTiers(widget, value, set, ownRung), caption];
    return html`<div class="ladder wide">
      ${field(label, [tools, number], "dial")}${ladder(widget, setting, value, set, ownRung)}
      ${isTiered(widget) ? fold(`tiers ${name}`, "All tiers", tiers) : nothing}
    </div>`;
  }
  const dial = field(label, [tools, number], "dial");
  if (widget.type !== "pips" || !hasRoomForPips(form.check)) return dial;
  return html`<div class="wide">${dial}${pips(setting, widget.pips, value, set)}</div>`;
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
 * @param {Markup} [fields] are seldom used, and go in one fold with the folded panels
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
  /** @param {Panel[]} panels */
  const changedIn = (panels) => {
    const widgets = panels.flatMap((panel) => panel.widgets);
    return countChanged(
      widgets.flatMap((w) => ("setting" in w ? check.settings[w.setting] : [])),
      settings,
    );
  };
  const folds = () =>
    folded.map((panel) =>
      fold(
        `${check.game} ${panel.fold}`,
        panel.fold,
        () => drawn(panel.widgets),
        changedIn([panel]),
      ),
    );
  const more = () => html`<div class="folds wide">${fields}${folds()}</div>`;
  return html`<div class="form">
    ${check.panels.filter((panel) => !panel.fold).map(({ widgets }) => html`<div class="panel">${drawn(widgets)}</div>`)}
    ${below}
    <div class="folds">
      ${fields ? fold("more options", "More options", more, changedIn(folded)) : folds()}
      ${rulings.length ? fold(`${check.game} rulings`, "Rulings", rulingSwitches, countChanged(rulings, settings), "for-master") : nothing}
    </div>
  </div>`;
}
