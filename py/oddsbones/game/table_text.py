"""Finds the numbers and the entries in a list that was pasted from a book or a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import NamedTuple
from unicodedata import normalize

from oddsbones.errors import InputError

SEPARATORS = "\t|;,"
MOST_COLUMNS = 5
MOST_TITLE_LINES = 6
RANGE = r"[*_(\[']{0,2}(\d{1,4})(?:\s*(?:[-‐‑‒–—−－~～]|to|\.\.)\s*(\d{1,4}))?[*_)\]]{0,2}"
CELL = re.compile(rf"\s*{RANGE}(?:\.0*|:)?\s*")
# A number or a range, and then a space or a mark. "2d6 wolves" starts with neither.
LEADING = re.compile(
    rf"{RANGE}(?:\s*[.:)|](?!\d)\**|\s+[-–—](?=\s)|(?=\s)|$|(?<=\)))\s*(?P<entry>.*)"
)
TRAILING = re.compile(rf"(?<=\s){RANGE}$")
RUN_ON = re.compile(rf"\W*{RANGE}(?P<entry>.*)")
BARE = re.compile(r"\d+ +[^-–—.:|\s]")
THOUSANDS = re.compile(r"\d{1,3},\d{3}(?!\d)")
HEADING = re.compile(r"\W*(\d*d(\d+|%)|roll)\b", re.IGNORECASE)
BULLET = re.compile(r"[-*•]\s+")
UNDER_HEADER = re.compile(r"(?=.*\|)(?=.*--)[-:|\s]+")
EMPTY = re.compile(r'(```|~~~)[`~]*\w*|[\s;,|"]*')
AS_PLAIN = "To give each line the same chance, start each with a dash and a space"

Lines = dict[int, str]
"""The text of each line, by its number."""


class Row(NamedTuple):
    line: int
    first: int
    last: int
    text: str


def refusal(line: int, cause: str) -> InputError:
    return InputError(f"Line {line}: {cause}.", field="text")


def row_of(line: int, numbers: re.Match[str], text: str) -> Row:
    """Percentile dice show 100 as 00."""
    first, last = (int(end) or 10 ** len(end) for end in (numbers[1], numbers[2] or numbers[1]))
    return Row(line, first, last, text.strip())


def has_range(rows: Sequence[Row]) -> bool:
    return any(row.first != row.last for row in rows)


def counts_up(rows: Sequence[Row]) -> bool:
    return len(rows) > 1 and all(b.first == a.last + 1 for a, b in pairwise(rows))


def lines_in(text: str) -> Lines:
    """Without empty rows, and without Markdown's fences, headings and table headers."""
    typed = normalize("NFC", text).lstrip("\ufeff").splitlines()
    lines = {
        n: line.strip() for n, line in enumerate(typed, 1) if not EMPTY.fullmatch(line.strip())
    }
    headings = [*takewhile(lambda n: re.match(r"#+ ", lines[n]), lines)]
    left_out = set(headings) if len(headings) < len(lines) else set()
    for n, line in lines.items():
        if UNDER_HEADER.fullmatch(line):
            is_entry = any(map(CELL.fullmatch, lines.get(n - 1, "").split("|")))
            left_out |= {n} if is_entry else {n - 1, n}
    return {n: line for n, line in lines.items() if n not in left_out}


def cells_of(line: str, separator: str) -> list[str]:
    """Between tabs or bars, quotation marks are mostly speech, and stay."""
    cells = line.split(separator)
    if separator in ";," or line.startswith('"') or '""' in line:
        with suppress(csv.Error):
            spaced = re.sub(rf'(?<={re.escape(separator)}) +(?=")', "", line)
            cells = next(csv.reader([spaced], delimiter=separator, strict=True))
    return [cell for cell in cells if cell.strip()]


def in_column(lines: Lines, separator: str, column: int) -> Iterator[Row]:
    for n, line in lines.items():
        cells = cells_of(line, separator)
        if len(cells) > abs(column) and (numbers := CELL.fullmatch(cells.pop(column))):
            yield row_of(n, numbers, separator.join(cells))


def at_start(lines: Lines, pattern: re.Pattern[str] = LEADING) -> list[Row]:
    found = ((n, pattern.match(line)) for n, line in lines.items())
    return [row_of(n, match, match["entry"]) for n, match in found if match]


