// Keeps a copy of Python's memory with everything imported, so that later starts skip that work.
// It is only ever a short cut: where storage is blocked, full or missing, there is none.

// Caches are shared by a whole host, so each copy of the app names its own by where it lives.
const cacheName = `oddsbones-snapshot ${new URL("..", import.meta.url)}`;
// This script's folder is named by its content, so another version's snapshot is never found.
const address = new URL("snapshot", import.meta.url).href;
// The memory records what the browser could do, so no other browser's will serve.
const browser = encodeURI(navigator.userAgent);
// Much of the memory is empty, and reading it is the slowest part of a start. So only the blocks
// that are in use are kept.
const BLOCK_BYTES = 2 ** 16;

/**
 * It guards against damage, not forgery, and takes a fraction of the time of SHA-256.
 * @param {Uint8Array} memory
 */
function seal(memory) {
  const words = new Int32Array(memory.buffer, 0, memory.length >> 2);
  let hash = memory.length;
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

/** @param {Uint8Array<ArrayBuffer>} memory */
const blocksOf = (memory) =>
  Array.from({ length: Math.ceil(memory.length / BLOCK_BYTES) }, (_, index) =>
    memory.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES),
  );

/**
 * The memory is empty until `filled` resolves. That fails unless all is as this browser left it.
 * @param {Response} kept
 */
export function readSnapshot(kept) {
  const memory = new Uint8Array(Number(kept.headers.get("Memory-Bytes")));
  const inUse = kept.headers.get("Blocks-In-Use") ?? "";
  const filled = kept.arrayBuffer().then((content) => {
    const places = blocksOf(memory).filter((_, index) => inUse[index] === "1");
    for (const [index, block] of blocksOf(new Uint8Array(content)).entries()) {
      places[index].set(block);
    }
    if (kept.headers.get("Seal") !== seal(memory)) throw new Error("The snapshot is unsound.");
  });
  return { memory, filled };
}

/** @param {Uint8Array<ArrayBuffer>} memory */
export async function keepSnapshot(memory) {
  const blocks = blocksOf(memory);
  const inUse = blocks.map((block) => Number(block.some(Boolean)));
  const headers = {
    "Memory-Bytes": String(memory.length),
    "Blocks-In-Use": inUse.join(""),
    Seal: seal(memory),
  };
  const kept = new Response(new Blob(blocks.filter((_, index) => inUse[index])), { headers });
  await discardSnapshot();
  await (await caches.open(cacheName)).put(address, kept);
}
