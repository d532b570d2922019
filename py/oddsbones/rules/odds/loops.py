"""The step for a `while` with dice in it.

The body runs until no state is left in the loop. If a state recurs, the states are mapped and
solved as an absorbing Markov chain. If there is no end to new states, the least likely are dropped
along the way, and the loop is cut off once the chance of still being in it is tiny.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import log2
from typing import Any

from oddsbones.dice.budget import CallbackError, OverBudgetError
from oddsbones.errors import InputError
from oddsbones.rules.code import BREAK, CONTINUE, RETURN, Loop, Names
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.limits import STALLED_WORK
from oddsbones.rules.odds.flow import BlockPlanner, Flow
from oddsbones.rules.odds.keys import keys_of, numbered, row_keys
from oddsbones.rules.odds.liveness import LiveSets, inside_loop
from oddsbones.rules.odds.retrying import TRAPPED
from oddsbones.rules.odds.state_graph import StateGraph
from oddsbones.rules.odds.states import StateSet, selected
from oddsbones.rules.values import MisuseError, key_of

# The search for an exact answer may take this much work, plus a multiple of the work on turns.
SEARCH_WORK = 120_000
SEARCH_TIMES = 4
MOST_REMEMBERED = 200_000
# The log2 of the chance of being in the loop must fall by this much in each STALLED_WORK.
LEAST_PROGRESS = 0.001
# A factor with more rows than this has its least likely rows dropped.
CROWDED = 100


class WhileStep:
    def __init__(self, planner: BlockPlanner, loop: Loop, lives: LiveSets, before: Names) -> None:
        self.node, self.lives = loop.node, lives
        self.before = before
        self.steps = planner.plan(loop.body, inside_loop(self.before, lives), looping=True)
        self.changing = (loop.sets | loop.adds) & self.before
        self.used = (loop.reads | self.changing) & self.before
        # Variables that are only added to, and that no test or throw in the loop depends on.
        self.counters = self.changing - loop.sets - loop.steers
        self.tag = planner.flattener.fresh()

    def turn(self, states: StateSet, flow: Flow) -> StateSet | None:
        following = flow.collect(CONTINUE, flow.through(self.steps, states))
        flow.context.near = self.node
        return following

    def run(self, states: StateSet, flow: Flow) -> StateSet | None:
        inner = Flow(flow.context)
        _LoopRun(self, inner, states).finish(states.log_chance)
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


class _LoopRun:
    def __init__(self, loop: WhileStep, flow: Flow, states: StateSet) -> None:
        self.loop, self.flow, self.budget = loop, flow, states.budget
        self.states: StateSet | None = states
        self.first_work = self.budget.work
        self.seen: dict[Any, int] = {}
        self.groups: defaultdict[tuple[str, ...], dict[Any, int]] = defaultdict(dict)
        self.graph: StateGraph | None = None
        # Whether the states are known to grow without end. None until that has been tested.
        self.endless: bool | None = None if loop.counters else False

    @property
    def work(self) -> int:
        """The work spent on turns, without that spent on the state graph."""
        return self.budget.work - self.first_work - (self.graph.work if self.graph else 0)

    def finish(self, left: float) -> None:
        """`left` is the logarithm of the chance of being in the loop."""
        cutoff, exits = left + log2(self.flow.context.cutoff), self.flow.exits
        mark, marked, stuck = left, self.budget.work, _Cycle()
        while left >= cutoff:
            if self.states is None or self._solved(SEARCH_WORK + self.work):
                return
            if self.endless:
                self.states = _pruned(self.states, self.loop.changing, cutoff - left)
            latest = exits[BREAK][-1:] + exits[RETURN][-1:]
            self.states = self.loop.turn(self.states, self.flow)
            if self.states is None:
                return
            if latest != exits[BREAK][-1:] + exits[RETURN][-1:]:
                left, stuck = self.states.log_chance, _Cycle()
            elif self.loop.counters and stuck.closes(self._without_counters(self.states)):
                raise MisuseError(TRAPPED)
            # A loop that can never end must be refused soon, even where the work may take long.
            if left < mark - LEAST_PROGRESS:
                mark, marked = left, self.budget.work
            elif self.budget.work - marked > STALLED_WORK:
                raise OverBudgetError("take too long to work out, and the loop may never end")
        cut = [list(state_sets) for state_sets in exits]
        if self.endless or not self._ends_exactly():
            self.flow.exits = cut

    def _ends_exactly(self) -> bool:
        """Past the cutoff, go on for a limited time in case the loop has an exact answer."""
        allowed, shapes = SEARCH_WORK + (1 + SEARCH_TIMES) * self.work, _Cycle()
        try:
            while self.states and not self._solved(allowed):
                endless = (
                    self.endless or self.graph or shapes.closes(self._without_counters(self.states))
                )
                if endless or self.work > allowed or self.budget.late:
                    return False
                self.states = self.loop.turn(self.states, self.flow)
        except (CallbackError, InputError):
            raise
        except FAULTS:  # Such as a number that outgrows the limit, far past the cut.
            return False
        return True

    def _solved(self, allowed: float) -> bool:
        if self.endless or not self.states:
            return False
        if self.graph is None and self._may_repeat(self.states):
            if self._counts_forever(self.states):
                return False
            self.graph = StateGraph(self.loop, self.states, self.flow)
        if self.graph is None:
            if any(len(factor.weights) > CROWDED for factor in self.states.factors):
                self._counts_forever(self.states)
            return False
        self.graph.extend(allowed)
        self.endless = self.graph.counting_forever
        if self.graph.complete:
            self.graph.settle(self.flow)
        return self.graph.complete

    def _counts_forever(self, states: StateSet) -> bool:
        """Whether a turn can change only a state's counters. It is tested once, on two states."""
        if self.endless is None:
            self.endless = any(self._comes_back(states.one_state(pick)) for pick in (max, min))
        return self.endless

    def _comes_back(self, state: StateSet) -> bool:
        if not (following := self.loop.turn(state, Flow(self.flow.context))):
            return False
        counters, fixed = self.loop.counters, state.fixed
        rest, factor = following.take(self.loop.changing)
        rows: Sequence[int] = range(len(factor.weights))
        for name in self.loop.changing - counters:
            keys, before = keys_of(rest.column(factor, name), self.budget), key_of(fixed[name])
            rows = [row for row in rows if keys[row] == before]
        counts = [(rest.column(factor, name), fixed[name]) for name in counters]
        return any(type(c[row]) is int and c[row] != was for c, was in counts for row in rows)

    def _may_repeat(self, states: StateSet) -> bool:
        """Whether a state may have occurred before. It cannot if one factor has only new rows."""
        changing = self.loop.changing
        if names := tuple(sorted(changing.intersection(states.fixed))):
            known = len(self.seen)
            if (
                self.seen.setdefault((names, *[key_of(states.fixed[n]) for n in names]), known)
                == known
            ):
                return False
        for factor in states.touching(changing):
            names = tuple(sorted(factor.columns))
            keys = row_keys([factor.columns[n] for n in names], len(factor.weights), self.budget)
            if (known := len(self.groups[names])) > MOST_REMEMBERED:
                del self.groups[names]
                return False
            if min(numbered(keys, self.groups[names], self.budget)) >= known:
                return False
        return True

    def _without_counters(self, states: StateSet) -> dict[Any, Any]:
        """The states without their counters. If these recur, some states never leave the loop."""
        steering = self.loop.used - self.loop.counters
        shape: dict[Any, Any] = {n: key_of(v) for n, v in states.fixed.items() if n in steering}
        for factor in states.touching(steering):
            names = tuple(sorted(steering.intersection(factor.columns)))
            keys = row_keys([factor.columns[n] for n in names], len(factor.weights), self.budget)
            numbers: dict[Any, int] = {}
            numbered(keys, numbers, self.budget)
            shape[names] = numbers.keys()
        return shape


def _pruned(states: StateSet, changing: Names, spare: float) -> StateSet:
    """Drop the least likely rows. `spare` is the log2 of the share that may be dropped."""
    for factor in states.touching(changing):
        if (rows := len(factor.weights)) > CROWDED:
            least = (sum(factor.weights) >> int(2 - spare)) // rows
            kept = selected(factor.columns, factor.weights, [w > least for w in factor.weights])
            states = states.apart([factor]).put(*kept)
    return states
