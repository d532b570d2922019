"""A plan holds the steps that compute a histogram, with estimates of its size and cost."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import compress
from math import gcd
from typing import NamedTuple, TypeAlias

from oddsbones.dice.polynomials import Poly
from oddsbones.dice.work import HUGE, Estimate, Tick, list_bytes, part, watched
from oddsbones.notation.limits import MAX_MEGABYTES, MAX_OUTCOMES, MAX_SECONDS, TooCostly
from oddsbones.notation.tree import Rational

STEP_SECONDS = 2e-5
FRACTION_BYTES = 120


class Histogram(NamedTuple):
    """Ascending totals with their positive weights."""

    totals: Sequence[Rational]
    weights: list[int]


Work: TypeAlias = Callable[[list[Histogram], Tick], Histogram]


class Shape(NamedTuple):
    """Bounds on a histogram. If `spacing` is known, its totals are `low` plus multiples of it."""

    low: Rational
    high: Rational
    spacing: Rational | None
    outcomes: int
    bits: float

    @property
    def whole(self) -> bool:
        return self.spacing is not None and self.spacing.denominator == self.low.denominator == 1

    @property
    def memory(self) -> float:
        return list_bytes(self.outcomes, self.bits) + self.outcomes * FRACTION_BYTES * (
            not self.whole
        )


class PlanStep(NamedTuple):
    """Work that replaces the last `inputs` histograms on a stack with one."""

    inputs: int
    seconds: float
    work: Work


class Plan(NamedTuple):
    """If the plan is a sum of fair dice, `sides` counts those with each number of sides."""

    shape: Shape
    cost: Estimate
    steps: tuple[PlanStep, ...]
    sides: Mapping[int, int] | None = None


def shaped(
    low: Rational, high: Rational, spacing: Rational | None, bits: float, most: int = HUGE
) -> Shape:
    """A shape with at most `most` outcomes, or fewer if its spacing leaves no room for them."""
    if low == high:
        return Shape(low, high, 0, 1, bits)
    return Shape(low, high, spacing, min(most, points(high - low, spacing)), bits)


def points(span: Rational, spacing: Rational | None) -> int:
    if spacing is None:
        return HUGE
    return min(span // spacing + 1, HUGE) if spacing else 1


def common_spacing(*spacings: Rational | None) -> Rational | None:
    common: Rational = 0
    for spacing in spacings:
        if spacing is None:
            return None
        top = gcd(common.numerator * spacing.denominator, spacing.numerator * common.denominator)
        bottom = common.denominator * spacing.denominator
        common = Fraction(top, bottom) if top % bottom else top // bottom
    return common


def planned(shape: Shape, cost: Estimate, work: Work, inputs: Sequence[Plan] = ()) -> Plan:
    """The plan that runs `inputs`, and then `work` on their results."""
    own = cost.seconds + STEP_SECONDS
    seconds, held, peak = own, 0.0, 0.0
    steps: list[PlanStep] = []
    for plan in inputs:
        seconds += plan.cost.seconds
        peak = max(peak, held + plan.cost.memory)
        held += plan.shape.memory
        steps += plan.steps
    if shape.outcomes > MAX_OUTCOMES:
        raise TooCostly(f"it can have more than {MAX_OUTCOMES:,} different results")
    return Plan(
        shape,
        Estimate(seconds, max(peak, held + cost.memory)),
        (*steps, PlanStep(len(inputs), own, work)),
    )


def require_affordable(cost: Estimate) -> None:
    if cost.seconds > MAX_SECONDS:
        raise TooCostly(f"they would take more than {MAX_SECONDS} seconds to work out")
    if cost.memory > MAX_MEGABYTES * 2**20:
        raise TooCostly(f"they would need more than {MAX_MEGABYTES} MB of memory")


def execute(plan: Plan, tick: Tick) -> Histogram:
    stack: list[Histogram] = []
    done = 0.0
    for inputs, seconds, work in plan.steps:
        stage = part(tick, done / plan.cost.seconds, (done + seconds) / plan.cost.seconds)
        stage(0)
        start = len(stack) - inputs
        stack[start:] = [work(stack[start:], stage)]
        done += seconds
    return stack[0]


def histogram_of_poly(poly: Poly) -> Histogram:
    return histogram_on_grid(poly.low, 1, poly.weights)


def histogram_on_grid(low: Rational, spacing: Rational, weights: list[int]) -> Histogram:
    """The histogram of `low`, `low + spacing`, and so on, without the weights that are 0."""
    if low.denominator == spacing.denominator == 1:
        totals = range(int(low), int(low + spacing * len(weights)), int(spacing))
        if all(weights):
            return Histogram(totals, weights)
        return Histogram(list(compress(totals, weights)), list(filter(None, weights)))
    indexes = compress(range(len(weights)), weights)
    return Histogram([low + spacing * index for index in indexes], list(filter(None, weights)))


def histogram_of_table(table: Mapping[Rational, int]) -> Histogram:
    totals = sorted(table)
    return Histogram(totals, [table[total] for total in totals])


def grid_table(
    histogram: Histogram, low: Rational, spacing: Rational, tick: Tick
) -> dict[int, int]:
    """The weights by how many times `spacing` each total lies above `low`."""
    pairs = zip(watched(histogram.totals, tick, 256), histogram.weights, strict=True)
    return {(total - low) // spacing: weight for total, weight in pairs}
