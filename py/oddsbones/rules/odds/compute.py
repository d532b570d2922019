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
from oddsbones.rules.odds.adding import Addition, additions, convolved
from oddsbones.rules.odds.context import Context
from oddsbones.rules.odds.flow import BlockPlanner, Flow, Step
from oddsbones.rules.odds.keys import footprint, numbered, row_keys
from oddsbones.rules.odds.liveness import RESULT, Lives, live_before
from oddsbones.rules.odds.sifting import WEIGHT, sifted, where
from oddsbones.rules.odds.table import UNIT, Factor, Table, joined
from oddsbones.rules.odds.tally import Columns
from oddsbones.rules.values import NUMBERS, MisuseError

# So few rows of a product cost less than taking the statements apart.
FEW_ROWS = 300
# The characters of code to run between two looks at the budget.
BATCH = 6_000
# Code of this size is run once for rows that agree in all that it reads. Among many, half will do.
COSTLY_SIZE = 120
MANY_ROWS = 5_000
# Sifting is for short work: so many characters of code, times the rows.
MOST_SIFTED = 100_000
# Compiling pays for a step that runs more often than this.
SIFTINGS = 20
# A loop, a key, a helper or a line of notation. Only they can take many steps in little code.
MAY_RUN_LONG = re.compile(r"\b(?:for|while|lambda|h\d*_\w+|_span|_most|_doubled)\b")


