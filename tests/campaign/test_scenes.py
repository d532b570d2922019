"""What a scene needs beside its checks: damage, counters, foes and the order of play."""

import json

import pytest

from oddsbones import InputError
from oddsbones.games import GAMES
from tests.campaign.table import Phone, Table, texts

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)


def party(check, **settings):
    return Table().do("add samples", game=check.partition(".")[0]).set(check, **settings)


def with_foe(table, name="Troll"):
    table.do("add character", game=table.check.partition(".")[0], name=name, foe=True)
    return table.view["party"][-1]["id"]


def value_of(sheet, name):
    return next(item["value"] for item in sheet["items"] if item["name"] == name)


def expected(table):
    return table.view["preview"]["odds"]["expected"]["text"]


@pytest.mark.parametrize(
    ("settings", "mean"),
    [
        ({"modifier": 7, "damage": "2d6+4"}, "6.95"),
        ({"modifier": 2, "damage": "2d6+14"}, "7.70"),
        ({"modifier": 7, "damage_dice": 2, "damage_die": 6, "damage_bonus": 4}, "6.95"),
        # A hit deals 0, 0, 1 or 2, and a critical's 2d4 − 2 has a mean of 3.
        ({"modifier": 7, "damage": "1d4-2"}, "0.56"),
    ],
)
def test_an_attack_has_its_mean_damage(settings, mean):
    assert expected(Table().set("dnd5.attack", ac=16, **settings)) == mean


def test_a_critical_throws_every_die_twice_and_the_damage_comes_off_a_counter():
    table = party("dnd5.attack", damage="1d8+3d6+4")
    table.here("rival", who=with_foe(table)).roll(20)
    assert len(table.offers["damage"]["ways"]) == 1
    table.take("damage", dice=[2] * 8)
    assert (table.entry["verdict"]["degree"], sum(map(len, table.entry["throws"]))) == (20, 9)
    assert (
        value_of(table.take("counter", "Take 20 off Hit points").view["rival"], "Hit points") == 0
    )
    assert value_of(table.turn("undo").view["rival"], "Hit points") == 10


def test_a_corrected_damage_die_gives_back_what_was_taken_off():
    table = party("dnd5.attack")
    table.here("rival", who=with_foe(table)).faces(15).take("damage").faces(2).take("counter")
    table.here("correct", place=1, face=5)
    assert value_of(table.view["rival"], "Hit points") == 10
    assert texts(table.offers["counter"]["ways"], "label") == [
        "Take 8 off Hit points",
        "Waive it",
    ]


def test_undoing_an_earlier_hit_leaves_all_the_damage_of_a_later_one():
    table = party("dnd5.attack", damage="1d8")
    table.here("rival", who=with_foe(table))
    for dealt in (8, 7):
        table.roll(15).take("damage", dice=[dealt]).take("counter")
    assert value_of(table.view["rival"], "Hit points") == 0
    table.restart().do("strike", entry=table.log[0])
    assert value_of(table.view["rival"], "Hit points") == 3


def hit_for_eight():
    table = party("dnd5.attack", damage="1d8")
    table.here("rival", who=table.view["party"][1]["id"])
    return table.roll(15).take("damage", dice=[8]).take("counter").choose("The Rogue")


def test_a_step_of_a_counter_leaves_an_earlier_hit_to_undo():
    table = hit_for_eight().edit("Hit points", 3, stepped=True)
    table.edit("Hit points", 4, stepped=True).restart()
    assert table.turn("undo").values("Hit points") == [12]
    assert table.take("counter").values("Hit points") == [4]
    assert table.do("undo", step=table.sheets("dnd5")["undo"]["id"]).values("Hit points") == [3]
    assert table.do("strike", entry=table.log[0]).values("Hit points") == [11]
    assert table.said == ["Undone: Hit, with all that it did to the character."]


def test_steps_of_a_counter_are_folded_and_can_still_be_undone():
    table = hit_for_eight()
    for value in range(3, 103):
        table.edit("Hit points", value, stepped=True)
    sheet = table.state["characters"][table.view["roller"]["id"]]
    assert max(len(item["marks"]) for item in sheet["items"]) <= 49
    for _ in range(30):
        table.do("undo", step=table.sheets("dnd5")["undo"]["id"])
    assert table.values("Hit points") == [72]
    assert table.restart().do("strike", entry=table.log[0]).values("Hit points") == [80]


def test_a_number_that_was_typed_since_stands_and_undo_says_so():
    table = hit_for_eight().edit("Hit points", 3)
    assert table.do("strike", entry=table.log[0]).values("Hit points") == [3]
    assert table.said == ["Undone: Hit. A later change to the sheet stands."]


