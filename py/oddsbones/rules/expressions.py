"""Check an expression against the language, and turn it into guarded code."""

import ast
from collections.abc import Callable, Sequence
from typing import Any

from oddsbones.rules import calls
from oddsbones.rules.code import Clause, Expr, literal, negation, plus, steps
from oddsbones.rules.limits import MAX_NUMBER
from oddsbones.rules.refusals import advice_for
from oddsbones.rules.scope import Scope, bound_names
from oddsbones.rules.source import LINKS_PER_LEVEL, Node

EMPTY = literal(())
OPERATORS: dict[type, str] = {
    ast.Mult: "_multiply({}, {})",
    ast.FloorDiv: "({} // {})",
    ast.Mod: "_remainder({}, {})",
    ast.Pow: "_power({}, {})",
}
COMPARISONS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}


def expression(scope: Scope, node: ast.expr, links: int = LINKS_PER_LEVEL) -> Expr:
    check = _LEAVES.get(type(node))
    if check:
        return check(scope, node)
    check = _CHECKS.get(type(node))
    if check is None:
        raise scope.refuse(node)
    scope.descend(node, links)
    expr = check(scope, node)
    scope.depth -= links
    return expr


def operand(scope: Scope, node: ast.expr, links: int = LINKS_PER_LEVEL) -> Expr:
    """An expression in a place where a throw makes no sense."""
    expr = expression(scope, node, links)
    if expr.kind == "roll":
        throw = scope.source.quote(node)
        advice = f"Ask it a question, as in {throw}.total(), or {throw}.sorted() for its faces."
        raise scope.error(node, f"A throw is not a number. {advice}")
    return expr


def _constant(scope: Scope, node: ast.Constant) -> Expr:
    value = node.value
    if isinstance(value, int):
        if value > MAX_NUMBER:
            raise scope.error(node, "This number is too large. Keep numbers within 10 ** 100.")
    elif not isinstance(value, str):
        raise scope.error(node, advice_for(value))
    elif not value.isascii() and any("\ud800" <= letter <= "\udfff" for letter in value):
        raise scope.error(node, "This text has half of a character in it. Delete that.")
    return literal(value)


def _name(scope: Scope, node: ast.Name) -> Expr:
    expr = scope.read(node)
    scope.others.add(expr.text)
    scope.ordered[expr.text] = scope.ordered.get(expr.text, 0) + 1
    return expr


def _binary(scope: Scope, node: ast.BinOp) -> Expr:
    return arithmetic(
        scope, node, node.op, operand(scope, node.left, 1), operand(scope, node.right)
    )


def arithmetic(scope: Scope, node: Node, operator: ast.operator, left: Expr, right: Expr) -> Expr:
    if isinstance(operator, ast.Add | ast.Sub):
        return plus(left, right, "+" if isinstance(operator, ast.Add) else "-")
    if type(operator) not in OPERATORS:
        raise scope.refuse(node, operator)
    return Expr("number", OPERATORS[type(operator)], (left, right))


def _unary(scope: Scope, node: ast.UnaryOp) -> Expr:
    if isinstance(node.op, ast.Invert):
        raise scope.refuse(node, node.op)
    value = operand(scope, node.operand)
    if isinstance(node.op, ast.Not):
        return negation(value)
    minus = isinstance(node.op, ast.USub)
    if value.kind == "literal" and value.small:
        return literal(-value.detail if minus else +value.detail)
    return Expr("number", "(-{})" if minus else "(+{})", (value,), small=value.small)


def _logic(scope: Scope, node: ast.BoolOp) -> Expr:
    word = "and" if isinstance(node.op, ast.And) else "or"
    parts = [operand(scope, value) for value in node.values]
    return Expr(word, "(" + f" {word} ".join(["{}"] * len(parts)) + ")", parts)


def _comparison(scope: Scope, node: ast.Compare) -> Expr:
    parts, signs = [operand(scope, node.left)], []
    for index, operator in enumerate(node.ops):
        if type(operator) not in COMPARISONS:
            raise scope.refuse(node, operator)
        signs.append(COMPARISONS[type(operator)])
        parts.append(operand(scope, node.comparators[index]))
    if "in" in signs[-1]:
        scope.in_any_order(parts[-1])
        if len(signs) == 1 and _few_atoms(*parts):
            # Compared one by one, the items need no tuple, and so no guard.
            sign, word = ("==", " or ") if signs == ["in"] else ("!=", " and ")
            tests = [f"{{0}} {sign} {{{index}}}" for index in range(1, len(parts[1].parts) + 1)]
            return Expr("among", f"({word.join(tests)})", (parts[0], *parts[1].parts), small=True)
    return comparison(parts, signs)


def _few_atoms(item: Expr, items: Expr) -> bool:
    if not item.atom or items.kind != "tuple" or "*" in items.form:
        return False
    return all(part.atom for part in items.parts)


def comparison(parts: Sequence[Expr], signs: Sequence[str]) -> Expr:
    return Expr("compare", f"({{}} {' {} '.join(signs)} {{}})", parts, signs, small=True)


