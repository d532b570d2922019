"""Shadowrun's closed forms."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import comb

from oddsbones.dice import Odds, Outcome, binomial, chance_of_hits, ways_at_most
from oddsbones.dice.throws import Known
from oddsbones.game import ClosedForms, Terms
from oddsbones.games.shadowrun import rule

Ways = tuple[list[int], list[int]]
"""By the number of hits: the ways to fall without a glitch, and with one."""


def plain_ways(dice: int) -> Ways:
    calm = ways_at_most(dice // 2, dice, 1, 3)
    placings = list(enumerate(binomial(dice, 2, 1)))
    without = [ways * calm[dice - hits] for hits, ways in placings]
    return without, [ways * 4 ** (dice - hits) - without[hits] for hits, ways in placings]


class Exploding:
    """Dice that each earn another for a 6, `waves` times at most. Their ways to each number of hits
    are the digits of one long number, so that joining dice is multiplying."""

    def __init__(self, dice: int, waves: int) -> None:
        self.most_hits = (waves + 1) * dice
        self.size = (6 ** ((waves + 1) * max(dice, 1))).bit_length() // 8 + 1
        hit = 1 << 8 * self.size
        self.die = 4 + 2 * hit
        for wave in range(1, waves + 1):
            self.die = (4 + hit) * 6**wave + hit * self.die

    def digits(self, ways: int) -> list[int]:
        packed = ways.to_bytes(self.size * (self.most_hits + 1), "little")
        starts = range(0, len(packed), self.size)
        return [int.from_bytes(packed[at : at + self.size], "little") for at in starts]


@lru_cache(maxsize=8)
def edge_ways(dice: int) -> Ways:
    pool, one = Exploding(dice, rule.MOST_EXTRA), 6**rule.MOST_EXTRA
    glitches = 0
    for others in reversed(range((dice + 1) // 2)):
        glitches = glitches * (pool.die - one) + comb(dice, others) * one ** (dice - others)
    return pool.digits(pool.die**dice - glitches), pool.digits(glitches)


def judged(terms: Terms, ways: Ways) -> Odds:
    opposition, lead = {terms.number("threshold", optional=True): 1}, 0
    if "defender_dice" in terms.settings:
        opposition, lead = dict(enumerate(binomial(terms.defender_dice, 1, 2))), 1
    limit = 0 if terms.edge else terms.limit
    weights: Counter[tuple[str, int]] = Counter()
    for glitch, by_hits in enumerate(ways):
        for hits, weight in enumerate(by_hits):
            for against, share in opposition.items() if weight else ():
                weights[rule.judged(hits, glitch, limit, against, lead)] += weight * share
    return Odds({Outcome(*key): weight for key, weight in weights.items()}, weights.total())


def odds(terms: Terms) -> Odds:
    return judged(
        terms, edge_ways(terms.dice + terms.edge) if terms.edge else plain_ways(terms.dice)
    )


def odds_after(terms: Terms, known: Known) -> Odds | None:
    """With Edge, while the 6s are being thrown for."""
    faces = [[face for face in throw if face] for throw in known]
    run = terms.run_on(faces) if terms.edge and faces == [*map(list, known)] else None
    if not run or not run.wanted:
        return None
    sixes = run.wanted.dice if run.wanted.name == "sixes" else 0
    rest = Exploding(sixes, max(0, rule.MOST_EXTRA - len(faces)))
    ways = [0] * sum(hand.at_least(5) for hand in run.hands) + rest.digits(rest.die**sixes)
    return judged(terms, ([], ways) if 2 * faces[0].count(1) > len(faces[0]) else (ways, []))


def chance(terms: Terms) -> Fraction | None:
    if terms.number("edge"):
        return None
    threshold = terms.number("threshold")
    if 0 < terms.number("limit") < threshold:
        return Fraction(0)
    return chance_of_hits(terms.number("dice"), threshold, 2, 4)


TEST = ClosedForms(odds, chance, odds_after=odds_after)
OPPOSED = ClosedForms(odds, odds_after=odds_after)
