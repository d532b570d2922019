"""A line of notation on the page."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from oddsbones import InputError
from oddsbones.notation import parse
from oddsbones.referee import line_odds
from tests.campaign.table import Table
from tests.core.asking import ask, check, column, judge, line, reply
from tests.notation.generated import lines, quick


def aim(text, relation, total):
    table = Table().set("dice", text=text)
    table.do("aim", relation=relation, total=total)
    return table.view["settings"]["text"]


def test_a_preview_lists_the_dice():
    assert ask("preview", **line("2d6+4dF"))["dice"] == [
        {"count": 2, "sides": 6, "low": 1},
        {"count": 4, "sides": 3, "low": -1},
    ]


def test_a_command_opens_its_check_and_has_no_total():
    command = ask("preview", **line("3NC-1"))["opens"]
    assert command == check("nechronica.action", bonus_dice=2, modifier=-1)
    with pytest.raises(InputError, match="Nechronica command"):
        aim("3NC", ">=", 3)


def test_a_mistake_comes_with_its_place_and_fixes():
    refused = reply("preview", **line("4d6r1"))["refused"]
    assert refused["place"][0] == 3
    assert set(column(refused["fixes"], "text")) == {"4d6ro1", "4d6rr1"}


def test_a_roll_asks_for_each_wave_and_can_draw_on_spare_dice():
    setup = line("2d6! vs 9 # axe")
    waiting = judge(setup, [[6, 2]])
    assert waiting["need"] == {"count": 1, "sides": 6, "low": 1, "prompt": "More dice."}
    done = judge(setup, [[6, 2]], {"1:6": [6, 1, 5]})
    assert (done["throws"], done["total"]) == ([[6, 2], [6], [1]], 15)
    assert done["verdict"]["passed"] is True
    (group,) = done["groups"]
    assert (group["faces"], group["places"]) == ([6, 6, 1, 2], [0, 2, 3, 1])
    assert group["marks"] == ["exploded", "exploded", "plain", "plain"]


def test_only_a_tested_roll_is_a_trial():
    tested = judge(line("2d6 vs 7"), [[1, 2]])
    assert tested["trial"] == {"passed": False, "p": 21 / 36}
    plain = judge(line("2d6"), [[1, 2]])
    assert (plain["trial"], plain["verdict"]["passed"], plain["total"]) == (None, None, 3)


@pytest.mark.parametrize("throw", [[1], [1, 7]])
def test_a_throw_that_does_not_fit_is_refused(throw):
    with pytest.raises(InputError, match="throw 1"):
        judge(line("2d6"), [throw])


def test_the_spread_of_two_d4():
    spread = ask("spread", **line("2d4 vs 6"))
    assert spread["low"] == spread["high"] == [2, 3, 4, 5, 6, 7, 8]
    assert spread["exactly"]["p"] == [ways / 16 for ways in (1, 2, 3, 4, 3, 2, 1)]
    assert spread["atLeast"]["p"] == [ways / 16 for ways in (16, 15, 13, 10, 6, 3, 1)]
    assert spread["atMost"]["p"] == [ways / 16 for ways in (1, 3, 6, 10, 13, 15, 16)]
    assert spread["passing"] == [False] * 4 + [True] * 3
    assert (spread["mean"], spread["deviation"], spread["cut"]) == ("5", "1.58", None)
    assert column(spread["percentiles"], "total") == ["2", "4", "5", "6", "8"]


@pytest.mark.parametrize(
    ("test", "chance"),
    [("3", "3/4"), (">4", "1/2"), ("<=5", "1/2"), ("<2", "0"), ("=3", "0"), ("=4", "1/4")],
)
def test_each_relation_over_totals_with_gaps(test, chance):
    assert ask("spread", **line(f"(d4*2) vs {test}"))["chance"]["exact"] == chance


def test_a_mean_just_under_zero_has_no_sign():
    assert ask("spread", **line("0-floor(d1000/1000)"))["mean"] == "0"


def test_many_totals_share_bars():
    spread = ask("spread", **line("d12001"))
    assert (spread["low"][:2], spread["high"][:2], spread["high"][-1]) == ([1, 4], [3, 6], 12001)
    assert sum(spread["exactly"]["p"]) == pytest.approx(1)


def test_the_spread_owns_up_to_cut_explosions():
    assert ask("spread", **line("d2!"))["cut"] == {"depth": 9, "text": "0.1%", "p": 1 / 1024}


def test_long_work_is_sent_to_the_background(monkeypatch):
    monkeypatch.setattr(line_odds, "estimate", lambda *_: 5.0)
    setup = line("3d7+41 vs 62")
    assert reply("spread", **setup) == {"slow": True}
    assert judge(setup, [[7, 7, 7]])["trial"] is None
    assert reply("spread", [].append, **setup, patient=True)["ok"]["chance"]["exact"] == "1/343"


@pytest.mark.parametrize(
    ("text", "aimed"),
    [
        ("2d6", "2d6 vs <=-3"),
        ("2d6 VS. +7 # door", "2d6 vs <=-3 # door"),
        ("1d20+5 ⩾ 15 to hit", "1d20+5 vs <=-3 to hit"),
        ("４dF ｖｓ − １", "４dF vs <=-3"),
        ("2d6 vs 7[fire]", "2d6 vs <=-3[fire]"),
        ("9d6>=4", "9d6>=4 vs <=-3"),
        ("9d6>=4>=3", "9d6>=4 vs <=-3"),
    ],
)
def test_aiming_replaces_the_test_and_keeps_the_rest(text, aimed):
    assert aim(text, "<=", -3) == aimed


@quick(150)
@given(lines(4, endless=True), st.sampled_from(["", " vs 2", ">=2", " # 3"]))
def test_aiming_never_changes_the_roll(sample, ending):
    text = sample.text + ending
    assume("ok" in reply("preview", **line(text)))
    aimed = parse(aim(text, ">=", 4))
    assert (aimed.tree, aimed.test, aimed.label) == (parse(text).tree, (">=", 4), parse(text).label)
