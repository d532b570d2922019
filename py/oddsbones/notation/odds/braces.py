"""Choose the method for braces: a pool of single dice, or a choice among totals."""

from collections import Counter
from math import prod

from oddsbones.dice.keeping import DiceGroup, face_value, kept_total
from oddsbones.dice.keeping_costs import kept_total_cost, plain_faces
from oddsbones.dice.polynomials import Poly
from oddsbones.dice.work import HUGE, Estimate, Tick, aside, multisets
from oddsbones.notation.intervals import pooled_dice
from oddsbones.notation.odds.arithmetic import FRACTION_SECONDS, added, fair, mapped
from oddsbones.notation.odds.hands import (
    Hands,
    HandsBound,
    after_keeps,
    early_cut,
    joined,
    joined_bound,
    singles,
    term_bound,
    term_hands,
    totals_of,
)
from oddsbones.notation.odds.plans import (
    Histogram,
    Plan,
    Shape,
    common_spacing,
    grid_table,
    histogram_of_poly,
    histogram_of_table,
    histogram_on_grid,
    planned,
    points,
    shaped,
)
from oddsbones.notation.odds.terms import (
    dice_at_depth,
    plan_lots,
    plan_term,
    pool_shape,
    simplified,
    value_extent,
)
from oddsbones.notation.tree import Braces, DiceTerm, Explode, kept_ranks


def plan_pool(braces: Braces, depth: int) -> Plan:
    terms = [simplified(dice, depth) for dice in pooled_dice(braces)]
    terms = [dice for dice in terms if dice_at_depth(dice, depth)[1]]
    fewest, most = (sum(dice_at_depth(dice, depth)[end] for dice in terms) for end in (0, 1))
    ranks = kept_ranks(most, braces.keeps)
    if not ranks:
        return fair(0, {})
    if len(ranks) == most:
        return added([plan_term(dice._replace(tally=braces.tally), depth) for dice in terms])
    if all(isinstance(step, Explode) for dice in terms for step in dice.steps):
        terms = _gathered(terms)
    if len(terms) == 1:
        steps = terms[0].steps + braces.keeps
        return plan_term(terms[0]._replace(steps=steps, tally=braces.tally), depth)
    if all(isinstance(step, Explode) and step.compound for dice in terms for step in dice.steps):
        return plan_lots(terms, ranks, braces.tally, depth)
    parts = [(term_bound(dice, depth, braces.keeps), 1) for dice in terms]
    bound = joined_bound(parts, early_cut(braces.keeps), _distinct_values(terms, depth))
    lows, highs = zip(*(value_extent(dice, depth) for dice in terms), strict=True)
    left = len(kept_ranks(fewest, braces.keeps)), len(ranks)

    def work(_: list[Histogram], tick: Tick) -> Histogram:
        hands = [term_hands(dice, depth, braces.keeps, aside(tick)) for dice in terms]
        return _histogram_of_hands(braces, hands, tick)

    shape = pool_shape(left, (min(lows), max(highs)), braces.tally, bound.bits)
    return planned(shape, bound.cost, work)


def _gathered(terms: list[DiceTerm]) -> list[DiceTerm]:
    """One term for each kind of die."""
    numbers: Counter[DiceTerm] = Counter()
    for dice in terms:
        numbers[dice._replace(number=1)] += dice.number
    return [dice._replace(number=number) for dice, number in numbers.items()]


def _distinct_values(terms: list[DiceTerm], depth: int) -> int:
    lows, highs = zip(*(value_extent(dice, depth) for dice in terms), strict=True)
    return points(max(highs) - min(lows), 1)


def _histogram_of_hands(braces: Braces, parts: list[Hands], tick: Tick) -> Histogram:
    hands = after_keeps(joined(parts, early_cut(braces.keeps), tick), braces.keeps, aside(tick))
    return histogram_of_table(totals_of(hands, braces.tally, aside(tick)))


def plan_choice(braces: Braces, parts: list[Plan]) -> Plan:
    ranks, tally = kept_ranks(len(parts), braces.keeps), braces.tally
    if not ranks:
        return fair(0, {})
    if len(ranks) == len(parts):
        if tally:
            parts = [mapped(plan, shaped(-1, 1, 1, plan.shape.bits), tally.score) for plan in parts]
        return added(parts)
    plans = list(dict(zip(braces.members, parts, strict=True)).values())
    choice = _MemberChoice(braces, plans, list(Counter(braces.members).values()), ranks)
    if tally or len(ranks) == 1:
        return choice.by_order()
    return min(choice.on_grid(), choice.by_hands(), key=lambda plan: plan.cost)


