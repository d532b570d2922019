"""The odds of a Python function, found by running it along every path of answers.

The function asks a `Roll` for throws and asks those throws questions. A question divides the
throws into a few classes, and each class is followed once.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import repeat
from math import lcm, prod
from typing import Any, TypeVar

from oddsbones.compat.roll import Roll, Rule
from oddsbones.dice.hits import binomial
from oddsbones.dice.throws import Odds, Outcome, Throw
from oddsbones.errors import TooCostly

Answer = TypeVar("Answer")
MAX_PATHS = 300_000


class _Fork:
    """A question that a rule asked: its weighted answers, and the one being followed."""

    def __init__(self, answers: Iterable[tuple[Any, int]]) -> None:
        self.answers = list(answers)
        self.total = sum(weight for _, weight in self.answers)
        self.taken = 0


class _Exploration(Roll):
    """One run of a rule, which follows one sequence of answers."""

    def __init__(self, known: Sequence[Sequence[int]], forks: list[_Fork]) -> None:
        super().__init__(known)
        self.forks = forks
        self.depth = 0
        self.weight = self.total = 1

    def answer(self, answers: Callable[[], Iterable[tuple[Answer, int]]]) -> Answer:
        if self.depth == len(self.forks):
            self.forks.append(_Fork(answers()))
        fork = self.forks[self.depth]
        answer: Answer
        answer, weight = fork.answers[fork.taken]
        self.depth += 1
        self.weight *= weight
        self.total *= fork.total
        return answer

    def then(self, rule: Callable[..., Outcome], *arguments: Hashable) -> Outcome:
        if len(self.used) < len(self.known):
            return rule(self, *arguments)
        return self.answer(lambda: _weigh_once(rule, *arguments).weights.items())

    def _unknown(self, count: int, sides: int, purpose: str) -> Throw:
        return _UnseenThrow(self, count, sides, purpose)


class _UnseenThrow(Throw):
    """Groups of dice, each known only to show one of a set of faces. A question splits them."""

    def __init__(self, run: _Exploration, count: int, sides: int, purpose: str) -> None:
        self.sides = sides
        self.purpose = purpose
        self.run = run
        self.seen: tuple[int, ...] = ()
        self.groups = [(frozenset(range(1, sides + 1)), count)]

    @property
    def faces(self) -> tuple[int, ...]:
        """Forks on each die in turn, so each order that fits the answers so far is its own path."""
        if self.seen:
            return self.seen
        if prod(len(possible) ** dice for possible, dice in self.groups) > MAX_PATHS:
            raise TooCostly("the rule reads every face of a large throw", "The check")
        left = dict(self.groups)
        while any(left.values()):
            group = self.run.answer(lambda: [item for item in left.items() if item[1]])
            left[group] -= 1
            self.seen += (self.run.answer(partial(zip, sorted(group), repeat(1))),)
        self.groups = [(frozenset([face]), dice) for face, dice in Counter(self.seen).items()]
        return self.seen

    def count(self, *faces: int) -> int:
        found = 0
        groups = []
        for possible, dice in self.groups:
            inside = possible.intersection(faces)
            outside = possible - inside
            matches = self._split(dice, len(inside), len(outside))
            groups += [(inside, matches), (outside, dice - matches)]
            found += matches
        self.groups = [group for group in groups if group[1]]
        return found

    def _split(self, dice: int, inside: int, outside: int) -> int:
        if not inside or not outside:
            return dice if inside else 0
        return self.run.answer(lambda: enumerate(binomial(dice, inside, outside)))


def weigh(rule: Rule, throws: Sequence[Sequence[int]] = ()) -> Odds:
    """The exact odds of a rule, once `throws` have fallen."""
    forks: list[_Fork] = []
    runs: Counter[tuple[Outcome, int]] = Counter()
    while True:
        run = _Exploration(throws, forks)
        outcome = rule(run)
        runs[outcome, run.total] += run.weight
        while forks and forks[-1].taken + 1 == len(forks[-1].answers):
            forks.pop()
        if not forks:
            break
        forks[-1].taken += 1
    total = lcm(*(run_total for _, run_total in runs))
    weights: Counter[Outcome] = Counter()
    for (outcome, run_total), weight in runs.items():
        weights[outcome] += weight * (total // run_total)
    return Odds(dict(weights), total)


@lru_cache(maxsize=256)
def _weigh_once(rule: Callable[..., Outcome], *arguments: Hashable) -> Odds:
    return weigh(lambda roll: rule(roll, *arguments))
