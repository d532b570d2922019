"""Free dice notation: one syntax tree, which the roller and the exact odds share."""

from oddsbones.dice.distribution import Distribution
from oddsbones.notation.limits import TooCostly
from oddsbones.notation.line import Doubt, Line, Numeral, Test
from oddsbones.notation.odds.cut import cut_chance
from oddsbones.notation.odds.planner import estimate, line_odds
from oddsbones.notation.roller import Die, Group, Rolled, Throw, roll_line
from oddsbones.notation.shortcuts import chance, distribution, read, roll
from oddsbones.notation.syntax.parser import parse

__all__ = [
    "Die",
    "Distribution",
    "Doubt",
    "Group",
    "Line",
    "Numeral",
    "Rolled",
    "Test",
    "Throw",
    "TooCostly",
    "chance",
    "cut_chance",
    "distribution",
    "estimate",
    "line_odds",
    "parse",
    "read",
    "roll",
    "roll_line",
]
