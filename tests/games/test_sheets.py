"""What checks take from the sheets on both sides, and what they do to them."""

import pytest

from oddsbones import InputError
from oddsbones.games import GAMES
from tests.campaign.table import texts
from tests.games.evening import alone, party

with_a_sheet = pytest.mark.parametrize(
    "game", [game for game in GAMES if game.sheet], ids=lambda game: game.id
)


@with_a_sheet
def test_each_sample_can_roll_every_check_with_any_of_its_numbers(game):
    assert len(game.sheet.samples) >= 2
    for name in game.sheet.samples:
        items = game.sheet.sample(name)
        sections = {section.kind: section for section in game.sheet.sections}
        assert all(sections[i.kind].low <= i.value <= sections[i.kind].high for i in items)
        for check in game.checks:
            for draw in (draw for draw in check.screen.draws if not draw.counted):
                values = [item.value for item in items if item.kind in draw.kinds]
                assert [check.declared[draw.setting].read(value) for value in values]


def test_a_new_doll_can_pay_for_a_reroll():
    table = alone("nechronica.action").do("add character", game="nechronica", name="Wren")
    assert table.roll(2).in_view == ["Treasure · 3/4"]
    assert table.tap("Treasure · 3/4", 9).view["roller"]["status"] == "In Madness: Treasure"


def test_a_doll_with_no_fetter_on_her_sheet_is_not_refused():
    table = alone("nechronica.action").do("add character", game="nechronica", name="Wren")
    table.do("remove item", character=table.view["roller"]["id"], item=table.item("Treasure")["id"])
    assert table.roll(2).in_view == ["Take the reroll"]


def test_a_failed_madness_check_takes_a_point_and_then_the_dice_stand():
    table = party("nechronica.madness").roll(3).take("madness", "Treasure")
    assert (table.values("Treasure", "The Youngest"), table.offers) == ([3, 3], {})
    assert "retry" in table.turn("undo").offers
    assert "madness" not in table.tap("Support +3").offers


def test_one_point_too_many_breaks_her_heart_and_ends_conversation_toward_her():
    table = party("nechronica.madness").edit("Treasure", 4).edit("The Youngest", 4).roll(3)
    assert table.view["roller"]["status"] == "In Madness: Treasure and The Youngest"
    assert table.tap("Mark her Broken-Hearted").view["roller"]["status"] == "Broken-Hearted"
    table.set("nechronica.conversation").choose("The Youngest").against("The Eldest")
    with pytest.raises(InputError, match="The Eldest is Broken-Hearted"):
        table.roll(9)


def test_a_conversation_eases_the_fetter_toward_that_sister():
    table = party("nechronica.conversation").against("The Youngest").roll(7)
    assert table.in_view == ["The Youngest · 3/4"]
    assert table.tap("The Youngest · 3/4").values("Treasure", "The Youngest") == [2, 2]
    assert "comfort" not in table.offers.keys() | table.roll(2).offers.keys()


def test_a_critical_failure_in_a_conversation_damages_the_parts_used():
    table = party("nechronica.conversation").pick("bonus_dice", "Jaw").roll(1, 4)
    assert table.values("Jaw") == [1]


def lost(table):
    return [item["name"] for item in table.view["rival"]["items"] if not item["usable"]]


def test_the_target_picks_her_parts_at_the_location_that_was_hit():
    table = party("nechronica.attack", damage=2).against("The Youngest").roll(10)
    assert table.in_view == ["Brain", "Eyeballs", "Jaw"]
    assert table.tap("Jaw").in_view == ["Brain", "Eyeballs"]
    assert (lost(table.tap("Brain")), table.offers) == (["Brain", "Jaw"], {})
    assert texts(table.entry["changes"]) == ["The Youngest loses Jaw", "The Youngest loses Brain"]
    assert lost(table.turn("undo")) == ["Jaw"]


def test_a_chosen_location_is_settled_by_its_first_part_and_can_run_out():
    table = party("nechronica.attack", modifier=3).against("The Youngest").roll(10)
    assert len(table.in_view) == 13
    table.tap("Arms: Fist").tap("Arm").tap("Shoulder")
    assert table.offers["parts lost"]["text"] == "The Youngest has no Part left at the Arms."


def test_an_opposed_check_takes_attributes_from_each_side():
    table = party("defiant.opposed").pick("trained", "Martial").pick("talent", "Might")
    table.against("The Scout").pick_rivals("defender_dice", "Martial", "Survival", "Focus")
    assert table.view["preview"]["summary"] == (
        "Martial 3 + Might 2 = 5 dice, against The Scout’s Survival 3 + Focus 3 = 6 dice"
    )
    assert (
        table.roll(4, 4, 1, 1, 1).view["tray"]["need"]["prompt"] == "2 hits. Now The Scout rolls."
    )


def test_a_dc_out_of_reach_is_explained_unless_it_is_hidden():
    table = alone("defiant.check", trained=1, talent=1, dc=3)
    note = "2 dice cannot reach DC 3. The roll still decides the Defiance."
    assert table.view["preview"]["notes"] == [note]
    assert table.here("hide", later=False).view["preview"]["notes"] == []


def test_resistance_costs_stress_and_a_critical_clears_one():
    table = party("blades.resistance").pick("dice", "Prowess")
    assert table.roll(2, 1).values("Stress") == [4]
    assert table.roll(6, 6).values("Stress") == [3]


def test_position_and_effect_are_words_on_the_verdict():
    entry = alone("blades.action", position="desperate", effect="great").roll(6, 6).entry
    assert (entry["verdict"]["detail"], entry["notes"]) == (
        "Extreme effect",
        ["Desperate position. It works, at no cost."],
    )
