"""The odds of every check agree with its rule, by brute force and through each closed form."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

from hypothesis import assume, given
from hypothesis import strategies as st

import oddsbones
from oddsbones.dice import Outcome, weigh
from tests.core.generated import checks, every_check, quick

MOST_PLAYS = 1500


def fractions(odds):
    return {outcome: Fraction(weight, odds.total) for outcome, weight in odds.weights.items()}


def brute_force(check, known=()):
    """Plays each sorted hand once, weighted by its orderings. Gives up on too many."""
    odds, pending, plays = Counter(), [(list(known), Fraction(1))], 0
    while pending:
        throws, chance = pending.pop()
        play = oddsbones.play(check.id, throws, **check.settings)
        if play.outcome:
            odds[play.outcome] += chance
            continue
        count, sides = play.need
        for hand in combinations_with_replacement(range(1, sides + 1), count):
            assume((plays := plays + 1) < MOST_PLAYS)
            orders = factorial(count) // prod(map(factorial, Counter(hand).values()))
            pending.append(([*throws, hand], chance * Fraction(orders, sides**count)))
    return odds


@every_check
@quick
@given(st.data())
def test_odds_sum_to_one_at_any_size(kind, data):
    check = data.draw(checks(kind, 999))
    odds = oddsbones.odds(check.id, **check.settings)
    assert sum(odds.values()) == 1
    assert min(odds.values()) > 0
    assert {outcome.name for outcome in odds} <= check.verdicts.keys()
    assert check.chance() == sum(odds[outcome] for outcome in odds if check.passes(outcome))


@every_check
@quick
@given(st.data())
def test_odds_equal_brute_force(kind, data):
    check = data.draw(checks(kind, 3))
    assert oddsbones.odds(check.id, **check.settings) == brute_force(check)


@every_check
@quick
@given(st.data())
def test_odds_in_mid_check_equal_brute_force(kind, data):
    check = data.draw(checks(kind, 3))
    need = check.play([]).need
    assume(need)
    first = [data.draw(st.integers(1, need.sides)) for _ in range(need.count)]
    assert fractions(weigh(check.resolve, [first])) == brute_force(check, [first])


@every_check
@quick
@given(st.data())
def test_closed_forms_equal_the_rule(kind, data):
    check = data.draw(checks(kind, 7))
    by_rule = fractions(weigh(check.resolve))
    assert fractions(check.odds()) == by_rule
    assert check.chance() == sum(by_rule[each] for each in by_rule if check.passes(each))
    for name in check.verdicts:
        outcome = Outcome(name, data.draw(st.integers(-3, 3)))
        assert check.chance_of(outcome) == by_rule.get(outcome, 0)
