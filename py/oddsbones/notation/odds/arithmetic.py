"""Plans for sums, products, quotients and rounding."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from math import ceil, floor, log2
from operator import floordiv
from typing import Any

from oddsbones.dice.polynomials import Poly, Size, convolve, convolve_cost, from_dict
from oddsbones.dice.powers import fair_sum, fair_sum_cost
from oddsbones.dice.work import (
    STATEMENT,
    Estimate,
    Tick,
    aside,
    pass_seconds,
    product_seconds,
    watched,
)
from oddsbones.notation.intervals import ENDLESS, combined
from oddsbones.notation.odds.plans import (
    Histogram,
    Plan,
    Shape,
    common_spacing,
    grid_table,
    histogram_of_table,
    histogram_on_grid,
    planned,
    points,
    shaped,
)
from oddsbones.notation.tree import FUNCTIONS, OPERATORS, Rational

FRACTION_SECONDS = 30 * STATEMENT
TABLE_BYTES = 90


def fair(low: Rational, sides: Mapping[int, int]) -> Plan:
    """A sum of fair dice whose least total is `low`. With no dice it is a constant."""
    span = sum([(faces - 1) * number for faces, number in sides.items()])
    bits = sum([number * log2(faces) for faces, number in sides.items()])
    shape = Shape(low, low + span, 1 if span else 0, span + 1, bits)
    cost = fair_sum_cost(sides, span + 1, bits).then(_filling(shape))
    plan = planned(shape, cost, lambda _, tick: histogram_on_grid(low, 1, fair_sum(sides, tick)))
    return Plan(shape, plan.cost, plan.steps, sides)


def added(plans: Sequence[Plan]) -> Plan:
    """All the fair dice go into one recurrence. The other terms are added smallest first."""
    low: Rational = 0
    sides: Counter[int] = Counter()
    others = []
    for plan in plans:
        if plan.sides is None:
            others.append(plan)
        else:
            low += plan.shape.low
            sides.update(plan.sides)
    if low or sides or not others:
        others.append(fair(low, sides))
    return reduce(_sum, sorted(others, key=lambda plan: plan.shape.outcomes))


def negated(plan: Plan) -> Plan:
    shape = plan.shape
    if plan.sides is not None:
        return fair(-shape.high, plan.sides)
    return mapped(plan, shape._replace(low=-shape.high, high=-shape.low), FUNCTIONS["-"])


def rounded(plan: Plan, upward: bool) -> Plan:
    if plan.shape.whole:
        return plan
    function = ceil if upward else floor
    low, high, _, outcomes, bits = plan.shape
    if plan.sides is not None:
        return fair(function(low), plan.sides)
    return mapped(plan, shaped(function(low), function(high), 1, bits, outcomes), function)


def nearest(plan: Plan) -> Plan:
    """A half rounds up."""
    return plan if plan.shape.whole else rounded(added([plan, fair(Fraction(1, 2), {})]), False)


def absolute(plan: Plan) -> Plan:
    low, high, spacing, outcomes, bits = plan.shape
    if low >= 0 or high <= 0:
        return plan if low >= 0 else negated(plan)
    shape = shaped(0, max(-low, high), common_spacing(low, spacing), bits, outcomes)
    return mapped(plan, shape, FUNCTIONS["abs"])


def mapped(plan: Plan, shape: Shape, function: Callable[[Any], Rational]) -> Plan:
    def work(histograms: list[Histogram], tick: Tick) -> Histogram:
        table: defaultdict[Rational, int] = defaultdict(int)
        for total, weight in zip(
            watched(histograms[0].totals, tick, 256), histograms[0].weights, strict=True
        ):
            table[function(total)] += weight
        return histogram_of_table(table)

    each = 6 * pass_seconds(shape.bits / 6) + (0 if plan.shape.whole else FRACTION_SECONDS)
    return planned(shape, Estimate(plan.shape.outcomes * each).then(_sorting(shape)), work, [plan])


def multiplied(left: Plan, right: Plan) -> Plan:
    one, other = left.shape, right.shape
    if left.sides == right.sides == {}:
        return fair(one.low * other.low, {})
    spacing = None
    if one.spacing is not None and other.spacing is not None:
        crossed = one.low * other.spacing, other.low * one.spacing, one.spacing * other.spacing
        spacing = common_spacing(*crossed)
    low, high = combined("*", (one.low, one.high), (other.low, other.high))
    shape = shaped(low, high, spacing, one.bits + other.bits, one.outcomes * other.outcomes)
    return _pairwise(left, right, shape, OPERATORS["*"])


def divided(left: Plan, right: Plan, floored: bool) -> Plan:
    """`floored` says that the quotient is rounded down next, so that it needs no fractions."""
    one, other = left.shape, right.shape
    if right.sides == {} and (left.sides == {} or not floored):
        return multiplied(left, fair(Fraction(1, other.low), {}))
    ends = other.low, other.high
    if other.low <= 0 <= other.high:
        least = common_spacing(other.low, other.spacing) or Fraction(1, ENDLESS)
        ends = -least, least
    low, high = combined("/", (one.low, one.high), ends)
    bits, most = one.bits + other.bits, one.outcomes * other.outcomes
    if floored:
        return _pairwise(left, right, shaped(floor(low), floor(high), 1, bits, most), floordiv)
    return _pairwise(left, right, shaped(low, high, None, bits, most), OPERATORS["/"])


def _sum(left: Plan, right: Plan) -> Plan:
    one, other = left.shape, right.shape
    spacing = common_spacing(one.spacing, other.spacing)
    low, high, bits = one.low + other.low, one.high + other.high, one.bits + other.bits
    shape = shaped(low, high, spacing, bits, one.outcomes * other.outcomes)
    pairwise = _pairwise(left, right, shape, OPERATORS["+"])
    if not spacing:
        return pairwise

    def work(histograms: list[Histogram], tick: Tick) -> Histogram:
        first, second = (_on_grid(histogram, spacing, aside(tick)) for histogram in histograms)
        start = histograms[0].totals[0] + histograms[1].totals[0]
        return histogram_on_grid(start, spacing, convolve(first, second, tick).weights)

    cost = convolve_cost(_size(left, spacing), _size(right, spacing))
    cost = cost.then(_filling(one)).then(_filling(other)).then(_filling(shape))
    return min(pairwise, planned(shape, cost, work, [left, right]), key=lambda plan: plan.cost)


def _size(plan: Plan, spacing: Rational) -> Size:
    shape = plan.shape
    length = points(shape.high - shape.low, spacing)
    flat = plan.sides is not None and sum(plan.sides.values()) == 1 and spacing == 1
    return Size(length, shape.bits, 2 if flat else min(length, 2 * shape.outcomes))


def _on_grid(histogram: Histogram, spacing: Rational, tick: Tick) -> Poly:
    if isinstance(histogram.totals, range) and histogram.totals.step == spacing:
        return Poly(0, histogram.weights)
    return from_dict(grid_table(histogram, histogram.totals[0], spacing, tick))


def _pairwise(
    left: Plan, right: Plan, shape: Shape, operator: Callable[[Any, Any], Rational]
) -> Plan:
    def work(histograms: list[Histogram], tick: Tick) -> Histogram:
        table: defaultdict[Rational, int] = defaultdict(int)
        pairs = product(*(zip(*histogram, strict=True) for histogram in histograms))
        counter = watched(range(len(histograms[0].totals) * len(histograms[1].totals)), tick, 256)
        for _, ((one, weight), (other, other_weight)) in zip(counter, pairs, strict=True):
            table[operator(one, other)] += weight * other_weight
        return histogram_of_table(table)

    one, other = left.shape, right.shape
    each = product_seconds(one.bits, other.bits) + pass_seconds(shape.bits) + 6 * STATEMENT
    if not (one.whole and other.whole and shape.whole):
        each += 2 * FRACTION_SECONDS
    sorting = _sorting(shape)
    seconds = one.outcomes * other.outcomes * each + sorting.seconds
    memory = (one.outcomes + other.outcomes) * TABLE_BYTES + sorting.memory
    return planned(shape, Estimate(seconds, memory), work, [left, right])


def _sorting(shape: Shape) -> Estimate:
    comparisons = 2 if shape.spacing else log2(shape.outcomes + 1)
    each = STATEMENT if shape.whole else FRACTION_SECONDS / 2
    digits = max(-shape.low, shape.high).numerator.bit_length()
    memory = shape.memory + shape.outcomes * (TABLE_BYTES + min(digits, 4_000) / 7.5)
    return Estimate(shape.outcomes * comparisons * each, memory)


def _filling(shape: Shape) -> Estimate:
    """The cost of moving totals to or from a grid."""
    if shape.whole:
        return Estimate(shape.outcomes * STATEMENT / 4)
    return Estimate(shape.outcomes * 2 * FRACTION_SECONDS, shape.memory)
