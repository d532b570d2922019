"""Defiant's closed forms, which reach 300 dice in a moment."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb
from operator import add, itemgetter

from oddsbones.dice import Odds, Outcome, binomial, chance_of_hits, ways_at_most
from oddsbones.game import ClosedForms, Terms
from oddsbones.games.defiant import rule

OWN_DICE = itemgetter("trained", "talent", "technical", "extra_dice")


def pool_of(terms: Terms) -> int:
    own: int = sum(OWN_DICE(terms.settings))
    edge: int = terms.work_out(rule.edge)
    return max(0, own + edge)


def defiance_odds(won: Sequence[int], lost: Sequence[int], total: int) -> Odds:
    """`won[n]` counts the ways to win when `n` given dice are no 6 and the rest are. `lost[n]` does
    the same for losing, with 1s."""
    pool = len(won) - 1
    weights = {}
    for defiance, placings in enumerate(binomial(pool, 1, 1)):
        if ways := won[pool - defiance]:
            weights[Outcome("success", defiance)] = placings * ways
        if ways := lost[pool - defiance]:
            weights[Outcome("failure", -defiance)] = placings * ways
    return Odds(weights, total)


def ways_by_count(values: Sequence[int]) -> list[int]:
    """For each `n`, `values[k]` summed over all throws of `n` five-faced dice, of which `k` show
    one of three given faces.

    Scaled by powers of 2 and 3, those sums are rows of a Pascal's triangle: additions alone.
    """
    pool = len(values) - 1
    row = [value * 3**count << (pool - count) for count, value in enumerate(values)]
    sums = []
    for dice in range(pool + 1):
        sums.append(row[0] >> (pool - dice))
        row = list(map(add, row, row[1:]))
    return sums


def foregone(terms: Terms) -> Odds | None:
    outcome = terms.run_on([]).outcome
    return outcome and Odds({outcome: 1}, 1)


def check_odds(terms: Terms) -> Odds:
    pool, needed = pool_of(terms), terms.work_out(rule.hits_needed)
    # Three of the five other faces miss beside the 6s, and three hit beside the 1s.
    won, lost = ways_at_most(pool - needed, pool, 3, 2), ways_at_most(needed - 1, pool, 3, 2)
    return foregone(terms) or defiance_odds(won, lost, 6**pool)


def check_chance(terms: Terms) -> Fraction:
    if terms.settings["verdict"] != "roll":
        return Fraction(terms.text("verdict") == "succeed")
    return chance_of_hits(pool_of(terms), terms.work_out(rule.hits_needed), 1, 1)


def check_chance_of(terms: Terms, outcome: Outcome) -> Fraction | None:
    pool, needed = pool_of(terms), terms.work_out(rule.hits_needed)
    if not pool or not needed or terms.settings["verdict"] != "roll":
        return None
    passed = terms.passes(outcome)
    extremes = outcome.degree if passed else -outcome.degree
    others = pool - extremes
    if extremes < 0 or others < 0:
        return Fraction(0)
    shown = Fraction(comb(pool, extremes) * 5**others, 6**pool)
    # Of the other five faces, two hit beside the 6s, and three beside the 1s.
    if passed:
        return shown * chance_of_hits(others, needed - extremes, 2, 3)
    return shown * (1 - chance_of_hits(others, needed, 3, 2))


def opposed_odds(terms: Terms) -> Odds:
    pool, margin = pool_of(terms), terms.text("ties") == "defender"
    fewer_than = [0, *accumulate(binomial(terms.defender_dice, 1, 1))]
    last = len(fewer_than) - 1
    wins = [fewer_than[min(hits + 1 - margin, last)] for hits in range(pool + 1)]
    contests = fewer_than[last]
    won, lost = ways_by_count(wins[::-1]), ways_by_count([contests - ways for ways in wins])
    return foregone(terms) or defiance_odds(won, lost, 6**pool * contests)


def opposed_chance(terms: Terms) -> Fraction:
    pool, defence = pool_of(terms), terms.number("defender_dice")
    # A defender's miss is as likely as a hit, so count it for the offender in one big pool.
    needed = defence + (terms.settings["ties"] == "defender")
    return chance_of_hits(pool + defence, needed, 1, 1) if pool else Fraction(0)


CHECK = ClosedForms(check_odds, check_chance, check_chance_of)
OPPOSED = ClosedForms(opposed_odds, opposed_chance)
