"""Say what makes a rule's odds too costly, and what would cost less."""

from collections.abc import Sequence
from math import comb, lgamma, log

from oddsbones.dice.answers import SORTED, Pool
from oddsbones.dice.questions import KEEPS, Question
from oddsbones.dice.work import multisets
from oddsbones.rules.source import Node

GENERAL = "Use fewer dice or rounds, and keep running totals in place of lists of results"
# A throw with no more answers than this is not to blame.
FEW_ANSWERS = 30
MOST_DIGITS = 12


class Costliest:
    """The throw whose answers tell the most cases apart. `lines` has where pools are rolled."""

    def __init__(self) -> None:
        self.lines: dict[Pool, int] = {}
        self.cases = 0.0
        self.found: tuple[Pool, Sequence[Question], int] | None = None

    def note(self, pool: Pool, questions: Sequence[Question], near: Node) -> None:
        """Its cases are taken to be the product of its answers, or else all its hands."""
        sides, cases = pool.die.sides, 1.0
        for name, arguments in questions:
            summed = (
                pool.dice
                if name == "total"
                else min(arguments[0], pool.dice)
                if name in KEEPS
                else 0
            )
            cases *= 1 + (summed * (sides - 1) or pool.dice)
        if SORTED in questions or cases > self.cases:
            hands = multisets(_kinds(pool), pool.dice)
            cases = hands if SORTED in questions else min(cases, hands)
        if cases > self.cases:
            self.cases, self.found = cases, (pool, questions, self.lines.get(pool, near.lineno))

    def advice(self) -> str:
        if not self.found or self.cases <= FEW_ANSWERS:
            return GENERAL
        pool, questions, line = self.found
        name = f"deal of {pool.dice:,} cards" if pool.deck else f"{pool.dice}d{pool.die.sides}"
        throw = f"The {name} on line {line} has {_hands(pool)} hands"
        narrow = 'count("hit")' if pool.die.symbolic else "highest(3), at_least(5) or count(6)"
        if SORTED in questions:
            return f"{throw}, and the rule tells them all apart. In place of sorted(), ask {narrow}"
        names = [f"{name}()" for name in dict.fromkeys(question.name for question in questions)]
        if len(questions) > 1:
            asked = " and ".join(names) if len(names) > 1 else f"{names[0]} many times"
            return f"{throw}, and is asked {asked}. Ask it one question, such as {narrow}"
        return f"{throw}. Throw fewer dice or fewer times, or ask {narrow} in place of {names[0]}"


def _kinds(pool: Pool) -> int:
    faces = pool.die.faces
    return len(faces if isinstance(faces, range) else set(faces))


def _hands(pool: Pool) -> str:
    """A deck may lack the cards for some of them."""
    kinds, dice, most = _kinds(pool), pool.dice, "up to " * pool.deck
    digits = (lgamma(kinds + dice) - lgamma(kinds) - lgamma(dice + 1)) / log(10)
    if digits > MOST_DIGITS:
        return f"{most or 'over '}10 ** {int(digits) + pool.deck:,}"
    return f"{most}{comb(kinds + dice - 1, dice):,}"
