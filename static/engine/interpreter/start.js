// Starts Pyodide from our own downloads, with our package on its path.

import "./ipad.js"; // First, since Pyodide looks as soon as it is imported.
import { loadPyodide } from "pyodide";
import { lock, runtime } from "#built";
import { application, library, program } from "./downloads.js";

const indexURL = new URL(`../${runtime}/`, import.meta.url).href;
const LIBRARY = `/lib/python${lock.info.python.split(".", 2).join("")}.zip`;
// Pyodide would fetch these in turn, each once the last was in.
export const script = import(`${indexURL}pyodide.asm.js`);

/** @param {unknown} cause */
export function fail(cause) {
  postMessage(new Error(Object(cause).message ?? String(cause)));
}

// Pyodide only logs a failure to load, and then waits for ever.
Promise.all([script, program, library, application]).catch(fail);

self.fetch = async (address) => new Response(`${address}`.endsWith(".zip") ? await library : null);
WebAssembly.instantiateStreaming = (_, imports) => {
  const instantiating = program.then(async (module) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  }));
  instantiating.catch(fail);
  return instantiating;
};

/** @param {Parameters<typeof loadPyodide>[0]} options */
export async function startPython(options) {
  await script;
  const pyodide = await loadPyodide({ ...options, indexURL, lockFileContents: lock });
  pyodide.FS.writeFile("/lib/app.zip", await application, { canOwn: true });
  pyodide.runPython(`import sys; sys.path[:] = "/lib/app.zip", "${LIBRARY}"; del sys`);
  return pyodide;
}