def _conditional(scope: Scope, node: ast.IfExp) -> Expr:
    test, body = operand(scope, node.test), expression(scope, node.body)
    return Expr("if", "({1} if {0} else {2})", (test, body, expression(scope, node.orelse, 1)))


def _display(scope: Scope, node: ast.Tuple | ast.List) -> Expr:
    return display(scope, node.elts)


def display(scope: Scope, nodes: Sequence[ast.expr]) -> Expr:
    """A list is a tuple, since neither can be changed."""
    if not nodes:
        return EMPTY
    numbers = [n.value for n in nodes if type(n) is ast.Constant and type(n.value) is int]
    if len(numbers) == len(nodes) and sum(numbers) <= MAX_NUMBER:
        return literal(tuple(numbers))
    parts, slots, flat = [], "", len(nodes) <= 8
    for node in nodes:
        starred = isinstance(node, ast.Starred)
        part = expression(scope, node.value if isinstance(node, ast.Starred) else node)
        parts.append(part)
        slots += "*_unpacked({}), " if starred else "{}, "
        flat = flat and not starred and (part.small or part.kind == "literal")
    if "*" not in slots and all(part.kind == "literal" for part in parts):
        return literal(tuple([part.detail for part in parts]))
    return Expr("tuple", f"({slots})" if flat else f"_made(({slots}))", parts)


def _dictionary(scope: Scope, node: ast.Dict) -> Expr:
    parts = []
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            raise scope.error(value, "A ** cannot unpack here. Write the items out.")
        parts += [operand(scope, key), expression(scope, value)]
    return Expr("table", f"_table(({'({}, {}), ' * len(node.keys)}))", parts)


def _subscript(scope: Scope, node: ast.Subscript) -> Expr:
    items, index = operand(scope, node.value), node.slice
    if not isinstance(index, ast.Slice):
        return Expr("item", "{}[{}]", (items, operand(scope, index)))
    bounds = index.lower, index.upper, index.step
    form = "_made({}[" + ":".join("{}" if bound else "" for bound in bounds) + "])"
    return Expr("slice", form, [items, *(operand(scope, bound) for bound in bounds if bound)])


def loop_items(scope: Scope, node: ast.expr, target: ast.expr) -> Expr:
    """What a loop goes through. Pairs that are unpacked at once need never be stored."""
    if isinstance(node, ast.Name) and scope.names.get(node.id) in scope.rows:
        row = scope.read(node)
        row.dice = True  # So that weighing looks inside the loop.
        scope.ordered[row.text] = scope.ordered.get(row.text, 0) + 1
        return row
    items = operand(scope, node)
    if items.kind == "pairs" and not isinstance(target, ast.Name):
        return Expr("pairs", items.detail, items.parts, items.detail)
    return items


def _comprehension(scope: Scope, node: ast.ListComp | ast.GeneratorExp | ast.DictComp) -> Expr:
    """Its detail is its clauses, its element, and the bare generator."""
    outer, depth, loops = scope.names, scope.depth, scope.loops
    number, clauses = next(scope.numbers), []
    for clause in node.generators:
        if clause.is_async:
            raise scope.error(node, advice_for(clause))
        scope.enter_loop(node)
        scope.descend(node, 1 + len(clause.ifs))
        items = loop_items(scope, clause.iter, clause.target)
        own = {name: f"g{number}_{name}" for name in bound_names(clause.target)}
        scope.names = {**scope.names, **own}
        target = scope.target(clause.target, stars=False)
        clauses.append(Clause(target, items, [operand(scope, test) for test in clause.ifs]))
    if isinstance(node, ast.DictComp):
        element = display(scope, [node.key, node.value])
    else:
        element = expression(scope, node.elt)
    scope.names, scope.depth, scope.loops = outer, depth, loops
    parts = [element, *(part for clause in clauses for part in (clause.items, *clause.tests))]
    step = f"if _step({steps(sum(len(part.text) for part in parts))})"
    text = element.text
    for target, items, tests in clauses:
        text += f" for {target.text} in {items.text} {step}"
        text += "".join(f" if {test.text}" for test in tests)
    each = Expr("each", f"_collect({text})", detail=(clauses, element, f"({text})"))
    bound = frozenset(name for clause in clauses for name in clause.target.names)
    each.reads = frozenset(name for part in parts for name in part.reads) - bound
    each.dice = any(part.dice for part in parts)
    return Expr("table", "_table({})", (each,)) if isinstance(node, ast.DictComp) else each


def _call(scope: Scope, node: ast.Call) -> Expr:
    return calls.call(calls.Reader(scope, expression, operand, display), node)


_LEAVES: dict[type, Callable[[Scope, Any], Expr]] = {ast.Constant: _constant, ast.Name: _name}
_CHECKS: dict[type, Callable[[Scope, Any], Expr]] = {
    ast.BinOp: _binary,
    ast.UnaryOp: _unary,
    ast.BoolOp: _logic,
    ast.Compare: _comparison,
    ast.IfExp: _conditional,
    ast.Tuple: _display,
    ast.List: _display,
    ast.Dict: _dictionary,
    ast.Subscript: _subscript,
    ast.ListComp: _comprehension,
    ast.GeneratorExp: _comprehension,
    ast.DictComp: _comprehension,
    ast.Call: _call,
}
