"""What the build makes of Pyodide, PyScript and the package."""

import gzip
import io
import json
import re

from tests.builds import build_in, copy_source
from tools import python_zips
from tools.environment import DIST, MODULES, ROOT


def contents(folder):
    paths = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_the_same_source_gives_the_same_bytes_from_another_folder(tmp_path):
    root = copy_source(tmp_path / "another földer", cached=False)
    first, second = contents(DIST), contents(build_in(root, TZ="Pacific/Auckland"))
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


def test_pyodide_and_pyscript_ship_as_published():
    [program] = DIST.rglob("pyodide.asm.wasm")
    shipped = contents(program.parent)
    assert {"pyodide.asm.js", "core.js"} < shipped.keys()
    for name, data in shipped.items():
        package = "pyodide" if name.startswith("pyodide") else "@pyscript/core/dist"
        assert data == (MODULES / package / name).read_bytes(), name


def test_a_games_rule_ships_as_it_was_written_and_the_rest_compiled():
    [pack] = DIST.rglob("app.pack")
    shipped = python_zips.unpack(io.BytesIO(gzip.decompress(pack.read_bytes())))
    rules = {p.relative_to(ROOT / "py").as_posix(): p for p in ROOT.glob("py/*/games/*/rule.py")}
    assert len(rules) == 17
    assert {name for name in shipped if name.endswith(".py")} == rules.keys()
    assert all(shipped[name] == path.read_bytes() for name, path in rules.items())


def test_the_site_carries_the_licence_of_all_that_it_bundles():
    licences = (DIST / "licences.txt").read_text("utf-8-sig")
    sections = re.split(r"={78}\n", licences)[1:]
    texts = dict(zip(sections[::2], sections[1::2], strict=True))
    packages = json.loads((ROOT / "package.json").read_text("utf-8"))["dependencies"]
    # This bundle is not minified, so it names the file that each part came from.
    mqtt = (MODULES / "mqtt/dist/mqtt.js").read_text("utf-8")
    inside = set(re.findall(r"(?m)^ *// .*node_modules/((?:@[^/]+/)?[^/]+)/", mqtt)) - {"ws"}
    assert "@jspm/core" in inside
    for name in (*packages, *inside, "polyscript", "oddsbones", "cpython", "emscripten", "lark"):
        titled = re.compile(rf"(?i){re.escape(name)}[\s.,]")
        lengths = [len(text) for title, text in texts.items() if titled.match(title)]
        assert max(lengths, default=0) > 500, name
    assert re.findall(r"<(?:year|owner|copyright holders)>|Internet Systems", licences) == []
