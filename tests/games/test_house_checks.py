"""A house rule before the referee and in the lab, with every part at its default."""

from textwrap import indent

import pytest

from oddsbones import InputError
from oddsbones.catalogue import check_entry
from oddsbones.games import find_check
from oddsbones.referee import checks
from oddsbones.referee.supply import Supply
from tests.core.asking import ask, column, judge, preview, reply, situation
from tests.games.evening import PATIENT

STRIKE = '''
OUTCOMES = {"miss": "bad", "graze": "mixed", "hit": "good"}

def strike(dice=4, armour=2, aimed=False, stance=choice("Calm", ["Calm", "Wild"])):
    """Strike"""
    throw = roll(dice, 6)
    hits = throw.at_least(4 if aimed else 5) - throw.count(1) * (stance == "Wild")
    if hits > armour:
        return "hit", hits - armour
    return "graze" if hits == armour else "miss"
'''
THEN_DAMAGE = """
def attack():
    if roll(2, 6, "aim").highest() < 6:
        return 0
    return roll(1, 4, "damage").total()
"""
ENDLESSLY_SLOW = """
def wander():
    total, place = 0, 0
    for _ in range(300):
        total += roll(1, 20).total()
        place = (7 * place + total) % 53
    return total + place > 3000
"""


WITH_BONUS = """def rule(bonus=1):
    total = roll(2, 6).total() + bonus
    return "partial" if total >= 7 else "miss"
"""
MANY_SETTINGS = """def rule(pool=1, extra=1, skill=2, target=7):
    return roll(pool + extra, 6).total() + skill >= target
"""


def house(source, **settings):
    return {"check": "rule.own", "rule": source, "settings": settings}


BOTCH = """def rule():
    dice = roll(2, 6)
    return dice.highest() - dice.count(1)
"""
TWO_SYMBOLS = """def rule():
    dice = roll(2, ["hit", "void", ""])
    return dice.count("hit") - dice.count("void")
"""


def returning(expression):
    return house(f"def rule():\n    return {expression}\n")


def test_its_screen_has_a_widget_for_each_setting():
    entry = check_entry(find_check("rule.own", STRIKE), "rule")
    assert column(entry["panels"][0]["widgets"], "type") == ["stepper", "stepper", "chips", "chips"]
    assert (entry["title"], entry["difficulty"], entry["rule"]) == ("Strike", "armour", STRIKE)
    shown = preview(house(STRIKE, dice=2, armour=1, aimed=True, stance=" calm"))
    assert shown["summary"] == "Dice 2 · Armour 1 · Aimed · Stance Calm"
    assert [(o["label"], o["detail"], o["p"]) for o in shown["odds"]["outcomes"]] == [
        ("Miss", "", 0.25),
        ("Graze", "", 0.5),
        ("Hit", "+1", 0.25),
    ]


@pytest.mark.parametrize(
    ("setup", "faces", "reason", "marks"),
    [
        (
            house(STRIKE),
            [5, 6, 1, 2],
            "2 dice of 5 or more, one 1 · Dice 4 · Armour 2",
            "hit hit low miss",
        ),
        (
            returning("roll(3, 6).highest(2)"),
            [2, 6, 3],
            "The highest 2 dice total 9",
            "dropped plain plain",
        ),
        (returning("roll(2, 6).total() > 6"), [2, 6], "The dice total 8", "plain plain"),
        (returning("roll(1, 6).total() > 3"), [2], "The die shows 2", "miss"),
        (returning("roll(1, 6).total() < 3"), [2], "The die shows 2", "hit"),
        (returning("roll(1, 6).total()"), [2], "The die shows 2", "plain"),
        (returning("roll(2, 6).highest() > 3"), [2, 5], "The highest die is 5", "dropped hit"),
        (returning("roll(1, 6).at_least(4) > 0"), [4], "4 is 4 or more", "hit"),
        (returning("roll(1, 6).at_least(4) > 0"), [3], "3 is under 4", "miss"),
        (returning("roll(1, 6).at_most(4) > 0"), [5], "5 is over 4", "miss"),
        (returning("roll(2, 6).lowest() + 1"), [2, 5], "The lowest die is 2", "plain dropped"),
        (house(WITH_BONUS), [3, 3], "The dice total 6 · Bonus +1", "plain plain"),
        (house(WITH_BONUS, bonus=0), [3, 3], "The dice total 6", "plain plain"),
        (house(indent(WITH_BONUS, "  ")), [3, 3], "The dice total 6 · Bonus +1", "plain plain"),
        (house(MANY_SETTINGS), [3, 3], "The dice total 6 · Skill +2", "plain plain"),
        (returning("roll(3, 10).at_most(4)"), [4, 5, 1], "2 dice of 4 or less", "hit miss hit"),
        (returning("roll(3, 10).largest_set()"), [4, 5, 4], "2 of a kind", "hit miss hit"),
        (returning("roll(2, 6).count(6)"), [6, 5], "One 6", "top miss"),
        (returning("roll('3d6kl1')"), [6, 2, 3], "3d6kl1 = 2", "dropped plain dropped"),
        (returning("roll(2, ['', 'hit hit']).count('hit')"), [1, 2], "Hit × 2", "miss plain"),
        (house(BOTCH), [1, 5], "The highest die is 5, one 1", "low plain"),
        (house(TWO_SYMBOLS), [1, 1], "Hit × 2", "plain plain"),
        (house(TWO_SYMBOLS), [3, 3], "Hit × 0, void × 0", "miss miss"),
    ],
)
def test_its_reason_and_marks_come_from_what_it_asked(setup, faces, reason, marks):
    step = judge(setup, [faces])
    assert (step["reason"], step["groups"][0]["marks"]) == (reason, marks.split())


