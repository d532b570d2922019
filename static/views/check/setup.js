// A game's set-up at the table: its form, with the character's sheet and the game master's tools.

import { html, nothing } from "lit-html";
import { inMidCheck, setDetails, setRuling, setSettings } from "../../actions/desk.js";
import { labAddress } from "../../actions/lab.js";
import { requestOf, roller, secretOf } from "../../actions/picks.js";
import { hide } from "../../actions/secrets.js";
import { gameOf } from "../../catalogue.js";
import { fact } from "../../state.js";
import { setFact } from "../../store/mirror.js";
import { button, link, select, textBox } from "../../widgets/controls.js";
import { settingsForm } from "../form.js";
import { picker, tracks } from "./pickers.js";
import { secretPanel } from "./secret.js";

/**
 * @param {Desk} desk
 * @param {Ladder} ladder
 */
function gauge({ check }, { gauge: declared, rungs }) {
  if (!declared) return {};
  const id = `gauge:${check.game}`;
  const ownRung = fact(id, /** @type {number | null} */ (null));
  /** @type {[string, string][]} */
  const options = rungs.map(({ name }, place) => [`${place}`, `${declared.label}: ${name}`]);
  /** @param {string} place */
  const choose = (place) => setFact(id, place ? Number(place) : null);
  const caption = select(
    declared.label,
    [["", `${declared.label}: not set`], ...options],
    `${ownRung ?? ""}`,
    choose,
  );
  return { ownRung, caption };
}

/**
 * @param {Desk} desk
 * @param {Widget & { setting: string }} widget
 * @returns {Extras}
 */
function extras(desk, widget) {
  const { check, settings } = desk;
  const { setting } = widget;
  const secret = setting === check.secret && secretOf(check);
  if (secret) return { instead: secretPanel(desk, secret) };
  const draw = check.draws.find((each) => each.setting === setting);
  const tools = [
    button("Hide", () => hide(desk, Number(settings[setting])), { icon: "eye-off", kind: "quiet" }),
    button("Name later", () => hide(desk, null), { kind: "quiet" }),
  ];
  return {
    ...(draw && picker(desk, draw)),
    ...(widget.type === "ladder" && gauge(desk, widget)),
    tools: setting === check.secret ? tools : nothing,
  };
}

/**
 * @param {Desk} desk
 * @param {Preview | undefined} preview
 */
export function checkSetup(desk, preview) {
  const { check } = desk;
  const request = requestOf(desk);
  /** @type {Form} */
  const form = {
    check,
    settings: request.settings,
    cell: preview?.cell,
    set: (changes) => setSettings(desk, changes),
    rule: (name, value) => setRuling(check.game, name, value),
    extras: (widget) => extras(desk, widget),
    besideRuling: ({ name, label }) =>
      link(
        html`Compare<span class="unseen"> ${label}</span>`,
        labAddress("compare", request, { by: name }),
        {
          icon: "flask-conical",
          kind: "quiet",
        },
      ),
  };
  const character = roller(check.game);
  const fields = [
    textBox("Label", desk.label, (label) => setDetails(desk, { label }), "Label for the log"),
    check.secondTry
      ? textBox(
          "Obstacle",
          desk.obstacle,
          (obstacle) => setDetails(desk, { obstacle }),
          "Obstacle: a lock…",
        )
      : nothing,
  ];
  const sheet = character && tracks(character, gameOf(check));
  return html`<fieldset ?disabled=${inMidCheck(desk)}>${settingsForm(form, sheet, fields)}</fieldset>`;
}
