"""Late modifiers, rerolls, pushes and resources, played through a campaign."""

import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from oddsbones import InputError
from oddsbones.games import GAMES, find_check, game_of
from oddsbones.referee import checks
from oddsbones.referee.supply import Supply
from tests.campaign.table import texts
from tests.core.asking import check, situation
from tests.core.generated import every_check, opening_settings
from tests.games.evening import PATIENT, alone, party

GONE = "dropped rerolled"


def test_a_late_die_joins_those_on_the_table_and_is_undone_alone():
    table = alone("defiant.check", trained=1, talent=2, dc=2).roll(4, 1, 2)
    assert (table.in_view, table.chance("Skill dice +2")) == ([], ("3/4", "to pass"))
    assert table.way("DC −1")[1]["result"] == "Success, Defiance 0"
    table.tap("Advantage +1", 6)
    assert (table.result, table.entry["throws"]) == (("success", 1), [[4, 1, 2], [6]])
    assert (table.entry["notes"], len(table.log)) == (
        ["Advantage +1 came after the roll. The result before that was Failure."],
        1,
    )
    assert table.entry["trial"] == {"passed": False, "p": 0.5}
    assert table.turn("undo").result == ("failure", -1)


def test_a_late_die_leaves_the_defenders_dice_as_they_fell():
    table = alone("defiant.opposed", trained=1, talent=0, defender_dice=1).faces(2).faces(5)
    assert table.chance("Skill dice +1") == ("1/2", "to pass")
    need = table.tap("Skill dice +1").view["tray"]["need"]
    assert need["prompt"] == "Skill dice +1: throw 1 Offender die."
    assert table.faces(6).result == ("success", 1)


def test_support_moves_the_reroll_and_not_the_roll_that_it_replaced():
    table = alone("nechronica.action").roll(4).tap("Take the reroll", 3)
    assert table.entry["notes"] == [
        "Rerolled for 1 Madness Point. The result before that was Failure."
    ]
    assert table.tap("Support +2").entry["reason"] == "Result 3 + 2 = 5 · needs 6"
    assert table.chance("Take the reroll") == ("7/10", "to pass")
    assert (table.tap("Take the reroll", 4).result, table.marks) == (
        ("success", 0),
        [GONE, GONE, "hit"],
    )


def test_hinder_can_make_a_planned_reroll_due_and_support_can_spare_one():
    table = alone("nechronica.attack", rerolls=1).roll(6).tap("Hinder −1")
    assert table.view["tray"]["need"]["prompt"] == "Failed so far. 1 planned reroll left."
    assert table.view["tray"]["odds"]["chance"]["exact"] == "2/5"
    assert (table.tap("Support +2").result, table.entry["throws"]) == (("legs", 0), [[6]])


def test_chosen_dice_have_their_own_chance_and_hunger_dice_stay():
    table = party("vampire5.test", pool=5, hunger=1, difficulty=3).roll(2, 7, 1, 3, 5)
    offer = table.offers["willpower"]
    assert offer["dice"] == {"places": [1, 2, 3, 4], "most": 3}
    advice = table.advice("willpower")
    assert (advice["suggested"], advice["chance"]["exact"]) == ([2, 3, 4], "1/2")

    def chance(*places):
        asked = {"check": table.check, "offer": "willpower", "places": list(places)}
        found = table.service.chance_with(asked, PATIENT)["chance"]
        return found and found["exact"]

    assert [chance(2), chance(2, 4), chance(0), chance(1, 2, 3, 4)] == ["0", "1/4", None, None]
    with pytest.raises(InputError, match="Choose from 1 to 3"):
        table.tap("Reroll (5 left)", 9, places=[0])
    table.tap("Reroll (5 left)", 10, 10, places=[2, 4])
    assert (table.result, table.values("Willpower")) == (("critical", 2), [4])
    assert table.marks == ["miss", "hit", GONE, "miss", GONE, "top", "top"]
    assert "willpower" not in table.offers


def test_a_resource_runs_out():
    table = party("fate.action", skill=0, opposition=4).edit("Fate points", 2).roll(1, 2, 2, 2)
    assert table.chance("Invoke to reroll (2 left)") == ("1/81", "to pass")
    table.tap("Invoke +2 (2 left)").tap("Invoke to reroll (1 left)", 3, 3, 3, 2)
    assert (table.result, table.values("Fate points")) == (("success", 1), [0])
    assert (table.offers["invoke"]["ways"], table.offers["invoke"]["text"]) == (
        [],
        "No Fate points left.",
    )


def test_a_push_costs_the_attribute_and_the_gear():
    table = party("yearzero.roll", skill=1).pick("base", "Strength").pick("gear", "Binoculars")
    table.roll(1, 3, 1, 2, 4)
    assert table.chance("Push") == ("671/1296", "to pass")
    table.tap("Push", 1, 6, 1, 5)
    assert table.entry["reason"] == "One 6 · pushed, for 2 harm and 1 wear"
    assert (table.values("Strength", "Binoculars"), table.view["roller"]["status"]) == (
        [0, 1],
        "Broken",
    )
    assert table.tap("Waive the harm").values("Strength", "Binoculars") == [2, 2]


