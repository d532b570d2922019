"""Throws, exact distributions and fast methods for them, independent of any game or syntax.

Only the light modules are imported here, since the page loads them at start-up.
"""

from oddsbones.dice.hits import ALWAYS, NEVER, binomial, chance_of_hits, ways_at_most
from oddsbones.dice.paths import weigh
from oddsbones.dice.throws import Need, Odds, Outcome, Play, Roll, Rule, Throw, follow

__all__ = [
    "ALWAYS",
    "NEVER",
    "Need",
    "Odds",
    "Outcome",
    "Play",
    "Roll",
    "Rule",
    "Throw",
    "binomial",
    "chance_of_hits",
    "follow",
    "ways_at_most",
    "weigh",
]
