"""The exact odds of a check from here, when some of its dice lie in the tray and others do not."""

from collections import Counter
from collections.abc import Sequence
from math import comb, lcm

from oddsbones.dice import Odds, Outcome
from oddsbones.dice.budget import Budget
from oddsbones.dice.dealing import WeightedFace, sorted_hands
from oddsbones.errors import TooCostly
from oddsbones.game import Terms
from oddsbones.referee.fallen import Fallen
from oddsbones.referee.reading import Reading, Replies

FEW_HANDS = 30
MOST_HANDS = 5_000


def mixed(parts: Sequence[tuple[Odds, int]]) -> Odds:
    common = lcm(*(odds.total for odds, _ in parts))
    weights: Counter[Outcome] = Counter()
    for odds, share in parts:
        for outcome, weight in odds.weights.items():
            weights[outcome] += weight * share * (common // odds.total)
    return Odds(dict(weights), common * sum(share for _, share in parts))


def odds_on(terms: Terms, fallen: Fallen, replies: Replies, depth: int = 0) -> Odds:
    """The rule's own engine takes over at the first throw that lacks dice, unless dice of a later
    throw still lie there: which of those the rule reads may depend on this one."""
    if terms.progress:
        terms.progress(0)
    reading = Reading(terms, fallen, replies)
    outcome, wanted, slot = reading.run.outcome, reading.run.wanted, reading.short
    if outcome:
        return Odds({outcome: 1}, 1)
    if not wanted or not slot:
        return terms.odds(reading.known, reading.answers)
    last = fallen.shown(slot, wanted.dice)
    lacking, sides = last.count(None), wanted.die.sides
    hands = comb(lacking + sides - 1, lacking)
    later = fallen.held.keys() - reading.dealt.keys() - {slot}
    # Playing a game's few hands is quicker than loading the engine. A house rule may loop.
    replayed = slot in fallen.held or (wanted.replaces and not terms.check.is_house)
    if not later and (hands > FEW_HANDS or not replayed):
        return terms.odds([*reading.known, *([last] if any(last) else [])], reading.answers)
    if hands > MOST_HANDS or depth > FEW_HANDS:
        raise TooCostly("too many dice are thrown again", "The check")
    parts, faces = [], [WeightedFace(face, 1, 0) for face in range(1, sides + 1)]
    for hand, orders in sorted(sorted_hands(faces, lacking, Budget())):
        then = Fallen(fallen.faces, dict(fallen.held))
        then.fill(slot, wanted.dice, hand)
        parts.append((odds_on(terms, then, replies, depth + 1), orders))
    return mixed(parts)
