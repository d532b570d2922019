"""Sweep, Solve and Compare on means. Expected values are worked out by hand."""

from fractions import Fraction

import pytest

from oddsbones.errors import InputError
from oddsbones.lab.solve import read_mean
from tests.core.lab_asking import patiently, solve, sweep

MEAN = ":mean"


def line(text):
    return {"check": "dice", "settings": {"text": text}}


def rule(body):
    return {"check": "house.x", "rule": f"def x(dice=2):\n    {body}\n", "settings": {}}


def attack(modifier, damage):
    settings = {"modifier": modifier, "ac": 16, "damage": damage}
    return {"check": "dnd5.attack", "settings": settings}


def test_a_lines_mean_is_swept_and_may_be_negative():
    found = sweep(line("2d6-9"), MEAN, **{"number of dice": (1, 3)})
    assert found == [Fraction(-11, 2), -2, Fraction(3, 2)]


def test_a_rules_mean_is_its_total_or_its_degree():
    assert sweep(rule("return roll(dice, 4).total()"), MEAN, dice=(1, 2)) == [Fraction(5, 2), 5]
    hits = rule('return "success", roll(dice, 6).count(6)')
    assert sweep(hits, MEAN, dice=(3, 3)) == [Fraction(1, 2)]
    wordy = rule('return "success" if roll(1, 6).total() > 3 else "failure"')
    graded, plain = patiently("compare", pins=[hits, wordy])["columns"]
    assert (graded["expected"]["label"], graded["expected"]["exact"]) == ("Mean degree", "1/3")
    assert "expected" not in plain


def test_solve_finds_a_mean_or_matches_one():
    rows, solution = solve(line("2d6"), measure=MEAN, mean="20")
    assert rows == {"Number of dice 5": Fraction(35, 2), "Number of dice 6": 21}
    assert solution["target"]["text"] == "20.00"
    rows, _ = solve(line("1d12"), measure=MEAN, match=line("3d6"), axis="modifier")
    assert rows["Modifier +4"] == Fraction(21, 2)


def test_a_mean_is_read_as_people_type_it():
    assert [read_mean(text) for text in (" 7,5 ", "７.５", "−2")] == [7.5, 7.5, -2]
    for text in ("1,000", "lots"):
        with pytest.raises(InputError, match="must be a number"):
            read_mean(text)


def test_a_check_that_always_passes_opens_on_its_cost():
    subject = {"check": "blades.resistance", "settings": {"dice": 1}}
    assert patiently("describe", subject=subject)["measure"] == MEAN
    assert sweep(subject, MEAN, dice=(1, 1)) == [Fraction(5 + 4 + 3 + 2 + 1 + 0, 6)]


def test_attacks_are_compared_swept_and_solved_by_their_damage():
    steady, heavy = attack(7, "2d6+4"), attack(2, "2d6+14")
    columns = patiently("compare", pins=[steady, heavy])["columns"]
    assert [column["expected"]["text"] for column in columns] == ["6.95", "7.70"]
    assert columns[0]["summary"].endswith("damage 2d6+4")
    # Eleven faces hit for 11 and one for 18. Each point of AC takes one of the eleven away.
    assert sweep(steady, MEAN, ac=(16, 17)) == [Fraction(139, 20), Fraction(128, 20)]
    rows, _ = solve(steady, measure=MEAN, match=heavy, axis="modifier")
    assert list(rows.values()) == [Fraction(150, 20), Fraction(161, 20)]
    axes = patiently("describe", subject=steady)["axes"]
    assert not [axis for axis in axes if axis["name"].startswith("damage")]
