// Runs precompile.py in Pyodide, and prints the archive that it makes.
// Usage: node precompile.mjs SOURCES.zip

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

// Node would print the line at fault, and Pyodide is one line of a megabyte.
process.on("uncaughtException", (error) => {
  console.error(String(error));
  process.exit(1);
});

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("sources.zip", readFileSync(process.argv[2]));
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
process.stdout.write(pyodide.FS.readFile("compiled.pack"));
