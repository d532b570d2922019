"""Each value lasts as long as its owner says, in every game."""

import json

import pytest

from oddsbones import InputError
from oddsbones.games import CHECKS
from tests.campaign.declared import WITH_SHEETS, another, finish, owned, party_at, roll_out
from tests.campaign.table import Phone, Table, doll, duellist, texts


def every(checks):
    return pytest.mark.parametrize("check", checks, ids=lambda check: check.id)


def changed(table, check, owner):
    """Gives each of that owner's settings another value, and returns them."""
    now = table.view["settings"]
    counted = [draw.setting for draw in check.screen.draws if draw.counted]
    names = (name for name in owned(check, owner) if name not in counted)
    values = {name: another(check.declared[name], now[name]) for name in names}
    table.set(check.id, **values)
    return values


def shown(table, names):
    return {name: table.view["settings"][name] for name in names}


@every(CHECKS.values())
def test_every_setting_declares_its_owner(check):
    assert {name: each.owner for name, each in check.declared.items()} == check.owners
    for draw in check.screen.draws:
        fitting = "scene" if draw.rival else "roll" if draw.counted else "character"
        assert check.owners[draw.setting] == fitting


@every(WITH_SHEETS)
def test_a_character_keeps_her_own_values_and_the_scene_stays(check):
    table, first, second = party_at(check)
    names = owned(check, "character")
    untouched = shown(table.choose(second), names)
    nobodys = changed(table.choose(None), check, "character")
    changed(table.choose(first), check, "character")
    hers, scene = changed(table, check, "character"), changed(table, check, "scene")
    for who, own in ((second, untouched), (None, nobodys), (first, hers)):
        assert shown(table.choose(who).restart(), [*own, *scene]) == own | scene


@every(WITH_SHEETS)
def test_a_sheet_fills_each_setting_that_draws_on_it(check):
    table, _, second = party_at(check)
    table.here(
        "rival", who=next(each["id"] for each in table.view["party"] if each["name"] == second)
    )
    for draw in check.screen.draws:
        sheet = table.view["rival" if draw.rival else "roller"]
        item = [item for item in sheet["items"] if draw.takes(item["kind"], item["name"])][-1]
        table.here("pick", setting=draw.setting, item=item["id"], picked=True)
        assert table.view["settings"][draw.setting] == (1 if draw.counted else item["value"])
        table.here("pick", setting=draw.setting, item=item["id"], picked=False)
        assert table.view["refused"] is None


@every([check for check in WITH_SHEETS if owned(check, "roll")])
@pytest.mark.parametrize("ending", ["a roll", "a party roll", "another character"])
def test_what_costs_or_risks_anything_is_chosen_for_one_roll(check, ending):
    table, first, second = party_at(check)
    usual = shown(table, owned(check, "roll"))
    staked = changed(table, check, "roll")
    for draw in (draw for draw in check.screen.draws if draw.counted):
        item = next(item for item in table.view["roller"]["items"] if item["kind"] in draw.kinds)
        staked[draw.setting] = 1
        table.here("pick", setting=draw.setting, item=item["id"], picked=True)
    assert shown(table.restart(), usual) == staked != usual
    if ending == "another character":
        assert shown(table.choose(second), usual) == usual
        table.choose(first)
    else:
        roll_out(table) if ending == "a roll" else table.here("roll party", dice=[2] * 200)
        hers, *others = ({name: entry["settings"][name] for name in usual} for entry in table.log)
        assert (hers, others) == (staked, [usual] * len(others))
    assert shown(table, usual) == usual


@every([check for check in CHECKS.values() if owned(check, "table")])
@pytest.mark.parametrize("source", ["link", "old roll"])
def test_a_ruling_from_elsewhere_is_shown_and_goes_with_the_first_change(check, source):
    table, game = Table(), check.id.partition(".")[0]
    for name in owned(check, "table"):
        foreign = check.declared[name].default
        own = another(check.declared[name], foreign)
        old = roll_out(table.set(check.id)).entry
        table.do("ruling", game=game, name=name, value=own)
        if source == "link":
            table.open(check.id, **old["settings"], **{name: foreign})
        else:
            finish(table.do("again", entry=old, own=False, dice=[2] * 60))
        assert (table.restart().view["settings"][name], table.view["foreign"]) == (
            foreign,
            {name: own},
        )
        changed(table, check, "character" if owned(check, "character") else "scene")
        assert (table.view["settings"][name], table.view["foreign"]) == (own, {})
        table.do("ruling", game=game, name=name, value=foreign)


def test_three_against_three_goes_back_to_the_tables_ties():
    """Each side has 0 to 3 hits in 1, 3, 3 and 1 ways, so 20 of 64 pairs tie and 22 lead."""
    table = Table().do("ruling", game="defiant", name="ties", value="defender")
    table.open(
        "defiant.opposed", trained=1, talent=1, technical=1, defender_dice=3, ties="offender"
    )
    assert table.view["preview"]["odds"]["chance"]["exact"] == "21/32"
    table.set("defiant.opposed", talent=2, technical=0)
    assert table.view["preview"]["odds"]["chance"]["exact"] == "11/32"


