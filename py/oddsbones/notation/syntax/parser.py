"""Parse a line, and offer only those fixes that themselves parse."""

import pkgutil
from functools import cache

from lark import Lark, UnexpectedInput, UnexpectedToken

from oddsbones.errors import Fix, InputError
from oddsbones.notation.limits import MAX_BRACKETS, MAX_CHARACTERS
from oddsbones.notation.line import Line
from oddsbones.notation.syntax.builder import Builder
from oddsbones.notation.syntax.labels import sounds_like_a_rule, split_label
from oddsbones.notation.syntax.mistakes import open_brackets, unexpected, unfinished
from oddsbones.notation.syntax.source import AS_LABEL, source_of

MAX_REPAIRS = 6


def parse(text: str) -> Line:
    """Understand a line, or raise `InputError` with the cause, the place and any fixes."""
    if not isinstance(text, str):
        raise InputError("text must be a string of dice notation.", field="text")
    try:
        return _read(text)
    except InputError as error:
        working = {fix.text: fix for fix in map(_completed, error.fixes) if fix}
        error.fixes = tuple(working.values())
        raise


@cache
def _grammar() -> Lark:
    grammar = pkgutil.get_data("oddsbones.notation", "grammar.lark")
    if grammar is None:
        raise FileNotFoundError("grammar.lark")
    return Lark(grammar.decode(), parser="lalr")


def _read(text: str) -> Line:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"A line has at most {MAX_CHARACTERS:,} characters.", place=(MAX_CHARACTERS, len(text))
        )
    source = source_of(text)
    end, label, marked = split_label(source)
    if end > MAX_BRACKETS:
        open_brackets(source, end)
    try:
        syntax = _grammar().parse(source.plain[:end])
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise unfinished(source, end) from None
        raise unexpected(source, error.pos_in_stream or 0, end) from None
    builder = Builder(source, end)
    if label and not marked and sounds_like_a_rule(source.plain[end:]):
        builder.hints.append(f"{source.quote((end, len(text)))} is a label: it changes nothing.")
    return builder.line(syntax, label)


def _completed(fix: Fix) -> Fix | None:
    """The fix, repeated wherever the line has the same mistake, if that makes it parse."""
    for _ in range(MAX_REPAIRS):
        try:
            _read(fix.text)
        except InputError as error:
            same = [other for other in error.fixes if other.meaning == fix.meaning]
            if not same or fix.meaning == AS_LABEL:
                return None
            fix = same[0]
        else:
            return fix
    return None