class _MemberChoice:
    """A keep among members' totals. `plans[i]` is the plan of `numbers[i]` equal members."""

    def __init__(self, braces: Braces, plans: list[Plan], numbers: list[int], ranks: range) -> None:
        self.braces, self.plans, self.numbers, self.ranks = braces, plans, numbers, ranks
        shapes = [plan.shape for plan in plans]
        self.low = min(shape.low for shape in shapes)
        self.high = max(shape.high for shape in shapes)
        offsets = [shape.low - self.low for shape in shapes]
        self.spacing = common_spacing(*offsets, *(shape.spacing for shape in shapes))
        self.points = points(self.high - self.low, self.spacing)
        self.outcomes = sum(shape.outcomes for shape in shapes)
        self.values = min(self.points, self.outcomes)
        self.bits = sum(shape.bits * n for shape, n in zip(shapes, numbers, strict=True))
        self.whole = all(shape.whole for shape in shapes)

    def shape(self) -> Shape:
        kept = len(self.ranks)
        if self.braces.tally:
            return pool_shape((kept, kept), (0, 0), self.braces.tally, self.bits)
        most = min(
            multisets(self.values, kept) + 1,
            prod(plan.shape.outcomes**n for plan, n in zip(self.plans, self.numbers, strict=True)),
            HUGE,
        )
        return shaped(kept * self.low, kept * self.high, self.spacing, self.bits, int(most))

    def keeping_cost(self, span: int) -> Estimate:
        faces = plain_faces(self.values, span, bool(self.braces.tally))
        sorting = Estimate(0 if self.whole else self.outcomes * 10 * FRACTION_SECONDS)
        return kept_total_cost(self.numbers, self.ranks, faces, self.bits).then(sorting)

    def by_order(self) -> Plan:
        """Nothing is added up, so each total can be replaced by its rank among all the totals."""
        tally = self.braces.tally

        def work(histograms: list[Histogram], tick: Tick) -> Histogram:
            totals = sorted({total for histogram in histograms for total in histogram.totals})
            ranks = {total: rank for rank, total in enumerate(totals)}
            tables = [
                dict(zip(map(ranks.__getitem__, histogram.totals), histogram.weights, strict=True))
                for histogram in histograms
            ]
            groups = list(map(DiceGroup, tables, self.numbers))
            if tally:
                return histogram_of_poly(
                    kept_total(
                        groups, self.ranks, lambda rank: Poly(tally.score(totals[rank]), [1]), tick
                    )
                )
            kept = kept_total(groups, self.ranks, face_value, tick).as_dict()
            return Histogram([totals[rank] for rank in kept], list(kept.values()))

        return planned(self.shape(), self.keeping_cost(self.values), work, self.plans)

    def on_grid(self) -> Plan:
        """Totals that are evenly spaced act as the faces of dice."""
        spacing = self.spacing or 1

        def work(histograms: list[Histogram], tick: Tick) -> Histogram:
            tables = [
                grid_table(histogram, self.low, spacing, aside(tick)) for histogram in histograms
            ]
            kept = kept_total(
                list(map(DiceGroup, tables, self.numbers)), self.ranks, face_value, tick
            )
            return histogram_on_grid(
                len(self.ranks) * self.low + kept.low * spacing, spacing, kept.weights
            )

        return planned(self.shape(), self.keeping_cost(self.points), work, self.plans)

    def by_hands(self) -> Plan:
        def work(histograms: list[Histogram], tick: Tick) -> Histogram:
            members = [singles(zip(*histogram, strict=True)) for histogram in histograms]
            groups = zip(members, self.numbers, strict=True)
            return _histogram_of_hands(
                self.braces, [hands for hands, n in groups for _ in range(n)], tick
            )

        shapes = [plan.shape for plan in self.plans]
        bounds = [
            HandsBound(shape.outcomes, 1, shape.outcomes, shape.bits, Estimate())
            for shape in shapes
        ]
        parts = list(zip(bounds, self.numbers, strict=True))
        cost = joined_bound(parts, early_cut(self.braces.keeps), self.values).cost
        return planned(self.shape(), cost.times(1 if self.whole else 20), work, self.plans)
