"""Sweeps and solving, against binomial sums and counts by hand."""

from fractions import Fraction
from itertools import count, pairwise
from math import comb

import pytest

import oddsbones
from oddsbones import pace
from oddsbones.lab import sweep as sweeping
from tests.core.asking import ask, check, column, line, refusal, reply
from tests.core.generated import every_check, opening_settings
from tests.core.lab_asking import axes, patiently, solve, sweep

DEFIANT = check("defiant.check", trained=3, talent=3, dc=7)


def hits(dice, needed):
    return Fraction(sum(comb(dice, found) for found in range(needed, dice + 1)), 2**dice)


@every_check
def test_every_axis_and_measure_of_a_check_matches_the_check_behind_it(kind):
    subject = check(kind.id, **opening_settings(kind))
    described = ask("describe", subject=subject)
    assert {*described["study"], described["difficulty"]} <= {*column(described["axes"], "name")}
    for axis in described["axes"]:
        name, value = axis["name"], axis["usual"][1]
        located = ask("locate", subject=subject, axisValues={name: value})
        odds = oddsbones.odds(located["check"], **located["settings"])
        for measure in described["measures"].keys() - {":mean"}:
            expected = sum(
                chance
                for (outcome, degree), chance in odds.items()
                if measure in (outcome, f"{outcome}:{degree}")
                or (measure == "pass" and kind.verdicts[outcome].passed)
            )
            assert sweep(subject, measure, **{name: (value, value)}) == [expected], (name, measure)


@every_check
@pytest.mark.parametrize("percent", [1, 65, 100])
def test_solving_any_axis_agrees_with_trying_every_value(kind, percent):
    subject, target = check(kind.id, **opening_settings(kind)), Fraction(percent, 100)
    for axis in ask("describe", subject=subject)["axes"]:
        chances = sweep(subject, **{axis["name"]: (axis["low"], axis["high"])})
        rows, solution = solve(subject, axis=axis["name"], percent=str(percent))
        if min(chances) < target <= max(chances):
            assert min(rows.values()) < target <= max(rows.values())
            assert tuple(rows.values()) in pairwise(chances)
        else:
            assert list(rows.values()) == [min(chances, key=lambda chance: abs(chance - target))]
            assert bool(solution["miss"]) == (target not in chances)


def test_a_heat_map_runs_row_by_row():
    expected = [hits(pool, dc) for dc in range(1, 21) for pool in range(1, 41)]
    assert sweep(DEFIANT, pool=(1, 40), dc=(1, 20)) == expected


@pytest.mark.parametrize(
    "other", ["trained", "talent", "advantages", "disadvantages", "extra_dice"]
)
def test_the_pool_is_what_it_says_whatever_it_is_crossed_with(other):
    subject = check("defiant.check", trained=3, talent=3, dc=3)
    assert sweep(subject, pool=(1, 8), **{other: (0, 9)}) == [hits(n, 3) for n in range(1, 9)] * 10
    settings = ask("locate", subject=subject, axisValues={"pool": 4, other: 6})["settings"]
    assert (settings[other], oddsbones.play("defiant.check", **settings).need) == (6, (4, 6))


def test_a_pool_that_no_check_has_is_a_gap():
    assert sweep(DEFIANT, pool=(1, 1), trained=(99, 99)) == [None]


def test_a_sweep_comes_in_slices(monkeypatch):
    monkeypatch.setattr(sweeping, "SLICE_SECONDS", -1)
    piece = ask("sweep", subject=DEFIANT, measure="pass", axes=axes(dc=(1, 6)), start=5)
    assert (piece["size"], column(piece["cells"], "exact")) == (6, ["1/64"])
    assert len(ask("sweep", subject=DEFIANT, measure="pass", axes=axes(dc=(1, 6)))["cells"]) == 1


def test_a_choice_is_swept_by_its_labels():
    subject = check("simple.unopposed", rv=-1)
    swept = ask("sweep", subject=subject, measure="pass", axes=axes(table=(0, 1)))
    assert column(swept["axes"][0]["ticks"], "text") == ["Core", "Gradual"]
    assert sweep(subject, table=(0, 1)) == [Fraction(1, 6), Fraction(1, 12)]


