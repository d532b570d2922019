"""Closed forms of the odds."""

from collections import Counter
from fractions import Fraction

from oddsbones.dice import Odds, Outcome
from oddsbones.game import Terms
from oddsbones.games.cthulhu7 import rule


def odds(terms: Terms) -> Odds | None:
    """Given the units die, the tens dice give ten results, of which the best or worst is read."""
    if terms.number("luck"):
        return None
    dice = 1 + abs(terms.number("bonus"))
    weights: Counter[Outcome] = Counter()
    for units in range(10):
        results = sorted((rule.percentile(t, units) for t in range(10)), reverse=terms.bonus >= 0)
        for beaten, result in enumerate(results):
            weights[Outcome(rule.level(result, terms.skill))] += (beaten + 1) ** dice - beaten**dice
    return Odds(dict(weights), 10 ** (dice + 1))


def chance(terms: Terms) -> Fraction | None:
    if terms.number("luck"):
        return None
    skill, bonus = terms.skill, terms.bonus
    dice = 1 + abs(bonus)
    # For each face of the units die, how many faces of a tens die pass.
    passing = [(skill - units) // 10 + 1 for units in range(1, 11)]
    ways = (10**dice - (10 - tens) ** dice if bonus >= 0 else tens**dice for tens in passing)
    return Fraction(sum(ways), 10 ** (dice + 1))
