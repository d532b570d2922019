"""The lab at the best play, and with every offer declined."""

from fractions import Fraction
from math import comb

from tests.campaign.ember import CHOSEN
from tests.core.lab_asking import axes, patiently, solve

EMBER = {"check": "rule.ember", "settings": {}, "rule": CHOSEN}
DECLINED = {**EMBER, "best": False}
# A die hits on a 5 or a 6, and with Grit a miss is thrown again.
PLAIN, GRITTY = Fraction(1, 3), Fraction(5, 9)


def sweep(subject, measure="pass", **spans):
    cells = patiently("sweep", subject=subject, measure=measure, axes=axes(**spans))["cells"]
    return [Fraction(cell["exact"]) for cell in cells]


def at_least(hits, dice, p):
    return sum(comb(dice, n) * p**n * (1 - p) ** (dice - n) for n in range(hits, dice + 1))


def test_a_house_rule_is_swept_at_its_best_play_unless_its_offers_are_declined():
    assert sweep(EMBER, skill=(2, 4)) == [at_least(2, dice, GRITTY) for dice in (2, 3, 4)]
    assert sweep(DECLINED, skill=(2, 4)) == [at_least(2, dice, PLAIN) for dice in (2, 3, 4)]
    assert sweep(EMBER, grit=(0, 1)) == [at_least(2, 3, PLAIN), at_least(2, 3, GRITTY)]
    assert sweep(DECLINED, ":mean", need=(2, 2)) == [at_least(2, 3, PLAIN) * Fraction(7, 2)]


def test_both_plays_are_compared_and_each_says_which_it_is():
    best, declined = patiently("compare", pins=[EMBER, DECLINED])["columns"]
    assert (best["chance"]["exact"], declined["chance"]["exact"]) == ("425/729", "7/27")
    assert best["summary"].endswith(", at the best play")
    assert declined["summary"].endswith(", with every offer declined")


def test_a_point_of_grit_is_worth_between_two_and_three_dice():
    rows, _ = solve(DECLINED, axis="skill", match=EMBER)
    assert rows == {f"Skill {dice}": at_least(2, dice, PLAIN) for dice in (5, 6)}


def test_a_rule_that_returns_a_total_is_declined_too():
    text = 'def f(n=0):\n    d = roll(1, 6).total()\n    return n + (4 if may("Swap") else d)'
    subject = {**EMBER, "rule": text}
    assert sweep(subject, ":mean", n=(0, 0)) == [Fraction(4 * 4 + 5 + 6, 6)]
    assert sweep({**subject, "best": False}, ":mean", n=(0, 0)) == [Fraction(7, 2)]


def test_a_check_without_choices_is_the_same_either_way():
    subject = {"check": "defiant.check", "settings": {"trained": 2, "talent": 2, "dc": 2}}
    assert patiently("describe", subject={**subject, "best": True}) == patiently(
        "describe", subject=subject
    )


# One die of 6 or more passes, and Willpower throws both again.
VAMPIRE = {"check": "vampire5.test", "settings": {"pool": 2, "hunger": 0, "difficulty": 1}}
WILLED = {**VAMPIRE, "best": True}


def test_a_point_of_willpower_is_an_axis_and_is_worth_two_dice_here():
    assert sweep(VAMPIRE, pool=(2, 2)) == [Fraction(3, 4)]
    assert sweep(WILLED, willpower=(0, 2)) == [Fraction(3, 4), Fraction(15, 16), Fraction(15, 16)]
    _, solution = solve(VAMPIRE, axis="pool", match=WILLED)
    (nearest,) = (row for row in solution["rows"] if row["nearest"])
    assert (nearest["setup"]["settings"]["pool"], nearest["exact"]) == (4, "15/16")
    summary = patiently("describe", subject=WILLED)["summary"]
    assert summary.endswith(", at the best play with Willpower 1")


def test_a_point_opens_as_a_check_that_the_table_knows():
    setup = patiently("locate", subject=WILLED, axisValues={"pool": 5, "willpower": 2})
    assert setup == {**VAMPIRE, "settings": {**VAMPIRE["settings"], "pool": 5}}


def test_a_rare_favour_is_left_out_until_it_is_swept():
    fate = {"check": "fate.action", "settings": {}}
    plain = Fraction(patiently("compare", pins=[fate])["columns"][0]["chance"]["exact"])
    assert sweep({**fate, "best": True}, fate_points=(0, 0)) == [plain]
    none, one = sweep({**fate, "best": True}, fate_points=(0, 0), free_invokes=(0, 1))
    assert none == plain < one


def test_a_mean_that_knows_nothing_of_offers_is_not_given_at_the_best_play():
    attack = {"check": "dnd5.attack", "settings": {"ac": 15, "damage": "1d8"}}
    assert ":mean" in patiently("describe", subject=attack)["measures"]
    assert ":mean" not in patiently("describe", subject={**attack, "best": True})["measures"]
