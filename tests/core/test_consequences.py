"""What a Nechronica check does to a Doll: Madness for rerolls, and damage to Parts."""

import pytest

from tests.core.asking import ask, check, column, refusal

JAW = {"kind": "part", "name": "Jaw", "id": "jaw"}
SNOW = {"kind": "memory", "name": "Snow", "id": "snow"}
FUMBLE, MISS, PASS = [1, 4, 5], [4, 5, 7], [1, 1, 8]


def doll(rerolls=0, fetters=(3, 2), aids=(JAW, SNOW)):
    """Three dice at −2: a face passes from 8, and is critical up to 3."""
    tracks = [
        {"kind": "fetter", "name": name, "id": name, "value": value}
        for name, value in zip("AB", fetters, strict=False)
    ]
    setup = check("nechronica.action", bonus_dice=2, modifier=-2, rerolls=rerolls)
    return setup | {"items": [*aids, *tracks], "picks": {"bonus_dice": aids}}


def test_the_odds_show_the_risk_and_what_more_would_buy():
    insights = ask("preview", **doll())["insights"]
    assert {insight["label"]: insight["p"] for insight in insights} == {
        "Risk of losing Jaw": pytest.approx(0.7**3 - 0.4**3),
        "Pass with one more die": pytest.approx(1 - 0.7**4),
        "Pass with a reroll": pytest.approx(1 - 0.7**6),
    }


def test_a_critical_failure_damages_parts_and_no_fragment():
    step = ask("step", **doll(), throws=[FUMBLE])
    assert step["changes"] == [{"item": "jaw", "by": 1, "text": "Jaw damaged"}]
    assert step["waivable"]
    plain = ask("step", **doll(), throws=[MISS])
    assert (plain["changes"], plain["waivable"]) == ([], False)


def test_waiving_spares_the_parts_but_not_the_madness():
    step = ask("step", **doll(1), throws=[MISS, FUMBLE], payments=["A"], waived=True)
    assert column(step["changes"], "text") == ["Madness Point on A: in Madness"]
    assert (step["notes"], step["waivable"]) == (["Waived: Jaw damaged"], False)


@pytest.mark.parametrize("op", ["preview", "step"])
def test_a_damaged_part_is_refused_before_any_die_is_thrown(op):
    assert "Jaw is damaged" in refusal(op, **doll(aids=(JAW | {"value": 1}, SNOW)), throws=[])


def test_a_failure_offers_a_reroll_on_the_emptiest_fetter_first():
    retry = ask("step", **doll(), throws=[FUMBLE])["retry"]
    assert column(retry["options"], "label") == ["B · 2/4", "A · 3/4"]
    assert retry["chance"]["exact"] == "657/1000"
    assert (retry["take"], retry["decline"], retry["refusal"]) == ({"rerolls": 1}, None, "")
    assert ask("step", **doll(), throws=[PASS])["retry"] is None


def test_a_planned_reroll_can_be_declined_until_it_is_paid_for():
    retry = ask("step", **doll(2), throws=[FUMBLE])["retry"]
    assert (retry["take"], retry["decline"]) == ({"rerolls": 2}, {"rerolls": 0})
    paid = ask("step", **doll(2), throws=[FUMBLE], payments=["A"])
    assert (paid["retry"], paid["need"]["count"]) == (None, 3)


def test_a_reroll_replaces_the_damage_and_is_left_out_of_the_test_of_luck():
    step = ask("step", **doll(1), throws=[FUMBLE, PASS], payments=["B"])
    assert step["changes"] == [{"item": "B", "by": 1, "text": "Madness Point on B"}]
    assert step["trial"] == {"passed": False, "p": 0.657}


def test_a_reroll_is_never_free():
    step = ask("step", **doll(2), throws=[MISS, MISS, PASS])
    assert step["payments"] == column(step["changes"], "item") == ["B", "A"]


def test_a_correction_that_passes_refunds_the_reroll():
    step = ask("step", **doll(1), throws=[PASS, MISS], payments=["A"])
    assert step["payments"] == step["changes"] == []


def test_a_full_fetter_takes_no_more():
    message = refusal("step", **doll(2), throws=[MISS, MISS], payments=["A", "A"])
    assert "cannot be paid there" in message
    retry = ask("step", **doll(1, fetters=(3, 4)), throws=[MISS, MISS], payments=["A"])["retry"]
    assert (retry["options"], retry["refusal"]) == ([], "No Fetter has room for more Madness.")


def test_the_odds_count_only_rerolls_that_can_be_paid_for():
    preview = ask("preview", **doll(5, fetters=(3, 4)))
    assert preview["odds"]["chance"]["p"] == pytest.approx(1 - 0.7**6)
    assert "held to 1" in preview["notes"][0]
    assert "reroll" not in str(preview["insights"])


def test_with_no_doll_rerolls_cost_nothing_and_stop_at_the_limit():
    step = ask("step", **check("nechronica.attack", rerolls=1), throws=[[1], [1]], payments=["A"])
    assert (step["changes"], step["retry"]["options"], step["retry"]["refusal"]) == ([], [], "")
    assert ask("step", **check("nechronica.attack", rerolls=20), throws=[[1]] * 21)["retry"] is None
