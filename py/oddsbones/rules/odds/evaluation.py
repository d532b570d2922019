"""One attempt at a rule's odds. It has a method for each `source` of a `RandomAssign`."""

from collections.abc import Callable, Mapping
from typing import Any

from oddsbones.dice.answers import SORTED, Pool, answers
from oddsbones.dice.budget import Budget
from oddsbones.dice.questions import Die, Question
from oddsbones.dice.sums import JointOdds
from oddsbones.dice.throws import Known
from oddsbones.dice.work import multisets
from oddsbones.errors import InputError
from oddsbones.rules.asking import (
    check_enough_cards,
    check_throw_name,
    checked_count,
    checked_die,
    checked_question,
    checked_throw,
)
from oddsbones.rules.code import RETURN, Called, Function
from oddsbones.rules.odds.context import UNSET, Context
from oddsbones.rules.odds.cost_advice import CostliestThrow
from oddsbones.rules.odds.counting import FaceCounter, UnexpectedQuestionError
from oddsbones.rules.odds.flatten import AT
from oddsbones.rules.odds.flow import Flow
from oddsbones.rules.odds.planner import Plan
from oddsbones.rules.odds.recursion import RecursiveCalls
from oddsbones.rules.odds.sorted_slices import sliced_total
from oddsbones.rules.odds.states import StateSet
from oddsbones.rules.odds.steps import sequence
from oddsbones.rules.odds.throws import MANY_QUESTIONS, EagerThrow, LazyThrow
from oddsbones.rules.program import Program
from oddsbones.rules.values import Deck, Dice

FEW_HANDS = 50_000


