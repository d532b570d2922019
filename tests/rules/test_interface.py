"""What a rule tells the page about itself, and about a play."""

import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from oddsbones.errors import InputError
from oddsbones.rules import Asked, Die, Setting, rule
from tests.rules.rule_cases import source_of
from tests.rules.twin import chances

STRIKE = '''
OUTCOMES = {"miss": "bad", "graze": "mixed", "hit": "good"}

def strike(dice=number(4, 1, 12, "Attack dice"), armour=2, well_aimed=False,
           grip=choice("one", {"one": "One hand", "two": "Both hands"})):
    """Strike

    Fives and sixes hit.
    """
    throw = roll(dice + (grip == "two"), 6)
    hits = throw.at_least(4 if well_aimed else 5)
    if hits > armour:
        return "hit", roll(1, [0, 0, 2], "wound").total() + throw.highest()
    return "graze" if hits == armour else "miss"
'''


def test_a_rule_describes_itself():
    strike = rule(STRIKE)
    assert (strike.title, strike.description) == ("Strike", "Fives and sixes hit.")
    assert [*strike.outcomes.items()] == [("miss", "bad"), ("graze", "mixed"), ("hit", "good")]
    assert strike.settings == (
        Setting("dice", "number", "Attack dice", 4, 1, 12),
        Setting("armour", "number", "Armour", 2),
        Setting("well_aimed", "switch", "Well aimed", False),
        Setting("grip", "choice", "Grip", "one", choices={"one": "One hand", "two": "Both hands"}),
    )
    assert [setting.usual for setting in strike.settings[:2]] == [(1, 12), (0, 7)]


@pytest.mark.parametrize(
    ("body", "outcomes"),
    [
        ("return roll(1, 6).total() > 3", {"failure": "bad", "success": "good"}),
        ("n = roll(1, 6).total()\nreturn n + 1", {"total": "mixed"}),
        (
            'name = ["crit", "fumble", "tie"][roll(1, 3).total() - 1]\nreturn name, 2',
            {"fumble": "worst", "tie": "mixed", "crit": "best"},
        ),
    ],
)
def test_outcomes_that_are_not_listed_are_traced_and_given_tones(body, outcomes):
    assert [*rule(source_of(body)).outcomes.items()] == [*outcomes.items()]


@pytest.mark.parametrize(
    ("field", "value"),
    [("dice", 13), ("dice", True), ("armour", "2"), ("well_aimed", 1), ("grip", "no"), ("x", 1)],
)
def test_a_bad_setting_is_named(field, value):
    for attempt in (rule(STRIKE).odds, rule(STRIKE).play):
        with pytest.raises(InputError, match=f"^{field}: ") as raised:
            attempt(**{field: value})
        assert raised.value.field == field


def test_a_play_reports_its_needs_its_throws_and_their_questions():
    strike = rule(STRIKE)
    assert strike.play(grip=" Two ").need == (5, 6)
    need = strike.play([[5, 2, 6, 6]]).need
    assert (need, need.name, need.die) == ((1, 3), "wound", Die((0, 0, 2)))
    play = strike.play(throws=[[5, 2, 6, 6], [3]])
    first, second = play.throws
    assert (play.outcome, play.need, first.name, second.shown) == (("hit", 8), None, "throw", (2,))
    assert first.asked == (Asked("at_least", (5,), 3, (0, 2, 3)), Asked("highest", (1,), 6, (2,)))


@pytest.mark.parametrize(
    "throws", ["12", [[1, 1, 1]], [[1, 1, 1, 7]], [[1, 1, 1, None]], [[1, 1, 1, 1], [1]], [4]]
)
def test_impossible_throws_are_refused(throws):
    with pytest.raises(InputError, match=r"^throws: "):
        rule(STRIKE).play(throws)


def test_a_setting_may_be_called_throws_or_self():
    darts = rule("def darts(throws=1, self=0):\n    return roll(throws, 6).total() + self")
    assert darts.play([[2, 3]], throws=2, self=1).outcome == ("total", 6)


