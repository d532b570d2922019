"""A debt is a record of the character who owes it."""

import pytest

from oddsbones import InputError
from oddsbones.campaign.debts import MOST_DEBTS
from tests.campaign.table import Phone, Table, texts

MADNESS, ATTACK, ACTION = (f"nechronica.{name}" for name in ("madness", "attack", "action"))


def dolls():
    return Table().do("add samples", game="nechronica")


def debtors(table):
    return [debt["who"]["name"] for debt in table.debts]


def all_fail(table):
    return table.set(MADNESS, modifier=-5).here("roll party", dice=[9, 9])


def hit(attacker):
    """Two Parts at The Youngest's arms."""
    attacker.set(ATTACK, damage=2)
    return attacker.here("rival", who=attacker.view["party"][1]["id"]).roll(9)


def test_after_a_party_roll_each_doll_owes_her_own():
    table = all_fail(dolls()).restart()
    assert debtors(table) == ["The Eldest", "The Youngest"]
    assert table.entry["character"]["name"] == "The Eldest"
    table.take("madness", "Accept: Treasure")
    assert (table.values("Treasure"), debtors(table)) == ([3], ["The Youngest"])
    table.choose("The Youngest")
    assert (table.entry["character"]["name"], table.view["tray"]["past"]) == ("The Youngest", False)
    assert table.take("madness", "Accept: The Eldest").values("The Eldest") == [2]
    assert table.debts == []


def test_each_phone_shows_its_own_roll_debt_and_reroll():
    master = dolls()
    ann, bo = Phone(master, "Ann", "The Eldest"), Phone(master, "Bo", "The Youngest")
    all_fail(master)
    for phone, name in ((ann, "The Eldest"), (bo, "The Youngest")):
        phone.check = phone.look()["own"]["reply"]["check"]
        assert (phone.entry["character"]["name"], phone.view["tray"]["past"]) == (name, False)
        assert {"madness", "retry"} <= phone.offers.keys()
    ann.take("retry", "Reroll: Treasure", [9])
    bo.take("madness", "Accept: The Eldest")
    assert (debtors(master), ann.values("Treasure")) == (["The Eldest"], [3])
    played = master.log
    for kind in ("undo",) * 3:
        master.turn(kind)
    assert (master.debts, ann.values("Treasure"), bo.values("The Eldest")) == ([], [2], [1])
    for kind in ("redo",) * 3:
        master.turn(kind)
    assert (master.log, debtors(master)) == (played, ["The Eldest"])


def test_a_secret_party_roll_reaches_no_phone_and_holds_none_up():
    master = dolls().do("screen", up=True)
    ann = Phone(master, "Ann", "The Eldest")
    all_fail(master)
    assert (len(master.debts), ann.debts, ann.set(MADNESS).view["tray"]) == (2, [], None)
    assert ann.roll(9).entry["verdict"]["passed"]


@pytest.mark.parametrize(
    "between",
    [
        lambda table: table.do("unseat", seat="Ann"),
        lambda table: table.do("clear table").restart(),
        lambda table: table.do("cast", seat="Ann", who=None),
        lambda table: table.do("remove character", character=table.view["party"][0]["id"]),
        lambda table: table.set(ACTION).here("roll party", dice=[9, 9]),
    ],
)
def test_lost_parts_stay_owed_whatever_becomes_of_the_attacker(between):
    master = dolls().set(ATTACK)
    hit(Phone(master, "Ann", "The Eldest"))
    between(master)
    for _ in range(45):
        master.set("blades.action").roll(1, 1)
    master.check = ATTACK
    assert texts(master.debts) == ["Still to pick: 2 Parts."]
    master.settle("Fist").settle("Arm")
    assert (master.choose("The Youngest").values("Fist", "Arm"), master.debts) == ([1, 1], [])


