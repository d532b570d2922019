"""Dice and exact odds for the game table."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from oddsbones.dice import Outcome, Play
from oddsbones.errors import InputError, TooCostly
from oddsbones.games import find_check

if TYPE_CHECKING:
    from oddsbones.notation import Line, Rolled
    from oddsbones.rules import Rule

__all__ = [
    "InputError",
    "Outcome",
    "Play",
    "TooCostly",
    "chance",
    "distribution",
    "odds",
    "play",
    "read",
    "roll",
    "rule",
]


def odds(check: str, /, **settings: object) -> dict[Outcome, Fraction]:
    """The exact chance of each `(name, degree)` that the check can end in."""
    weights, total = find_check(check)(settings).odds()
    return {outcome: Fraction(weight, total) for outcome, weight in weights.items()}


def play(check: str, /, throws: Sequence[Sequence[int]] = (), **settings: object) -> Play:
    """Judge the faces that fell. If they run out, `.need` is the next throw's `(count, sides)`."""
    rule = find_check(check)(settings)
    if not isinstance(throws, list | tuple):
        raise InputError("throws: must be a list of throws, such as [[4, 6]].", field="throws")
    result = rule.play(throws)
    if len(result.throws) < len(throws):
        cause = f"throw {len(result.throws) + 1} is left over: the check had ended"
        raise InputError(f"throws: {cause}.", field="throws")
    return result


# The rule language and the notation are imported on first use, to keep the page's start-up short.


def rule(source: str) -> "Rule":
    """Check a house rule. It has `.odds` and `.play`, as a game's check has above."""
    from oddsbones import rules

    return rules.rule(source)


def read(text: str) -> "Line":
    """How a line reads, in `.words`, and any `.doubts` about it, each with `.text` and `.fixes`."""
    from oddsbones import notation

    return notation.read(text)


def distribution(text: str, depth: int = 9) -> Mapping[int, Fraction]:
    """The exact chance of each total. One die explodes at most `depth` times."""
    from oddsbones import notation

    return notation.distribution(text, depth)


def chance(text: str, depth: int = 9) -> Fraction:
    """The exact chance that a line such as `2d6 vs 7` passes its test."""
    from oddsbones import notation

    return notation.chance(text, depth)


def roll(text: str, faces: Sequence[int] | None = None) -> "Rolled":
    """Roll a line with these faces or, without them, with the system's generator."""
    from oddsbones import notation

    return notation.roll(text, faces)
