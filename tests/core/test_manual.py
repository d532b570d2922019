"""The manual's examples run, and its rules page leaves nothing out."""

import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from oddsbones.games import GAMES
from tools.environment import ROOT

DOCS = ROOT / "docs"
PAGES = [page for page in sorted(DOCS.glob("*.md")) if ">>> " in page.read_text("utf-8")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_rules_page_is_complete_for_each_game_that_it_covers():
    page = (DOCS / "rules.md").read_text("utf-8")
    covered = [game for game in GAMES if f"## {game.title}" in page]
    assert len(covered) >= 17
    for game in covered:
        assert game.credit in " ".join(page.split())
        for check in game.checks:
            for name in (check.id, *check.declared, *check.verdicts):
                assert f"`{name}`" in page


def test_the_example_game_needs_only_its_own_files(tmp_path):
    """In a copy of the project, the tests that run for every check pick it up and pass."""
    for folder in ("py", "tests", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    guide = (DOCS / "adding-a-game.md").read_text("utf-8")
    for path, text in re.findall(r"(?s)Save this as `(.+?)`.*?```\w+\n(.*?)```", guide):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text, "utf-8")
    tests = subprocess.run(
        [sys.executable, "-m", "pytest", "-v", "tests/core", "-k", "ember"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "py")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert tests.returncode == 0, tests.stdout + tests.stderr
    passed = set(re.findall(r"test_(\w+)\.py::\S+ember\S+ PASSED", tests.stdout))
    assert passed >= {"bad_input", "cases", "catalogue", "lab", "properties", "referee"}
