// The service worker: keeps one whole version of the site, and swaps it only when asked.

import { precache, version } from "#built";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Caches are shared by a whole host, so each copy of the app names its own by where it lives.
const family = `oddsbones ${scope} `;
const current = family + version;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(family));

/** A file in a `v-` folder is named by its content, so any version's copy will do. */
async function findVersioned(/** @type {string} */ address) {
  const own = await caches.match(address, { cacheName: current });
  if (own) return own;
  for (const cacheName of await ownCaches()) {
    const response = await caches.match(address, { cacheName });
    if (response) return response;
  }
  return undefined;
}

/**
 * @param {string} address
 * @param {RequestInit} options
 */
async function download(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** Hosts rewrite pages, so a hash would fail. The page names its version, near its end. */
async function downloadPage() {
  const response = await download(scope, { cache: "reload" });
  if (!(await response.clone().text()).includes(version)) throw new Error("Another version's page");
  // A browser refuses to show a kept page that came by way of a redirect.
  return new Response(response.body, { headers: response.headers });
}

/** @param {string} name */
async function obtain(name) {
  const [address, integrity] = [scope + name, precache[name]];
  if (name === "index.html") return downloadPage();
  if (!integrity) return download(address, { cache: "reload" });
  // The hash refuses a file that is cut off, whether by the host or in the browser's own cache.
  return (
    (await findVersioned(address)) ??
    download(address, { integrity, cache: "force-cache" }).catch(() =>
      download(address, { integrity, cache: "reload" }),
    )
  );
}

async function missingFiles() {
  const kept = new Set((await (await caches.open(current)).keys()).map(({ url }) => url));
  return Object.keys(precache).filter((name) => !kept.has(scope + name));
}

/** @param {string[]} names */
async function fill(names) {
  const cache = await caches.open(current);
  await Promise.all(names.map(async (name) => cache.put(scope + name, await obtain(name))));
}

/**
 * Any app on the same host can wipe the cache, and so can the browser.
 * @param {Client} page
 */
async function check(page) {
  try {
    const missing = await missingFiles();
    if (missing.length) page.postMessage("preparing");
    await fill(missing);
    page.postMessage("ready");
  } catch {
    page.postMessage("failed");
  }
}

/** Other versions go once no tab can be running one, and none is on its way in. */
async function tidy(/** @type {string} */ newPage) {
  const names = await ownCaches();
  const pages = await worker.clients.matchAll();
  const { installing, waiting } = worker.registration;
  if (installing || waiting || pages.filter((page) => page.id !== newPage).length > 0) return;
  await Promise.all(names.filter((name) => name !== current).map((name) => caches.delete(name)));
}

// If one file fails, this worker is discarded and the old version carries on.
worker.addEventListener("install", (event) => event.waitUntil(missingFiles().then(fill)));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  if (event.data === "take over") worker.skipWaiting();
  if (!(event.source instanceof Client)) return;
  if (event.data === "started") event.waitUntil(tidy(event.source.id));
  if (event.data === "check") event.waitUntil(check(event.source));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.method !== "GET" || !address.startsWith(scope)) return;
  const name = address.slice(scope.length) || "index.html";
  if (!name.startsWith("v-") && !Object.hasOwn(precache, name)) return;
  const kept = name.startsWith("v-")
    ? findVersioned(address)
    : caches.match(scope + name, { cacheName: current });
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});