def test_a_second_chance_keeps_the_glitch():
    table = party("shadowrun.test", dice=3, threshold=1).roll(1, 1, 3)
    assert table.chance("Reroll the misses (3 left)") == ("19/27", "to pass")
    table.tap("Reroll the misses (3 left)", 5, 6, 2)
    assert (table.result, table.values("Edge")) == (("success_glitch", 1), [2])
    before = party("shadowrun.test", dice=1, threshold=1, edge=1).roll(2, 3)
    assert (before.values("Edge"), "second chance" in before.offers) == ([2], False)


def test_after_a_benny_the_better_roll_stands_unless_the_new_one_is_critical():
    table = alone("savage.trait", die=8).roll(5).tap("Reroll", 3)
    assert table.result == ("success", 0)
    assert table.entry["reason"] == "Trait die: 5 against 4 · the earlier roll stands"
    assert (table.tap("Reroll", 1, 1).result, "benny" in table.offers) == (
        ("critical_failure", 0),
        False,
    )


@pytest.mark.parametrize(
    ("face", "way", "dice", "result"),
    [
        (15, "Roll damage: 1d8+2", [5], ("hit", 7)),
        (20, "Roll damage: 2d8+2", [5, 8], ("critical_hit", 15)),
    ],
)
def test_a_hit_offers_its_damage(face, way, dice, result):
    table = alone("dnd5.attack", modifier=0, damage_bonus=2).roll(face)
    assert table.tap(way, *dice).result == result
    assert (table.entry["verdict"]["detail"], table.offers) == (f"{result[1]} damage", {})
    assert table.entry["notes"] == []
    assert "damage" not in table.roll(14).offers


def test_damage_that_is_set_after_the_hit_is_what_the_offer_throws():
    table = alone("dnd5.attack", ac=15).roll(18)
    table.set("dnd5.attack", ac=40, damage_dice=2, damage_bonus=3)
    assert table.tap("Roll damage: 2d8+3", 8, 1).result == ("hit", 12)
    assert table.set("dnd5.attack", damage_dice=5).restart().result == ("hit", 12)


def test_a_late_advantage_needs_no_dc_and_tells_nothing_of_it():
    tables = [
        alone("defiant.check", trained=1, talent=1, dc=dc).here("hide", later=False).roll(4, 1)
        for dc in (2, 1)
    ]
    assert tables[0].offers == tables[1].offers
    assert [offer["title"] for offer in tables[0].offers.values()] == ["Advantage", "Skill dice"]
    assert not re.search("chance|result", str(tables[0].offers))
    table = tables[0].tap("Advantage +1", 5)
    assert (table.result[0], table.entry["notes"]) == (
        "hidden",
        ["Advantage +1 came after the roll."],
    )
    assert (table.here("reveal", value=None).result, len(table.log)) == (("success", 0), 1)


def test_damage_settings_are_in_view():
    panels = find_check("dnd5.attack").screen.panels
    assert [panel.fold for panel in panels if "damage" in str(panel.widgets)] == [""]


def test_an_ace_on_a_reroll_is_called_an_ace():
    table = alone("savage.trait", die=8).faces(2).faces(2).tap("Reroll")
    prompts = [table.view["tray"]["need"]["prompt"]]
    prompts += [table.faces(face).view["tray"]["need"]["prompt"] for face in (3, 6)]
    assert prompts == [
        "Reroll: throw 1 Trait die.",
        "Now the Wild Die.",
        "An ace! The Wild Die has 6. Throw it again and add.",
    ]


@pytest.mark.parametrize("check", [check.id for game in GAMES for check in game.checks])
def test_every_prompt_is_a_sentence(check):
    table = alone(check)
    need = table.view["preview"]["dice"][0]
    for _ in range(8):
        need = table.faces(*[need["sides"]] * need["count"]).view["tray"]["need"]
        if not need:
            break
        assert re.fullmatch(r"[A-Z0-9].*\.", need["prompt"])
    assert table.entry["throws"]


def test_resistance_is_weighed_in_stress():
    table = party("blades.resistance", dice=2)
    odds = table.view["preview"]["odds"]
    # The higher of two d6 is 161/36 on average, and one roll in 36 clears a stress.
    assert (odds["meanLabel"], odds["mean"]) == ("Stress to expect", "1.50")
    entry = table.roll(3, 1).entry
    assert (entry["verdict"]["detail"], entry["changes"][0]["text"]) == (
        "3 stress",
        "Stress marked",
    )
    assert table.chance("Bonus dice +1") == ("1/2", "to do better")


