"""House rules in the lab, against counts by hand."""

from fractions import Fraction
from itertools import count, product

from oddsbones import pace
from tests.core.asking import ask, check, column, line, refusal, reply
from tests.core.lab_asking import axes, patiently, solve, sweep

SUM = "def swing(dice=2):\n    return roll(dice, 6).total()\n"
BANDS = """
OUTCOMES = {"fail": "bad", "pass": "good", "crit:1": "best"}
def test(bonus=0):
    total = roll(1, 10).total() + bonus
    return "crit:1" if total >= 10 else "pass" if total >= 6 else "fail"
"""
ENDLESS = """
def ace():
    total = 0
    while True:
        face = roll(1, 4).total()
        total += face
        if face < 4:
            return total
"""


def house(source, **settings):
    return check("rule.test", **settings) | {"rule": source}


def test_an_outcome_may_have_any_name():
    measures = ask("describe", subject=house(BANDS))["measures"]
    found = [sweep(house(BANDS), measure, bonus=(1, 1))[0] for measure in measures]
    assert found == [Fraction(tenths, 10) for tenths in (6, 4, 4, 2)]


def test_solving_for_one_outcome():
    rows, _ = solve(house(BANDS), measure="crit:1:", percent="35")
    assert list(rows.values()) == [Fraction(3, 10), Fraction(4, 10)]


def test_a_rule_that_returns_a_number_has_a_target():
    def reaches(dice, target):
        throws = product(range(1, 7), repeat=dice)
        return Fraction(sum(sum(throw) >= target for throw in throws), 6**dice)

    expected = [reaches(dice, target) for dice in (1, 2, 3) for target in range(5, 9)]
    assert sweep(house(SUM), **{"the target": (5, 8), "dice": (1, 3)}) == expected
    assert list(solve(house(SUM), percent="50")[0].values()) == [reaches(2, 7), reaches(2, 8)]


def test_its_totals_meet_a_lines_head_to_head():
    compared = patiently("compare", pins=[house(SUM), line("d12"), house(ENDLESS)])
    assert [compared["duels"][0][key]["exact"] for key in ("beats", "ties")] == ["1/2", "1/12"]
    at_9 = next(row for row in compared["totals"]["rows"] if row["value"] == 9)
    assert column(at_9["chances"], "text") == ["27.8%", "33.3%", "6.2%"]
    assert "without end" in compared["columns"][2]["notes"][0]


def test_a_huge_total_is_exact():
    rule = house(f"def big():\n    return roll(1, 2).total() + {2**60}\n")
    compared = ask("compare", pins=[rule])
    assert column(compared["totals"]["rows"], "value") == [str(2**60 + 1), str(2**60 + 2)]
    assert ask("preview", **rule)["odds"]["mean"] == f"{2**60 + 1:,}.50"


def test_a_setting_that_breaks_the_rule_is_a_gap_with_its_reason():
    rule = house("def share(parts=2):\n    return roll(1, 6).total() // parts >= 2\n")
    swept = patiently("sweep", subject=rule, measure="pass", axes=axes(parts=(0, 1)))
    assert column(swept["cells"], "exact") == [None, "5/6"]
    assert swept["gap"].startswith("At Parts 0: Line 2")


def test_a_rule_with_only_choices_or_no_settings():
    switched = house("def coin(lucky=False):\n    return roll(1, 4).total() >= 3 - lucky\n")
    assert list(solve(switched, percent="70")[0]) == ["Lucky: No", "Lucky: Yes"]
    bare = house("def coin():\n    return roll(1, 2).total() == 2\n")
    assert "no setting to vary" in refusal("solve", subject=bare, percent="50")


def test_a_slow_sweep_moves_to_the_background_and_its_bar_only_fills(monkeypatch):
    monkeypatch.setattr(pace, "monotonic", count().__next__)
    request, reports = {"subject": house(SUM), "measure": "pass", "axes": axes(dice=(4, 8))}, []
    assert reply("sweep", **request) == {"slow": True}
    assert len(reply("sweep", reports.append, patient=True, **request)["ok"]["cells"]) == 5
    assert reports[-1] >= 0.8
    assert reports[-5:] == sorted(reports[-5:])
