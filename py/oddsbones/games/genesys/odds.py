"""A closed form for a Genesys pool of any size."""

from collections import Counter
from functools import lru_cache

from oddsbones.dice import Odds, Outcome
from oddsbones.dice.throws import Known
from oddsbones.game import Hand, Terms
from oddsbones.games.genesys import rule
from oddsbones.playing import die_of

DICE = {
    "proficiency": rule.PROFICIENCY,
    "ability": rule.ABILITY,
    "boost": rule.BOOST,
    "challenge": rule.CHALLENGE,
    "difficulty": rule.DIFFICULTY,
    "setback": rule.SETBACK,
}
GOOD = ("proficiency", "ability", "boost")


def pool_odds(terms: Terms, known: Known = ()) -> Odds:
    left = {kind: terms.number(kind) for kind in DICE}
    fallen = [
        Hand(die_of(DICE[kind]), kind, [face for face in faces if face])
        for kind, faces in zip([kind for kind in DICE if left[kind]], known, strict=False)
    ]
    for hand in fallen:
        left[hand.name] -= len(hand.faces)
    successes, advantages = (
        sum(map(rule.net_successes, fallen)),
        sum(map(rule.net_advantages, fallen)),
    )
    return odds_of(tuple(left.values()), successes, advantages)


@lru_cache(maxsize=64)
def odds_of(counts: tuple[int, ...], successes_so_far: int, advantages_so_far: int) -> Odds:
    """The ways to each net count of successes and advantages are the digits of one long number,
    so that joining dice is multiplying. A bad die's counts are lifted by 2, to be 0 or more."""
    pool, total = dict(zip(DICE, counts, strict=True)), 1
    for kind, count in pool.items():
        total *= len(DICE[kind]) ** count
    size, width = total.bit_length() // 8 + 1, 2 * sum(counts) + 1
    ways = 1
    for kind, count in pool.items():
        die, lift = die_of(DICE[kind]), 0 if kind in GOOD else 2
        faces = (Hand(die, kind, [face + 1]) for face in range(die.sides))
        indices = (
            (rule.net_successes(f) + lift) * width + rule.net_advantages(f) + lift for f in faces
        )
        ways *= sum(1 << 8 * size * index for index in indices) ** count
    lift = 2 * sum(count for kind, count in pool.items() if kind not in GOOD)
    packed = ways.to_bytes(size * width**2, "little")
    weights: Counter[tuple[bool, int]] = Counter()
    for index in range(width**2):
        successes, advantages = divmod(index, width)
        digit = int.from_bytes(packed[index * size : (index + 1) * size], "little")
        weights[successes_so_far + successes > lift, advantages_so_far + advantages - lift] += digit
    names = ("failure", "success")
    return Odds({Outcome(names[won], net): n for (won, net), n in weights.items() if n}, total)
