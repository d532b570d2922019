"""Cut a function into segments: stretches of code that run from one throw or choice to the next.

A segment takes the live variables. It returns the next `Stop`, that stop's arguments, the variables
then live and the steps taken, so play can resume from there any number of times.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from oddsbones.rules.code import (
    BREAK,
    CONTINUE,
    NEXT,
    NOTHING,
    Assign,
    Expr,
    For,
    Function,
    If,
    Jump,
    Line,
    Loop,
    Names,
    Stmt,
    lines,
    literal,
    negation,
    steps,
    target_of,
    variable,
)
from oddsbones.rules.odds.flatten import Flattener, RandomAssign
from oddsbones.rules.odds.liveness import NONE_LIVE, live_before, loop_head
from oddsbones.rules.source import Node
from oddsbones.rules.usages import CHOOSING, REROLLING

# What a segment returns first, if that is not the number of a `Stop`.
GO_TO, RETURNED = -1, -2


class Stop(NamedTuple):
    """A throw, a choice or a call. The segment `then` takes the variables and then its value."""

    source: str
    detail: Any
    node: Node
    then: str


class Label(NamedTuple):
    name: str
    live: Names


class ChoiceFlattener(Flattener):
    """Every throw is split by its faces at once, unless it is asked one question and dropped.

    While a known play is `retraced`, each throw and each reroll is a separate `RandomAssign`.
    """

    def __init__(
        self, numbers: Iterator[int], function: Function, unset: Names, retraced: bool
    ) -> None:
        super().__init__(numbers, function._replace(throws=NOTHING, rows={}), unset, False, ())
        self.bags, self.retraced = NOTHING, retraced

    def can_rank(self, found: object) -> bool:
        return False

    def is_settled(self, expr: Expr) -> bool:
        return expr.kind not in (*CHOOSING, *REROLLING) and super().is_settled(expr)

    def pure(self, expr: Expr, into: str | None = None) -> Expr:
        if expr.kind in CHOOSING or expr.kind in REROLLING:
            return self.emit_random(into, expr.kind, expr.parts, None)
        if expr.kind == "ask" and expr.parts[0].kind == "reroll" and not self.retraced:
            throw, faces, most = expr.parts[0].parts
            if throw.kind == "roll" and most.kind == "literal" and most.detail is None:
                parts = [*throw.parts, faces, _arguments(expr)]
                return self.emit_random(into, "asked_rerolled", parts, expr.detail)
        if expr.kind == "ask" and expr.parts[0].kind == "roll":
            if self.retraced:
                return expr.rebuilt([self.atom(expr.parts[0]), self.pure(expr.parts[1])])
            return self.emit_random(
                into, "asked", [*expr.parts[0].parts, _arguments(expr)], expr.detail
            )
        return super().pure(expr, into)


def _arguments(question: Expr) -> Expr:
    given = question.parts[1]
    return Expr("packed", "({},)", (given,)) if question.form == "_count({}, {})" else given


class Segments:
    """The code of one function. Its first segment is `entry`, and takes its `parameters`.

    Its stops are added to `stops`. The variables in `unset` may be read before they have a value.
    """

    def __init__(
        self, function: Function, numbers: Iterator[int], stops: list[Stop], retraced: bool
    ) -> None:
        self.numbers, self.stops, self.node = numbers, stops, function.node
        self.unset = live_before(function.body, NONE_LIVE).difference(function.parameters)
        body = ChoiceFlattener(numbers, function, self.unset, retraced).block(function.body)
        self.code: list[Line] = []
        self.parameters = function.parameters
        self.entry = f"s{next(numbers)}"
        self._define(self.entry, self.parameters, body, [])

    def _define(
        self, name: str, parameters: Iterable[str], block: Sequence[Stmt], ways: Sequence[Label]
    ) -> None:
        """`ways` has the labels that the block's end, its `break` and its `continue` lead to."""
        size = steps(sum(stmt.size for stmt in block if not stmt.dice))
        code: list[Line] = [(f"def {name}({', '.join(parameters)}):", self.node)]
        code += [
            (f" if {each} is _unset: del {each}", self.node)
            for each in self.unset.intersection(parameters)
        ]
        code.append((f" _taken = {size}", self.node))
        code += self._lines(block, ways, " ")
        self.code += code

    def _label(self, block: Sequence[Stmt], ways: Sequence[Label], live: Names) -> Label:
        label = Label(f"s{next(self.numbers)}", live)
        self._define(label.name, sorted(live), block, ways)
        return label

    def _lines(self, block: Sequence[Stmt], ways: Sequence[Label], margin: str) -> Iterator[Line]:
        plain = next((at for at, stmt in enumerate(block) if stmt.dice), len(block))
        yield from lines(block[:plain], lambda jump: self._jump(jump, ways), margin)
        if plain == len(block):
            if ways:
                yield margin + self._go_to(ways[NEXT]), self.node
            return
        stmt, rest = block[plain], block[plain + 1 :]
        live = live_before(rest, _lives(ways))
        if isinstance(stmt, RandomAssign):
            yield margin + self._stop(stmt, rest, ways, live), stmt.node
            return
        after = self._label(rest, ways, live) if rest or not ways else ways[NEXT]
        inner = [after, *(ways[1:] or (after, after))]
        if isinstance(stmt, If):
            yield f"{margin}if {stmt.test.text}:", stmt.node
            yield from self._lines(stmt.body, inner, margin + " ")
            yield from self._lines(stmt.otherwise, inner, margin)
        elif isinstance(stmt, For):
            yield from self._lines(self._as_loop(stmt), inner, margin)
        elif isinstance(stmt, Loop):
            head = Label(f"s{next(self.numbers)}", loop_head(stmt, _lives(inner)))
            self._define(head.name, sorted(head.live), stmt.body, [head, after, head])
            yield margin + self._go_to(head), stmt.node

    def _as_loop(self, loop: For) -> list[Stmt]:
        """A `for` as a `while` over the items left, so that states with the same items merge."""
        node, left = loop.node, variable(f"t{next(self.numbers)}")
        turn: list[Stmt] = [
            If(node, negation(left), [Jump(node, BREAK)]),
            Assign(node, loop.target, Expr("packed", "{}[0]", (left,))),
            Assign(node, target_of(left.text), Expr("packed", "_rest({})", (left,))),
        ]
        items = Expr("packed", "_items({})", (loop.items,))
        return [Assign(node, target_of(left.text), items), Loop(node, [*turn, *loop.body])]

    def _stop(
        self, assign: RandomAssign, rest: Sequence[Stmt], ways: Sequence[Label], live: Names
    ) -> str:
        [target], name = assign.targets, f"s{next(self.numbers)}"
        kept = sorted(live - {target})
        self._define(name, [*kept, target], rest, ways)
        self.stops.append(Stop(assign.source, assign.detail, assign.node, name))
        given = "".join(f"{part.text}, " for part in assign.parts)
        return f"return {len(self.stops) - 1}, ({given}), {self._packed(kept)}, _taken"

    def _jump(self, jump: Jump, ways: Sequence[Label]) -> str:
        if jump.way in (BREAK, CONTINUE):
            return self._go_to(ways[jump.way])
        return f"return {RETURNED}, {(jump.value or literal(None)).text}, (), _taken"

    def _go_to(self, label: Label) -> str:
        return f"return {GO_TO}, {label.name}, {self._packed(sorted(label.live))}, _taken"

    def _packed(self, names: Iterable[str]) -> str:
        values = (f"_locals().get({n!r}, _unset)" if n in self.unset else n for n in names)
        return f"({''.join(f'{value}, ' for value in values)})"


def _lives(ways: Sequence[Label]) -> tuple[Names, Names, Names, Names]:
    return (ways[0].live, ways[1].live, ways[2].live, NOTHING) if ways else NONE_LIVE
