// Playing a check, throw by throw. Nothing is shown until it is stored.

import { addressOf } from "../address.js";
import { fullTitle, LINE } from "../catalogue.js";
import { ask, engineReady } from "../engine/engine.js";
import { diceFell, wakeAudio } from "../platform/feedback.js";
import { newId, rollDice } from "../random.js";
import { complain, dismiss, fact, redraw, state, tell } from "../state.js";
import { abandon, changed, record, takeBack } from "../store/ledger.js";
import { setFact } from "../store/mirror.js";
import { readName } from "../text.js";
import { setRuling } from "./desk.js";
import { latestEntry } from "./log.js";
import { go, refreshPlay } from "./navigation.js";
import { isBarred, requestOf, roller } from "./picks.js";

export const usingOwnDice = () => fact("pref:physical", false);

/** A check ends with the dice that it began with. @param {Desk} desk */
export const wantsFaces = ({ play, correcting }) =>
  correcting !== null || (play?.need ? play.source === "physical" : usingOwnDice());

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** Taps are played in the order that they came, however fast. @param {() => Promise<unknown>} move */
export function inTurn(move) {
  wakeAudio();
  turn = turn.then(move).catch((problem) => {
    complain(problem);
    return refreshPlay();
  });
  return turn;
}

/** What Python needs to go on with a play: its character as they were before it. */
export function stepRequest(/** @type {Play} */ play) {
  const { check, picks, throws, payments, waived, hidden, obstacle } = play;
  const now = state.characters.get(play.character?.id ?? "");
  const applied = play.amends?.changes ?? (play.verdict ? play.changes : []);
  const items = now ? changed(now, applied, -1).items : null;
  const settings = { ...play.settings, ...play.rulings };
  const who = play.character?.id ?? "";
  return { check, settings, picks, throws, payments, waived, hidden, obstacle, items, who };
}

/**
 * Asks Python where a play stands.
 * @param {Play} play
 * @param {Record<string, number[]>} [spare]
 * @returns {Promise<Play>}
 */
export async function judged(play, spare) {
  const step = await ask("step", { ...stepRequest(play), spare });
  const { retry, closeCall, waivable, label, ...known } = step;
  const unjudged = { need: undefined, verdict: null, reason: "", trial: null, total: null };
  return { ...play, ...unjudged, typed: [], label: play.label || (label ?? ""), ...known };
}

/** A logged entry, opened again to go on from. @param {Play} play @returns {Play} */
export const reopened = (play) =>
  play.verdict ? { ...play, amends: { id: play.id, changes: play.changes } } : play;

/** An entry is never judged twice: a correction is a new one, and strikes the old one out. */
const superseded = (/** @type {Play} */ play) =>
  play.verdict ? { ...reopened(play), id: newId(), revision: 0 } : play;

/**
 * @param {Desk} desk
 * @param {Entry["source"]} source
 */
async function begin(desk, source) {
  const { check, settings, picks, hidden } = requestOf(desk);
  const character = roller(desk.check.game);
  const named = (/** @type {string} */ text) => text.trim() && readName(text);
  const play = await judged({
    ...{ id: newId(), revision: 0, time: Date.now(), source, struck: null },
    ...{ check, game: desk.check.game, title: fullTitle(desk.check), settings, rulings: {} },
    ...{ label: named(desk.label), obstacle: named(desk.obstacle), picks, hidden },
    character: character ? { id: character.id, name: character.name } : null,
    ...{ throws: [], groups: [], payments: [], changes: [], waived: false, notes: [] },
    ...{ summary: "", verdict: null, reason: "", attempt: null, trial: null, total: null },
  });
  if (isBarred(play.attempt))
    throw new Error(`That has failed before. It needs: ${desk.check.secondTry.toLowerCase()}.`);
  return play;
}

/** Throws the dice that a play needs next. @param {Play} play */
async function thrown(play) {
  if (!play.need) return play;
  if (play.check !== LINE) {
    return judged({ ...play, throws: [...play.throws, rollDice(play.need.count, play.need)] });
  }
  // A line plays to its end. Its stock of dice doubles, so long explosions take few round trips.
  let current = play;
  for (let extra = 4; current.need; extra *= 2) {
    const { need } = current;
    const stock = rollDice(need.count + Math.min(extra, 20_000), need);
    current = await judged(current, { [`${need.low}:${need.sides}`]: stock });
  }
  return current;
}

/**
 * @param {Desk} desk
 * @param {Play} play
 */
async function keep(desk, play) {
  const fell =
    play.source === "rolled" &&
    (play.id !== desk.play?.id || play.throws.length > desk.play.throws.length);
  desk.play = await record(play);
  desk.correcting = null;
  if (state.notice?.problem) dismiss();
  if (fell) diceFell();
  redraw();
  const address = addressOf(requestOf(desk));
  if (address !== fact("last", "")) setFact("last", address);
}

/**
 * The Roll button: starts a check, or throws its next dice.
 * @param {Desk} desk
 */