class Compute:
    def __init__(self, planner: BlockPlanner, block: Sequence[Stmt], lives: Lives) -> None:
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

    def run(self, table: Table, flow: Flow) -> Table | None:
        touched = table.touching(self.reads)
        if not touched:
            exits = self._sifted(table, UNIT, flow.chances)
            return self._sent(exits, table, UNIT, flow) if exits else self._run_once(table, flow)
        if len(touched) > 1:
            if sums := self._additions:
                dead = self.before.union([one.target for one in sums]) - self.lives[NEXT]
                if found := convolved(table, touched, sums, dead):
                    return found
            if prepared := self._prepared(table, touched, flow):
                return flow.through(self._ahead[-1:], prepared)
            if self._worth_splitting(touched) and self._finer:
                return flow.through(self._finer, table)
        rest, factor = table.apart(touched), joined(touched, table.budget)
        exits = self._sifted(rest, factor, flow.chances) or self._exits(rest, factor, flow.chances)
        return self._sent(exits, rest, factor, flow)

    def _sent(
        self, exits: dict[int, Columns], rest: Table, factor: Factor, flow: Flow
    ) -> Table | None:
        """Send the rows on their ways, and give those that go on to the next step."""
        going_on, names = None, (*factor.columns, *self.outputs)
        unchanged = factor.columns.keys().isdisjoint(self.outputs)
        for way, rows in exits.items():
            dead = self.dead[way]
            alive = {name: rows[name] for name in names if name not in dead}
            table = rest.put(
                alive, rows[WEIGHT], dead, unchanged and dead.isdisjoint(factor.columns)
            )
            if way == NEXT:
                going_on = table
            else:
                flow.leave(way, table)
        return going_on

    def _sifted(self, rest: Table, factor: Factor, chances: Context) -> dict[int, Columns] | None:
        """The rows by way, if they can be had without compiling."""
        work = len(factor.weights) * self.size
        if chances.siftings[self] >= SIFTINGS or work > MOST_SIFTED:
            return None
        rows = {**factor.columns, WEIGHT: factor.weights}
        for name in self.inputs:
            rows[name] = column = rest.column(factor, name)
            if not NUMBERS.issuperset(map(type, column)):
                return None
        chances.siftings[self] += 1
        chances.guards.begin()
        rest.budget.spend(len(factor.weights) + work // 30)
        try:
            return sifted(self.block, rows, chances.names)
        except (*NATIVE, MisuseError):
            chances.siftings[self] = SIFTINGS
            return None

    def _exits(self, rest: Table, factor: Factor, chances: Context) -> dict[int, Columns]:
        """The rows by way."""
        results = self._results(rest, factor, chances)
        rows = factor.columns | dict(zip(self.outputs, results, strict=False))
        rows[WEIGHT] = factor.weights
        taken = self.ways if len(self.ways) == 1 else sorted(set(results[-1]))
        if len(taken) == 1:
            return {taken[0]: rows}
        return {way: where(rows, [*map(way.__eq__, results[-1])], self.dead[way]) for way in taken}

    def _run_once(self, table: Table, flow: Flow) -> Table | None:
        """All that it reads is fixed."""
        chances, fixed = flow.chances, table.fixed
        chances.guards.begin()
        held = table.budget.held
        found = FunctionType(self._code, chances.names)(*[fixed[name] for name in self.inputs])
        found = (found,) if self.width == 1 else found
        if table.budget.held > held:
            table.budget.held = held + footprint(found)
        table.budget.spend(self.size // 2)
        way = found[-1] if len(self.ways) > 1 else self.ways[0]
        columns = {name: [value] for name, value in zip(self.outputs, found, strict=False)}
        table = table.put(columns, [1], self.dead[way])
        if way == NEXT:
            return table
        flow.leave(way, table)
        return None

    def _prepared(self, table: Table, touched: list[Factor], flow: Flow) -> Table | None:
        if prod([len(factor.weights) for factor in touched]) <= FEW_ROWS or not self._ahead:
            return None
        try:
            return flow.through(self._ahead[:-1], table)
        except (*NATIVE, MisuseError):  # The rule itself may never come to the part that failed.
            return None

    def _worth_splitting(self, touched: list[Factor]) -> bool:
        first = self.block[0]
        if prod([len(factor.weights) for factor in touched]) > FEW_ROWS:
            return True
        # Factors that are joined stay joined, which matters if the rule goes on.
        if (
            len(self.block) == 1
            and isinstance(first, If)
            and first.test.kind in ("compare", "among")
        ):
            return any(first.test.reads.isdisjoint(factor.columns) for factor in touched)
        return self.ways != [RETURN] and (len(self.block) > 1 or isinstance(first, If))

    @cached_property
    def _finer(self) -> list[Step]:
        return self.planner.finer(self.block, self.lives)

    @cached_property
    def _ahead(self) -> list[Step]:
        return self.planner.ahead(self.block, self.lives, self.reads - self.written)

    @cached_property
    def _additions(self) -> list[Addition]:
        return additions(self.block, self.lives[NEXT])

    def _results(self, rest: Table, factor: Factor, chances: Context) -> list[list[Any]]:
        """A column for each output, and then one for the way out if there are several."""
        rows = len(factor.weights)
        arguments = [rest.column(factor, name) for name in self.inputs]
        costly = self.size >= (COSTLY_SIZE if rows < MANY_ROWS else COSTLY_SIZE // 2)
        if not costly or self.reads.issuperset(factor.columns):
            return self._mapped(arguments, rows, chances)
        # Rows that differ only in other variables need one run between them.
        varying = [column for name, column in factor.columns.items() if name in self.reads]
        keys = row_keys(varying, rows, rest.budget)
        places = numbered(keys, {}, rest.budget)
        sample = dict(zip(places, range(rows), strict=True)).values()
        fewer = [[column[row] for row in sample] for column in arguments]
        results = self._mapped(fewer, len(sample), chances)
        return [list(map(column.__getitem__, places)) for column in results]

    def _mapped(self, arguments: list[list[Any]], rows: int, chances: Context) -> list[list[Any]]:
        function: Callable[..., Any] = FunctionType(self._code, chances.names)
        budget, width = chances.budget, self.width
        budget.room(rows, len(arguments) + 2 * width, 0)
        source = map(function, *arguments)
        columns: list[list[Any]] = [[] for _ in range(width)]
        batch = BATCH // self.size + 1
        left = rows
        while left:  # What a row holds for a while is forgotten only between batches.
            chances.guards.begin()
            held = budget.held
            found = list(islice(source, 1 if chances.guards.long_values else batch))
            left -= len(found)
            parts = [found] if width == 1 else list(zip(*found, strict=True))
            for column, part in zip(columns, parts, strict=True):
                column += part
            if rows > 50 or budget.held > held:
                budget.held = held  # Whatever else the code made is gone.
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
