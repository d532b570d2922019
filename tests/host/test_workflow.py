import shutil
import subprocess

import pytest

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
