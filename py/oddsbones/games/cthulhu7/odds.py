"""Closed forms of the odds."""

from collections import Counter
from fractions import Fraction
from itertools import product

from oddsbones.dice import Odds, Outcome
from oddsbones.game import Terms, most
from oddsbones.game.line_settings import mean_from_zero
from oddsbones.games.cthulhu7 import rule


def needed_by(terms: Terms) -> int:
    return terms.number("skill") // rule.PARTS[terms.text("required")]


def odds(terms: Terms) -> Odds:
    """Given the units die, the tens dice give ten results, of which the best or worst is read."""
    dice = 1 + abs(terms.number("bonus"))
    weights: Counter[Outcome] = Counter()
    for units in range(10):
        results = sorted((rule.percentile(t, units) for t in range(10)), reverse=terms.bonus >= 0)
        for beaten, result in enumerate(results):
            weights[Outcome(rule.level(result, terms.skill, needed_by(terms)))] += (
                beaten + 1
            ) ** dice - beaten**dice
    return Odds(dict(weights), 10 ** (dice + 1))


def chance(terms: Terms) -> Fraction:
    # 01 always passes, and 100 never does.
    skill, bonus = max(1, min(needed_by(terms), 99)), terms.bonus
    dice = 1 + abs(bonus)
    # For each face of the units die, how many faces of a tens die pass.
    passing = [(skill - units) // 10 + 1 for units in range(1, 11)]
    ways = (10**dice - (10 - tens) ** dice if bonus >= 0 else tens**dice for tens in passing)
    return Fraction(sum(ways), 10 ** (dice + 1))


def ranks(skill: int) -> Counter[int]:
    return Counter(rule.RANKS[rule.level(result, skill, skill)] for result in range(1, 101))


def opposed(terms: Terms) -> Odds:
    weights: Counter[Outcome] = Counter()
    for (own, ways), (theirs, more) in product(
        ranks(terms.skill).items(), ranks(terms.other).items()
    ):
        lead = own - theirs or terms.skill - terms.other
        name = "neither" if own == theirs == 0 else "win" if lead > 0 else "lose" if lead else "tie"
        weights[Outcome(name)] += ways * more
    return Odds(dict(weights), 100**2)


def mean_loss(terms: Terms) -> Fraction:
    levels = Counter(rule.level(result, terms.sanity, terms.sanity) for result in range(1, 101))
    failures = levels["failure"] * mean_from_zero(terms.text("fail_loss")) + levels["fumble"] * max(
        0, most(terms.text("fail_loss"))
    )
    return (failures + terms.number("sanity") * mean_from_zero(terms.text("pass_loss"))) / 100
