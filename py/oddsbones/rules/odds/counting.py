"""A throw that is counted face by face, and remembers only what is still uncounted.

Ten d10 have 92,378 lists of counts, but after any face only 11 numbers of dice can be left.
"""

from collections import Counter
from math import comb
from typing import NamedTuple

from oddsbones.dice.answers import SORTED, Pool, answers
from oddsbones.dice.budget import Budget, product_work
from oddsbones.dice.questions import Die, Question
from oddsbones.dice.sums import JointOdds
from oddsbones.rules.values import Dice

LARGEST_SET = Question("largest_set")


class UnexpectedQuestionError(Exception):
    """A throw cannot answer this question. The evaluation restarts with the question expected."""

    def __init__(self, origin: object, question: Question) -> None:
        self.origin, self.question = origin, question


class Uncounted(NamedTuple):
    """The `dice` that show one of the `sides` that have not been `counted`.

    `width` is the size of the largest set, if that was asked. `owed` is true until a counted face
    has had that many dice.
    """

    counted: frozenset[int]
    sides: int
    dice: int
    width: int | None = None
    owed: bool = False

    def after(self, question: Question, sides: int, found: int) -> "Uncounted":
        owed = self.owed and found != self.width
        counted = self.counted.union(question.arguments)
        return Uncounted(counted, self.sides - sides, self.dice - found, self.width, owed)

    def can_count(self, question: Question, die: Die) -> bool:
        if question.name != "count" or not self.counted.isdisjoint(question.arguments):
            return False
        return self.width is None or _sides(question, die) == 1

    def ways(self, budget: Budget) -> int:
        """The number of throws of these dice that agree with `width` and `owed`."""
        if self.width is None or not self.sides or not self.dice:
            return 0 if self.owed else int(self.sides**self.dice)
        pool = Pool(Die(range(1, self.sides + 1)), self.dice)
        [widths], weights, _ = answers(pool, (LARGEST_SET,), budget)
        least = self.width if self.owed else 0
        return sum([w for n, w in zip(widths, weights, strict=True) if least <= n <= self.width])


def uncounted_dice(pool: Pool, found: dict[Question, int]) -> Uncounted | None:
    """The dice left uncounted. None unless the answers are disjoint counts or the largest set."""
    die, width = pool.die, found.get(LARGEST_SET)
    if (
        pool.kept
        or pool.deck
        or die.symbolic
        or (width is not None and not isinstance(die.faces, range))
    ):
        return None
    rest = Uncounted(frozenset(), die.sides, pool.dice, width, bool(width))
    for question, answer in found.items():
        if question != LARGEST_SET:
            if not rest.can_count(question, die):
                return None
            rest = rest.after(question, _sides(question, die), answer)
    return rest


def _sides(question: Question, die: Die) -> int:
    if isinstance(die.faces, range):
        return sum(map(die.faces.__contains__, question.arguments))
    return sum(map(Counter(die.faces).__getitem__, question.arguments))


class FaceCounter:
    """Makes one `CountedThrow` for each state. With `recalls`, each keeps its latest answer."""

    def __init__(self, die: Die, recalls: bool) -> None:
        self.die, self.recalls = die, recalls
        self.throws: dict[object, CountedThrow] = {}
        self.splits: dict[tuple[Uncounted, Question], JointOdds] = {}

    def throw(self, rest: Uncounted, question: Question, found: int) -> "CountedThrow":
        latest = (question, found) if self.recalls else None
        if (rest, latest) not in self.throws:
            self.throws[rest, latest] = CountedThrow(self, rest, latest)
        return self.throws[rest, latest]

    def split(self, rest: Uncounted, question: Question, budget: Budget) -> JointOdds:
        """The odds of each answer, paired with the throw that remains after it."""
        if (rest, question) not in self.splits:
            self.splits[rest, question] = self._split(rest, question, budget)
        return self.splits[rest, question]

    def _split(self, rest: Uncounted, question: Question, budget: Budget) -> JointOdds:
        sides, bits = _sides(question, self.die), rest.dice * rest.sides.bit_length()
        most = rest.dice if rest.width is None else min(rest.width, rest.dice)
        budget.hold((most + 1) * (500 + 40 * len(rest.counted) + bits // 8))
        counts, throws, weights = [], [], []
        for found in range(most + 1):
            budget.spend(10 + len(rest.counted) + 3 * product_work(bits, bits))
            left = rest.after(question, sides, found)
            if ways := comb(rest.dice, found) * sides**found * left.ways(budget):
                counts.append(found)
                throws.append(self.throw(left, question, found))
                weights.append(ways)
        return JointOdds([counts, throws], weights, sum(weights))


class CountedThrow(Dice):
    """A throw that keeps only its uncounted dice, and perhaps its latest answer."""

    __slots__ = ("counting", "die", "latest", "rest")

    def __init__(
        self, counting: FaceCounter, rest: Uncounted, latest: tuple[Question, int] | None
    ) -> None:
        self.counting, self.die, self.rest, self.latest = counting, counting.die, rest, latest

    def split(self, question: Question, budget: Budget) -> JointOdds:
        if self.latest and question == self.latest[0]:
            return JointOdds([[self.latest[1]], [self]], [1], 1)
        if question == LARGEST_SET and self.rest.width is not None:
            return JointOdds([[self.rest.width], [self]], [1], 1)
        if not self.rest.can_count(question, self.die):
            # With every face counted, showing all the faces makes no more states.
            every = self.rest.sides <= 1 and self.counting.recalls
            raise UnexpectedQuestionError(self.die, SORTED if every else question)
        return self.counting.split(self.rest, question, budget)

    def odds(self, question: Question, budget: Budget) -> JointOdds:
        columns, weights, total = self.split(question, budget)
        return JointOdds(columns[:1], weights, total)
