"""Progress reports, and the unit costs in Pyodide that every estimate is built from."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice
from math import exp, lgamma
from time import monotonic
from typing import NamedTuple, TypeAlias, TypeVar

Item = TypeVar("Item")

# Takes the fraction of its own work that a function has done.
Tick: TypeAlias = Callable[[float], None]

REPORT_EVERY = 0.02
STATEMENT = 0.2e-6
DIGIT = 2.5e-9
DIGIT_BITS = 30
KARATSUBA_DIGITS = 70
# Sizes stop here, so that estimates of absurd work do not overflow a float.
HUGE = 10**15


class Estimate(NamedTuple):
    """The time and the peak bytes that some work is expected to take in Pyodide."""

    seconds: float = 0
    memory: float = 0

    def then(self, other: "Estimate") -> "Estimate":
        return Estimate(self.seconds + other.seconds, max(self.memory, other.memory))

    def times(self, repeats: float) -> "Estimate":
        return Estimate(self.seconds * repeats, self.memory)


def pass_seconds(bits: float) -> float:
    """One statement that adds, shifts or scales an integer of this size."""
    return STATEMENT + DIGIT * bits / DIGIT_BITS


def product_seconds(bits: float, other_bits: float) -> float:
    short, long = sorted((bits / DIGIT_BITS + 1, other_bits / DIGIT_BITS + 1))
    if short > KARATSUBA_DIGITS:
        short = 1.3 * KARATSUBA_DIGITS * (short / KARATSUBA_DIGITS) ** 0.585
    return STATEMENT + DIGIT * short * long


def list_bytes(length: float, bits: float) -> float:
    return length * (32 + bits / 7.5)


def multisets(kinds: float, size: float) -> float:
    """Roughly how many ways there are to take `size` things of `kinds` kinds."""
    kinds = max(min(kinds, 1e9), 1)
    return exp(min(lgamma(kinds + size) - lgamma(kinds) - lgamma(size + 1), 40))


def silent(_: float) -> None:
    """A tick that reports nothing."""


def throttled(progress: Tick) -> Tick:
    """Pass on reports at a steady rate, never going backward."""
    due = furthest = 0.0

    def tick(done: float) -> None:
        nonlocal due, furthest
        furthest = max(furthest, done)
        if (now := monotonic()) >= due:
            due = now + REPORT_EVERY
            progress(min(furthest, 1.0))

    return tick


def part(tick: Tick, start: float, stop: float) -> Tick:
    """The tick for the stretch of work from `start` to `stop`."""
    return silent if tick is silent else lambda done: tick(start + (stop - start) * done)


def aside(tick: Tick) -> Tick:
    """A tick for side work, which can be cancelled but does not move the progress bar."""
    return part(tick, 0, 0)


def watched(items: Collection[Item], tick: Tick, every: int = 1) -> Iterator[Item]:
    """Iterate over the items, and tick before each `every` of them."""
    if tick is silent:
        return iter(items)
    source = iter(items)

    def batch(done: int) -> Iterator[Item]:
        tick(done / len(items))
        return islice(source, every)

    return chain.from_iterable(map(batch, range(0, len(items), every)))
