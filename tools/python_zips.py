"""The archives that Python imports from: its library with PyScript, and our package with Lark."""

import ast
import gzip
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path, PurePosixPath

import lark

from tools.environment import CACHE, MODULES, ROOT, digest

Files = dict[str, bytes]

PY_COMPILE = (
    *(sys.executable, "-m", "uv", "tool", "run", "--quiet", "--python", "3.13"),
    *("--from", "pyodide-cli", "--with", "pyodide-build==0.39.2"),
    *("pyodide", "py-compile", "--silent", "--compression-level", "0"),
)
PY_COMPILE_SETTINGS = {
    "PYENV_VERSION": "3.13",  # Under pyenv, uv sees an installed 3.13 only when it is chosen.
    "PYTHONOPTIMIZE": "2",  # Leaves the docstrings out.
    "PYTHONNODEBUGRANGES": "1",  # A traceback keeps its lines, and loses its columns.
}
# These take the place of the library's modules of the same names.
STAND_INS = ROOT / "tools/stand_ins"
# The library imports these inside functions, or from C, where the build cannot see it. The browser
# tests run the core's cases in the runtime that ships, which would show another.
IMPORTED_LATE = (
    *("_pylong", "heapq", "numbers"),
    *("encodings.ascii", "encodings.cp437", "encodings.latin_1", "encodings.unicode_escape"),
)
# Parts that neither their own package nor ours imports.
UNUSED_OF_LARK = {
    *("__pyinstaller", "tools", "ast_utils.py", "indenter.py", "reconstruct.py"),
    *("tree_matcher.py", "tree_templates.py"),
}
UNUSED_OF_PYSCRIPT = {"fs.py", "media.py", "web.py", "workers.py"}
# The page shows these and reads them as rules, so they ship as they were written.
KEPT_AS_SOURCE = "oddsbones/games/*/rule.py"


def pack(files: Mapping[str, bytes]) -> bytes:
    """A zip with no compression. The same files always give the same bytes, and so one address."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def compress(files: Files) -> bytes:
    """Gzipped whole, a zip is smaller than file by file, and the browser does the inflating."""
    return gzip.compress(pack(files), 9, mtime=0)


def unpack(archive: Path | io.BytesIO) -> Files:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    path = CACHE / name
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        # Builds may run side by side, and none should read a file that is half written.
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(make())
        unfinished.replace(path)
    return path.read_bytes()


def run_on(source: bytes, command: Callable[[Path], list[str | Path]]) -> tuple[bytes, bytes]:
    """What a command prints when it is given an archive, and the archive as it leaves it."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "modules.zip")
        archive.write_bytes(source)
        environment = {**os.environ, **PY_COMPILE_SETTINGS}
        done = subprocess.run(command(archive), env=environment, capture_output=True)
        if done.returncode:
            raise ChildProcessError(done.stderr.decode(errors="replace").strip())
        return done.stdout, archive.read_bytes()


def precompile(name: str, files: Files) -> Files:
    """Compiled for Pyodide's Python or, where no 3.13 can be had, left as source."""
    source = pack(files)
    key = digest(source, f"{PY_COMPILE[1:]}{PY_COMPILE_SETTINGS}".encode())
    try:
        compiled = cached(
            f"{name}-{key}.zip", lambda: run_on(source, lambda path: [*PY_COMPILE, path])[1]
        )
    except ChildProcessError as failure:
        cause = str(failure).rpartition("\n")[2]
        print(f"The {name} is not precompiled, so the site will start more slowly ({cause}).")
        return files
    return {name: unstamped(name, data) for name, data in unpack(io.BytesIO(compiled)).items()}


def unstamped(name: str, data: bytes) -> bytes:
    """A .pyc without its source's time, which nothing reads and which differs in every build."""
    return data[:8] + bytes(4) + data[12:] if name.endswith(".pyc") else data


def package_files(folder: Path, left_out: set[str]) -> Files:
    return {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.suffix in (".py", ".lark") and path.relative_to(folder).parts[0] not in left_out
    }


def application_sources() -> Files:
    ours = package_files(ROOT / "py/oddsbones", {"host"})
    return ours | package_files(Path(lark.__file__).parent, UNUSED_OF_LARK)


def application() -> bytes:
    files = application_sources()
    rules = {
        name: files.pop(name) for name in [*files] if PurePosixPath(name).match(KEPT_AS_SOURCE)
    }
    return compress(precompile("application", files) | rules)


def imported_names(source: bytes) -> Iterator[str]:
    """Whatever might be a module, from import statements at any depth."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def needed_by(users: Files, library: Files) -> Files:
    """The part of the library that Pyodide loads, when it imports all that these files name."""
    modules = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in library
    }
    named = {name for path in users if path.endswith(".py") for name in imported_names(users[path])}
    wanted = sorted((named & modules).union(IMPORTED_LATE))
    source, probe = pack(library), ROOT / "tools/imported.mjs"
    key = digest(source, probe.read_bytes(), f"{wanted}".encode())
    listing = cached(
        f"needed-{key}.txt", lambda: run_on(source, lambda path: ["node", probe, path, *wanted])[0]
    )
    return {name: library[name] for name in listing.decode().split()}


def standard_library() -> bytes:
    whole = unpack(MODULES / "pyodide/python_stdlib.zip")
    library = {n: data for n, data in whole.items() if not n.startswith("asyncio/")}
    library |= {n.partition("/")[2]: data for n, data in package_files(STAND_INS, set()).items()}
    pyscript = package_files(MODULES / "@pyscript/core/src/stdlib/pyscript", UNUSED_OF_PYSCRIPT)
    needed = needed_by(application_sources() | pyscript, library)
    return compress(precompile("library", needed | pyscript))
