"""Closed forms of the odds, with the planned rerolls."""

from collections import Counter
from fractions import Fraction
from math import comb

from oddsbones.dice import Odds, Outcome
from oddsbones.game import ClosedForms, Terms
from oddsbones.game.language import outcome_of
from oddsbones.games.nechronica import rule


def faces_below(result: int, terms: Terms) -> int:
    return max(0, min(result - 1 - terms.number("modifier"), 10))


def pool_sizes(terms: Terms) -> list[int]:
    """The number of dice in the first throw, and in each planned reroll."""
    count = 1 + terms.number("bonus_dice", optional=True)
    again = 1 if terms.settings.get("reroll") == "die" else count
    return [count, *[again] * terms.number("rerolls")]


def chance(terms: Terms) -> Fraction:
    """That any of the dice passes."""
    return 1 - Fraction(faces_below(rule.PASS_FROM, terms), 10) ** sum(pool_sizes(terms))


def action(terms: Terms) -> Odds:
    """`failing` has the ways to be failing still, by the number of results of 1 or less."""
    fumbling, short = faces_below(2, terms), faces_below(rule.PASS_FROM, terms)
    ordinary, sizes = faces_below(terms.critical_from, terms), pool_sizes(terms)
    failing, successes, criticals = Counter({0: 1}), 0, 0
    for count in sizes:
        successes = successes * 10**count + failing.total() * (ordinary**count - short**count)
        criticals = criticals * 10**count + failing.total() * (10**count - ordinary**count)
        before, failing = failing, Counter()
        for fumbles, ways in before.items():
            for new in range(count + 1):
                more = comb(count, new) * fumbling**new * (short - fumbling) ** (count - new)
                failing[max(0, fumbles - count) + new] += ways * more
    weights = {
        "critical_failure": failing.total() - failing[0],
        "failure": failing[0],
        "success": successes,
        "critical_success": criticals,
    }
    return Odds({Outcome(name): ways for name, ways in weights.items() if ways}, 10 ** sum(sizes))


def attack(terms: Terms) -> Odds:
    short, rerolls = faces_below(rule.PASS_FROM, terms), terms.number("rerolls")
    to_hit = sum(short**tries * 10 ** (rerolls - tries) for tries in range(rerolls + 1))
    weights: Counter[Outcome] = Counter()
    for face in range(1, 11):
        outcome = outcome_of(rule.struck(face + terms.modifier))
        weights[outcome] += to_hit if face > short else short**rerolls
    return Odds(dict(weights), 10 ** (1 + rerolls))


ACTION = ClosedForms(action, chance)
ATTACK = ClosedForms(attack, chance)
