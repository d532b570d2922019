"""A price that was chosen before its roll ended is charged, or the roll is refused."""

import pytest

from oddsbones import InputError
from tests.campaign.ember import ember
from tests.campaign.table import Phone, Table, doll

MISS, PASS = [4, 5, 7], [1, 1, 8]
FULL = "no longer pay “Madness Point on The Youngest"
SECOND_WIND = """GAME = "Ember"

def act(grit=counter(2, 0, 5)):
    total = roll(2, 6).total()
    if grit and may("Spend Grit"):
        grit -= 1
        total = roll(2, 6).total()
    return total >= 7
"""


@pytest.mark.parametrize("planned", [0, 2])
def test_real_dice_wait_for_a_fetter_that_has_filled(planned):
    table = doll(planned).faces(*MISS).take("retry", "The Youngest").edit("The Youngest", 4)
    with pytest.raises(InputError, match=FULL):
        table.restart().faces(*PASS)
    assert table.edit("The Youngest", 1).faces(*PASS).values("The Youngest") == [2]


def test_another_roll_can_take_the_last_room_and_abandon_is_the_way_out():
    master = doll()
    ann = Phone(master, "Ann", "The Eldest")
    ann.faces(2).take("retry", "The Youngest")
    master.roll(*MISS).take("retry", "The Youngest", MISS)
    with pytest.raises(InputError, match=FULL):
        ann.faces(9)
    ann.here("abandon").take("retry", "Treasure").faces(9)
    assert ann.values("Treasure", "The Youngest") == [3, 4]


def test_planned_rerolls_are_counted_together():
    table = doll(3).roll(*MISS).take("retry", "Treasure", MISS).take("retry", "Treasure", MISS)
    with pytest.raises(InputError, match="no longer pay “Madness Point on Treasure"):
        table.edit("Treasure", 3).take("stop")
    assert table.edit("Treasure", 0).take("stop").values("Treasure") == [2]


def test_a_fetter_that_was_removed_pays_nothing():
    table = doll().faces(*MISS).take("retry", "Treasure")
    table.do("remove item", character=table.view["roller"]["id"], item=table.item("Treasure")["id"])
    with pytest.raises(InputError, match="no longer pay “Madness Point on Treasure"):
        table.faces(*PASS)


def test_an_earlier_reroll_is_not_charged_again():
    table = doll().faces(*MISS).take("retry", "The Youngest").faces(*MISS)
    table.take("retry", "Treasure").faces(*PASS)
    assert table.values("Treasure", "The Youngest") == [3, 4]


def test_edge_that_was_declared_before_the_roll():
    table = Table().do("add samples", game="shadowrun").set("shadowrun.test", dice=1, edge=1)
    table.faces(2).edit("Edge", 0)
    with pytest.raises(InputError, match="no longer pay “1 Edge spent"):
        table.faces(2)
    assert table.edit("Edge", 2).faces(2).values("Edge") == [1]


def test_a_house_rules_counter():
    table, _, _ = ember(SECOND_WIND)
    table.faces(1, 1).take("choice 1 Spend Grit").edit("Grit", 0)
    with pytest.raises(InputError, match="no longer enough Grit"):
        table.faces(1, 1)
    assert table.edit("Grit", 4).faces(1, 1).values("Grit") == [3]


def test_a_price_that_is_undone_and_paid_again_comes_after_an_edit():
    table = doll().roll(*MISS).take("retry", "Treasure", MISS).turn("undo").edit("Treasure", 0)
    assert table.take("retry", "Treasure", PASS).restart().values("Treasure") == [1]
    assert table.turn("undo").values("Treasure") == [0]


def test_so_does_a_debt():
    table = doll().set("nechronica.madness").roll(3).settle("Accept: Treasure")
    table.turn("undo").edit("Treasure", 0)
    assert table.settle("Accept: Treasure").values("Treasure") == [1]


def test_redo_is_refused_while_another_roll_holds_the_last_room():
    table = doll().roll(*MISS).take("retry", "The Youngest", PASS).turn("undo")
    table.set("nechronica.madness").roll(3).settle("Accept: The Youngest")
    with pytest.raises(InputError, match=FULL):
        table.set("nechronica.action").restart().turn("redo")
    assert table.entry["verdict"]["label"] == "Failure"
    assert table.set("nechronica.madness").turn("undo").values("The Youngest") == [3]
    assert table.set("nechronica.action").turn("redo").values("The Youngest") == [4]


def test_redo_does_not_spend_one_inspiration_twice():
    table = Table().do("add samples", game="dnd5").set("dnd5.check").roll(2)
    table.take("inspiration", dice=[19]).turn("undo")
    table.set("dnd5.death_save").roll(2).take("inspiration", dice=[19])
    with pytest.raises(InputError, match="no longer pay “1 Inspiration spent"):
        table.set("dnd5.check").turn("redo")


def test_redo_of_a_whole_roll_needs_its_declared_edge():
    table = Table().do("add samples", game="shadowrun").set("shadowrun.test", dice=1, edge=1)
    table.edit("Edge", 1).faces(2).faces(2).turn("undo")
    table.set("shadowrun.opposed", dice=1, defender_dice=0, edge=1).faces(2).faces(2)
    assert table.values("Edge") == [0]
    with pytest.raises(InputError, match="no longer pay “1 Edge spent"):
        table.set("shadowrun.test").turn("redo")


def test_redo_needs_a_house_rules_counter():
    master, _, _ = ember(SECOND_WIND)
    master.edit("Grit", 1).roll(1, 1).take("choice 1 Spend Grit", dice=[6, 6]).turn("undo")
    ann = Phone(master, "Ann", master.view["roller"]["name"])
    assert ann.roll(1, 1).take("choice 1 Spend Grit", dice=[6, 6]).values("Grit") == [0]
    with pytest.raises(InputError, match="no longer enough Grit"):
        master.turn("redo")


def test_an_edit_outlasts_undo_and_redo_of_the_price_before_it():
    table = doll().roll(*MISS).take("retry", "Treasure", PASS).edit("Treasure", 4)
    assert table.turn("undo").turn("redo").values("Treasure") == [4]
    table, _, _ = ember(SECOND_WIND)
    table.roll(1, 1).take("choice 1 Spend Grit", dice=[6, 6]).edit("Grit", 0)
    assert table.turn("undo").turn("redo").values("Grit") == [0]