export function roll(desk) {
  if (desk.waiting) return turn;
  desk.waiting = state.engine.status === "loading";
  redraw();
  return inTurn(async () => {
    await engineReady().finally(() => {
      desk.waiting = false;
    });
    if (desk.check.id === LINE) {
      const { command } = await ask("preview", requestOf(desk));
      if (command) return go(addressOf(command));
    }
    let play = desk.play?.need
      ? desk.play
      : await begin(desk, usingOwnDice() ? "physical" : "rolled");
    if (play.source === "physical" && play.need) return redraw();
    if (play === desk.play) play = await paidFor(play);
    return keep(desk, await thrown(play));
  });
}

/** A planned retry that nobody chose a price for takes the cheapest. @param {Play} play */
async function paidFor(play) {
  const { retry } = await ask("step", stepRequest(play));
  if (retry?.refusal) throw new Error(retry.refusal);
  const cheapest = retry?.options[0];
  return cheapest ? { ...play, payments: [...play.payments, cheapest.item] } : play;
}

/**
 * One face of a physical die: the next of the throw, or a correction.
 * @param {Desk} desk
 * @param {number} face
 */
export const tapFace = (desk, face) =>
  inTurn(async () => {
    if (desk.play && desk.correcting !== null) {
      return keep(desk, await corrected(desk.play, desk.correcting, face));
    }
    const play = desk.play?.need ? await paidFor(desk.play) : await begin(desk, "physical");
    if (!play.need) return keep(desk, play);
    const { low, sides, count } = play.need;
    if (face < low || face >= low + sides) throw new Error(`That die cannot show ${face}.`);
    const typed = [...(play.typed ?? []), face];
    if (typed.length < count) return keep(desk, { ...play, typed });
    return keep(desk, await judged({ ...play, throws: [...play.throws, typed] }));
  });

/**
 * @param {Play} play
 * @param {number} place
 * @param {number} face
 */
async function corrected(play, place, face) {
  const rows = [...play.throws, play.typed ?? []].map((row) => [...row]);
  let index = 0;
  let position = place;
  while (position >= rows[index].length) position -= rows[index++].length;
  if (rows[index][position] === face) return play;
  rows[index][position] = face;
  const typed = rows.pop();
  if (index === rows.length) return { ...play, typed };
  const fresh = superseded(play);
  // Later throws stand if the check still asks for just those. Otherwise it goes on from here.
  const whole = await judged({ ...fresh, throws: rows }).catch(() => undefined);
  const alike = whole?.throws.length === rows.length && !whole.need === !play.need;
  return whole && alike ? whole : judged({ ...fresh, throws: rows.slice(0, index + 1) });
}

/** Takes back the last face tapped. @param {Desk} desk */
export const eraseFace = (desk) =>
  inTurn(async () => {
    const { play } = desk;
    if (!play?.typed?.length) return;
    if (play.typed.length === 1 && !play.throws.length) return dropPlay(desk, play);
    return keep(desk, { ...play, typed: play.typed.slice(0, -1) });
  });

/**
 * Goes on from the check on screen, unless it has changed since the tap.
 * @param {Desk} desk
 * @param {(play: Play) => Promise<Play>} move
 */
function amend(desk, move) {
  const { play } = desk;
  return inTurn(async () => play && desk.play === play && keep(desk, await move(play)));
}

/**
 * @param {Desk} desk
 * @param {Retry} retry
 * @param {string} [item] where the price is paid
 */
export const takeRetry = (desk, retry, item) =>
  amend(desk, async (play) => {
    const settings = { ...play.settings, ...retry.take };
    const payments = item ? [...play.payments, item] : play.payments;
    const next = await judged({ ...reopened(play), settings, payments });
    return next.source === "rolled" ? thrown(next) : next;
  });

/**
 * @param {Desk} desk
 * @param {Retry} retry
 */
export const declineRetry = (desk, retry) =>
  amend(desk, (play) => judged({ ...play, settings: { ...play.settings, ...retry.decline } }));

/** @param {Desk} desk */
export const waive = (desk) => amend(desk, (play) => judged({ ...reopened(play), waived: true }));

/**
 * @param {Desk} desk
 * @param {CloseCall} closeCall
 */
export const switchRuling = (desk, { setting, value }) =>
  amend(desk, async (play) => {
    await setRuling(play.game, setting, value);
    return judged({ ...superseded(play), rulings: { ...play.rulings, [setting]: value } });
  });

/**
 * @param {Desk} desk
 * @param {Play} play
 */
async function dropPlay(desk, play) {
  await abandon(play);
  desk.play = play.amends ? { ...play, id: play.amends.id, revision: -1 } : null;
  desk.correcting = null;
  await refreshPlay();
  redraw();
}

/** @param {Entry} entry */
async function undoEntry(entry) {
  await takeBack(entry.id);
  await refreshPlay();
  const effects = entry.changes.length ? ", with all that it did to the character" : "";
  tell(`Undone: ${entry.verdict?.label ?? entry.title}${effects}.`);
}

/** @param {Entry} entry */
export const undo = (entry) => inTurn(() => undoEntry(entry));

/** Abandons the check in progress, or takes back the roll on screen, or else the latest. */
export const undoLast = () =>
  inTurn(async () => {
    const { desk } = state;
    if (desk?.play?.need) return dropPlay(desk, desk.play);
    if (desk?.play && !desk.play.struck) return undoEntry(desk.play);
    const latest = await latestEntry();
    return latest ? undoEntry(latest) : tell("There is nothing to undo.");
  });
