"""The step for a `while` with dice in it.

The table goes round until it is empty. If a state comes round again, the states are mapped out
and solved as an absorbing chain. If they grow without end, the loop is cut once little is left.
"""

from collections import defaultdict
from math import log2
from typing import TYPE_CHECKING, Any

from oddsbones.dice.budget import CallbackError, OverBudgetError
from oddsbones.errors import InputError
from oddsbones.rules.code import BREAK, CONTINUE, RETURN, Loop
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.limits import RUN_SECONDS
from oddsbones.rules.odds.flow import Flow
from oddsbones.rules.odds.keys import key_of, numbered, row_keys
from oddsbones.rules.odds.liveness import Lives, inside_loop, loop_head
from oddsbones.rules.odds.survey import TRAPPED, Survey
from oddsbones.rules.odds.table import Table
from oddsbones.rules.values import MisuseError

if TYPE_CHECKING:
    from oddsbones.rules.odds.planner import Planner

# The work that may go into looking for an exact answer, besides a multiple of the rest.
SEARCH_WORK = 120_000
SEARCH_TIMES = 4
MOST_REMEMBERED = 200_000
# What is left must fall by this much of a halving, every so often.
HEADWAY = 0.001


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
        _Run(self, inner, table).finish(table.log_chance)
        for returned in inner.exits[RETURN]:
            flow.leave(RETURN, returned)
        return inner.collect(BREAK)


class _Cycle:
    """Spots that a sequence repeats, by comparing with one earlier item: Brent's method."""

    def __init__(self) -> None:
        self.earlier: object = None
        self.count = 0

    def closes(self, item: object) -> bool:
        if item == self.earlier:
            return True
        self.count += 1
        if self.count.bit_count() == 1:
            self.earlier = item
        return False


class _Run:
    def __init__(self, loop: Looping, flow: Flow, table: Table) -> None:
        self.loop, self.flow, self.budget = loop, flow, table.budget
        self.table: Table | None = table
        self.first_work = self.budget.work
        self.seen: dict[Any, int] = {}
        self.groups: defaultdict[tuple[str, ...], dict[Any, int]] = defaultdict(dict)
        self.survey: Survey | None = None

    @property
    def work(self) -> int:
        """What going round has cost."""
        return self.budget.work - self.first_work - (self.survey.work if self.survey else 0)

    def finish(self, left: float) -> None:
        """`left` is the logarithm of the chance of being in the loop."""
        faint, exits = left + log2(self.flow.chances.faint), self.flow.exits
        mark, marked, stuck = left, self.budget.elapsed, _Cycle()
        while left >= faint:
            if self.table is None or self._solved(SEARCH_WORK + self.work):
                return
            latest = exits[BREAK][-1:] + exits[RETURN][-1:]
            self.table = self.loop.turn(self.table, self.flow)
            if self.table is None:
                return
            if latest != exits[BREAK][-1:] + exits[RETURN][-1:]:
                left, stuck = self.table.log_chance, _Cycle()
            elif self.loop.counters and stuck.closes(self._shape(self.table)):
                raise MisuseError(TRAPPED)
            # A loop that can never end must be refused soon, even where the work may take long.
            if left < mark - HEADWAY:
                mark, marked = left, self.budget.elapsed
            elif self.budget.elapsed - marked > RUN_SECONDS:
                raise OverBudgetError("take too long to work out, and the loop may never end")
        cut = [list(tables) for tables in exits]
        if not self._ends_exactly():
            self.flow.exits = cut

    def _ends_exactly(self) -> bool:
        """Little is left, but a loop that is bound to end deserves its exact answer."""
        allowed, shapes = SEARCH_WORK + (1 + SEARCH_TIMES) * self.work, _Cycle()
        try:
            while self.table and not self._solved(allowed):
                endless = self.survey or shapes.closes(self._shape(self.table))
                if endless or self.work > allowed or self.budget.late:
                    return False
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
        if names := tuple(sorted(changing.intersection(table.fixed))):
            known = len(self.seen)
            if (
                self.seen.setdefault((names, *[key_of(table.fixed[n]) for n in names]), known)
                == known
            ):
                return False
        for factor in table.touching(changing):
            names = tuple(sorted(factor.columns))
            keys = row_keys([factor.columns[n] for n in names], len(factor.weights), self.budget)
            if (known := len(self.groups[names])) > MOST_REMEMBERED:
                del self.groups[names]
                return False
            if min(numbered(keys, self.groups[names], self.budget)) >= known:
                return False
        return True

    def _shape(self, table: Table) -> dict[Any, Any]:
        """The states without their counters. If these recur, the table will never be empty."""
        steering = self.loop.used - self.loop.counters
        shape: dict[Any, Any] = {n: key_of(v) for n, v in table.fixed.items() if n in steering}
        for factor in table.touching(steering):
            names = tuple(sorted(steering.intersection(factor.columns)))
            keys = row_keys([factor.columns[n] for n in names], len(factor.weights), self.budget)
            numbers: dict[Any, int] = {}
            numbered(keys, numbers, self.budget)
            shape[names] = numbers.keys()
        return shape
