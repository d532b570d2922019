"""The archives that Python imports from: its library with PyScript, and our package with Lark."""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

import lark

from tools.environment import CACHE, MODULES, ROOT, digest

PY_COMPILE = (
    *(sys.executable, "-m", "uv", "tool", "run", "--quiet", "--python", "3.13"),
    *("--from", "pyodide-cli", "--with", "pyodide-build==0.39.2"),
    *("pyodide", "py-compile", "--silent", "--compression-level", "9"),
)
PY_COMPILE_SETTINGS = {
    "PYENV_VERSION": "3.13",  # Under pyenv, uv sees an installed 3.13 only when it is chosen.
    "PYTHONOPTIMIZE": "2",  # Leaves the docstrings out.
}
# Neither Pyodide, PyScript, Lark nor the core imports these. The browser tests run the core's
# cases in the runtime that ships, which would show it if one did.
UNUSED_MODULES = """
    __hello__ __phello__ _android_support _apple_support _ios_support _markupbase _pydatetime _pyio
    _pyrepl _strptime antigravity argparse bdb cProfile calendar cmd code colorsys compileall
    configparser csv ctypes difflib doctest email filecmp fileinput ftplib getopt gettext graphlib
    gzip http imaplib ipaddress mailbox mimetypes modulefinder multiprocessing netrc optparse pdb
    pickletools plistlib poplib profile pstats pty py_compile pyclbr pydoc rlcompleter sched shelve
    smtplib socketserver statistics symtable tabnanny tarfile this timeit tomllib trace tracemalloc
    tty unittest uuid wave wsgiref xml xmlrpc zipapp zoneinfo
"""
ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "latin_1", "unicode_escape", "utf_8")


def pack(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes, so an unchanged archive keeps its address."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return buffer.getvalue()


def unpack(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def precompile(name: str, files: Mapping[str, bytes]) -> bytes:
    """Compiled for Pyodide's Python or, where no 3.13 can be had, left as source."""
    source = pack(files)
    cached = (
        CACHE / f"{name}-{digest(source, f'{PY_COMPILE[1:]}{PY_COMPILE_SETTINGS}'.encode())}.zip"
    )
    if cached.exists():
        return cached.read_bytes()
    environment = {**os.environ, **PY_COMPILE_SETTINGS}
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, f"{name}.zip")
        archive.write_bytes(source)
        done = subprocess.run(
            [*PY_COMPILE, archive], env=environment, capture_output=True, text=True
        )
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            print(f"{name} is not precompiled, so the site will start more slowly ({cause}).")
            return source
        compiled = pack({name: unstamped(name, data) for name, data in unpack(archive).items()})
    CACHE.mkdir(exist_ok=True)
    # Builds may run side by side, and none should read a file that is half written.
    unfinished = cached.with_suffix(f".{os.getpid()}")
    unfinished.write_bytes(compiled)
    unfinished.replace(cached)
    return compiled


def unstamped(name: str, data: bytes) -> bytes:
    """A .pyc without its source's time, which nothing reads and which differs in every build."""
    return data[:8] + bytes(4) + data[12:] if name.endswith(".pyc") else data


def standard_library() -> bytes:
    unused = set(UNUSED_MODULES.split())

    def wanted(name: str) -> bool:
        top, _, rest = name.removesuffix(".py").partition("/")
        return rest in ENCODINGS if top == "encodings" else top not in unused

    files = unpack(MODULES / "pyodide/python_stdlib.zip")
    pyscript = package_files(MODULES / "@pyscript/core/src/stdlib/pyscript", set())
    library = {name: files[name] for name in files if wanted(name)}
    return precompile("python_stdlib", library | pyscript)


def package_files(folder: Path, left_out: set[str]) -> dict[str, bytes]:
    return {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.suffix in (".py", ".lark") and path.relative_to(folder).parts[0] not in left_out
    }


def application() -> bytes:
    ours = package_files(ROOT / "py/oddsbones", {"catalogue.py", "host"})
    parser = package_files(Path(lark.__file__).parent, {"__pyinstaller", "tools"})
    return precompile("app", ours | parser)
