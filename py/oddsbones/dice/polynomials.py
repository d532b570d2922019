"""Integer weights as polynomials: adding two rolls multiplies them."""

from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate, repeat
from operator import add, mul, sub
from typing import Literal, NamedTuple, TypeAlias

from oddsbones.dice.work import (
    REPORT_EVERY,
    Estimate,
    Tick,
    aside,
    list_bytes,
    part,
    pass_seconds,
    product_seconds,
    silent,
    watched,
)

Times: TypeAlias = Callable[[int, int], int]
_LITTLE: Iterable[Literal["little"]] = repeat("little")


class Poly(NamedTuple):
    """The weights of `low`, `low + 1`, and so on. Some may be 0."""

    low: int
    weights: list[int]

    @property
    def high(self) -> int:
        return self.low + len(self.weights) - 1

    def as_dict(self) -> dict[int, int]:
        return {value: weight for value, weight in enumerate(self.weights, self.low) if weight}

    def scaled(self, factor: int) -> "Poly":
        return Poly(self.low, list(map(mul, self.weights, repeat(factor))))


class Size(NamedTuple):
    """What a cost depends on. `jumps` counts the weights that differ from the one before."""

    length: float
    bits: float
    jumps: float


def size_of(weights: list[int]) -> Size:
    jumps = differences(weights)
    return Size(len(weights), sum(weights).bit_length(), len(jumps) - jumps.count(0))


def from_dict(by_value: Mapping[int, int]) -> Poly:
    low = min(by_value)
    weights = [0] * (max(by_value) - low + 1)
    for value, weight in by_value.items():
        weights[value - low] = weight
    return Poly(low, weights)


def mixture(polys: Iterable[Poly]) -> Poly:
    """Add up the weights of alternatives."""
    low, weights = 0, list[int]()
    for poly in polys:
        if not weights or poly.low < low:
            low, weights = poly.low, [0] * (low - poly.low if weights else 0) + weights
        start, stop = poly.low - low, poly.high - low + 1
        weights += [0] * (stop - len(weights))
        weights[start:stop] = map(add, weights[start:stop], poly.weights)
    return Poly(low, weights)


def differences(weights: list[int]) -> list[int]:
    """The polynomial times 1 − x, which is sparse if the weights come in runs."""
    return list(map(sub, [*weights, 0], [0, *weights]))


def convolve(one: Poly, other: Poly, tick: Tick) -> Poly:
    """The weights of the sum of two independent rolls."""
    short, long = sorted((one.weights, other.weights), key=len)
    if len(short) == 1:
        return Poly(one.low + other.low, long).scaled(short[0])
    jumps = differences(short)
    short_size = Size(len(short), sum(short).bit_length(), len(jumps) - jumps.count(0))
    long_size = Size(len(long), sum(long).bit_length(), len(long))
    if _by_runs_cost(short_size, long_size) < _packed_cost(short_size, long_size):
        return Poly(one.low + other.low, by_runs(jumps, long, tick))
    return Poly(one.low + other.low, by_packing(short, long, tick))


def convolve_cost(one: Size, other: Size) -> Estimate:
    short, long = sorted((one, other))
    return min(_by_runs_cost(short, long), _packed_cost(short, long))


def by_runs(jumps: list[int], weights: list[int], tick: Tick) -> list[int]:
    """Multiply by a polynomial given as its differences: a shifted copy for each, then a sum."""
    result = [0] * (len(jumps) + len(weights) - 1)
    for start, jump in watched([item for item in enumerate(jumps) if item[1]], tick):
        stop = start + len(weights)
        result[start:stop] = map(add, result[start:stop], map(mul, weights, repeat(jump)))
    return list(accumulate(result[:-1]))


def _by_runs_cost(short: Size, long: Size) -> Estimate:
    length, bits = short.length + long.length, short.bits + long.bits
    each = product_seconds(short.bits, long.bits) + pass_seconds(bits)
    seconds = short.jumps * long.length * each + length * pass_seconds(bits)
    return Estimate(seconds, 2 * list_bytes(length, bits))


def by_packing(one: list[int], other: list[int], tick: Tick) -> list[int]:
    """Kronecker substitution: one product of two long integers does the whole convolution."""
    width = width_for(sum(one) * sum(other))
    packed = long_product(pack(one, width, aside(tick)), pack(other, width, aside(tick)), tick)
    return unpack(packed, width, len(one) + len(other) - 1, aside(tick))


def _packed_cost(short: Size, long: Size) -> Estimate:
    length, bits = short.length + long.length, short.bits + long.bits + 8
    seconds = product_seconds(short.length * bits, long.length * bits)
    return Estimate(seconds + 6 * length * pass_seconds(bits), 5 * list_bytes(length, bits))


def width_for(total_weight: int) -> int:
    """The bytes that hold any one weight of a roll."""
    return total_weight.bit_length() // 8 + 1


def pack(weights: list[int], width: int, tick: Tick) -> int:
    cells = map(int.to_bytes, watched(weights, tick, 256), repeat(width), _LITTLE)
    return int.from_bytes(b"".join(cells), "little")


def unpack(packed: int, width: int, length: int, tick: Tick) -> list[int]:
    cells = packed.to_bytes(width * length, "little")
    starts = watched(range(0, len(cells), width), tick, 256)
    return [int.from_bytes(cells[start : start + width], "little") for start in starts]


def multiplier(bits: int, tick: Tick) -> Times:
    """A multiplication for products of up to `bits` bits, which ticks during long ones."""
    if tick is silent or product_seconds(bits / 2, bits / 2) < REPORT_EVERY / 20:
        return mul
    return lambda one, other: long_product(one, other, tick)


def long_product(one: int, other: int, tick: Tick) -> int:
    """`one * other`. Python's own product cannot be interrupted, so long ones are split up."""
    short, long = (one, other) if one.bit_length() < other.bit_length() else (other, one)
    bits = short.bit_length()
    if bits < 1_000 or product_seconds(bits, long.bit_length()) < REPORT_EVERY:
        tick(0)
        return short * long
    half = long.bit_length() // 2
    mask = (1 << half) - 1
    top, bottom = long >> half, long & mask
    if bits <= half:
        upper = long_product(short, top, part(tick, 0, 1 / 2))
        return (upper << half) + long_product(short, bottom, part(tick, 1 / 2, 1))
    short_top, short_bottom = short >> half, short & mask
    upper = long_product(short_top, top, part(tick, 0, 1 / 3))
    lower = long_product(short_bottom, bottom, part(tick, 1 / 3, 2 / 3))
    both = long_product(short_top + short_bottom, top + bottom, part(tick, 2 / 3, 1))
    return (((upper << half) + both - upper - lower) << half) + lower
