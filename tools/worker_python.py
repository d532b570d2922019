"""Reaches into the page's own worker, so that tests and benchmarks run in the Python that ships."""

import base64
import json
from collections.abc import Mapping
from typing import Any

from playwright.sync_api import Page

from tools.python_zips import pack

# Stands in for the interpreter module, and keeps hold of what the real one loads.
WRAPPER = """
import * as real from "./interpreter.js?real";
export const version = real.version;
export async function loadPyodide(options) {
  self.pyodide = await real.loadPyodide(options);
  if (pyodide._api.config._loadSnapshot) { %s }
  return pyodide;
}
"""
# A package that ships in part gains the rest too.
ADD_MODULES = """
import base64, importlib, pathlib, sys
path = pathlib.Path(f"added-{len(sys.path)}.zip")
path.write_bytes(base64.b64decode(archive))
sys.path.append(str(path))
for name in ("collections", "encodings", "importlib"):
    importlib.import_module(name).__path__.append(f"{path}/{name}")
"""
HAS_SNAPSHOT = """async () => {
  const address = new URL("snapshot", document.querySelector("script[src$='/app.js']").src);
  return Boolean(await caches.match(address));
}"""


def wait_for_snapshot(page: Page, *, at_rest: bool = True) -> None:
    """Until this version's snapshot is kept and, for `at_rest`, its makers have gone."""
    for _ in range(600):
        making = any(worker.url.endswith("make-snapshot.js") for worker in page.workers)
        if not (making and at_rest) and page.evaluate(HAS_SNAPSHOT):
            return
        page.wait_for_timeout(200)
    raise TimeoutError("No snapshot was made.")


class WorkerPython:
    """Make it before the page loads, and use it once the engine is ready."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.spoil = ""  # JavaScript to run in each worker that starts from the snapshot.
        page.route(
            "**/interpreter.js",
            lambda route: route.fulfill(body=WRAPPER % self.spoil, content_type="text/javascript"),
        )

    def run(self, code: str, **names: object) -> Any:
        """The value of the code's last line. It and the names go as JSON."""
        script = """([code, names]) => {
          const scope = pyodide.pyimport("json").loads(names);
          return pyodide.pyimport("json").dumps(pyodide.runPython(code, { globals: scope }) ?? "");
        }"""
        return json.loads(self.page.workers[0].evaluate(script, [code, json.dumps(names)]))

    def add_modules(self, files: Mapping[str, bytes]) -> None:
        """They go last on the path, so they replace nothing that ships."""
        self.run(ADD_MODULES, archive=base64.b64encode(pack(files)).decode())

    def memory(self) -> int:
        """WebAssembly memory never shrinks, so this is also its peak, in bytes."""
        return int(self.page.workers[0].evaluate("pyodide._module.HEAP8.length"))
