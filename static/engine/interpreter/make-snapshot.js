// A worker that makes the snapshot. It listens to no message, so no one's data can get into it.

import { warmPy } from "#built";
import { keepSnapshot } from "../snapshot.js";
import { fail, startPython } from "./start.js";

async function makeSnapshot() {
  const pyodide = await startPython({ _makeSnapshot: true });
  pyodide.runPython(warmPy);
  await keepSnapshot(/** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot()));
  postMessage("kept");
}

makeSnapshot().catch(fail);
