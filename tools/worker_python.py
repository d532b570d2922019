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
export const loadPyodide = async (options) => (self.pyodide = await real.loadPyodide(options));
"""


class WorkerPython:
    """Make it before the page loads, and use it once the engine is ready."""

    def __init__(self, page: Page) -> None:
        self.page = page
        page.route(
            "**/interpreter.js",
            lambda route: route.fulfill(body=WRAPPER, content_type="text/javascript"),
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
        self.run(
            "import base64, pathlib, sys\n"
            "path = pathlib.Path(f'added-{len(sys.path)}.zip')\n"
            "path.write_bytes(base64.b64decode(archive))\n"
            "sys.path.append(str(path))",
            archive=base64.b64encode(pack(files)).decode(),
        )

    def memory(self) -> int:
        """WebAssembly memory never shrinks, so this is also its peak, in bytes."""
        return int(self.page.workers[0].evaluate("pyodide._module.HEAP8.length"))
