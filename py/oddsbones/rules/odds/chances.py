"""One weighing of a rule: where each kind of `Draw` gets its chances from."""

from collections.abc import Callable, Mapping
from typing import Any

from oddsbones.dice.answers import SORTED, Pool, answers
from oddsbones.dice.budget import Budget
from oddsbones.dice.questions import Die, Question
from oddsbones.dice.sums import Spread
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
from oddsbones.rules.odds.costly import Costliest
from oddsbones.rules.odds.counting import Counting, UnaskedError
from oddsbones.rules.odds.flatten import AT
from oddsbones.rules.odds.flow import Flow
from oddsbones.rules.odds.planner import Plan
from oddsbones.rules.odds.ranking import sliced_total
from oddsbones.rules.odds.recursion import Calls
from oddsbones.rules.odds.steps import sequence
from oddsbones.rules.odds.table import Table
from oddsbones.rules.odds.throws import MANY_QUESTIONS, Seen, Unseen
from oddsbones.rules.program import Program
from oddsbones.rules.values import Deck, Dice

FEW_HANDS = 50_000


class Chances(Context):
    """`lessons` has the questions that each passed-around throw is known to be asked, and for
    a die, those that its throws were asked after they had forgotten the answer.

    When throws are `known`, a source takes how many are used up, and gives the new count.
    A loop is cut when less than the fraction `faint` of it is left, and calls that repeat
    are cut past the depth `deepest`, which is None until some are seen to have no end.
    """

    def __init__(
        self,
        program: Program,
        plan: Callable[[Function, bool, frozenset[int]], Plan],
        budget: Budget,
        known: Known,
        lessons: Mapping[Any, tuple[Question, ...]],
        faint: float,
        deepest: int | None,
    ) -> None:
        super().__init__(program, budget, known, faint)
        self.plan, self.lessons = plan, lessons
        self.functions, self.calls = program.functions, Calls(deepest)
        self.costliest = Costliest()
        # The rolls whose throws show all their faces, even if only one variable holds them.
        shown = [origin for origin, questions in lessons.items() if SORTED in questions]
        self.opened = frozenset(origin[0] for origin in shown if not isinstance(origin, Die))
        self.roots: dict[Pool, Unseen] = {}

    def result(self, function: Function, arguments: Mapping[str, Any]) -> Spread:
        steps, outputs = self.plan(function, bool(self.known), self.opened)
        fixed = {name: arguments.get(name, UNSET) for name in steps[0].before}
        flow = Flow(self)
        flow.through(steps, Table(self.budget, fixed))
        returned = flow.collect(RETURN)
        return returned.spread(outputs) if returned else Spread([[] for _ in outputs], [], 1)

    def call(self, called: Called, *values: Any) -> Spread:
        # A call from inside its own function was checked before that had a body.
        helper = self.functions.get(called.function.name, called.function)
        arguments = dict(zip((*called.names, AT), values, strict=False))
        if called.depth:
            return self.calls.result(self, self.result, helper, arguments, called.depth)
        return self.kept(self.result(helper, arguments))

    def ranked(self, called: Called, items: Any, *values: Any) -> Spread:
        """The sum of a slice of the sorted results of a helper, called once for each item."""
        reverse, start, stop, *arguments = values
        if not (dice := len(sequence(items))):
            return Spread([[0]], [1], 1)
        die = self.call(called, *arguments)
        return self.kept(sliced_total(die, dice, reverse, start, stop, self.budget))

    def _cards(self, count: int, deck: Die, at: int) -> tuple[Pool, int]:
        """Each card that is known is a throw of its own, from the cards that were left."""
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

    def _with_count(self, spread: Spread, at: int) -> Spread:
        if not self.known:
            return spread
        return Spread([*spread.columns, [at] * len(spread.weights)], spread.weights, spread.total)

    def asked_once(
        self, question: str, count: Any, sides: Any, name: Any, arguments: Any, at: int = 0
    ) -> Spread:
        pool, at = self._pool(count, sides, name, at)
        asked = checked_question(question, arguments, pool.die)
        self.costliest.note(pool, (asked,), self.near)
        return self._with_count(answers(pool, (asked,), self.budget), at)

    def unseen(self, roll: int, count: Any, sides: Any, name: Any, at: int = 0) -> Spread:
        pool, at = self._pool(count, sides, name, at)
        every_face = SORTED in self.lessons.get(pool.die, ())
        if every_face and roll not in self.opened and _is_small(pool):
            raise UnaskedError((roll, pool.die.symbolic), SORTED)
        self.costliest.lines.setdefault(pool, self.near.lineno)
        if pool not in self.roots:
            # First it forgets every count, then all but the latest, and then none.
            slips = len(self.lessons.get(pool.die, ()))
            counting = Counting(pool.die, recalls=slips == 1) if slips < 2 else None
            self.roots[pool] = Unseen(pool, (), (), {}, counting)
        return self._with_count(Spread([[self.roots[pool]]], [1], 1), at)

    def asked(self, detail: tuple[str, bool], throw: Unseen, *arguments: Any) -> Spread:
        question = _question(detail, throw, arguments)
        self._note(throw, question)
        return throw.split(question, self.budget)

    def asked_last(self, detail: tuple[str, bool], throw: Unseen, *arguments: Any) -> Spread:
        question = _question(detail, throw, arguments)
        self._note(throw, question)
        return throw.spread(question, self.budget)

    def _note(self, throw: Dice, question: Question) -> None:
        if isinstance(throw, Unseen):
            self.costliest.note(throw.pool, (*throw.questions, question), self.near)

    def seen(self, roll: int, count: Any, sides: Any, name: Any, at: int = 0) -> Spread:
        pool, at = self._pool(count, sides, name, at)
        origin = roll, pool.die.symbolic
        questions = self.lessons.get(origin, ())
        few = len(questions) > MANY_QUESTIONS and _is_small(pool)
        if few or SORTED in questions or not pool.dice:
            questions = (SORTED,)
        if not questions:
            return self._with_count(Spread([[Seen(pool, origin, {})]], [1], 1), at)
        self.costliest.note(pool, questions, self.near)
        columns, weights, total = answers(pool, questions, self.budget)
        self.budget.hold(len(weights) * (300 + 40 * len(questions)))
        rows = zip(*columns, strict=True)
        made = (Seen(pool, origin, dict(zip(questions, row, strict=True))) for row in rows)
        throws = self.budget.paced(made, len(weights), 3 + len(questions))
        return self._with_count(Spread([throws], weights, total), at)

    def line(self, _: None, text: Any, name: Any, at: int = 0) -> Spread:
        from oddsbones.rules.odds.lines import begun_line, whole_line  # It loads the notation.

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
