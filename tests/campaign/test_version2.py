"""What release 18e7c5b stored. The fixture was exported by its page."""

import json

import pytest

from oddsbones import InputError
from tests.campaign.table import Table, stored, texts
from tests.campaign.test_storage import FIXTURES, exported, imported


def version_2():
    (campaign,) = json.loads((FIXTURES / "export-v2.json").read_bytes())["campaigns"]
    return campaign


def from_backup():
    table, found = imported(2, version_2())
    assert found["faults"] == []
    return table


def from_database():
    records = version_2()
    log, rows = (
        records.pop("log"),
        [{"collection": "head", "id": "", "record": records.pop("head")}],
    )
    for name, each in records.items():
        rows += [{"collection": name, "id": key, "record": record} for key, record in each.items()]
    return Table(rows, log)


@pytest.fixture(params=[from_backup, from_database])
def table(request):
    table = request.param()
    upgraded = stored(table.state)
    assert (table.faults, table.restart().state, table.faults) == ([], upgraded, [])
    return table


def test_it_opens_whole(table):
    old, new = version_2(), exported(table)
    for name in ("log", "saved", "games", "trays", "waiting", "bars", "steps"):
        assert new[name] == old[name]
    for key, each in old["characters"].items():  # D&D's sheets gain the counts of death saves.
        assert new["characters"][key]["items"][: len(each["items"])] == each["items"]
    rules = table.look(rules=True)["rules"]
    assert [rule["check"] and rule["check"]["title"] for rule in rules] == ["Grit check", None]
    assert imported(2, old, table)[1]["standing"] == "same"


def test_each_set_up_is_as_it_was_left_and_its_weapon_is_the_rollers(table):
    table.check = "dnd5.attack"
    assert table.view["preview"]["summary"] == "d20 + 5 Shortbow against AC 18"
    dice = [
        table.choose(who).view["settings"]["damage_die"] for who in ("The Fighter", "The Rogue")
    ]
    assert dice == [8, 6]
    assert table.look(check="defiant.opposed")["check"]["foreign"] == {"ties": "defender"}
    assert table.look(check="shadowrun.test")["check"]["settings"]["edge"] == 0
    table.check = "simple.obstacle"
    assert table.roll(2).entry["reason"] == "6, then 2 against Obstacle 8"
    table.check = "defiant.check"
    assert table.here("reveal", value=None).entry["reason"].startswith("3 hits against DC 3")


def test_a_saved_check_keeps_its_meaning(table):
    table.check = "dnd5.attack"
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=[10])
    assert table.entry["reason"] == "10 + 5 = 15 against AC 13"


def test_what_its_trays_owed_is_still_owed(table):
    assert texts(table.debts) == ["Still owed: 1 Madness Point.", "Still to pick: 2 Parts."]
    table.do("clear table").set("nechronica.action")
    with pytest.raises(InputError, match="something to settle"):
        table.roll(9)
    assert table.settle("Accept: Treasure").settle("Fist").values("Treasure", "Fist") == [3, 1]


def test_its_marks_are_folded_once_play_goes_on(table):
    table.check = "daggerheart.action"
    who = table.view["roller"]["id"]
    for _ in range(41):
        table.roll(2, 9)
    marks = [len(item["marks"]) for item in table.state["characters"][who]["items"]]
    assert (table.values("Hope"), max(marks)) == ([6], 48)