@every([check for check in WITH_SHEETS if owned(check, "character")])
def test_a_move_is_rolled_against_the_scene_as_it_is_now(check):
    table, first, second = party_at(check)
    hers = changed(table, check, "character")
    move = table.here("save", name="Hers", replace=False, move=True).view["saved"][-1]
    later = changed(table, check, "character")
    hers |= {name: later[name] for name in check.screen.conditions}
    scene = changed(table.choose(second), check, "scene")
    assert "Hers" not in texts(table.view["saved"], "name")
    entry = finish(
        table.restart().do("roll saved", saved=move["id"], own=False, dice=[2] * 60)
    ).entry
    assert (entry["character"]["name"], entry["label"]) == (first, "Hers")
    assert {name: entry["settings"][name] for name in hers | scene} == hers | scene


@every([check for check in WITH_SHEETS if owned(check, "character")])
@pytest.mark.parametrize("source", ["link", "saved check", "request"])
def test_numbers_from_elsewhere_never_replace_a_characters_own(check, source):
    table, first, second = party_at(check)
    hers = changed(table, check, "character")
    changed(table.choose(second), check, "character")
    theirs = changed(table, check, "character")
    if source == "link":
        assert (
            shown(table.choose(first).open(check.id, **table.view["settings"] | theirs), hers)
            == theirs
        )
    elif source == "saved check":
        saved = table.here("save", name="Any", replace=False, anyone=True).view["saved"][-1]
        finish(table.choose(first).do("roll saved", saved=saved["id"], own=False, dice=[2] * 60))
        assert {name: table.entry["settings"][name] for name in theirs} == theirs
    else:
        Phone(table, "Ann", first)
        table.here("ask", seats=["Ann"])
    assert shown(table.choose(second).choose(first), hers) == hers


def test_the_rogues_damage_is_never_the_fighters():
    table = Table().do("add samples", game="dnd5").set("dnd5.attack", ac=10).choose("The Rogue")
    table.set("dnd5.attack", damage="3d6+4")
    phone = Phone(table, "Ann", "The Fighter")
    table.here("ask", seats=["Ann"])
    assert phone.view["preview"]["summary"] == "d20 + 5 Longsword against AC 10"
    assert phone.roll(12).offers["damage"]["ways"][0]["label"] == "Roll damage: 1d8+3"
    assert (
        table.roll(12).choose("The Wizard").offers["damage"]["ways"][0]["label"]
        == "Roll damage: 3d6+4"
    )


def test_each_character_gets_her_own_picks_back():
    table = duellist().choose("The Scout").pick("trained", "Survival").choose("The Duellist")
    assert table.view["preview"]["summary"].startswith("Martial 3 + Dexterity 3")
    assert (
        table.choose("The Scout").view["preview"]["summary"].startswith("Survival 3 + Dexterity 2")
    )


def test_a_party_rolls_the_ratings_on_screen_whatever_each_picked_last():
    table = duellist().choose("The Scout").pick("trained", "Survival").choose("The Duellist")
    table.here("roll party", dice=[4] * 30)
    assert [entry["settings"]["trained"] for entry in table.log] == [3, 1, 1]
    assert table.choose("The Scout").view["settings"]["trained"] == 3


def test_one_who_lacks_the_skill_is_told_so():
    table = Table().do("add samples", game="cthulhu7").set("cthulhu7.check").pick("skill", "Occult")
    table.here("roll party", dice=[4] * 30)
    assert table.said[0].startswith(
        "The Reporter did not roll. Skill: this sheet has no such rating"
    )


def test_edge_is_paid_only_when_chosen_and_refused_at_none():
    table = Table().do("add samples", game="shadowrun").set("shadowrun.test").choose("The Decker")
    for left in (2, 1):
        notes = table.set("shadowrun.test", edge=1).view["preview"]["notes"]
        assert notes == [f"This roll costs 1 Edge, of the {left} left."]
        roll_out(roll_out(table))
    assert [texts(entry["changes"]) for entry in table.log] == [["1 Edge spent"], []] * 2
    with pytest.raises(InputError, match="No Edge left"):
        roll_out(table.set("shadowrun.test", edge=1))


def test_a_repaired_part_is_not_staked_again():
    table = doll().roll(1, 1, 1).edit("Jaw", 0)
    assert table.view["picks"]["bonus_dice"] == []


def test_a_move_follows_the_sheet_and_goes_with_a_copy_and_a_link():
    table = duellist().here("save", name="Lunge", replace=False, move=True).edit("Martial", 5)
    who, (move,) = table.view["roller"], table.view["saved"]
    rows = [[item[key] for key in ("kind", "name", "value", "group")] for item in who["items"]]
    table.do("copy character", character=who["id"])
    table.do("add shared", text=json.dumps([3, "defiant", "Guest", rows, [move["move"]]]))
    for name in ("The Duellist", "The Duellist (copy)", "Guest"):
        (own,) = table.choose(name).view["saved"]
        table.do("roll saved", saved=own["id"], own=False, dice=[4] * 8)
        assert table.entry["summary"].startswith("Martial 5 + Dexterity 3")
    with pytest.raises(InputError, match="holds more than a move can"):
        table.do(
            "add shared",
            text=json.dumps([3, "defiant", "G", rows, [move["move"] | {"settings": {"dc": 0}}]]),
        )


def test_adding_a_first_character_leaves_the_numbers_on_screen():
    table = Table().set("pbta.move", stat=3).do("add samples", game="pbta")
    assert (table.view["roller"]["name"], table.view["settings"]) == ("The Courier", {"stat": 3})
