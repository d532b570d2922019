// How every screen gives a command, and hears what came of it.

import { ignoreSecondTap } from "../platform/double-tap.js";
import { diceFell, wakeAudio } from "../platform/feedback.js";
import { complainWith, dismiss, state, tell } from "../state.js";
import { catchUp, request } from "../store/play.js";
import { preference } from "../store/preferences.js";
import { SETTLE } from "./debts.js";

/**
 * Commands that are often sent twice on purpose, so a second tap is not ignored.
 * @type {Action["type"][]}
 */
const REPEATABLE = [
  "set",
  "pick",
  "describe",
  "ruling",
  "press",
  "faces",
  "erase",
  "set item",
  "play",
  "write rule",
];

/**
 * Rejects if the command is refused, for a form that shows the cause beside its field.
 * @type {typeof request}
 */
export function submit(action, options) {
  if (!REPEATABLE.includes(action.type)) ignoreSecondTap();
  // An error notice is out of date once another command is sent.
  if (state.notice?.problem) dismiss();
  if (preference("sound", false)) wakeAudio();
  return request(action, options);
}

/**
 * A refusal becomes a notice.
 * @param {Parameters<typeof request>} given
 */
export const send = (...given) =>
  submit(...given).catch((problem) => {
    complainWith(problem, problem.field === "debt" ? SETTLE : undefined);
    return undefined;
  });

/** @type {Promise<unknown> | null} */
let lastKey = null;

/** Keys come faster than answers, and each must meet the screen as the last one left it. @param {() => unknown} act */
export function afterEarlierTaps(act) {
  const key = Promise.resolve(lastKey)
    .then(catchUp)
    .then(() => {
      act();
      if (lastKey === key) lastKey = null;
    });
  lastKey = key;
}

/**
 * Runs a tap after any key presses that are still queued.
 * @param {() => unknown} act
 */
export const afterKeys = (act) => (lastKey ? afterEarlierTaps(act) : act());

/**
 * @param {"undo" | "redo"} type
 * @param {StepView | null | undefined} step
 */
export const turn = (type, step) =>
  step ? send({ type, step: step.id }) : tell(`There is nothing to ${type} here.`);

/**
 * @param {Pick<Effects, "said" | "rows">} effects
 * @param {Pick<Command, "dice">} command
 */
export function announce({ said, rows }, { dice }) {
  const played = rows.some(({ collection }) => collection === "trays");
  if (played) dismiss();
  if (played && Object.keys(dice).length) {
    diceFell(preference("sound", false), preference("vibration", false));
  }
  if (!said.length) return;
  const text = said.map((each) => each.text).join(" ");
  const { undo } = said[said.length - 1];
  if (said.some(({ problem }) => problem))
    complainWith(text, said.some(({ debt }) => debt) ? SETTLE : undefined);
  else if (undo) tell(text, { label: "Undo", run: () => send({ type: "undo", step: undo }) });
  else tell(text);
}
