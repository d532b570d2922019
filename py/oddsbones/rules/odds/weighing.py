"""Weigh a rule from start to end."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from typing import Any

from oddsbones.dice import Odds, Outcome
from oddsbones.dice.budget import Budget, OverBudgetError, product_work
from oddsbones.dice.questions import Question
from oddsbones.rules.code import Function
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.odds.chances import Chances, Known
from oddsbones.rules.odds.counting import UnaskedError
from oddsbones.rules.odds.flatten import AT
from oddsbones.rules.odds.planner import Plan, Planner
from oddsbones.rules.outcomes import UNFINISHED, outcome_of
from oddsbones.rules.program import Program
from oddsbones.rules.settings import Value

UNFINISHED_ONE_IN = 10**12
# Each loop is cut a little later, so that several of them together still leave less.
FAINT = 0.02 / UNFINISHED_ONE_IN


class Scales:
    """Holds a rule's plans between calls."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.plans: dict[tuple[str, bool], Plan] = {}

    def plan(self, function: Function, known: bool) -> Plan:
        key = function.name, known
        if key not in self.plans:
            self.plans[key] = Planner(self.program, function, known).whole(function)
        return self.plans[key]

    def chances(self, values: Sequence[Value]) -> dict[Outcome, Fraction]:
        weights, total = self.weigh(values, (), budget := Budget())
        each = 5 + 4 * product_work(total.bit_length(), total.bit_length())
        try:
            found = budget.paced(map(Fraction, weights.values(), repeat(total)), len(weights), each)
        except OverBudgetError as error:
            raise self.program.explained(error, self.program.node, weighing=True) from None
        return dict(zip(weights, found, strict=True))

    def weigh(self, values: Sequence[Value], known: Known, budget: Budget) -> Odds:
        rule = self.program.rule
        arguments = dict(zip(rule.parameters, values, strict=True)) | {AT: 0}
        lessons: dict[Any, tuple[Question, ...]] = {}
        faint = FAINT
        while True:
            budget.held = 0
            chances = Chances(self.program, self.plan, budget, known, lessons, faint)
            try:
                [results], weights, total = chances.result(rule, arguments)
                outcomes = budget.paced(map(outcome_of, results), len(results), 3)
                budget.spend(200)
                budget.check()
            except UnaskedError as new:
                lessons[new.origin] = (*lessons.get(new.origin, ()), new.question)
                continue
            except FAULTS as error:
                raise self.program.explained(error, chances.near, weighing=True) from None
            left = total - sum(weights)
            if left * UNFINISHED_ONE_IN < total:
                found = dict(sorted(zip(outcomes, weights, strict=True)))
                return Odds(found | {UNFINISHED: left} if left else found, total)
            faint *= total / (left * UNFINISHED_ONE_IN) / 10
