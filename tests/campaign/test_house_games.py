"""House rules with sheets: one game's tabs, its party, and what later edits do to them."""

import json
from itertools import pairwise

import pytest

from oddsbones import InputError
from oddsbones.campaign import check_info
from oddsbones.campaign.service import CampaignService
from oddsbones.game import house
from tests.campaign.ember import ACT, CHOSEN, REST, ember
from tests.campaign.table import Phone, Table, stored, texts

SOLO = ACT.replace('GAME = "Ember"', "")


def sheet(table):
    return {item["name"]: item["value"] for item in table.view["roller"]["items"]}


def menu(table):
    look = table.look(rules=True)
    checks = [rule["check"] for rule in look["rules"]]
    return {
        game["title"]: [check["title"] for check in checks if check["game"] == game["id"]]
        for game in look["houseGames"]
    }


def rewrite(table, old, new, check=None):
    check = check or table.check
    text = table.state["rules"][check]["text"]
    assert old in text
    table.do("write rule", check=check, text=text.replace(old, new))
    assert table.state["rules"][check]["working"] == text.replace(old, new)
    assert table.restart().faults == []
    return table


def solo():
    table = Table().do("add rule", text=SOLO, copy=False)
    return table.do("add character", game=table.game, name="Wren")


def test_rules_with_one_game_are_its_tabs_and_share_its_party():
    table, act, rest = ember()
    assert menu(table) == {"Ember": ["Act", "Rest"]}
    assert sheet(table) == {"Skill": 3, "Grit": 2}
    table.edit("Grit", 4).check = rest
    assert (table.view["roller"]["name"], table.view["settings"]["grit"]) == ("Wren", 4)
    assert table.roll(1).entry["title"] == "Ember · Rest"
    assert texts(table.look(check="dice")["rules"], "id") == [act, rest]


def test_a_rule_with_no_game_has_a_party_only_if_it_draws_on_a_sheet():
    table = solo().do("add rule", text=SOLO, copy=True)
    assert (menu(table), table.view["party"]) == ({"Act": ["Act"], "Act (2)": ["Act (2)"]}, [])
    table.do("add rule", text="GAME = 3\ndef plain(n=GAME):\n    return n", copy=False)
    assert table.look()["houseGames"][-1]["sheet"] is None
    with pytest.raises(InputError, match="has no characters"):
        table.do("add character", game=table.game, name="Moss")


def test_with_no_character_each_is_an_ordinary_setting():
    table, act, _ = ember()
    table.choose(None).set(act, skill=1, grit=5, need=2)
    assert table.view["preview"]["odds"]["chance"]["exact"] == "1/3"
    assert (table.roll(5).entry["changes"], table.view["settings"]["grit"]) == ([], 5)


def test_a_rating_is_filled_by_its_namesake_until_another_is_tapped():
    table, act, _ = ember()
    who = table.view["roller"]["id"]
    assert table.edit("Skill", 5).view["settings"]["skill"] == 5
    table.do("add item", character=who, kind="rating", name="Sneak", group="").edit("Sneak", 1)
    assert table.pick("skill", "Sneak").view["settings"]["skill"] == 1
    table.here("save", name="Creep", replace=False, move=True).set(act, skill=7)
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=[6])
    assert table.entry["summary"].startswith("Sneak 1")
    with pytest.raises(InputError, match="Sneak runs from 1 to 8"):
        table.edit("Sneak", 9)


def test_a_first_character_rolls_her_own_rating_and_not_the_number_that_was_on_screen():
    table = Table().do("add rule", text=ACT, copy=False)
    table.open(table.check, skill=4, need=3).do("add character", game=table.game, name="Wren")
    assert table.view["settings"] == {"skill": 3, "need": 3, "grit": 2}
    assert table.edit("Skill", 5).view["settings"]["skill"] == 5


def test_no_link_gives_a_character_more_of_a_counter_than_she_has():
    table, act, _ = ember()
    assert table.open(act, grit=5, skill=6).view["settings"] == {"skill": 6, "need": 2, "grit": 2}


