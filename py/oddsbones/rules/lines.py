"""A line of notation inside a rule. It is imported late, since it loads the notation."""

from collections.abc import Callable
from typing import Any, TypeVar

from oddsbones.errors import InputError
from oddsbones.notation import Line, embedded
from oddsbones.rules.values import MisuseError

Found = TypeVar("Found")


def checked_line(text: Any) -> Line:
    if not isinstance(text, str):
        raise MisuseError('A roll needs a count and sides. Write roll(2, 6), or roll("2d6").')
    return _read(embedded.total_line, text, "cannot be rolled")


def of_line(name: str, text: Any) -> Any:
    """Call `most` or `doubled` on a line."""
    if not isinstance(text, str):
        raise MisuseError(f'{name} takes a line of notation, as in {name}("1d6+1").')
    return _read(
        embedded.most if name == "most" else embedded.doubled, text, f"does not fit {name}"
    )


def _read(reader: Callable[[str], Found], text: str, fault: str) -> Found:
    try:
        return reader(text)
    except InputError as error:
        fix = f' Write "{error.fixes[0].text}".' if error.fixes else ""
        raise MisuseError(f'The line "{text[:40]}" {fault}. {error}{fix}') from None
