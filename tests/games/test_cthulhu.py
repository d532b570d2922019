"""Call of Cthulhu at a table with real dice. A face of 10 is a die's zero."""

import pytest

from oddsbones import InputError
from oddsbones.games import find_check
from tests.games.evening import alone, party

GONE = "dropped rerolled"


def entered(table, *faces):
    for face in faces:
        table.faces(face)
    return table


def with_a_ghoul(check):
    """It has Fighting 50 and Dodge 25."""
    return party(check).do("add character", game="cthulhu7", name="Ghoul", foe=True)


def against_the_ghoul(own, theirs):
    """The Detective has Fighting 60 and Listen 45."""
    table = with_a_ghoul("cthulhu7.opposed").choose("The Detective").against("Ghoul")
    return table.pick("skill", own).pick_rivals("other", theirs)


def test_a_push_strikes_out_every_old_die_at_once():
    table = entered(alone("cthulhu7.check", skill=60, bonus=1), 8, 7, 3).tap("Push the roll")
    assert table.marks == [GONE] * 3
    assert table.faces(9, 5).marks == [GONE] * 3 + ["plain"] * 2
    assert table.faces(5).marks == [GONE] * 3 + ["dropped", "hit", "hit"]


@pytest.mark.parametrize(
    ("purpose", "told"),
    [("skill", ""), ("combat", ", in combat"), ("luck", ", as a Luck or Sanity roll")],
)
def test_the_summary_says_what_has_taken_the_push_away(purpose, told):
    table = entered(alone("cthulhu7.check", skill=60, purpose=purpose), 8, 1)
    assert table.entry["summary"] == f"Skill 60 (hard 30, extreme 12){told}"


def test_a_foe_has_no_luck_to_spend():
    table = with_a_ghoul("cthulhu7.check").choose("Ghoul").pick("skill", "Fighting")
    assert (entered(table, 5, 1).result, table.offers) == (("failure", 0), {})


@pytest.mark.parametrize("check", ["cthulhu7.check", "cthulhu7.opposed"])
def test_a_skill_can_be_written_down_at_0(check):
    table = party(check).edit("Occult", 0).pick("skill", "Occult")
    assert table.values("Occult") == [0]
    assert table.view["refused"]["message"] == "Occult is at 0, so the roll fails."


@pytest.mark.parametrize("setting", ["pass_loss", "fail_loss"])
@pytest.mark.parametrize("both", ["0/1", "1/1d6", "1D4 / 1D10"])
def test_both_losses_in_one_box_are_not_divided(setting, both):
    with pytest.raises(InputError, match="its own box") as refused:
        find_check("cthulhu7.sanity")({"sanity": 50, setting: both})
    assert refused.value.field == setting


def test_a_loss_can_be_halved():
    table = alone("cthulhu7.sanity", sanity=50, fail_loss="1D6/2")
    assert entered(table, 8, 8, 6).result == ("failure", 3)


@pytest.mark.parametrize(("loss", "note"), [(5, "roll INT"), (6, "permanently insane")])
def test_the_last_point_of_sanity_asks_for_no_further_roll(loss, note):
    (told,) = entered(party("cthulhu7.sanity").edit("Sanity", 6), 8, 8, loss).entry["notes"]
    assert note in told


def test_an_opposed_roll_says_whose_die_is_next():
    table = against_the_ghoul("Listen", "Dodge")
    prompts = [table.faces(4).view["tray"]["need"]["prompt"] for _ in range(3)]
    assert prompts == ["Now the units die.", "Now Ghoul’s tens die.", "Now Ghoul’s units die."]


@pytest.mark.parametrize(
    ("faces", "marks"),
    [
        ((4, 4, 1, 1), ["hit", "hit", "hit", "hit"]),
        ((10, 1, 9, 7), ["top", "top", "low", "low"]),
        ((4, 6, 2, 5), ["miss", "miss", "hit", "hit"]),
    ],
)
def test_each_side_is_marked_against_its_own_skill(faces, marks):
    assert entered(against_the_ghoul("Listen", "Dodge"), *faces).marks == marks


@pytest.mark.parametrize(
    ("own", "faces", "noted"),
    [
        ("Fighting", (4, 4, 2, 2), True),
        ("Fighting", (2, 2, 2, 2), False),
        ("Fighting", (8, 8, 8, 8), False),
        ("Listen", (4, 4, 2, 2), False),
    ],
)
def test_equal_levels_in_melee_get_a_note(own, faces, noted):
    notes = entered(against_the_ghoul(own, "Dodge"), *faces).entry["notes"]
    assert ["one who dodges" in note for note in notes] == [True] * noted
