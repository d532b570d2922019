"""A line of notation inside a rule, which uses only its total."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from oddsbones.dice.questions import Die
from oddsbones.errors import InputError
from oddsbones.notation.line import Line
from oddsbones.notation.odds.planner import estimate, line_odds
from oddsbones.notation.roller import Rolled, roll_line
from oddsbones.notation.syntax.parser import parse
from oddsbones.notation.tree import explodes

MOST_SECONDS = 0.02


@lru_cache(maxsize=64)
def total_line(text: str) -> Line:
    line = parse(text)
    line.require_total()
    return line


@lru_cache(maxsize=64)
def most(text: str) -> int:
    """The greatest total of a line."""
    line = total_line(text)
    if explodes(line.tree, endlessly=True):
        raise InputError("A die that explodes has no greatest total.")
    if estimate(line) > MOST_SECONDS:
        raise InputError("It has too many dice to find its greatest total.")
    odds = line_odds(line)
    return max(total for total, weight in zip(odds.totals, odds.weights, strict=True) if weight)


@lru_cache(maxsize=64)
def doubled(text: str) -> str:
    """The line with every die thrown twice, and its numbers once. Blank text stays blank."""
    from oddsbones.notation.edits import with_dice_doubled  # Few rolls need the editing.

    return text.strip() and total_line(with_dice_doubled(total_line(text))).text


def rolled(line: Line, throw: Callable[[int, Die], Sequence[int]], depth: int | None) -> Rolled:
    """Each wave of dice is one throw, which gives the positions of its faces."""
    return roll_line(
        line, lambda count, faces: [faces[p - 1] for p in throw(count, Die(faces))], depth
    )


def counted_dice(result: Rolled, sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """For each wave of these sizes, the positions of the dice that count towards the total."""
    dice = (die for group in result.groups for die in group.dice)
    unused = {die.index for die in dice if "dropped" in die.marks or "rerolled" in die.marks}
    start = 0
    for size in sizes:
        yield tuple(at for at in range(size) if start + at not in unused)
        start += size
