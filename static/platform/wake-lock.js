// Keeps the screen on, and knows when it cannot.

import { redraw } from "../state.js";
import { isHomeScreenApp, isIos } from "./home-screen.js";

const ADVICE = "To keep it on, lengthen the screen timeout (Auto-Lock) in the device’s settings.";
const UNAVAILABLE = `This browser cannot keep the screen awake here. ${ADVICE}`;
const REFUSED = `The device is not keeping the screen awake, perhaps to save its battery. ${ADVICE}`;
const IGNORED =
  "Before iOS and iPadOS 18.4, a Home Screen app cannot keep the screen awake. " +
  "In the device’s Settings, set Display & Brightness › Auto-Lock to Never while you play.";

/**
 * In a Home Screen app on older iOS, the lock is granted and does nothing (WebKit bug 254545). An
 * iPad may not tell its version.
 */
function lockIsIgnored() {
  const { userAgent } = navigator;
  const named = /Version\/(\d+)\.(\d+)/.exec(userAgent) ?? / OS (\d+)_(\d+)/.exec(userAgent);
  const isMended = named && Number(named[1]) * 100 + Number(named[2]) >= 1804;
  return isIos() && isHomeScreenApp() && !isMended;
}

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

/** Why the screen may sleep. It is empty when all is as it was asked for. */
export function wakeLockProblem() {
  if (!navigator.wakeLock) return UNAVAILABLE;
  if (lockIsIgnored()) return IGNORED;
  return refused ? REFUSED : "";
}
