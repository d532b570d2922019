"""The step that runs statements without dice: compiled once, and mapped over a factor's rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import prod
from types import CodeType, FunctionType
from typing import Any

from oddsbones.rules.code import (
    NEXT,
    NOTHING,
    RETURN,
    For,
    If,
    Jump,
    Line,
    Loop,
    Stmt,
    falls_through,
    lines,
)
from oddsbones.rules.faults import NATIVE
from oddsbones.rules.odds.columnwise import WEIGHT, run_columnwise, where
from oddsbones.rules.odds.context import Context
from oddsbones.rules.odds.convolution import Addition, additions, convolved
from oddsbones.rules.odds.flow import BlockPlanner, Flow, OddsStep
from oddsbones.rules.odds.keys import footprint, numbered, row_keys
from oddsbones.rules.odds.liveness import RESULT, LiveSets, live_before
from oddsbones.rules.odds.merging import Columns
from oddsbones.rules.odds.states import UNIT, Factor, StateSet, joined
from oddsbones.rules.values import NUMBERS, MisuseError

# Joining factors into this many rows costs less than splitting the statements into smaller steps.
FEW_ROWS = 300
# The characters of code to run between two checks of the budget.
BATCH = 6_000
# Code of this many characters runs only once for rows that agree in every variable that it reads.
# From MANY_ROWS on, half the size is enough.
COSTLY_SIZE = 120
MANY_ROWS = 5_000
# The limit for running without compiling, in characters of code times rows.
MOST_COLUMNWISE_WORK = 100_000
# Compiling pays for a step that runs more often than this.
MOST_UNCOMPILED_RUNS = 20
# Matches a loop, a key function, a helper or a line of notation: short code that can run for long.
MAY_RUN_LONG = re.compile(r"\b(?:for|while|lambda|h\d*_\w+|_span|_most|_doubled)\b")


class ComputeStep:
    """Runs statements without dice, by the cheapest method that suits the states."""

    def __init__(self, planner: BlockPlanner, block: Sequence[Stmt], lives: LiveSets) -> None:
        self.planner, self.block, self.lives = planner, block, lives
        whole = block[0] if len(block) == 1 else Stmt(block[0].node, None, block)
        self.node, self.size = whole.node, whole.size
        self.ways = sorted(whole.ways | {NEXT} if falls_through(block) else whole.ways)
        self.before = live_before(block, lives)
        written = whole.sets | whole.adds
        if RETURN in whole.ways:
            written |= {RESULT}
        self.written = written
        self.reads = self.before & (whole.reads | written)
        self.inputs = sorted(self.reads)
        outputs = written & NOTHING.union(*map(lives.__getitem__, self.ways))
        self.outputs, held = sorted(outputs), self.before | outputs
        self.width = len(outputs) + (len(self.ways) > 1)
        self.dead = {way: held - lives[way] for way in self.ways}

    def run(self, states: StateSet, flow: Flow) -> StateSet | None:
        touched = states.touching(self.reads)
        if not touched:
            exits = self._columnwise(states, UNIT, flow.context)
            return self._sent(exits, states, UNIT, flow) if exits else self._run_once(states, flow)
        if len(touched) > 1:
            if sums := self._additions:
                dead = self.before.union([one.target for one in sums]) - self.lives[NEXT]
                if found := convolved(states, touched, sums, dead):
                    return found
            if prepared := self._prepared(states, touched, flow):
                return flow.through(self._ahead[-1:], prepared)
            if self._worth_splitting(touched) and self._finer:
                return flow.through(self._finer, states)
        rest, factor = states.apart(touched), joined(touched, states.budget)
        exits = self._columnwise(rest, factor, flow.context) or self._exits(
            rest, factor, flow.context
        )
        return self._sent(exits, rest, factor, flow)

    def _sent(
        self, exits: dict[int, Columns], rest: StateSet, factor: Factor, flow: Flow
    ) -> StateSet | None:
        """Hand the rows that jump to `flow`, and return those that go on to the next step."""
        going_on, names = None, (*factor.columns, *self.outputs)
        unchanged = factor.columns.keys().isdisjoint(self.outputs)
        for way, rows in exits.items():
            dead = self.dead[way]
            alive = {name: rows[name] for name in names if name not in dead}
            states = rest.put(
                alive, rows[WEIGHT], dead, unchanged and dead.isdisjoint(factor.columns)
            )
            if way == NEXT:
                going_on = states
            else:
                flow.leave(way, states)
        return going_on

    def _columnwise(
        self, rest: StateSet, factor: Factor, context: Context
    ) -> dict[int, Columns] | None:
        """The rows for each way out, or None if the block must be compiled to find them."""
        work = len(factor.weights) * self.size
        if context.uncompiled_runs[self] >= MOST_UNCOMPILED_RUNS or work > MOST_COLUMNWISE_WORK:
            return None
        rows = {**factor.columns, WEIGHT: factor.weights}
        for name in self.inputs:
            rows[name] = column = rest.column(factor, name)
            if not NUMBERS.issuperset(map(type, column)):
                return None
        context.uncompiled_runs[self] += 1
        context.guards.begin()
        rest.budget.spend(len(factor.weights) + work // 30)
        try:
            return run_columnwise(self.block, rows, context.names)
        except (*NATIVE, MisuseError):
            context.uncompiled_runs[self] = MOST_UNCOMPILED_RUNS
            return None

    def _exits(self, rest: StateSet, factor: Factor, context: Context) -> dict[int, Columns]:
        """The rows for each way out, found by running the compiled block."""
        results = self._results(rest, factor, context)
        rows = factor.columns | dict(zip(self.outputs, results, strict=False))
        rows[WEIGHT] = factor.weights
        taken = self.ways if len(self.ways) == 1 else sorted(set(results[-1]))
        if len(taken) == 1:
            return {taken[0]: rows}
        return {way: where(rows, [*map(way.__eq__, results[-1])], self.dead[way]) for way in taken}

    def _run_once(self, states: StateSet, flow: Flow) -> StateSet | None:
        """Run the block once, because every variable that it reads has one value in all states."""
        context, fixed = flow.context, states.fixed
        context.guards.begin()
        held = states.budget.held
        found = FunctionType(self._code, context.names)(*[fixed[name] for name in self.inputs])
        found = (found,) if self.width == 1 else found
        if states.budget.held > held:
            states.budget.held = held + footprint(found)
        states.budget.spend(self.size // 2)
        way = found[-1] if len(self.ways) > 1 else self.ways[0]
        columns = {name: [value] for name, value in zip(self.outputs, found, strict=False)}
        states = states.put(columns, [1], self.dead[way])
        if way == NEXT:
            return states
        flow.leave(way, states)
        return None

    def _prepared(self, states: StateSet, touched: list[Factor], flow: Flow) -> StateSet | None:
        if prod([len(factor.weights) for factor in touched]) <= FEW_ROWS or not self._ahead:
            return None
        try:
            return flow.through(self._ahead[:-1], states)
        except (*NATIVE, MisuseError):  # The rule may never evaluate the hoisted part that failed.
            return None

    def _worth_splitting(self, touched: list[Factor]) -> bool:
        first = self.block[0]
        if prod([len(factor.weights) for factor in touched]) > FEW_ROWS:
            return True
        # Joined factors are never separated again, so a join also slows the later steps.
        if (
            len(self.block) == 1
            and isinstance(first, If)
            and first.test.kind in ("compare", "among")
        ):
            return any(first.test.reads.isdisjoint(factor.columns) for factor in touched)
        return self.ways != [RETURN] and (len(self.block) > 1 or isinstance(first, If))

    @cached_property
    def _finer(self) -> list[OddsStep]:
        return self.planner.finer(self.block, self.lives)

    @cached_property
    def _ahead(self) -> list[OddsStep]:
        return self.planner.ahead(self.block, self.lives, self.reads - self.written)

    @cached_property
    def _additions(self) -> list[Addition]:
        return additions(self.block, self.lives[NEXT])

    def _results(self, rest: StateSet, factor: Factor, context: Context) -> list[list[Any]]:
        """A column for each output, and then one for the way out if there are several."""
        rows = len(factor.weights)
        arguments = [rest.column(factor, name) for name in self.inputs]
        costly = self.size >= (COSTLY_SIZE if rows < MANY_ROWS else COSTLY_SIZE // 2)
        if not costly or self.reads.issuperset(factor.columns):
            return self._mapped(arguments, rows, context)
        # Rows that differ only in variables that the block does not read share one run.
        varying = [column for name, column in factor.columns.items() if name in self.reads]
        keys = row_keys(varying, rows, rest.budget)
        indices = numbered(keys, {}, rest.budget)
        sample = dict(zip(indices, range(rows), strict=True)).values()
        fewer = [[column[row] for row in sample] for column in arguments]
        results = self._mapped(fewer, len(sample), context)
        return [list(map(column.__getitem__, indices)) for column in results]

    def _mapped(self, arguments: list[list[Any]], rows: int, context: Context) -> list[list[Any]]:
        function: Callable[..., Any] = FunctionType(self._code, context.names)
        budget, width = context.budget, self.width
        budget.room(rows, len(arguments) + 2 * width, 0)
        source = map(function, *arguments)
        columns: list[list[Any]] = [[] for _ in range(width)]
        batch = BATCH // self.size + 1
        left = rows
        while left:  # Temporary memory is released from the budget only between batches.
            context.guards.begin()
            held = budget.held
            found = list(islice(source, 1 if context.guards.long_values else batch))
            left -= len(found)
            parts = [found] if width == 1 else list(zip(*found, strict=True))
            for column, part in zip(columns, parts, strict=True):
                column += part
            if rows > 50 or budget.held > held:
                budget.held = held  # The code's temporary values have been freed.
                budget.hold(sum(map(footprint, parts)))
            budget.spend(len(found) * (1 + self.size // 30))
        return columns

    @cached_property
    def _code(self) -> CodeType:
        module = self.planner.program.compiled(self._lines())
        return next(code for code in module.co_consts if isinstance(code, CodeType))

    def _lines(self) -> Iterator[Line]:
        node, unset = self.node, self.planner.unset & self.reads
        yield f"def f({', '.join(self.inputs)}):", node
        if any(isinstance(stmt, For | Loop | If) for stmt in self.block):
            yield " _taken = 0", node
        for name in unset:
            yield f" if {name} is _unset: del {name}", node
        if len(self.ways) > 1 and (blank := set(self.outputs) - self.reads - {RESULT}):
            yield f" {' = '.join(blank)} = None", node

        def leave(jump: Jump) -> str:
            given = {name: f"_locals().get({name!r}, _unset)" for name in unset}
            given[RESULT] = jump.value.text if jump.value else "None"
            values = [given.get(name, name) for name in self.outputs]
            return f"return ({', '.join(values + [str(jump.way)] * (len(self.ways) > 1))})"

        body = [*lines(self.block, leave)]
        if any(MAY_RUN_LONG.search(text) for text, _ in body):
            yield " _begin()", node  # Each row may take as many steps as a play.
        yield from body
        if NEXT in self.ways:
            yield " " + leave(Jump(node, NEXT)), node
