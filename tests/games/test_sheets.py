"""What checks take from the sheets on both sides, and what they do to them."""

import pytest

from oddsbones import InputError
from oddsbones.games import GAMES
from oddsbones.games.nechronica.sheet import SHEET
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
    table = party("nechronica.madness").roll(3).tap("Accept: Treasure · 2/4")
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
    assert table.in_view == ["The Youngest · 3/4", "Leave it on"]
    assert table.tap("The Youngest · 3/4").values("Treasure", "The Youngest") == [2, 2]
    assert "comfort" not in table.offers.keys() | table.roll(2).offers.keys()


def test_a_critical_failure_in_a_conversation_damages_the_parts_used():
    table = party("nechronica.conversation").pick("bonus_dice", "Jaw").roll(1, 4)
    assert table.values("Jaw") == [1]


def lost(table):
    return [item["name"] for item in table.view["rival"]["items"] if not item["usable"]]


def test_the_target_picks_her_parts_at_the_location_that_was_hit():
    table = party("nechronica.attack", damage=2).against("The Youngest").roll(10)
    assert table.in_view == ["Brain", "Eyeballs", "Jaw", "Waive what is left"]
    assert table.tap("Jaw").in_view == ["Brain", "Eyeballs", "Waive what is left"]
    assert (lost(table.tap("Brain")), table.offers) == (["Brain", "Jaw"], {})
    assert texts(table.entry["changes"]) == ["The Youngest loses Jaw", "The Youngest loses Brain"]
    assert lost(table.turn("undo")) == ["Jaw"]


@pytest.mark.parametrize(("face", "chooser"), [(10, "The attacker"), (3, "Her player")])
def test_a_location_is_chosen_before_its_parts(face, chooser):
    table = party("nechronica.attack", modifier=3).against("The Youngest").roll(face)
    assert table.offers["location"]["text"].endswith(f"{chooser} picks the location:")
    assert table.in_view[:-1] == [
        "Head · 3 Parts",
        "Arms · 3 Parts",
        "Torso · 3 Parts",
        "Legs · 4 Parts",
    ]
    assert table.tap("Arms · 3 Parts").in_view[:-1] == ["Fist", "Arm", "Shoulder"]
    assert table.entry["notes"][0].endswith("of damage, at the Arms.")


def test_a_location_can_run_out_of_parts():
    table = party("nechronica.attack", modifier=3).against("The Youngest").roll(10)
    assert debts(table) == (["Still to pick: 4 Parts"], ["location"])
    assert debts(table.tap("Arms · 3 Parts")) == (["Still to pick: 3 Parts"], ["parts lost"])
    assert debts(table.tap("Fist").tap("Arm").tap("Shoulder")) == ([], [])
    assert table.offers["parts lost"]["text"] == "The Youngest has no Part left at the Arms."
    assert "Arms" not in str(table.roll(10).in_view)


def test_a_corrected_face_gives_back_the_parts_of_another_location():
    table = party("nechronica.attack").against("The Youngest").faces(10).tap("Jaw")
    table.here("correct", place=0, face=7)
    assert (lost(table), debts(table)[0]) == ([], ["Still to pick: 1 Part"])


def debts(table):
    notes = [note for note in table.entry["notes"] if note.startswith(("Still", "Waived"))]
    return notes, [name for name, offer in table.offers.items() if offer.get("owed")]


@pytest.mark.parametrize(
    ("check", "face", "note", "waiver"),
    [
        ("madness", 3, "Still owed: 1 Madness Point", "Waive it"),
        ("conversation", 7, "Still to take off: 1 Madness Point", "Leave it on"),
        ("attack", 6, "Still to pick: 1 Part", "Waive the damage"),
        ("attack", 7, "Still to pick: 1 Part", "Waive what is left"),
    ],
)
def test_a_debt_is_told_until_it_is_waived_in_one_tap(check, face, note, waiver):
    table = party(f"nechronica.{check}")
    (table if check == "madness" else table.against("The Youngest")).roll(face)
    owing = [note], [table.way(waiver)[0]["id"]]
    assert (debts(table), waiver in table.in_view) == (owing, True)
    assert debts(table.tap(waiver)) == ([f"Waived:{note.partition(':')[2]}"], [])
    assert (table.entry["changes"], table.offers) == ([], {})
    assert debts(table.turn("undo").restart()) == owing


def test_a_debt_counts_down_as_it_is_paid():
    table = party("nechronica.attack", damage=3).against("The Youngest").roll(7)
    assert debts(table.tap("Foot"))[0] == ["Still to pick: 2 Parts"]
    assert debts(table.tap("Tail").tap("Waive what is left"))[0] == ["Waived: 1 Part"]
    assert lost(table) == ["Foot", "Tail"]


def test_nothing_is_owed_without_a_sheet_or_once_the_failure_is_gone():
    assert debts(alone("nechronica.madness").roll(3)) == ([], [])
    assert debts(alone("nechronica.attack").roll(6)) == ([], [])
    assert debts(party("nechronica.madness", rerolls=1).roll(3)) == ([], [])
    assert debts(party("nechronica.madness").roll(3).tap("Support +3")) == ([], [])


def test_the_buttons_of_a_failed_madness_check_say_what_they_do():
    assert party("nechronica.madness").roll(3).in_view == [
        "Accept: Treasure · 2/4",
        "Accept: The Youngest · 3/4",
        "Waive it",
        "Reroll: Treasure · 2/4",
        "Reroll: The Youngest · 3/4",
    ]


def test_a_doll_lacks_a_heart_only_if_she_has_none():
    assert [item.name for item in SHEET.lacking(["part"])] == ["Heart"]
    assert SHEET.lacking(["heart"]) == ()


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
