import os
import re
import shutil
import subprocess
import sys

import pytest

from tools import browsers
from tools.environment import CACHE, ROOT

HOME = CACHE / "actionlint"


def find_actionlint():
    return shutil.which("actionlint") or shutil.which(HOME / "bin/actionlint")


def test_the_pages_workflow_passes_actionlint():
    if not find_actionlint():
        if not shutil.which("micromamba"):
            pytest.skip("needs actionlint on PATH, or micromamba to fetch it from conda-forge")
        fetch = ["micromamba", "create", "-qy", "-p", HOME, "-c", "conda-forge", "actionlint"]
        subprocess.run(fetch, check=True)
    command = [find_actionlint(), ROOT / ".github/workflows/pages.yml"]
    lint = subprocess.run(command, capture_output=True, text=True, check=False)
    assert lint.returncode == 0, lint.stdout + lint.stderr


@pytest.fixture
def plain_user(monkeypatch):
    """Not root, and with no Mosquitto."""
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.setattr(browsers, "find_mosquitto", lambda: None)
    monkeypatch.delenv(browsers.EVERY_TEST_SETTING, raising=False)


def test_a_plain_user_goes_on_without_mosquitto_unless_every_test_must_run(plain_user, monkeypatch):
    browsers.provide_mosquitto()
    monkeypatch.setenv(browsers.EVERY_TEST_SETTING, "1")
    with pytest.raises(SystemExit, match=r"Install these first.*mosquitto"):
        browsers.provide_mosquitto()


def test_the_tests_that_need_mosquitto_are_skipped_loudly():
    run = """import pytest, tools.browsers
tools.browsers.find_mosquitto = lambda: None
raise SystemExit(pytest.main(["-m", "mosquitto", "-p", "no:cacheprovider", "tests/e2e"]))"""
    printed = subprocess.check_output([sys.executable, "-c", run], cwd=ROOT, text=True)
    assert re.search(r"! NOT RUN: \d+ of the shared table's tests !", printed)
    assert "install: mosquitto" in printed
