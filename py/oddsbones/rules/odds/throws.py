"""Throws as the odds engine holds them: only the answers that the rule has asked for."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import Any, cast

from oddsbones.dice.answers import SORTED, Pool, answers
from oddsbones.dice.budget import Budget
from oddsbones.dice.questions import KEEPS, SUMS, Question, answer
from oddsbones.dice.sums import JointOdds
from oddsbones.rules.odds.counting import FaceCounter, UnexpectedQuestionError, uncounted_dice
from oddsbones.rules.values import Dice

# A count after this many questions suggests that every face will be counted.
FEW_QUESTIONS = 2
# Past this many questions of a small throw, it is cheaper to enumerate its hands.
MANY_QUESTIONS = 4


class LazyThrow(Dice):
    """A throw that only one variable holds. Each new question splits it by the answers.

    There is one object for each list of answers, so equal states can be merged by identity. With a
    `counting`, it may turn into a `CountedThrow`.
    """

    __slots__ = ("branches", "counting", "die", "found", "next", "pool", "questions")

    def __init__(
        self,
        pool: Pool,
        questions: tuple[Question, ...],
        found: tuple[Any, ...],
        branches: dict[tuple[Question, ...], dict[tuple[Any, ...], JointOdds]],
        counting: FaceCounter | None,
    ) -> None:
        self.pool, self.die, self.questions, self.found = pool, pool.die, questions, found
        self.branches, self.counting = branches, counting
        self.next: dict[Question, JointOdds] = {}

    def odds(self, question: Question, budget: Budget) -> JointOdds:
        """The odds of each answer, given the answers so far."""
        if question in self.questions:
            return JointOdds([[self.found[self.questions.index(question)]]], [1], 1)
        if SORTED in self.questions:
            hand = self.found[self.questions.index(SORTED)]
            budget.spend(len(hand))
            return JointOdds([[answer(question, hand)]], [1], 1)
        if not self.questions:
            return answers(self.pool, (question,), budget)
        questions = (*self.questions, question)
        if questions not in self.branches:
            self.branches[questions] = _by_earlier(answers(self.pool, questions, budget), budget)
        return self.branches[questions][self.found]

    def split(self, question: Question, budget: Budget) -> JointOdds:
        """The odds of each answer, paired with the throw that remains after it."""
        if question not in self.next and (counted := self._counted(question, budget)):
            self.next[question] = counted
        if question not in self.next:
            [found], weights, total = self.odds(question, budget)
            throws = [self]
            if question not in self.questions and SORTED not in self.questions:
                budget.hold(len(found) * (250 + 8 * len(self.found)))
                asked, pool, earlier = (*self.questions, question), self.pool, self.found
                shared = self.branches, self.counting
                made = (LazyThrow(pool, asked, (*earlier, one), *shared) for one in found)
                throws = budget.paced(made, len(found), 3)
            self.next[question] = JointOdds([found, throws], weights, total)
        return self.next[question]

    def _counted(self, question: Question, budget: Budget) -> JointOdds | None:
        if not self.counting or len(self.questions) != FEW_QUESTIONS or not self.pool.dice:
            return None
        rest = uncounted_dice(self.pool, dict(zip(self.questions, self.found, strict=True)))
        if rest and rest.can_count(question, self.die):
            return self.counting.split(rest, question, budget)
        return None


def _by_earlier(joint: JointOdds, budget: Budget) -> dict[tuple[Any, ...], JointOdds]:
    """The odds of the last answer, for each list of the earlier ones."""
    *earlier, last = joint.columns
    groups: dict[tuple[Any, ...], tuple[list[Any], list[int]]] = {}
    rows = zip(zip(*earlier, strict=True), last, joint.weights, strict=True)
    for row, (key, found, weight) in enumerate(rows):
        group = groups.get(key) or groups.setdefault(key, ([], []))
        group[0].append(found)
        group[1].append(weight)
        if not row & 1023:
            budget.spend(min(len(last), 1024) * 2)
    budget.hold(300 * len(groups))
    return {
        key: JointOdds([found], weights, sum(weights)) for key, (found, weights) in groups.items()
    }


class EagerThrow(Dice):
    """A throw that may be copied. It answers all its questions when thrown, so copies agree."""

    __slots__ = ("die", "found", "hand", "numbers", "origin", "size")

    def __init__(self, pool: Pool, origin: Any, found: dict[Question, Any]) -> None:
        self.die, self.origin, self.found = pool.die, origin, found
        self.size, self.hand = pool.dice + len(pool.kept), found.get(SORTED)
        self.numbers = None if pool.die.symbolic else self.hand

    def answer(self, question: Question) -> Any:
        if question not in self.found:
            if self.hand is None:
                raise UnexpectedQuestionError(self.origin, question)
            return answer(question, self.hand)
        return self.found[question]

    def joined(self, other: "EagerThrow | JoinedThrow") -> "JoinedThrow":
        return JoinedThrow([self]).joined(other)


class JoinedThrow(Dice):
    """Several throws as one. It asks its parts only what it needs for its own answer."""

    __slots__ = ("cached_key", "die", "found", "parts", "size")

    def __init__(self, parts: list[EagerThrow]) -> None:
        self.parts, self.die = parts, parts[0].die
        self.size = sum([part.size for part in parts])
        self.found: dict[Question, Any] = {}
        self.cached_key: Hashable = None

    def joined(self, other: "EagerThrow | JoinedThrow") -> "JoinedThrow":
        return JoinedThrow(
            self.parts + (other.parts if isinstance(other, JoinedThrow) else [other])
        )

    def answer(self, question: Question) -> Any:
        if question not in self.found:
            if question.name in SUMS:
                self.found[question] = sum([part.answer(question) for part in self.parts])
            else:
                faces = [face for part in self.parts for face in _faces_for(question, part)]
                self.found[question] = answer(question, faces)
        return self.found[question]

    def key(self) -> Hashable:
        """Its answers to the sums that all its parts can answer.

        If a part knows only its highest or lowest dice, the key is the parts' identities instead.
        """
        if self.cached_key is None:
            partly = [part.found.keys() for part in self.parts if part.hand is None]
            ready = sorted(set(partly[0]).intersection(*partly)) if partly else [SORTED]
            adding = [question for question in ready if question.name in (*SUMS, "sorted")]
            told: Hashable = tuple([(question, self.answer(question)) for question in adding])
            if any(question.name in KEEPS for part in partly for question in part):
                told = tuple(sorted(map(id, self.parts)))
            self.cached_key = JoinedThrow, self.die.symbolic, told
        return self.cached_key


def _faces_for(question: Question, throw: EagerThrow) -> Sequence[Any]:
    """The faces that can affect the answer. The nth highest is highest(n) − highest(n − 1)."""
    if question.name not in KEEPS or question.arguments[0] > MANY_QUESTIONS:
        return cast(Sequence[Any], throw.answer(SORTED))
    counts = range(1, min(question.arguments[0], throw.size) + 1)
    sums = [0, *[throw.answer(Question(question.name, (count,))) for count in counts]]
    return [more - less for less, more in pairwise(sums)]
