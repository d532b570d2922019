"""The odds of every check agree with its rule, by brute force and through each closed form."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from hypothesis import assume, given
from hypothesis import strategies as st

import oddsbones
from oddsbones.dice import Outcome
from oddsbones.games import find_check
from tests.core.generated import checks, every_check, quick

MOST_PLAYS = 800
MORE_PLAYS = {"cthulhu7.opposed": 12_000}
# What brute force cannot reach. The closed forms and the cases cover it.
SMALL = {
    "cthulhu7.opposed": {"skill": 49, "other": 51},
    "genesys.check": {"proficiency": 0, "challenge": 0, "boost": 0, "setback": 0, "difficulty": 1},
    "shadowrun.opposed": {"edge": 0},
    "shadowrun.test": {"edge": 0},
    "yearzero.roll": {"base": 1, "gear": 1},
}
# Larger pools of these take the rule language seconds.
REACH = {"genesys.check": 1, "shadowrun.test": 4, "shadowrun.opposed": 3, "yearzero.roll": 4}


def fractions(odds):
    return {outcome: Fraction(weight, odds.total) for outcome, weight in odds.weights.items()}


def brute_force(check, known=()):
    return enumerated(check.check.id, tuple(check.settings.items()), tuple(map(tuple, known)))


@cache
def enumerated(check, settings, known):
    """Plays each sorted hand once, weighted by its orderings. Gives up on too many."""
    odds, pending, plays = Counter(), [(list(known), Fraction(1))], 0
    while pending:
        throws, chance = pending.pop()
        play = oddsbones.play(check, throws, **dict(settings))
        if play.outcome:
            odds[play.outcome] += chance
            continue
        count, sides = play.need
        assume(plays + comb(count + sides - 1, count) < MORE_PLAYS.get(check, MOST_PLAYS))
        for hand in combinations_with_replacement(range(1, sides + 1), count):
            plays += 1
            orders = factorial(count) // prod(map(factorial, Counter(hand).values()))
            pending.append(([*throws, hand], chance * Fraction(orders, sides**count)))
    return odds


def small(check):
    return check.but(SMALL.get(check.check.id, {}))


@every_check
@quick
@given(st.data())
def test_odds_sum_to_one_at_any_size(kind, data):
    check = data.draw(checks(kind, 999))
    odds = oddsbones.odds(kind.id, **check.settings)
    assert sum(odds.values()) == 1
    assert min(odds.values()) > 0
    assert {outcome.name for outcome in odds} <= kind.verdicts.keys()
    assert check.chance() == sum(odds[outcome] for outcome in odds if check.passes(outcome))


@every_check
@quick
@given(st.data())
def test_odds_equal_brute_force(kind, data):
    check = small(data.draw(checks(kind, 3)))
    assert oddsbones.odds(kind.id, **check.settings) == brute_force(check)


@every_check
@quick
@given(st.data())
def test_odds_in_mid_check_equal_brute_force(kind, data):
    check = small(data.draw(checks(kind, 3)))
    need = check.play([]).need
    assume(need)
    first = [data.draw(st.integers(1, need.sides)) for _ in range(need.count)]
    assert fractions(check.odds([first])) == brute_force(check, [first])


@every_check
@quick
@given(st.data())
def test_closed_forms_equal_the_rule(kind, data):
    check = data.draw(checks(kind, REACH.get(kind.id, 7)))
    by_rule = fractions(kind.rule.weigh(check, ()))
    assert fractions(check.odds()) == by_rule
    assert check.chance() == sum(by_rule[each] for each in by_rule if check.passes(each))
    throws = []
    while kind.closed.odds_after and (need := check.play(throws).need):
        assert fractions(check.odds(throws)) == fractions(kind.rule.weigh(check, throws))
        throws.append([data.draw(st.integers(1, need.sides)) for _ in range(need.count)])
    for name in kind.verdicts:
        outcome = Outcome(name, data.draw(st.integers(-3, 3)))
        assert check.chance_of(outcome) == by_rule.get(outcome, 0)


@every_check
@quick
@given(st.data())
def test_a_copy_as_a_house_rule_plays_as_the_game_does(kind, data):
    if not kind.source:
        return
    check, copy = data.draw(checks(kind, 7)), find_check("rule.copy", kind.source)
    settings = {n: "" if v is None else v for n, v in check.settings.items() if n in copy.declared}
    throws = []
    while need := (play := check.play(throws)).need:
        assert copy(settings).play(throws).need == need
        throws.append([data.draw(st.integers(1, need.sides)) for _ in range(need.count)])
    assert copy(settings).play(throws).outcome == play.outcome
    assert copy(settings).passes(play.outcome) == check.passes(play.outcome)
