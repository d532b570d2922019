"""What a game declares. The page, the log and the lab are built from this alone.

A check is a rule and a few small parts, each with a default. docs/adding-a-game.md lists them.
"""

from oddsbones.game.classic import RETRY, Check, Retry
from oddsbones.game.declaring import CheckType, Game, Topic
from oddsbones.game.language import choose, doubled, may, most, roll
from oddsbones.game.parts import ClosedForms, Cost, Dial, Harm, Mean, Screen, SecondTry, Secret
from oddsbones.game.telling import Look, Words, each_face
from oddsbones.game.terms import Moment, Terms
from oddsbones.game.verdicts import CloseCall, Face, Insight, Mark, Tone, Verdict
from oddsbones.playing import Hand

__all__ = [
    "RETRY",
    "Check",
    "CheckType",
    "CloseCall",
    "ClosedForms",
    "Cost",
    "Dial",
    "Face",
    "Game",
    "Hand",
    "Harm",
    "Insight",
    "Look",
    "Mark",
    "Mean",
    "Moment",
    "Retry",
    "Screen",
    "SecondTry",
    "Secret",
    "Terms",
    "Tone",
    "Topic",
    "Verdict",
    "Words",
    "choose",
    "doubled",
    "each_face",
    "may",
    "most",
    "roll",
]
