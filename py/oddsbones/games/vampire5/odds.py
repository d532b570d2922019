"""The chance to win, which Hunger only colours. A sweep asks for it many times."""

from fractions import Fraction
from math import comb

from oddsbones.game import Terms


def chance(terms: Terms) -> Fraction:
    pool = terms.number("pool")
    ways = sum(
        comb(pool, tens) * comb(pool - tens, hits) * 4**hits * 5 ** (pool - tens - hits)
        for tens in range(pool + 1)
        for hits in range(pool - tens + 1)
        if tens + tens // 2 * 2 + hits >= terms.difficulty
    )
    return Fraction(ways, 10**pool)
