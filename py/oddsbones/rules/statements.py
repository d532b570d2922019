"""Check the body of a function, and turn it into guarded code."""

import ast
from collections.abc import Sequence

from oddsbones.rules.code import (
    BREAK,
    CONTINUE,
    RETURN,
    Assign,
    Expr,
    For,
    If,
    Jump,
    Loop,
    Stmt,
    falls_through,
    literal,
    negation,
    plus,
    target_of,
    variable,
)
from oddsbones.rules.expressions import arithmetic, expression, loop_items, operand, reader
from oddsbones.rules.method_calls import changed, unshared
from oddsbones.rules.mutations import Mutation
from oddsbones.rules.names import bound_names
from oddsbones.rules.scope import Scope
from oddsbones.rules.source import LINKS_PER_LEVEL
from oddsbones.rules.usages import MODULES, REROLLING


class Statements:
    """What the rule itself returns is made an outcome. A helper may return anything."""

    def __init__(self, scope: Scope, is_rule: bool = False) -> None:
        self.scope = scope
        self.is_rule = is_rule
        # For each loop that is open, what its `break` does first.
        self.breaks: list[list[Stmt]] = []

    def body(self, function: ast.FunctionDef) -> list[Stmt]:
        body = self.block(function.body)
        if not any(RETURN in stmt.ways for stmt in body):
            advice = 'It never gives a result. End it with a line such as: return "success"'
            raise self.scope.error(function, advice)
        if falls_through(body):
            body.append(Jump(function.body[-1], RETURN, Expr("fault", "_no_result()")))
        return body

    def block(self, nodes: Sequence[ast.stmt], links: int = LINKS_PER_LEVEL) -> list[Stmt]:
        if not nodes:
            return []
        self.scope.descend(nodes[0], links)
        block: list[Stmt] = []
        for node in nodes:
            checked = self.statement(node)
            if not block or falls_through(block):
                block += checked
        self.scope.depth -= links
        return block

    def statement(self, node: ast.stmt) -> list[Stmt]:
        scope = self.scope
        match node:
            case ast.Assign():
                return self.assignment(node, node.targets, node.value)
            case ast.If():
                chained = len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If)
                test, body = operand(scope, node.test), self.block(node.body)
                otherwise = self.block(node.orelse, 1 if chained else LINKS_PER_LEVEL)
                return [If(node, test, body, otherwise)]
            case ast.Return():
                if node.value is None:
                    raise scope.error(node, 'Say what to return, as in: return "failure"')
                if not self.is_rule:
                    return [Jump(node, RETURN, expression(scope, node.value))]
                return [Jump(node, RETURN, _as_outcome(operand(scope, node.value)))]
            case ast.AugAssign():
                target = scope.target(node.target)
                old = unshared(scope, node, operand(scope, node.target))
                change = (expression if isinstance(node.op, ast.Add) else operand)(
                    scope, node.value
                )
                return [Assign(node, target, arithmetic(scope, node, node.op, old, change))]
            case Mutation():
                return [Assign(node, scope.target(node.target), changed(reader(scope), node))]
            case ast.FunctionDef():
                scope.program.function(scope.helpers[node.name], scope.depth)
                return []
            case ast.Import() | ast.ImportFrom() if _is_needless(node):
                return []
            case ast.For() | ast.While():
                return self.loop(node)
            case ast.Break() | ast.Continue():
                if not self.breaks:
                    raise scope.error(node, "This belongs in a loop. To stop here, use return.")
                if isinstance(node, ast.Continue):
                    return [Jump(node, CONTINUE)]
                return [*self.breaks[-1], Jump(node, BREAK)]
            case ast.Pass() | ast.Expr(value=ast.Constant(value=str())):
                return []
            case ast.Expr():
                if expression(scope, node.value).kind in REROLLING:
                    advice = f"A reroll gives a new throw. Write dice = {scope.source.quote(node)}."
                    raise scope.error(node, advice)
        raise scope.refuse(node)

    def assignment(self, node: ast.stmt, targets: list[ast.expr], value: ast.expr) -> list[Stmt]:
        if len(targets) > 1:
            held = f"t{next(self.scope.numbers)}"
            block: list[Stmt] = [Assign(node, target_of(held), expression(self.scope, value))]
            return block + [s for t in targets for s in self.assign(node, t, variable(held))]
        if pairs := _side_by_side(self.scope, targets[0], value):
            return [stmt for name, part in pairs for stmt in self.assignment(node, [name], part)]
        scope, target = self.scope, targets[0]
        if not isinstance(target, ast.Name):
            return self.assign(node, target, expression(scope, value))
        scope.assigning = target.id
        expr = scope.given[scope.names[target.id]] = expression(scope, value)
        if not scope.program.has_sets:  # With sets or Counters, + and − are not associative.
            expr = _as_addition(expr, scope.names[target.id])
        scope.assigning = ""
        return self.assign(node, target, expr)

    def assign(self, node: ast.stmt, pattern: ast.expr, value: Expr) -> list[Stmt]:
        target = self.scope.target(pattern)
        scope, length = self.scope, len(value.parts)
        listed = value.kind == "tuple" and value.dice and "*" not in value.form
        listed = listed and target.text not in value.reads
        if value.kind == "roll" and target.single:
            scope.throws.add(target.text)
        elif (
            not listed or not target.single or scope.rows.setdefault(target.text, length) != length
        ):
            scope.others |= target.names
        return [Assign(node, target, value)]

    def loop(self, node: ast.For | ast.While) -> list[Stmt]:
        """An `else` runs if a flag is still set, which every `break` clears."""
        scope = self.scope
        flag = target_of(f"t{next(scope.numbers)}") if node.orelse else None
        scope.enter_loop(node)
        self.breaks.append([Assign(node, flag, literal(False))] if flag else [])
        loop = self.each(node) if isinstance(node, ast.For) else self.until(node)
        self.breaks.pop()
        scope.loops -= 1
        if not flag:
            return [loop]
        otherwise = If(node, variable(flag.text), self.block(node.orelse))
        return [Assign(node, flag, literal(True)), loop, otherwise]

    def each(self, node: ast.For) -> Stmt:
        items = loop_items(self.scope, node.iter, node.target)
        target = self.scope.target(node.target)
        self.scope.others |= target.names
        return For(node, target, items, self.block(node.body))

    def until(self, node: ast.While) -> Stmt:
        test, body = operand(self.scope, node.test), self.block(node.body)
        if test.kind != "literal" or not test.detail:
            # Tested one at a time, independent variables stay independent.
            parts = test.parts if test.kind == "and" else [test]
            body[:0] = [If(node, negation(part), [Jump(node, BREAK)]) for part in parts]
        if not any(stmt.ways - {CONTINUE} for stmt in body):
            raise self.scope.error(node, "This loop never ends. Give it a break or a return.")
        return Loop(node, body)


