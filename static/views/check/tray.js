// The dice, and what they come to.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { chooseDie } from "../../actions/desk.js";
import { usingOwnDice } from "../../actions/play.js";
import { LINE } from "../../catalogue.js";
import { Refusal } from "../../engine/engine.js";
import { plural } from "../../text.js";
import { noteList } from "../../widgets/controls.js";
import { countDice, MOST_DICE_DRAWN, thrownDice, waitingDice } from "../../widgets/dice.js";
import { problemNote } from "../../widgets/waiting.js";
import { verdictView } from "../verdict.js";
import { offers } from "./offers.js";

/** The most dice that are drawn at each size, from the largest down. */
const SIZES = [2, 3, 12, 24];

/**
 * @param {Desk} desk
 * @param {Need[]} coming
 */
function dice(desk, coming) {
  const { play, correcting } = desk;
  const thrown = play?.groups ?? [];
  const typed = play?.typed ?? [];
  const waiting = play
    ? play.need
      ? [{ ...play.need, count: play.need.count - typed.length }]
      : []
    : coming;
  const count =
    countDice(thrown) + typed.length + waiting.reduce((sum, need) => sum + need.count, 0);
  const summarised = count > MOST_DICE_DRAWN;
  const physical = play?.source === "physical" && !play.struck;
  const how = {
    summarised,
    chosen: correcting,
    correct: physical ? (/** @type {number} */ place) => chooseDie(desk, place) : undefined,
  };
  const places = typed.map((_, index) => (play?.throws.flat().length ?? 0) + index);
  const begun =
    play?.need &&
    thrownDice(
      { ...play.need, label: "", faces: typed, marks: typed.map(() => "plain"), places },
      how,
    );
  return html`<div class="dice size-${SIZES.filter((most) => count > most).length} ${physical ? "" : "tumbling"}">
    ${keyed(
      play?.id,
      thrown.map(
        (group) =>
          html`<div class="throw">${group.label && thrown.length + waiting.length > 1 ? html`<span class="caption">${group.label}</span>` : nothing}${thrownDice(group, how)}</div>`,
      ),
    )}
    ${waiting.length ? html`<div class="throw waiting">${begun}${waiting.map((need) => waitingDice(need, summarised))}</div>` : nothing}
  </div>`;
}

/** @param {Desk} desk */
function announcement({ play, correcting, waiting }) {
  if (waiting) return html`<p class="prompt">Rolling as soon as the rules have loaded…</p>`;
  if (correcting !== null)
    return html`<p class="prompt">Tap the face that die ${correcting + 1} really shows.</p>`;
  if (!play?.need) return play ? verdictView(play) : nothing;
  const left = play.need.count - (play.typed?.length ?? 0);
  const asked = play.source === "physical" ? ` Tap in ${plural(left, "more face")}.` : "";
  return html`<p class="prompt">${play.need.prompt}${asked}</p>`;
}

/**
 * @param {Desk} desk
 * @param {Query<Preview> | undefined} query
 */
export function tray(desk, query) {
  const { play, check } = desk;
  const preview = query?.value;
  const { summary = "", notes = [] } = play ?? preview ?? {};
  const refused = check.id !== LINE && query?.error instanceof Refusal && query.error.message;
  const command =
    preview?.command && html`<p class="prompt">That is a game’s check. Roll opens it.</p>`;
  // A new key replaces the text, so that the same result twice is announced twice.
  const moment = `${play?.id} ${play?.throws.length}`;
  return html`<section class="tray" aria-label="Tray" tabindex="0">
    <p class="summary">${query ? summary : "Tap dice to fill the tray."}</p>
    ${dice(desk, preview?.dice ?? [])}
    ${!play && preview?.dice.length && usingOwnDice() ? html`<p class="prompt">Throw your dice, and tap their faces.</p>` : nothing}
    <div role="status">${keyed(moment, announcement(desk))}</div>
    ${refused ? problemNote(refused) : nothing}${command}
    ${offers(desk, preview)}${noteList(notes)}
  </section>`;
}
