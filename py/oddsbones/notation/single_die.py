"""One die after its rerolls and bounds, as runs of values, so that the cost ignores its sides."""

from collections import Counter
from math import gcd
from typing import NamedTuple

from oddsbones.notation.tree import Condition, DiceTerm, Explode, Faces, SizedTerm


class ValueRun(NamedTuple):
    """Consecutive values that each have the same weight."""

    values: range
    weight: int


def face_runs(faces: Faces) -> list[ValueRun]:
    if isinstance(faces, range):
        return [ValueRun(faces, 1)]
    return [ValueRun(range(face, face + 1), times) for face, times in Counter(faces).items()]


def runs_of(dice: DiceTerm) -> list[ValueRun]:
    """Ascending runs in lowest terms. There are none if the die rerolls for ever."""
    runs = face_runs(dice.faces)
    if dice.reroll:
        again, stay = passing(runs, dice.reroll.when), failing(runs, dice.reroll.when)
        second = weight_of(again) if dice.reroll.once else 0
        runs = [ValueRun(values, weight * second) for values, weight in again]
        runs += [ValueRun(values, weight * (len(dice.faces) + second)) for values, weight in stay]
        runs.sort(key=lambda run: run.values.start)
    if dice.least is not None:
        low, rest = (passing(runs, Condition(sign, dice.least)) for sign in ("<=", ">"))
        runs = [ValueRun(range(dice.least, dice.least + 1), weight_of(low)), *rest]
    if dice.most is not None:
        rest, high = (passing(runs, Condition(sign, dice.most)) for sign in ("<", ">="))
        runs = [*rest, ValueRun(range(dice.most, dice.most + 1), weight_of(high))]
    runs = [run for run in runs if run.values and run.weight]
    common = gcd(*[run.weight for run in runs])
    return runs if common == 1 else [ValueRun(values, weight // common) for values, weight in runs]


def zones(runs: list[ValueRun], comparison: Condition) -> list[list[ValueRun]]:
    """The runs below the values that pass, of those that pass, and above them."""
    parts = [(comparison.split(values), weight) for values, weight in runs]
    return [
        [ValueRun(part[zone], weight) for part, weight in parts if part[zone]] for zone in range(3)
    ]


def passing(runs: list[ValueRun], comparison: Condition) -> list[ValueRun]:
    return _divided(runs, comparison, 0)


def failing(runs: list[ValueRun], comparison: Condition) -> list[ValueRun]:
    return _divided(runs, comparison, 1)


def _divided(runs: list[ValueRun], comparison: Condition, side: int) -> list[ValueRun]:
    return [
        ValueRun(part, weight)
        for values, weight in runs
        for part in comparison.divide(values)[side]
        if part
    ]


def lowered(runs: list[ValueRun], amount: int) -> list[ValueRun]:
    return [
        ValueRun(range(run.values.start - amount, run.values.stop - amount), run.weight)
        for run in runs
    ]


def weight_of(runs: list[ValueRun]) -> int:
    return sum([len(values) * weight for values, weight in runs])


def extent(runs: list[ValueRun]) -> tuple[int, int]:
    return runs[0].values[0], runs[-1].values[-1]


def average_thrown(dice: DiceTerm) -> float:
    """How many physical dice the term throws on average, taking every die as kept."""
    thrown = float(dice.number)
    if dice.reroll:
        again = weight_of(passing(face_runs(dice.faces), dice.reroll.when)) / len(dice.faces)
        thrown *= 1 + again if dice.reroll.once else 1 / (1 - again)
    if explosion := dice.around_explosion()[1]:
        runs = runs_of(dice)
        stops = weight_of(failing(runs, explosion.when)) / weight_of(runs)
        thrown *= 2 - stops if explosion.once else 1 / stops
    return thrown


def at_size(sized: SizedTerm, number: int, sides: int | None = None) -> DiceTerm:
    """The plain term, once its size is known."""
    dice = sized.dice._replace(number=number)
    if sides is None:
        return dice
    if sized.counted and dice.tally:
        return dice._replace(tally=dice.tally._replace(hit=dice.tally.hit._replace(target=sides)))
    dice = dice._replace(faces=range(1, sides + 1))
    before, explosion, after = dice.around_explosion()
    if explosion is None:
        return dice
    if sized.on_top:
        explosion = explosion._replace(when=Condition("=", sides))
    live: list[Explode] = [explosion] if passing(runs_of(dice), explosion.when) else []
    return dice._replace(steps=(*before, *live, *after))
