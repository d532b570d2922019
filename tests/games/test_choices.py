"""Choices at the table: those of a house rule, and the games' own."""

from fractions import Fraction

import pytest

from oddsbones import InputError, rule
from oddsbones.game import Moment
from oddsbones.game.line_settings import checked_line
from oddsbones.game.offered import Offered
from oddsbones.games import GAMES, find_check
from oddsbones.lab.play import labels_in
from oddsbones.referee.checks import best_chance
from oddsbones.referee.offers import Offers
from oddsbones.referee.prospects import odds_on
from oddsbones.referee.replay import Replay
from oddsbones.referee.supply import Supply
from tests.campaign.table import Phone
from tests.games.evening import PATIENT, Evening, alone, party
from tests.rules.twin import chances

PUSH = """def push(dice=2):
    if roll(dice, 6).count(6):
        return True
    return may("Push") and roll(1, 6).at_least(5) > 0
"""
STAKE = """def stake():
    chips = choose({1: "One chip", 3: "Three chips"}, "Stake")
    return chips if roll(1, 6).at_least(3) else -chips
"""
TWICE = """def twice():
    return roll(2, 6).may_reroll().count(6) + roll(1, 6).count(6) >= 2
"""
STRAIN = """def strain(stress=counter(0, 0, 9)):
    die = roll(1, 6)
    if may("Strain"):
        stress += 2
        die = die.reroll()
    return die.at_least(4) > 0
"""
WITH_CHOICES = [check for game in GAMES for check in game.checks if check.allowances]


def house(text):
    return Evening().do("add rule", text=text, copy=False)


def exact(figures):
    return {way: figure["exact"] for way, figure in figures.items()}


def test_a_choice_that_ends_the_rule_is_an_offer_under_the_verdict():
    table = house(PUSH)
    odds = table.view["preview"]["odds"]
    assert (odds["best"], odds["chance"]["exact"]) == (True, "29/54")  # 11/36 + 25/36 × 1/3
    assert (table.roll(1, 2).result, table.in_view) == (("failure", 0), ["Push"])
    assert exact(table.advice("choice 1 Push")["ways"]) == {"no": "0", "yes": "1/3"}
    assert (table.restart().tap("Push", 5).result, table.in_view) == (("success", 0), [])
    assert [entry["notes"] for entry in table.log] == [["Push"]]
    assert (table.turn("undo").result, table.in_view) == (("failure", 0), ["Push"])


def test_a_choose_is_waited_for_with_real_dice_too():
    table = house(STAKE).here("roll", own=True)
    assert (table.in_view, table.log) == (["One chip", "Three chips"], [])
    assert exact(table.advice("choice 1 Stake")["ways"]) == {"1": "1/3", "3": "1"}
    with pytest.raises(InputError, match="waits for a choice"):
        table.faces(4)
    assert table.restart().tap("Three chips").faces(2).result == ("total", -3)
    assert table.here("correct", place=0, face=3).result == ("total", 3)


def test_a_reroll_that_more_dice_follow_is_waited_for():
    table = house(TWICE).roll(6, 2)
    assert (table.entry["verdict"], table.in_view) == (None, ["Keep them", "Reroll"])
    advice = table.advice("choice 1 Reroll")
    assert (advice["suggested"], advice["chance"]["exact"]) == ([1], "11/36")
    assert exact(advice["ways"]) == {"no": "1/6"}
    assert table.tap("Keep them", 6).result == ("success", 0)


def test_a_counter_that_an_offer_raises_is_its_price():
    table = house(STRAIN).roll(1)
    assert table.offers["choice 1 Strain"]["price"] == "+2 Stress"


def test_a_player_answers_from_her_phone():
    table = house(STAKE)
    phone = Phone(table, "Ann").roll()
    phone.take("choice 1 Stake", "Three", dice=[5])
    assert [(e["player"]["name"], e["verdict"]["degree"]) for e in table.log] == [("Ann", 3)]


def test_willpower_is_advised_on_a_success_too_when_only_a_pair_of_tens_will_do():
    advice = (
        alone("vampire5.test", pool=3, hunger=0, difficulty=4).roll(10, 7, 2).advice("willpower")
    )
    assert (advice["suggested"], advice["chance"]["exact"]) == ([1, 2], "19/100")


def test_willpower_is_advised_on_the_dice_that_make_a_messy_critical_clean():
    table = alone("vampire5.test", pool=4, hunger=1, difficulty=3).roll(10, 10, 7, 8)
    advice = table.advice("willpower")
    assert (table.result[0], table.offers["willpower"]["goal"]) == (
        "messy_critical",
        "to do better",
    )
    assert (advice["suggested"], advice["chance"]["exact"]) == ([1], "9/10")


