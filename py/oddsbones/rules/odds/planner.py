"""Turn a function into steps. They are reused by every call, whatever its settings."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import TypeAlias

from oddsbones.rules.code import (
    NEXT,
    NOTHING,
    Assign,
    Expr,
    For,
    Function,
    If,
    Loop,
    Names,
    Stmt,
    target_of,
    variable,
)
from oddsbones.rules.odds.compute import ComputeStep
from oddsbones.rules.odds.flatten import AT, Flattener, RandomAssign
from oddsbones.rules.odds.flow import OddsStep
from oddsbones.rules.odds.hoisting import hoisted
from oddsbones.rules.odds.liveness import (
    NONE_LIVE,
    RESULT,
    LiveSets,
    live_before,
    loop_head,
    then,
    without_idle,
)
from oddsbones.rules.odds.loops import WhileStep
from oddsbones.rules.odds.memoizing import additive_end, memoized
from oddsbones.rules.odds.retrying import RetryStep
from oddsbones.rules.odds.steps import ForStep, IfStep, RandomStep
from oddsbones.rules.program import Program

# A function's steps, and the variables that hold its result. The steps refer to their planner,
# which does not keep them: with no cycle, a rule is freed without the garbage collector.
Plan: TypeAlias = tuple[list[OddsStep], list[str]]


class Planner:
    """With `known`, the steps keep count of the known throws that they have used."""

    def __init__(
        self, program: Program, function: Function, known: bool, fully_shown: Collection[int]
    ) -> None:
        self.program = program
        self.unset = live_before(function.body, NONE_LIVE).difference(function.parameters)
        self.flattener = Flattener(program.numbers, function, self.unset, known, fully_shown)

    def whole(self, function: Function) -> Plan:
        body, whole = function.body, Stmt(function.node, None, function.body)
        if idle := whole.adds - whole.reads - self.unset:
            body = without_idle(body, idle, self.flattener.fresh())
        counts = self.flattener.known and function is not self.program.rule
        outputs = [RESULT, AT] if counts else [RESULT]
        lives = NOTHING, NOTHING, NOTHING, frozenset(outputs)
        return self.plan(self.flattener.block(body), lives), outputs

    def plan(self, block: Sequence[Stmt], lives: LiveSets, looping: bool = False) -> list[OddsStep]:
        """Adjacent statements without dice become one step. When `looping`, some are memoized."""
        stops = self._memoized_steps(block, lives) if looping else {}
        steps: list[OddsStep] = []
        stop = len(block)
        while stop:
            start = stop - 1
            if stop in stops:
                start, step = stops[stop]
            elif block[start].dice:
                step = self._step(block[start], lives)
            else:
                while start and not block[start - 1].dice and start not in stops:
                    start -= 1
                step = ComputeStep(self, block[start:stop], lives)
            steps.append(step)
            stop, lives = start, then(step.before, lives)
        return steps[::-1]

    def _step(self, stmt: Stmt, lives: LiveSets) -> OddsStep:
        if isinstance(stmt, RandomAssign):
            return RandomStep(stmt, lives)
        if isinstance(stmt, If):
            return IfStep(self, stmt, lives)
        if isinstance(stmt, For):
            return ForStep(self, stmt, lives)
        assert isinstance(stmt, Loop)
        before = loop_head(stmt, lives)
        retries = before.isdisjoint(stmt.sets | stmt.adds)
        return (RetryStep if retries else WhileStep)(self, stmt, lives, before)

    def _memoized_steps(
        self, block: Sequence[Stmt], lives: LiveSets
    ) -> dict[int, tuple[int, OddsStep]]:
        """Each memoized stretch of the block, as its start and step, keyed by its end."""
        found: dict[int, tuple[int, OddsStep]] = {}
        if not any(stmt.adds for stmt in block):
            return found
        afters = [lives[NEXT]]
        for stmt in block[:0:-1]:
            afters.append(live_before([stmt], then(afters[-1], lives)))
        afters.reverse()
        start = 0
        while start < len(block):
            stop = additive_end(block, start, afters) if _begins(block, start) else 0
            if stop and (step := memoized(self, block[start:stop], then(afters[stop - 1], lives))):
                found[stop] = start, step
            start = stop if stop in found else start + 1
        return found

    def finer(self, block: Sequence[Stmt], lives: LiveSets) -> list[OddsStep]:
        """The block as smaller steps, or [] if it cannot be split."""
        steps: list[OddsStep] = []
        if len(block) > 1:
            # A loop joins every factor that it reads, so the statements after it stay together.
            stop = next(
                (n for n, s in enumerate(block, 1) if isinstance(s, For | Loop)), len(block)
            )
            pieces = self._apart(block[:stop]) + [[*block[stop:]]] * (stop < len(block))
        else:
            pieces = [[stmt] for stmt in self.flattener.finer(block[0])]
        for piece in reversed(pieces):
            stmt = piece[0]
            branch = isinstance(stmt, If) and stmt.test.atom and stmt.test.text not in self.unset
            branch = branch and len(piece) == 1
            steps.append(self._step(stmt, lives) if branch else ComputeStep(self, piece, lives))
            lives = then(steps[-1].before, lives)
        return steps[::-1]

    def ahead(self, block: Sequence[Stmt], lives: LiveSets, steady: Names) -> list[OddsStep]:
        """Steps for the hoisted expressions and then one for the block, or [] if there are none."""
        first, after = hoisted(block, steady - self.unset, self.flattener.fresh)
        steps: list[OddsStep] = []
        for piece in [after, *([stmt] for stmt in reversed(first))] if first else []:
            steps.append(ComputeStep(self, piece, lives))
            lives = then(steps[-1].before, lives)
        return steps[::-1]

    def _apart(self, block: Sequence[Stmt]) -> list[list[Stmt]]:
        """A piece for each statement, but neighbouring additions stay together, to be convolved."""
        pieces: list[list[Stmt]] = []
        for adding, group in groupby(
            block, lambda stmt: isinstance(stmt, Assign) and bool(stmt.adds)
        ):
            run = list(group)
            whole, sums = Stmt(run[0].node, None, run), list[Stmt]()
            apart = len(whole.adds) == len(run) > 1 and whole.adds.isdisjoint(whole.reads)
            ready = len(run) == len(block) and all(_gain(stmt).atom for stmt in run if adding)
            if not adding or not apart or ready:
                pieces += [[stmt] for stmt in run]
                continue
            for stmt in run:
                assert isinstance(stmt, Assign)
                pieces.append(
                    [Assign(stmt.node, target_of(gain := self.flattener.fresh()), _gain(stmt))]
                )
                total = stmt.value.rebuilt([stmt.value.parts[0], variable(gain)])
                sums.append(Assign(stmt.node, stmt.target, total))
            pieces.append(sums)
        return pieces


def _gain(stmt: Stmt) -> Expr:
    assert isinstance(stmt, Assign)
    return stmt.value.parts[1]


def _begins(block: Sequence[Stmt], start: int) -> bool:
    """Whether it has dice at `start`, or assignments there that lead up to dice."""
    while start + 1 < len(block) and not block[start].dice and block[start].sets:
        start += 1
    return block[start].dice
