// Keeps a copy of Python's memory with everything imported, so that later starts skip that work. It
// is optional: where storage is blocked, full or missing, Python starts without one.

// Caches are shared by a whole host, so each copy of the app names its own by where it lives.
const cacheName = `oddsbones-snapshot ${new URL("..", import.meta.url)}`;
// This script's folder is named by its content, so another version's snapshot is never found.
const address = new URL("snapshot", import.meta.url).href;
// The memory records what the browser could do, so another browser's snapshot cannot be used.
const browser = encodeURI(navigator.userAgent);

/**
 * It guards against damage, not forgery, and takes a fraction of the time of SHA-256.
 * @param {Uint8Array} content
 */
function seal(content) {
  const words = new Int32Array(content.buffer, 0, content.length >> 2);
  let hash = content.length;
  for (let at = 0; at < words.length; at++) {
    hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ words[at], 0x9e3779b1);
  }
  return `${hash} ${browser}`;
}

export async function findSnapshot() {
  try {
    return await caches.match(address, { cacheName });
  } catch {
    return undefined;
  }
}

export async function discardSnapshot() {
  await caches.delete(cacheName).catch(() => {});
}

/**
 * Throws if the snapshot is damaged, or was made by another browser.
 * @param {Response} kept
 */
export async function readSnapshot(kept) {
  const snapshot = new Uint8Array(await kept.arrayBuffer());
  if (kept.headers.get("Seal") !== seal(snapshot)) throw new Error("The snapshot is unsound.");
  return snapshot;
}

/** @param {Uint8Array<ArrayBuffer>} snapshot */
export async function keepSnapshot(snapshot) {
  const headers = { Seal: seal(snapshot) };
  await discardSnapshot();
  await (await caches.open(cacheName)).put(address, new Response(snapshot, { headers }));
}
