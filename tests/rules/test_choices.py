"""Rules in which the player chooses."""

from fractions import Fraction

import pytest

from oddsbones import InputError, rule
from tests.rules import expectimax
from tests.rules.rule_cases import source_of
from tests.rules.twin import TooManyPathsError

ATTEMPT = """def attempt(dice=3, need=2):
    hand = roll(dice, 6).may_reroll(up_to=2)
    hits = hand.at_least(5)
    if hits < need and may("Push your luck"):
        hits = roll(dice + 1, 6).at_least(5)
    return hits >= need
"""


def agrees_with_expectimax(seed):
    source, worth = expectimax.random_rule(seed)
    try:
        best = expectimax.best_value(source, worth)
    except TooManyPathsError:
        return False
    checked = rule(source)
    found = checked.odds(), checked.odds_declined()
    means = [sum(worth(*outcome) * p for outcome, p in odds.items()) for odds in found]
    assert means == [best, expectimax.best_value(source, worth, declining=True)], source
    assert [sum(odds.values()) for odds in found] == [1, 1], source
    return True


def test_the_best_play_of_generated_rules_is_that_of_a_plain_expectimax():
    assert sum(map(agrees_with_expectimax, range(150))) > 100


def test_a_play_waits_for_each_answer_and_lists_its_options():
    checked = rule(ATTEMPT)
    choice = checked.play([[6, 1, 2]]).choice
    assert (choice.kind, choice.options, choice.most) == ("reroll", (0, 1, 2), 2)
    assert checked.play([[6, 1, 2]], answers=[[1, 2]]).need == (2, 6)
    assert checked.play([[6, 1, 2], [5, 1]], answers=[[1, 2]]).outcome == ("success", 0)
    choice = checked.play([[6, 1, 2]], answers=[[]]).choice
    assert (choice.label, choice.options) == ("Push your luck", (False, True))
    assert checked.play([[6, 1, 2]], answers=[[], False]).outcome == ("failure", 0)


@pytest.mark.parametrize(
    ("answers", "says"),
    [
        ([[0, 1, 2]], "must list up to 2 of the positions"),
        ([[], "yes"], "must be one of False, True"),
        ([[], False, True], "answer 3 is left over"),
    ],
)
def test_an_answer_that_does_not_fit_is_refused(answers, says):
    with pytest.raises(InputError, match=says):
        rule(ATTEMPT).play([[6, 1, 2]], answers=answers)


def test_nothing_is_spent_for_nothing():
    body = 'paid = may("Pay")\nreturn "success" if roll(1, 2).count(2) else "failure", int(paid)'
    half = Fraction(1, 2)
    assert rule(source_of(body)).odds() == {("success", 0): half, ("failure", 0): half}


def test_a_loop_of_choices_is_solved_and_never_ending_is_not_chosen():
    body = 'face = 1\nwhile may("Again"):\n    face = roll(1, 6).total()\nreturn face'
    assert rule(source_of(body)).odds() == {("total", 6): 1}


def test_choices_among_states_without_end_ask_for_a_cap():
    body = 'total = 0\nwhile may("Again"):\n    total += roll(1, 6).total()\nreturn total'
    with pytest.raises(InputError, match="cap"):
        rule(source_of(body)).odds()
