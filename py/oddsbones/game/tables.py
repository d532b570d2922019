"""Random tables: a pasted list becomes a house rule whose TABLE names the numbers that it gives."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

from oddsbones.errors import InputError
from oddsbones.rules.limits import MAX_CHARACTERS
from oddsbones.rules.source import Source

MOST_FACE = 1000
USUAL_SIDES = (4, 6, 8, 10, 12, 20)
# A number or a range, and then a tab, a space or a mark. "2d6 wolves" starts with neither.
NUMBERED = re.compile(
    r"([0-9]{1,4})(?:\s*(?:[-‐‑‒–—−]|to)\s*([0-9]{1,4}))?"
    r"(?:\s*[.:)|](?![0-9])|\s+[-–—](?=\s)|(?=\s)|$)\s*(.*)"
)
HEADING = re.compile(r"([0-9]*d([0-9]+|%)|roll)(\t|  |\s*\||\s+\S+$|$)", re.IGNORECASE)
BULLET = re.compile(r"[-*•]\s+")


class Row(NamedTuple):
    line: int
    first: int
    last: int
    text: str


def refusal(line: int, cause: str) -> InputError:
    return InputError(f"Line {line}: {cause}.", field="text")


def face(digits: str) -> int:
    """Percentile dice show 100 as 00."""
    return int(digits) or 10 ** len(digits)


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def rows_in(text: str) -> list[Row]:
    """A heading such as "d100 Result" is left out."""
    lines = [
        (n, line.strip())
        for n, line in enumerate(normalize("NFC", text).lstrip("\ufeff").splitlines(), 1)
    ]
    lines = [(n, line) for n, line in lines if line]
    if len(lines) > 1 and HEADING.match(lines[0][1]) and NUMBERED.match(lines[1][1]):
        del lines[0]
    if len(lines) < 2:
        raise InputError("A table needs two entries or more, one on each line.", field="text")
    found = [NUMBERED.match(line) for _, line in lines]
    # In a plain list, an entry such as "3 wolves" may start with a number too.
    if not found[0] or 2 * sum(map(bool, found)) <= len(found):
        entries = (
            (n, line[bullet.end() :] if (bullet := BULLET.match(line)) else line)
            for n, line in lines
        )
        return [Row(n, place, place, entry) for place, (n, entry) in enumerate(entries, 1)]
    rows = []
    for (n, _), match in zip(lines, found, strict=True):
        if not match:
            raise refusal(
                n, "it has no number, and the other lines do. Keep each entry on one line"
            )
        rows.append(Row(n, face(match[1]), face(match[2] or match[1]), match[3]))
    return rows


def dice_for(rows: Sequence[Row]) -> tuple[Sequence[int], str]:
    """The totals that the table must cover, and the lines of the rule that throw them."""
    low, high = min(row.first for row in rows), max(row.last for row in rows)
    if (low, high) == (11, 66):
        faces = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
        throw = 'tens, units = roll(1, 6, "tens"), roll(1, 6, "units")\n    '
        return faces, f"{throw}face = 10 * tens.total() + units.total()"
    count = low if low <= 4 and not high % low and high // low in USUAL_SIDES else 1
    return range(count, high + 1), f"face = roll({count}, {high // count}).total()"


def require_whole(rows: Sequence[Row], faces: Sequence[int]) -> None:
    """Each total has exactly one entry."""
    at, before = 0, rows[0]
    for row in rows:
        for end in (row.first, row.last):
            if end not in faces:
                raise refusal(row.line, f"the table’s dice cannot show {end}")
        start = faces.index(row.first)
        if start > at:
            raise refusal(
                row.line,
                f"there is a gap before it, with no entry for {span(faces[at], faces[start - 1])}",
            )
        if start < at:
            raise refusal(
                row.line,
                f"{span(row.first, min(row.last, before.last))} is on line {before.line} too",
            )
        at, before = faces.index(row.last) + 1, row


def rule_for(title: str, text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"A table has at most {MAX_CHARACTERS:,} characters. Split it in two.", field="text"
        )
    rows = rows_in(text)
    for row in rows:
        if row.last < row.first:
            raise refusal(row.line, f"{row.first}–{row.last} runs backwards")
        if row.last > MOST_FACE:
            raise refusal(row.line, f"a table goes up to {MOST_FACE:,} at most")
        if not row.text:
            raise refusal(row.line, "it has a number and no entry")
    rows.sort(key=lambda row: (row.first, row.line))
    faces, throw = dice_for(rows)
    require_whole(rows, faces)

    def quoted(words: str) -> str:
        return json.dumps(" ".join(words.split()), ensure_ascii=False)

    entries = "".join(f"    {row.last}: {quoted(row.text)},\n" for row in rows)
    rule = (
        f"# Each entry has the highest roll that gives it.\nTABLE = {{\n{entries}}}\n\n"
        f"def table():\n    {quoted(title)}\n    {throw}\n"
        "    return min([last for last in TABLE if face <= last])\n"
    )
    if len(rule) > MAX_CHARACTERS:
        raise InputError(
            f"As a rule this would be over {MAX_CHARACTERS:,} characters. Split it in two.",
            field="text",
        )
    return rule


def entries_of(source: str) -> dict[int, str]:
    """A rule's TABLE, if it has one that is written out as numbers and their texts."""
    for node in Source(source).parse():
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "TABLE":
            with suppress(ValueError, TypeError):
                table = ast.literal_eval(node.value)
                if isinstance(table, dict) and all(
                    type(k) is int and type(v) is str for k, v in table.items()
                ):
                    return table
    return {}