def test_a_debt_holds_up_its_debtor_in_every_check_and_nobody_else():
    table = hit(dolls()).roll(1).set(ACTION).roll(9).choose("The Youngest")
    with pytest.raises(InputError) as refusal:
        table.roll(9)
    assert (str(refusal.value), refusal.value.field) == (
        "The Youngest has something to settle first, from Nechronica · Attack. "
        "Still to pick: 2 Parts.",
        "debt",
    )
    table.here("roll party", dice=[9, 9])
    assert (table.log[-1]["character"]["name"], table.last["said"][0]["debt"]) == (
        "The Eldest",
        True,
    )
    assert table.choose(None).roll(9).entry["verdict"]["passed"]


def test_undo_and_the_log_take_a_debt_back_and_bring_it_again():
    table = hit(dolls()).settle("Fist")
    assert texts(table.do("undo", step=table.last["said"][0]["undo"]).debts) == [
        "Still to pick: 2 Parts."
    ]
    assert table.turn("undo").debts == []
    assert len(table.turn("redo").debts) == 1
    assert table.do("strike", entry=table.log[0]).debts == []


def test_a_second_tap_on_a_debt_is_not_used():
    table = hit(dolls())
    (debt,) = table.debts
    ways = texts(debt["offers"][0]["ways"], "id")[:2]
    for command in [
        table.command("settle", debt=debt["id"], offer="parts lost", way=way) for way in ways
    ]:
        table.run(command)
    assert texts(table.debts) == ["Still to pick: 1 Part."]


def test_a_debt_waits_while_its_reroll_is_in_the_air():
    table = dolls().set(MADNESS).faces(3).take("retry", "Reroll: Treasure")
    assert table.debts == []
    assert debtors(table.here("abandon")) == ["The Eldest"]


def test_a_debt_that_nothing_can_pay_lapses():
    table = hit(dolls()).choose("The Youngest")
    for part in ("Fist", "Arm", "Shoulder"):
        table.edit(part, 1)
    assert table.set(ACTION).roll(9).edit("Fist", 0).debts == []


def two_hits_on_three_parts():
    """The first hit takes all her arms, and a later roll lets the second lapse."""
    table = dolls().set(ATTACK, damage=3)
    table.here("rival", who=table.view["party"][1]["id"]).roll(9).roll(9)
    table.settle("Fist").settle("Arm").settle("Shoulder")
    return table.choose("The Youngest").set(ACTION).roll(9).restart()


def test_a_lapsed_debt_returns_when_the_hit_that_took_its_parts_is_undone():
    table = two_hits_on_three_parts()
    assert table.debts == []
    assert texts(table.do("strike", entry=table.log[0]).debts) == ["Still to pick: 3 Parts."]
    assert table.settle("Arm").values("Fist", "Arm", "Shoulder") == [0, 1, 0]


def test_a_repair_ends_a_lapsed_debt_for_good():
    table = two_hits_on_three_parts().edit("Fist", 0)
    assert (table.debts, table.do("strike", entry=table.log[0]).debts) == ([], [])


def test_only_the_latest_lapsed_debts_are_kept():
    table = dolls().set(ATTACK)
    for number in range(MOST_DEBTS + 3):
        table.do("add character", game="nechronica", name=f"Horde {number}", foe=True)
        table.choose("The Eldest").set(ATTACK, damage=10)
        table.here("rival", who=table.view["party"][-1]["id"]).roll(9).roll(9).settle("Take")
    kept = [debt["entry"]["rival"]["name"] for debt in table.roll(2).state["debts"].values()]
    assert sorted(kept) == sorted(f"Horde {number}" for number in range(3, MOST_DEBTS + 3))


def test_a_stored_change_may_have_a_field_that_is_not_known():
    table = hit(dolls()).settle("Fist")
    (debt,) = (row["record"] for key, row in table.rows.items() if key[0] == "debts")
    debt["entry"]["decisions"][0]["changes"][0]["remark"] = "ouch"
    assert texts(table.restart().debts) == ["Still to pick: 1 Part."]


def test_debts_cannot_pile_up_without_end():
    table = hit(dolls())
    for _ in range(MOST_DEBTS - 1):
        table.roll(9)
    with pytest.raises(InputError, match=f"The Youngest has {MOST_DEBTS} rolls to settle"):
        table.roll(9)