def test_a_counter_that_a_rule_names_keeps_its_name_its_range_and_its_place():
    table, _, _ = ember()
    at = {"character": table.view["roller"]["id"], "item": table.item("Grit")["id"]}
    assert table.item("Grit")["range"] == {"low": 0, "high": 5}
    with pytest.raises(InputError, match="Grit runs from 0 to 5"):
        table.edit("Grit", 6)
    for kind, more in (("remove item", {}), ("rename item", {"name": "Pluck"})):
        with pytest.raises(InputError, match="Grit comes from a house rule"):
            table.do(kind, **at, **more)


def test_two_counters_of_one_name_are_refused():
    text = 'def a(x=counter(1, 0, 2, "Luck"), luck=counter(1, 0, 2)):\n    return x'
    table = Table().do("add rule", text=text, copy=False)
    refused = table.look(draft=table.check)["draft"]["refused"]
    assert refused["message"] == "Two counters are called Luck. Give luck another label."


def test_a_counter_typed_key_by_key_leaves_one_item():
    table = solo()
    steps = ["", ", l=counter(1)", ", luck=counter(1)", ", luck=counter(10, 0, 12)"]
    steps += [f', luck=counter(10, 0, 12, "{label}")' for label in ("", "F", "Fortune")]
    for old, new in pairwise(steps):
        rewrite(table, f"0, 5){old}):", f"0, 5){new}):")
    assert sheet(table) == {"Skill": 3, "Grit": 2, "Fortune": 10}


def test_a_renamed_counter_or_rating_keeps_its_value_and_its_undo():
    table = rewrite(
        rewrite(solo().edit("Skill", 6).edit("Grit", 4), "grit", "nerve"), "skill", "art"
    )
    assert (sheet(table), table.view["settings"]["art"]) == ({"Art": 6, "Nerve": 4}, 6)
    table.do("undo", step=table.sheets(table.game)["undo"]["id"])
    assert sheet(table) == {"Art": 6, "Nerve": 2}


def repeat(table, how):
    if how == "again":
        return table.do(how, entry=table.log[0], own=False, dice=[6] * 8)
    return table.do(how, saved=table.view["saved"][0]["id"], own=False, dice=[6] * 8)


@pytest.mark.parametrize("how", ["again", "roll saved"])
def test_a_repeat_takes_from_the_sheet_a_rating_that_is_newer_than_it(how):
    table = solo().edit("Skill", 5).here("save", name="Leap", replace=False).roll(*[6] * 5)
    rewrite(table, "0, 5)):", "0, 5), wits=rating(1, 1, 4)):").edit("Wits", 4)
    assert repeat(table, how).log[1]["settings"]["wits"] == 4


def test_an_old_roll_is_not_repeated_after_a_rename_and_leaves_her_rating():
    table = repeat(rewrite(solo().edit("Skill", 5).roll(*[6] * 5), "skill", "art"), "again")
    assert (len(table.log), table.view["settings"]["art"]) == (1, 5)
    assert table.said[0].startswith("The rule has no “skill” any more, so nothing was rolled.")


@pytest.mark.parametrize("kind", [{}, {"move": True}, {"anyone": True}])
@pytest.mark.parametrize(("pick", "dice"), [("Skill", 5), ("Sneak", 2)])
@pytest.mark.parametrize("edit", [("skill", "art"), ("1, 8)", '1, 8, "Craft")')])
def test_what_is_saved_follows_a_renamed_rating(kind, pick, dice, edit):
    table = solo().edit("Skill", 5)
    table.do(
        "add item", character=table.view["roller"]["id"], kind="rating", name="Sneak", group=""
    )
    table.edit("Sneak", 2).pick("skill", pick).here("save", name="Leap", replace=False, **kind)
    assert repeat(rewrite(table, *edit), "roll saved").entry["throws"] == [[6] * dice]


@pytest.mark.parametrize(
    ("added", "after"),
    [
        ("rating(2, 1, 8)", {"Art": 5, "Body": 2}),
        # Either could be the old Skill, so her value stays under its old name.
        ("rating(3, 1, 8)", {"Art": 3, "Body": 3, "Skill": 5}),
    ],
)
def test_a_rating_added_beside_a_renamed_one_does_not_take_its_value(added, after):
    table = solo().edit("Skill", 5)
    text = SOLO.replace("skill", "art").replace("act(", f"act(body={added}, ")
    assert sheet(rewrite(table, SOLO, text)) == {**after, "Grit": 2}


