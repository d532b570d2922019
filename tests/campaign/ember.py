"""A game of two house rules."""

from tests.campaign.table import Table

ACT = """GAME = "Ember"

def act(skill=rating(3, 1, 8), need=2, grit=counter(2, 0, 5)):
    hits = roll(skill, 6).at_least(5)
    if grit and hits == need - 1:
        grit -= 1
        hits += 1
    return hits >= need
"""
REST = """GAME = " EMBER "

def rest(grit=counter(2, 0, 5)):
    gained = roll(1, 6).total()
    grit += gained
    return gained
"""
CHOSEN = """GAME = "Ember"

def act(skill=rating(3, 1, 8), need=2, grit=counter(2, 0, 5), damage=line("1d6")):
    hand = roll(skill, 6)
    if grit and may("Spend Grit"):
        grit -= 1
        hand = hand.may_reroll()
    return ("hit", roll(damage)) if hand.at_least(5) >= need else "miss"
"""


def ember(act=ACT):
    """A table at Act, where Wren rolls, and the ids of Act and Rest."""
    table = Table()
    act, rest = (table.do("add rule", text=text, copy=False).check for text in (act, REST))
    table.check = act
    return table.do("add character", game=table.game, name="Wren"), act, rest
