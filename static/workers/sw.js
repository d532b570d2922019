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
  for (const cacheName of await ownCaches()) {
    const response = await caches.match(address, { cacheName });
    if (response) return response;
  }
  return undefined;
}

/** @param {[string, string]} file */
async function download([name, integrity]) {
  const kept = name.startsWith("v-") && (await findVersioned(scope + name));
  if (kept) return kept;
  // The hash refuses a file that is cut off, or that belongs to another version.
  const cache = name.startsWith("v-") ? "force-cache" : "reload";
  const address = name === "index.html" ? scope : scope + name;
  const response = await fetch(address, { integrity, cache }).catch(() =>
    fetch(address, { integrity, cache: "reload" }),
  );
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function install() {
  const cache = await caches.open(current);
  // If one file fails, this worker is discarded and the old version carries on.
  await Promise.all(
    Object.entries(precache).map(async (file) => cache.put(scope + file[0], await download(file))),
  );
}

/** Other versions go once no tab can be running one, and none is on its way in. */
async function tidy(/** @type {string} */ newPage) {
  const names = await ownCaches();
  const pages = await worker.clients.matchAll();
  const { installing, waiting } = worker.registration;
  if (installing || waiting || pages.filter((page) => page.id !== newPage).length > 0) return;
  await Promise.all(names.filter((name) => name !== current).map((name) => caches.delete(name)));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  if (event.data === "take over") worker.skipWaiting();
  if (event.data === "started" && event.source instanceof Client) {
    event.waitUntil(tidy(event.source.id));
  }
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