@pytest.mark.parametrize("tabs", [1, 2])
def test_a_pick_follows_a_rename_for_its_owner_and_for_the_party(tabs):
    text = ACT.replace("need=2", "wits=rating(1, 1, 8), need=2")
    table = Table()
    checks = [table.do("add rule", text=text, copy=True).check for _ in range(tabs)]
    table.do("add character", game=table.game, name="Moss").edit("Skill", 2)
    table.do("add character", game=table.game, name="Wren").choose("Wren").edit("Skill", 5)
    table.pick("wits", "Skill")
    for check in checks:
        rewrite(table, "skill", "art", check)
    assert table.view["settings"]["wits"] == 5
    table.here("roll party", dice=[6] * 7)
    assert [entry["settings"]["wits"] for entry in table.log] == [2, 5]


def test_a_rename_in_one_tab_leaves_the_picks_of_a_tab_that_keeps_the_name():
    table = Table()
    first, _ = (table.do("add rule", text=ACT, copy=True).check for _ in range(2))
    table.do("add character", game=table.game, name="Wren")
    table.here("save", name="Camp", replace=False, anyone=True)
    rewrite(table, "skill", "art", first).edit("Skill", 5)
    assert repeat(table, "roll saved").entry["settings"]["skill"] == 5


def test_a_label_that_is_typed_through_another_ratings_name_keeps_its_value():
    table = rewrite(solo(), "need=2", 'gear=rating(1, 0, 3, "Gear"), need=2').edit("Gear", 3)
    text = table.state["rules"][table.check]["text"]
    for label in ("Skil", "Skill", "Skill k"):
        table.here("write rule", text=text.replace("Gear", label))
    assert sheet(table) == {"Skill": 3, "Grit": 2, "Skill k": 3}


def test_an_offer_is_withdrawn_when_its_counter_has_left_the_sheet():
    table, _, rest = ember(CHOSEN)
    (spend,) = (key for key, o in table.roll(5, 1, 1).offers.items() if o["title"] == "Spend Grit")
    rewrite(rewrite(table, "grit", "nerve"), "grit", "nerve", rest)
    offer = table.offers[spend]
    assert (offer["ways"], offer["text"]) == ([], "Too little Grit left.")


def test_a_counter_renamed_rule_by_rule_keeps_its_value():
    table, _, rest = ember()
    rewrite(table.edit("Grit", 4), "grit", "nerve")
    assert sheet(table) == {"Skill": 3, "Grit": 4, "Nerve": 4}
    assert rewrite(table, "grit", "nerve", rest).view["settings"]["nerve"] == 4


def test_a_dropped_counter_stays_only_with_those_who_have_used_it():
    table = solo().edit("Grit", 4)
    table.do("add character", game=table.game, name="Moss")
    rewrite(table, "counter(2, 0, 5)", "number(2, 0, 5)")
    assert ("range" in table.item("Grit"), table.view["settings"]["grit"]) == (False, 2)
    assert sheet(table.choose("Moss")) == {"Skill": 3}
    rewrite(table, "number(2, 0, 5)", "counter(2, 0, 5)")
    assert [table.choose(name).view["settings"]["grit"] for name in ("Wren", "Moss")] == [4, 2]


def test_a_party_outlasts_its_rules_last_rating_and_her_pick_no_longer_fills_it():
    table = solo().edit("Skill", 6).pick("skill", "Skill")
    rewrite(rewrite(table, "rating(", "number("), "counter(", "number(")
    assert table.look()["houseGames"][0]["sheet"]
    table.here("set", settings={"skill": 2})
    assert (sheet(table), table.view["settings"]["skill"]) == ({"Skill": 6}, 2)


def test_a_narrower_range_changes_no_value_and_says_what_is_in_the_way():
    table = rewrite(solo().edit("Grit", 5), "0, 5", "0, 3")
    assert table.view["refused"]["message"].endswith("Grit is too high: it runs from 0 to 3.")
    assert rewrite(table, "0, 3", "0, 30").view["settings"]["grit"] == 5