def _is_needless(node: ast.Import | ast.ImportFrom) -> bool:
    """Whether it imports only what a rule has anyway."""
    known = MODULES if isinstance(node, ast.Import) else MODULES.get(node.module or "", ())
    return all(alias.name in known and not alias.asname for alias in node.names)


def _as_outcome(value: Expr) -> Expr:
    if value.kind == "tuple" and len(value.parts) == 2 and "*" not in value.form:
        value = Expr("tuple", "({}, {})", value.parts)  # An outcome has its own, stricter check.
    return Expr("outcome", "_outcome({})", (value,))


def _side_by_side(
    scope: Scope, target: ast.expr, value: ast.expr
) -> list[tuple[ast.expr, ast.expr]]:
    """The pairs of `a, b = x, y`, if they can be assigned one after another."""
    if not isinstance(target, ast.Tuple) or not isinstance(value, ast.Tuple):
        return []
    if len(target.elts) != len(value.elts) or not all(isinstance(n, ast.Name) for n in target.elts):
        return []
    assigned: set[str] = set()
    for name, part in zip(target.elts, value.elts, strict=True):
        read = _read(part) if assigned else []
        # An inner function may read any of them.
        inner = any(scope.helpers[each].captured for each in read if each in scope.helpers)
        if isinstance(part, ast.Starred) or inner or not assigned.isdisjoint(read):
            return []
        assigned.update(bound_names(name))
    return list(zip(target.elts, value.elts, strict=True))


def _read(node: ast.expr) -> list[str]:
    return [inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)]


def _as_addition(expr: Expr, name: str) -> Expr:
    """`x + a - b` as `x + (a - b)`, so that it is seen only to add to x."""
    if expr.kind != "sum" or name not in expr.reads:
        return expr
    left, right = _as_addition(expr.parts[0], name), expr.parts[1]
    if left.kind == "sum" and left.parts[0].text == name:
        gain = plus(left.parts[1], right, "+" if left.detail == expr.detail else "-")
        return plus(left.parts[0], gain, left.detail)
    return plus(right, left) if right.text == name and expr.detail == "+" and left.small else expr
