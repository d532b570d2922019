"""Rewrite a function so that each throw is a `RandomAssign` whose arguments are plain values."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from oddsbones.rules.code import (
    BREAK,
    NOTHING,
    RETURN,
    Assign,
    Called,
    Clause,
    Expr,
    For,
    Function,
    If,
    Jump,
    Loop,
    Names,
    Stmt,
    Target,
    comparison,
    inside,
    literal,
    negation,
    plus,
    target_of,
    variable,
)
from oddsbones.rules.odds.bags import bags_in
from oddsbones.rules.odds.regrouping import regrouped
from oddsbones.rules.odds.sorted_slices import SortedSlice, inlined, sorted_slice
from oddsbones.rules.odds.unrolling import split_list, unrolled
from oddsbones.rules.source import Node

# The variable that counts the known throws used so far. It exists only when some are known.
AT = "t_at"
UNNAMED = literal("")


class RandomAssign(Stmt):
    """Assigns random values to its targets. `source` names the method that gives their odds."""

    __slots__ = ("detail", "parts", "source", "targets")

    def __init__(
        self, node: Node, targets: Sequence[str], source: str, parts: Sequence[Expr], detail: Any
    ) -> None:
        super().__init__(node, None)
        self.targets, self.source, self.parts, self.detail = targets, source, parts, detail
        self.reads = self.steers = NOTHING.union(*[part.reads for part in parts])
        self.sets, self.dice = frozenset(targets), True


class Flattener:
    """Rewrites one function. The variables in `unset` may be read before they have a value.

    The rolls in `fully_shown` are split by all their faces as soon as they are thrown.
    """

    node: Node

    def __init__(
        self,
        numbers: Iterator[int],
        function: Function,
        unset: Names,
        known: bool,
        fully_shown: Collection[int],
    ) -> None:
        self.numbers, self.unset, self.known = numbers, unset, known
        self.function, self.throws = function, function.throws
        if fully_shown:
            self.throws -= {*_holders(function.body, fully_shown)}
        self.bags = bags_in(function.body) if _makes_lists(function.body) else NOTHING
        self.rows = {name: length for name, length in function.rows.items() if name not in unset}
        self.out: list[Stmt] = []

    def fresh(self) -> str:
        """A new variable name.

        All have one length, because work is counted by the length of code.
        """
        return f"t{next(self.numbers):03}"

    def block(self, block: Sequence[Stmt]) -> list[Stmt]:
        outer, self.out = self.out, []
        if not self.known:
            block = inlined(block, self.function.node)
        for stmt in regrouped(block, self.throws, self.fresh) if self.throws else block:
            if isinstance(stmt, Assign) and stmt.target.text in self.bags:
                stmt = Assign(stmt.node, stmt.target, _in_order(stmt.value))
            if stmt.dice:
                self.node = stmt.node
                self.statement(stmt)
            else:
                self.out.append(stmt)
        flat, self.out = self.out, outer
        return flat

    def statement(self, stmt: Stmt) -> None:
        node = stmt.node
        if isinstance(stmt, Assign) and stmt.target.text in self.rows:
            self.out += self.block(split_list(stmt))
        elif isinstance(stmt, For) and stmt.items.text in self.rows:
            self.out += self.block(unrolled(stmt, self.rows))
        elif isinstance(stmt, Assign):
            into = stmt.target.text if stmt.target.single else None
            if (value := self.pure(stmt.value, into)).text != into:
                self.out.append(Assign(node, stmt.target, value))
        elif isinstance(stmt, Jump) and stmt.value:
            self.out.append(Jump(node, RETURN, self.pure(stmt.value)))
        elif isinstance(stmt, If):
            inside = any(inner.dice for inner in (*stmt.body, *stmt.otherwise))
            test = self.atom(stmt.test) if inside else self.pure(stmt.test)
            self.out.append(If(node, test, self.block(stmt.body), self.block(stmt.otherwise)))
        elif isinstance(stmt, Loop):
            self.out.append(Loop(node, self.block(stmt.body)))
        elif isinstance(stmt, For):
            self.each(stmt)

    def each(self, loop: For) -> None:
        node, target, items, body = loop.node, loop.target, self.pure(loop.items), list(loop.body)
        if any(stmt.dice for stmt in body):
            if items.kind == "pairs" and items.form == items.detail:
                items = Expr("built-in", "_pairs({})", (items,))
            items = self.atom(items)
            if not target.single:
                body.insert(0, Assign(node, target, variable(item := self.fresh())))
                target = target_of(item)
        flat = self.block(body)
        # Without dice no states merge inside the loop, so sorting would not pay.
        if self.bags and not any(stmt.dice for stmt in flat):
            bags, self.bags = self.bags, NOTHING
            flat, self.bags = self.block(body), bags
        self.out.append(For(node, target, items, flat))

    def atom(self, expr: Expr) -> Expr:
        if expr.dice:
            expr = self.pure(expr)
        if expr.atom and expr.text not in self.unset:
            return expr
        self.out.append(Assign(self.node, target_of(name := self.fresh()), expr))
        return variable(name, expr.small)

    def pure(self, expr: Expr, into: str | None = None) -> Expr:
        """Emit the expression's throws as statements, and return what is left of it.

        If the whole expression is one throw, that is assigned directly to the variable `into`.
        """
        if not expr.dice:
            return expr
        kind, parts = expr.kind, expr.parts
        if kind == "variable":
            return variable(expr.text)
        if kind in ("each", "fold") and self.is_settled(expr):
            settled = Expr("built-in", expr.text, small=expr.small)
            settled.reads = expr.reads
            return settled
        if kind == "ask" and (parts[0].kind == "roll" or parts[0].text in self.throws):
            packed = _packed(parts[1]) if expr.form == "_count({}, {})" else parts[1]
            return self.question(into, expr.detail, parts[0], packed)
        if kind == "roll":
            return self.emit_random(
                into, "lazy_throw" if into in self.throws else "eager_throw", parts, expr.detail
            )
        if kind == "line" or (kind == "call" and expr.detail[0].dice):
            return self.emit_random(into, kind, parts, expr.detail)
        if kind == "built-in" and (found := sorted_slice(expr)) and self.can_rank(found):
            one = found.as_function(self.fresh(), self.node)
            parts = [*found.parts, *map(variable, one.parameters)]
            return self.emit_random(into, "ranked", parts, Called(one, tuple(one.parameters)))
        if kind in ("each", "fold"):
            return self.gathered(*(expr.detail if kind == "fold" else ("", expr, False)))
        if _may_skip(expr) and any(part.dice for part in parts[1 + (kind == "compare") :]):
            return self.branched(expr)
        # Each part is evaluated before the next throw, so that its inputs die and states merge.
        last = max([index for index, part in enumerate(parts) if part.dice], default=0)
        early = [self.atom(part) if part.dice else part for part in parts[:last]]
        return expr.rebuilt([*early, *map(self.pure, parts[last:])])

    def is_settled(self, expr: Expr) -> bool:
        """Whether it throws nothing and asks no `LazyThrow`, so that it can run as plain code."""
        held = expr.kind == "ask" and expr.parts[0].text in self.throws
        falls = expr.kind in ("roll", "line", "variable")
        falls = falls or (expr.kind == "call" and expr.detail.function.dice)
        return not expr.dice or (not held and not falls and all(map(self.is_settled, inside(expr))))

    def can_rank(self, found: SortedSlice) -> bool:
        """The items must be independent of known throws, of lazy throws and of unset variables."""
        return not self.known and found.item.reads.isdisjoint(
            {*self.throws, *self.rows, *self.unset}
        )

    def question(self, into: str | None, name: str, throw: Expr, arguments: Expr) -> Expr:
        """Emit a question to a new or lazy throw. Its arguments go one by one, or as one tuple."""
        if throw.kind == "roll" and arguments.kind == "literal":
            count, sides, label = throw.parts
            # Throws that differ only in their names share their odds.
            label = UNNAMED if label.kind == "literal" and type(label.detail) is str else label
            return self.emit_random(into, "asked_once", [count, sides, label, arguments], name)
        if throw.kind == "roll":
            throw = self.emit_random(None, "lazy_throw", throw.parts, throw.detail)
        packed = arguments.kind != "tuple" or "*" in arguments.form
        parts = [throw, *map(self.atom, [arguments] if packed else arguments.parts)]
        targets = into or self.fresh(), throw.text
        self.out.append(RandomAssign(self.node, targets, "asked", parts, (name, packed)))
        return variable(targets[0])

    def emit_random(
        self, into: str | None, source: str, parts: Sequence[Expr], detail: Any
    ) -> Expr:
        arguments, targets = [self.atom(part) for part in parts], [into or self.fresh()]
        if self.known:
            arguments.append(variable(AT))
            targets.append(AT)
        self.out.append(RandomAssign(self.node, targets, source, arguments, detail))
        return variable(targets[0])

    def branched(self, expr: Expr) -> Expr:
        """Rewrite a short-circuiting expression as `if` statements."""
        node, parts, name = self.node, expr.parts, self.fresh()
        target, held = target_of(name), variable(name)
        block: list[Stmt]
        if expr.kind == "if":
            yes, no = Assign(node, target, parts[1]), Assign(node, target, parts[2])
            block = [If(node, parts[0], [yes], [no])]
        elif expr.kind == "compare":
            left, right = self.fresh(), self.fresh()
            block = [Assign(node, target_of(right), parts[0]), Assign(node, target, literal(True))]
            for sign, part in zip(expr.detail, parts[1:], strict=True):
                link = [
                    Assign(node, target_of(left), variable(right)),
                    Assign(node, target_of(right), part),
                    Assign(node, target, comparison([variable(left), variable(right)], [sign])),
                ]
                block.append(If(node, held, link))
        else:
            block = [Assign(node, target, parts[0])]
            for part in parts[1:]:
                more = [Assign(node, target, part)]
                block.append(If(node, held, *((more, ()) if expr.kind == "and" else ((), more))))
        self.out += self.block(block)
        return held

    def gathered(self, fold: str, each: Expr, lazy: bool) -> Expr:
        """Rewrite a comprehension as loops, which keep only what the `fold` needs of its items."""
        node, name = self.node, self.fresh()
        clauses: Sequence[Clause] = each.detail[0]
        target, held, item = target_of(name), variable(name), each.detail[1]
        start, step, result = _folding(fold, held, item)
        body: list[Stmt] = [Assign(node, target, step)]
        stop: list[Stmt] = []
        if lazy:
            stop = [If(node, negation(held) if fold == "all" else held, [Jump(node, BREAK)])]
        for clause in reversed(clauses):
            for test in reversed(clause.tests):
                body = [If(node, test, body)]
            body = [For(node, clause.target, clause.items, body + stop)]
        self.out += self.block([Assign(node, target, literal(start)), *body])
        return result

    def finer(self, stmt: Stmt) -> list[Stmt]:
        """Split a statement without dice into smaller ones. Returns [] if it cannot be split."""
        self.out, self.node = [], stmt.node
        if isinstance(stmt, If):
            self.out.append(If(stmt.node, self.atom(stmt.test), stmt.body, stmt.otherwise))
        elif isinstance(stmt, Assign | Jump) and stmt.value:
            value = self.in_steps(stmt.value)
            target: Target | None = stmt.target if isinstance(stmt, Assign) else None
            if self.out:
                node = stmt.node
                self.out.append(
                    Assign(node, target, value) if target else Jump(node, RETURN, value)
                )
        return self.out

    def in_steps(self, expr: Expr) -> Expr:
        if _may_skip(expr):
            return self.branched(expr)
        if expr.kind == "extreme" and len(expr.parts) > 2:
            best = expr.parts[0]
            for part in expr.parts[1:]:
                best = self.atom(
                    Expr("extreme", f"_{expr.detail}({{}}, {{}})", (best, part), expr.detail)
                )
            return best
        if not expr.parts:
            return expr
        return expr.rebuilt([self.atom(p) if p.reads and not p.atom else p for p in expr.parts])


def _in_order(items: Expr) -> Expr:
    """Sort a bag as it is built, so that lists that differ only in order become one state."""
    if items.kind == "each" and items.dice:
        fold = Expr("fold", items.text, detail=("bag", items, False), dice=True)
        fold.reads = items.reads
        return fold
    return Expr("built-in", "_bag({})", (items,)) if items.kind == "sum" else items


def _packed(one: Expr) -> Expr:
    return literal((one.detail,)) if one.kind == "literal" else Expr("tuple", "({},)", (one,))


def _assignments(block: Sequence[Stmt]) -> Iterator[Assign]:
    for stmt in block:
        if isinstance(stmt, Assign):
            yield stmt
        elif isinstance(stmt, If | For | Loop):
            yield from _assignments([*stmt.body, *getattr(stmt, "otherwise", ())])


def _makes_lists(block: Sequence[Stmt]) -> bool:
    values = [stmt.value for stmt in _assignments(block)]
    sums = [v for v in values if v.kind == "sum" and not (v.parts[0].small or v.parts[1].small)]
    return bool(sums) or any(value.kind == "each" for value in values)


def _holders(block: Sequence[Stmt], rolls: Collection[int]) -> Iterator[str]:
    """The variables that are given the throws of these rolls."""
    rolled = (stmt for stmt in _assignments(block) if stmt.value.kind == "roll")
    return (stmt.target.text for stmt in rolled if stmt.value.detail in rolls)


def _may_skip(expr: Expr) -> bool:
    return expr.kind in ("and", "or", "if") or (expr.kind == "compare" and len(expr.parts) > 2)


def _folding(fold: str, held: Expr, item: Expr) -> tuple[object, Expr, Expr]:
    """The accumulator's first value, its value after one more item, and the result."""
    if fold == "sum":
        return 0, plus(held, item), held
    if fold in ("any", "all"):
        form = "_max({}, _bool({}))" if fold == "any" else "_min({}, _bool({}))"
        return fold == "all", Expr("built-in", form, (held, item)), held
    if fold in ("min", "max"):
        step = Expr("built-in", f"_made((_{fold}((*{{}}, {{}})),))", (held, item))
        return (), step, Expr("built-in", f"_{fold}({{}})", (held,))
    forms = {"sorted": "_sorted((*{}, {}))", "bag": "_bag(_made((*{}, {})))"}
    form = forms.get(fold, "_made((*{}, {}))")
    return (), Expr("built-in", form, (held, item)), held
