"""Read a line in our own spelling."""

import pkgutil
import re
from functools import cache

from lark import Lark, UnexpectedInput, UnexpectedToken

from oddsbones.errors import InputError
from oddsbones.notation.limits import MAX_BRACKETS, MAX_CHARACTERS, MAX_REPEATS
from oddsbones.notation.parsed import ParsedLine
from oddsbones.notation.syntax.builder import LineBuilder
from oddsbones.notation.syntax.labels import split_label
from oddsbones.notation.syntax.mistakes import open_brackets, unexpected, unfinished
from oddsbones.notation.syntax.source import LineText, source_of

# Dice must follow, since "3x10" is a product and "6 # goblins" is a number with a label.
REPEATS = re.compile(
    r" *([0-9]+) *[x#] *"
    r"(?=(?:[-+*/({,0-9 ]|floor|ceil|round|abs|min|max)*d *(?:[0-9%({]|f(?![a-z]{3})))"
)


def read_line(text: str) -> ParsedLine:
    """The fixes in an `InputError` from here have not been parsed, and may be invalid."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"A line has at most {MAX_CHARACTERS:,} characters.", place=(MAX_CHARACTERS, len(text))
        )
    source, start, repeats = _after_repeats(source_of(text))
    end, label = split_label(source)
    if end > MAX_BRACKETS:
        open_brackets(source, end)
    try:
        syntax = _grammar().parse(source.plain[:end])
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise unfinished(source, end) from None
        raise unexpected(source, error.pos_in_stream or 0, end) from None
    return LineBuilder(source, end, repeats).line(syntax, start, label)


@cache
def _grammar() -> Lark:
    grammar = pkgutil.get_data("oddsbones.notation", "grammar.lark")
    if grammar is None:
        raise FileNotFoundError("grammar.lark")
    return Lark(grammar.decode(), parser="lalr")


def _after_repeats(source: LineText) -> tuple[LineText, int, int]:
    """The source with any "6x" blanked out, where the roll starts, and how often it is made."""
    found = REPEATS.match(source.plain)
    if not found:
        return source, 0, 1
    start, repeats = found.end(), int(found[1])
    if not 1 <= repeats <= MAX_REPEATS:
        product = source.fix((found.end(1), start), "*", "Multiply")
        cause = f"A line is rolled 1 to {MAX_REPEATS} times"
        raise source.refusal(cause, found.span(1), product)
    return source._replace(plain=" " * start + source.plain[start:]), start, repeats
