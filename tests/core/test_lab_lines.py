"""Lines of notation in the lab, against counts by hand."""

from fractions import Fraction
from itertools import product

import pytest

import oddsbones
from tests.core.asking import ask, column, line
from tests.core.lab_asking import axes, patiently, solve, sweep

HUGE = 2**53 + 1
FORMS = [
    *("d6*1000000", "5", "0d6", "-d6", "3d6!", "d1000 vs 5000", "d20-2 vs 12", "1d6>=6", "4dF"),
    *("d20+3 vs d20+1", "6x 4d6dl1", "3x d20+5 vs 12", "abs(d6-d6)", "max(d6, d8)+1", "(d4)d6"),
    *("2d(d6)", "d{1,1,2,5}+1", "2d6 vs <>7", "3d6!o", "2d6!p", "5d10>=8f1 vs 2", "2d20kh # axe"),
    *("round(3d6/2)", "4d6ro1min2", "{2d6, d12}kh1", "d8/2 vs d6", f"d6+{HUGE}", f"d6*{HUGE}"),
]


def axes_of(text):
    return {axis["name"]: axis for axis in ask("describe", subject=line(text))["axes"]}


def test_the_numbers_of_a_line_are_its_axes():
    described = ask("describe", subject=line("2d6+1 # axe"))
    assert described["summary"] == "2d6+1 vs 8 # axe"
    labels = ["Target of the total", "Number of dice", "Sides", "Modifier"]
    assert column(described["axes"], "label") == labels
    turns = {"number of dice": 10, "modifier": -12, "target": 50}
    assert ask("locate", subject=line("2d6+1 # axe"), axisValues=turns) == line(
        "10d6-12 vs 50 # axe"
    )
    assert sweep(line("2d6"), "exactly", target=(6, 7)) == [Fraction(5, 36), Fraction(6, 36)]


def test_an_axis_keeps_its_name_through_an_edit_and_its_place_as_an_alias():
    plain, longer = axes_of("d20+5"), axes_of("2d20kh1+1d4+5")
    assert plain["modifier"]["usual"] == longer["modifier"]["usual"] == [0, 10]
    assert column(plain.values(), "alias") == ["", "", "n1", "n2"]
    assert longer["modifier"]["alias"] == "n6"


def test_more_dice_do_not_turn_a_test_into_a_count():
    assert sweep(line("1d6>=6"), **{"number of dice": (1, 2)}) == [Fraction(1, 6), Fraction(26, 36)]


@pytest.mark.parametrize("text", ["1d20+5", "1d20-2", "1d20 - 2", "-2+1d20", "1d20"])
def test_a_modifier_keeps_its_sign(text):
    subject = line(f"{text} vs 12")
    assert sweep(subject, modifier=(-3, 3)) == [Fraction(9 + bonus, 20) for bonus in range(-3, 4)]
    rows, solution = solve(subject, axis="modifier", percent="65")
    assert rows == {"Modifier +3": Fraction(12, 20), "Modifier +4": Fraction(13, 20)}
    assert column(solution["rows"], "nearest") == [False, True]


def test_an_opposed_line_is_studied_by_its_margin_and_by_both_sides():
    def wins(bonus, margin):
        pairs = product(range(1, 7), range(1, 5))
        return Fraction(sum(own + 1 - (other + bonus) >= margin for own, other in pairs), 24)

    subject, spans = line("d6+1 vs d4+2"), {"opposing modifier": (-1, 1), "target": (-1, 2)}
    expected = [wins(bonus, margin) for margin in range(-1, 3) for bonus in range(-1, 2)]
    assert sweep(subject, **spans) == expected
    assert ask("locate", subject=subject, axisValues={"modifier": 3}) == line("d6+3 vs d4+2")


@pytest.mark.parametrize("text", FORMS)
def test_every_axis_of_any_line_opens_well_and_matches_the_line_behind_it(text):
    for name, axis in axes_of(text).items():
        low, high = map(int, axis["usual"])
        assert int(axis["low"]) <= low <= high <= int(axis["high"])
        assert high - low < 10_000
        middle = str((low + high) // 2)
        (chance,) = sweep(line(text), **{name: (middle, middle)})
        located = ask("locate", subject=line(text), axisValues={name: middle})["settings"]["text"]
        assert chance == oddsbones.chance(located.removeprefix("6x ").removeprefix("3x ")), located
    assert solve(line(text), percent="50")[0]


@pytest.mark.parametrize(
    ("text", "percent", "expected"),
    [
        ("2d6", "50", {7: "7/12", 8: "5/12"}),
        ("d6 vs >3", "100", {0: "1", 1: "5/6"}),
        ("d6 vs <=3", "1", {0: "0", 1: "1/6"}),
        ("d6*1000000", "50", {4_000_000: "1/2", 4_000_001: "1/3"}),
        ("2d6 vs =2", "16", {6: "5/36", 7: "1/6"}),
    ],
)
def test_the_target_of_a_line(text, percent, expected):
    rows, _ = solve(line(text), percent=percent)
    assert rows == {f"Target of the total {value}": Fraction(p) for value, p in expected.items()}


def test_a_search_over_endless_values_ends_and_says_how_far_it_looked():
    _, solution = solve(line(f"d6*{HUGE} vs ={HUGE}"), percent="50")
    first, last = (int(word) for word in solution["miss"].split() if word.isdigit())
    assert last - first == 1999


def test_huge_totals_are_exact():
    subject = line(f"d2+{HUGE - 1}")
    assert axes_of(f"d2+{HUGE - 1}")["target"]["usual"] == [str(HUGE), str(HUGE + 1)]
    spans = axes(target=(str(HUGE), str(HUGE + 2)))
    swept = patiently("sweep", subject=subject, measure="pass", axes=spans)
    assert column(swept["axes"][0]["ticks"], "value") == [str(HUGE + more) for more in range(3)]
    assert column(swept["cells"], "exact") == ["1", "1/2", "0"]
    spread = ask("spread", **line(f"d2*{10**40 + 1}"))
    assert (spread["mean"], spread["deviation"]) == (f"{15 * 10**39 + 1}.5", f"{5 * 10**39}.5")
