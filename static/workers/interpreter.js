// What PyScript's worker loads in place of Pyodide's own module, to prepare the ground for it.

import "./ipad.js"; // First, since Pyodide looks as soon as it is imported.
import { loadPyodide as load, version } from "pyodide";
import { downloads, lock, runtime } from "#built";

export { version };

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

/** @param {string} path */
const beside = (path) => new URL(path, import.meta.url).href;

const totalBytes = Object.values(downloads).reduce((sum, size) => sum + size);
let loadedBytes = 0;

/** Pyodide only logs a failure to load, and then waits for ever. @param {unknown} cause */
function fail(cause) {
  postMessage(new Error(Object(cause).message ?? String(cause)));
}

/** @param {Response} response */
async function reportProgress(response) {
  const reader = response.body?.getReader();
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    loadedBytes += chunk.value.length;
    postMessage(loadedBytes / totalBytes);
  }
}

/** @param {string} address */
async function download(address) {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    reportProgress(response.clone()).catch(fail);
    return response;
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    fail(`Could not fetch ${address.split("/").pop()}: ${cause}`);
    throw error;
  }
}

// Pyodide and PyScript would ask for these in turn. They all start now, and are handed over later.
const addresses = Object.keys(downloads).map(beside);
const started = new Map(addresses.map((address) => [address, download(address)]));
const plainFetch = self.fetch;
self.fetch = (address, options) => {
  const response = started.get(String(address));
  started.delete(String(address));
  return response ?? plainFetch(address, options);
};

// Likewise, the WebAssembly compiles while Pyodide's script is still being read.
const indexURL = beside(`../${runtime}/`);
const compiling = WebAssembly.compileStreaming(
  /** @type {Promise<Response>} */ (started.get(`${indexURL}pyodide.asm.wasm`)),
);
WebAssembly.instantiateStreaming = (_, imports) => {
  const instantiating = compiling.then(async (module) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  }));
  instantiating.catch(fail);
  return instantiating;
};

/** @param {Parameters<typeof load>[0]} options */
export async function loadPyodide(options) {
  const loading = load({ ...options, indexURL, lockFileContents: lock });
  loading.catch(fail); // If Python exits, PyScript passes on something that the page ignores.
  const pyodide = await loading;
  // PyScript writes its package's source to the working folder. The library has it compiled.
  pyodide.pyimport("sys").path.remove("");
  return pyodide;
}
