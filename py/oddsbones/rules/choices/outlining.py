"""Move the parts of a function that have no choice into helpers, for `rules/odds` to evaluate.

That engine is faster, and can cut off a loop whose states grow without end.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from oddsbones.rules.code import (
    NEXT,
    RETURN,
    Assign,
    Called,
    Expr,
    For,
    Function,
    If,
    Jump,
    Loop,
    Names,
    Stmt,
    Target,
    inside,
    target_of,
    variable,
)
from oddsbones.rules.odds.liveness import (
    NONE_LIVE,
    LiveSets,
    inside_loop,
    live_before,
    loop_head,
    then,
)
from oddsbones.rules.source import Node
from oddsbones.rules.usages import CHOOSING, REROLLING


def _expressions(block: Iterable[Stmt]) -> Iterator[Expr]:
    for stmt in block:
        heads = (getattr(stmt, field, None) for field in ("value", "test", "items"))
        waiting = [head for head in heads if head and head.dice]
        for expr in waiting:
            yield expr
            waiting += [part for part in inside(expr) if part.dice]
        if stmt.dice:
            yield from _expressions([*getattr(stmt, "body", ()), *getattr(stmt, "otherwise", ())])


def _chooses(block: Iterable[Stmt], choosing: Collection[str]) -> bool:
    """Whether the block has a choice or a reroll. `rules/odds` supports neither."""
    return any(
        expr.kind in (*CHOOSING, *REROLLING)
        or (expr.kind == "call" and expr.detail.function.name in choosing)
        for expr in _expressions(block)
    )


def choosing_functions(functions: Mapping[str, Function]) -> set[str]:
    """The names of the functions that can lead to a choice or a reroll."""
    found = set[str]()
    while more := {n for n, f in functions.items() if n not in found and _chooses(f.body, found)}:
        found |= more
    return found


class Outliner:
    """`body` is the function's, with each loop and ending that has no choice replaced by a call."""

    def __init__(self, function: Function, choosing: Collection[str], numbers: Iterator[int]):
        self.function, self.choosing, self.numbers = function, choosing, numbers
        self.unset = live_before(function.body, NONE_LIVE).difference(function.parameters)
        body = function.body
        start = 1 + max(at for at, stmt in enumerate(body) if _chooses([stmt], choosing))
        ending = body[start:]
        if any(stmt.dice for stmt in ending) and (call := self._call(ending, frozenset())):
            ending = [Jump(ending[0].node, RETURN, call)]
        self.body = [
            *self._block(body[:start], then(live_before(ending, NONE_LIVE), NONE_LIVE)),
            *ending,
        ]

    def _block(self, block: Sequence[Stmt], lives: LiveSets) -> list[Stmt]:
        found: list[Stmt] = []
        for stmt in reversed(block):
            found[:0] = self._statement(stmt, lives) if stmt.dice else [stmt]
            lives = then(live_before([stmt], lives), lives)
        return found

    def _statement(self, stmt: Stmt, lives: LiveSets) -> list[Stmt]:
        node = stmt.node
        if isinstance(stmt, If):
            branches = (self._block(each, lives) for each in (stmt.body, stmt.otherwise))
            return [If(node, stmt.test, *branches)]
        if not isinstance(stmt, For | Loop):
            return [stmt]
        if not _chooses([stmt], self.choosing):
            return self._loop(stmt, lives[NEXT] & (stmt.sets | stmt.adds))
        body = self._block(stmt.body, inside_loop(loop_head(stmt, lives), lives))
        return [
            For(node, stmt.target, stmt.items, body) if isinstance(stmt, For) else Loop(node, body)
        ]

    def _loop(self, loop: For | Loop, outputs: Names) -> list[Stmt]:
        """The helper returns (True, value) if the loop returned, and otherwise (False, outputs)."""
        node, names = loop.node, sorted(outputs)
        values = Expr("packed", f"({'{}, ' * len(names)})", [*map(variable, names)])
        call = self._call([*_flagging([loop]), _flagged(node, False, values)], outputs)
        if call is None:
            return [loop]
        held = variable(f"t{next(self.numbers)}")
        flag, value = (Expr("packed", f"{{}}[{at}]", (held,)) for at in (0, 1))
        return [
            Assign(node, target_of(held.text), call),
            If(node, flag, [Jump(node, RETURN, value)]),
            Assign(node, Target(f"[{', '.join(names)}]", outputs), value),
        ]

    def _call(self, body: Sequence[Stmt], outputs: Names) -> Expr | None:
        names = sorted(live_before(body, NONE_LIVE))
        if not self.unset.isdisjoint(names):
            return None
        helper = self.function._replace(
            name=f"h{next(self.numbers)}",
            parameters=names,
            body=body,
            throws=self.function.throws.difference(names, outputs),
            rows={},
        )
        called = Called(helper, tuple(names))
        return Expr("call", "", [*map(variable, names)], called, dice=True)


def _flagged(node: Node, returned: bool, value: Expr) -> Jump:
    return Jump(node, RETURN, Expr("packed", f"({returned}, {{}})", (value,)))


def _flagging(block: Sequence[Stmt]) -> Iterator[Stmt]:
    for stmt in block:
        node = stmt.node
        if RETURN not in stmt.ways:
            yield stmt
        elif isinstance(stmt, Jump) and stmt.value:
            yield _flagged(node, True, stmt.value)
        elif isinstance(stmt, If):
            yield If(node, stmt.test, [*_flagging(stmt.body)], [*_flagging(stmt.otherwise)])
        elif isinstance(stmt, For):
            yield For(node, stmt.target, stmt.items, [*_flagging(stmt.body)])
        elif isinstance(stmt, Loop):
            yield Loop(node, [*_flagging(stmt.body)])
