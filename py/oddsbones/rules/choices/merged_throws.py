"""Throws for the best play. Faces that the rule's questions cannot tell apart count as one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from math import log2, perm
from typing import Any, NamedTuple, TypeAlias

from oddsbones.dice.answers import SORTED
from oddsbones.dice.budget import Budget
from oddsbones.dice.dealing import WeightedFace, sorted_hands
from oddsbones.dice.questions import SUMS, Die, Question, answer, scores
from oddsbones.dice.work import multisets
from oddsbones.rules.values import Dice

# The number of the `roll` that dice came from, their die, and whether they are cards.
Source: TypeAlias = tuple[int, Die, bool]
# Dice, as the sorted numbers of their kinds.
Kinds: TypeAlias = tuple[int, ...]
ExpectedQuestions: TypeAlias = dict[Source, list[Question]]


class FacesDifferError(Exception):
    """A question tells apart faces that were merged, so the search must restart."""


class FaceKind(NamedTuple):
    """Faces of one source that count as one. `face` stands for them all."""

    source: Source
    face: Any
    weight: int


class MergedThrow(Dice):
    """There is one object for each list of kinds, so equal states can be merged by identity."""

    __slots__ = ("die", "found", "kinds", "pools", "size")

    def __init__(self, pools: "MergedThrows", die: Die, kinds: Kinds) -> None:
        self.pools, self.die, self.kinds, self.size = pools, die, kinds, len(kinds)
        self.found: dict[Question, Any] = {}

    def answer(self, question: Question) -> Any:
        if question not in self.found:
            self.found[question] = answer(question, self.pools.shown(self.kinds, question))
        return self.found[question]

    def joined(self, other: "MergedThrow") -> "MergedThrow":
        return self.pools.throw(self.die, tuple(sorted(self.kinds + other.kinds)))


class MergedThrows:
    """`expected` has the questions that each source is known to be asked."""

    def __init__(self, expected: ExpectedQuestions, budget: Budget) -> None:
        self.expected, self.budget = expected, budget
        self.kinds: list[FaceKind] = []
        self.sources: dict[Source, dict[Any, int]] = {}
        # For each question, the kinds whose faces are known to give the same answer.
        self.ready: dict[Question, set[int]] = {}
        self.throws: dict[tuple[bool, Kinds], MergedThrow] = {}
        self.fallen: dict[tuple[int, int], tuple[list[tuple[Kinds, int]], int]] = {}
        # For each kind, the number of the first kind of the same source.
        self.firsts: list[int] = []

    def by_face(self, source: Source) -> dict[Any, int]:
        if source not in self.sources:
            faces = Counter[Any](sorted(source[1].faces))
            self.budget.spend(source[1].sides * (2 + len(self.expected.get(source, ()))))
            columns = [_marks(question, [*faces]) for question in self.expected.get(source, ())]
            alike: dict[tuple[Any, ...], list[Any]] = {}
            for face, *marks in zip(faces, *columns, strict=True):
                alike.setdefault(tuple(marks), []).append(face)
            self.sources[source], first = {}, len(self.kinds)
            for same in alike.values():
                self.sources[source] |= dict.fromkeys(same, len(self.kinds))
                self.kinds.append(FaceKind(source, same[0], sum(map(faces.__getitem__, same))))
                self.firsts.append(first)
        return self.sources[source]

    def shown(self, kinds: Kinds, question: Question) -> list[Any]:
        """Faces that give the same answer to the question as the real ones would."""
        ready = self.ready.setdefault(question, set())
        if not ready.issuperset(kinds):
            for source in dict.fromkeys(self.kinds[kind].source for kind in kinds):
                self._require(source, question)
                ready.update(self.sources[source].values())
        self.budget.spend(5 + len(kinds))
        return [self.kinds[kind].face for kind in kinds]

    def _require(self, source: Source, question: Question) -> None:
        by_face = self.sources[source]
        self.budget.spend(len(by_face))
        split = set(zip(by_face.values(), _marks(question, [*by_face]), strict=True))
        if len(split) > len(set(by_face.values())):
            self.expected.setdefault(source, []).append(question)
            raise FacesDifferError

    def throw(self, die: Die, kinds: Kinds) -> MergedThrow:
        key = die.symbolic, kinds
        if key not in self.throws:
            self.budget.hold(400 + 8 * len(kinds))
            self.throws[key] = MergedThrow(self, die, kinds)
        return self.throws[key]

    def first_kind(self, source: Source) -> int:
        return next(iter(self.by_face(source).values()))

    def hands(self, first: int, dice: int) -> tuple[list[tuple[Kinds, int]], int]:
        """Each way for so many dice of this kind's source to fall, and the total weight."""
        if (first, dice) not in self.fallen:
            source = self.kinds[first].source
            _, die, cards = source
            kinds = sorted(set(self.sources[source].values()))
            self.budget.room(multisets(len(kinds), dice), dice // 2, dice * log2(die.sides))
            shares = [WeightedFace(kind, self.kinds[kind].weight, 0) for kind in kinds]
            total = perm(die.sides, dice) if cards else die.sides**dice
            self.fallen[first, dice] = sorted_hands(shares, dice, self.budget, cards), total
        return self.fallen[first, dice]

    def completed(
        self, die: Die, kept: Kinds, falling: Kinds
    ) -> tuple[list[MergedThrow], list[int], int]:
        """The throws that `kept` can become. `falling` has the first kind of each die's source."""
        found, total = [(kept, 1)], 1
        for first, same in groupby(falling):
            more, ways = self.hands(first, len([*same]))
            self.budget.room(len(found) * len(more), len(kept + falling) // 2, 0)
            self.budget.spend(3 * len(found) * len(more))
            found = [(old + new, a * b) for old, a in found for new, b in more]
            total *= ways
        throws = [self.throw(die, tuple(sorted(kinds))) for kinds, _ in found]
        return throws, [weight for _, weight in found], total

    def splits(self, kinds: Kinds, most: int) -> list[tuple[Kinds, Kinds]]:
        """Each way to keep some dice and reroll the others, with the fewest rerolled first."""
        found: list[tuple[Kinds, Kinds]] = [((), ())]
        for kind, same in groupby(kinds):
            count = len([*same])
            parts = [((kind,) * (count - n), (kind,) * n) for n in range(min(count, most) + 1)]
            self.budget.room(len(found) * len(parts), len(kinds) // 2, 0)
            self.budget.spend(len(found) * len(parts))
            pairs = product(found, parts)
            found = [(a + c, b + d) for (a, b), (c, d) in pairs if len(b) + len(d) <= most]
        return sorted(found, key=lambda split: (len(split[1]), split[1]))

    def rerolled_by(self, kinds: Kinds, faces: Question | None, most: int | None) -> Kinds:
        """The dice that `reroll` throws again."""
        rerolled: Iterable[int] = kinds
        if faces:
            marks = scores(faces, self.shown(kinds, faces))
            rerolled = [kind for kind, mark in zip(kinds, marks, strict=True) if mark]
        if most is not None and len(some := tuple(rerolled)) > most:
            if not faces or len(faces.arguments) > 1 or self.kinds[some[0]].source[1].symbolic:
                self.shown(some, SORTED)
            rerolled = sorted(some, key=lambda kind: self.kinds[kind].face)[:most]
        return tuple(sorted(rerolled))


def _marks(question: Question, faces: Sequence[Any]) -> Sequence[Any]:
    """A value for each face, equal for faces that the question cannot tell apart."""
    return scores(question, faces) if question.name in SUMS else faces
