// Keeps the screen on, and knows when it cannot.

import { redraw } from "../state.js";

const ADVICE = "To keep it on, lengthen the screen timeout (Auto-Lock) in the device’s settings.";
const UNAVAILABLE = `This browser cannot keep the screen awake here. ${ADVICE}`;
const REFUSED = `The device is not keeping the screen awake, perhaps to save its battery. ${ADVICE}`;

let wanted = false;
let asking = false;
let refused = false;
/** @type {WakeLockSentinel | undefined} */
let lock;

/** @param {WakeLockSentinel | undefined} held */
function settle(held) {
  lock = held;
  const wasRefused = refused;
  refused = !held && wanted && !document.hidden;
  if (refused !== wasRefused) redraw();
}

async function ask() {
  if (!wanted || asking || lock || document.hidden || !navigator.wakeLock) return;
  asking = true;
  const held = await navigator.wakeLock.request("screen").catch(() => undefined);
  asking = false;
  if (held) held.onrelease = () => lock === held && settle(undefined);
  settle(held);
  if (!wanted || document.hidden) release();
}

function release() {
  lock?.release();
  settle(undefined);
}

// Browsers drop the lock whenever the page is hidden, and Safari may want a tap before it gives one.
addEventListener("visibilitychange", () => (document.hidden ? release() : ask()), true);
addEventListener("click", ask, true);

/** @param {boolean} awake */
export function keepScreenAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  if (wanted) ask();
  else release();
}

/** What Settings says under the switch. It is empty when all is as it was asked for. */
export function wakeLockProblem() {
  if (!navigator.wakeLock) return UNAVAILABLE;
  return refused ? REFUSED : "";
}
