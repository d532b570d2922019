// A worker that makes the snapshot. It listens to no message, so no one's data can get into it.
// Where there is a snapshot already, it only loads Pyodide, for the browser to keep that compiled.

import { warmPy } from "#built";
import { keepSnapshot } from "../snapshot.js";
import { keptSnapshot } from "./downloads.js";
import { fail, script, startPython } from "./start.js";

async function makeSnapshot() {
  const pyodide = await startPython({ _makeSnapshot: true });
  pyodide.runPython(warmPy);
  await keepSnapshot(/** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot()));
}

keptSnapshot.then((kept) => (kept ? script : makeSnapshot())).then(() => postMessage("kept"), fail);
