"""Exact odds as integer weights over one denominator."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from operator import mul


class Distribution(Mapping[int, Fraction]):
    """The chance of each possible total. A fraction is reduced only when it is read."""

    def __init__(self, totals: Sequence[int], weights: Sequence[int]) -> None:
        self.totals = totals
        self.weights = weights
        self.denominator = sum(weights)

    def __getitem__(self, total: int) -> Fraction:
        try:
            index = bisect_left(self.totals, total)
        except TypeError:
            raise KeyError(total) from None
        if index == len(self.totals) or self.totals[index] != total:
            raise KeyError(total)
        return Fraction(self.weights[index], self.denominator)

    def __iter__(self) -> Iterator[int]:
        return iter(self.totals)

    def __len__(self) -> int:
        return len(self.totals)

    def __repr__(self) -> str:
        return f"<Distribution of {len(self)} totals from {self.totals[0]} to {self.totals[-1]}>"

    @cached_property
    def below(self) -> list[int]:
        """The weight of all the totals before each one, and then of them all."""
        return [0, *accumulate(self.weights)]

    def weight_of(self, span: range) -> int:
        start, stop = bisect_left(self.totals, span.start), bisect_left(self.totals, span.stop)
        return self.below[stop] - self.below[start]

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(map(mul, self.totals, self.weights)), self.denominator)

    @cached_property
    def variance(self) -> Fraction:
        squares = sum(map(mul, map(mul, self.totals, self.totals), self.weights))
        return Fraction(squares, self.denominator) - self.mean**2
