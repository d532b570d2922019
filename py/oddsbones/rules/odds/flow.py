"""Run states through a list of steps, and collect those that break, continue or return."""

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
    """One or more statements, run over all states. `before` has the variables live at its start."""

    node: Node
    before: Names

    def run(self, states: StateSet, flow: "Flow") -> StateSet | None:
        """Returns the states that go on to the next step, or None if none do."""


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
    """`exits` has the states that have jumped, indexed by BREAK, CONTINUE or RETURN."""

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
        """Remove the states that jumped by `way`, and return them merged with `states`."""
        waiting, self.exits[way] = self.exits[way], []
        return merged([*waiting, states] if states else waiting)
