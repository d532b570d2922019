"""Cache the odds of what a stretch of a loop's body adds to its variables.

A round of a fight depends on the armies only through, say, `min(attackers, 3)`. So the stretch is
evaluated once for each value of such inputs, with the variables that it adds to starting from 0.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from oddsbones.dice.budget import CallbackError, OverBudgetError
from oddsbones.dice.sums import JointOdds, repeated
from oddsbones.errors import InputError
from oddsbones.rules.code import (
    NEXT,
    NOTHING,
    Assign,
    Expr,
    For,
    If,
    Jump,
    Loop,
    Names,
    Stmt,
    plus,
    target_of,
    variable,
)
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.odds.flatten import AT, RandomAssign
from oddsbones.rules.odds.flow import BlockPlanner, Flow, OddsStep
from oddsbones.rules.odds.keys import numbered, row_keys, whole_numbers
from oddsbones.rules.odds.liveness import NONE_LIVE, LiveSets, live_before, then
from oddsbones.rules.odds.states import StateSet, split
from oddsbones.rules.values import NUMBERS

# Evaluating a stretch for one new input costs about as much as running it on this many rows.
ROWS_PER_WEIGHING = 8


class _ReadAfterAddError(Exception):
    """The stretch reads a variable after adding to it."""


class _Rewriter:
    """Replaces each largest subexpression that is known before the stretch with an input."""

    def __init__(self, planner: BlockPlanner, sums: Names, own: Names) -> None:
        self.fresh, self.sums = planner.flattener.fresh, sums
        self.changed = set(own)
        self.inputs: dict[str, tuple[str, Expr]] = {}

    def expr(self, expr: Expr) -> Expr:
        if not expr.reads or (expr.atom and self.sums.isdisjoint(expr.reads)):
            return expr
        if self.changed.isdisjoint(expr.reads) and expr.form != expr.detail:
            if expr.text not in self.inputs:
                self.inputs[expr.text] = self.fresh(), expr
            return variable(self.inputs[expr.text][0])
        if expr.parts:
            return expr.rebuilt([self.expr(part) for part in expr.parts])
        if not self.sums.isdisjoint(expr.reads):
            raise _ReadAfterAddError
        return expr

    def block(self, block: Sequence[Stmt]) -> list[Stmt]:
        return [self.stmt(stmt) for stmt in block]

    def stmt(self, stmt: Stmt) -> Stmt:
        node = stmt.node
        if isinstance(stmt, RandomAssign):
            return RandomAssign(
                node, stmt.targets, stmt.source, [*map(self.expr, stmt.parts)], stmt.detail
            )
        if isinstance(stmt, Assign):
            parts = stmt.value.parts
            value = stmt.value.rebuilt([parts[0], self.expr(parts[1])]) if stmt.adds else None
            rewritten = Assign(node, stmt.target, value or self.expr(stmt.value))
            self.changed |= stmt.adds
            return rewritten
        if isinstance(stmt, If):
            test, before = self.expr(stmt.test), set(self.changed)
            body = self.block(stmt.body)
            self.changed = before
            otherwise = self.block(stmt.otherwise)
            self.changed |= stmt.adds
            return If(node, test, body, otherwise)
        if isinstance(stmt, For):
            items = self.expr(stmt.items)
            self.changed |= stmt.adds
            return For(node, stmt.target, items, self.block(stmt.body))
        if isinstance(stmt, Loop):
            self.changed |= stmt.adds
            return Loop(node, self.block(stmt.body))
        assert isinstance(stmt, Jump)
        return stmt


def additive_end(block: Sequence[Stmt], start: int, afters: Sequence[Names]) -> int:
    """The end of the shortest stretch from `start` whose only lasting effect is to add, or 0."""
    own = NOTHING
    for stop in range(start, len(block)):
        if block[stop].ways:
            break
        own |= block[stop].sets
        if own & afters[stop] <= {AT}:
            return stop + 1
    return 0


def memoized(
    planner: BlockPlanner, block: Sequence[Stmt], lives: LiveSets, turns: str = ""
) -> "MemoizedStep | None":
    """A step for the block, or None if the block does more than add to variables.

    With `turns`, the step stands for one run of the block for each item in that variable.
    """
    whole = Stmt(block[0].node, None, block)
    own, sums = whole.sets - {AT}, whole.adds - whole.sets
    if whole.ways or not own.isdisjoint(lives[NEXT] | live_before(block, NONE_LIVE)):
        return None
    if not sums or (turns and not sums.isdisjoint(whole.reads)):
        return None
    rewriter = _Rewriter(planner, sums, own)
    try:
        stretch = rewriter.block(block)
    except _ReadAfterAddError:
        return None
    inputs = [Assign(whole.node, target_of(name), expr) for name, expr in rewriter.inputs.values()]
    return MemoizedStep(planner, block, lives, inputs, stretch, sums, turns)


class MemoizedStep:
    """Adds cached odds of gains to the variables in `sums`, in place of running the block."""

    def __init__(
        self,
        planner: BlockPlanner,
        block: Sequence[Stmt],
        lives: LiveSets,
        inputs: Sequence[Stmt],
        stretch: Sequence[Stmt],
        sums: Names,
        turns: str,
    ) -> None:
        self.planner, self.block, self.lives, self.turns = planner, block, lives, turns
        self.node = node = block[0].node
        self.before = live_before(block, lives)
        self.sums = sorted(sums)
        self.stretch = planner.plan(stretch, then(sums, NONE_LIVE))
        self.inputs = sorted(self.stretch[0].before - sums)
        self.reads = frozenset([*self.inputs, turns] if turns else self.inputs)
        self.prepare = planner.plan(inputs, then(self.before | self.reads, lives))
        self.gains = [planner.flattener.fresh() for _ in sums]
        adding = [
            Assign(node, target_of(name), plus(variable(name), variable(gain, small=True)))
            for name, gain in zip(self.sums, self.gains, strict=True)
        ]
        self.add = planner.plan(adding, lives)
        self.dead = (self.before | self.reads) - self.add[0].before

    @cached_property
    def _long_way(self) -> list[OddsStep]:
        return self.planner.plan(self.block, self.lives)

    def run(self, states: StateSet, flow: Flow) -> StateSet | None:
        return self.attempt(states, flow) or flow.through(self._long_way, states)

    def attempt(self, states: StateSet, flow: Flow) -> StateSet | None:
        """Returns None if memoizing does not apply to these states, or would be slower."""
        context = flow.context
        if self in context.failed or not self._applies(states, len(context.known)):
            return None
        try:
            return self._taken(states, flow)
        except (OverBudgetError, CallbackError, InputError):
            raise
        except FAULTS:
            # Inputs are evaluated even where the rule would skip them, so the error may not be
            # real. If it is, the plain steps raise it again.
            context.failed.add(self)
            return None

    def _applies(self, states: StateSet, known: int) -> bool:
        if known and states.fixed.get(AT) != known:
            return False
        for name in self.sums:
            columns = [factor.columns[name] for factor in states.factors if name in factor.columns]
            if not whole_numbers(columns[0] if columns else [states.fixed[name]]):
                return False
        return True

    def _taken(self, states: StateSet, flow: Flow) -> StateSet | None:
        prepared = flow.through(self.prepare, states)
        assert prepared
        rest, factor = prepared.take(self.reads)
        arguments = [rest.column(factor, name) for name in self.inputs]
        rows, memory = len(factor.weights), flow.context.memory[self]
        if not self.turns and rows > ROWS_PER_WEIGHING:
            new = max(numbered(row_keys(arguments, rows, rest.budget), {}, rest.budget)) - len(
                memory
            )
            if new > ROWS_PER_WEIGHING + rows // ROWS_PER_WEIGHING:
                return None
        if self.turns:
            arguments.append(list(map(len, rest.column(factor, self.turns))))

        def source(*values: Any) -> JointOdds:
            if not self.turns:
                return self._weighed(values, flow)
            if not values[-1]:
                return JointOdds([[0] for _ in self.sums], [1], 1)
            return repeated(self._weighed(values, flow), values[-1], rest.budget)

        return flow.through(
            self.add, split(rest, factor, arguments, source, memory, self.gains, self.dead)
        )

    def _weighed(self, values: Sequence[Any], flow: Flow) -> JointOdds:
        fixed = dict(zip(self.inputs, values, strict=False)) | dict.fromkeys(self.sums, 0)
        end = flow.through(self.stretch, StateSet(flow.context.budget, fixed))
        odds = end.odds(self.sums) if end else None
        if not odds or not all(NUMBERS.issuperset(map(type, c)) for c in odds.columns):
            raise ValueError("Only whole numbers are added up by convolution.")
        return flow.context.kept(odds)


def every_turn(
    planner: BlockPlanner, loop: For, lives: LiveSets, coming: str
) -> MemoizedStep | None:
    """One step for all the turns of a loop, if they ignore the item and only add to variables."""
    whole = Stmt(loop.node, None, loop.body)
    if loop.target.text in whole.reads | whole.adds | lives[NEXT]:
        return None
    if len(whole.adds - whole.sets) > 1 and sum(stmt.dice for stmt in loop.body) > 1:
        return None  # They may be independent, and cheaper apart.
    return memoized(planner, loop.body, lives, coming)
