"""Tests of luck, against printed critical values and binomial sums."""

from math import comb

import pytest

from oddsbones.lab.fairness import chi_squared_tail
from tests.core.asking import ask, column

STRAY = {"counts": [20, 5, 5, 10, 10, 10]}  # χ² = 15 on five degrees of freedom


def results(*tallies):
    return ask("fairness", tallies=tallies)["results"]


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.21, 2, 0.01), (11.07, 5, 0.05), (27.877, 9, 0.001), (123.225, 99, 0.05)],
)
def test_chi_squared_critical_values(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_faces():
    (stray,) = results(STRAY)
    assert (stray["finding"], stray["expected"]) == ("odd", 10)
    assert stray["pValue"] == pytest.approx(0.01036, rel=1e-3)
    even, loaded = results({"counts": [5] * 6}, {"counts": [0] * 5 + [50_000]})
    assert (even["finding"], even["pValue"], loaded["finding"]) == ("fair", 1, "odd")
    assert "less than 1 time in a million" in loaded["words"]


def test_one_stray_among_many_tests_is_no_surprise():
    first = results(STRAY, *[{"counts": [5] * 6}] * 9)[0]
    assert first["finding"] == "fair"
    assert "Among 10 tests" in first["words"]


def test_too_few_rolls_are_said_to_be():
    found = results({"counts": [29, 0, 0, 0, 0, 0]}, {"chances": [0.5] * 19 + [1], "passes": 1})
    assert column(found, "finding") == ["few", "few"]
    assert found[0]["words"] == "The test needs 30 dice, and the log has 29."


@pytest.mark.parametrize(("checks", "passes", "error"), [(20, 5, 1e-9), (400, 180, 0.01)])
def test_passes_against_the_binomial_tail(checks, passes, error):
    tail = sum(comb(checks, count) for count in range(passes + 1)) / 2**checks
    low, high = results(
        *({"chances": [0.5] * checks, "passes": n} for n in (passes, checks - passes))
    )
    assert [low["pValue"], high["pValue"]] == pytest.approx([2 * tail] * 2, rel=error)
    assert low["expected"] == checks / 2


def test_passes_with_unlike_chances():
    (found,) = results({"chances": [0.9] * 10 + [0.8] * 10, "passes": 20})
    assert found["pValue"] == pytest.approx(2 * 0.9**10 * 0.8**10)
