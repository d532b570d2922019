"""Lines of notation as settings, and the functions of a line, in a house rule and in a game's."""

from fractions import Fraction

import pytest

from oddsbones.errors import InputError
from oddsbones.game.language import doubled, most, roll, run_function
from oddsbones.playing.hands import Asked
from oddsbones.rules import rule

BLOW = """def blow(damage=line("1d4", "Damage"), extra=line("")):
    dealt = roll(doubled(damage), "damage")
    return most(damage) + dealt + (roll(extra) if extra else 0)
"""


@pytest.mark.parametrize(
    ("text", "twice", "greatest"),
    [
        ("1d8+3d6+4", "2d8+6d6+4", 30),
        ("d6 + 1", "2d6 + 1", 7),
        ("3", "3", 3),
        ("-1d4", "-2d4", -1),
        ("2d6ro1[fire]/2", "4d6ro1[fire]/2", 6),
        ("4d6kh3[cold]*2", "(4d6kh3[cold]+4d6kh3[cold])*2", 36),
        ("{1d6+2,1d8}kh1", "{2d6+2,2d8}kh1", 8),
        ("(1d2)d6", "((1d2)d6+(1d2)d6)", 12),
    ],
)
def test_a_line_doubled_and_at_its_greatest(text, twice, greatest):
    assert (doubled(text), most(text)) == (twice, greatest)
    same = rule(f"def f():\n return doubled({text!r}) == {twice!r}, most({text!r})")
    assert same.odds() == {("success", greatest): 1}


def test_a_die_that_explodes_has_no_greatest_total():
    with pytest.raises(InputError, match=r"^Line 2: .*no greatest total"):
        rule('def f():\n return most("1d6!")').odds()


def test_a_line_is_a_setting_and_may_be_left_empty():
    blow = rule(BLOW)
    assert [setting[1:4] for setting in blow.settings] == [
        ("line", "Damage", "1d4"),
        ("line", "Extra", ""),
    ]
    assert blow.odds()["total", 6] == Fraction(1, 16)
    assert blow.odds(damage=" 2 ", extra="-1d2") == dict.fromkeys([("total", 2), ("total", 3)], 0.5)
    assert (blow.play().need, blow.play().need.name) == ((2, 4), "damage")
    for value in ("2d", 3):
        with pytest.raises(InputError, match=r"^damage: "):
            blow.odds(damage=value)


def test_a_games_rule_rolls_a_line_as_a_house_rule_does():
    def game():
        return roll("1") + roll("3d6kh2+1d4", "damage") + roll(1, 2).total()

    throws, unread = iter([[2, 5, 4], [3], [1]]), []
    run = run_function(game, lambda wanted: unread.append(wanted.unread) or next(throws))
    assert (run.outcome, unread) == (("total", 14), [0, 1, 0])
    assert [hand.name for hand in run.hands] == ["damage", "damage", ""]
    assert run.hands[0].asked == (Asked("line", ("3d6kh2+1d4",), 12, (1, 2)),)
