// The dice, and what they come to.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { LINE } from "../../catalogue.js";
import { state } from "../../state.js";
import { plural } from "../../text.js";
import { noteList } from "../../widgets/controls.js";
import { countDice, MOST_DICE_DRAWN, thrownDice, waitingDice } from "../../widgets/dice.js";
import { verdictView } from "../../widgets/verdict.js";
import { problemNote } from "../../widgets/waiting.js";
import { chooseDie, rollIsPending, usingOwnDice } from "./actions.js";
import { offers } from "./offers.js";

/** The most dice that are drawn at each size, from the largest down. */
const SIZES = [2, 3, 12, 24];

/**
 * @param {TrayView | null} roll
 * @param {Need[]} coming
 * @param {(place: number) => void} [correct] for real dice
 */
export function dice(roll, coming, correct) {
  const { entry, need, typed = [] } = roll ?? {};
  const thrown = entry?.groups ?? [];
  const waiting = !roll ? coming : need ? [{ ...need, count: need.count - typed.length }] : [];
  const count = countDice(thrown) + typed.length + waiting.reduce((sum, n) => sum + n.count, 0);
  const summarised = count > MOST_DICE_DRAWN;
  const physical = entry?.source === "physical";
  const chosen = state.correcting;
  const how = { summarised, chosen, correct: physical && !entry.struck ? correct : undefined };
  const places = typed.map((_, index) => (entry?.throws.flat().length ?? 0) + index);
  const marks = typed.map(() => "plain");
  const begun = need && thrownDice({ ...need, label: "", faces: typed, marks, places }, how);
  return html`<div class="dice size-${SIZES.filter((most) => count > most).length} ${physical ? "" : "tumbling"}">
    ${keyed(
      entry?.id,
      thrown.map(
        (group) =>
          html`<div class="throw">${group.label && thrown.length + waiting.length > 1 ? html`<span class="caption">${group.label}</span>` : nothing}${thrownDice(group, how)}</div>`,
      ),
    )}
    ${waiting.length ? html`<div class="throw waiting">${begun}${waiting.map((each) => waitingDice(each, summarised))}</div>` : nothing}
  </div>`;
}

/** @param {TrayView} roll */
export function progressOf({ entry, need, typed }) {
  if (!need) return verdictView(entry);
  const left = need.count - typed.length;
  const asked = entry.source === "physical" ? ` Tap in ${plural(left, "more face")}.` : "";
  return html`<p class="prompt">${need.prompt}${asked}</p>`;
}

/**
 * @param {CheckView} view
 * @param {TrayView | null} roll
 */
function announcement(view, roll) {
  if (state.engine.status === "loading" && rollIsPending(view)) {
    return html`<p class="prompt">Rolling as soon as the rules have loaded…</p>`;
  }
  if (roll && state.correcting !== null) {
    return html`<p class="prompt">Tap the face that die ${state.correcting + 1} really shows.</p>`;
  }
  return roll ? progressOf(roll) : nothing;
}

/** The set-up has moved on, and what was offered still stands. @param {Entry} entry */
const lastResult = ({ character, verdict, changes }) =>
  html`<p class="aside">Last roll: ${[character?.name, verdict?.label, ...changes.map(({ text }) => text)].filter(Boolean).join(" · ")}</p>`;

/**
 * @param {CheckView} view
 * @param {boolean} blank there is nothing to roll yet
 */
export function tray(view, blank) {
  const { check, preview, refused, tray: latest } = view;
  const roll = latest?.past ? null : latest;
  const { summary = "", notes = [] } = roll?.entry ?? preview ?? {};
  // A new key replaces the text, so that the same result twice is announced twice.
  const moment = `${roll?.entry.id} ${roll?.entry.throws.length}`;
  return html`<section class="tray" aria-label="Tray" tabindex="0">
    <p class="summary">${blank ? "Tap dice to fill the tray." : summary}</p>
    ${dice(roll, preview?.dice ?? [], chooseDie)}
    ${!roll && preview?.dice.length && usingOwnDice() ? html`<p class="prompt">Throw your dice, and tap their faces.</p>` : nothing}
    <div role="status">${keyed(moment, announcement(view, roll))}</div>
    ${refused && check !== LINE ? problemNote(refused.message) : nothing}
    ${preview?.opens && html`<p class="prompt">That is a game’s check. Roll opens it.</p>`}
    ${latest?.past && latest.offers.length ? lastResult(latest.entry) : nothing}
    ${offers(view)}${noteList(notes)}
  </section>`;
}
