"""The entry point for a rule's odds. It repeats the evaluation until one is exact enough."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import repeat
from math import log
from typing import Any

from oddsbones.dice import Odds, Outcome
from oddsbones.dice.budget import Budget, OverBudgetError, product_work
from oddsbones.dice.questions import Question
from oddsbones.dice.sums import JointOdds
from oddsbones.dice.throws import Known
from oddsbones.rules.code import Function
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.limits import MAX_CALL_DEPTH
from oddsbones.rules.odds.cost_advice import GENERAL
from oddsbones.rules.odds.counting import UnexpectedQuestionError
from oddsbones.rules.odds.evaluation import Evaluation
from oddsbones.rules.odds.flatten import AT
from oddsbones.rules.odds.planner import Plan, Planner
from oddsbones.rules.odds.recursion import EndlessError
from oddsbones.rules.outcomes import UNFINISHED, outcome_of
from oddsbones.rules.program import Program
from oddsbones.rules.runtime import TOO_MANY_CALLS
from oddsbones.rules.settings import Value
from oddsbones.rules.values import MisuseError

UNFINISHED_ONE_IN = 10**12
# Each loop's cutoff is lower than the limit, so that several loops together stay under it.
CUTOFF = 0.02 / UNFINISHED_ONE_IN
FIRST_DEPTH = 8


class OddsEngine:
    """Works out the odds of a rule with no choices, and keeps its plans between calls."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.plans: dict[tuple[str, bool, frozenset[int]], Plan] = {}

    def plan(self, function: Function, known: bool, fully_shown: frozenset[int]) -> Plan:
        key = function.name, known, fully_shown
        if key not in self.plans:
            self.plans[key] = Planner(self.program, function, known, fully_shown).whole(function)
        return self.plans[key]

    def fractions(self, odds: Odds, budget: Budget) -> dict[Outcome, Fraction]:
        weights, total = odds
        each = 5 + 4 * product_work(total.bit_length(), total.bit_length())
        try:
            found = budget.paced(map(Fraction, weights.values(), repeat(total)), len(weights), each)
        except OverBudgetError as error:
            raise self.program.explained(error, self.program.node, GENERAL) from None
        return dict(zip(weights, found, strict=True))

    def weigh(self, values: Sequence[Value], known: Known, budget: Budget) -> Odds:
        rule = self.program.rule
        arguments = dict(zip(rule.parameters, values, strict=True))
        [results], weights, total = self.results(rule, arguments, known, budget)
        try:
            outcomes = budget.paced(map(outcome_of, results), len(results), 3)
        except FAULTS as error:
            raise self.program.explained(error, rule.node, GENERAL) from None
        found, left = dict(sorted(zip(outcomes, weights, strict=True))), total - sum(weights)
        return Odds(found | {UNFINISHED: left} if left else found, total)

    def results(
        self, function: Function, arguments: Mapping[str, Any], known: Known, budget: Budget
    ) -> JointOdds:
        """The odds of what a function returns. The weights leave out whatever was cut off."""
        arguments, held = {**arguments, AT: 0}, budget.held
        expected: dict[Any, tuple[Question, ...]] = {}
        cutoff, deepest = CUTOFF, None
        while True:
            budget.held = held
            evaluation = Evaluation(
                self.program, self.plan, budget, known, expected, cutoff, deepest
            )
            try:
                found = evaluation.result(function, arguments)
                budget.spend(200)
                budget.check()
            except UnexpectedQuestionError as new:
                expected[new.origin] = (*expected.get(new.origin, ()), new.question)
                continue
            except EndlessError:
                deepest = FIRST_DEPTH
                continue
            except FAULTS as error:
                raise self.program.explained(
                    error, evaluation.near, evaluation.costliest.advice()
                ) from None
            total, left = found.total, found.total - sum(found.weights)
            if left * UNFINISHED_ONE_IN < total:
                budget.held = held
                return found
            if not (cut := evaluation.calls.cut):
                cutoff *= total / (left * UNFINISHED_ONE_IN) / 10
            elif deepest is None or deepest == MAX_CALL_DEPTH:
                raise self.program.explained(MisuseError(TOO_MANY_CALLS), cut)
            else:
                cutoff, deepest = cutoff / 10, _deeper(deepest, log(left) - log(total))


def _deeper(depth: int, left: float) -> int:
    """A depth that should cut off little enough. `left` is the log of what `depth` cut off."""
    needed = depth * log(UNFINISHED_ONE_IN) / max(-left, 1e-9)
    return int(min(needed + 2, 3 * depth, MAX_CALL_DEPTH))
