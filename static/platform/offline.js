// Installs the service worker, checks that it still has the app, and offers a version that waits.

import { redraw, state, tell } from "../state.js";
import { isHomeScreenApp, isIos } from "./home-screen.js";

const UPDATE_CHECK_MS = 30 * 60_000;
const RECHECK_MS = 5000;
const LOOK_AGAIN_MS = 10_000;
const SENTENCES = {
  ready: "Ready for offline use. Everything works with no network.",
  preparing: "Getting ready for offline use…",
  unavailable:
    "The app will not work offline here. That takes HTTPS, and a window that is not private.",
  failed:
    "The app will not work offline: its download was cut short, or cleared. " +
    "Open it with a network, and it will be fetched again.",
};

const script = new URL("sw.js", location.href).href;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** @type {ServiceWorker | undefined} */
let followed;
let looking = false;
/** Nothing is checked until the first check is asked for. */
let checkedAt = Number.POSITIVE_INFINITY;

/** Safari clears a site's storage after a week unused, unless it is on the Home Screen. */
export const needsHomeScreen = () => isIos() && !isHomeScreenApp();

/** @param {typeof state.offline} status */
function report(status) {
  if (state.offline === status) return;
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

/** @param {ServiceWorkerRegistration} registered */
function follow(registered) {
  const { installing, active: previous } = registered;
  if (!installing || installing === followed) return;
  followed = installing;
  if (!previous) report("preparing");
  installing.addEventListener("statechange", () => {
    if (previous) {
      if (installing.state === "installed") offerWaiting(installing);
    } else if (installing.state === "activated") {
      report("ready");
      if (!state.notice) tell("Ready for offline use.");
    } else if (installing.state === "redundant" && !registered.active) {
      report("failed");
    }
  });
}

/** Another app on this host may have removed the worker or its files. Both are put back. */
async function check() {
  checkedAt = performance.now();
  const workers = navigator.serviceWorker;
  registration = await workers.register(script).catch(() => workers.getRegistration());
  const { active, waiting, installing } = registration ?? {};
  if (!registration || (installing ?? waiting ?? active)?.scriptURL !== script) {
    return report("failed");
  }
  registration.onupdatefound = () => registration && follow(registration);
  follow(registration);
  if (active && waiting && !state.update) offerWaiting(waiting);
  active?.postMessage("check");
}

/** Without a service worker, a new version is one whose page differs from this one. */
async function askHost() {
  const version = document.getElementById("app")?.dataset.version;
  const page = await (await fetch(".", { cache: "no-store" })).text();
  const theirs = /data-version="(.*?)"/.exec(page)?.[1];
  if (theirs && theirs !== version) offer(() => location.reload());
}

/** For a page that has learnt that it is behind. It may be called at every drawing. */
export function lookForUpdate() {
  if (state.update || looking) return;
  looking = true;
  (registration?.update() ?? askHost()).catch(() => {});
  setTimeout(() => {
    looking = false;
    redraw();
  }, LOOK_AGAIN_MS);
}

/** What Settings shows. Asking looks at the cache again, and a change is drawn. */
export function offlineStatus() {
  if (performance.now() - checkedAt > RECHECK_MS) check();
  return { ready: state.offline === "ready", sentence: SENTENCES[state.offline] };
}

export async function prepareOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return report("unavailable");
  let controlled = workers.controller?.scriptURL === script;
  workers.onmessage = ({ data }) => Object.hasOwn(SENTENCES, data) && report(data);
  workers.addEventListener("controllerchange", () => {
    // The site's data was cleared.
    if (!workers.controller) report("failed");
    // Another tab took the update. This one keeps its own version until it is told to reload.
    else if (controlled) offer(() => location.reload());
    controlled = Boolean(workers.controller);
  });
  addEventListener("online", check);
  addEventListener("visibilitychange", () => document.hidden || check());
  setInterval(() => check().then(() => registration?.update().catch(() => {})), UPDATE_CHECK_MS);
  await check();
  if (controlled && !state.update) workers.controller?.postMessage("started");
}
