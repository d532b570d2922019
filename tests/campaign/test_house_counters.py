"""A house rule's counters are spent from the sheet, and gained on it."""

from fractions import Fraction

import pytest

from oddsbones import InputError
from tests.campaign.ember import CHOSEN, ember
from tests.campaign.table import Phone, texts

SPEND, REROLL = "choice 1 Spend Grit", "choice 1 Reroll"
JOB = """GAME = "Ember"

def job(grit=counter(2, 0, 5), heat=counter(0, 0, 4)):
    dice = roll(2, 6)
    if dice.total() < 9 and grit and may("Try harder"):
        grit -= 1
        dice = dice.may_reroll()
    if dice.total() < 9 and may("Force it"):
        heat += 1
        dice = dice.reroll()
    if dice.total() < 9:
        heat += 1
    return dice.total() >= 9
"""
STAKE = """GAME = "Ember"

def stake(grit=counter(2, 0, 5)):
    staked = choose(range(grit + 1), "Stake")
    grit -= staked
    return roll(1 + staked, 6).highest() == 6
"""


def missed(grit=2):
    table, _, _ = ember(CHOSEN)
    return table.edit("Grit", grit).roll(5, 1, 2)


def reroll(table, *faces):
    return table.here("take", offer=REROLL, way="yes", places=[1, 2], dice=faces)


def test_the_chance_before_the_roll_is_that_of_the_grit_that_she_has():
    table, _, _ = ember(CHOSEN)
    # With one reroll a die hits 5 times in 9.
    for grit, hit in ((2, Fraction(5, 9)), (0, Fraction(1, 3))):
        chance = table.edit("Grit", grit).view["preview"]["odds"]["chance"]["exact"]
        assert Fraction(chance) == hit**3 + 3 * hit**2 * (1 - hit)


def test_an_offer_is_paid_for_once_and_undo_gives_it_back():
    table = missed()
    assert table.values("Grit") == [2]
    reroll(table.take(SPEND), 6, 1).restart().roll(4)
    assert (table.entry["verdict"]["label"], table.values("Grit")) == ("Hit", [1])
    assert texts(table.entry["changes"]) == ["1 Grit spent"]
    assert table.turn("undo").values("Grit") == [1]
    assert table.turn("undo").values("Grit") == [2]
    assert table.turn("redo").values("Grit") == [1]


def test_real_dice_are_paid_for_alike():
    table, _, _ = ember(CHOSEN)
    reroll(table.faces(5, 1, 2).take(SPEND)).faces(1, 1)
    assert (table.entry["verdict"]["label"], table.values("Grit")) == ("Miss", [1])


def test_the_last_point_ends_the_offer_and_only_for_her():
    table = missed(1).take(SPEND).roll(5, 1, 2)
    assert (SPEND in table.offers, table.values("Grit")) == (False, [0])
    table.do("add character", game=table.game, name="Moss")
    assert SPEND in table.choose("Moss").roll(5, 1, 2).offers


def test_a_rule_with_choices_has_no_free_reroll_and_a_counter_no_late_modifier():
    assert [*missed().offers] == [SPEND, "late skill -2", "late need -2"]
    table, _, _ = ember()
    assert {"reroll", "reroll chosen"} <= table.roll(1, 1, 1).offers.keys()


def test_what_a_rule_takes_unasked_follows_a_late_modifier_and_can_be_waived():
    table, _, _ = ember()
    assert table.roll(5, 1, 1).values("Grit") == [1]
    assert table.take("late need -2", "Need −1").values("Grit") == [2]
    assert table.turn("undo").take("waive").values("Grit") == [2]
    assert "Waived: 1 Grit spent" in table.entry["notes"]


def test_a_gain_stops_at_the_top_of_the_range():
    table, _, rest = ember()
    table.check = rest
    assert (texts(table.roll(6).entry["changes"]), table.values("Grit")) == (["3 Grit gained"], [5])
    assert table.roll(6).entry["changes"] == []


def test_an_old_offer_cannot_spend_what_has_gone_since():
    table = missed(1).edit("Grit", 0)
    assert (table.offers[SPEND]["ways"], table.offers[SPEND]["text"]) == (
        [],
        "Too little Grit left.",
    )
    with pytest.raises(InputError, match="no longer on offer"):
        table.here("take", offer=SPEND, way="yes", places=[])
    assert table.entry["decisions"] == []
    assert table.edit("Grit", 4).take(SPEND).values("Grit") == [3]


def prices(table):
    return {each["title"]: each.get("price") for each in table.offers.values() if "advised" in each}


def test_the_harm_of_a_miss_is_no_part_of_a_price():
    table = ember(JOB)[0].roll(1, 2)
    assert prices(table) == {"Try harder": "1 Grit", "Force it": "+1 Heat"}
    assert prices(table.take("choice 1 Try harder")) == {"Reroll": None, "Force it": "+1 Heat"}


def test_an_offer_names_the_mean_worth_that_it_is_weighed_by():
    table, _, _ = ember('GOAL = {"success": 3, "failure": 0}\n' + JOB)
    assert table.roll(1, 2).offers["choice 1 Try harder"]["goal"] == "mean worth"


def test_a_price_is_only_what_the_range_has_room_for():
    assert prices(ember(JOB)[0].edit("Heat", 4).roll(1, 2))["Force it"] is None


@pytest.mark.parametrize(
    ("label", "spent", "price"),
    [
        ("Spend Grit", 1, None),
        ("Burn a grit to reroll", 1, None),
        ("Spend 2 Grit", 2, None),
        ("Spend Grit", 2, "2 Grit"),
        ("Spend 11 Grit", 1, "1 Grit"),
        ("Grit your teeth", 1, "1 Grit"),
    ],
)
def test_a_price_that_the_label_has_is_not_said_again(label, spent, price):
    table, _, _ = ember(CHOSEN.replace("Spend Grit", label).replace("-= 1", f"-= {spent}"))
    assert prices(table.roll(5, 1, 2)) == {label: price}


def test_a_stake_that_has_left_the_sheet_is_no_longer_an_option():
    table = ember(STAKE)[0].roll()
    assert texts(table.offers["choice 1 Stake"]["ways"], "label") == ["0", "1 Grit", "2 Grit"]
    assert texts(table.edit("Grit", 1).offers["choice 1 Stake"]["ways"], "label") == ["0", "1 Grit"]


def test_a_player_spends_her_own():
    table, _, _ = ember(CHOSEN)
    phone = Phone(table, "Ann", "Wren").roll(5, 1, 2).take(SPEND)
    assert phone.values("Grit") == table.values("Grit") == [1]
    table.do("strike", entry=table.log[0])
    assert phone.values("Grit") == [2]


def test_each_of_a_party_pays_for_her_own_roll():
    table, _, _ = ember()
    table.do("add character", game=table.game, name="Moss")
    table.here("roll party", dice=[5, 1, 1, 5, 5, 1])
    assert [table.choose(name).values("Grit") for name in ("Wren", "Moss")] == [[1], [2]]
