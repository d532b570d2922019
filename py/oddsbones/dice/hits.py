"""Closed forms for the number of dice that hit."""

from fractions import Fraction
from functools import lru_cache
from math import comb

NEVER, ALWAYS = Fraction(0), Fraction(1)


def binomial(dice: int, hit_faces: int, other_faces: int) -> list[int]:
    """The number of throws with exactly 0, 1, 2… hits."""
    ways = [other_faces**dice]
    for hits in range(dice):
        ways.append(ways[-1] * ((dice - hits) * hit_faces) // ((hits + 1) * other_faces))
    return ways


def ways_at_most(most: int, dice: int, hit_faces: int, other_faces: int) -> list[int]:
    """For each pool of 0 to `dice` dice, the number of throws with no more than `most` hits."""
    if most < 0:
        return [0] * (dice + 1)
    sides = hit_faces + other_faces
    ways = [sides**pool for pool in range(min(most, dice) + 1)]
    # One more die exceeds the limit only for throws that already have exactly `most` hits.
    at_limit = hit_faces**most
    for pool in range(most, dice):
        ways.append(sides * ways[-1] - hit_faces * at_limit)
        at_limit = at_limit * (other_faces * (pool + 1)) // (pool + 1 - most)
    return ways


@lru_cache(maxsize=1024)
def chance_of_hits(dice: int, needed: int, hit_faces: int, other_faces: int) -> Fraction:
    """The chance of at least `needed` hits."""
    if not 0 < needed <= dice:
        return NEVER if needed > dice else ALWAYS
    throws = (hit_faces + other_faces) ** dice
    if 2 * needed > dice:  # Sum the shorter tail.
        return Fraction(_ways_at_least(needed, dice, hit_faces, other_faces), throws)
    failures = _ways_at_least(dice - needed + 1, dice, other_faces, hit_faces)
    return Fraction(throws - failures, throws)


def _ways_at_least(least: int, dice: int, hit_faces: int, other_faces: int) -> int:
    ways: int = comb(dice, least) * hit_faces**least * other_faces ** (dice - least)
    tail = ways
    for hits in range(least, dice):
        ways = ways * ((dice - hits) * hit_faces) // ((hits + 1) * other_faces)
        tail += ways
    return tail
