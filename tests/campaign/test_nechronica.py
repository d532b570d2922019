"""What a Nechronica check does to a Doll: Madness for rerolls, and damage to Parts."""

import pytest

from oddsbones import InputError
from tests.campaign.table import Table, doll, texts

FUMBLE, MISS, PASS = [1, 4, 5], [4, 5, 7], [1, 1, 8]
FETTERS = ("Treasure", "The Youngest")


def test_the_odds_show_the_risk_and_what_more_would_buy():
    insights = doll().view["preview"]["insights"]
    assert {insight["label"]: insight["p"] for insight in insights} == {
        "Risk of losing Jaw": pytest.approx(0.7**3 - 0.4**3),
        "Pass with one more die": pytest.approx(1 - 0.7**4),
        "Pass with a reroll": pytest.approx(1 - 0.7**6),
    }


def test_a_critical_failure_damages_parts_and_no_fragment():
    table = doll().roll(*FUMBLE)
    assert texts(table.entry["changes"]) == ["Jaw damaged"]
    assert table.values("Jaw", "Music box") == [1, 0]
    assert "waive" in table.offers
    plain = doll().roll(*MISS)
    assert (plain.entry["changes"], "waive" in plain.offers) == ([], False)


def test_waiving_spares_the_parts_but_not_the_madness():
    table = doll().roll(*MISS).take("retry", "The Youngest", FUMBLE).take("waive")
    assert texts(table.entry["changes"]) == ["Madness Point on The Youngest: in Madness"]
    assert "Waived: Jaw damaged" in table.entry["notes"]
    assert (table.values("Jaw", "The Youngest"), "waive" in table.offers) == ([0, 4], False)
    assert len(table.log) == 1


def test_a_damaged_part_gives_no_die():
    table = doll().edit("Jaw", 1)
    assert table.view["settings"]["bonus_dice"] == 1
    assert table.pick("bonus_dice", "Jaw").view["settings"]["bonus_dice"] == 1


def test_fetters_keep_their_order_and_rolling_on_pays_with_the_emptiest():
    table = doll(2).edit("The Youngest", 0).roll(*MISS)
    assert texts(table.offers["retry"]["ways"], "label") == ["Treasure · 2/4", "The Youngest · 0/4"]
    assert table.roll(*PASS).values(*FETTERS) == [2, 1]


def test_rerolls_in_a_row_share_one_note():
    table = doll().roll(*MISS).take("retry", "Treasure", MISS).take("retry", "Treasure", FUMBLE)
    assert table.entry["notes"] == [
        "Rerolled for 1 Madness Point, twice. The result before each was Failure."
    ]
    assert table.take("retry", "The Youngest", PASS).entry["notes"] == [
        "Rerolled for 1 Madness Point, 3 times. "
        "The results before that were Failure, then Critical Failure."
    ]


def test_a_failure_offers_a_reroll_on_each_fetter():
    retry = doll().roll(*FUMBLE).offers["retry"]
    assert texts(retry["ways"], "label") == ["Treasure · 2/4", "The Youngest · 3/4"]
    assert (retry["chance"]["exact"], retry["due"]) == ("657/1000", False)
    assert "retry" not in doll().roll(*PASS).offers


def test_a_planned_reroll_can_be_declined_until_it_is_paid_for():
    stopped = doll(2).roll(*FUMBLE).take("stop")
    assert (stopped.entry["verdict"]["name"], stopped.values(*FETTERS)) == (
        "critical_failure",
        [2, 3],
    )
    paid = doll(2).faces(*FUMBLE).take("retry", "The Youngest")
    assert (paid.offers, paid.view["tray"]["need"]["count"]) == ({}, 3)


def test_a_reroll_replaces_the_damage_and_is_left_out_of_the_test_of_luck():
    table = doll().roll(*FUMBLE).take("retry", "Treasure", PASS)
    assert texts(table.entry["changes"]) == ["Madness Point on Treasure"]
    assert table.values("Jaw", "Treasure") == [0, 3]
    assert table.entry["trial"] == {"passed": False, "p": 0.657}


