"""Imports run one way, in Python and in JavaScript."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from tools.environment import ROOT

PACKAGE, STATIC = ROOT / "py/oddsbones", ROOT / "static"
# Each may import those after it, and none of those beside it.
PYTHON_LAYERS = [
    {"api", "host"},
    {"campaign", "lab"},
    {"referee"},
    {"protocol"},
    {"games", "compat"},
    {"game"},
    {"rules"},
    {"playing"},
    {"notation"},
    {"dice"},
]
RECURSIONS = {
    # A check's parts are functions of its terms, and terms hold their check.
    (("game", "terms"), ("game", "declaring")),
}
PAGE_LAYERS = [{"screens"}, {"widgets", "sync"}, {"store"}, {"engine", "platform"}]


def python_imports():
    for path in PACKAGE.rglob("*.py"):
        module = ".".join(path.relative_to(PACKAGE).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                names = [f"{node.module}.{alias.name}" for alias in node.names]
            else:
                names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for name in names:
                if name.startswith("oddsbones."):
                    yield module.split("."), name.split(".")[1:]


def module_of(name):
    """The file that an imported module, package or attribute is in."""
    for parts in (name, [*name, "__init__"], name[:-1], [*name[:-1], "__init__"]):
        if PACKAGE.joinpath(*parts).with_suffix(".py").is_file():
            return tuple(parts)
    raise ModuleNotFoundError(".".join(name))


def page_imports():
    for path in STATIC.rglob("*.js"):
        for target in re.findall(
            r'(?m)(?:from |^import |await import\()"(\.[^"]+)"', path.read_text("utf-8")
        ):
            yield (
                path.relative_to(STATIC).parts,
                (path.parent / target).resolve().relative_to(STATIC).parts,
            )


@pytest.mark.parametrize(
    ("imports", "layers"), [(python_imports, PYTHON_LAYERS), (page_imports, PAGE_LAYERS)]
)
def test_no_layer_imports_one_above_or_beside_it(imports, layers):
    depth = {name: index for index, layer in enumerate(layers) for name in layer}
    crossing = [(a, b) for a, b in imports() if a[0] != b[0] and {a[0], b[0]} <= depth.keys()]
    assert crossing
    assert [(a, b) for a, b in crossing if depth[a[0]] >= depth[b[0]]] == []


def test_only_its_old_import_paths_lead_to_compat():
    assert [a for a, b in python_imports() if b[0] == "compat" and a[0] != "compat"] == []


@pytest.mark.parametrize(
    ("package", "allowed"),
    [("host", set()), ("protocol", {"game", "layout", "settings", "sheet", "words"})],
)
def test_the_host_and_the_protocol_import_no_rules(package, allowed):
    imported = {b[0] for a, b in python_imports() if a[0] == package}
    assert package in imported
    assert imported - {package} <= allowed


def test_nothing_that_ships_to_the_browser_imports_the_host():
    assert {a[0] for a, b in python_imports() if b[0] == "host"} == {"host"}


def test_no_game_imports_another():
    games = {path.parent.name for path in PACKAGE.glob("games/*/rule.py")}
    games |= {
        path.stem for path in PACKAGE.glob("games/*.py") if "GAME = " in path.read_text("utf-8")
    }
    assert {"defiant", "simple", "nechronica"} <= games
    named = [(a, b) for a, b in python_imports() if b[0] == "games" and set(b[1:2]) & games]
    assert [(a, b) for a, b in named if a[:2] != b[:2]] == []


@pytest.mark.parametrize(
    "package",
    [
        "campaign",
        "compat",
        "dice",
        "game",
        "host",
        "lab",
        "notation",
        "playing",
        "protocol",
        "referee",
        "rules",
    ],
)
def test_no_modules_import_one_another_in_a_circle(package):
    graph = {}
    for a, b in python_imports():
        if a[0] == b[0] == package and (tuple(a), module_of(b)) not in RECURSIONS:
            graph.setdefault(tuple(a), set()).add(module_of(b))
    assert list(TopologicalSorter(graph).static_order())
