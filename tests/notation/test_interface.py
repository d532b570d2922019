from fractions import Fraction

import pytest

from oddsbones.errors import InputError
from oddsbones.notation import (
    TooCostly,
    chance,
    distribution,
    estimate,
    line_odds,
    parse,
    roll,
    roll_line,
)


def test_a_span_keeps_the_name_that_it_was_released_with():
    line = parse("8d6 ! Fireball")
    assert line.numbers[0].place == (0, 1)
    assert line.doubts[0].place == line.doubts[0].span


def test_numbers_point_into_the_text_as_typed():
    line = parse("１２ｄ６[x 9]kh3×2 − 1 vs 10 # 5 orcs")
    assert [(line.text[slice(*n.span)], n.value, n.role) for n in line.numbers] == [
        ("１２", 12, "Number of dice"),
        ("６", 6, "Sides"),
        ("3", 3, "Dice kept"),
        ("2", 2, "Multiplier"),
        ("1", -1, "Modifier"),
        ("10", 10, "Target"),
    ]
    assert line.text[line.end :] == " # 5 orcs"
    assert line.dice == ((12, range(1, 7)),)
    assert line.test.words == "at least 10"


def test_trees_differ_only_where_the_meaning_does():
    assert parse("4D6 K3 [x] vs 9 # y").tree == parse("4d6kh3").tree
    assert (
        len({parse(text).tree for text in ["d6+2", "d6*2", "d6!", "d6!!", "d6k", "{d6,2}k"]}) == 6
    )


def test_dice_are_asked_for_in_waves():
    asked, throws = [], iter([[1, 6, 6], [6], [1, 2, 6], [3], [4], [0, -1]])

    def throw(count, faces):
        asked.append((count, faces))
        return next(throws)

    rolled = roll_line(parse("3d6ro1!![Fire]+0d8+2dF"), throw)
    assert asked == [*((count, range(1, 7)) for count in (3, 1, 3, 1, 1)), (2, range(-1, 2))]
    assert rolled.total == 9 + 8 + 16 - 1
    assert [(g.text, g.label) for g in rolled.groups] == [
        ("3d6ro1!!", "Fire"),
        ("0d8", ""),
        ("2dF", ""),
    ]
    assert [die.index for die in rolled.groups[0].dice] == [0, 3, 4, 7, 1, 5, 2, 6, 8]


def test_repeats_are_separate_rolls():
    rolled = roll("3x 2d6 vs 7", [1, 2, 6, 6, 3, 4])
    assert rolled.totals == [3, 12, 7]
    assert [one.passed for one in rolled.rolls] == [False, True, True]
    total, passed, groups = rolled
    assert (total, passed, len(groups)) == (3, False, 3)
    assert roll("2d6", [1, 2]).totals == [3]


def test_an_opposed_roll_has_both_totals():
    rolled = roll("1d20+5 vs 1d20+3", [10, 13])
    assert (rolled.total, rolled.against, rolled.passed) == (15, 16, False)
    assert distribution("1d20+5 vs 1d20+3") == distribution("1d20+5")


def test_a_custom_die_shows_only_its_faces():
    with pytest.raises(InputError, match="one of 0, 5"):
        roll("d{0,0,5}", [1])
    assert roll_line(parse("2d{5,0,0}"), lambda count, faces: [faces[0], faces[-1]]).total == 5


def test_a_bounded_die_keeps_its_face():
    (die,) = roll("1d6min3", [1]).groups[0].dice
    assert (die.face, die.value) == (1, 3)


def test_the_system_generator_reaches_every_face():
    assert {die.face for die in roll("1000d6").groups[0].dice} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    "faces", [[1], [1, 2, 3], [0, 1], [1, 7], [1, True], [1, 2.0], "12", 12, []]
)
def test_bad_faces_are_refused(faces):
    with pytest.raises(InputError, match="faces"):
        roll("2d6", faces)


@pytest.mark.parametrize("depth", [-1, 101, 1.0, True, "9", None])
def test_bad_depths_are_refused(depth):
    with pytest.raises(InputError, match="depth"):
        distribution("1d6!", depth)


@pytest.mark.parametrize("function", [roll, distribution, chance])
def test_commands_and_wrong_types_are_refused(function):
    with pytest.raises(InputError, match=r"nechronica\.action with bonus_dice=2, modifier=-1"):
        function("3NC-1")
    with pytest.raises(InputError, match="text"):
        function(None)


def test_chance_needs_a_test():
    with pytest.raises(InputError, match="no test"):
        chance("9d6>=4")


def test_a_distribution_is_a_mapping_without_gaps_as_keys():
    odds = distribution("1d2!", 1)
    assert odds == {1: Fraction(1, 2), 3: Fraction(1, 4), 4: Fraction(1, 4)}
    assert (list(odds.totals), list(odds.weights), odds.denominator) == ([1, 3, 4], [2, 1, 1], 4)
    assert [key in odds for key in (0, 2, 5, "1", 3)] == [False, False, False, False, True]


def test_estimates_rank_work_and_refuse_too_much():
    assert estimate(parse("3d6")) < estimate(parse("1000d6")) < estimate(parse("300d20kh150"))
    with pytest.raises(TooCostly):
        estimate(parse("5000d100kh2500"))


@pytest.mark.parametrize(
    "text", ["300d6", "30d6!kh9", "9d9dh1dl1*d9", "{d9,d8*2,d7}k2/d3", "4d4kh3!kh2+9d9ro1"]
)
def test_progress_only_advances_and_changes_nothing(text, monkeypatch):
    monkeypatch.setattr("oddsbones.dice.work.REPORT_EVERY", 0)
    reports = []
    assert line_odds(parse(text), 2, reports.append) == distribution(text, 2)
    assert reports == sorted(reports)
    assert 0 <= reports[0] < 0.5 < reports[-1] <= 1


def test_progress_can_cancel():
    def cancel(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        line_odds(parse("1000d20"), progress=cancel)
