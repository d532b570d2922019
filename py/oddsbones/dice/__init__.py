"""Throws, exact distributions and fast methods for them, independent of any game or syntax.

Only the light modules are imported here, since the page loads them at start-up.
"""

from importlib import import_module

from oddsbones.dice.hits import ALWAYS, NEVER, binomial, chance_of_hits, ways_at_most
from oddsbones.dice.throws import Need, Odds, Outcome, Play, Throw

__all__ = [
    "ALWAYS",
    "NEVER",
    "Need",
    "Odds",
    "Outcome",
    "Play",
    "Throw",
    "binomial",
    "chance_of_hits",
    "ways_at_most",
]


def __getattr__(name: str) -> object:
    if name in ("Roll", "Rule", "follow", "weigh"):
        module = "paths" if name == "weigh" else "roll"
        return getattr(import_module(f"oddsbones.compat.{module}"), name)
    raise AttributeError(name)
