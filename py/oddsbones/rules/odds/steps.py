"""The steps that throw dice, that choose between blocks with dice, and that go through items."""

from collections.abc import Sequence
from functools import cached_property
from operator import not_
from typing import Any

from oddsbones.dice.sums import Spread
from oddsbones.rules.code import BREAK, CONTINUE, NEXT, RETURN, Expr, For, If
from oddsbones.rules.guards import NOT_REPEATED
from oddsbones.rules.odds.flatten import Draw
from oddsbones.rules.odds.flow import BlockPlanner, Flow, Step
from oddsbones.rules.odds.liveness import Lives, inside_loop, live_before, loop_head
from oddsbones.rules.odds.shortcuts import Shortcut, every_turn
from oddsbones.rules.odds.table import UNIT, Factor, Table, merged, selected, split
from oddsbones.rules.odds.turns import FEWEST_TURNS, Turns
from oddsbones.rules.values import SCALARS, MisuseError

# The least that one turn of a loop with dice takes.
TURN_WORK = 80


def column_of(atom: Expr, rest: Table, factor: Factor, flow: Flow) -> list[Any]:
    if atom.kind == "variable":
        return rest.column(factor, atom.text)
    value = atom.detail if atom.kind == "literal" else flow.chances.names[atom.text]
    return [value] * len(factor.weights)


class Throwing:
    def __init__(self, draw: Draw, lives: Lives) -> None:
        self.node, self.draw = draw.node, draw
        self.before = lives[NEXT] - draw.sets | draw.reads
        self.dead = (self.before | draw.sets) - lives[NEXT]
        self.source, self.targets = draw.source, draw.targets
        if draw.source == "asked" and draw.targets[1] in self.dead:
            self.source, self.targets = "asked_last", draw.targets[:1]

        # Draws that differ only in their arguments remember their spreads together.
        helper = draw.source in ("call", "ranked")
        self.owner = (
            (draw.detail[0].name, *draw.detail[1:]) if helper else (self.source, draw.detail)
        )

    def run(self, table: Table, flow: Flow) -> Table | None:
        chances, draw = flow.chances, self.draw
        rest, factor = table.take(draw.reads) if draw.reads else (table, UNIT)
        arguments = [column_of(part, rest, factor, flow) for part in draw.parts]

        def source(*values: Any) -> Spread:
            found: Spread = getattr(chances, self.source)(draw.detail, *values)
            chances.near = self.node
            return found

        return split(
            rest, factor, arguments, source, chances.memory[self.owner], self.targets, self.dead
        )


class Branching:
    def __init__(self, planner: BlockPlanner, stmt: If, lives: Lives) -> None:
        self.node, self.test = stmt.node, stmt.test
        self.branches = [planner.plan(block, lives) for block in (stmt.body, stmt.otherwise)]
        starts = [steps[0].before if steps else lives[NEXT] for steps in self.branches]
        self.before = stmt.test.reads.union(*starts)
        self.dead = [self.before - live for live in starts]

    def run(self, table: Table, flow: Flow) -> Table | None:
        rest, factor = table.take(self.test.reads)
        passing = list(map(bool, column_of(self.test, rest, factor, flow)))
        ends = []
        sides = passing, list(map(not_, passing))
        for wanted, steps, dead in zip(sides, self.branches, self.dead, strict=True):
            if all(wanted):
                return flow.through(steps, table.without(dead))
            if any(wanted):
                start = rest.put(*selected(factor.columns, factor.weights, wanted), dead)
                if end := flow.through(steps, start):
                    ends.append(end)
        return merged(ends)


class Iterating:
    """A `for`. Where the items differ between states, those still to come are a variable."""

    def __init__(self, planner: BlockPlanner, loop: For, lives: Lives) -> None:
        self.node, self.planner, self.loop = loop.node, planner, loop
        self.item, self.coming = loop.target.text, planner.flattener.fresh()
        self.after, head = lives[NEXT], loop_head(loop, lives)
        self.head, self.before = head | {self.coming}, head | loop.items.reads
        self.outer, self.lives = lives, inside_loop(self.head, lives)
        self.unused = (self.head | {self.item}) - live_before(loop.body, self.lives)

    @cached_property
    def steps(self) -> list[Step]:
        return self.planner.plan(self.loop.body, self.lives, looping=True)

    @cached_property
    def whole(self) -> Shortcut | None:
        return every_turn(self.planner, self.loop, self.lives, self.coming)

    def run(self, table: Table, flow: Flow) -> Table | None:
        rest, factor = table.take(self.loop.items.reads)
        coming = list(map(sequence, column_of(self.loop.items, rest, factor, flow)))
        table = rest.put(
            factor.columns | {self.coming: coming}, factor.weights, self.before - self.head
        )
        if self.whole and (done := self.whole.attempt(table, flow)):
            return done.without(self.head - self.after)
        inner = Flow(flow.chances, flow.exits[RETURN])
        going: Table | None = table
        if self.coming in table.fixed:
            if not any(stmt.ways - {CONTINUE} for stmt in self.loop.body):
                table.budget.foresee(len(table.fixed[self.coming]) * TURN_WORK)
            going = self._each(
                table.without(frozenset((self.coming,))), table.fixed[self.coming], inner
            )
            return inner.collect(BREAK, going and going.without(self.head - self.after))
        while going and (going := self._next_item(going, inner)):
            going = self.turn(going, inner)
        return inner.collect(BREAK)

    @cached_property
    def _turns(self) -> Turns:
        before, tag = self.head - {self.coming}, self.planner.flattener.fresh()
        return Turns(self.loop, self.turn, before, self.outer, tag)

    def _each(self, table: Table, items: Sequence[Any], inner: Flow) -> Table | None:
        """Once a turn brings no more states, the rest may be taken all at once."""
        alike = self.item in self.unused and self.item not in self.after
        budget, states = table.budget, 0
        for number, item in enumerate(items, 1):
            work = budget.work
            if not (going := self.turn(table.put({self.item: [item]}, [1], self.unused), inner)):
                return None
            table, left = going, len(items) - number
            if (
                alike
                and left >= FEWEST_TURNS
                and states == (states := self._turns.states(table)) > 0
            ):
                found = self._turns.all_at_once(table, inner, left, budget.work - work)
                if found is not None:
                    return merged(found)
                alike = False
        return table

    def turn(self, table: Table, inner: Flow) -> Table | None:
        return inner.collect(CONTINUE, inner.through(self.steps, table))

    def _next_item(self, table: Table, inner: Flow) -> Table | None:
        rest, factor = table.take(frozenset((self.coming,)))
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
