"""A term whose size is rolled: a mixture of plain terms, one for each size."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import lcm, log2, prod

from oddsbones.dice.work import Estimate, Tick, part, product_seconds, silent
from oddsbones.notation.limits import TooCostly
from oddsbones.notation.odds.arithmetic import TABLE_BYTES, rounded
from oddsbones.notation.odds.plans import (
    Histogram,
    Plan,
    execute,
    histogram_of_table,
    planned,
    require_affordable,
    shaped,
)
from oddsbones.notation.odds.terms import plan_term
from oddsbones.notation.single_die import at_size
from oddsbones.notation.tree import DiceTerm, Rational, SizedTerm

# Planning cannot be cancelled, and it computes the sizes and plans a term for each.
MOST_SIZES = 2_500
SECONDS_FOR_SIZES = 0.5


def weighted_terms(sized: SizedTerm, sizes: Sequence[Plan]) -> list[tuple[DiceTerm, int]]:
    """Each plain term that `sized` can become, with its weight."""
    plans = [rounded(plan, upward=False) for plan in sizes]
    if prod(plan.shape.outcomes for plan in plans) > MOST_SIZES:
        raise TooCostly(f"a term can have more than {MOST_SIZES:,} different sizes")
    if sum(plan.cost.seconds for plan in plans) > SECONDS_FOR_SIZES:
        raise TooCostly("the size of a term takes too long to work out")
    histograms = [zip(*execute(plan, silent), strict=True) for plan in plans]
    return [
        (at_size(sized, *(int(size) for size, _ in case)), prod(weight for _, weight in case))
        for case in product(*histograms)
    ]


def plan_sized(sized: SizedTerm, sizes: Sequence[Plan], depth: int) -> Plan:
    cases, cost = [], Estimate()
    for dice, weight in weighted_terms(sized, sizes):
        cases.append((plan_term(dice, depth), weight))
        cost = cost.then(cases[-1][0].cost)
        require_affordable(cost)
    shapes = [plan.shape for plan, _ in cases]
    bits = _denominator_bits(sized, [shape.bits for shape in shapes])
    bits += log2(sum(weight for _, weight in cases))
    low, high = min(shape.low for shape in shapes), max(shape.high for shape in shapes)
    shape = shaped(low, high, 1, bits, sum(each.outcomes for each in shapes))
    mixing = sum(each.outcomes * 4 * product_seconds(bits, each.bits) for each in shapes)
    memory = cost.memory + sum(each.memory for each in shapes) + shape.memory
    whole = Estimate(cost.seconds + mixing, memory + shape.outcomes * TABLE_BYTES)
    share = cost.seconds / whole.seconds

    def work(_: list[Histogram], tick: Tick) -> Histogram:
        histograms, done = [], 0.0
        for plan, _weight in cases:
            start, done = done, done + share * plan.cost.seconds / cost.seconds
            histograms.append(execute(plan, part(tick, start, done)))
        return _mixed(histograms, [weight for _, weight in cases], part(tick, share, 1))

    return planned(shape, whole, work)


def _denominator_bits(sized: SizedTerm, bits: list[float]) -> float:
    """Dice with other sides have other denominators, whose common multiple is longer."""
    if len(sized.sizes) == 1 or sized.counted:
        return max(bits)
    sides = len(sized.dice.faces)
    return min(sum(bits), max(bits) * 1.5 * sides / log2(sides + 1))


def _mixed(histograms: list[Histogram], weights: list[int], tick: Tick) -> Histogram:
    sums = [sum(histogram.weights) for histogram in histograms]
    common = lcm(*sums)
    table: defaultdict[Rational, int] = defaultdict(int)
    for done, (histogram, weight, own) in enumerate(zip(histograms, weights, sums, strict=True)):
        tick(done / len(histograms))
        scale = weight * (common // own)
        for total, ways in zip(*histogram, strict=True):
            table[total] += ways * scale
    return histogram_of_table(table)
