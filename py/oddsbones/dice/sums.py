"""Sums of independent results, where a result may be several numbers at once."""

from collections.abc import Sequence
from itertools import compress, product, repeat
from math import gcd, prod
from operator import add, mul
from typing import Any, NamedTuple

from oddsbones.dice.budget import Budget
from oddsbones.dice.dealing import PackedSums, WeightedFace, deal
from oddsbones.dice.polynomials import (
    Poly,
    convolve,
    convolve_cost,
    pack,
    size_of,
    unpack,
    width_for,
)
from oddsbones.dice.powers import power, power_cost
from oddsbones.dice.work import multisets, silent

# Up to this many bytes, one operation on a packed integer is faster than a loop.
SHORT_BYTES = 3_000


class JointOdds(NamedTuple):
    """Distinct rows of values, held by column. A row's chance is its weight over `total`."""

    columns: Sequence[list[Any]]
    weights: list[int]
    total: int

    def reduced(self) -> "JointOdds":
        common = gcd(self.total, *self.weights)
        if common == 1:
            return self
        return JointOdds(self.columns, [w // common for w in self.weights], self.total // common)


def odds_of(poly: Poly, total: int) -> JointOdds:
    values = compress(range(poly.low, poly.high + 1), poly.weights)
    return JointOdds([list(values)], list(filter(None, poly.weights)), total)


def repeated(one: JointOdds, times: int, budget: Budget) -> JointOdds:
    """The sums, column by column, of this many independent rows."""
    if times == 1:
        return one
    bits = times * (one.total - 1).bit_length()
    budget.room(0, 0, bits)
    lows = [min(column) for column in one.columns]
    spans = [times * (max(c) - low) + 1 for c, low in zip(one.columns, lows, strict=True)]
    cells = prod(spans)
    if cells > max(multisets(len(one.weights), times) * (8 if len(spans) == 1 else 1), 200):
        return _dealt(one, times, budget)
    budget.room(min(cells, 10**12), len(spans), bits)
    weights = _power(_laid_out(one, lows, spans), times, budget)
    return _read_back(weights, [low * times for low in lows], spans, one.total**times)


def added(one: JointOdds, other: JointOdds, budget: Budget) -> JointOdds | None:
    """The sums, column by column, of two independent rows. None if the values are too sparse."""
    lows = [list(map(min, one.columns)), list(map(min, other.columns))]
    starts = list(map(add, *lows))
    highs = map(add, map(max, one.columns), map(max, other.columns))
    spans = [high - start + 1 for high, start in zip(highs, starts, strict=True)]
    if prod(spans) > len(one.weights) * len(other.weights) + 20:
        return None
    bits = sum(one.weights).bit_length(), sum(other.weights).bit_length()
    budget.room(prod(spans), len(spans), sum(bits))
    budget.spend(prod(spans))
    left, right = _laid_out(one, lows[0], spans), _laid_out(other, lows[1], spans)
    length, width = len(left.weights) + len(right.weights) - 1, sum(bits) // 8 + 1
    if length * width > SHORT_BYTES:
        tick = budget.prepay(convolve_cost(size_of(left.weights), size_of(right.weights)))
        weights = convolve(left, right, tick).weights
    else:
        packed = pack(left.weights, width, silent) * pack(right.weights, width, silent)
        weights = unpack(packed, width, length, silent)
    return _read_back(
        [0] * (left.low + right.low) + weights, starts, spans, one.total * other.total
    )


def _laid_out(one: JointOdds, lows: list[int], spans: list[int]) -> Poly:
    """The rows as one polynomial, in a mixed radix in which no column carries into the next."""
    indices, origin = one.columns[0], lows[0]
    for column, low, span in zip(one.columns[1:], lows[1:], spans[1:], strict=True):
        indices, origin = (
            list(map(add, map(mul, indices, repeat(span)), column)),
            origin * span + low,
        )
    first = min(indices)
    if indices == list(range(first, first + len(indices))):
        return Poly(first - origin, one.weights)
    cells = [0] * (max(indices) - first + 1)
    for index, weight in zip(indices, one.weights, strict=True):
        cells[index - first] = weight
    return Poly(first - origin, cells)


def _read_back(weights: list[int], lows: list[int], spans: list[int], total: int) -> JointOdds:
    axes = [range(low, low + span) for low, span in zip(lows, spans, strict=True)]
    if len(axes) == 1:
        columns = [list(compress(axes[0], weights))]
    else:
        columns = list(map(list, zip(*compress(product(*axes), weights), strict=True)))
    return JointOdds(columns, list(filter(None, weights)), total)


def _power(one: Poly, times: int, budget: Budget) -> list[int]:
    """The weights of the sum of `times` such rolls, for each total from 0."""
    length, width = (len(one.weights) - 1) * times + 1, width_for(sum(one.weights) ** times)
    budget.spend(length)
    if length * width < SHORT_BYTES:
        weights = unpack(pack(one.weights, width, silent) ** times, width, length, silent)
    else:
        weights = power(one, times, budget.prepay(power_cost(size_of(one.weights), times))).weights
    return [0] * (one.low * times) + weights


def _dealt(one: JointOdds, times: int, budget: Budget) -> JointOdds:
    fields = PackedSums(len(one.columns), times * max([max(map(abs, c)) for c in one.columns]))
    rows = zip(zip(*one.columns, strict=True), one.weights, strict=True)
    [sums] = deal([WeightedFace(0, w, fields.pack(row)) for row, w in rows], times, budget).values()
    return JointOdds(fields.columns(list(sums)), list(sums.values()), one.total**times)
