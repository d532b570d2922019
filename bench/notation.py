"""Runs bench/peers.py inside the Pyodide that ships."""

import importlib
import json
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import typing_extensions
from playwright.sync_api import TimeoutError as StoppedError

from bench import peers
from bench.rig import MEGABYTE, Rig, Row, ms
from tools.environment import MODULES
from tools.python_zips import package_files, unpack
from tools.worker_python import WorkerPython

LIMIT_SECONDS = 20
MOST_MEMORY = 128 * MEGABYTE
IN_THE_WORKER = ("peers.py", "rule_peers.py", "choice_peers.py")
PACKAGES = {"oddsbones": (), "icepool": ("icepool",), "dyce": ("dyce", "optype")}
# The call returns at once, so that the work can be stopped from outside.
RUN_LATER = """(code) => void setTimeout(() => {
  try { pyodide.runPython(code); } catch (error) { console.error(error.message); }
})"""


class Result(NamedTuple):
    seconds: float
    digest: str
    memory: int


@cache
def modules_for(who: peers.Who) -> dict[str, bytes]:
    files = {name: Path(__file__).with_name(name).read_bytes() for name in IN_THE_WORKER}
    for name in PACKAGES[who]:
        files |= package_files(Path(importlib.import_module(name).__path__[0]), set())
        # A package may look its own version up.
        about = f"Name: {name}\nVersion: {version(name)}\n"
        files[f"{name}-{version(name)}.dist-info/METADATA"] = about.encode()
    if who == "dyce":
        files["typing_extensions.py"] = Path(typing_extensions.__file__).read_bytes()
    if PACKAGES[who]:  # A peer may need what the build trims from the standard library.
        files |= unpack(MODULES / "pyodide/python_stdlib.zip")
    return files


def run_spelling(rig: Rig, name: str, who: peers.Who, spelling: int) -> Result | None:
    return run_timing(
        rig, who, f"import peers; print(peers.measure({name!r}, {who!r}, {spelling}))"
    )


def run_timing(rig: Rig, who: peers.Who, code: str) -> Result | None:
    """In a new worker, so that its memory is its own. None if it has to be stopped."""
    with rig.blank_page() as page:
        python = WorkerPython(page)
        rig.start(page)
        python.add_modules(modules_for(who))
        python.run("import peers; peers.load(who); None", who=who)
        try:
            with page.expect_console_message(
                lambda message: message.type != "warning", timeout=1000 * LIMIT_SECONDS
            ) as printed:
                page.workers[0].evaluate(RUN_LATER, code)
        except StoppedError:
            return None
        if printed.value.type == "error":
            raise RuntimeError(printed.value.text)
        return Result(**json.loads(printed.value.text), memory=python.memory())


def finished(rig: Rig, name: str, who: peers.Who) -> list[Result]:
    """Each spelling's result, fastest first."""
    count = len(peers.spellings(name, who))
    return sorted(filter(None, (run_spelling(rig, name, who, index) for index in range(count))))


def times_faster(ours: Result, theirs: list[Result]) -> float:
    return (theirs[0].seconds if theirs else LIMIT_SECONDS) / ours.seconds


def compared(ours: Result, theirs: list[Result]) -> str:
    times = times_faster(ours, theirs)
    ratio = f"{times:,.{1 if times < 10 else 0}f}×"
    return f"{ms(1000 * theirs[0].seconds)} ({ratio})" if theirs else f"stopped (over {ratio})"


def measure(rig: Rig) -> Iterator[Row]:
    for name, target in peers.WORK.items():
        [ours] = finished(rig, name, "oddsbones")
        icepool, dyce = finished(rig, name, "icepool"), finished(rig, name, "dyce")
        if any(result.digest != ours.digest for result in icepool + dyce):
            raise RuntimeError(f"The results for {name} differ.")
        limit = f", under {1000 * target.seconds:.0f} ms" if target.seconds else ""
        cells = {
            "Work": name if name == peers.DEFIANT else f"`{name}`",
            "Oddsbones": ms(1000 * ours.seconds),
            "Icepool": compared(ours, icepool),
            "dyce": compared(ours, dyce),
            "Target against Icepool": f"{target.times_faster}×{limit}",
            "Our memory": f"{ours.memory / MEGABYTE:.0f} MB",
        }
        fast = times_faster(ours, icepool) >= target.times_faster
        in_time = ours.seconds < (target.seconds or LIMIT_SECONDS)
        yield Row(cells, fast and in_time and ours.memory <= MOST_MEMORY)
