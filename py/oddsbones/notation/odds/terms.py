"""Choose the method for a dice term."""

from collections.abc import Callable
from math import log2
from typing import NamedTuple

from oddsbones.dice.keeping import DiceGroup, fair_highest, kept_total
from oddsbones.dice.keeping_costs import (
    FaceStats,
    fair_highest_cost,
    kept_total_cost,
    plain_faces,
)
from oddsbones.dice.polynomials import Poly, Size
from oddsbones.dice.powers import power, power_cost
from oddsbones.dice.work import HUGE, STATEMENT, Estimate, Tick, aside, list_bytes, multisets, part
from oddsbones.notation.intervals import combined
from oddsbones.notation.odds.arithmetic import fair
from oddsbones.notation.odds.explosions import (
    chain,
    chain_cost,
    chain_extent,
    chain_size,
    counted_alike,
    exploding_worth,
    one_roll,
    scored,
    tallied_worth,
)
from oddsbones.notation.odds.hands import term_bound, term_hands, totals_of
from oddsbones.notation.odds.plans import (
    Plan,
    Shape,
    histogram_of_poly,
    histogram_of_table,
    planned,
    shaped,
)
from oddsbones.notation.odds.zones import explode_then_keep, explode_then_keep_cost
from oddsbones.notation.single_die import ValueRun, extent, passing, runs_of, weight_of
from oddsbones.notation.tree import DiceTerm, Explode, Keep, SuccessCount, kept_ranks


class DiePlan(NamedTuple):
    """How to get the weights of one die with its extra rolls, and what that takes."""

    low: int
    size: Size
    cost: Estimate
    weigh: Callable[[Tick], Poly]

    @property
    def high(self) -> int:
        return self.low + int(self.size.length) - 1


def simplified(dice: DiceTerm, depth: int) -> DiceTerm:
    """The same term without steps that change nothing, so that faster methods apply."""
    if not dice.steps:
        return dice
    before, explosion, after = dice.around_explosion()
    kept = len(kept_ranks(dice.number, before))
    if explosion is None or not depth or not kept:
        before, explosion, after = before + after, None, []
    elif (
        len(kept_ranks(most := _most_dice(kept, explosion, dice.extra_rolls(depth)), after)) == most
    ):
        after = []
    if len(kept_ranks(dice.number, before)) == dice.number:
        before = []
    return dice._replace(steps=(*before, explosion, *after) if explosion else tuple(before))


def _most_dice(number: int, explosion: Explode | None, depth: int) -> int:
    return number * (depth + 1) if explosion and not explosion.compound else number


def dice_at_depth(dice: DiceTerm, depth: int) -> tuple[int, int]:
    """The fewest and the most dice that the term ends with."""
    before, explosion, after = dice.around_explosion()
    kept = len(kept_ranks(dice.number, before))
    most = _most_dice(kept, explosion, dice.extra_rolls(depth))
    return len(kept_ranks(kept, after)), len(kept_ranks(most, after))


def value_extent(dice: DiceTerm, depth: int) -> tuple[int, int]:
    """The least and the most that one of the kept dice can show."""
    explosion, runs = dice.around_explosion()[1], runs_of(dice)
    if explosion and explosion.compound:
        return chain_extent(runs, explosion, dice.extra_rolls(depth))
    low, high = extent(runs)
    return low - (explosion.penalty if explosion else 0), high


def pool_shape(
    left: tuple[int, int], each: tuple[int, int], tally: SuccessCount | None, bits: float
) -> Shape:
    low, high = combined("*", left, (-1 if tally.miss else 0, 1) if tally else each)
    return shaped(low, high, 1, bits)


