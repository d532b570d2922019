"""The total of the dice that a keep leaves, without going through every throw.

A keep from one end has a threshold: the face of the last die kept. Some number j of dice beat
it, enough tie with it, and the rest fall short. Summing over thresholds and j counts each throw
once. Polynomials are packed into integers, one weight every `width` bytes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby
from math import prod
from operator import sub
from typing import NamedTuple, TypeAlias

from oddsbones.notation.odds.polynomials import Poly, long_product, pack, unpack, width_for
from oddsbones.notation.odds.work import Tick, aside, watched

# What a kept die adds to the total, given its value. The weights have the same sum for each.
Worth: TypeAlias = Callable[[int], Poly]


class Lot(NamedTuple):
    """A number of dice that are alike."""

    table: dict[int, int]
    number: int


class Face(NamedTuple):
    """A value's weight in each lot, and its packed worth, which is `factor << shift`."""

    weights: tuple[int, ...]
    factor: int
    shift: int


def face_value(value: int) -> Poly:
    return Poly(value, [1])


def binomials(size: int, terms: int) -> list[int]:
    """C(size, 0), C(size, 1), and so on: `terms` of them."""
    return list(accumulate(range(1, terms), lambda ways, i: ways * (size - i + 1) // i, initial=1))


def fair_highest(sides: int, number: int, kept: int, tick: Tick) -> list[int]:
    """The weights of the highest `kept` of `number` fair dice.

    The j dice that beat a threshold with m faces above it give x^j (1 − x^m)^j / (1 − x)^j. The
    numerators are sparse, and all thresholds share each division, which is a running sum.
    """
    spare = number - kept
    series = [0] * (kept * sides)
    tails = [(below + 1) ** spare for below in watched(range(sides), aside(tick), 64)]
    too_many = [below * tail for below, tail in enumerate([0 if spare else 1, *tails[:-1]])]
    choices, edge = binomials(number, kept), 1
    for tied, above in enumerate(reversed(range(kept)), 1):
        signed = [ways * choices[above] for ways in binomials(above, above + 1)]
        signed[1::2] = [-ways for ways in signed[1::2]]
        for below in range(sides):
            if not below & 63 or above > 7:
                tick(1 - ((above + 1 - below / sides) / kept) ** 2)
            tail = tails[below] = (below + 1) * tails[below] - edge * too_many[below]
            at, stride = kept * below + above, sides - 1 - below
            for ways in signed:
                series[at] += ways * tail
                at += stride
        edge = edge * (spare + tied) // tied
        if above:
            series = list(accumulate(series))
    return series[: kept * (sides - 1) + 1]


def kept_total(lots: Sequence[Lot], ranks: range, worth: Worth, tick: Tick) -> Poly:
    """The total worth of the dice at `ranks`, counted from the lowest. Some must be kept."""
    numbers, kept = [lot.number for lot in lots], len(ranks)
    over = sum(numbers) - ranks.stop
    # Start at the end that drops fewer dice. Mirroring the worths keeps early integers short.
    downward, skipped = over <= ranks.start, min(over, ranks.start)
    classes = list(_classes(lots, worth, downward, aside(tick)))
    low = min(poly.low for _, poly in classes)
    high = max(poly.high for _, poly in classes)
    totals = [sum(lot.table.values()) for lot in lots]
    if kept == 1 and not skipped:
        return Poly(low, _first(classes, totals, numbers, range(low, high + 1), tick))
    width = width_for(prod(map(pow, totals, numbers)) * sum(classes[0][1].weights) ** kept)
    faces = [
        Face(
            weights,
            pack(poly.weights[:: -1 if downward else 1], width, aside(tick)),
            8 * width * (high - poly.high if downward else poly.low - low),
        )
        for weights, poly in classes
    ]
    if skipped:
        packed = _middle(faces, totals, numbers, range(skipped, skipped + kept), tick)
    elif len(lots) == 1:
        packed = _alike(faces, totals[0], numbers[0], kept, tick)
    else:
        packed = _mixed(faces, totals, numbers, kept, tick)
    weights = unpack(packed, width, kept * (high - low) + 1, aside(tick))
    return Poly(kept * low, weights[::-1] if downward else weights)


def _classes(
    lots: Sequence[Lot], worth: Worth, downward: bool, tick: Tick
) -> Iterator[tuple[tuple[int, ...], Poly]]:
    """Weights and worths in order. Neighbours of equal worth need not be told apart."""
    values = sorted({value for lot in lots for value in lot.table}, reverse=downward)
    for poly, group in groupby(watched(values, tick, 16), worth):
        rows = [[lot.table.get(value, 0) for lot in lots] for value in group]
        yield tuple(map(sum, zip(*rows, strict=True))), poly


def _first(
    classes: list[tuple[tuple[int, ...], Poly]],
    left: list[int],
    numbers: list[int],
    span: range,
    tick: Tick,
) -> list[int]:
    """One die is kept: no die beats its face, but not all fall short of it."""
    result = [0] * len(span)
    before = prod(map(pow, left, numbers))
    for weights, poly in watched(classes, tick):
        left = list(map(sub, left, weights))
        after = prod(map(pow, left, numbers))
        for at, weight in enumerate(poly.weights, poly.low - span.start):
            result[at] += (before - after) * weight
        before = after
    return result


def _alike(faces: list[Face], left: int, number: int, kept: int, tick: Tick) -> int:
    """One lot. `powers[j]` is the worth of j dice that beat the threshold."""
    spare, choices, still = number - kept, binomials(number, kept), aside(tick)
    powers, total = [1] + [0] * (kept - 1), 0
    for (weight,), factor, shift in watched(faces, tick):
        # Among the other dice, `tail` weighs the throws where at most `spare` fall short.
        tail, too_many = left**spare, (left - weight) ** (spare + 1)
        tails = []
        for tied in range(1, kept + 1):
            tail = left * tail - too_many
            too_many = too_many * weight * (spare + tied) // tied
            tails.append(tail)
        left -= weight
        result = 0
        for ways, tail, beating in zip(choices, reversed(tails), powers, strict=True):
            result += long_product(ways * tail, beating, still)
            result = long_product(result, factor, still) << shift
        total += result
        # The face now joins those that beat the threshold: a binomial expansion, in place.
        joining = weight * factor
        for first in range(1, kept if left else 0):
            for above in range(kept - 1, first - 1, -1):
                powers[above] += long_product(powers[above - 1], joining, still) << shift
    return total


def _mixed(faces: list[Face], left: list[int], numbers: list[int], kept: int, tick: Tick) -> int:
    """Several lots. Fewer than `kept` dice beat the threshold, but not fewer reach it."""
    still, total = aside(tick), 0
    beating = [0] * len(numbers)
    before = _series(beating, left, numbers, kept, still)
    for weights, factor, shift in watched(faces, tick):
        beating = [
            a + (weight * factor << shift) for a, weight in zip(beating, weights, strict=True)
        ]
        left = list(map(sub, left, weights))
        after = _series(beating, left, numbers, kept, still)
        result = 0
        for difference in map(sub, before, after):
            result = long_product(result + difference, factor, still) << shift
        total, before = total + result, after
    return total


def _series(
    beating: list[int], left: list[int], numbers: list[int], kept: int, tick: Tick
) -> list[int]:
    """For each j below `kept`, the worth of the throws where exactly j dice beat a threshold."""
    series = [1] + [0] * (kept - 1)
    for worth, others, number in zip(beating, left, numbers, strict=True):
        product, worths = [0] * kept, 1
        for above, ways in enumerate(binomials(number, min(number + 1, kept) if worth else 1)):
            worths = long_product(worths, worth, tick) if above else 1
            term = long_product(ways * others ** (number - above), worths, tick)
            for earlier in range(kept - above if term else 0):
                if series[earlier]:
                    product[earlier + above] += long_product(series[earlier], term, tick)
        series = product
    return series


def _middle(
    faces: list[Face], totals: list[int], numbers: list[int], ranks: range, tick: Tick
) -> int:
    """Dice are dropped at both ends. Deal them out face by face, tracking how many remain."""
    size, left, still, total = sum(numbers), list(totals), aside(tick), 0
    states = {tuple(numbers): 1}
    for weights, factor, shift in watched(faces, tick):
        factors = [1]
        for _ in ranks:
            factors.append(long_product(factors[-1], factor, still))
        for lot, weight in enumerate(weights):
            if not weight:
                continue
            left[lot] -= weight
            following: defaultdict[tuple[int, ...], int] = defaultdict(int)
            for remaining, packed in states.items():
                dealt, here = size - sum(remaining), remaining[lot]
                first = max(dealt, ranks.start)
                # Once the last kept die is dealt, the other dice may fall anywhere below.
                finishing, ways = (left[lot] + weight) ** here, 1
                for taken in range(min(here + 1, ranks.stop - dealt)):
                    finishing -= ways * left[lot] ** (here - taken)
                    kept = max(dealt + taken - first, 0)
                    rest = (*remaining[:lot], here - taken, *remaining[lot + 1 :])
                    gain = long_product(packed, ways * factors[kept], still)
                    following[rest] += gain << shift * kept
                    ways = ways * weight * (here - taken) // (taken + 1)
                if finishing:
                    finishing *= prod(map(pow, left, (*remaining[:lot], 0, *remaining[lot + 1 :])))
                    kept = ranks.stop - first
                    total += long_product(packed, finishing * factors[kept], still) << shift * kept
            states = following
    return total
