// What PyScript's worker loads in place of Pyodide's own module.

import { readSnapshot } from "../snapshot.js";
import { keptSnapshot } from "./downloads.js";
import { fail, startPython } from "./start.js";

export { version } from "pyodide";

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

// After a failure the page ends this worker, and starts another.
const snapshot = keptSnapshot.then((kept) => kept && readSnapshot(kept));
snapshot.catch(fail);

/** @param {Parameters<typeof startPython>[0]} options */
export async function loadPyodide(options) {
  const starting = startPython({ ...options, _loadSnapshot: await snapshot });
  starting.catch(fail); // If Python exits, PyScript passes on something that the page ignores.
  const pyodide = await starting;
  // PyScript's first script writes out its package's source, which the library has compiled.
  const { runPython } = pyodide;
  pyodide.runPython = (code, scope) =>
    runPython(code.includes('_Path("./pyscript")') ? "import pyscript" : code, scope);
  return pyodide;
}
