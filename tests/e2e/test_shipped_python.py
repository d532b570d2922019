"""The core, inside the trimmed and precompiled Python that ships."""

import json
import re
import tomllib

import pytest

from oddsbones import api
from tests.core.asking import check, line
from tests.e2e.harness import watched
from tests.games.evening import alone
from tools.environment import ROOT
from tools.worker_python import WorkerPython

CHECKERS = {
    "game_cases.py": (ROOT / "tests/core/game_cases.py").read_bytes(),
    "notation_cases.py": (ROOT / "tests/notation/notation_cases.py").read_bytes(),
}
RUN_CASES = """
import importlib, traceback
faults = []
for case in cases:
    try:
        importlib.import_module(checker).check_case(case)
    except Exception:
        faults.append(traceback.format_exc())
faults
"""

DEFIANT = check("defiant.check", trained=1, talent=2, dc=2)
NECHRONICA = check("nechronica.action", modifier=-2, rerolls=1)
VAMPIRE = check("vampire5.test", pool=3, hunger=0, difficulty=4)
AT_TABLE = alone(VAMPIRE["check"], **VAMPIRE["settings"])
LINE = line("4d6kh3 + 1d4! [fire] vs 15")
POOL_BY_DC = [{"name": "pool", "from": 1, "to": 4}, {"name": "dc", "from": 1, "to": 3}]
WHO = {"name": "Ash", "source": "rolled"}
TALLIES = {
    "d6": WHO | {"die": {"sides": 6, "low": 1}, "counts": [9, 4, 7, 12, 5, 8]},
    "passes": WHO | {"trials": {"0.5": 30}, "passes": 11},
}
ROLLING = WHO | {"who": "a", "struck": None, "groups": [], "trial": {"p": 0.5, "passed": True}}
VERSION_1 = json.loads((ROOT / "tests/fixtures/export-v1.json").read_bytes())
SEAT = {"check": "nechronica.action", "sheets": "nechronica", "latest": True}


def run(number, **action):
    dice = {"1:10": [2, 3], "1:6": [6, 4, 1, 2], "1:4": [3]}
    command = {"id": str(number), "time": 0, "device": "", "revision": 99, "dice": dice}
    return {"op": "run", "seat": SEAT, "command": command | {"action": action}}


# In this order, since the worker holds the campaign between them.
REQUESTS = [
    {"op": "ping"},
    {"op": "load", "campaign": "a", "rows": [], "places": 0},
    run(1, type="add samples", game="nechronica"),
    run(2, type="open", **NECHRONICA, picks={"bonus_dice": ["Ｊaw"]}),
    run(3, type="roll", check="nechronica.action", own=False),
    run(4, type="set", **LINE),
    run(5, type="aim", relation=">=", total=9),
    run(6, type="roll", check="dice", own=False),
    {"op": "view", "seat": SEAT},
    {"op": "seat views", "looks": {"nobody": SEAT}},
    {"op": "shared log", "entries": []},
    {"op": "rank", "check": "nechronica.action"},
    {"op": "chance with", "check": "nechronica.action", "offer": "retry", "places": []},
    {"op": "advise", "entry": AT_TABLE.roll(10, 7, 2).entry, "offers": ["willpower"]},
    {"op": "best chance", **VAMPIRE, "label": "", "amounts": {"willpower": 1}},
    {"op": "invitation", "text": '[1, "defiant", "Scout", []]'},
    {"op": "templates"},
    {"op": "read rule", "id": "rule.a", "text": "def a(n=2):\n    return roll(n, 6).total()"},
    {"op": "import start", "version": 1, "records": VERSION_1},
    {"op": "import log", "entries": VERSION_1["log"]},
    {"op": "import end", "heads": {}},
    {"op": "preview", **DEFIANT},
    {"op": "describe", "subject": DEFIANT},
    {"op": "describe", "subject": LINE},
    {"op": "locate", "subject": DEFIANT, "axisValues": {"pool": 5}},
    {"op": "sweep", "subject": DEFIANT, "axes": POOL_BY_DC, "measure": "pass"},
    {"op": "solve", "subject": DEFIANT, "axis": "dc", "percent": "65"},
    {"op": "solve", "subject": LINE, "match": NECHRONICA},
    {"op": "compare", "pins": [DEFIANT, line("2d6"), line("1d12")]},
    {"op": "captions", "pins": [DEFIANT, line("2d6")]},
    {"op": "tally", "tallies": {}, "rolls": [ROLLING]},
    {"op": "fairness", "tallies": TALLIES},
    {"op": "preview", **LINE},
    {"op": "spread", **LINE},
]


@pytest.fixture(scope="module")
def python(browser, site_url):
    with watched(browser.new_context(service_workers="block"), site_url) as app:
        python = WorkerPython(app.page)
        app.open()
        python.at_start = python.run("import sys; list(sys.modules)")
        python.add_modules(CHECKERS)
        yield python


def rounded(reply):
    """Two maths libraries may differ in a float's last digits."""
    return json.loads(reply, parse_float=lambda number: f"{float(number):.9g}")


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/cases/*.toml")), ids=lambda p: p.stem)
def test_cases(python, path):
    cases = tomllib.loads(path.read_text("utf-8"))["case"]
    checker = "notation_cases" if path.stem == "notation" else "game_cases"
    assert python.run(RUN_CASES, cases=cases, checker=checker) == []


def test_a_false_case_is_caught(python):
    case = {"text": "2d6", "mean": "8"}
    [fault] = python.run(RUN_CASES, cases=[case], checker="notation_cases")
    assert "2d6: mean is 7" in fault


def test_every_operation_has_a_request():
    assert {request["op"] for request in REQUESTS} == api.OPERATIONS.keys()


def test_each_operation_answers_as_it_does_outside_the_browser(python, monkeypatch):
    # The clock is stopped on both sides, or a busy machine would cut a sweep short.
    monkeypatch.setattr("oddsbones.pace.monotonic", lambda: 0)
    code = "from oddsbones import api, pace; pace.monotonic = lambda: 0; api.answer(text)"
    for text in map(json.dumps, REQUESTS):
        reply = rounded(python.run(code, text=text))
        assert "ok" in reply
        assert reply == rounded(api.answer(text))


def test_the_parser_is_not_loaded_at_the_start(python):
    assert "oddsbones.api" in python.at_start
    assert not {"lark", "oddsbones.notation"} & set(python.at_start)


def test_pyscript_is_imported_from_the_library_archive(python):
    assert re.match(r"/lib/python\d+\.zip/", python.run("import pyscript; pyscript.__file__"))
