"""Comparisons, against counts by hand."""

from fractions import Fraction

import pytest

from tests.core.asking import ask, check, column, line, refusal
from tests.core.lab_asking import patiently

DEFIANT = check("defiant.check", trained=3, talent=3, dc=7)


def test_two_versions_of_a_rule_show_the_lines_that_differ():
    texts = [f"def a():\n    return roll(1, 6).total() > {bar}" for bar in (2, 3)]
    pins = [{"check": "rule.a", "settings": {}, "rule": text} for text in texts]
    columns = patiently("compare", pins=[*pins, DEFIANT])["columns"]
    assert column(columns, "notes") == [[text.split("    ")[1]] for text in texts] + [[]]


def totals(*texts, reading="atLeast"):
    table = patiently("compare", pins=[line(text) for text in texts], reading=reading)["totals"]
    return {row["value"]: column(row["chances"], "exact") for row in table["rows"]}, table


@pytest.mark.parametrize(
    ("reading", "at_4", "at_10"),
    [
        ("atLeast", ["1", "1"], ["7/12", "1/2"]),
        ("exactly", ["0", "1/12"], ["1/6", "1/12"]),
        ("atMost", ["0", "1/12"], ["7/12", "7/12"]),
    ],
)
def test_each_reading_of_two_lines(reading, at_4, at_10):
    rows, _ = totals("2d6+3", "1d12+3", reading=reading)
    assert (list(rows), rows[4], rows[10]) == (list(range(4, 16)), at_4, at_10)


def test_a_total_out_of_reach_has_no_chance():
    rows, _ = totals("1d4*10", "2d6")
    assert (rows[12], rows[20]) == (["3/4", "1/36"], ["3/4", "0"])


def test_thin_tails_are_listed_but_not_drawn():
    rows, table = totals("3d6!")
    listed = list(rows)
    assert (listed[table["first"]], listed[-1], table["complete"]) == (3, 180, True)
    last, beyond = (Fraction(rows[listed[table["last"] + more]][0]) for more in (0, 1))
    assert beyond <= Fraction(1, 2000) < last
    assert totals("5d6")[1]["last"] == 25


def test_very_many_totals_are_a_selection_that_is_still_exact():
    rows, table = totals("d100000")
    assert not table["complete"]
    assert len(rows) < 1010
    assert all(Fraction(p) == Fraction(100_001 - total, 100_000) for total, (p,) in rows.items())


def test_huge_totals_stay_apart():
    rows, _ = totals(f"d2+{2**53}", f"d3+{2**53}")
    assert list(rows.items())[1:] == [
        (str(2**53 + 2), ["1/2", "2/3"]),
        (str(2**53 + 3), ["0", "1/3"]),
    ]


def test_a_key_takes_the_degrees_of_an_outcome_together():
    (shown,) = ask("compare", pins=[check("defiant.check", trained=3, talent=3, dc=3)])["columns"]
    key = {each["label"]: each["exact"] for each in shown["key"]}
    assert key == {"Failure": "11/32", "Success": "21/32"}


def test_a_column_says_what_its_total_is():
    pins = [line("d6 vs d4"), line("3x d6"), line("d2!")]
    notes = [" ".join(each["notes"]) for each in ask("compare", pins=pins)["columns"]]
    for note, words in zip(notes, ("margin", "each one of its 3", "9 explosions"), strict=True):
        assert words in note


def test_pins_are_captioned_in_words():
    captions = ask("captions", pins=[DEFIANT, line("2d6+3"), check("chess")])["captions"]
    assert captions == ["Trained 3 + Talent 3 = 6 dice, against DC 7", "2d6+3", ""]


def test_rulings_are_compared_side_by_side():
    pins = [
        check("nechronica.action", bonus_dice=1, rerolls=1, reroll=reroll)
        for reroll in ("check", "die")
    ]
    assert ask("compare", pins=[pins[0]] * 2)["alike"]
    assert not ask("compare", pins=pins)["alike"]
    columns = ask("compare", pins=pins)["columns"]
    assert [each["chance"]["exact"] for each in columns] == ["15/16", "7/8"]
    assert column(columns, "notes") == [[], ["A reroll throws: The lowest die"]]


def test_lines_duel_and_a_bad_pin_spoils_only_itself():
    pins = [line("d6"), DEFIANT, line("d4*2"), line("4d6r1"), check("chess")]
    compared = ask("compare", pins=pins)
    assert ["refusal" in each for each in compared["columns"]] == [False] * 3 + [True] * 2
    (duel,) = compared["duels"]
    assert (duel["first"], duel["second"]) == (0, 2)
    # Of 24 pairs, the d6 beats a 2 in four and a 4 in two, and ties with 2, 4 and 6.
    assert [duel[key]["exact"] for key in ("beats", "ties", "loses")] == ["1/4", "1/8", "5/8"]


def test_six_pins_at_most():
    assert len(ask("compare", pins=[line("d6")] * 6)["duels"]) == 15
    assert "At most 6" in refusal("compare", pins=[DEFIANT] * 7)