def test_the_party_follows_as_game_is_added_renamed_and_dropped():
    table = solo().edit("Grit", 4).roll(1, 1, 1)
    for old, new, title in (
        ("def", 'GAME = "E"\ndef', "E"),
        ('"E"', '"Ember"', "Ember"),
        ('GAME = "Ember"', "", "Act"),
    ):
        assert menu(rewrite(table, old, new)) == {title: ["Act"]}
        assert (sheet(table)["Grit"], table.look()["played"]) == (4, {table.game: True})


def test_a_game_renamed_rule_by_rule_keeps_its_party():
    table, _, rest = ember()
    assert rewrite(table, "Ember", "Ash").view["party"] == []
    rewrite(table, "EMBER", "Ash", rest)
    assert (menu(table), table.view["roller"]["name"]) == ({"Ash": ["Act", "Rest"]}, "Wren")


def test_a_name_typed_on_the_way_to_another_takes_nobody_from_either_party():
    table, act, _ = ember()
    table.do("add rule", text='GAME = "E"\ndef duel(edge=counter(1)):\n    return edge', copy=False)
    table.do("add character", game=table.game, name="Moss")
    assert texts(rewrite(table, '"E"', '"Ember"').view["party"], "name") == ["Wren", "Moss"]
    assert texts(rewrite(table, "Ember", "Ember II").view["party"], "name") == ["Moss"]
    assert sheet(table.choose("Moss")) == {"Edge": 1}
    table.check = act
    assert (texts(table.view["party"], "name"), sheet(table)) == (["Wren"], {"Skill": 3, "Grit": 2})


def test_a_deleted_game_comes_back_with_its_party():
    table, act, rest = ember()
    table.edit("Grit", 4).do("remove rule", check=act).do("remove rule", check=rest).restart()
    assert (menu(table), table.faults, Phone(table, "Ann").look()["roles"]) == ({}, [], [])
    assert sheet(table.do("restore rule", check=act)) == {"Skill": 3, "Grit": 4}


def test_one_link_adds_every_tab_in_order_and_only_once():
    table = Table()
    for _ in range(2):
        table.do("add rule", text=REST, before=[ACT], after=[], copy=False)
        assert menu(table) == {"Ember": ["Act", "Rest"]}
        assert table.view["rule"] == REST


def test_a_game_is_in_the_menu_before_its_first_roll_unless_it_is_taken_out():
    table = Table().do("add rule", text="def plain(n=1):\n    return n", copy=False)
    assert table.look()["played"] == {}
    rewrite(table, "def", 'GAME = "Ash"\ndef')
    assert table.look()["played"] == {table.game: True}
    rewrite(table.do("play", game=table.game, played=False), "Ash", "Ashes")
    assert table.look()["played"] == {table.game: False}


def test_a_link_to_a_revised_game_asks_and_then_replaces_or_keeps_both():
    table, act, _ = ember()
    table.edit("Grit", 4).here("save", name="Strike", replace=False, move=True)
    revised = [text.replace("grit", "nerve") for text in (ACT, REST)]
    link = {"text": revised[0], "after": revised[1:], "copy": False}
    with pytest.raises(InputError, match="another version of “Act” and “Rest”"):
        table.do("add rule", **link, versions="ask")
    assert (menu(table), sheet(table)) == ({"Ember": ["Act", "Rest"]}, {"Skill": 3, "Grit": 4})

    table.do("add rule", **link, versions="replace").restart()
    assert (table.check, table.view["rule"], table.faults) == (act, revised[0], [])
    assert (menu(table), sheet(table)) == ({"Ember": ["Act", "Rest"]}, {"Skill": 3, "Nerve": 4})
    assert texts(table.view["saved"], "name") == ["Strike"]
    assert [r["text"] for r in table.state["rules"].values() if r["removed"]] == [ACT, REST]
    table.do("add rule", **link, versions="ask")

    table.do("add rule", text=ACT, after=revised[1:], copy=False, versions="keep")
    assert menu(table) == {"Ember": ["Act", "Rest", "Act (2)"]}


