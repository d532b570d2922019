// Prints the files that Pyodide reads from its library in order to start and to import some modules.
// Usage: node imported.mjs LIBRARY.zip MODULE...

import { loadPyodide } from "pyodide";

// Node would print the line at fault, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const [stdLibURL, ...names] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL });
for (const name of names) pyodide.pyimport(name);
pyodide.runPython(`
import sys
for module in list(sys.modules.values()):
    origin = getattr(getattr(module, "__spec__", None), "origin", None) or ""
    print(origin.partition(".zip/")[2])
`);