def with_counters(table, who, counters):
    for name, value in counters.items():
        if name != "Hit points":
            table.do("add item", character=who, kind="counter", name=name, group="")
        item = next(item for item in table.view["rival"]["items"] if item["name"] == name)
        table.do("set item", character=who, item=item["id"], value=value)
    return table


@pytest.mark.parametrize(
    ("before", "after"),
    [((10, 0), [2, 0]), ((10, 3), [5, 0]), ((10, 9), [10, 1]), ((1, 3), [0, 0]), ((0, 9), [0, 1])],
)
def test_damage_takes_temporary_hit_points_first_and_stops_at_0(before, after):
    table, names = party("dnd5.attack", damage="1d8"), ("Hit points", "temporary Hit Points")
    troll = with_foe(table)
    counters = {**dict(zip(names, before, strict=True)), "Spell slots": 2}
    with_counters(table.here("rival", who=troll), troll, counters)
    assert len(table.roll(15).take("damage", dice=[8]).offers["counter"]["ways"]) == 2
    sheet = table.take("counter").restart().view["rival"]
    assert [value_of(sheet, name) for name in names] == after
    sheet = table.turn("undo").view["rival"]
    assert tuple(value_of(sheet, name) for name in names) == before


@pytest.mark.parametrize(
    ("check", "hit", "counter"),
    [
        ("dnd5.attack", lambda who: who.roll(15).take("damage", dice=[2]), "Hit points"),
        ("nechronica.attack", lambda who: who.roll(8), "Parts"),
    ],
)
def test_a_hit_on_a_counter_waits_for_the_game_master_while_its_player_rolls_on(
    check, hit, counter
):
    damage = "1d8" if check == "dnd5.attack" else 2
    master = party(check)
    foe = with_foe(master)
    player = Phone(master, "Ann", master.view["party"][0]["name"]).set(check, damage=damage)
    hit(hit(player.here("rival", who=foe)))
    assert texts(master.restart().debts) == ["Not yet taken: 2 damage."] * 2
    assert texts(master.debts[0]["offers"][0]["ways"], "label") == [
        f"Take 2 off {counter}",
        "Waive it",
    ]
    assert [debt["offers"] for debt in player.debts] == [[], []]
    master.settle("Take").settle("Take").here("rival", who=foe)
    assert (value_of(master.view["rival"], counter), master.debts) == (6, [])
    assert not any("Not yet" in note for entry in master.log for note in entry["notes"])


def test_a_half_typed_line_is_kept_and_refused_with_its_cause():
    view = Table().set("dnd5.attack", damage="2d").view
    assert (view["settings"]["damage"], view["refused"]["field"]) == ("2d", "damage")
    table = Table().set("dnd5.attack").roll(15).set("dnd5.attack", damage="2d")
    assert texts(table.offers["damage"]["ways"], "label") == ["Roll damage: 1d8"]
    assert (
        table.set("dnd5.attack", damage="2d4")
        .take("damage", dice=[1, 2])
        .entry["verdict"]["degree"]
        == 3
    )


def test_a_blessing_outlasts_a_move_and_stays_with_its_character():
    table = party("dnd5.attack", extra="1d4")
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=[2] * 4)
    assert [group["sides"] for group in table.entry["groups"]] == [20, 4]
    assert table.choose("The Rogue").view["settings"]["extra"] == ""


def test_an_unfinished_line_is_named_by_its_label():
    table = party("dnd5.check", extra="1d")
    assert table.view["refused"]["message"].startswith("Extra dice: Unfinished")


def test_death_saves_count_to_three_and_give_the_chance_to_live():
    table = party("dnd5.death_save")
    assert table.view["preview"]["insights"][0]["text"] == "59.5%"
    assert table.roll(1).roll(10).values("Successes", "Failures") == [1, 2]
    assert table.view["preview"]["insights"][0]["exact"] == "13/40"  # 1/20 + 1/2 × 11/20
    assert table.roll(10).roll(10).values("Successes", "Failures") == [0, 0]
    assert texts(table.entry["changes"]) == ["Successes back to 0", "Failures back to 0"]
    assert table.turn("undo").roll(2).view["roller"]["status"] == "Dead"
    assert table.view["refused"]["message"] == "Dead, so there is no save to make."
    assert table.turn("undo").edit("Hit points", 0).roll(20).values("Failures", "Hit points") == [
        0,
        1,
    ]


def test_healing_clears_the_death_saves_and_undo_brings_them_back():
    counts = ("Hit points", "Successes", "Failures")
    table = party("dnd5.death_save").edit("Hit points", -3).roll(1).roll(10)
    assert table.edit("Hit points", 0).edit("Inspiration", 2).values(*counts) == [0, 1, 2]
    assert table.edit("Hit points", 4).restart().values(*counts) == [4, 0, 0]
    assert table.do("undo", step=table.sheets("dnd5")["undo"]["id"]).values(*counts) == [0, 1, 2]
    assert table.edit("Hit points", 1).edit("Hit points", 0).roll(2).values(*counts) == [0, 0, 1]


