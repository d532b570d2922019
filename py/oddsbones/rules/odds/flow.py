"""A table flows through steps, and parts of it leave by break, continue and return."""

from collections.abc import Sequence
from typing import Protocol

from oddsbones.rules.code import Names, Stmt
from oddsbones.rules.odds.context import Context
from oddsbones.rules.odds.flatten import Flattener
from oddsbones.rules.odds.liveness import Lives
from oddsbones.rules.odds.table import Table, merged
from oddsbones.rules.program import Program
from oddsbones.rules.source import Node

MOST_WAITING = 200
LARGE_ROWS = 2_000


class Step(Protocol):
    """`before` is what is live as it starts."""

    node: Node
    before: Names

    def run(self, table: Table, flow: "Flow") -> Table | None:
        """What goes on to the next step, if anything does."""


class BlockPlanner(Protocol):
    """What a step needs of `Planner`, to plan the blocks inside it when they first run."""

    program: Program
    flattener: Flattener
    unset: Names

    def plan(self, block: Sequence[Stmt], lives: Lives, looping: bool = False) -> list[Step]: ...

    def finer(self, block: Sequence[Stmt], lives: Lives) -> list[Step]: ...

    def ahead(self, block: Sequence[Stmt], lives: Lives, steady: Names) -> list[Step]: ...


class Flow:
    """`exits` has the tables that have left, by way."""

    __slots__ = ("chances", "exits")

    def __init__(self, chances: Context, returns: list[Table] | None = None) -> None:
        self.chances = chances
        self.exits: list[list[Table]] = [[], [], [], [] if returns is None else returns]

    def through(self, steps: Sequence[Step], table: Table | None) -> Table | None:
        for step in steps:
            if table is None:
                break
            self.chances.near = step.node
            table = step.run(table, self)
        return table

    def leave(self, way: int, table: Table) -> None:
        waiting = self.exits[way]
        waiting.append(table)
        rows = sum([len(factor.weights) for factor in table.factors])
        crowded = rows > LARGE_ROWS or table.total.bit_length() > LARGE_ROWS < 20 * rows
        if (crowded or len(waiting) > MOST_WAITING) and (one := merged(waiting)):
            waiting[:] = [one]

    def collect(self, way: int, table: Table | None = None) -> Table | None:
        """All that has left by a way, together with this table."""
        waiting, self.exits[way] = self.exits[way], []
        return merged([*waiting, table] if table else waiting)
