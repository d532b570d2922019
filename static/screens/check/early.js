// The tray before the engine is up. The pool comes from the last view on this device, or from the
// build. Its faces are drawn here and go with the command, so the verdict is of the dice that fell.

import { openings } from "#built";
import { rollDice } from "../../random.js";
import { state } from "../../state.js";
import { outbox } from "../../store/outbox.js";
import { latestView, pendingActions, revisionShown, toldCheck } from "../../store/view.js";

const MOST_DRAWN_EARLY = 300;
/**
 * Commands that do not change the pool, or whose change shows in the settings.
 * @type {Action["type"][]}
 */
const HARMLESS = ["set", "open", "describe", "play", "roll"];

/** @param {Die} die */
const stockKey = ({ low, sides }) => `${low}:${sides}`;

/** It is `sure` unless the set-up has changed since Python last saw it. @param {CheckView} view */
export function poolOf({ check, settings, preview, refused, tray, barred, roller }) {
  const loading = state.engine.status === "loading";
  if (!loading && (preview || refused)) {
    return { dice: preview?.dice ?? [], summary: preview?.summary ?? "", sure: false };
  }
  const told =
    preview || refused ? { settings: toldCheck(check).settings, ...preview } : openings[check];
  const { dice = [], summary = "", settings: known = {} } = told ?? {};
  const pending = pendingActions();
  const same =
    Object.entries(settings).every(([name, value]) => known[name] === value) &&
    pending.every(({ type }) => HARMLESS.includes(type) && (type === "roll" || !roller));
  const current = preview ? latestView()?.check.check === check || !roller : !revisionShown();
  const sure = loading && same && current && !tray?.need && !barred;
  return { dice, summary: same ? summary : "", sure };
}

/** @param {CheckView} view @returns {Stock} */
export function drawEarly(view) {
  const { dice, sure } = poolOf(view);
  /** @type {Stock} */
  const stock = {};
  if (!sure || dice.reduce((sum, { count }) => sum + count, 0) > MOST_DRAWN_EARLY) return stock;
  for (const need of dice) {
    stock[stockKey(need)] = [...(stock[stockKey(need)] ?? []), ...rollDice(need.count, need)];
  }
  return stock;
}

/**
 * The dice of a roll that waits for the engine. If the pool is in doubt, they tumble until it is up.
 * @param {CheckView} view
 * @returns {import("../../widgets/dice/felt.js").Scene}
 */
export function earlyDice(view) {
  const { dice } = poolOf(view);
  const { command } = outbox.findLast((letter) => letter.command.action.type === "roll") ?? {};
  const stock = structuredClone(command?.dice ?? {});
  let place = 0;
  const thrown = dice.map((need) => {
    const faces = stock[stockKey(need)]?.splice(0, need.count) ?? [];
    const [marks, places] = [faces.map(() => "plain"), faces.map(() => place++)];
    return { ...need, label: need.label ?? "", faces, marks, places };
  });
  return place ? { id: command?.id, thrown, fresh: true } : { waiting: dice, restless: true };
}