def is_marked(lines: Lines, rows: Sequence[Row]) -> bool:
    """Whether the numbers are more than a count, as in "3 wolves"."""
    return has_range(rows) or not all(BARE.match(lines[row.line]) for row in rows)


def is_numbering(lines: Lines, rows: Sequence[Row]) -> bool:
    if len(rows) < 2:
        return False
    marked = is_marked(lines, rows)
    if 2 * len(rows) <= sum(n >= rows[0].line for n in lines):
        return counts_up(rows) and (marked or len(rows) > 3)
    return marked or counts_up(rows) or rows[0].line == min(lines)


def numbered_rows(lines: Lines) -> list[Row]:
    """The rows of the likeliest numbering, or none if this is a plain list."""
    firsts = [[*in_column(lines, separator, 0)] for separator in SEPARATORS]
    firsts = [rows for rows in firsts if not all(THOUSANDS.match(lines[r.line]) for r in rows)]
    leading = max([*firsts, at_start(lines)], key=len)
    columns = [
        (separator, column, rows)
        for separator in SEPARATORS
        for column in (-1, *range(1, MOST_COLUMNS))
        if is_numbering(lines, rows := [*in_column(lines, separator, column)])
    ]
    columns.sort(key=lambda found: -len(found[2]))
    is_led = is_numbering(lines, leading)
    for *_, rows in columns:
        goes_on = is_led and rows[0].first == leading[-1].last + 1
        if counts_up(rows) and (has_range(rows) or goes_on):
            if is_led and leading in firsts:
                raise refusal(
                    rows[0].line, "it has two columns of numbers. Give each entry one line"
                )
            if not goes_on:
                return rows
    if is_led:
        return leading
    for separator, column, rows in columns:
        if counts_up(rows) or (has_range(rows) and column == -1):
            return rows
        if column == -1 and separator != ",":
            raise refusal(rows[0].line, f"its last column does not count up. {AS_PLAIN}")
    ends = ((n, TRAILING.search(line)) for n, line in lines.items())
    trailing = [row_of(n, end, lines[n][: end.start()].rstrip(" .:…-–—")) for n, end in ends if end]
    return trailing if has_range(trailing) and is_numbering(lines, trailing) else []


def require_numbers(lines: Lines, rows: Sequence[Row]) -> None:
    """Only a title or a header, above the first row, may have no number."""
    above = [n for n in lines if n < rows[0].line]
    most = MOST_TITLE_LINES if is_marked(lines, rows) else min(MOST_TITLE_LINES, len(rows) - 2)
    numbered = {row.line for row in rows}
    for n, line in lines.items():
        if n in numbered or (n in above and HEADING.match(line)):
            continue
        if n not in above or line.count('"') % 2:
            raise refusal(
                n, "it has no number, and the other lines do. Keep each entry on one line"
            )
        if len(above) > most or line[0].isdigit():
            raise refusal(
                n,
                f"it has no number, and line {rows[0].line} does. Delete any title. {AS_PLAIN}",
            )


def rows_in(text: str) -> list[Row]:
    lines = lines_in(text)
    if len(lines) < 2:
        raise InputError("A table needs two entries or more, one on each line.", field="text")
    items = {n: line[mark.end() :] for n, line in lines.items() if (mark := BULLET.match(line))}
    if len(items) > 1 and all(n in items for n in lines if n > min(items)):
        # What stands above the bullets is a title, and a number after one is mostly a count.
        if len(lines) - len(items) < len(items):
            lines = {n: lines[n] for n in items}
        rows = at_start(items)
        rises = all(a.last < b.first for a, b in pairwise(rows))
        rows = rows if has_range(rows) and rises and 2 * len(rows) > len(items) else []
    else:
        rows = numbered_rows(lines)
        if not rows and has_range(run_on := at_start(lines, RUN_ON)) and counts_up(run_on):
            raise refusal(run_on[0].line, "put a space or a tab between its number and its entry")
    if rows:
        require_numbers(lines, rows)
        return rows
    entries = (lines | items).items()
    return [
        Row(n, number, number, entry.strip("| ") or entry)
        for number, (n, entry) in enumerate(entries, 1)
    ]
