"""Makes the virtual environment and `node_modules`, with the standard library alone."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
CACHE = ROOT / ".cache"
MODULES = ROOT / "node_modules"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LEAST_NODE = 20


def run(*command: str | Path) -> None:
    """Run a command in the project's root, and stop if it fails."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
    status = subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode
    if status:
        words = " ".join(Path(word).name for word in command[:4])
        sys.exit(f"Stopped: `{words}` failed with status {status}.")


def run_node_tool(script: str, *arguments: str) -> None:
    run("node", MODULES / script, *arguments)


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def prepare(*groups: str) -> None:
    """Install the npm packages and these groups of `pyproject.toml`, unless they are current."""
    install_node_modules()
    if not PYTHON.exists():
        made = subprocess.run(
            [sys.executable, "-m", "venv", VENV], capture_output=True, check=False
        )
        if made.returncode:
            shutil.rmtree(VENV, ignore_errors=True)
            sys.exit("Python's venv module is missing. On Debian or Ubuntu, install python3-venv.")
    pins = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]
    for group in groups:
        stamp = VENV / f"{group}.installed"
        if not stamp.exists() or stamp.read_text("utf-8").split() != pins[group]:
            print(f"Installing the Python packages for the {group}…", flush=True)
            run(PYTHON, "-m", "pip", "install", "--quiet", *pins[group])
            stamp.write_text("\n".join(pins[group]), "utf-8")


def install_node_modules() -> None:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        sys.exit(f"Oddsbones needs Node {LEAST_NODE} or later, with npm, on PATH.")
    version = subprocess.check_output([node, "--version"], text=True).strip()
    if int(version.lstrip("v").partition(".")[0]) < LEAST_NODE:
        sys.exit(f"Oddsbones needs Node {LEAST_NODE} or later, and found {version}.")
    stamp = MODULES / f".installed-{digest((ROOT / 'package-lock.json').read_bytes())}"
    if not stamp.exists():
        print("Installing the npm packages…", flush=True)
        run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        stamp.touch()
