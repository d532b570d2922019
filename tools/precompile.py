"""Compiles and compresses an archive of modules.

It runs inside the Pyodide that ships, so the bytes do not depend on the builder's Python or zlib.
"""

import gzip
import marshal
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import Path, PurePosixPath
from types import CodeType
from zipfile import ZipFile, ZipInfo

# The page shows these and reads them as rules, so they ship as they were written.
KEPT_AS_SOURCE = "oddsbones/games/*/rule.py"
# The source's time and size, which nothing reads, are left as zeros.
PYC_HEADER = MAGIC_NUMBER + bytes(12)
# An entry of a line table that says: eight more instructions, on the same line.
SAME_LINE = bytes([0b1_1101_111, 0])


def without_lines(code: CodeType) -> CodeType:
    """A traceback then gives the line on which each function starts. It saves a sixth."""
    inner = (without_lines(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    table = SAME_LINE * (len(code.co_code) // 16 + 1)
    return code.replace(co_linetable=table, co_consts=tuple(inner))


def compiled(name: str, source: bytes) -> tuple[str, bytes]:
    if not name.endswith(".py") or PurePosixPath(name).match(KEPT_AS_SOURCE):
        return name, source
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return f"{name}c", PYC_HEADER + marshal.dumps(without_lines(code))


if __name__ == "__main__":
    buffer = BytesIO()
    with ZipFile("sources.zip") as sources, ZipFile(buffer, "w") as archive:
        for path in sources.namelist():
            shipped, content = compiled(path, sources.read(path))
            archive.writestr(ZipInfo(shipped), content)
    # Gzipped whole, a zip is smaller than file by file, and the browser does the inflating.
    Path("compiled.pack").write_bytes(gzip.compress(buffer.getvalue(), 9, mtime=0))
