"""The archives that Python imports from: its library with PyScript, and our package with Lark."""

import ast
import io
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

import lark

from tools.environment import CACHE, MODULES, ROOT, digest

Files = dict[str, bytes]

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


def pack(files: Mapping[str, bytes]) -> bytes:
    """A zip with no compression, and no dates."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def unpack(archive: Path | io.BytesIO) -> Files:
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def run_pyodide(script: str, files: Files, *words: str) -> bytes:
    """What a Node script of this folder prints when it is given the files as an archive."""
    source, program = pack(files), ROOT / "tools" / script
    parts = (*sorted(program.parent.glob(f"{program.stem}.*")), MODULES / "pyodide/package.json")
    key = digest(source, *map(Path.read_bytes, parts), f"{words}".encode())
    kept = CACHE / f"{program.stem}-{key}"
    if not kept.exists():
        CACHE.mkdir(exist_ok=True)
        # Builds may run side by side, and none should read a file that is half written.
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            archive, printed = Path(folder, "modules.zip"), Path(folder, "printed")
            archive.write_bytes(source)
            printed.write_bytes(subprocess.check_output(["node", program, archive, *words]))
            printed.replace(kept)
    return kept.read_bytes()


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
    return run_pyodide("precompile.mjs", application_sources())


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
    listing = run_pyodide("imported.mjs", library, *wanted)
    return {name: library[name] for name in listing.decode().split()}


def standard_library() -> bytes:
    whole = unpack(MODULES / "pyodide/python_stdlib.zip")
    library = {n: data for n, data in whole.items() if not n.startswith("asyncio/")}
    library |= {n.partition("/")[2]: data for n, data in package_files(STAND_INS, set()).items()}
    pyscript = package_files(MODULES / "@pyscript/core/src/stdlib/pyscript", UNUSED_OF_PYSCRIPT)
    needed = needed_by(application_sources() | pyscript, library)
    return run_pyodide("precompile.mjs", needed | pyscript)
