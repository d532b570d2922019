"""Rules to start from. Each shows one way to read dice, and needs only its numbers changed."""

from typing import NamedTuple


class Template(NamedTuple):
    title: str
    about: str
    text: str


TEMPLATES = (
    Template(
        "Total against bands",
        "Add the dice up, and see which band the total falls in.",
        '''\
# From worst to best. A tone is worst, bad, mixed, good or best.
OUTCOMES = {"miss": "bad", "partial": "mixed", "hit": "good"}

# A setting is number(start, lowest, highest, "Label").
def move(bonus=number(1, -3, 5, "Bonus")):
    """Move"""
    total = roll(2, 6).total() + bonus  # 2 dice of 6 sides
    if total >= 10:
        return "hit"
    if total >= 7:
        return "partial"
    return "miss"
''',
    ),
    Template(
        "Count successes",
        "Throw a pool, and count the dice that reach a face.",
        '''\
OUTCOMES = {"botch": "worst", "failure": "bad", "success": "good"}

def pool(
    dice=number(5, 1, 20, "Dice"),
    needed=number(2, 1, 10, "Hits needed"),
):
    """Dice pool"""
    throw = roll(dice, 10)  # dice of 10 sides
    hits = throw.at_least(7)  # a 7 or more is a hit
    if hits >= needed:
        return "success", hits - needed
    if hits == 0 and throw.count(1) > 0:
        return "botch"
    return "failure"
''',
    ),
    Template(
        "Roll under",
        "One die must come in at or under a skill.",
        '''\
OUTCOMES = {
    "fumble": "worst",
    "failure": "bad",
    "success": "good",
    "critical": "best",
}

def test(
    skill=number(12, 1, 19, "Skill"),
    helped=switch(False, "Helped"),
):
    """Skill test"""
    # With help, throw two dice and keep the lower.
    die = roll(2 if helped else 1, 20).lowest()
    if die == 1:
        return "critical"
    if die == 20:
        return "fumble"
    return "success" if die <= skill else "failure"
''',
    ),
    Template(
        "Opposed",
        "Two sides throw, and the better result wins.",
        '''\
OUTCOMES = {"lose": "bad", "tie": "mixed", "win": "good"}

def contest(
    mine=number(3, 1, 10, "My dice"),
    theirs=number(2, 1, 10, "Their dice"),
):
    """Contest"""
    me = roll(mine, 6, "mine").highest()
    them = roll(theirs, 6, "theirs").highest()
    if me > them:
        return "win", me - them
    return "tie" if me == them else "lose"
''',
    ),
    Template(
        "Symbol dice",
        "Dice with symbols of your own on their faces.",
        '''\
OUTCOMES = {"blocked": "bad", "wound": "good"}

# One text for each face. "" is a blank face.
ATTACK = ["", "", "sword", "sword", "sword sword", "sword"]
DEFENCE = ["", "", "", "shield", "shield", "shield"]

def clash(
    attack=number(3, 1, 8, "Attack dice"),
    defence=number(2, 0, 8, "Defence dice"),
):
    """Clash"""
    swords = roll(attack, ATTACK, "attack").count("sword")
    shields = roll(defence, DEFENCE, "defence").count("shield")
    if swords > shields:
        return "wound", swords - shields
    return "blocked"
''',
    ),
    Template(
        "Paid reroll",
        "Spend a point from your sheet to throw some dice again.",
        '''\
OUTCOMES = {"failure": "bad", "success": "good"}

# A rating and a counter are on each character's sheet.
def attempt(
    skill=rating(3, 1, 8, "Skill"),
    needed=number(2, 1, 6, "Hits needed"),
    grit=counter(2, 0, 5, "Grit"),
):
    """Attempt"""
    dice = roll(skill, 6)
    if grit and dice.at_least(5) < needed and may("Spend Grit"):
        grit -= 1  # what is left goes back to the sheet
        dice = dice.may_reroll(up_to=2)
    return dice.at_least(5) >= needed
''',
    ),
    Template(
        "Push your luck",
        "Throw again for more, or stop and keep what you have.",
        '''\
# The odds are those of the play with the highest mean.
def haul(most=number(5, 1, 12, "Most throws")):
    """Haul"""
    total = 0
    for turn in range(most):
        if turn > 0 and not may("Throw again"):
            break
        die = roll(1, 6).total()
        if die == 1:  # a 1 loses it all
            return 0
        total += die
    return total
''',
    ),
    Template(
        "Blank rule",
        "One die and nothing else, to write your own from.",
        '''\
def rule():
    """New rule"""
    return roll(1, 6).total()
''',
    ),
)