def test_a_death_save_takes_bless_and_advantage_which_stay_with_their_character():
    table = party("dnd5.death_save", extra="1d4").edit("Successes", 1).edit("Failures", 2)
    # A 20, or a success and then a pass: 1/20 + 5/8 × 27/40.
    assert table.view["preview"]["insights"][0]["exact"] == "151/320"
    table.set("dnd5.death_save", advantage=True).faces(1, 7).faces(3)
    assert table.entry["reason"] == "7 + 3 = 10 against DC 10"
    assert table.values("Successes", "Failures") == [2, 2]
    assert table.choose("The Rogue").view["preview"]["summary"] == "d20 against DC 10"


def test_inspiration_rerolls_a_death_save_and_only_the_new_face_counts():
    table, counts = party("dnd5.death_save"), ("Successes", "Failures", "Inspiration")
    assert table.roll(5).roll(1).values(*counts) == [0, 3, 1]
    assert table.take("inspiration", dice=[12]).values(*counts) == [1, 1, 0]
    assert (table.entry["reason"], table.view["roller"]["status"]) == ("12 against DC 10", "")
    assert table.restart().turn("undo").values(*counts) == [0, 3, 1]
    assert table.take("inspiration", dice=[2]).values(*counts) == [0, 2, 0]
    assert "inspiration" not in table.offers


@pytest.mark.parametrize(("successes", "face"), [(0, 5), (0, 1), (1, 5), (1, 12), (2, 12)])
def test_healing_ends_the_offer_to_reroll_a_death_save(successes, face):
    table = party("dnd5.death_save").edit("Hit points", 0).edit("Successes", successes)
    assert "inspiration" in table.roll(face).offers
    assert "inspiration" not in table.edit("Hit points", 4).restart().offers
    assert "inspiration" in table.do("undo", step=table.sheets("dnd5")["undo"]["id"]).offers
    assert table.edit("Hit points", 4).turn("undo").values("Successes", "Failures") == [0, 0]


def test_a_waiver_after_healing_does_not_bring_the_reroll_back():
    table = party("dnd5.death_save").edit("Hit points", 0).roll(5).edit("Hit points", 6)
    assert "inspiration" not in table.take("waive").offers


def test_a_sanity_roll_takes_its_loss_off_the_sheet_and_offers_no_luck():
    table = party("cthulhu7.sanity")
    assert (table.view["settings"]["sanity"], expected(table)) == (65, "1.90")
    table.roll(7, 7).roll(5)
    assert (table.values("Sanity"), table.view["settings"]["sanity"]) == ([60], 60)
    assert (table.entry["notes"][0][:9], [*table.offers]) == ("5 or more", ["waive"])
    assert "for good" in table.edit("Sanity", 0).view["refused"]["message"]


@pytest.mark.parametrize(
    ("skill", "purpose", "offers"),
    [
        ("Listen", "skill", ["luck", "push"]),
        ("Firearms", "skill", ["luck"]),
        ("Listen", "combat", ["luck"]),
        ("Luck", "skill", []),
        ("Sanity", "skill", []),
    ],
)
def test_what_can_be_pushed_or_bought_with_luck(skill, purpose, offers):
    table = party("cthulhu7.check", purpose=purpose).choose("The Detective")
    table.do(
        "add item", character=table.view["roller"]["id"], kind="skill", name="Sanity", group=""
    )
    item = next(
        i for i in table.view["roller"]["items"] if i["name"] == skill and i["kind"] != "sanity"
    )
    table.here("pick", setting="skill", item=item["id"], picked=True).roll(6, 6)
    assert sorted(table.offers) == offers


def test_ironsworn_reads_momentum_and_progress_from_the_sheet():
    table = party("ironsworn.action").edit("Momentum", -4).roll(4, 5)
    assert table.entry["reason"] == "0 + 2 = 2 against 4 and 5 · momentum cancels the 4"
    assert (
        table.edit("Vow", 7).set("ironsworn.progress").roll(6, 7).entry["verdict"]["name"]
        == "weak_hit"
    )


def test_a_failed_rouse_check_adds_hunger_that_the_next_test_uses():
    table = party("vampire5.rouse").roll(5).roll(6)
    assert (table.values("Hunger"), table.set("vampire5.test").view["settings"]["hunger"]) == (
        [2],
        2,
    )
    assert table.edit("Hunger", 5).set("vampire5.rouse").roll(1).entry["changes"] == []


def test_gurps_luck_rolls_twice_more_and_keeps_the_best():
    """From 17 at skill 10, either of two rolls passes: 1 − (1/2)²."""
    table = Table().set("gurps.success", skill=10).roll(5, 6, 6)
    assert ("luck" in table.offers, table.offers["best of three"]["chance"]["exact"]) == (
        False,
        "3/4",
    )
    table.take("best of three", dice=[6, 6, 6, 3, 3, 3])
    assert table.entry["reason"] == "9 against 10 · made by 1 · the best of three"


