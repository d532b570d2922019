"""Mechanics as a designer would write them, against Icepool."""

from fractions import Fraction

import pytest
from icepool import Die, d, highest

from oddsbones.rules import UNFINISHED, rule
from tests.rules.rule_cases import source_of

ACE = """
def ace(sides):
    total = 0
    while True:
        face = roll(1, sides).total()
        total += face
        if face < sides:
            return total
"""


def chances(die):
    return {("total", n): Fraction(ways, die.denominator()) for n, ways in die.items()}


def widest_set():
    return (
        d(10).pool(10).largest_count_and_outcome().map(lambda width, height: width * 100 + height)
    )


def exploding(sides):
    return d(sides).explode(depth=24)


def open_ended(dice, target):
    return dice @ d(6).explode(depth=18).map(lambda total: total // 6 + (total % 6 >= target))


def death_saves():
    def save(state, face):
        good, bad = state
        if good >= 3 or bad >= 3:
            return state
        return (
            (9, 0)
            if face == 20
            else (good + 1, bad)
            if face >= 10
            else (good, bad + 1 + (face == 1))
        )

    return Die([(0, 0)]).map(save, d(20), star=False, repeat=5).marginals[0]


EXACT = {
    "sets among ten d10": (
        "t = roll(10, 10)\nreturn sum(t.count(face) >= 2 for face in range(1, 11))",
        lambda: d(10).pool(10).keep_counts(">=", 2).unique().size(),
    ),
    "width and height": (
        "t = roll(10, 10)\nwidth = height = 0\nfor face in range(1, 11):\n"
        " if t.count(face) >= width:\n  width, height = t.count(face), face\n"
        "return width * 100 + height",
        widest_set,
    ),
    "the height of the largest set": (
        "t = roll(10, 10)\nwidth = t.largest_set()\n"
        "return width * 100 + max(face for face in range(1, 11) if t.count(face) == width)",
        widest_set,
    ),
    "opposed dice cancel": (
        "a, b = roll(6, 6), roll(5, 6)\n"
        "return sum(max(0, a.count(face) - b.count(face)) for face in range(1, 7))",
        lambda: (d(6).pool(6) - d(6).pool(5)).size(),
    ),
    "hit, wound and save": (
        "hits = roll(20, 6).at_least(3)\nwounds = roll(hits, 6).at_least(4)\n"
        "return roll(roll(wounds, 6).at_most(4), 3).total()",
        lambda: 20 @ (d(6) >= 3) @ (d(6) >= 4) @ (d(6) <= 4) @ d(3),
    ),
    "death saves": (
        "good = bad = 0\nwhile good < 3 and bad < 3:\n face = roll(1, 20).total()\n"
        " if face == 20:\n  return 9\n if face >= 10:\n  good += 1\n"
        " else:\n  bad += 2 if face == 1 else 1\nreturn good",
        death_saves,
    ),
}
ENDLESS = {
    "an exploding pool": (
        "n, hits = 30, 0\nwhile n:\n t = roll(n, 6)\n hits += t.at_least(5)\n n = t.count(6)\n"
        "return hits",
        lambda: open_ended(30, 5),
    ),
    "open-ended dice": (
        "t = roll(8, 6)\nhits, sixes = t.at_least(4), t.count(6)\nwhile sixes > 0:\n"
        " t = roll(sixes, 6)\n hits += t.at_least(4)\n sixes = t.count(6)\nreturn hits",
        lambda: open_ended(8, 4),
    ),
    "step dice": (
        "return max(ace(8), ace(6)) + ace(4)",
        lambda: highest(exploding(8), exploding(6)) + exploding(4),
    ),
    "roll and keep": (
        "dice = sorted([ace(10) for die in range(5)], reverse=True)\nreturn sum(dice[:2])",
        lambda: d(10).explode(depth=14).highest(5, 2),
    ),
    "a usage die": (
        "sides, uses = 6, 0\nwhile sides >= 4:\n uses += 1\n"
        " if roll(1, sides).total() <= 2:\n  sides -= 2\nreturn uses",
        lambda: Die([0, 1, 1]).explode([1], depth=80) + Die([0, 1]).explode([1], depth=50) + 2,
    ),
}


@pytest.mark.parametrize("name", EXACT)
def test_exact_odds(name):
    body, peer = EXACT[name]
    assert rule(source_of(body)).odds() == chances(peer())


@pytest.mark.parametrize("name", ENDLESS)
def test_odds_of_dice_that_can_go_on(name):
    body, peer = ENDLESS[name]
    found, expected = rule(ACE + source_of(body)).odds(), chances(peer())
    assert sum(found.values()) == 1
    assert 0 < found.pop(UNFINISHED) < 1e-12
    assert all(abs(found.get(o, 0) - expected.get(o, 0)) < 1e-12 for o in {*found, *expected})
