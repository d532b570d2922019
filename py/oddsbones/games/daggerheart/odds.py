"""The chance to succeed. A sweep asks for it many times."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

from oddsbones.game import Terms

DOUBLES = 12
UNEQUAL = Counter(map(sum, permutations(range(1, 13), 2)))


def chance(terms: Terms) -> Fraction | None:
    if abs(terms.advantage) > 1:
        return None
    needs = [terms.difficulty - terms.modifier - terms.advantage * face for face in range(1, 7)]
    ways = sum(count for need in needs for total, count in UNEQUAL.items() if total >= need)
    return Fraction(ways + 6 * DOUBLES, 6 * 144)
