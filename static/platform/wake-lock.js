// Keeps the screen on.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/**
 * Browsers drop the lock whenever the page is hidden, so this runs on each return and tap.
 * @param {boolean} wanted
 */
export function keepScreenAwake(wanted) {
  if (!wanted || document.hidden) {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
    return;
  }
  wakeLock ??= navigator.wakeLock?.request("screen").catch(() => {
    wakeLock = undefined;
    return undefined;
  });
}
