"""A class's name means one thing, so that a search for it finds one definition."""

import ast
from collections import defaultdict

from tools.environment import ROOT


def test_no_class_name_is_defined_twice():
    files = defaultdict(list)
    for path in (ROOT / "py").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                files[node.name].append(path.relative_to(ROOT).as_posix())
    assert files["Campaign"] == ["py/oddsbones/protocol/records.py"]
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
