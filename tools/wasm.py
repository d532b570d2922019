"""Reads and writes as much of a WebAssembly program as it takes to drop some of its exports."""

from collections.abc import Callable, Iterator
from io import BytesIO

HEADER_BYTES = 8
IMPORT_SECTION, EXPORT_SECTION = 2, 7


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


def imports(program: bytes) -> Callable[[str], bool]:
    """Tells whether the program imports a name."""
    section = dict(sections_of(program))[IMPORT_SECTION]
    return lambda name: sized(name.encode()) in section


def with_exports(program: bytes, wanted: Callable[[str], bool]) -> bytes:
    sections = list(sections_of(program))
    exports = exports_of(dict(sections)[EXPORT_SECTION])
    kept = [entry for name, entry in exports if wanted(name.decode())]
    table = number_bytes(len(kept)) + b"".join(kept)
    return program[:HEADER_BYTES] + b"".join(
        bytes([kind]) + sized(table if kind == EXPORT_SECTION else content)
        for kind, content in sections
    )