def test_a_number_is_a_total_that_neither_passes_nor_fails():
    setup = returning("roll(2, [-1, 0, 2]).total()")
    shown, step = preview(setup), judge(setup, [[1, 1]])
    assert (shown["dice"][0]["labels"], shown["odds"]["mean"]) == (["−1", "0", "2"], "0.67")
    assert (step["verdict"]["label"], step["verdict"]["passed"], step["total"]) == ("−2", None, -2)
    assert (shown["notes"], step["trial"]) == ([], None)


def test_its_offers_are_all_folded_away():
    offers = {o["title"]: o for o in judge(house(STRIKE), [[5, 1, 2, 3]])["offers"]}
    assert list(offers) == ["Dice", "Armour", "Reroll", "Reroll chosen dice"]
    assert all(offer["quiet"] for offer in offers.values())
    assert offers["Reroll"]["chance"]["exact"] == "11/27"
    assert column(offers["Armour"]["ways"], "result") == ["Hit, +1", "Graze", "Miss", "Miss"]


def test_rerolling_an_early_die_keeps_a_later_throw_if_the_rule_still_reads_it():
    given = situation(house(THEN_DAMAGE))
    story = checks.judge(given, Supply([[6, 2], [3]]), []).story
    picks = [2], [0], [0, 2]
    chances = [checks.chance_with(given, story, "reroll chosen", at, PATIENT) for at in picks]
    assert column(chances, "exact") == ["1/4", "0", "1/24"]
    again = [{"offer": "reroll chosen", "way": "", "after": 2, "places": [0], "changes": []}]
    kept, dropped = (checks.judge(given, Supply([[6, 2], [3], [f]]), again).story for f in (6, 5))
    afresh = {"offer": "reroll", "way": "", "after": 3, "places": [], "changes": []}
    need = checks.judge(given, Supply([[6, 2], [3], [5], [6, 6]]), [*again, afresh]).need
    assert need["sides"] == 4
    assert (kept["total"], dropped["total"], dropped["groups"][1]["marks"]) == (3, 0, ["dropped"])


def test_a_long_rule_does_not_take_a_tap_for_every_throw():
    setup = returning("sum(roll(1, 6).total() for _ in range(200))")
    step, taps = {"throws": [], "need": True}, 0
    while step["need"]:
        story, need = checks.judge(situation(setup), Supply(step["throws"], {"1:6": [2] * 200}), [])
        step, taps = story | {"need": need}, taps + 1
    assert (step["total"], taps) == (400, 8)


def test_slow_odds_are_left_out_and_the_roll_goes_ahead():
    setup = house(ENDLESSLY_SLOW)
    shown = preview(setup)
    assert (shown["slow"], "odds" in shown, shown["dice"][0]["count"]) == (True, False, 1)
    assert reply("preview", **setup) == {"slow": True}
    step = judge(setup, [[20]] * 300)
    assert (step["verdict"]["name"], step["trial"]) == ("success", None)
    assert [offer.get("chance") for offer in step["offers"]] == [None, None]


def test_a_rule_that_can_go_wrong_says_so_before_the_roll_and_when_it_does():
    setup = returning("6 // (roll(1, 6).total() - 1)")
    with pytest.raises(InputError, match="Line 2"):
        preview(setup)
    assert judge(setup, [[3]])["total"] == 3
    with pytest.raises(InputError, match="Line 2"):
        judge(setup, [[1]])


def test_the_lab_takes_it():
    axes = [{"name": "dice", "from": 2, "to": 3}]
    cells = ask("sweep", subject=house(STRIKE), axes=axes, measure="pass")["cells"]
    assert column(cells, "exact") == ["1/9", "7/27"]
    found = ask("locate", subject=house(STRIKE), axisValues={"stance": 1})
    assert (found["rule"], found["settings"]["stance"]) == (STRIKE, "Wild")
    total = house("def total(dice=1):\n    return roll(dice, 6).total()\n")
    cells = ask("sweep", subject=total, axes=axes, measure="total:12")["cells"]
    assert column(cells, "exact") == ["1/36", "3/8"]
