// The dice, and what they come to.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { checkOf, LINE } from "../../catalogue.js";
import { closeDialog, openDialog, state } from "../../state.js";
import { plural } from "../../text.js";
import { noteList } from "../../widgets/controls.js";
import { felt } from "../../widgets/dice/felt.js";
import { changeWords, verdictView } from "../../widgets/verdict.js";
import { problemNote } from "../../widgets/waiting.js";
import { chooseDie, rollIsPending, usingOwnDice, waitsForChoice } from "./actions.js";
import { choiceOn, toggleDie } from "./choosing.js";
import { earlyDice, poolOf } from "./early.js";
import { fitTray } from "./fitting.js";
import { throwing } from "./flick.js";
import { offers } from "./offers.js";
import { recentRolls } from "./recent.js";

/** @typedef {import("../../widgets/dice/felt.js").Scene} Scene */

const FRESH_MS = 5000;
/**
 * The rolls that were made while this page was open.
 * @type {Set<string>}
 */
const witnessed = new Set();

/**
 * Dice that fell before the page opened, or long before this screen did, are not animated.
 * @param {Entry} entry
 */
function isFresh({ id, time, source }) {
  if (time > Math.max(performance.timeOrigin, Date.now() - FRESH_MS)) witnessed.add(id);
  return source === "rolled" && witnessed.has(id);
}

/** The dice of a roll, with those that it still needs. @param {TrayView} roll @returns {Scene} */
export function sceneOf({ entry, need, typed }) {
  const scene = { id: entry.id, fresh: isFresh(entry), real: entry.source === "physical" };
  if (!need?.count) return { ...scene, thrown: entry.groups };
  const places = typed.map((_, index) => entry.throws.flat().length + index);
  const begun = {
    ...need,
    label: need.label ?? "",
    faces: typed,
    marks: typed.map(() => "plain"),
    places,
  };
  const left = {
    ...need,
    count: need.count - typed.length,
    sources: need.sources?.slice(typed.length),
  };
  return {
    ...scene,
    thrown: typed.length ? [...entry.groups, begun] : entry.groups,
    waiting: [left],
  };
}

/**
 * @param {CheckView} view
 * @param {TrayView} roll
 * @returns {Scene["touch"]}
 */
function touchOf(view, { entry }) {
  const choice = choiceOn(view);
  if (choice) {
    return (place) =>
      choice.dice.places.includes(place)
        ? {
            verb: "Choose",
            sign: "rotate-cw",
            pressed: choice.places.includes(place),
            run: () => toggleDie(choice, place),
          }
        : undefined;
  }
  if (entry.source !== "physical" || entry.struck) return undefined;
  return (place) => ({
    verb: "Correct",
    sign: "pencil",
    pressed: state.correcting === place,
    run() {
      chooseDie(place);
      closeDialog();
    },
  });
}

/** With the dice that the tray has folded away. @param {Scene} scene */
const showEveryDie = (scene) =>
  openDialog(
    "Every die",
    () =>
      html`<div class="tray alone"><div class="felt">${felt({ ...scene, fresh: false })}</div></div>`,
  );

/** @param {TrayView} roll */
export function progressOf({ entry, need, typed }) {
  if (!need) return verdictView(entry);
  if (!need.count) return html`<p class="prompt">${need.prompt}</p>`;
  const left = need.count - typed.length;
  const asked =
    entry.source === "physical" ? ` Tap in ${plural(left, "more face")}.` : " Tap Roll.";
  return html`<p class="prompt">${need.prompt}${asked}</p>`;
}

/**
 * @param {TrayView | null} roll
 * @param {boolean} early
 */
function announcement(roll, early) {
  if (early) return html`<p class="prompt">The verdict follows in a moment…</p>`;
  if (roll && state.correcting !== null) {
    return html`<p class="prompt">Tap the face that die ${state.correcting + 1} really shows.</p>`;
  }
  return roll ? progressOf(roll) : nothing;
}

/**
 * The set-up has changed since this roll, but its offers can still be taken.
 * @param {Entry} entry
 */
const lastResult = ({ character, verdict, changes }) =>
  html`<p class="aside">Last roll: ${[character?.name, verdict?.label, ...changeWords({ changes })].filter(Boolean).join(" · ")}</p>`;

/** @param {CheckView} view @param {boolean} blank @param {Need[]} dice */
function invitation({ preview, refused, barred }, blank, dice) {
  if (blank) return "Tap dice to fill the tray.";
  if (preview?.opens) return "That is a game’s check. Roll opens it.";
  if (refused || barred || !dice.length) return "";
  return usingOwnDice() ? "Throw your dice, and tap their faces." : "Tap or flick the dice to roll";
}

/**
 * @param {CheckView} view
 * @param {boolean} blank there is nothing to roll yet
 */
export function tray(view, blank) {
  const { check, preview, refused, tray: latest } = view;
  const early = state.engine.status === "loading" && rollIsPending(view) && !usingOwnDice();
  const roll = latest?.past || early ? null : latest;
  const pool = poolOf(view);
  const { summary = pool.summary, notes = [] } = roll?.entry ?? preview ?? {};
  /** @type {Scene} */
  const waiting = early ? earlyDice(view) : { waiting: pool.dice, real: usingOwnDice() };
  const scene = roll ? { ...sceneOf(roll), touch: touchOf(view, roll) } : waiting;
  const throwable =
    !blank &&
    !waitsForChoice(view) &&
    !view.barred &&
    !scene.real &&
    !scene.touch &&
    !usingOwnDice();
  const { label, obstacle } = roll?.entry ?? view;
  const names = [roll?.entry.character?.name ?? "", label, obstacle].filter((name) => name.trim());
  // A new key replaces the text, so that the same result twice is announced twice.
  const moment = `${roll?.entry.id} ${roll?.entry.throws.length}`;
  const step = roll && [
    moment,
    roll.typed.length,
    roll.entry.decisions.length,
    roll.entry.verdict?.label,
    choiceOn(view)?.offer.id,
  ];
  return html`<section class="tray" aria-label="Tray" tabindex="0" data-roll=${step?.join() ?? ""}>
    ${recentRolls(checkOf(check).game, roll?.entry.id)}
    <p class="summary">${names.map((name) => html`<bdi>${name}</bdi> · `)}${blank ? "" : summary}</p>
    ${throwing(view, throwable, felt({ ...scene, fit: fitTray, unfold: () => showEveryDie(scene) }))}
    <div class="telling">
      <div role="status">${keyed(moment, announcement(roll, early))}</div>
      ${roll || early ? nothing : html`<p class="invitation">${invitation(view, blank, pool.dice)}</p>`}
      ${refused && check !== LINE ? problemNote(refused.message) : nothing}
      ${latest?.past && latest.offers.some(({ quiet }) => !quiet) ? lastResult(latest.entry) : nothing}
      ${noteList(notes)}
    </div>
    ${early ? nothing : offers(view, notes)}
  </section>`;
}