class Evaluation(Context):
    """Gives `RandomStep` the odds of each throw, question, call and line.

    `expected` has the questions that earlier attempts were not ready for. They are keyed by the
    roll for an `EagerThrow`, and by the die for a `CountedThrow`.

    If some throws are `known`, each source takes `at`, the number of them used so far, and returns
    the new number as an extra column. Recursive calls are cut off past the depth `deepest`, which
    is None until a call is seen to lead to itself with the same arguments.
    """

    def __init__(
        self,
        program: Program,
        plan: Callable[[Function, bool, frozenset[int]], Plan],
        budget: Budget,
        known: Known,
        expected: Mapping[Any, tuple[Question, ...]],
        cutoff: float,
        deepest: int | None,
    ) -> None:
        super().__init__(program, budget, known, cutoff)
        self.plan, self.expected = plan, expected
        self.functions, self.calls = program.functions, RecursiveCalls(deepest)
        self.costliest = CostliestThrow()
        # The rolls whose throws show all their faces, even if only one variable holds them.
        shown = [origin for origin, questions in expected.items() if SORTED in questions]
        self.fully_shown = frozenset(origin[0] for origin in shown if not isinstance(origin, Die))
        self.roots: dict[Pool, LazyThrow] = {}

    def result(self, function: Function, arguments: Mapping[str, Any]) -> JointOdds:
        steps, outputs = self.plan(function, bool(self.known), self.fully_shown)
        fixed = {name: arguments.get(name, UNSET) for name in steps[0].before}
        flow = Flow(self)
        flow.through(steps, StateSet(self.budget, fixed))
        returned = flow.collect(RETURN)
        return returned.odds(outputs) if returned else JointOdds([[] for _ in outputs], [], 1)

    def call(self, called: Called, *values: Any) -> JointOdds:
        # A recursive call was checked before its function had a body, so look the function up
        # again.
        helper = self.functions.get(called.function.name, called.function)
        arguments = dict(zip((*called.names, AT), values, strict=False))
        if called.depth:
            return self.calls.result(self, self.result, helper, arguments, called.depth)
        return self.kept(self.result(helper, arguments))

    def ranked(self, called: Called, items: Any, *values: Any) -> JointOdds:
        """The sum of a slice of the sorted results of a helper, called once for each item."""
        reverse, start, stop, *arguments = values
        if not (dice := len(sequence(items))):
            return JointOdds([[0]], [1], 1)
        die = self.call(called, *arguments)
        return self.kept(sliced_total(die, dice, reverse, start, stop, self.budget))

    def _cards(self, count: int, deck: Die, at: int) -> tuple[Pool, int]:
        """Each known card is a separate throw, of a die whose faces are the cards then left."""
        left: list[Any] = [*deck.faces] if at < len(self.known) else []
        kept: list[Any] = []
        for number in range(at, min(at + count, len(self.known))):
            self.budget.spend(len(left))
            if self.pool(1, Die(tuple(left)), number)[0].kept:
                if len(kept) < number - at:
                    cause = f"throw {number + 1} is a card, so the cards before it must be known"
                    raise InputError(f"throws: {cause}.", field="throws")
                kept.append(left.pop((self.known[number][0] or 1) - 1))
        used = max(at, min(at + count, len(self.known)))
        return Pool(deck, count - len(kept), tuple(sorted(kept)), deck=True), used

    def _pool(self, count: Any, sides: Any, name: Any, at: int) -> tuple[Pool, int]:
        self.guards.begin()
        count, die = checked_count(count), checked_die(sides, self.guards)
        check_throw_name(name)
        if type(sides) is not Deck:
            return self.pool(count, die, at)
        check_enough_cards(count, sides)
        return self._cards(count, die, at)

    def _with_count(self, odds: JointOdds, at: int) -> JointOdds:
        if not self.known:
            return odds
        return JointOdds([*odds.columns, [at] * len(odds.weights)], odds.weights, odds.total)

    def asked_once(
        self, question: str, count: Any, sides: Any, name: Any, arguments: Any, at: int = 0
    ) -> JointOdds:
        pool, at = self._pool(count, sides, name, at)
        asked = checked_question(question, arguments, pool.die)
        self.costliest.note(pool, (asked,), self.near)
        return self._with_count(answers(pool, (asked,), self.budget), at)

    def lazy_throw(self, roll: int, count: Any, sides: Any, name: Any, at: int = 0) -> JointOdds:
        pool, at = self._pool(count, sides, name, at)
        every_face = SORTED in self.expected.get(pool.die, ())
        if every_face and roll not in self.fully_shown and _is_small(pool):
            raise UnexpectedQuestionError((roll, pool.die.symbolic), SORTED)
        self.costliest.lines.setdefault(pool, self.near.lineno)
        if pool not in self.roots:
            # A throw that is counted face by face keeps none of its counts at first. If the rule
            # asks for one again, the next attempt keeps the latest count. If that fails too, the
            # third keeps every answer.
            restarts = len(self.expected.get(pool.die, ()))
            counting = FaceCounter(pool.die, recalls=restarts == 1) if restarts < 2 else None
            self.roots[pool] = LazyThrow(pool, (), (), {}, counting)
        return self._with_count(JointOdds([[self.roots[pool]]], [1], 1), at)

    def asked(self, detail: tuple[str, bool], throw: LazyThrow, *arguments: Any) -> JointOdds:
        question = _question(detail, throw, arguments)
        self._note(throw, question)
        return throw.split(question, self.budget)

    def asked_last(self, detail: tuple[str, bool], throw: LazyThrow, *arguments: Any) -> JointOdds:
        question = _question(detail, throw, arguments)
        self._note(throw, question)
        return throw.odds(question, self.budget)

    def _note(self, throw: Dice, question: Question) -> None:
        if isinstance(throw, LazyThrow):
            self.costliest.note(throw.pool, (*throw.questions, question), self.near)

    def eager_throw(self, roll: int, count: Any, sides: Any, name: Any, at: int = 0) -> JointOdds:
        pool, at = self._pool(count, sides, name, at)
        origin = roll, pool.die.symbolic
        questions = self.expected.get(origin, ())
        few = len(questions) > MANY_QUESTIONS and _is_small(pool)
        if few or SORTED in questions or not pool.dice:
            questions = (SORTED,)
        if not questions:
            return self._with_count(JointOdds([[EagerThrow(pool, origin, {})]], [1], 1), at)
        self.costliest.note(pool, questions, self.near)
        columns, weights, total = answers(pool, questions, self.budget)
        self.budget.hold(len(weights) * (300 + 40 * len(questions)))
        rows = zip(*columns, strict=True)
        made = (EagerThrow(pool, origin, dict(zip(questions, row, strict=True))) for row in rows)
        throws = self.budget.paced(made, len(weights), 3 + len(questions))
        return self._with_count(JointOdds([throws], weights, total), at)

    def line(self, _: None, text: Any, name: Any, at: int = 0) -> JointOdds:
        # Imported late, because it loads the notation.
        from oddsbones.rules.odds.lines import begun_line, whole_line

        check_throw_name(name)
        if at < len(self.known):
            return begun_line(text, at, self)
        return self._with_count(self.kept(whole_line(text, self.budget)), at)


def _is_small(pool: Pool) -> bool:
    return multisets(pool.die.sides, pool.dice) < FEW_HANDS


def _question(detail: tuple[str, bool], throw: Any, arguments: tuple[Any, ...]) -> Question:
    name, packed = detail
    return checked_question(
        name, arguments[0] if packed else arguments, checked_throw(throw, name).die
    )
