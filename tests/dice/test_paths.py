"""The path-by-path method, where a function reads faces and does not only ask about them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from oddsbones.dice import Outcome, follow, weigh
from oddsbones.errors import TooCostly


def total_of_faces(roll):
    return Outcome("success" if sum(roll(3, 6).faces) >= 11 else "failure")


def asks_then_reads(roll):
    dice = roll(3, 6)
    hits = dice.at_least(5)
    return Outcome(f"{hits} hits, {dice.count(1)} ones", dice.faces[0] - dice.faces[2])


def reads_then_asks(roll):
    dice = roll(3, 6)
    return Outcome(str(dice.faces[1]), dice.highest() + dice.count(2, 3))


@pytest.mark.parametrize("rule", [total_of_faces, asks_then_reads, reads_then_asks])
def test_reading_faces_gives_the_odds_of_every_throw(rule):
    played = Counter(follow(rule, [faces]).outcome for faces in product(range(1, 7), repeat=3))
    weights, total = weigh(rule)
    assert {outcome: Fraction(weight, total) for outcome, weight in weights.items()} == {
        outcome: Fraction(throws, 216) for outcome, throws in played.items()
    }


def test_reading_the_faces_of_a_large_throw_is_refused():
    with pytest.raises(TooCostly, match="every face"):
        weigh(lambda roll: Outcome("total", sum(roll(30, 6).faces)))
