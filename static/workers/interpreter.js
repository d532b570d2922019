// What PyScript's worker loads in place of Pyodide's own module, to prepare the ground for it.

import { loadPyodide as load, version } from "pyodide";
import { lock, sizes } from "#built";

export { version };

// Pyodide avoids wasm-gc on iPads, where it crashes. It knows them by their touch points, which
// workers do not report. A Mac loses nothing but a little speed by being taken for one.
if (navigator.platform === "MacIntel" && !("maxTouchPoints" in navigator)) {
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
}

// PyScript opens a database of installed packages, and will not start if storage is blocked.
// We install none, so it gets one that is always empty.
/** @param {unknown} result */
function succeed(result) {
  const request = { onsuccess: /** @param {unknown} _event */ (_event) => {} };
  queueMicrotask(() => request.onsuccess({ target: { result } }));
  return request;
}
const emptyStore = { getAllKeys: () => succeed([]) };
const database = { transaction: () => ({ objectStore: () => emptyStore }), close() {} };
Object.defineProperty(self, "indexedDB", { value: { open: () => succeed(database) } });

const totalBytes = Object.values(sizes).reduce((sum, size) => sum + size);
let loadedBytes = 0;

/** Pyodide only logs a failure to load, and then waits for ever. @param {unknown} cause */
function fail(cause) {
  postMessage(new Error(cause instanceof Error ? cause.message : String(cause)));
}

/** @param {Response} response */
async function reportProgress(response) {
  const reader = response.body?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    loadedBytes += chunk.value.length;
    postMessage(loadedBytes / totalBytes);
  }
}

const plainFetch = self.fetch;
self.fetch = async (address, options) => {
  const name = String(address).split("/").pop() ?? "";
  try {
    const response = await plainFetch(address, options);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (name in sizes) reportProgress(response.clone()).catch(fail);
    return response;
  } catch (error) {
    fail(`Could not fetch ${name}: ${error instanceof Error ? error.message : error}`);
    throw error;
  }
};

const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (source, imports) => {
  const instance = instantiateStreaming(source, imports);
  instance.catch(fail);
  return instance;
};

/** @param {Parameters<typeof load>[0]} options */
export const loadPyodide = (options) => load({ ...options, lockFileContents: lock });
