"""The step for a `while` with dice in it.

The table goes round until it is empty. If a state comes round again, the states are mapped out
and solved as an absorbing chain. If they grow without end, the loop is cut once little is left.
"""

from collections import defaultdict
from math import log2
from typing import TYPE_CHECKING, Any

from oddsbones.dice.budget import CallbackError, OverBudgetError
from oddsbones.errors import InputError
from oddsbones.rules.code import BREAK, CONTINUE, RETURN, Loop, Names
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.limits import RUN_SECONDS
from oddsbones.rules.odds.flow import Flow
from oddsbones.rules.odds.keys import key_of, row_keys
from oddsbones.rules.odds.liveness import Lives, inside_loop, loop_head
from oddsbones.rules.odds.survey import Survey
from oddsbones.rules.odds.table import Table

if TYPE_CHECKING:
    from oddsbones.rules.odds.planner import Planner

# The work that may go into looking for an exact answer, besides a multiple of the rest.
SEARCH_WORK = 120_000
SEARCH_TIMES = 4


class Looping:
    def __init__(self, planner: "Planner", loop: Loop, lives: Lives) -> None:
        self.node, self.lives = loop.node, lives
        self.before = loop_head(loop, lives)
        self.steps = planner.plan(loop.body, inside_loop(self.before, lives), looping=True)
        self.changing = (loop.sets | loop.adds) & self.before
        self.used = (loop.reads | self.changing) & self.before
        # These only count: the loop goes the same way whatever they hold.
        self.counters = self.changing - loop.sets - loop.steers
        self.tag = planner.flattener.fresh()

    def turn(self, table: Table, flow: Flow) -> Table | None:
        following = flow.collect(CONTINUE, flow.through(self.steps, table))
        flow.chances.near = self.node
        return following

    def run(self, table: Table, flow: Flow) -> Table | None:
        inner = Flow(flow.chances)
        _Run(self, inner, table).finish()
        for returned in inner.exits[RETURN]:
            flow.leave(RETURN, returned)
        return inner.collect(BREAK)


class _Run:
    def __init__(self, loop: Looping, flow: Flow, table: Table) -> None:
        self.loop, self.flow, self.budget = loop, flow, table.budget
        self.table: Table | None = table
        self.faint = table.log_chance + log2(flow.chances.faint)
        self.started, self.first_work = self.budget.elapsed, self.budget.work
        self.seen: defaultdict[tuple[str, ...], set[Any]] = defaultdict(set)
        self.survey: Survey | None = None

    @property
    def work(self) -> int:
        """What going round has cost."""
        return self.budget.work - self.first_work - (self.survey.work if self.survey else 0)

    def finish(self) -> None:
        while self.table and self.table.log_chance >= self.faint:
            if self._solved(SEARCH_WORK + self.work):
                return
            self.table = self.loop.turn(self.table, self.flow)
            self._check_headway()
        if self.table:
            cut = [list(tables) for tables in self.flow.exits]
            if not self._ends_exactly():
                self.flow.exits = cut

    def _check_headway(self) -> None:
        """A loop that can never end must be refused soon, even where the work may take long."""
        ended = any(self.flow.exits) or (self.survey and any(self.survey.flow.exits))
        if not ended and self.budget.elapsed - self.started > RUN_SECONDS:
            raise OverBudgetError("take too long to work out, and the loop may never end")

    def _ends_exactly(self) -> bool:
        """Little is left, but a loop that is bound to end deserves its exact answer."""
        allowed = SEARCH_WORK + (1 + SEARCH_TIMES) * self.work
        shapes = set()
        try:
            while self.table and not self._solved(allowed):
                shape = self._shape(self.table)
                late = self.budget.elapsed > self.budget.seconds * 0.6
                if self.survey or shape in shapes or self.work > allowed or late:
                    return False
                shapes.add(shape)
                self.table = self.loop.turn(self.table, self.flow)
        except (CallbackError, InputError):
            raise
        except FAULTS:  # Such as a number that outgrows the limit, far past the cut.
            return False
        return True

    def _solved(self, allowed: float) -> bool:
        if self.survey is None and self.table and self._may_repeat(self.table):
            self.survey = Survey(self.loop, self.table, self.flow)
        if self.survey is None:
            return False
        self.survey.extend(allowed)
        if self.survey.complete:
            self.survey.settle(self.flow)
        return self.survey.complete

    def _may_repeat(self, table: Table) -> bool:
        """No state repeats while any independent part of them is wholly new."""
        changing = self.loop.changing
        names = tuple(sorted(changing.intersection(table.fixed)))
        if self._all_new(names, [tuple([key_of(table.fixed[name]) for name in names])]) and names:
            return False
        for factor in table.touching(changing):
            names = tuple(sorted(factor.columns))
            keys = row_keys([factor.columns[n] for n in names], len(factor.weights), self.budget)
            if self._all_new(("", *names), keys):
                return False
        return True

    def _all_new(self, names: tuple[str, ...], keys: list[Any]) -> bool:
        seen = self.seen[names]
        new = seen.isdisjoint(keys)
        if len(seen) > 50_000:
            seen.clear()
        seen.update(keys)
        return new

    def _shape(self, table: Table) -> frozenset[Any]:
        """The states without their counters. If these recur, the table will never be empty."""
        steering: Names = self.loop.changing - self.loop.counters
        parts: list[Any] = [(n, key_of(v)) for n, v in table.fixed.items() if n in steering]
        for factor in table.touching(self.loop.used - self.loop.counters):
            names = tuple(sorted(self.loop.used.intersection(factor.columns) - self.loop.counters))
            keys = row_keys([factor.columns[n] for n in names], len(factor.weights), self.budget)
            parts.append((names, hash(frozenset(keys))))
        return frozenset(parts)
