"""The exact odds of a check from here, when some of its dice lie in the tray and others do not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import comb, factorial, lcm, prod

from oddsbones.dice import Odds, Outcome
from oddsbones.errors import TooCostly
from oddsbones.game import Terms
from oddsbones.game.hands import Wanted
from oddsbones.referee.fallen import Fallen, Slot, Slots

FEW_HANDS = 30
MOST_HANDS = 5_000


def hands_of(count: int, sides: int) -> Iterator[tuple[Sequence[int], int]]:
    """Each hand once, with the number of orders that it can fall in."""
    for hand in combinations_with_replacement(range(1, sides + 1), count):
        yield hand, factorial(count) // prod(map(factorial, Counter(hand).values()))


def mixed(parts: Sequence[tuple[Odds, int]]) -> Odds:
    common = lcm(*(odds.total for odds, _ in parts))
    weights: Counter[Outcome] = Counter()
    for odds, share in parts:
        for outcome, weight in odds.weights.items():
            weights[outcome] += weight * share * (common // odds.total)
    return Odds(dict(weights), common * sum(share for _, share in parts))


def odds_on(terms: Terms, fallen: Fallen, depth: int = 0) -> Odds:
    """The rule's own engine takes over at the first throw that lacks dice, unless dice of a later
    throw still lie there: which of those the rule reads may depend on this one."""
    if terms.progress:
        terms.progress(0)
    slots = Slots()
    dealt: dict[Slot, list[int | None]] = {}

    def deal(wanted: Wanted) -> list[int] | None:
        slot = slots.of(wanted)
        dealt[slot] = fallen.shown(slot, wanted.dice)
        return None if None in dealt[slot] else [face for face in dealt[slot] if face]

    _, outcome, wanted = terms.run(deal)
    if outcome or not wanted:
        return Odds({outcome or Outcome(""): 1}, 1)
    *known, (slot, last) = dealt.items()
    lacking, sides = last.count(None), wanted.die.sides
    hands = comb(lacking + sides - 1, lacking)
    later = fallen.held.keys() - dealt.keys()
    if not later and (slot not in fallen.held or hands > FEW_HANDS):
        return terms.odds([*(faces for _, faces in known), *([last] if any(last) else [])])
    if hands > MOST_HANDS or depth > FEW_HANDS:
        raise TooCostly("too many dice are thrown again", "The check")
    parts = []
    for hand, orders in hands_of(lacking, sides):
        then = Fallen(fallen.faces, dict(fallen.held))
        then.fill(slot, wanted.dice, hand)
        parts.append((odds_on(terms, then, depth + 1), orders))
    return mixed(parts)