def test_a_planned_reroll_is_never_free():
    table = doll(2).roll(*MISS).roll(*MISS).roll(*PASS)
    assert table.values(*FETTERS) == [4, 3]


def test_a_correction_that_passes_refunds_the_reroll():
    table = doll().faces(*MISS).take("retry", "Treasure").faces(*MISS)
    assert table.values("Treasure") == [3]
    table.here("correct", place=0, face=9)
    assert (table.entry["throws"], table.values("Treasure")) == ([[9, 5, 7]], [2])
    assert texts(table.log, "struck") == ["replaced", None]


def test_a_full_fetter_takes_no_more():
    table = doll().edit("Treasure", 4).roll(*MISS)
    way = table.offers["retry"]["ways"][0]["id"]
    table.take("retry", "The Youngest", MISS)
    retry = table.offers["retry"]
    assert (retry["ways"], retry["text"]) == ([], "No Fetter has room for more Madness.")
    with pytest.raises(InputError, match="no longer on offer"):
        table.here("take", offer="retry", way=way, places=[], dice=PASS)


def test_the_odds_count_only_rerolls_that_can_be_paid_for():
    preview = doll(5).edit("Treasure", 4).view["preview"]
    assert preview["odds"]["chance"]["p"] == pytest.approx(1 - 0.7**6)
    assert "held to 1" in preview["notes"][0]
    assert "reroll" not in str(preview["insights"])


def test_with_no_doll_rerolls_stop_at_the_limit():
    table = Table().set("nechronica.attack", rerolls=0).roll(1)
    for _ in range(20):
        table.take("retry", dice=[1])
    assert (table.entry["changes"], "retry" in table.offers) == ([], False)


@pytest.mark.parametrize(
    "between",
    [
        lambda table: table.here("describe", label="a"),
        lambda table: table.choose("The Eldest"),
        lambda table: table.choose("The Youngest").choose("The Eldest"),
        lambda table: table.set("nechronica.action", modifier=1),
        lambda table: table.pick("bonus_dice", "Scope").faces(5).here("erase"),
        Table.restart,
    ],
)
def test_an_offer_outlasts_whatever_is_not_a_roll(between):
    table = between(doll().roll(*FUMBLE))
    assert {"retry", "waive"} <= table.offers.keys()
    assert table.take("retry", "Treasure", PASS).values("Jaw", "Treasure") == [0, 3]


def test_rolling_again_plans_no_reroll_that_was_only_taken():
    table = doll().roll(*MISS).take("retry", "Treasure", PASS)
    table.do("again", entry=table.log[0], own=False, dice=MISS)
    assert (table.view["settings"]["rerolls"], table.view["tray"]["need"]) == (0, None)
    assert table.values(*FETTERS) == [3, 3]


def test_bonus_dice_are_the_picks_after_a_restart_and_from_a_link():
    picked = doll().restart()
    picked.open("nechronica.action", bonus_dice=2, modifier=-2)
    linked = Table().do("add samples", game="nechronica")
    linked.open("nechronica.action", {"bonus_dice": ["jaw", "Music box"]}, bonus_dice=2)
    for table in (picked, linked):
        assert table.faces(1, 2, 3).values("Jaw") == [1]
    bare = Table().do("add samples", game="nechronica").open("nechronica.action", bonus_dice=2)
    assert bare.said == ["Bonus dice come from the sheet. The link asks for 2 picks."]
    assert bare.view["preview"]["dice"][0]["count"] == 1


def test_undoing_an_older_failure_leaves_a_later_ones_damage():
    table = doll().roll(*FUMBLE).edit("Jaw", 0).pick("bonus_dice", "Jaw").roll(*FUMBLE)
    assert table.do("strike", entry=table.log[0]).values("Jaw") == [1]
    assert table.do("strike", entry=table.log[1]).values("Jaw") == [0]


def test_a_roll_is_undone_and_redone_step_by_step():
    table = doll().roll(*FUMBLE).take("retry", "Treasure", PASS)
    steps = [
        table.turn(kind).values("Jaw", "Treasure") for kind in ("undo", "undo", "redo", "redo")
    ]
    assert steps == [[1, 2], [0, 2], [1, 2], [0, 3]]
