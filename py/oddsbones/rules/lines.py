"""A line of notation inside a rule. This is the only module here that loads the notation."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from oddsbones.dice.questions import Die
from oddsbones.errors import InputError
from oddsbones.notation import Line, Rolled, parse, roll_line
from oddsbones.rules.values import MisuseError


def checked_line(text: Any) -> Line:
    if not isinstance(text, str):
        raise MisuseError('A roll needs a count and sides. Write roll(2, 6), or roll("2d6").')
    try:
        return _parsed(text)
    except InputError as error:
        fix = f' Write "{error.fixes[0].text}".' if error.fixes else ""
        raise MisuseError(f'The line "{text[:40]}" cannot be rolled. {error}{fix}') from None


@lru_cache(maxsize=64)
def _parsed(text: str) -> Line:
    line = parse(text)
    line.require_total()
    return line


def rolled(line: Line, throw: Callable[[int, Die], Sequence[int]], depth: int | None) -> Rolled:
    """Each wave of dice is one throw, which gives the positions of its faces."""
    return roll_line(
        line, lambda count, faces: [faces[p - 1] for p in throw(count, Die(faces))], depth
    )
