"""PyScript and Pyodide, without two things that every start would pay for and nothing here uses.

PyScript loses its plugins. Pyodide loses the ten thousand symbols that it exports for compiled
extensions; none of its code is touched.
"""

import re
from collections.abc import Iterator
from io import BytesIO

from tools.environment import MODULES

HEADER_BYTES = 8
IMPORT_SECTION, EXPORT_SECTION = 2, 7
# How the script gives a name to each function or address that the program exports.
DECLARATION = re.compile(r'var (_\w+)=Module\["\1"\]=(?:wasmExports\["\w+"\]|\d+);')

# PyScript would fetch and run each of these before it let a worker start.
PLUGIN_IMPORT = re.compile(
    rb'import\("\./(deprecations-manager|donkey|error|py-editor|py-game|py-terminal)-[\w-]+\.js"\)'
)


def pyscript_files() -> dict[str, bytes]:
    return {
        path.name: PLUGIN_IMPORT.sub(b"Promise.resolve({})", path.read_bytes())
        for path in (MODULES / "@pyscript/core/dist").glob("core*.js")
    }


def read_number(stream: BytesIO) -> int:
    """WebAssembly writes seven bits to a byte, and sets the eighth on all but the last."""
    [byte] = stream.read(1)
    return byte if byte < 128 else byte - 128 + 128 * read_number(stream)


def number_bytes(number: int) -> bytes:
    rest, low = divmod(number, 128)
    return bytes([low + 128]) + number_bytes(rest) if rest else bytes([low])


def sized(content: bytes) -> bytes:
    return number_bytes(len(content)) + content


def sections_of(program: bytes) -> Iterator[tuple[int, bytes]]:
    stream = BytesIO(program[HEADER_BYTES:])
    while kind := stream.read(1):
        yield kind[0], stream.read(read_number(stream))


def exports_of(section: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each one's name, and its whole entry."""
    stream = BytesIO(section)
    for _ in range(read_number(stream)):
        name = stream.read(read_number(stream))
        yield name, sized(name) + stream.read(1) + number_bytes(read_number(stream))


def trimmed_program(program: bytes, used: set[str]) -> bytes:
    sections = list(sections_of(program))
    imports, exports = dict(sections)[IMPORT_SECTION], dict(sections)[EXPORT_SECTION]
    # The program takes the addresses of some of its own symbols by importing them.
    kept = [
        entry
        for name, entry in exports_of(exports)
        if name.decode().lstrip("_") in used or sized(name) in imports
    ]
    table = number_bytes(len(kept)) + b"".join(kept)
    return program[:HEADER_BYTES] + b"".join(
        bytes([kind]) + sized(table if kind == EXPORT_SECTION else content)
        for kind, content in sections
    )


def pyodide_files() -> dict[str, bytes]:
    folder = MODULES / "pyodide"
    script = (folder / "pyodide.asm.js").read_text("utf-8")
    users = DECLARATION.sub("", script) + (folder / "pyodide.mjs").read_text("utf-8")
    # The script puts an underscore before a symbol's name.
    used = {word.lstrip("_") for word in re.findall(r"\w+", users)}
    script = DECLARATION.sub(lambda found: found[0] * (found[1].lstrip("_") in used), script)
    return {
        "pyodide.asm.js": script.encode(),
        "pyodide.asm.wasm": trimmed_program((folder / "pyodide.asm.wasm").read_bytes(), used),
    }
