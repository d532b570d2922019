// Installs the service worker, and tells the page of a version that waits.

import { redraw, state, tell } from "../state.js";

const UPDATE_CHECK_MS = 30 * 60_000;

/** Safari clears a site's storage after a week unused, unless it is on the Home Screen. */
export const needsHomeScreen = () =>
  (/iPad|iPhone/.test(navigator.userAgent) ||
    (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1)) &&
  !matchMedia("(display-mode: standalone)").matches;

/** @param {typeof state.offline} status */
function report(status) {
  state.offline = status;
  redraw();
}

/** @param {() => void} update */
function offer(update) {
  state.update = update;
  redraw();
}

/** @param {ServiceWorker} waiting */
function offerWaiting(waiting) {
  offer(() => {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take over");
  });
}

/** @param {ServiceWorkerRegistration} registration */
function follow(registration) {
  const { installing, active: previous } = registration;
  installing?.addEventListener("statechange", () => {
    if (previous) {
      if (installing.state === "installed") offerWaiting(installing);
    } else if (installing.state === "activated") {
      report("ready");
      if (!state.notice) tell("Ready for offline use.");
    } else if (installing.state === "redundant" && !registration.active) {
      report("failed");
    }
  });
}

export async function prepareOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return report("unavailable");
  const script = new URL("sw.js", location.href).href;
  let controlled = workers.controller?.scriptURL === script;
  workers.addEventListener("controllerchange", () => {
    // The site's data was cleared.
    if (!workers.controller) report("failed");
    // Another tab took the update. This one keeps its own version until it is told to reload.
    else if (controlled) offer(() => location.reload());
    controlled = Boolean(workers.controller);
  });
  const registration = await workers.register(script).catch(() => undefined);
  if (!registration) return report(controlled ? "ready" : "failed");
  if (registration.active) report("ready");
  if (registration.active && registration.waiting) offerWaiting(registration.waiting);
  follow(registration);
  registration.addEventListener("updatefound", () => follow(registration));
  if (controlled && !state.update) workers.controller?.postMessage("started");
  setInterval(() => registration.update().catch(() => {}), UPDATE_CHECK_MS);
}
