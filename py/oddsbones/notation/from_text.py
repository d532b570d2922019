"""The public functions that take a line as text."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress, islice

from oddsbones.dice.distribution import Distribution
from oddsbones.errors import InputError
from oddsbones.notation.limits import DEFAULT_DEPTH
from oddsbones.notation.line import Line
from oddsbones.notation.odds.planner import line_odds
from oddsbones.notation.roller import Rolled, roll_line
from oddsbones.notation.syntax.parser import parse


def read(text: str) -> Line:
    """The line as it is understood: `.words` say how, and `.doubts` what else it may mean."""
    return parse(text)


def roll(text: str, faces: Sequence[int] | None = None) -> Rolled:
    """Roll with exactly these faces, in the order thrown, or else with the system's generator."""
    line = parse(text)
    if faces is None:
        return roll_line(line, _system_throw)
    if not isinstance(faces, Sequence) or isinstance(faces, str | bytes | bytearray):
        raise InputError("faces must be a list of whole numbers.", field="faces")
    supply = iter(faces)

    def given(count: int, _: object) -> list[int]:
        return list(islice(supply, count))

    rolled = roll_line(line, given, custom=given)
    if spare := len(faces) - sum(len(group.dice) for group in rolled.groups):
        raise InputError(f"faces: {spare} left over after the roll.", field="faces")
    return rolled


def distribution(text: str, depth: int = DEFAULT_DEPTH) -> Distribution:
    """The exact chance of each total. One die gets at most `depth` extra rolls."""
    line = parse(text)
    return line_odds(line._replace(tree=line.sides[0]) if line.opposed else line, depth)


def chance(text: str, depth: int = DEFAULT_DEPTH) -> Fraction:
    """The exact chance that the line passes its test."""
    line = parse(text)
    line.require_total()
    if line.test is None:
        raise InputError(
            "The line has no test of its total. Add one, as in 2d6 vs 7.",
            place=(line.end, line.end),
        )
    odds = line_odds(line, depth)
    passing = compress(odds.weights, map(line.test.passes, odds.totals))
    return Fraction(sum(passing), odds.denominator)


def _system_throw(count: int, faces: range) -> list[int]:
    from random import SystemRandom  # Slow to import, and the page brings its own dice.

    generator = SystemRandom()
    return [generator.choice(faces) for _ in range(count)]
