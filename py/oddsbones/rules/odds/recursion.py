"""The odds of a recursive function that throws dice.

Calls past some depth are cut off. If that loses too much probability, the evaluation restarts with
a greater depth.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, TypeAlias

from oddsbones.dice.budget import OverBudgetError
from oddsbones.dice.sums import JointOdds
from oddsbones.rules.code import Function
from oddsbones.rules.limits import MAX_CALL_DEPTH, STALLED_WORK
from oddsbones.rules.odds.context import Context
from oddsbones.rules.source import Node
from oddsbones.rules.values import key_of

# Each call takes many Python frames, so at most this many are open at once.
MOST_OPEN = 3
CALL_WORK = 100

# Gives the odds of what a function returns for these arguments.
Evaluate: TypeAlias = Callable[[Function, Mapping[str, Any]], JointOdds]


class EndlessError(Exception):
    """A call has led to itself with the same arguments."""


class _Call(NamedTuple):
    function: Function
    arguments: Mapping[str, Any]
    key: Hashable
    depth: int
    callers: frozenset[Hashable]


class _DeferredCallError(Exception):
    """Unwinds the open calls, so that this one is evaluated first. They are then restarted."""

    def __init__(self, call: _Call) -> None:
        self.call = call


class RecursiveCalls:
    """`cut` is a call that was cut off, if any was."""

    def __init__(self, deepest: int | None) -> None:
        self.deepest = deepest
        self.cut: Node | None = None
        # The work that had been done when a call last gave a result.
        self.progressed = 0
        self.open: list[_Call] = []
        # A result with nothing cut off is valid at any depth. Others are keyed by their depth too.
        self.results: dict[Hashable, tuple[JointOdds, _Call]] = {}
        self.memories: dict[int, defaultdict[Any, dict[Any, JointOdds]]] = {}

    def result(
        self,
        context: Context,
        evaluate: Evaluate,
        function: Function,
        arguments: Mapping[str, Any],
        more: int,
    ) -> JointOdds:
        key = function.name, *[(name, key_of(arguments[name])) for name in sorted(arguments)]
        depth, callers = more, frozenset[Hashable]()
        if self.open:
            caller = self.open[-1]
            depth, callers = caller.depth + more, caller.callers | {caller.key}
        if known := self.results.get(key) or self.results.get((key, depth)):
            return known[0]
        if self.deepest is None and key in callers:
            raise EndlessError
        if depth > (self.deepest or MAX_CALL_DEPTH):
            self.cut = context.near
            return JointOdds([[], []], [], 1)
        call = _Call(function, arguments, key, depth, callers)
        if len(self.open) == MOST_OPEN:
            raise _DeferredCallError(call)
        if self.open:
            return self._weighed(context, evaluate, call)
        self.progressed = context.budget.work
        waiting = [call]
        while waiting:
            try:
                found = self._weighed(context, evaluate, waiting[-1])
                waiting.pop()
            except _DeferredCallError as first:
                waiting.append(first.call)
        return found

    def _weighed(self, context: Context, evaluate: Evaluate, call: _Call) -> JointOdds:
        memory = context.memory
        context.budget.spend(CALL_WORK)
        if context.budget.work - self.progressed > STALLED_WORK:
            raise OverBudgetError("take too long to work out, and the calls may never end")
        context.budget.hold(50 * len(call.callers))
        context.memory = self.memories.setdefault(call.depth, defaultdict(dict))
        self.open.append(call)
        try:
            found = context.kept(evaluate(call.function, call.arguments))
        finally:
            context.memory = memory
            self.open.pop()
        if found.weights:
            self.progressed = context.budget.work
        whole = sum(found.weights) == found.total
        self.results[call.key if whole else (call.key, call.depth)] = found, call
        return found
