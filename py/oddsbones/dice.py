"""Runs a rule two ways: on the faces that fell, and over every way the dice could fall.

A rule is a pure function. It asks a `Roll` for throws, asks those throws questions, and returns
an `Outcome`. It never sees a face directly, which is what lets `weigh` follow whole classes of
throws at once.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm
from typing import Any, NamedTuple, TypeVar

from oddsbones.errors import InputError

Answer = TypeVar("Answer")
NEVER, ALWAYS = Fraction(0), Fraction(1)


class Outcome(NamedTuple):
    name: str
    degree: int = 0


class Odds(NamedTuple):
    """Each outcome's chance is its weight over `total`. No weight is 0."""

    weights: dict[Outcome, int]
    total: int

    def chance(self, wanted: Callable[[Outcome], bool]) -> Fraction:
        weight = sum(weight for outcome, weight in self.weights.items() if wanted(outcome))
        return Fraction(weight, self.total)


class Need(NamedTuple):
    count: int  # type: ignore[assignment]
    sides: int


class Throw:
    """Dice thrown together. `purpose` is the rule's own word for why."""

    def __init__(self, sides: int, purpose: str, faces: Sequence[int] = ()) -> None:
        self.sides = sides
        self.purpose = purpose
        self.faces = tuple(faces)

    def count(self, *faces: int) -> int:
        """How many dice show one of these faces."""
        return sum(face in faces for face in self.faces)

    def at_least(self, face: int) -> int:
        return self.count(*range(face, self.sides + 1))

    def at_most(self, face: int) -> int:
        return self.count(*range(1, face + 1))

    def highest(self) -> int:
        return next(face for face in range(self.sides, 0, -1) if self.count(face))

    def lowest(self) -> int:
        return next(face for face in range(1, self.sides + 1) if self.count(face))


class Play(NamedTuple):
    """How far the throws got: an `outcome`, or the next throw that the rule will `need`."""

    outcome: Outcome | None
    need: Need | None
    throws: tuple[Throw, ...]
    next_purpose: str = ""


class _OutOfThrowsError(Exception):
    def __init__(self, need: Need, purpose: str) -> None:
        self.need = need
        self.purpose = purpose


class Roll:
    """Hands a rule the throws that it asks for, from the faces that fell."""

    def __init__(self, known: Sequence[Sequence[int]]) -> None:
        self.known = known
        self.used: list[Throw] = []

    def __call__(self, count: int, sides: int, purpose: str = "") -> Throw:
        if count == 0:
            return Throw(sides, purpose)
        if len(self.used) == len(self.known):
            return self._unknown(count, sides, purpose)
        faces = self.known[len(self.used)]
        _check_faces(faces, count, sides, f"throws: throw {len(self.used) + 1}")
        self.used.append(Throw(sides, purpose, faces))
        return self.used[-1]

    def then(self, rule: Callable[..., Outcome], *arguments: Hashable) -> Outcome:
        """`rule(roll, *arguments)`. Its odds are worked out once, so reroll chains are cheap."""
        return rule(self, *arguments)

    def _unknown(self, count: int, sides: int, purpose: str) -> Throw:
        raise _OutOfThrowsError(Need(count, sides), purpose)


Rule = Callable[[Roll], Outcome]


def _check_faces(faces: object, count: int, sides: int, place: str) -> None:
    if not isinstance(faces, list | tuple):
        raise InputError(f"{place} must be a list of faces, such as [4, 6].", field="throws")
    if len(faces) != count:
        raise InputError(f"{place} needs {count}d{sides}, but has {len(faces)}.", field="throws")
    for index, face in enumerate(faces, 1):
        if type(face) is not int or not 1 <= face <= sides:
            cause = f"a d{sides} shows a whole number from 1 to {sides}"
            raise InputError(f"{place}, face {index} is impossible: {cause}.", field="throws")


def follow(rule: Rule, throws: Sequence[Sequence[int]]) -> Play:
    """Play a rule for as long as it wants throws. Any that are left over go unread."""
    roll = Roll(throws)
    try:
        return Play(rule(roll), None, tuple(roll.used))
    except _OutOfThrowsError as stop:
        return Play(None, stop.need, tuple(roll.used), stop.purpose)


class _Fork:
    """A question that a rule asked: its weighted answers, and the one being followed."""

    def __init__(self, answers: Iterable[tuple[Any, int]]) -> None:
        self.answers = list(answers)
        self.total = sum(weight for _, weight in self.answers)
        self.taken = 0


class _Exploration(Roll):
    """One run of a rule, along one sequence of answers."""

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
        super().__init__(sides, purpose)
        self.run = run
        self.groups = [(frozenset(range(1, sides + 1)), count)]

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


def binomial(dice: int, hit_faces: int, other_faces: int) -> list[int]:
    """The number of throws with exactly 0, 1, 2… hits."""
    ways = [other_faces**dice]
    for hits in range(dice):
        ways.append(ways[-1] * ((dice - hits) * hit_faces) // ((hits + 1) * other_faces))
    return ways


def ways_at_most(most: int, dice: int, hit_faces: int, other_faces: int) -> list[int]:
    """For each pool of 0 to `dice` dice, the number of throws with no more than `most` hits."""
    if most < 0:
        return [0] * (dice + 1)
    sides = hit_faces + other_faces
    ways = [sides**pool for pool in range(min(most, dice) + 1)]
    # One more die spoils only the throws that already have exactly `most` hits.
    brimful = hit_faces**most
    for pool in range(most, dice):
        ways.append(sides * ways[-1] - hit_faces * brimful)
        brimful = brimful * (other_faces * (pool + 1)) // (pool + 1 - most)
    return ways


@lru_cache(maxsize=1024)
def chance_of_hits(dice: int, needed: int, hit_faces: int, other_faces: int) -> Fraction:
    """The chance of at least `needed` hits."""
    if not 0 < needed <= dice:
        return NEVER if needed > dice else ALWAYS
    throws = (hit_faces + other_faces) ** dice
    if 2 * needed > dice:  # Sum the shorter tail.
        return Fraction(_ways_at_least(needed, dice, hit_faces, other_faces), throws)
    failures = _ways_at_least(dice - needed + 1, dice, other_faces, hit_faces)
    return Fraction(throws - failures, throws)


def _ways_at_least(least: int, dice: int, hit_faces: int, other_faces: int) -> int:
    ways: int = comb(dice, least) * hit_faces**least * other_faces ** (dice - least)
    tail = ways
    for hits in range(least, dice):
        ways = ways * ((dice - hits) * hit_faces) // ((hits + 1) * other_faces)
        tail += ways
    return tail
