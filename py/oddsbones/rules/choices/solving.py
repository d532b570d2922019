"""The odds of a rule that has choices or rerolls, from its start or from any point in its play."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from types import CodeType
from typing import Any

from oddsbones.dice import Odds, Outcome
from oddsbones.dice.budget import Budget
from oddsbones.dice.decisions import OptimalPlay, best_play, ends_from
from oddsbones.dice.sums import JointOdds
from oddsbones.dice.throws import Known
from oddsbones.playing import Answer
from oddsbones.rules.choices.exploring import KNOWN, Explorer, holds_a_throw
from oddsbones.rules.choices.merged_throws import (
    ExpectedQuestions,
    FacesDifferError,
    Kinds,
    MergedThrows,
)
from oddsbones.rules.choices.outlining import Outliner, choosing_functions
from oddsbones.rules.choices.segments import Segments, Stop
from oddsbones.rules.choices.trace import PartialThrow, Trace, trace_of
from oddsbones.rules.code import Function
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.goals import Payoff
from oddsbones.rules.odds.engine import OddsEngine
from oddsbones.rules.outcomes import UNFINISHED, outcome_of
from oddsbones.rules.program import Program
from oddsbones.rules.settings import Value
from oddsbones.rules.values import MisuseError

CHEAPER = (
    "Every state of play is weighed, so a loop of choices needs a cap, as in "
    'while total < 100 and may("Go on"). Fewer dice, options or running totals help too.'
)
NEVER_ENDS = "This never comes to an end, however it is played. Make sure that a return is reached."


class Solver:
    """Holds a rule's compiled segments between calls."""

    def __init__(self, program: Program, engine: OddsEngine) -> None:
        self.program, self.engine = program, engine
        self.choosing = choosing_functions(program.functions)
        self.stops: list[Stop] = []
        self.compiled: dict[tuple[str, bool], tuple[Segments, CodeType]] = {}

    def segments(self, function: Function, retraced: bool) -> tuple[Segments, CodeType]:
        key, numbers = (function.name, retraced), self.program.numbers
        if key not in self.compiled:
            if function.name in self.choosing:
                function = function._replace(body=Outliner(function, self.choosing, numbers).body)
            found = Segments(function, numbers, self.stops, retraced)
            self.compiled[key] = found, self.program.compiled(found.code)
        return self.compiled[key]

    def delegated(
        self, function: Function, arguments: dict[str, Any], budget: Budget
    ) -> JointOdds | None:
        """The odds of a call from `OddsEngine`. None if it has a choice, or takes or gives a throw.

        The two engines represent throws differently, so they cannot pass one between them.
        """
        if function.name in self.choosing or holds_a_throw(arguments.values()):
            return None
        found = self.engine.results(function, arguments, (), budget)
        return None if holds_a_throw(found.columns[0]) else found

    def odds(
        self,
        values: Sequence[Value],
        known: Known,
        answers: Sequence[Answer],
        payoff: Payoff | None,
        budget: Budget,
    ) -> Odds:
        """With no `payoff`, every choice is left at its first option."""
        trace = trace_of(self.program, values, known, answers, budget)
        explorer, start, solution = self._solved(values, trace, payoff, budget, bool(payoff))
        try:
            ends = ends_from(explorer.chain, solution, start, budget)
        except FAULTS as error:
            raise self.program.explained(error, self.program.node, CHEAPER) from None
        total = lcm(*[bottom for _, bottom in ends.values()])
        weights: dict[Outcome, int] = {}
        for state, (top, bottom) in ends.items():
            outcome = outcome_of(explorer.ends[state]) if state in explorer.ends else UNFINISHED
            weights[outcome] = weights.get(outcome, 0) + top * (total // bottom)
        return Odds(dict(sorted(weights.items())), total)

    def advice(
        self,
        values: Sequence[Value],
        known: Known,
        answers: Sequence[Answer],
        payoff: Payoff,
        budget: Budget,
        best: bool,
    ) -> list[tuple[Answer, Fraction]]:
        """Each option of the choice that waits, with its mean payoff."""
        trace = trace_of(self.program, values, known, answers, budget)
        if trace.choice is None:
            return []
        explorer, _, solution = self._solved(values, trace, payoff, budget, best, advising=True)
        thrown = trace.thrown if trace.choice.kind == "reroll" else None
        return [
            (
                _positions(explorer.pools, thrown, option[1]) if thrown else option,
                Fraction(*solution.values[state]),
            )
            for option, state in explorer.options
        ]

    def _solved(
        self,
        values: Sequence[Value],
        trace: Trace,
        payoff: Payoff | None,
        budget: Budget,
        best: bool,
        advising: bool = False,
    ) -> tuple[Explorer, int, OptimalPlay]:
        expected: ExpectedQuestions = {}
        while True:
            budget.held = 0
            explorer = Explorer(self, expected, trace.values, budget, best)
            try:
                start = explorer.explore(values, advising)
                explorer.near = self.program.node
                if best and not explorer.ends:
                    raise MisuseError(NEVER_ENDS)
                ends = explorer.ends.items() if payoff else ()
                payoffs = {s: payoff(outcome_of(r)).as_integer_ratio() for s, r in ends if payoff}
                solution = best_play(explorer.chain, payoffs, budget)
                budget.check()
                return explorer, start, solution
            except FacesDifferError:
                continue
            except FAULTS as error:
                raise self.program.explained(error, explorer.near, CHEAPER) from None


def _positions(pools: MergedThrows, thrown: PartialThrow, rerolled: Kinds) -> tuple[int, ...]:
    """The positions of the dice to reroll. Among dice of one kind, the lowest are picked."""
    left, found = [*rerolled], []
    for at, (die, face) in sorted(enumerate(thrown.dice), key=lambda pair: pair[1][1]):
        if (kind := pools.by_face((KNOWN, die, False))[face]) in left:
            left.remove(kind)
            found.append(at)
    return tuple(sorted(found))