def test_a_supply_rolls_a_long_loop_in_one_pass():
    wanted = []

    def supply(need):
        wanted.append(need)
        return [6 if len(wanted) == 500 else 1]

    waiting = rule(source_of("n = 1\nwhile roll(1, 6).total() < 6:\n    n += 1\nreturn n"))
    assert waiting.follow({}, [[2]], supply).outcome == ("total", 501)
    assert wanted == [(1, 6)] * 500
    with pytest.raises(ZeroDivisionError):
        waiting.follow({}, supply=lambda _: 1 // 0)


def test_a_line_of_notation_is_played_wave_by_wave():
    line = rule(source_of('return roll("4d6kh3 + 1d6! + 1dF")'))
    assert line.play([[1, 5, 3, 4], [6]]).need == (1, 6)
    play = line.play([[1, 5, 3, 4], [6], [2], [1]])
    assert play.outcome == ("total", 12 + 8 - 1)
    assert play.throws[0].asked == (Asked("line", ("4d6kh3 + 1d6! + 1dF",), 19, (1, 2, 3)),)


def test_a_line_has_odds_before_and_after_some_of_its_dice_fall():
    line = rule(source_of('return roll("2d6kh1 + 1d4") + roll(1, 2).total() >= 12'))
    assert line.odds()["success", 0] == Fraction(11, 36) / 8
    assert chances(line.weigh({}, [[2, None]]))["success", 0] == Fraction(1, 6) / 8
    assert chances(line.weigh({}, [[2, 6], [4]]))["success", 0] == Fraction(1, 2)


def test_the_odds_of_rerolling_chosen_dice_beside_a_later_throw_that_stands():
    test = rule(source_of("return roll(3, 10).at_least(6) + roll(2, 10).at_least(6) >= 4"))
    odds = test.weigh({}, [[7, None, None], [10, 2]])
    assert chances(odds) == {("success", 0): Fraction(1, 4), ("failure", 0): Fraction(3, 4)}


def test_progress_rises_and_can_stop_the_work():
    heard = []

    def progress(done):
        heard.append(done)
        if len(heard) == 5:
            raise KeyError("stop")

    slow = rule(source_of("r = roll(1, 100).total()\nreturn sum(r % x for x in range(1, 9999))"))
    with pytest.raises(KeyError, match="stop"):
        slow.weigh({}, progress=progress)
    assert 0 <= heard[0] <= heard[-1] < 1


@pytest.mark.parametrize(
    "source",
    [
        "def f():\r\n    return 'hit' if 2 - 1 else 'miss'\r\n",
        "\ufeffdef f():\n\treturn 'hit'",
        "def f():\n\u00a0\u00a0return “hit” if 2 − 1 else ‘miss’",
        "\n    # pasted\n    A = 'hit'\n    def f():\n        return A\n",
        "def roll(range=1):\n    roll = roll(range, 1).total()\n    return ['', 'hit'][roll]",
    ],
)
def test_what_people_really_type_reads_as_the_clean_form(source):
    assert rule(source).odds() == {("hit", 0): 1}


def test_playing_loads_neither_the_odds_nor_the_notation():
    code = f"import sys, oddsbones.rules as r; r.rule({STRIKE!r}).play(); print(*sys.modules)"
    folder = Path(__file__).parents[2] / "py"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True).split()
    assert "oddsbones.rules.playing" in loaded
    assert not {"oddsbones.rules.odds", "oddsbones.notation", "oddsbones.dice.answers"} & {*loaded}


def test_a_constant_can_come_from_a_helper_that_reads_an_earlier_one():
    source = "A = 2\ndef twice():\n return 2 * A\nB = twice()\ndef f(n=B + twice()):\n return n"
    assert rule(source).odds() == {("total", 8): 1}


def test_a_rating_and_a_counter_are_numbers_that_name_their_place_on_a_sheet() -> None:
    checked = rule(
        'GAME = "Ember"\n'
        'def act(skill=rating(3, 1, 8), need=2, grit=counter(2, 0, 5, "True grit")):\n'
        "    return skill + grit >= need\n"
    )
    assert [(s.kind, s.sheet, s.label, s.low, s.high) for s in checked.settings] == [
        ("number", "rating", "Skill", 1, 8),
        ("number", "", "Need", None, None),
        ("number", "counter", "True grit", 0, 5),
    ]
    assert (checked.constant("GAME"), checked.constant("GOAL")) == ("Ember", None)
    assert checked.odds(need=6) == {("failure", 0): 1}