def test_an_invalid_check_is_a_gap():
    subject = check("defiant.check", trained=99, talent=99, technical=99, dc=0)
    assert sweep(subject, extra_dice=(3, 4)) == [1, None]
    swept = ask("sweep", subject=subject, measure="pass", axes=axes(extra_dice=(4, 4)))
    assert swept["gap"].startswith("At Dice from Skills 4: ")


def test_only_a_certainty_is_briefly_0_or_100():
    swept = patiently("sweep", subject=line("d1000"), measure="pass", axes=axes(target=(1, 1001)))
    briefs = column(swept["cells"], "brief")
    assert [briefs[at] for at in (0, 1, 417, 999, 1000)] == ["100", ">99", "58", "<1", "0"]


def test_a_sweep_stops_at_ten_thousand_cells():
    request = {"subject": DEFIANT, "measure": "pass"}
    assert ask("sweep", **request, axes=axes(pool=(1, 100), dc=(1, 100)))["size"] == 10_000
    message = refusal("sweep", **request, axes=axes(pool=(1, 100), dc=(0, 100)))
    assert message == "A sweep has at most 10,000 cells, and this one has 10,100."


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"axes": axes(luck=(1, 2))}, "no setting “luck”"),
        ({"axes": axes(dc=(3, 2))}, "must not end before it starts"),
        ({"axes": axes(dc=(0, 301))}, "from 0 to 300"),
        ({"axes": axes(dc=(None, 2.5))}, "whole numbers"),
        ({"axes": axes(dc=(1, 2)) * 2}, "two different ones"),
        ({"axes": []}, "one setting"),
        ({"measure": "boon"}, "no outcome “boon”"),
        ({"measure": "success:x"}, "no outcome"),
        ({"measure": "pass:1"}, "no outcome"),
    ],
)
def test_a_bad_sweep_is_refused(change, cause):
    request = {"subject": DEFIANT, "measure": "pass", "axes": axes(dc=(1, 2))}
    assert cause in refusal("sweep", **request | change)


@pytest.mark.parametrize("turns", [{"luck": 1}, {"verdict": -1}, {"verdict": 3}])
def test_a_point_off_the_chart_is_refused(turns):
    assert "refused" in reply("locate", subject=DEFIANT, axisValues=turns)


@pytest.mark.parametrize("percent", ["65", " 65,0 % ", "６５％", 65])
def test_which_dc_gives_about_65_percent(percent):
    rows, solution = solve(DEFIANT, percent=percent)
    assert rows == {"DC 3": hits(6, 3), "DC 4": hits(6, 4)}
    assert column(solution["rows"], "nearest") == [True, False]
    assert solution["rows"][0]["setup"]["settings"]["dc"] == 3


def test_how_many_dice_for_90_percent():
    rows, _ = solve(DEFIANT, axis="pool", percent="90")
    assert rows == {"Dice in the pool 18": hits(18, 7), "Dice in the pool 19": hits(19, 7)}


def test_the_nearest_modifier_to_another_game():
    rows, _ = solve(check("nechronica.action"), match=check("defiant.check", trained=6, dc=3))
    assert rows == {"Modifier +1": Fraction(6, 10), "Modifier +2": Fraction(7, 10)}


def test_a_chance_out_of_reach_is_said_to_be():
    rows, solution = solve(check("simple.obstacle", ob=4), percent="90")
    assert rows == {"Obstacle 2": Fraction(5, 6)}
    assert solution["miss"] == "No value from 2 to 9 reaches 90.0%. This is the nearest."


@pytest.mark.parametrize("percent", ["", "0", "101", "-5", "half", "1e1", None])
def test_a_bad_percentage_is_refused(percent):
    assert "percentage above 0" in refusal("solve", subject=DEFIANT, percent=percent)


def test_slow_work_moves_to_the_background_and_reports_there(monkeypatch):
    monkeypatch.setattr(pace, "monotonic", count().__next__)
    request, reports = {"subject": DEFIANT, "percent": "65"}, []
    assert reply("solve", **request) == {"slow": True}
    assert "ok" in reply("solve", reports.append, patient=True, **request)
    assert 0 <= min(reports) < max(reports) <= 1


def test_a_solution_has_the_curve_around_it():
    curve = solve(DEFIANT, percent="65", around=1)[1]["curve"]
    found = [(p["tick"]["value"], Fraction(p["chance"]["exact"]), p["solves"]) for p in curve]
    assert found == [(dc, hits(6, dc), dc in (3, 4)) for dc in (2, 3, 4, 5)]
