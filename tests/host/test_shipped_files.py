"""What the build makes of Pyodide and of the package."""

import gzip
import io

from tools import python_zips, wasm
from tools.environment import DIST, MODULES


def test_the_program_loses_exports_and_nothing_else():
    [shipped] = DIST.rglob("pyodide.asm.wasm")
    ours, stock = (
        dict(wasm.sections_of(path.read_bytes()))
        for path in (shipped, MODULES / "pyodide/pyodide.asm.wasm")
    )
    kept, offered = (dict(wasm.exports_of(s.pop(wasm.EXPORT_SECTION))) for s in (ours, stock))
    assert ours == stock
    assert kept.items() < offered.items()
    assert b"malloc" in kept
    assert b"PyList_Sort" in offered.keys() - kept.keys()


def test_a_games_rule_ships_as_it_was_written(monkeypatch):
    rule = b'def check(dice=3):\n    """Kept."""  # And this.\n'
    sources = {"oddsbones/games/new/rule.py": rule, "oddsbones/games/new/screen.py": b""}
    monkeypatch.setattr(python_zips, "application_sources", sources.copy)
    monkeypatch.setattr(python_zips, "precompile", lambda _, files: {f"{n}c": b"" for n in files})
    shipped = python_zips.unpack(io.BytesIO(gzip.decompress(python_zips.application())))
    assert shipped == {"oddsbones/games/new/rule.py": rule, "oddsbones/games/new/screen.pyc": b""}
