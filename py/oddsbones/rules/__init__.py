"""The rule language: checks a rule, plays it and finds its odds. See docs/house-rules.md."""

from oddsbones.dice.questions import Die
from oddsbones.playing import Asked
from oddsbones.playing import Hand as Thrown
from oddsbones.rules.following import NamedNeed as Wanted
from oddsbones.rules.following import Supply
from oddsbones.rules.interface import Rule, rule
from oddsbones.rules.outcomes import UNFINISHED
from oddsbones.rules.settings import RuleSetting as Setting
from oddsbones.tones import Tone

__all__ = [
    "UNFINISHED",
    "Asked",
    "Die",
    "Rule",
    "Setting",
    "Supply",
    "Thrown",
    "Tone",
    "Wanted",
    "rule",
]
