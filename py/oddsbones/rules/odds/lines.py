"""The odds of a line of notation inside a rule."""

from collections import Counter
from collections.abc import Iterator
from math import lcm
from typing import Any

from oddsbones.dice.budget import Budget, OverBudgetError
from oddsbones.dice.questions import Die
from oddsbones.dice.sums import JointOdds
from oddsbones.dice.work import Estimate, silent
from oddsbones.errors import TooCostly
from oddsbones.notation import estimate, line_odds
from oddsbones.notation.embedded import rolled
from oddsbones.notation.limits import DEFAULT_DEPTH
from oddsbones.rules.lines import checked_line
from oddsbones.rules.odds.context import Context

LINE_WORK = 500


def whole_line(text: Any, budget: Budget) -> JointOdds:
    line = checked_line(text)
    budget.spend(LINE_WORK)
    try:
        tick = budget.prepay(Estimate(estimate(line)))
        odds = line_odds(line, progress=None if tick is silent else tick)
    except TooCostly:
        raise OverBudgetError("take too long to work out") from None
    budget.room(len(odds), 1, odds.denominator.bit_length())
    return JointOdds([list(odds.totals)], list(odds.weights), odds.denominator)


class _UndecidedError(Exception):
    def __init__(self, sides: int) -> None:
        self.sides = sides


class _Replay:
    """Throws a line's dice as they are known to have fallen, and then as `chosen`."""

    def __init__(self, context: Context, at: int, chosen: Iterator[int]) -> None:
        self.context, self.at, self.chosen = context, at, chosen

    def __call__(self, count: int, die: Die) -> list[int]:
        first, (_, self.at) = self.at, self.context.pool(count, die, self.at)
        self.context.budget.spend(5 * count)
        known = self.context.known[first] if self.at > first else [None] * count
        faces = [face or next(self.chosen, 0) for face in known]
        if not all(faces):
            raise _UndecidedError(die.sides)
        return faces


def begun_line(text: Any, at: int, context: Context) -> JointOdds:
    """The odds of a line with some dice known. The others are enumerated one face at a time."""
    line, budget = checked_line(text), context.budget
    ends: Counter[tuple[int, int, int]] = Counter()
    waiting: list[tuple[tuple[int, ...], int]] = [((), 1)]
    while waiting:
        chosen, throws = waiting.pop()
        replay = _Replay(context, at, iter(chosen))
        budget.spend(LINE_WORK)
        try:
            total = rolled(line, replay, max(DEFAULT_DEPTH, len(context.known))).total
            ends[total, replay.at, throws] += 1
        except _UndecidedError as stop:
            budget.room(len(waiting) + stop.sides, len(chosen), 0)
            if throws < 1 / context.cutoff**2:  # Only endless rerolls get this unlikely.
                waiting += [((*chosen, f + 1), throws * stop.sides) for f in range(stop.sides)]
    common = lcm(*[throws for _, _, throws in ends])
    weights: Counter[tuple[int, int]] = Counter()
    for (total, used, throws), ways in ends.items():
        weights[total, used] += ways * (common // throws)
    if not weights:
        raise OverBudgetError("take too long to work out")
    return JointOdds(list(map(list, zip(*weights, strict=True))), list(weights.values()), common)
