"""One die after its rerolls and bounds, as a few runs, so that a million sides cost nothing."""

from math import gcd
from typing import NamedTuple

from oddsbones.notation.tree import Comparison, Dice


class Run(NamedTuple):
    """Consecutive values that each have the same weight."""

    values: range
    weight: int


def runs_of(dice: Dice) -> list[Run]:
    """Ascending runs in lowest terms. There are none if the die rerolls for ever."""
    runs = [Run(dice.faces, 1)]
    if dice.reroll:
        below, again, above = dice.reroll.when.split(dice.faces)
        second = len(again) if dice.reroll.once else 0
        either = len(dice.faces) + second
        runs = [Run(below, either), Run(again, second), Run(above, either)]
    if dice.least is not None:
        low, rest = (passing(runs, Comparison(sign, dice.least)) for sign in ("<=", ">"))
        runs = [Run(range(dice.least, dice.least + 1), weight_of(low)), *rest]
    if dice.most is not None:
        rest, high = (passing(runs, Comparison(sign, dice.most)) for sign in ("<", ">="))
        runs = [*rest, Run(range(dice.most, dice.most + 1), weight_of(high))]
    runs = [run for run in runs if run.values and run.weight]
    common = gcd(*[run.weight for run in runs])
    return runs if common == 1 else [Run(values, weight // common) for values, weight in runs]


def zones(runs: list[Run], comparison: Comparison) -> list[list[Run]]:
    """The runs below the values that pass, of those that pass, and above them."""
    parts = [(comparison.split(values), weight) for values, weight in runs]
    return [[Run(part[zone], weight) for part, weight in parts if part[zone]] for zone in range(3)]


def passing(runs: list[Run], comparison: Comparison) -> list[Run]:
    return zones(runs, comparison)[1]


def weight_of(runs: list[Run]) -> int:
    return sum([len(values) * weight for values, weight in runs])


def extent(runs: list[Run]) -> tuple[int, int]:
    return runs[0].values[0], runs[-1].values[-1]


def average_thrown(dice: Dice) -> float:
    """How many physical dice the term throws on average, taking every die as kept."""
    thrown = float(dice.number)
    if dice.reroll:
        again = len(dice.reroll.when.split(dice.faces)[1]) / len(dice.faces)
        thrown *= 1 + again if dice.reroll.once else 1 / (1 - again)
    if explosion := dice.around_explosion()[1]:
        runs = runs_of(dice)
        thrown *= weight_of(runs) / (weight_of(runs) - weight_of(passing(runs, explosion.when)))
    return thrown
