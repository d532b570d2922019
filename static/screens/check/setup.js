// The set-up on a check's screen: its form, with the character's sheet and the game master's tools.

import { html, nothing } from "lit-html";
import { checkOf, gameOf } from "../../catalogue.js";
import { shownCharacter, shownCheck } from "../../store/view.js";
import { button, field, link, select, textBox } from "../../widgets/controls.js";
import { settingsForm } from "../../widgets/form.js";
import { mistakeOnScreen } from "../../widgets/stepper.js";
import { send } from "../commands.js";
import { inMidCheck, setSettings } from "./actions.js";
import { counters } from "./counters.js";
import { picker, rivalChooser, tracks } from "./pickers.js";
import { secretPanel } from "./secret.js";

/**
 * @param {CheckView} view
 * @param {Ladder} ladder
 */
function gauge({ check, gauge: ownRung }, { gauge: declared, rungs }) {
  if (!declared) return {};
  /** @type {[string, string][]} */
  const options = rungs.map(({ name }, position) => [`${position}`, `${declared.label}: ${name}`]);
  /** @param {string} position */
  const choose = (position) =>
    send({ type: "gauge", game: checkOf(check).game, rung: position ? Number(position) : null });
  const unset = `${declared.label}: not set`;
  const caption = select(declared.label, [["", unset], ...options], `${ownRung ?? ""}`, choose);
  return { ownRung, caption };
}

/**
 * @param {CheckView} view
 * @param {Widget & { setting: string }} widget
 * @returns {Extras}
 */
function extras(view, widget) {
  const { id: check, secret, draws } = checkOf(view.check);
  const { setting } = widget;
  if (setting === secret && view.secret) return { instead: secretPanel(view) };
  const draw = draws.find((each) => each.setting === setting);
  const hide = () => mistakeOnScreen() || send({ type: "hide", check, later: false });
  return {
    ...(draw && picker(view, draw)),
    ...(widget.type === "ladder" && gauge(view, widget)),
    tools:
      setting === secret
        ? button("Hide", hide, { icon: "eye-off", kind: "quiet for-master" })
        : nothing,
  };
}

/** @param {CheckView} view */
export function checkSetup(view) {
  const check = checkOf(view.check);
  /** @type {Form} */
  const form = {
    check,
    settings: view.settings,
    cell: view.preview?.cell,
    blanks: view.preview?.blanks,
    set: (changes) => setSettings(view, changes),
    rule: (name, value) => send({ type: "ruling", game: check.game, name, value }),
    extras: (widget) => extras(view, widget),
    besideRuling: ({ name, label }) =>
      link(html`Compare<span class="unseen"> ${label}</span>`, `lab/compare?by=${name}`, {
        icon: "flask-conical",
        kind: "quiet",
      }),
  };
  /** @param {Omit<Describe, "type" | "check">} text */
  const describe = (text) => send({ type: "describe", check: check.id, ...text });
  const fields = [
    textBox("Label", view.label, (label) => describe({ label }), view.name || "Label for the log"),
    check.secondTry
      ? html`<span class="whole-field" @change=${() => describe({ obstacle: shownCheck(check.id).obstacle })}>${textBox(
          "Obstacle",
          view.obstacle,
          (obstacle) => describe({ obstacle, typing: true }),
          "Obstacle: a lock…",
        )}</span>`
      : nothing,
    check.secret && !view.secret
      ? button("Name later", () => send({ type: "hide", check: check.id, later: true }), {
          icon: "eye-off",
          kind: "quiet for-master",
        })
      : nothing,
  ];
  const { rival, draws } = check;
  const targeted = rival && view.party.length && !draws.some((draw) => draw.rival);
  const below = [
    targeted ? field(rival, rivalChooser(view), "dial") : nothing,
    view.roller && tracks(shownCharacter(view.roller), gameOf(check), check.id),
    counters(view),
    view.waiting && !view.secret ? secretPanel(view) : nothing,
  ];
  return html`<fieldset ?disabled=${inMidCheck(view)}>${settingsForm(form, below, fields)}</fieldset>`;
}
