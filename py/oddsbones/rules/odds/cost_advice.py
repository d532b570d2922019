"""Say what makes a rule's odds too costly, and what would cost less."""

from collections.abc import Sequence
from math import comb, lgamma, log

from oddsbones.dice.answers import SORTED, Pool
from oddsbones.dice.questions import KEEPS, Question
from oddsbones.dice.work import multisets
from oddsbones.rules.source import Node

GENERAL = "Use fewer dice or rounds, and keep running totals in place of lists of results"
# A throw with at most this many answers is not named as the cause.
FEW_ANSWERS = 30
MOST_DIGITS = 12


class CostliestThrow:
    """Finds the throw with the most combinations of answers.

    `lines` has each pool's line number.
    """

    def __init__(self) -> None:
        self.lines: dict[Pool, int] = {}
        self.asked: dict[tuple[Pool, Sequence[Question]], int] = {}

    def note(self, pool: Pool, questions: Sequence[Question], near: Node) -> None:
        self.asked.setdefault((pool, questions), near.lineno)

    def advice(self) -> str:
        costliest = max(self.asked, key=lambda asked: _cases(*asked), default=None)
        if not costliest or _cases(*costliest) <= FEW_ANSWERS:
            return GENERAL
        pool, questions = costliest
        line = self.lines.get(pool, self.asked[costliest])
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


def _cases(pool: Pool, questions: Sequence[Question]) -> float:
    """Roughly the combinations of answers, which cannot exceed the number of hands."""
    hands, cases = multisets(_kinds(pool), pool.dice), 1.0
    for name, arguments in questions:
        summed = min(arguments[0], pool.dice) if name in KEEPS else pool.dice * (name == "total")
        cases *= 1 + (summed * (pool.die.sides - 1) or pool.dice)
    return hands if SORTED in questions else min(cases, hands)


def _kinds(pool: Pool) -> int:
    faces = pool.die.faces
    return len(faces if isinstance(faces, range) else set(faces))


def _hands(pool: Pool) -> str:
    """The number of hands, in words. For a deck it is an upper bound, since cards can run out."""
    kinds, dice, most = _kinds(pool), pool.dice, "up to " * pool.deck
    digits = (lgamma(kinds + dice) - lgamma(kinds) - lgamma(dice + 1)) / log(10)
    if digits > MOST_DIGITS:
        return f"{most or 'over '}10 ** {int(digits) + pool.deck:,}"
    return f"{most}{comb(kinds + dice - 1, dice):,}"
