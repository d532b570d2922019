"""What the best play of a rule aims for."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from oddsbones.dice import Outcome
from oddsbones.rules.values import MisuseError

# The best play has the highest mean of this, over the outcomes.
Payoff: TypeAlias = Callable[[Outcome], int | Fraction]

SIGNS = {"high": 1, "low": -1}
EXAMPLES = 'GOAL = "high", GOAL = "low" or GOAL = {"win": 3, "draw": 1, "lose": 0}'


class Goal(NamedTuple):
    """`sign` is 1 for a high degree or -1 for a low one. `payoffs` has each name's payoff."""

    sign: int = 0
    payoffs: Mapping[str, int | Fraction] = {}

    def payoff(self, outcome: Outcome, passes: bool) -> int | Fraction:
        if self.payoffs:
            if outcome.name not in self.payoffs:
                raise MisuseError(f'GOAL has no worth for "{outcome.name}". Add one.')
            return self.payoffs[outcome.name]
        if self.sign or outcome.name == "total":
            return outcome.degree * (self.sign or 1)
        return int(passes)


def declared_goal(value: Any, listed: Mapping[str, object]) -> Goal:
    if isinstance(value, str) and value.strip().lower() in SIGNS:
        return Goal(SIGNS[value.strip().lower()])
    if not isinstance(value, dict) or not value or set(map(type, value)) != {str}:
        raise MisuseError(f"GOAL says what the best play aims for. Write {EXAMPLES}.")
    for name, worth in value.items():
        if not isinstance(worth, int | Fraction):
            raise MisuseError(f'The worth of "{name}" must be a number, as in {{"{name}": 3}}.')
        if listed and name not in listed:
            raise MisuseError(f'"{name}" is in GOAL, but not in OUTCOMES. Spell it as it is there.')
    return Goal(0, dict(value))
