"""The rule language: checks a rule, plays it and weighs it. docs/house-rules.md describes it."""

from oddsbones.dice.questions import Die
from oddsbones.rules.interface import Rule, rule
from oddsbones.rules.outcomes import UNFINISHED, Tone
from oddsbones.rules.playing import Asked, Supply, Thrown, Wanted
from oddsbones.rules.settings import Setting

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
