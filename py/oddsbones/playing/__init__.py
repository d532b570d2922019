"""Plays a rule on the faces that fall and the answers that are given.

Games and house rules share it. It does not load the rule language, so a first roll need not wait.
"""

from oddsbones.playing.choices import Answer, ChoiceKey, Chooser, Prompt
from oddsbones.playing.hands import Asked, Hand, JoinedHands, Origin, die_of
from oddsbones.playing.player import Dealer, Player, Run, Wanted

__all__ = [
    "Answer",
    "Asked",
    "ChoiceKey",
    "Chooser",
    "Dealer",
    "Hand",
    "JoinedHands",
    "Origin",
    "Player",
    "Prompt",
    "Run",
    "Wanted",
    "die_of",
]
