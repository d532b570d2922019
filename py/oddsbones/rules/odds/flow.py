"""A table flows through steps, and parts of it leave by break, continue and return."""

from collections.abc import Sequence
from typing import Protocol

from oddsbones.rules.code import Names, Stmt
from oddsbones.rules.odds.context import Context
from oddsbones.rules.odds.flatten import Flattener
from oddsbones.rules.odds.liveness import LiveSets
from oddsbones.rules.odds.states import StateSet, merged
from oddsbones.rules.program import Program
from oddsbones.rules.source import Node

MOST_WAITING = 200
LARGE_ROWS = 2_000


class OddsStep(Protocol):
    """`before` is what is live as it starts."""

    node: Node
    before: Names

    def run(self, states: StateSet, flow: "Flow") -> StateSet | None:
        """What goes on to the next step, if anything does."""


class BlockPlanner(Protocol):
    """What a step needs of `Planner`, to plan the blocks inside it when they first run."""

    program: Program
    flattener: Flattener
    unset: Names

    def plan(
        self, block: Sequence[Stmt], lives: LiveSets, looping: bool = False
    ) -> list[OddsStep]: ...

    def finer(self, block: Sequence[Stmt], lives: LiveSets) -> list[OddsStep]: ...

    def ahead(self, block: Sequence[Stmt], lives: LiveSets, steady: Names) -> list[OddsStep]: ...


class Flow:
    """`exits` has the tables that have left, by way."""

    __slots__ = ("context", "exits")

    def __init__(self, context: Context, returns: list[StateSet] | None = None) -> None:
        self.context = context
        self.exits: list[list[StateSet]] = [[], [], [], [] if returns is None else returns]

    def through(self, steps: Sequence[OddsStep], states: StateSet | None) -> StateSet | None:
        for step in steps:
            if states is None:
                break
            self.context.near = step.node
            states = step.run(states, self)
        return states

    def leave(self, way: int, states: StateSet) -> None:
        waiting = self.exits[way]
        waiting.append(states)
        rows = sum([len(factor.weights) for factor in states.factors])
        crowded = rows > LARGE_ROWS or states.total.bit_length() > LARGE_ROWS < 20 * rows
        if (crowded or len(waiting) > MOST_WAITING) and (one := merged(waiting)):
            waiting[:] = [one]

    def collect(self, way: int, states: StateSet | None = None) -> StateSet | None:
        """All that has left by a way, together with this table."""
        waiting, self.exits[way] = self.exits[way], []
        return merged([*waiting, states] if states else waiting)
