"""Sums of independent results, where a result may be several numbers at once."""

from collections.abc import Sequence
from itertools import compress, product
from math import gcd, prod
from typing import Any, NamedTuple

from oddsbones.dice.budget import Budget, product_work
from oddsbones.dice.dealing import Fields, Share, deal
from oddsbones.dice.polynomials import Poly, convolve, pack, unpack, width_for
from oddsbones.dice.powers import power
from oddsbones.dice.work import multisets, silent

# Up to this many bytes, one power of a packed integer beats any loop.
SHORT_BYTES = 3_000


class Spread(NamedTuple):
    """Distinct rows of values, held by column. A row's chance is its weight over `total`."""

    columns: Sequence[list[Any]]
    weights: list[int]
    total: int

    def reduced(self) -> "Spread":
        common = gcd(self.total, *self.weights)
        if common == 1:
            return self
        return Spread(self.columns, [w // common for w in self.weights], self.total // common)


def spread_of(poly: Poly, total: int) -> Spread:
    values = compress(range(poly.low, poly.high + 1), poly.weights)
    return Spread([list(values)], list(filter(None, poly.weights)), total)


def repeated(one: Spread, times: int, budget: Budget) -> Spread:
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
    # Laid out as one long axis, on which no column can carry into the next.
    budget.room(min(cells, 10**12), len(spans), bits)
    places = [0] * len(one.weights)
    for column, low, span in zip(one.columns, lows, spans, strict=True):
        places = [place * span + value - low for place, value in zip(places, column, strict=True)]
    weights = _power(dense(places, one.weights), times, budget)
    axes = [range(low * times, low * times + span) for low, span in zip(lows, spans, strict=True)]
    if len(axes) == 1:
        columns = [list(compress(axes[0], weights))]
    else:
        columns = list(map(list, zip(*compress(product(*axes), weights), strict=True)))
    return Spread(columns, list(filter(None, weights)), one.total**times)


def _power(one: Poly, times: int, budget: Budget) -> list[int]:
    """The weights from 0 upward."""
    length, width = (len(one.weights) - 1) * times + 1, width_for(sum(one.weights) ** times)
    if length * width < SHORT_BYTES:
        weights = unpack(pack(one.weights, width, silent) ** times, width, length, silent)
    else:
        weights = power(one, times, budget.tick).weights
    return [0] * (one.low * times) + weights


def _dealt(one: Spread, times: int, budget: Budget) -> Spread:
    fields = Fields(len(one.columns), times * max([max(map(abs, c)) for c in one.columns]))
    rows = zip(zip(*one.columns, strict=True), one.weights, strict=True)
    [sums] = deal([Share(0, w, fields.pack(row)) for row, w in rows], times, budget).values()
    return Spread(fields.columns(list(sums)), list(sums.values()), one.total**times)


def dense(values: list[int], weights: list[int]) -> Poly:
    low, high = min(values), max(values)
    if high - low + 1 == len(values) and values == list(range(low, high + 1)):
        return Poly(low, weights)
    cells = [0] * (high - low + 1)
    for value, weight in zip(values, weights, strict=True):
        cells[value - low] = weight
    return Poly(low, cells)


def compact(values: list[int]) -> bool:
    """Whether the values lie close enough together to be a polynomial."""
    return max(values) - min(values) < 8 * len(values)


def added(one: Poly, other: Poly, budget: Budget) -> Poly:
    """The sum of two independent results."""
    length = len(one.weights) + len(other.weights) - 1
    bits = sum(one.weights).bit_length(), sum(other.weights).bit_length()
    width = sum(bits) // 8 + 1
    budget.spend(length * product_work(*bits))
    if length * width > SHORT_BYTES:
        budget.room(length, 1, sum(bits))
        return convolve(one, other, budget.tick)
    packed = pack(one.weights, width, silent) * pack(other.weights, width, silent)
    return Poly(one.low + other.low, unpack(packed, width, length, silent))
