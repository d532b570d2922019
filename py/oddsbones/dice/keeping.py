"""The total of the dice that a keep leaves, without going through every throw.

A keep from one end has a threshold: the face of the last die kept. Some number j of dice beat
it, enough tie with it, and the rest fall short. Summing over thresholds and j counts each throw
once. Polynomials are packed into integers, one weight every `width` bytes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, repeat
from math import gcd, prod
from operator import add, mul, sub
from typing import NamedTuple, TypeAlias

from oddsbones.dice.polynomials import Poly, Times, multiplier, pack, unpack, width_for
from oddsbones.dice.work import Tick, aside, watched

# What a kept die adds to the total, given its value. The weights have the same sum for each.
Scoring: TypeAlias = Callable[[int], Poly]


class DiceGroup(NamedTuple):
    """A number of dice that are alike."""

    weights: dict[int, int]
    number: int


class PackedFace(NamedTuple):
    """A face's weight in each group, and its packed score, which is `factor << shift`."""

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


def kept_total(groups: Sequence[DiceGroup], ranks: range, score: Scoring, tick: Tick) -> Poly:
    """The total score of the dice at `ranks`, counted from the lowest. `ranks` is not empty."""
    numbers, kept = [group.number for group in groups], len(ranks)
    over = sum(numbers) - ranks.stop
    # Start at the end that drops fewer dice.
    downward, skipped = over <= ranks.start, min(over, ranks.start)
    classes = list(_classes(groups, score, downward, aside(tick)))
    low = min(poly.low for _, poly in classes)
    high = max(poly.high for _, poly in classes)
    totals = [sum(group.weights.values()) for group in groups]
    if kept == 1 and not skipped:
        return Poly(low, _first(classes, totals, numbers, range(low, high + 1), tick))
    width = width_for(prod(map(pow, totals, numbers)) * sum(classes[0][1].weights) ** kept)
    length = kept * (high - low) + 1
    times = multiplier(8 * width * length, aside(tick))
    in_order = (
        len(groups) == 1 and not skipped and _in_order([poly for _, poly in classes], downward)
    )
    # The scores are mirrored if that makes the packed integers start short.
    mirror = downward != in_order
    faces = [
        PackedFace(
            weights,
            pack(poly.weights[:: -1 if mirror else 1], width, aside(tick)),
            8 * width * (high - poly.high if mirror else poly.low - low),
        )
        for weights, poly in classes
    ]
    if skipped:
        packed = _middle(faces, totals, numbers, range(skipped, skipped + kept), times, tick)
    elif len(groups) == 1:
        others = _thresholds(faces, totals[0], numbers[0], kept)
        if in_order:
            packed = _alike_in_order(faces, others, kept, numbers[0] - kept, times, tick)
        else:
            packed = _alike(faces, others, kept, times, tick)
    else:
        packed = _mixed(faces, totals, numbers, kept, times, tick)
    weights = unpack(packed, width, length, aside(tick))
    return Poly(kept * low, weights[::-1] if mirror else weights)


def _in_order(scores: list[Poly], downward: bool) -> bool:
    lows = [score.low for score in scores]
    return all(score.weights == [1] for score in scores) and lows == sorted(lows, reverse=downward)


def _classes(
    groups: Sequence[DiceGroup], score: Scoring, downward: bool, tick: Tick
) -> Iterator[tuple[tuple[int, ...], Poly]]:
    """Each face's weights and score, in order. Neighbours with equal scores are merged."""
    values = sorted({value for group in groups for value in group.weights}, reverse=downward)
    for poly, run in groupby(watched(values, tick, 16), score):
        rows = [[group.weights.get(value, 0) for group in groups] for value in run]
        yield tuple(map(sum, zip(*rows, strict=True))), poly


def _first(
    classes: list[tuple[tuple[int, ...], Poly]],
    left: list[int],
    numbers: list[int],
    span: range,
    tick: Tick,
) -> list[int]:
    """For one kept die. A face is kept if no die beats it and not all fall short of it."""
    result = [0] * len(span)
    before = prod(map(pow, left, numbers))
    for weights, poly in watched(classes, tick):
        left = list(map(sub, left, weights))
        after = prod(map(pow, left, numbers))
        for at, weight in enumerate(poly.weights, poly.low - span.start):
            result[at] += (before - after) * weight
        before = after
    return result


def _thresholds(faces: list[PackedFace], left: int, number: int, kept: int) -> Iterator[list[int]]:
    """For each face and each j, the weight of the other dice when j beat that threshold."""
    spare, choices = number - kept, binomials(number, kept)
    for (weight,), _, _ in faces:
        # `tail` weighs the throws of the other dice where at most `spare` fall short.
        tail, too_many = left**spare, (left - weight) ** (spare + 1)
        tails = []
        for tied in range(1, kept + 1):
            tail = left * tail - too_many
            too_many = too_many * weight * (spare + tied) // tied
            tails.append(tail)
        left -= weight
        yield list(map(mul, choices, reversed(tails)))


def _expansion(kept: int) -> Iterator[int]:
    """Adding power j − 1 to power j, for each j in turn, makes powers of A into those of A + 1."""
    for first in range(1, kept):
        yield from range(kept - 1, first - 1, -1)


