"""Free dice notation: one syntax tree, which the roller and the exact odds share."""

from oddsbones.dice.distribution import Distribution
from oddsbones.notation.from_text import chance, distribution, read, roll
from oddsbones.notation.limits import TooCostly
from oddsbones.notation.line import Line
from oddsbones.notation.odds.cut import cut_chance
from oddsbones.notation.odds.planner import estimate, line_odds
from oddsbones.notation.parsed import Doubt, Numeral, Test
from oddsbones.notation.roller import Rolled, RolledDie, RolledGroup, Throw, roll_line
from oddsbones.notation.syntax.parser import parse

# Earlier releases exported them under these names.
Die = RolledDie
Group = RolledGroup

__all__ = [
    "Die",
    "Distribution",
    "Doubt",
    "Group",
    "Line",
    "Numeral",
    "Rolled",
    "RolledDie",
    "RolledGroup",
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
