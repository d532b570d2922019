"""The weights of one die, and of the chain of rolls that its explosions start."""

from collections import Counter
from functools import cache
from itertools import groupby
from math import log2

from oddsbones.dice.keeping import Scoring, face_value
from oddsbones.dice.keeping_costs import CALL
from oddsbones.dice.polynomials import (
    Poly,
    Size,
    convolve,
    convolve_cost,
    differences,
    from_dict,
    mixture,
)
from oddsbones.dice.work import Estimate, Tick, part
from oddsbones.notation.single_die import ValueRun, extent, failing, lowered, passing, weight_of
from oddsbones.notation.tree import Condition, Explode, SuccessCount


def one_roll(runs: list[ValueRun], tally: SuccessCount | None) -> Poly:
    """The weights of one roll's value or, with a tally, of its score."""
    if tally is None:
        return mixture(Poly(values.start, [weight] * len(values)) for values, weight in runs)
    hits = passing(runs, tally.hit)
    both = weight_of(passing(hits, tally.miss)) if tally.miss else 0
    gain = weight_of(hits) - both
    loss = weight_of(passing(runs, tally.miss)) - both if tally.miss else 0
    scores = {-1: loss, 0: weight_of(runs) - gain - loss, 1: gain}
    return from_dict({score: weight for score, weight in scores.items() if weight})


def counted_alike(runs: list[ValueRun], tally: SuccessCount) -> dict[int, int]:
    """The weights with each range of values that score alike merged into one value."""
    starts = sorted({test.target + past for test in tally if test for past in (0, 1)})
    reaching = [weight_of(passing(runs, Condition(">=", start))) for start in starts]
    weights = differences([*reversed(reaching), weight_of(runs)])[-2::-1]
    stretches = zip([starts[0] - 1, *starts], weights, strict=True)
    return {value: weight for value, weight in stretches if weight}


def scored(poly: Poly, tally: SuccessCount | None) -> Poly:
    if tally is None:
        return poly
    scores: Counter[int] = Counter()
    for score, values in groupby(range(poly.low, poly.high + 1), tally.score):
        scores[score] += sum([poly.weights[value - poly.low] for value in values])
    return from_dict(+scores)


def chain(
    runs: list[ValueRun],
    explosion: Explode,
    tally: SuccessCount | None,
    depth: int,
    tick: Tick,
    extra: bool = False,
) -> Poly:
    """The total of a roll and of up to `depth` extra ones, each scored on its own.

    With `extra`, the first roll is itself an extra one, and pays the penalty too.
    """
    parts = passing(runs, explosion.when), failing(runs, explosion.when), runs

    @cache
    def weights(penalty: int) -> list[Poly]:
        return [one_roll(lowered(values, penalty), tally) for values in parts]

    penalties = [explosion.penalty] * depth + [explosion.penalty if extra else 0]
    total = weights(penalties[0])[2]
    for rolls, penalty in enumerate(penalties[1:], 1):
        stage = part(tick, ((rolls - 1) / depth) ** 2, (rolls / depth) ** 2)
        stage(0)
        again, stop, _ = weights(penalty)
        total = mixture([stop.scaled(weight_of(runs) ** rolls), convolve(again, total, stage)])
    return total


def chain_extent(runs: list[ValueRun], explosion: Explode, depth: int) -> tuple[int, int]:
    low, high = extent(runs)
    least, most = extent(lowered(passing(runs, explosion.when), explosion.penalty))
    return low + depth * min(least, 0), high + depth * max(most, 0)


def chain_size(
    runs: list[ValueRun], explosion: Explode, tally: SuccessCount | None, depth: int
) -> Size:
    bits = (depth + 1) * log2(weight_of(runs))
    if tally:
        length = (depth + 1) * (2 if tally.miss else 1) + 1
        return Size(length, bits, length)
    low, high = chain_extent(runs, explosion, depth)
    least, most = extent(passing(runs, explosion.when))
    length = high - low + 1
    return Size(length, bits, (depth + 1) * (len(runs) + 1) if least == most else length)


def chain_cost(
    runs: list[ValueRun], explosion: Explode, tally: SuccessCount | None, depth: int
) -> Estimate:
    size = chain_size(runs, explosion, tally, depth)
    least, most = extent(passing(runs, explosion.when))
    jumps = 1 if least == most else len(runs) + 2
    step = convolve_cost(Size(min(most - least + 1, size.length), 20, jumps), size)
    return Estimate(depth * (step.seconds / 2 + 20 * CALL), step.memory)


def exploding_worth(
    runs: list[ValueRun], explosion: Explode, tally: SuccessCount | None, depth: int, tick: Tick
) -> Scoring:
    """What a die that was kept adds, together with the extra rolls that it causes."""
    each = None if explosion.compound else tally
    extras = chain(runs, explosion, each, depth - 1, tick, extra=True)
    unused = [weight_of(runs) ** depth]

    def worth(value: int) -> Poly:
        low, weights = extras if explosion.when.passes(value) else (0, unused)
        if each:
            return Poly(low + each.score(value), weights)
        return scored(Poly(low + value, weights), tally)

    return worth


def tallied_worth(tally: SuccessCount | None) -> Scoring:
    return (lambda value: Poly(tally.score(value), [1])) if tally else face_value
