"""For each of the benchmark's rules with choices, a memoised function written by hand.

Each gives only the value of the best play, and uses what a person can see of its rule.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

Hand = tuple[int, ...]
# In the shape that `peers.timing` compares: the value is its one outcome.
Value = Mapping[tuple[int, int], int]


def _hands(dice: int, faces: Mapping[int, int]) -> list[tuple[Hand, Fraction]]:
    """Each sorted hand with its chance. `faces` says how many sides show each."""

    def chance(hand: Hand) -> Fraction:
        orders = factorial(dice) // prod(map(factorial, Counter(hand).values()))
        return Fraction(orders * prod(faces[face] for face in hand), sum(faces.values()) ** dice)

    return [(hand, chance(hand)) for hand in combinations_with_replacement(sorted(faces), dice)]


def _rerolling(
    dice: int, faces: Mapping[int, int], times: int, most: int, wins: Callable[[Hand], bool]
) -> Fraction:
    hands = cache(lambda count: _hands(count, faces))

    @cache
    def thrown(kept: Hand, left: int) -> Fraction:
        falls = hands(dice - len(kept))
        return sum((p * best(tuple(sorted(kept + new)), left) for new, p in falls), Fraction())

    @cache
    def best(hand: Hand, left: int) -> Fraction:
        if not left:
            return Fraction(wins(hand))
        keeps = {kept for n in range(dice - most, dice + 1) for kept in combinations(hand, n)}
        return max(thrown(kept, left - 1) for kept in keeps)

    return thrown((), times)


def five_alike(dice: int, rerolls: int) -> Fraction:
    faces = dict.fromkeys(range(6), 1)
    return _rerolling(dice, faces, rerolls, dice, lambda hand: hand[0] == hand[-1])


def willpower(pool: int, need: int) -> Fraction:
    def wins(hand: Hand) -> bool:
        return pool - hand.count(1) + hand.count(10) // 2 * 2 >= need

    return _rerolling(pool, {1: 5, 6: 4, 10: 1}, 1, 3, wins)


def pig(most: int) -> Fraction:
    @cache
    def best(total: int) -> Fraction:
        if total >= most:
            return Fraction(total)
        return max(Fraction(total), Fraction(sum(best(total + face) for face in range(2, 7)), 6))

    return best(0)


def threes(dice: int) -> Fraction:
    @cache
    def best(left: int) -> Fraction:
        def least(hand: Hand) -> Fraction:
            return min(sum(hand[:kept]) + best(left - kept) for kept in range(1, left + 1))

        hands = _hands(left, dict.fromkeys((0, 1, 2, 4, 5, 6), 1)) if left else ()
        return sum((p * least(hand) for hand, p in hands), Fraction())

    return best(dice)


def push(dice: int) -> Fraction:
    def sixes(count: int) -> Iterator[tuple[int, Fraction]]:
        for hits in range(count + 1):
            yield hits, Fraction(comb(count, hits) * 5 ** (count - hits), 6**count)

    def pushed(hits: int) -> Fraction:
        worths = (p * (7 if hits + more >= 3 else -3) for more, p in sixes(dice - hits))
        return sum(worths, Fraction())

    def best(hits: int) -> Fraction:
        return Fraction(10) if hits >= 3 else max(Fraction(0), pushed(hits))

    return sum((p * best(hits) for hits, p in sixes(dice)), Fraction())


def stakes(purse: int, goal: int) -> Fraction:
    """Policy iteration, since the purse can come back to where it was."""
    win, purses = Fraction(18, 38), range(1, goal)

    def values(policy: Mapping[int, int]) -> list[Fraction]:
        rows = [[Fraction(at == held) for at in range(goal + 1)] for held in range(goal + 1)]
        for held, stake in policy.items():
            rows[held][held + stake] -= win
            rows[held][held - stake] -= 1 - win
        for at in purses:
            rows[at] = [each / rows[at][at] for each in rows[at]]
            for other in purses:
                if other != at and (factor := rows[other][at]):
                    pairs = zip(rows[other], rows[at], strict=True)
                    rows[other] = [a - factor * b if b else a for a, b in pairs]
        return [Fraction(0), *(-rows[at][goal] for at in purses), Fraction(1)]

    def improved(held: int, now: int, value: list[Fraction]) -> int:
        options = now, *range(1, min(held, goal - held) + 1)
        return max(options, key=lambda n: win * value[held + n] + (1 - win) * value[held - n])

    policy = dict.fromkeys(purses, 1)
    while True:
        value = values(policy)
        better = {held: improved(held, policy[held], value) for held in purses}
        if better == policy:
            return value[purse]
        policy = better


def by_hand(name: str, settings: dict[str, int]) -> Callable[[Any], Value]:
    return lambda _: {globals()[name.replace(" ", "_")](**settings).as_integer_ratio(): 1}


def ours(source: str, settings: dict[str, int]) -> Callable[[Any], Value]:
    """Parsing, checking, compiling and the odds of every outcome are all timed."""
    import oddsbones

    oddsbones.rule("def warm():\n return may('On') and roll(1, 2).total() > 1").odds()

    def value(library: Any) -> Value:
        checked = library.rule(source)
        mean = sum(checked.payoff(outcome) * p for outcome, p in checked.odds(**settings).items())
        return {(-mean if checked.aim == "low" else mean).as_integer_ratio(): 1}

    return value
