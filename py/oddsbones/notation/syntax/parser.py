"""Parse a line, in our spelling or in another tool's."""

from oddsbones.errors import InputError
from oddsbones.notation.line import Line
from oddsbones.notation.syntax.reader import read_line


def parse(text: str) -> Line:
    """Understand a line, or raise `InputError` with the cause, the place and any fixes."""
    if not isinstance(text, str):
        raise InputError("text must be a string of dice notation.", field="text")
    try:
        return Line._make(read_line(text))
    except InputError as error:
        refusal = error
    from oddsbones.notation.advice.fixes import reread  # A valid line never loads the advice.

    return Line._make(reread(text, refusal))
