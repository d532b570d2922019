"""Stored records: sound and damaged, of this format version and of the earlier ones."""

import json
import random

import pytest

from oddsbones import InputError
from oddsbones.campaign.service import CampaignService
from tests.campaign.table import Table, doll, stored, texts
from tools.environment import ROOT

FIXTURES = ROOT / "tests/fixtures"


def version_1():
    return json.loads((FIXTURES / "export-v1.json").read_bytes())


def imported(version, records, *here):
    service = CampaignService()
    service.import_start(
        {"version": version, "records": {k: v for k, v in records.items() if k != "log"}}
    )
    log = service.import_log({"entries": records["log"]})["entries"]
    found = service.import_end({"heads": {table.device: table.state["head"] for table in here}})
    return Table(found["rows"], log, device="copy"), found


def exported(table):
    return stored(table.state | {"log": table.log})


def test_version_1_opens_whole():
    old = version_1()
    table, found = imported(1, stored(old))
    assert found["faults"] == table.faults == []
    assert found["preferences"] == {"last": "defiant.check?trained=1&talent=2", "physical": False}
    for before, after in zip(old["log"], table.log, strict=True):
        assert {key for key in before if after.get(key) != before[key]} <= {
            "revision",
            "payments",
            "waived",
        }
    sheets = [*table.sheets("defiant")["characters"], *table.sheets("nechronica")["characters"]]
    for sheet in sheets:
        if sheet["game"] == "nechronica":
            assert sheet["items"].pop()["name"] == "Heart"
        for item in sheet["items"]:
            del item["usable"]
    assert [{key: sheet[key] for key in old["characters"][0]} for sheet in sheets] == old[
        "characters"
    ]
    assert (table.view["gauge"], table.view["secret"], table.view["waiting"]) == (2, "hidden", 1)
    assert table.look()["rulings"]["nechronica"] == {"critical_from": 11}
    assert len(table.look()["pins"]) == 1

    table.here("reveal", value=None)
    assert table.log[-1]["reason"].startswith("2 hits against DC 3")
    table.pick("trained", "Martial").pick("talent", "Dexterity")
    assert "has failed on" in table.here("describe", obstacle="vault door").view["barred"]
    table.check = "simple.obstacle"
    assert table.roll(2).entry["reason"] == "6, then 2 against Obstacle 8"
    table.check = "nechronica.action"
    assert table.values("Jaw") == [1]
    assert table.do("strike", entry=table.log[1]).values("Jaw") == [0]


def test_a_version_1_reroll_in_progress_is_paid_for_once():
    old = version_1()
    failure = old["log"][1]
    price = old["log"][2]["changes"][0]
    old["open"] = [
        failure
        | {"settings": failure["settings"] | {"rerolls": 1}, "verdict": None}
        | {"source": "physical", "payments": [price["item"]], "changes": [price], "typed": [9]}
        | {"need": {"count": 2, "sides": 10, "low": 1}, "amends": {"id": failure["id"]}}
    ]
    table, _ = imported(1, old)
    table.check = "nechronica.action"
    assert table.faces(9).values("Jaw", "Treasure") == [0, 3]
    assert len(table.log) == 5


def test_a_face_that_no_die_has_is_set_aside_and_stays_in_the_export():
    old = version_1()
    old["open"][0] |= {"typed": [7], "need": {"count": 3, "sides": 6, "low": 1}}
    old["log"][0]["time"] = "noon"
    table, found = imported(1, stored(old))
    assert found["faults"] == [
        "a log entry: log[0].time should be a number",
        "a check in progress: a d6 cannot show 7",
    ]
    aside = {key: row["record"] for (kind, key), row in table.rows.items() if kind == "aside"}
    assert [each["record"] for each in aside.values()] == [old["log"][0], old["open"][0]]
    again, _ = imported(2, exported(table) | {"aside": aside})
    assert {key for kind, key in again.rows if kind == "aside"} == aside.keys()


