"""What sums up a distribution of totals."""

from bisect import bisect_left
from fractions import Fraction
from math import isqrt

from oddsbones.dice.distribution import Distribution
from oddsbones.words import nearest


def percentile(odds: Distribution, rank: int) -> int:
    """The lowest total that at least `rank` percent of rolls do not exceed."""
    return odds.totals[bisect_left(odds.below, Fraction(rank * odds.denominator, 100)) - 1]


def two_decimals(hundredths: int) -> str:
    units, cents = divmod(abs(hundredths), 100)
    return f"{'−' if hundredths < 0 else ''}{units}.{cents:02}".rstrip("0").removesuffix(".")


def mean_of(odds: Distribution) -> str:
    """In whole numbers throughout, so that every digit of a huge total is right."""
    return two_decimals(nearest(100 * odds.mean))


def deviation_of(odds: Distribution) -> str:
    return two_decimals((isqrt(int(40_000 * odds.variance)) + 1) // 2)
