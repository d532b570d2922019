"""Builds the site from a copy of the source, which a test may change first."""

import os
import shutil
import subprocess
import sys

from tools.environment import CACHE, MODULES, ROOT

FILES = ("index.html", "LICENSE", "package.json", "package-lock.json", "pyscript.toml")


def copy_source(root, *, cached=True):
    for name in ("py", "static", "tools"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / name, root / name, ignore=ignore, copy_function=shutil.copyfile)
    for name in FILES:
        shutil.copyfile(ROOT / name, root / name)
    for shared in (MODULES, CACHE) if cached else (MODULES,):
        (root / shared.name).symlink_to(shared, target_is_directory=True)
    return root


def build_in(root, **settings):
    environment = os.environ | {"PYTHONPATH": str(root / "py"), **settings}
    command = [sys.executable, "-m", "tools.site", "dist"]
    subprocess.run(command, cwd=root, env=environment, check=True)
    return root / "dist"
