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


def ember():
    """A table at Act, where Wren rolls, and the ids of Act and Rest."""
    table = Table()
    act, rest = (table.do("add rule", text=text, copy=False).check for text in (ACT, REST))
    table.check = act
    return table.do("add character", game=table.game, name="Wren"), act, rest