def one_die(dice: DiceTerm, tally: SuccessCount | None, depth: int) -> DiePlan:
    explosion, runs = dice.around_explosion()[1], runs_of(dice)
    lowest_score = -1 if tally and tally.miss else 0
    if explosion is None:
        low, high = (lowest_score, 1) if tally else extent(runs)
        size = Size(high - low + 1, log2(weight_of(runs)), 2 * len(runs))
        cost = Estimate(size.length * STATEMENT, list_bytes(size.length, 0))
        return DiePlan(low, size, cost, lambda _: one_roll(runs, tally))
    depth, each = dice.extra_rolls(depth), None if explosion.compound else tally
    size, cost = chain_size(runs, explosion, each, depth), chain_cost(runs, explosion, each, depth)
    low = lowest_score * (depth + 1) if each else chain_extent(runs, explosion, depth)[0]
    if tally and not each:
        cost = cost.then(Estimate(size.length * 10 * STATEMENT))
        size = Size(2 - lowest_score, size.bits, 3)
        return DiePlan(
            lowest_score,
            size,
            cost,
            lambda tick: scored(chain(runs, explosion, None, depth, tick), tally),
        )
    return DiePlan(low, size, cost, lambda tick: chain(runs, explosion, each, depth, tick))


def plan_term(term: DiceTerm, depth: int) -> Plan:
    dice = simplified(term, depth)
    runs = runs_of(dice)
    plain = len(runs) == 1 and not dice.tally
    if plain and not dice.steps:
        values = runs[0].values
        return fair(
            dice.number * values.start,
            {len(values): dice.number} if dice.number and len(values) > 1 else {},
        )
    before, explosion, after = dice.around_explosion()
    if not dice_at_depth(dice, depth)[1]:
        return fair(0, {})
    depth = dice.extra_rolls(depth)
    if not explosion and not dice.tally and _is_sparse(dice, runs):
        return _by_hands(dice, depth)
    if not before and not after:
        return _all_dice(dice, depth)
    if explosion and before and after:
        return _by_hands(dice, depth)
    if explosion and after and not explosion.compound:
        if explosion.penalty or explosion.when.relation == "<>":  # The zones would overlap.
            return _by_hands(dice, depth)
        return _extra_dice_then_keep(dice, explosion, after, depth)
    ranks = kept_ranks(dice.number, before or after)
    if explosion and before:
        return _keep_then_explode(dice, explosion, ranks, depth)
    if plain and not explosion and (ranks.start == 0 or ranks.stop == dice.number):
        return _fair_keep(runs[0].values, dice.number, ranks)
    return plan_lots([dice], ranks, dice.tally, depth)


def _is_sparse(dice: DiceTerm, runs: list[ValueRun]) -> bool:
    """Whether custom faces lie so far apart that there are fewer hands than totals."""
    if isinstance(dice.faces, range):
        return False
    low, high = extent(runs)
    return 10 * multisets(len(runs), dice.number) < high - low


def _from_poly(shape: Shape, cost: Estimate, weigh: Callable[[Tick], Poly]) -> Plan:
    return planned(shape, cost, lambda _, tick: histogram_of_poly(weigh(tick)))


def _all_dice(dice: DiceTerm, depth: int) -> Plan:
    die, number = one_die(dice, dice.tally, depth), dice.number
    cost = die.cost.then(power_cost(die.size, number))
    share = die.cost.seconds / cost.seconds
    return _from_poly(
        shaped(die.low * number, die.high * number, 1, die.size.bits * number),
        cost,
        lambda tick: power(die.weigh(part(tick, 0, share)), number, part(tick, share, 1)),
    )


def _fair_keep(values: range, number: int, ranks: range) -> Plan:
    sides, kept = len(values), len(ranks)
    shape = shaped(kept * values[0], kept * values[-1], 1, number * log2(sides))

    def weigh(tick: Tick) -> Poly:
        weights = fair_highest(sides, number, kept, tick)
        return Poly(kept * values[0], weights if ranks.stop == number else weights[::-1])

    return _from_poly(shape, fair_highest_cost(sides, number, kept), weigh)


