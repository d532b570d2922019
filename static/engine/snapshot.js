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
 * @param {Uint8Array} content
 * @param {string} inUse
 */
function seal(content, inUse) {
  const words = new Int32Array(content.buffer, 0, content.length >> 2);
  let hash = content.length;
  for (let at = 0; at < words.length; at++) {
    hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ words[at], 0x9e3779b1);
  }
  return `${hash} ${inUse} ${browser}`;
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

/** Pyodide's notes come before the memory, and their second word is their size. @param {Uint8Array} snapshot */
const notesBytes = ({ buffer }) => new Uint32Array(buffer, 0, 2)[1];

/** @param {Uint8Array<ArrayBuffer>} memory */
const blocksOf = (memory) =>
  Array.from({ length: Math.ceil(memory.length / BLOCK_BYTES) }, (_, index) =>
    memory.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES),
  );

/**
 * Pyodide's options for starting from a snapshot. It prepares itself while that is being read.
 * @param {Response} kept
 * @param {(cause: unknown) => void} fail unless all is as this browser left it
 */
export function snapshotOptions(kept, fail) {
  const inUse = kept.headers.get("Blocks-In-Use") ?? "";
  // Pyodide takes the memory's size and its own notes from this. The rest is never touched.
  const outline = new Uint8Array(Number(kept.headers.get("Snapshot-Bytes")));
  /** @type {Uint8Array[]} */
  let blocks = [];
  const sound = kept.arrayBuffer().then((buffer) => {
    const content = new Uint8Array(buffer);
    if (kept.headers.get("Seal") !== seal(content, inUse)) {
      throw new Error("The snapshot is unsound.");
    }
    outline.set(content.subarray(0, notesBytes(content)));
    blocks = blocksOf(content.subarray(notesBytes(content)));
  });
  return {
    _loadSnapshot: outline,
    // Pyodide would carry on after an error here, so it is left waiting.
    fsInit: () => new Promise((resolve) => sound.then(resolve, fail)),
    /** @param {Int8Array<ArrayBuffer>} heap */
    fillMemory({ buffer }) {
      for (const [index, place] of blocksOf(new Uint8Array(buffer)).entries()) {
        if (inUse[index] === "1") place.set(blocks.shift() ?? []);
        else place.fill(0);
      }
    },
  };
}

/** @param {Uint8Array<ArrayBuffer>} snapshot */
export async function keepSnapshot(snapshot) {
  const notes = snapshot.subarray(0, notesBytes(snapshot));
  const blocks = blocksOf(snapshot.subarray(notes.length));
  const inUse = blocks.map((block) => Number(block.some(Boolean))).join("");
  const parts = new Blob([notes, ...blocks.filter((_, index) => inUse[index] === "1")]);
  const headers = {
    "Snapshot-Bytes": String(snapshot.length),
    "Blocks-In-Use": inUse,
    Seal: seal(new Uint8Array(await parts.arrayBuffer()), inUse),
  };
  await discardSnapshot();
  await (await caches.open(cacheName)).put(address, new Response(parts, { headers }));
}