def _alike(
    faces: list[PackedFace], others: Iterator[list[int]], kept: int, times: Times, tick: Tick
) -> int:
    """For one group. `powers[j]` is the packed score of j dice that beat the threshold."""
    powers, total = [1] + [0] * (kept - 1), 0
    for ((weight,), factor, shift), weights in zip(watched(faces, tick), others, strict=True):
        result = 0
        for term in map(times, weights, powers):
            result = times(result + term, factor) << shift
        total += result
        joining = weight * factor
        for above in _expansion(kept):
            powers[above] += times(powers[above - 1], joining) << shift
    return total


def _alike_in_order(
    faces: list[PackedFace],
    others: Iterator[list[int]],
    kept: int,
    spare: int,
    times: Times,
    tick: Tick,
) -> int:
    """As `_alike`, for scores that only fall. Relative to the threshold, tied dice add nothing.

    Each power is multiplied by the tied dice's weights, `scales`, so that expanding it takes only
    sums. The weights of a run of similar faces share a factor, `unit`, which is applied once.
    """
    powers, scales, total, last = [1] + [0] * (kept - 1), [1] * kept, 0, faces[0].shift
    side_tick, left = aside(tick), sum(face.weights[0] for face in faces)
    run, unit, start = 0, 1, last
    for ((weight,), _, shift), weights in zip(watched(faces, tick), others, strict=True):
        if (shared := weight * gcd(weight, left) ** spare) != unit:
            total = (total << (start - last) * kept) + times(unit, run)
            run, unit, start = 0, shared, last
        gap, last, left = last - shift, shift, left - weight
        result = 0
        for above in watched(range(kept), side_tick):
            if (scale := weight ** (kept - 1 - above)) != scales[above]:
                powers[above], scales[above] = powers[above] // scales[above] * scale, scale
            powers[above] <<= gap * above
            result += times(weights[above] // (scale * unit), powers[above])
        run = (run << gap * kept) + result
        for above in _expansion(kept):
            powers[above] += powers[above - 1]
            if above == kept - 1:
                side_tick(0)
    return (total << start * kept) + (times(unit, run) << last * kept)


def _mixed(
    faces: list[PackedFace],
    left: list[int],
    numbers: list[int],
    kept: int,
    times: Times,
    tick: Tick,
) -> int:
    """For several groups.

    Fewer than `kept` dice beat the threshold, and at least `kept` reach it.
    """
    beating, total = [0] * len(numbers), 0
    groups = [(number, binomials(number, min(number + 1, kept))) for number in numbers]
    before = _series(beating, left, groups, kept, times)
    for weights, factor, shift in watched(faces, tick):
        beating = [
            a + (weight * factor << shift) for a, weight in zip(beating, weights, strict=True)
        ]
        left = list(map(sub, left, weights))
        after = _series(beating, left, groups, kept, times)
        result = 0
        for difference in map(sub, before, after):
            result = times(result + difference, factor) << shift
        total, before = total + result, after
    return total


def _series(
    beating: list[int],
    left: list[int],
    groups: list[tuple[int, list[int]]],
    kept: int,
    times: Times,
) -> list[int]:
    """For each j below `kept`, the score of the throws where exactly j dice beat a threshold."""
    series = [1]
    for score, others, (number, choices) in zip(beating, left, groups, strict=True):
        product, scores = list(map(times, series, repeat(others**number))), 1
        for above in range(1, len(choices) if score else 1):
            scores = times(scores, score)
            if len(product) < kept:
                product.append(0)
            if term := times(choices[above] * others ** (number - above), scores):
                product[above:] = map(add, product[above:], map(times, series, repeat(term)))
        series = product
    return series + [0] * (kept - len(series))


def _middle(
    faces: list[PackedFace],
    totals: list[int],
    numbers: list[int],
    ranks: range,
    times: Times,
    tick: Tick,
) -> int:
    """Dice are dropped at both ends. Deal them out face by face, tracking how many remain."""
    size, left, total = sum(numbers), list(totals), 0
    states = {tuple(numbers): 1}
    for weights, factor, shift in watched(faces, tick):
        factors = [1]
        for _ in ranks:
            factors.append(times(factors[-1], factor))
        for group, weight in enumerate(weights):
            if not weight:
                continue
            left[group] -= weight
            following: defaultdict[tuple[int, ...], int] = defaultdict(int)
            for remaining, packed in watched(states.items(), aside(tick)):
                dealt, here = size - sum(remaining), remaining[group]
                first = max(dealt, ranks.start)
                # Once the last kept die is dealt, the other dice may fall anywhere below.
                finishing, ways = (left[group] + weight) ** here, 1
                for taken in range(min(here + 1, ranks.stop - dealt)):
                    finishing -= ways * left[group] ** (here - taken)
                    kept = max(dealt + taken - first, 0)
                    rest = (*remaining[:group], here - taken, *remaining[group + 1 :])
                    gain = times(packed, ways * factors[kept])
                    following[rest] += gain << shift * kept
                    ways = ways * weight * (here - taken) // (taken + 1)
                if finishing:
                    finishing *= prod(
                        map(pow, left, (*remaining[:group], 0, *remaining[group + 1 :]))
                    )
                    kept = ranks.stop - first
                    total += times(packed, finishing * factors[kept]) << shift * kept
            states = following
    return total
