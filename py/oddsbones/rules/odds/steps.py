"""The steps for a throw, and for an `if` or a `for` with dice in it."""

from collections.abc import Sequence
from functools import cached_property
from operator import not_
from typing import Any

from oddsbones.dice.sums import JointOdds
from oddsbones.rules.code import BREAK, CONTINUE, NEXT, RETURN, Expr, For, If
from oddsbones.rules.guards import NOT_REPEATED
from oddsbones.rules.odds.flatten import RandomAssign
from oddsbones.rules.odds.flow import BlockPlanner, Flow, OddsStep
from oddsbones.rules.odds.liveness import LiveSets, inside_loop, live_before, loop_head
from oddsbones.rules.odds.memoizing import MemoizedStep, every_turn
from oddsbones.rules.odds.states import UNIT, Factor, StateSet, merged, selected, split
from oddsbones.rules.odds.turns import FEWEST_TURNS, RepeatedTurns
from oddsbones.rules.values import SCALARS, MisuseError

# The least work that one turn of a loop with dice takes.
TURN_WORK = 80


def column_of(atom: Expr, rest: StateSet, factor: Factor, flow: Flow) -> list[Any]:
    if atom.kind == "variable":
        return rest.column(factor, atom.text)
    value = atom.detail if atom.kind == "literal" else flow.context.names[atom.text]
    return [value] * len(factor.weights)


class RandomStep:
    """Splits each state by the odds of one `RandomAssign`."""

    def __init__(self, assign: RandomAssign, lives: LiveSets) -> None:
        self.node, self.assign = assign.node, assign
        self.before = lives[NEXT] - assign.sets | assign.reads
        self.dead = (self.before | assign.sets) - lives[NEXT]
        self.source, self.targets = assign.source, assign.targets
        if assign.source == "asked" and assign.targets[1] in self.dead:
            self.source, self.targets = "asked_last", assign.targets[:1]

        # Steps that differ only in their arguments share a cache.
        helper = assign.source in ("call", "ranked")
        self.owner = (
            (assign.detail[0].name, *assign.detail[1:]) if helper else (self.source, assign.detail)
        )

    def run(self, states: StateSet, flow: Flow) -> StateSet | None:
        context, assign = flow.context, self.assign
        rest, factor = states.take(assign.reads) if assign.reads else (states, UNIT)
        arguments = [column_of(part, rest, factor, flow) for part in assign.parts]

        def source(*values: Any) -> JointOdds:
            found: JointOdds = getattr(context, self.source)(assign.detail, *values)
            context.near = self.node
            return found

        return split(
            rest, factor, arguments, source, context.memory[self.owner], self.targets, self.dead
        )


class IfStep:
    def __init__(self, planner: BlockPlanner, stmt: If, lives: LiveSets) -> None:
        self.node, self.test = stmt.node, stmt.test
        self.branches = [planner.plan(block, lives) for block in (stmt.body, stmt.otherwise)]
        starts = [steps[0].before if steps else lives[NEXT] for steps in self.branches]
        self.before = stmt.test.reads.union(*starts)
        self.dead = [self.before - live for live in starts]

    def run(self, states: StateSet, flow: Flow) -> StateSet | None:
        rest, factor = states.take(self.test.reads)
        passing = list(map(bool, column_of(self.test, rest, factor, flow)))
        ends = []
        sides = passing, list(map(not_, passing))
        for wanted, steps, dead in zip(sides, self.branches, self.dead, strict=True):
            if all(wanted):
                return flow.through(steps, states.without(dead))
            if any(wanted):
                start = rest.put(*selected(factor.columns, factor.weights, wanted), dead)
                if end := flow.through(steps, start):
                    ends.append(end)
        return merged(ends)


class ForStep:
    """Where the items differ between states, those still to come are held in a variable."""

    def __init__(self, planner: BlockPlanner, loop: For, lives: LiveSets) -> None:
        self.node, self.planner, self.loop = loop.node, planner, loop
        self.item, self.coming = loop.target.text, planner.flattener.fresh()
        self.after, head = lives[NEXT], loop_head(loop, lives)
        self.head, self.before = head | {self.coming}, head | loop.items.reads
        self.outer, self.lives = lives, inside_loop(self.head, lives)
        self.unused = (self.head | {self.item}) - live_before(loop.body, self.lives)

    @cached_property
    def steps(self) -> list[OddsStep]:
        return self.planner.plan(self.loop.body, self.lives, looping=True)

    @cached_property
    def whole(self) -> MemoizedStep | None:
        return every_turn(self.planner, self.loop, self.lives, self.coming)

    def run(self, states: StateSet, flow: Flow) -> StateSet | None:
        rest, factor = states.take(self.loop.items.reads)
        coming = list(map(sequence, column_of(self.loop.items, rest, factor, flow)))
        states = rest.put(
            factor.columns | {self.coming: coming}, factor.weights, self.before - self.head
        )
        if self.whole and (done := self.whole.attempt(states, flow)):
            return done.without(self.head - self.after)
        inner = Flow(flow.context, flow.exits[RETURN])
        going: StateSet | None = states
        if self.coming in states.fixed:
            if not any(stmt.ways - {CONTINUE} for stmt in self.loop.body):
                states.budget.foresee(len(states.fixed[self.coming]) * TURN_WORK)
            going = self._each(
                states.without(frozenset((self.coming,))), states.fixed[self.coming], inner
            )
            return inner.collect(BREAK, going and going.without(self.head - self.after))
        while going and (going := self._next_item(going, inner)):
            going = self.turn(going, inner)
        return inner.collect(BREAK)

    @cached_property
    def _turns(self) -> RepeatedTurns:
        before, tag = self.head - {self.coming}, self.planner.flattener.fresh()
        return RepeatedTurns(self.loop, self.turn, before, self.outer, tag)

    def _each(self, states: StateSet, items: Sequence[Any], inner: Flow) -> StateSet | None:
        """Run a turn for each item. Once a turn adds no states, the rest may be solved together."""
        alike = self.item in self.unused and self.item not in self.after
        budget, count = states.budget, 0
        for number, item in enumerate(items, 1):
            work = budget.work
            if not (going := self.turn(states.put({self.item: [item]}, [1], self.unused), inner)):
                return None
            states, left = going, len(items) - number
            if (
                alike
                and left >= FEWEST_TURNS
                and count == (count := self._turns.state_count(states)) > 0
            ):
                found = self._turns.all_at_once(states, inner, left, budget.work - work)
                if found is not None:
                    return merged(found)
                alike = False
        return states

    def turn(self, states: StateSet, inner: Flow) -> StateSet | None:
        return inner.collect(CONTINUE, inner.through(self.steps, states))

    def _next_item(self, states: StateSet, inner: Flow) -> StateSet | None:
        rest, factor = states.take(frozenset((self.coming,)))
        columns = factor.columns | {self.coming: rest.column(factor, self.coming)}
        more = list(map(len, columns[self.coming]))
        if not all(more):
            done = selected(columns, factor.weights, list(map(not_, more)))
            inner.leave(BREAK, rest.put(*done, self.head - self.after))
        if not any(more):
            return None
        columns, weights = selected(columns, factor.weights, more)
        coming = columns[self.coming]
        rest.budget.room(len(coming), max(more) // 2, 0)
        columns |= {self.item: [c[0] for c in coming], self.coming: [c[1:] for c in coming]}
        return rest.put(columns, weights, self.unused, distinct=False)


def sequence(items: Any) -> Any:
    if type(items) in SCALARS:
        raise MisuseError(NOT_REPEATED)
    return items if isinstance(items, tuple | range | str) else tuple(items)
