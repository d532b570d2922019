"""What a game declares. The page, the log and the lab are built from this alone.

A check is a rule and a few small parts, each with a default. docs/adding-a-game.md lists them.
"""

from importlib import import_module

from oddsbones.game.declaring import CheckType, Game, Topic
from oddsbones.game.language import choose, doubled, may, most, roll
from oddsbones.game.parts import ClosedForms, Cost, Dial, Harm, Mean, Screen, SecondTry, Secret
from oddsbones.game.reasons import Reason
from oddsbones.game.telling import Look, Words, each_face
from oddsbones.game.terms import Moment, Terms
from oddsbones.game.verdicts import CloseCall, Face, Insight, Mark, Verdict
from oddsbones.playing import Hand
from oddsbones.tones import Tone

__all__ = [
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
    "Reason",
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


def __getattr__(name: str) -> object:
    if name in ("Check", "RETRY", "Retry"):
        return getattr(import_module("oddsbones.compat.adapter"), name)
    raise AttributeError(name)