@every_game
def test_any_sheet_takes_a_counter_that_the_checks_undo_reaches(game):
    table = party(game.checks[0].id)
    who = {"character": table.view["roller"]["id"]}
    table.do("add item", **who, kind="counter", name="Arrows", group="")
    table.do("set item", **who, item=table.item("Arrows")["id"], value=9, screen=table.check)
    assert table.restart().values("Arrows") == [9]
    assert table.turn("undo").values("Arrows") == [10]
    assert table.view["undo"] is None


@every_game
def test_a_foe_rolls_but_is_left_out_of_the_party_and_hidden_from_players(game):
    table = party(game.checks[0].id)
    friends, foe = texts(table.view["party"], "name"), with_foe(table)
    table.do("add item", character=foe, kind="counter", name="Its secret", group="")
    ann = Phone(table, "Ann")
    table.here("roll party", dice=[2] * 200)
    assert [entry["character"]["name"] for entry in table.log] == friends
    assert sorted(texts(table.service.rank({"check": table.check})["rows"], "name")) == sorted(
        friends
    )
    table.here("roll party", order=True, dice=[2] * 200)
    seen = json.dumps([ann.here("rival", who=foe).look(sheets=game.id), ann.log])
    assert ("Troll" in seen, "Its secret" in seen, "Troll" in json.dumps(ann.log)) == (
        True,
        False,
        False,
    )
    with pytest.raises(InputError, match="is a foe"):
        ann.do("cast", seat="", who=foe)
    assert table.choose("Troll").roll(*[2] * 30).entry["character"]["name"] == "Troll"


@every_game
def test_a_roll_for_order_gives_sorted_totals_and_no_verdict(game):
    table = party(game.checks[0].id)
    with_foe(table)
    sheets = table.sheets(game.id)["characters"]
    table.here("roll party", order=True, dice=[1, 2, 3, 3, 2, 2, 1] * 30).restart()
    order, totals = table.sheets(game.id)["order"], texts(table.log, "total")
    assert texts(order, "total") == totals == sorted(totals, reverse=True)
    assert (len(order), table.sheets(game.id)["characters"]) == (len(sheets), sheets)
    assert {entry["verdict"]["passed"] for entry in table.log} == {None}
    assert table.do("show", entry=table.log[0]).offers == {}
    assert table.turn("undo").sheets(game.id)["order"] == []


def test_initiative_is_a_d20_and_each_ones_dexterity():
    table = party("dnd5.check").pick("modifier", "Dexterity")
    with_foe(table)
    table.here("roll party", order=True, dice=[5, 12, 3, 14])
    order = [(row["name"], row["total"]) for row in table.sheets("dnd5")["order"]]
    assert order == [("The Rogue", 15), ("Troll", 14), ("The Fighter", 6), ("The Wizard", 5)]
    assert table.log[0]["summary"] == "For order · Dexterity +3"


def test_a_nechronica_foe_is_a_number_of_parts_with_no_madness():
    table = party("nechronica.attack", damage=2)
    horde = with_foe(table, "Horde")
    table.here("rival", who=horde).roll(6)
    table.take("counter", "Take 2 off Parts")
    assert (table.debts, value_of(table.view["rival"], "Parts")) == ([], 8)
    assert "retry" not in table.choose("Horde").set(table.check, rerolls=2).roll(2).offers
    assert table.entry["verdict"]["name"] == "failure"
    assert "Foes have no part" in table.set("nechronica.madness").view["refused"]["message"]
    table.choose("The Eldest").set("nechronica.conversation").here("rival", who=horde)
    assert "Foes have no part" in table.view["refused"]["message"]


def fetters(table):
    sheets = table.sheets("nechronica")["characters"]
    return [[item["name"] for item in each["items"] if item["kind"] == "fetter"] for each in sheets]


def test_a_new_doll_and_her_sisters_get_fetters_toward_each_other():
    table = party("nechronica.action")
    before = fetters(table)
    table.do("add character", game="nechronica", name="Mid")
    assert fetters(table) == [
        *([*each, "Mid"] for each in before),
        ["Treasure", "The Eldest", "The Youngest"],
    ]
    assert fetters(table.do("undo", step=table.sheets("nechronica")["undo"]["id"])) == before


def test_a_doll_who_becomes_a_foe_keeps_her_parts_and_can_come_back():
    table = party("nechronica.action")
    before, who = fetters(table), table.view["roller"]["id"]
    assert (fetters(table.do("foe", character=who, foe=True))[0], table.values("Jaw")) == ([], [0])
    assert fetters(table.do("foe", character=who, foe=False)) == before
