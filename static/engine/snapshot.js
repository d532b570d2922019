// Keeps a copy of Python's memory with everything imported, so that later starts skip that work.
// It is only ever a short cut: where storage is blocked, full or missing, there is none.

// Caches are shared by a whole host, so each copy of the app names its own by where it lives.
const cacheName = `oddsbones-snapshot ${new URL("..", import.meta.url)}`;
// This script's folder is named by its content, so another version's snapshot is never found.
const address = new URL("snapshot", import.meta.url).href;
// The memory records what the browser could do, so no other browser's will serve.
const browser = encodeURI(navigator.userAgent);

/**
 * It guards against damage, not forgery, and takes a fraction of the time of SHA-256.
 * @param {ArrayBuffer} memory
 */
function seal(memory) {
  const words = new Int32Array(memory, 0, memory.byteLength >> 2);
  let hash = memory.byteLength;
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

/** The memory, if it is just as this browser left it. Anything else is discarded. */
export async function readSnapshot() {
  const kept = await findSnapshot();
  if (!kept) return undefined;
  const memory = await kept.arrayBuffer().catch(() => new ArrayBuffer(0));
  if (kept.headers.get("Seal") === seal(memory)) return memory;
  await discardSnapshot();
  return undefined;
}

/** @param {ArrayBuffer} memory */
export async function keepSnapshot(memory) {
  const sealed = new Response(memory, { headers: { Seal: seal(memory) } });
  await discardSnapshot();
  await (await caches.open(cacheName)).put(address, sealed);
}