def test_a_sheet_of_any_size_and_an_item_in_any_group_come_in():
    old = version_1()
    items = old["characters"][0]["items"]
    items += [items[0] | {"id": str(n), "name": str(n), "group": "Odd"} for n in range(200)]
    table, found = imported(1, old)
    assert (len(table.view["roller"]["items"]), found["faults"]) == (206, [])


def test_a_new_roll_comes_after_an_entry_from_the_future():
    old = version_1()
    old["log"][-1]["time"] = 9 * 10**12
    table, _ = imported(1, old)
    assert table.set("blades.action", dice=1).roll(6).log[-1]["check"] == "blades.action"
    assert table.look(latest=True)["latest"]["entry"]["check"] == "blades.action"


def test_a_backup_knows_how_it_stands_to_the_copy_here():
    here = doll().roll(1, 1, 1)
    early = exported(here)
    elsewhere, _ = imported(2, early)
    assert (elsewhere.state, elsewhere.log) == (here.state, here.log)

    def standing(records):
        return imported(2, records, here)[1]["standing"]

    assert standing(early) == "same"
    late = exported(elsewhere.set("blades.action", dice=1))
    assert standing(late) == "newer"
    here.take("waive")
    assert (standing(early), standing(late)) == ("older", "diverged")
    assert imported(1, version_1(), here)[1]["standing"] == "new"
    assert imported(1, version_1(), imported(1, version_1())[0])[1]["standing"] == "same"


def test_a_version_1_backup_without_a_store_is_refused():
    with pytest.raises(InputError, match="saved should be a list"):
        imported(1, version_1() | {"saved": None})


def places_in(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("version", [1, 3])
def test_no_damage_to_a_record_stops_the_app(version):
    chance = random.Random(version)
    sound = version_1()
    if version == 3:
        table, _ = imported(1, sound)
        table.set("nechronica.madness").choose("The Youngest").roll(3).choose("The Eldest")
        table.set("defiant.check", trained=2).here("save", name="Jab", replace=False, move=True)
        table.set("nechronica.action", modifier=-3).pick("bonus_dice", "Fist").faces(1, 2)
        sound = exported(table.take("retry").faces(4).set("dice", text="2d6").faces(1))
    for _ in range(150):
        records = stored(sound)
        store = records[
            chance.choice([k for k, v in records.items() if v and isinstance(v, dict | list)])
        ]
        holder, key = chance.choice(list(places_in(store)))
        holder[key] = chance.choice([None, -1, 7, 10**30, "", "dice", [], [[0]], {}, True, 1.5])
        table, _ = imported(version, records)
        for check in (
            "defiant.check",
            "nechronica.action",
            "nechronica.madness",
            "simple.obstacle",
            "dice",
        ):
            view = table.look(check=check, sheets="nechronica", latest=True, everyone=True)
            assert view["check"]["check"] == check
        assert table.set("blades.action", dice=1).roll(6).log[-1]["verdict"]["passed"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[1, "defiant", "Sco', "cut off"),
        ('[4, "defiant", "Scout", 0]', "newer version"),
        ('[1, "chess", "Scout", []]', "no game"),
        ('[1, "defiant", "Scout", [["trained", "Martial", 100, ""]]]', "out of range"),
        ('[1, "defiant", "Scout", [["trained", 3, 1, ""]]]', r"items\[0\].name should be text"),
    ],
)
def test_a_bad_character_link_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Table().do("add shared", text=text)


def test_a_version_1_character_link_opens():
    table = Table().do("add shared", text='[1,"defiant","Scout",[["trained","Martial",2,""]]]')
    assert (texts(table.view["party"], "name"), table.values("Martial")) == (["Scout"], [2])


def test_a_row_with_no_record_is_set_aside():
    table = doll()
    key = next(key for key in table.rows if key[0] == "setups")
    del table.rows[key]["record"]
    assert table.restart().faults == ["a set-up: it should be a record"]
    assert table.restart().faults == []


def test_a_campaign_whose_head_is_lost_gets_a_new_one_and_keeps_the_rest():
    table = doll().roll(1, 1, 1)
    del table.rows["head", ""]
    assert table.restart().rows["head", ""]["record"]["places"] == 1
    assert table.values("Jaw") == [1]