def test_a_failure_is_pushed_once_or_bought_off_with_luck():
    def failed():
        return party("cthulhu7.check", skill=50).roll(5, 7)

    assert (failed().in_view, failed().chance("Push the roll")) == (
        ["Push the roll"],
        ("1/2", "to pass"),
    )
    pushed = failed().tap("Push the roll", 6, 10)
    assert (pushed.offers, "threat comes true" in pushed.entry["notes"][-1]) == ({}, True)
    lucky = failed()
    assert texts(lucky.offers["luck"]["ways"], "label") == [
        "7 Luck for regular",
        "32 Luck for hard",
    ]
    assert (lucky.tap("32 Luck for hard").result, lucky.values("Luck")) == (("hard", 0), [13])


def test_momentum_is_offered_only_when_it_helps():
    table = party("ironsworn.action", stat=1).faces(2).faces(6, 9)
    assert (table.tap("Burn 7 momentum").result, table.values("Momentum")) == (("weak_hit", 0), [2])
    assert "momentum" not in party("ironsworn.action", stat=1).faces(2).faces(7, 9).offers


@pytest.mark.parametrize(
    ("setup", "counts"),
    [
        (check("cthulhu7.check", skill=50, bonus=1), [2, 1]),
        (check("daggerheart.action", difficulty=9, advantage=1), [1, 1, 1]),
        (
            check("genesys.check", proficiency=0, ability=2, boost=1, challenge=1, difficulty=0),
            [2, 1, 1],
        ),
        (check("vampire5.test", pool=5, hunger=2, difficulty=1), [2, 3]),
        (check("defiant.opposed", trained=2, talent=0, defender_dice=3), [2]),
    ],
)
def test_throws_that_fall_together_are_one_tap(setup, counts):
    assert [need["count"] for need in checks.preview(situation(setup))["dice"]] == counts
    table = alone(setup["check"], **setup["settings"]).roll(*[2] * 9)
    assert [len(throw) for throw in table.entry["throws"]] == counts


def by_every_throw(given, throws, decisions, wanted):
    """The chance of an end that is `wanted`, by judging every face that the dice can show."""
    story, need = checks.judge(given, Supply(throws), decisions)
    if need is None:
        return Fraction(wanted(story["verdict"]))
    hands = list(product(range(1, need["sides"] + 1), repeat=need["count"]))
    assert len(hands) <= 40
    ends = (by_every_throw(given, [*throws, list(hand)], decisions, wanted) for hand in hands)
    return sum(ends) / len(hands)


@pytest.mark.parametrize(
    ("setup", "throws"),
    [
        (check("defiant.opposed", trained=2, defender_dice=1, ties="defender"), [[4, 1], [5]]),
        (check("simple.obstacle", ob=8), [[6], [2]]),
        (check("simple.unopposed", rv=6, table="gradual"), [[1], [3]]),
        (check("nechronica.action", bonus_dice=2, reroll="die"), [[1, 1, 4]]),
        (check("dnd5.check", dc=15, disadvantage=True), [[17, 3]]),
        (check("shadowrun.opposed", dice=3, defender_dice=2, limit=2), [[5, 2, 3], [6, 1]]),
        (check("genesys.check", ability=1, difficulty=1), [[2], [2]]),
        (check("yearzero.roll", base=2, gear=1), [[1, 3], [4]]),
    ],
)
def test_each_offers_chance_is_that_of_taking_it(setup, throws):
    given = situation(setup)
    story = checks.judge(given, Supply(throws), []).story
    offers = checks.offers(given, story)
    assert offers
    for offer in offers:
        for way in offer["ways"]:
            taken = {"offer": offer["id"], "way": way["id"], "after": len(throws)}
            decisions = [taken | {"places": [], "changes": []}]
            passing = by_every_throw(given, throws, decisions, lambda verdict: verdict["passed"])
            assert (way.get("chance") or offer["chance"])["exact"] == str(passing), way


@every_check
def test_any_offers_can_be_taken_in_any_order_and_undone(kind):
    random = Random(kind.id)
    own = random.random() < 0.5
    table = alone(kind.id, **opening_settings(kind))
    if (game := game_of(kind)).sheet:
        table.do("add samples", game=game.id)

    def stock():
        return [random.randint(1, 3) for _ in range(40)]

    def finish():
        while need := table.view["tray"]["need"]:
            faces = [random.randint(1, need["sides"]) for _ in range(need["count"])]
            faces = faces[len(table.view["tray"]["typed"]) :]
            table.faces(*faces) if own else table.roll(*stock())
        return table.entry, table.view["roller"]

    table.faces(1) if own else table.roll(*stock())
    seen = [finish()]
    for _ in range(3):
        ways = [(o, w) for o in table.offers.values() for w in o["ways"] if "ruling" not in w]
        if ways:
            offer, way = random.choice(ways)
            places = offer["dice"]["places"][:1] if "dice" in offer else []
            table.here("take", offer=offer["id"], way=way["id"], places=places, dice=stock())
            seen.append(finish())
            assert len(table.entry["decisions"]) == len(seen) - 1
    assert (len(table.log), table.restart().faults) == (1, [])
    for earlier in reversed(seen[:-1]):
        assert (table.turn("undo").entry, table.view["roller"]) == earlier
