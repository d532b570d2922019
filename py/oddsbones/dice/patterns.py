"""Closed forms for sets and runs among fair dice."""

from itertools import accumulate, repeat
from math import comb
from operator import mul, sub

from oddsbones.dice.budget import Budget, product_work


def largest_sets(sides: int, dice: int, budget: Budget) -> dict[int, int]:
    """The number of throws with each size of largest set."""
    ways, before = {}, 0
    for size in range(-(-dice // sides), dice + 1):
        if 2 * size > dice:  # Only one face can have so many.
            budget.spend(product_work(dice, dice * sides.bit_length()))
            ways[size] = sides * comb(dice, size) * (sides - 1) ** (dice - size)
        else:
            within = _no_set_over(size, sides, dice, budget)
            ways[size], before = within - before, within
    return ways


def _no_set_over(most: int, sides: int, dice: int, budget: Budget) -> int:
    """The number of throws in which no face shows more than `most` times.

    One more die breaks that if its face has `most` already, and the other dice avoid that face. So
    the counts for each number of faces come from those for one face fewer.
    """
    each = product_work(dice, dice * sides.bit_length())
    choices = budget.paced(map(comb, range(most, dice), repeat(most)), dice - most, each)
    fewer: list[int] = []
    for gone in range(min(sides, dice // (most + 1)), -1, -1):
        faces, pools = sides - gone, dice - gone * (most + 1)
        ways = [*accumulate(repeat(faces, min(most, pools)), mul, initial=1)]
        last = ways[-1]
        if faces:
            for choice, others in zip(choices, fewer, strict=False):
                last = faces * (last - choice * others)
                ways.append(last)
        else:
            ways += [0] * (pools - most)
        budget.spend(pools * each)
        fewer = ways
    return fewer[dice]


def longest_runs(sides: int, dice: int, budget: Budget) -> dict[int, int]:
    """The number of throws with each length of longest run.

    Choose which faces show, and then the throws that show exactly those.
    """
    most = min(sides, dice)
    each = product_work(dice, dice * sides.bit_length())
    # Repeated differences of the powers count the throws that use every one of k faces.
    powers = budget.paced(map(pow, range(most + 1), repeat(dice)), most + 1, each)
    ways = dict.fromkeys(range(1, most + 1), 0)
    for showing in range(1, most + 1):
        powers = [*map(sub, powers[1:], powers)]
        gaps, before = sides - showing + 1, 0
        budget.spend(each * showing * (1 + showing.bit_length()))
        # The ways to put the faces in the gaps between those that do not show, `length` at most
        # in each, by inclusion and exclusion over the gaps that have more.
        free = [*map(comb, range(showing + gaps - 1, gaps - 2, -1), repeat(gaps - 1))]
        signed = [(-1) ** over * comb(gaps, over) for over in range(showing // 2 + 1)]
        for length in range(-(-showing // gaps), showing + 1):
            within = sum(map(mul, signed, free[:: length + 1]))
            ways[length] += (within - before) * powers[0]
            before = within
    return ways
