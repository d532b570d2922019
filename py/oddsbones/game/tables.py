"""Random tables: a pasted list becomes a house rule whose TABLE names the numbers that it gives."""

import json
from collections.abc import Sequence

from oddsbones.errors import InputError
from oddsbones.game.table_text import Row, refusal, rows_in
from oddsbones.rules.limits import MAX_CHARACTERS

MOST_FACE = 1000
USUAL_SIDES = (4, 6, 8, 10, 12, 20)


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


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
        if row.last < row.first and row.first in (10, 100, 1000):
            raise refusal(
                row.line,
                f"its range runs backwards from {row.first}, which the dice show as "
                f"{str(row.first)[1:]}. Give that roll a line of its own",
            )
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