@pytest.mark.parametrize(
    ("first", "late", "name", "reason"),
    [
        (3, "Modifier +1", "success", "Trait die: 3 + 1 = 4 against 4 · the earlier roll stands"),
        (4, "Modifier −2", "failure", "Trait die: 4 − 2 = 2 against 4 · the earlier roll stands"),
    ],
)
def test_a_late_modifier_counts_on_the_roll_before_a_benny(first, late, name, reason):
    table = alone("savage.trait", die=6).roll(first, 2).tap("Reroll", 2, 1).tap(late)
    assert (table.result[0], table.entry["reason"]) == (name, reason)


def test_a_late_modifier_counts_on_the_die_that_a_madness_point_bought():
    table = alone("nechronica.action").roll(5).tap("Take the reroll", 2).tap("Support +1")
    assert table.result == ("failure", 0)


def test_inspiration_throws_the_lower_die_as_it_lies_after_luck():
    table = alone("dnd5.check", modifier=0, dc=10, disadvantage=True, lucky=True)
    table.roll(1, 5, 15).tap("Reroll", 12)
    assert table.entry["reason"] == "12 against DC 10"


@pytest.mark.parametrize(
    ("check", "settings", "offer"),
    [
        ("nechronica.action", {"bonus_dice": 2, "modifier": -2, "rerolls": 2}, "retry"),
        ("nechronica.attack", {"modifier": 1}, "retry"),
        ("pathfinder2.check", {"modifier": 3, "dc": 15}, "hero"),
        ("cthulhu7.check", {"skill": 20, "bonus": 1}, "push"),
    ],
)
def test_odds_that_are_said_to_start_anew_are_those_of_the_rule(check, settings, offer):
    terms = find_check(check)(settings)
    replay = Replay(Moment(terms), Supply([], {"1:10": [4] * 9, "1:20": [4]}), [])
    act = replay.act_of(offer, "", ())
    assert terms.check.offers[offer].anew(replay.now)
    then = replay.as_planned(replay.now.terms, max(0, replay.planned - 1))
    played = odds_on(then, replay.fallen, replay.reading.replies_after(act))
    assert chances(Offers(replay).odds_after(offer, act)) == chances(played)


def test_a_second_figure_has_the_best_use_of_what_the_character_holds():
    preview = party("pathfinder2.check", modifier=4, dc=15).view["preview"]
    spendable = preview["spendable"]
    assert preview["odds"]["chance"]["exact"] == "1/2"
    assert spendable["label"] == "With the best use of Hero Points"
    assert best_chance(spendable, PATIENT)["exact"] == "3/4"
    assert "spendable" not in alone("pathfinder2.check", modifier=4, dc=15).view["preview"]


def test_the_second_figure_and_the_lab_have_one_name_for_what_is_spent():
    spendable = party("ironsworn.action", momentum=6).view["preview"]["spendable"]
    assert spendable["label"] == "With the best use of “Burn momentum”"
    assert labels_in(find_check("ironsworn.action"))["can_burn"] == "Burn momentum"


@pytest.mark.parametrize("check", WITH_CHOICES, ids=lambda check: check.id)
def test_a_copy_of_a_game_takes_its_offers_along(check):
    copy = rule(check.source)
    offers = [each for each in check.offers.values() if isinstance(each, Offered)]
    assert all(f'may("{offer.choice}")' in check.source for offer in offers)

    def chance(odds):
        return sum((p for outcome, p in odds.items() if copy.passes(outcome)), Fraction())

    one_each = {name: type(most)(1) for name, most in check.allowances.items()}
    assert chance(copy.odds_declined(**one_each)) == chance(copy.odds())
    assert chance(copy.odds(**one_each)) > chance(copy.odds())


@pytest.mark.parametrize("check", ["dnd5.check", "dnd5.attack", "dnd5.death_save"])
def test_a_reroll_that_nobody_chose_names_lucky(check):
    need = alone(check, lucky=True).faces(1).view["tray"]["need"]
    assert (need["label"], need["prompt"]) == ("Lucky", "Lucky: throw 1 die.")


@pytest.mark.parametrize(
    ("line", "advice"), [("d8+STR", ""), ("STR+d8", ""), ("d8 fire + CHA", ""), ("ld8+3", "1d8+3.")]
)
def test_advice_on_damage_never_drops_a_bonus(line, advice):
    with pytest.raises(InputError) as refused:
        checked_line(find_check("dnd5.attack").declared["damage"], line)
    assert str(refused.value).partition(" Try ")[2] == advice


@pytest.mark.parametrize(
    ("settings", "pool"),
    [({}, [(1, 20)]), ({"advantage": True, "extra": "1d4"}, [(2, 20), (1, 4)])],
)
def test_lucky_adds_no_die_to_the_pool(settings, pool):
    dice = alone("dnd5.check", lucky=True, **settings).view["preview"]["dice"]
    assert [(need["count"], need["sides"]) for need in dice] == pool