def test_a_link_that_gives_no_rating_leaves_her_own():
    table, act, _ = ember()
    table.edit("Skill", 6).edit("Grit", 4)
    assert table.open(act, need=3, grit=1).view["settings"] == {"skill": 6, "need": 3, "grit": 4}
    assert table.open(act, skill=2).view["settings"]["skill"] == 2
    assert table.open(act, need=1).view["settings"]["skill"] == 6


def test_a_revised_rule_with_no_game_name_keeps_its_party():
    table = solo().edit("Grit", 4)
    table.do("add rule", text=SOLO.replace("(5)", "(4)"), copy=False, versions="replace")
    assert (menu(table), sheet(table)) == ({"Act": ["Act"]}, {"Skill": 3, "Grit": 4})


def test_a_link_asks_nothing_about_another_game_or_its_own_namesakes_or_a_draft():
    table, act, _ = ember()
    table.do("write rule", check=act, text=ACT + "(")
    assert table.do("add rule", text=ACT, copy=False, versions="ask").check == act
    table.do("add rule", text=ACT.replace("Ember", "Ash"), copy=False, versions="ask")
    table.do("add rule", text=ACT.replace("(5)", "(4)"), after=[ACT], copy=False, versions="ask")
    assert menu(table) == {"Ember": ["Act", "Rest", "Act (2)"], "Ash": ["Act"]}


def test_a_character_and_her_moves_go_by_link_to_another_copy_of_the_game():
    table = solo().edit("Skill", 6).pick("skill", "Skill")
    table.here("save", name="Strike", replace=False, move=True)
    moves = texts(table.view["saved"], "move")
    text = json.dumps(
        [3, table.game, "Wren", [["rating", "Skill", 6, ""]], moves, {table.game: "Act"}]
    )
    other = Table()
    with pytest.raises(InputError, match="plays the house game “Act”"):
        other.do("add shared", text=text)
    other.do("add rule", text=SOLO, copy=False).do("add shared", text=text)
    assert sheet(other) == {"Skill": 6, "Grit": 2}
    other.do("roll saved", saved=other.view["saved"][0]["id"], own=False, dice=[6] * 6)
    assert (other.entry["label"], other.restart().faults) == ("Strike", [])


def test_a_backup_brings_back_the_game_and_its_party():
    table, _, _ = ember()
    table.edit("Grit", 4).pick("skill", "Skill").roll(5, 5, 1)
    service = CampaignService()
    service.import_start({"version": 3, "records": stored(table.state)})
    log = service.import_log({"entries": table.log})["entries"]
    imported = service.import_end({"heads": {}})
    copy = Table(imported["rows"], log)
    assert (imported["faults"], copy.look(check=table.check)) == ([], table.look())


def test_a_party_is_listed_and_edited_without_checking_a_rule(monkeypatch):
    table, _, _ = ember()
    game = table.game
    for cache in (check_info.info_of, house.checked_rule, house.check_from_source):
        cache.cache_clear()
    monkeypatch.setattr("oddsbones.rules.rule", None)
    table.check = "dice"
    table.restart().do("add character", game=game, name="Moss")
    assert [texts(c["items"], "name") for c in table.sheets(game)["characters"]] == [
        ["Skill", "Grit"]
    ] * 2


@pytest.mark.parametrize(
    ("goal", "body", "rows"),
    [
        ("", "roll(n, 6).total() > 6", [("Moss", "58.3%"), ("Wren", "0%")]),
        ("", "roll(n, 6).total()", [("Moss", "7.00"), ("Wren", "3.50")]),
        ('GOAL = "low"', 'roll(n, 6).total() + may("Add")', [("Wren", "3.50"), ("Moss", "7.00")]),
        ("", "len(set(roll(5 + n, 20).sorted())) > 5", [("Wren", "?"), ("Moss", "?")]),
    ],
)
def test_the_party_is_ranked_by_chance_or_by_mean_and_never_waits_for_slow_odds(goal, body, rows):
    text = f"{goal}\ndef act(n=counter(1, 1, 2)):\n    return {body}"
    table = Table().do("add rule", text=text, copy=False)
    for name in ("Wren", "Moss"):
        table.do("add character", game=table.game, name=name)
    ranked = table.choose("Moss").edit("N", 2).service.rank({"check": table.check})["rows"]
    assert [(row["name"], row["text"]) for row in ranked] == rows
