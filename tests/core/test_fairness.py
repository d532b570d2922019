"""Tests of luck, against printed critical values and binomial sums."""

from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import pytest

from oddsbones.lab.luck import chi_squared_tail
from tests.core.asking import ask, column

WHO = {"name": "Ash", "source": "physical"}


def faces(*counts, **die):
    return WHO | {"die": {"sides": len(counts), "low": 1} | die, "counts": counts}


def checks(passes, *chances):
    return WHO | {"trials": Counter(map(str, chances)), "passes": passes}


def results(*tallies):
    keyed = {f"{place:03}": tally for place, tally in enumerate(tallies)}
    return ask("fairness", tallies=keyed)["results"]


def rolling(*thrown, sides=6, **more):
    group = {"sides": sides, "low": 1, "faces": thrown}
    return WHO | {"who": "a", "struck": None, "groups": [group], "trial": None} | more


STRAY = faces(15, 5, 15, 5, 5, 15)  # χ² = 15 on five degrees of freedom


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.21, 2, 0.01), (11.07, 5, 0.05), (27.877, 9, 0.001), (123.225, 99, 0.05)],
)
def test_chi_squared_critical_values(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_faces():
    (stray,) = results(STRAY)
    assert (stray["finding"], column(stray["seen"], "expected")) == ("odd", [10] * 6)
    assert stray["pValue"] == pytest.approx(0.01036, rel=1e-3)
    loaded, even = results(faces(*[5] * 6), faces(0, 0, 0, 0, 0, 50_000))
    assert (even["finding"], even["pValue"], loaded["finding"]) == ("fair", 1, "odd")
    assert "less than 1 time in a million" in loaded["words"]


def test_one_loaded_face_is_caught_even_in_a_large_party():
    found = results(faces(*[5] * 19, 17), *[faces(*[5] * 6)] * 11)[0]
    tail = Fraction(sum(comb(112, n) * 19 ** (112 - n) for n in range(17, 113)), 20**112)
    assert (found["finding"], found["pValue"]) == ("odd", pytest.approx(float(20 * tail)))
    assert found["words"].startswith("“20” came up 17 times in 112.")
    assert found["words"].endswith("about 1 time in 1,160.")


@pytest.mark.parametrize("dice", [[(20, 112)], [(6, 30)], [(6, 90), (20, 100), (10, 25)]])
def test_fair_dice_raise_a_false_alarm_at_most_one_time_in_twenty(dice):
    random, alarms = Random(1), 0
    for _ in range(600):
        thrown = [(sides, Counter(random.choices(range(sides), k=n))) for sides, n in dice]
        found = results(*(faces(*(seen[face] for face in range(sides))) for sides, seen in thrown))
        alarms += "odd" in column(found, "finding")
    assert 0 < alarms <= 30


def test_one_stray_among_many_tests_is_no_surprise():
    first = results(STRAY, *[faces(*[5] * 6)] * 9)[0]
    assert first["finding"] == "fair"
    assert "Among 30 tests" in first["words"]


def test_too_few_rolls_can_convict_but_not_acquit():
    found = results(faces(5, 5, 5, 5, 5, 4), checks(1, *[0.5] * 19, 1))
    assert column(found, "finding") == ["few", "few"]
    assert found[0]["words"] == "The test needs 30 dice, and the log has 29."
    assert results(faces(12, 0, 0, 0, 0, 0))[0]["finding"] == "odd"


def test_faces_that_look_alike_are_one():
    (found,) = results(faces(40, 0, 20, 0, 0, 60, labels=["", "", "star", *["sword"] * 3]))
    assert [tuple(seen.values()) for seen in found["seen"]] == [
        ("blank", 40, 40),
        ("star", 20, 20),
        ("sword", 60, 60),
    ]
    assert (found["tested"], found["finding"]) == ("d6 showing blank, star, sword", "fair")
    assert results(faces(1, 1, labels=["", "star"], look="boost"))[0]["tested"] == "boost d2"


@pytest.mark.parametrize(("count", "passes", "error"), [(20, 5, 1e-9), (400, 180, 0.01)])
def test_passes_against_the_binomial_tail(count, passes, error):
    tail = sum(comb(count, fewer) for fewer in range(passes + 1)) / 2**count
    low, high = results(*(checks(n + 3, *[0.5] * count, 1, 1, 1) for n in (passes, count - passes)))
    assert [low["pValue"], high["pValue"]] == pytest.approx([2 * tail] * 2, rel=error)
    assert low["seen"][0]["expected"] == count / 2 + 3


def test_passes_with_unlike_chances():
    (found,) = results(checks(20, *[0.9] * 10, *[0.8] * 10))
    assert found["pValue"] == pytest.approx(2 * 0.9**10 * 0.8**10)


def test_a_log_is_tallied_in_parts_without_the_rolls_that_never_stood():
    trial = {"p": 0.5, "passed": True}
    first = [rolling(6, 6, trial=trial), rolling(1, struck="abandoned"), rolling(9, sides=1000)]
    struck = [rolling(3, trial=trial, struck=struck) for struck in ("undone", "replaced")]
    others = [rolling(2), rolling(4, source="rolled"), rolling(5, who="b", name="Bo")]
    counted = ask("tally", **ask("tally", tallies={}, rolls=first), rolls=struck + others)
    found = ask("fairness", **counted)["results"]
    assert [(f["name"], f["source"], f["tested"], column(f["seen"], "count")) for f in found] == [
        ("Ash", "own dice", "d6", [1, 1, 0, 0, 0, 2]),
        ("Ash", "own dice", "passes", [1, 0]),
        ("Ash", "the app’s dice", "d6", [0, 0, 0, 1, 0, 0]),
        ("Bo", "own dice", "d6", [0, 0, 0, 0, 1, 0]),
    ]
