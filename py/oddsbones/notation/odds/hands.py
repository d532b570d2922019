"""The slowest method: enumerate every sorted hand of values that a term can end with.

It is used where no closed form applies, such as a keep, an explosion and then another keep.
`dice.dealing.sorted_hands` cannot serve: here a die may become several, and hands are cut as they
grow.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import inf, log2
from typing import NamedTuple, TypeAlias

from oddsbones.dice.work import STATEMENT, Estimate, Tick, aside, multisets, part, watched
from oddsbones.notation.odds.explosions import chain, chain_cost, chain_size
from oddsbones.notation.single_die import passing, runs_of, weight_of
from oddsbones.notation.tree import DiceTerm, Explode, Keep, Rational, SuccessCount, kept_ranks

Hand: TypeAlias = tuple[Rational, ...]
Hands: TypeAlias = dict[Hand, int]

EVERYTHING = slice(None)


def early_cut(keeps: Sequence[Keep]) -> slice:
    """A first step that keeps one end can apply to every partial hand too, and shrinks them."""
    if not keeps or keeps[0].drop or not keeps[0].number:
        return EVERYTHING
    return slice(-keeps[0].number, None) if keeps[0].highest else slice(keeps[0].number)


def singles(weights: Iterable[tuple[Rational, int]]) -> Hands:
    return {(value,): weight for value, weight in weights}


def joined(parts: Sequence[Hands], cut: slice, tick: Tick) -> Hands:
    hands: Hands = {(): 1}
    for done, others in enumerate(parts):
        stage = part(tick, done / len(parts), (done + 1) / len(parts))
        grown: defaultdict[Hand, int] = defaultdict(int)
        few, many = sorted((hands, others), key=len)
        for hand, weight in watched(few.items(), stage):
            for other, other_weight in watched(many.items(), aside(stage), 256):
                grown[tuple(sorted(hand + other)[cut])] += weight * other_weight
        hands = grown
    return hands


def after_keeps(hands: Hands, keeps: Sequence[Keep], tick: Tick) -> Hands:
    kept: defaultdict[Hand, int] = defaultdict(int)
    for hand, weight in watched(hands.items(), tick, 256):
        ranks = kept_ranks(len(hand), keeps)
        kept[hand[ranks.start : ranks.stop]] += weight
    return kept


def totals_of(hands: Hands, tally: SuccessCount | None, tick: Tick) -> dict[Rational, int]:
    totals: defaultdict[Rational, int] = defaultdict(int)
    for hand, weight in watched(hands.items(), tick, 64):
        totals[sum(map(tally.score, hand) if tally else hand)] += weight
    return totals


def term_hands(dice: DiceTerm, depth: int, later: Sequence[Keep], tick: Tick) -> Hands:
    """The hands that a term leaves, given the keeps that will apply to them `later`."""
    before, explosion, after = dice.around_explosion()
    die = singles((value, weight) for values, weight in runs_of(dice) for value in values)
    depth = dice.extra_rolls(depth)
    cut = early_cut(after or later)
    if explosion is None:
        hands = joined([die] * dice.number, early_cut(before or later), tick)
        return after_keeps(hands, before, aside(tick))
    grow = _grower(dice, die, explosion, depth, cut, aside(tick))
    if before:
        first = joined([die] * dice.number, early_cut(before), aside(tick))
        hands = _exploded(after_keeps(first, before, aside(tick)), grow, cut, tick)
    else:
        hands = joined([_exploded(die, grow, cut, aside(tick))] * dice.number, cut, tick)
    return after_keeps(hands, after, aside(tick))


def _grower(
    dice: DiceTerm, die: Hands, explosion: Explode, depth: int, cut: slice, tick: Tick
) -> Callable[[Rational], Hands]:
    """What a die of a given value becomes once it has had its extra rolls."""
    runs = runs_of(dice)

    def grower(extras: Hands, rolls: int, penalty: int = 0) -> Callable[[Rational], Hands]:
        def grow(value: Rational) -> Hands:
            if not explosion.when.passes(value):
                return {(value - penalty,): weight_of(runs) ** rolls}
            if explosion.compound:
                return {(value + extra,): weight for (extra,), weight in extras.items()}
            return joined([{(value - penalty,): 1}, extras], cut, tick)

        return cache(grow)

    if explosion.compound:
        totals = chain(runs, explosion, None, depth - 1, tick, extra=True)
        return grower(singles(totals.as_dict().items()), depth)
    extras = singles((value - explosion.penalty, weight) for (value,), weight in die.items())
    for rolls in range(1, depth):
        extras = _exploded(die, grower(extras, rolls, explosion.penalty), cut, tick)
    return grower(extras, depth)


def _exploded(hands: Hands, grow: Callable[[Rational], Hands], cut: slice, tick: Tick) -> Hands:
    result: defaultdict[Hand, int] = defaultdict(int)
    for hand, weight in watched(hands.items(), tick):
        for grown, ways in joined(sorted(map(grow, hand), key=len), cut, aside(tick)).items():
            result[grown] += weight * ways
    return result


class HandsBound(NamedTuple):
    """Upper bounds for a set of hands: their number, size, distinct values and cost."""

    hands: float
    size: int
    values: float
    bits: float
    cost: Estimate


def joined_bound(
    parts: Sequence[tuple[HandsBound, int]], cut: slice, values: float, most: float = inf
) -> HandsBound:
    """Join each part as often as its number says, into at most `most` hands of `values`."""
    limit = abs(cut.start or cut.stop or 1 << 30)
    hands, size, bits, seconds, memory = 1.0, 0, 0.0, 0.0, 0.0
    for bound, number in parts:
        size, bits = min(size + bound.size * number, limit), bits + bound.bits * number
        ceiling = min(multisets(values + (bound.size > 1), size), most)
        fewer = min(hands * multisets(bound.hands, max(number - 1, 0)), ceiling)
        hands = min(hands * multisets(bound.hands, number), ceiling)
        stages = number if fewer == ceiling else min(number, 1 + number / bound.hands)
        each = (9 + (size + bound.size) / 3 + bits / 1_000) * STATEMENT
        seconds += bound.cost.seconds + stages * fewer * bound.hands * each
        memory += bound.cost.memory
    seconds += hands * (20 + 2 * size) * STATEMENT
    memory += 2 * hands * (120 + 8 * size + bits / 7.5)
    return HandsBound(hands, size, values, bits, Estimate(seconds, memory))


def term_bound(dice: DiceTerm, depth: int, later: Sequence[Keep]) -> HandsBound:
    before, explosion, after = dice.around_explosion()
    runs = runs_of(dice)
    values = sum(len(run.values) for run in runs)
    die = HandsBound(values, 1, values, log2(weight_of(runs)), Estimate(values * 5 * STATEMENT))
    if explosion is None:
        return _kept_bound(
            joined_bound([(die, dice.number)], early_cut(before or later), values), before
        )
    depth = dice.extra_rolls(depth)
    cut, bits = early_cut(after or later), die.bits * (depth + 1)
    exploding = sum(len(run.values) for run in passing(runs, explosion.when))
    if explosion.compound:
        length = chain_size(runs, explosion, None, depth).length
        spreading = Estimate(exploding * length * 20 * STATEMENT, exploding * length * 200)
        cost = chain_cost(runs, explosion, None, depth).then(spreading)
        grown = HandsBound(length, 1, length, bits, cost)
    else:
        size = min(depth + 1, abs(cut.start or cut.stop or depth + 1))
        hands = multisets(exploding + 1, size) * (values - exploding + 1)
        cost = Estimate(
            depth * (exploding * hands + 3 * values) * 20 * STATEMENT, exploding * hands * 200
        )
        grown = HandsBound(hands, size, values + explosion.penalty, bits, cost)
    kept = len(kept_ranks(dice.number, before))
    # A hand is determined by the first and last roll of each chain, and by the rolls between them.
    ends = multisets(grown.values + 1, kept) * multisets(exploding + 1, kept)
    most = inf if explosion.compound else ends * multisets(exploding + 1, kept * depth)
    result = joined_bound([(grown, kept)], cut, grown.values, most)
    if before:
        first = _kept_bound(joined_bound([(die, dice.number)], early_cut(before), values), before)
        seconds = first.cost.seconds + first.hands * kept * 30 * STATEMENT
        # Each choice of dice that explode is worked out again.
        seconds += result.cost.seconds * 2 * multisets(exploding, kept)
        cost = Estimate(seconds, first.cost.memory + result.cost.memory)
        result = result._replace(bits=first.bits + result.bits, cost=cost)
    return _kept_bound(result, after)


def _kept_bound(bound: HandsBound, keeps: Sequence[Keep]) -> HandsBound:
    size = len(kept_ranks(bound.size, keeps))
    return bound._replace(hands=min(bound.hands, multisets(bound.values + 1, size)), size=size)