def plan_lots(terms: list[DiceTerm], ranks: range, tally: SuccessCount | None, depth: int) -> Plan:
    """Keep among a fixed number of independent dice, which may compound."""
    dice = [one_die(term, None, depth) for term in terms]
    numbers = [term.number for term in terms]
    low, high = min(die.low for die in dice), max(die.high for die in dice)
    bits = sum(die.size.bits * number for die, number in zip(dice, numbers, strict=True))
    shape = pool_shape((len(ranks), len(ranks)), (low, high), tally, bits)
    if tally and not any(term.around_explosion()[1] for term in terms):
        groups = [DiceGroup(counted_alike(runs_of(term), tally), term.number) for term in terms]
        values = len({value for group in groups for value in group.weights})
        cost = kept_total_cost(numbers, ranks, plain_faces(values, 2, True), bits)
        worth = tallied_worth(tally)
        return _from_poly(shape, cost, lambda tick: kept_total(groups, ranks, worth, tick))
    span = min(high - low, HUGE)
    faces = plain_faces(min(span + 1, sum(die.size.length for die in dice)), span, bool(tally))
    cost = kept_total_cost(numbers, ranks, faces, bits)
    for die in dice:
        cost = cost.then(die.cost)

    def weigh(tick: Tick) -> Poly:
        tables = [die.weigh(aside(tick)).as_dict() for die in dice]
        return kept_total(list(map(DiceGroup, tables, numbers)), ranks, tallied_worth(tally), tick)

    return _from_poly(shape, cost, weigh)


def _keep_then_explode(dice: DiceTerm, explosion: Explode, ranks: range, depth: int) -> Plan:
    runs, die, kept = runs_of(dice), one_die(dice, dice.tally, depth), len(ranks)
    bits = (dice.number + kept * depth) * log2(weight_of(runs))
    values = sum(len(run.values) for run in runs)
    exploding = sum(len(run.values) for run in passing(runs, explosion.when))
    compounding = explosion.compound and dice.tally
    classes = min(values, 7 + (exploding if compounding else 0)) if dice.tally else values
    faces = FaceStats(
        values, classes, die.size.length, 1 + die.size.length * min(exploding / classes, 1)
    )
    cost = die.cost.then(kept_total_cost([dice.number], ranks, faces, bits))
    if compounding:
        cost = cost.then(die.cost.times(exploding))

    def weigh(tick: Tick) -> Poly:
        worth = exploding_worth(runs, explosion, dice.tally, depth, aside(tick))
        return kept_total(
            [DiceGroup(one_roll(runs, None).as_dict(), dice.number)], ranks, worth, tick
        )

    return _from_poly(shaped(die.low * kept, die.high * kept, 1, bits), cost, weigh)


def _term_shape(dice: DiceTerm, depth: int) -> Shape:
    bits = dice.number * (depth + 1) * log2(weight_of(runs_of(dice)))
    return pool_shape(dice_at_depth(dice, depth), value_extent(dice, depth), dice.tally, bits)


def _extra_dice_then_keep(
    dice: DiceTerm, explosion: Explode, keeps: list[Keep], depth: int
) -> Plan:
    runs, number, when = runs_of(dice), dice.number, explosion.when
    return _from_poly(
        _term_shape(dice, depth),
        explode_then_keep_cost(runs, number, when, keeps, bool(dice.tally), depth),
        lambda tick: explode_then_keep(runs, number, when, keeps, dice.tally, depth, tick),
    )


def _by_hands(dice: DiceTerm, depth: int) -> Plan:
    shape, bound = _term_shape(dice, depth), term_bound(dice, depth, [])
    return planned(
        shape._replace(outcomes=min(shape.outcomes, int(bound.hands) + 1)),
        bound.cost,
        lambda _, tick: histogram_of_table(
            totals_of(term_hands(dice, depth, [], tick), dice.tally, aside(tick))
        ),
    )
