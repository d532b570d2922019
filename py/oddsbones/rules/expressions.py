"""Check an expression against the language, and turn it into guarded code."""

import ast
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from oddsbones.dice.questions import COUNTS
from oddsbones.rules import calls, method_calls
from oddsbones.rules.code import (
    Clause,
    Expr,
    comparison,
    comprehension,
    literal,
    negation,
    plus,
    sized,
)
from oddsbones.rules.limits import MAX_NUMBER
from oddsbones.rules.mutations import Popped
from oddsbones.rules.names import bound_names
from oddsbones.rules.refusals import advice_for
from oddsbones.rules.scope import Scope
from oddsbones.rules.source import LINKS_PER_LEVEL, Node

EMPTY = literal(())
# A literal list longer than this turns on the size checks, since a short name can then hold it.
LONG_TEXT = 100
OPERATORS: dict[type, str] = {
    ast.Mult: "_multiply({}, {})",
    ast.Div: "_divide({}, {})",
    ast.FloorDiv: "_floor_divide({}, {})",
    ast.Mod: "_remainder({}, {})",
    ast.Pow: "_power({}, {})",
    ast.BitOr: "_either({}, {})",
    ast.BitAnd: "_both({}, {})",
    ast.BitXor: "_one_of({}, {})",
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
    """An expression that must not be a throw."""
    return _refuse_throw(scope, node, expression(scope, node, links))


def _refuse_throw(scope: Scope, node: ast.expr, expr: Expr) -> Expr:
    if expr.kind in ("roll", "reroll", "may_reroll"):
        throw = scope.source.quote(node)
        advice = f"Ask it a question, as in {throw}.total(), or {throw}.sorted() for its faces."
        raise scope.error(node, f"A throw is not a number. {advice}")
    return expr


def _constant(scope: Scope, node: ast.Constant) -> Expr:
    value = node.value
    if isinstance(value, int):
        if value > MAX_NUMBER:
            raise scope.error(node, "This number is too large. Keep numbers within 10 ** 100.")
    elif isinstance(value, float):
        return _decimal(scope, node)
    elif value is None:
        pass
    elif not isinstance(value, str):
        raise scope.error(node, advice_for(value))
    elif not value.isascii() and any("\ud800" <= letter <= "\udfff" for letter in value):
        raise scope.error(node, "This text has half of a character in it. Delete that.")
    return literal(value)


def _decimal(scope: Scope, node: ast.Constant) -> Expr:
    """Exactly as it was written, and not as a float would hold it."""
    written = scope.source.text[slice(*scope.source.span(node))].replace("_", "")
    if len(written) > 200 or len(written.lower().partition("e")[2].lstrip("+-0")) > 2:
        raise scope.error(node, "This number is too large or too fine. Keep it within 10 ** 100.")
    scope.program.has_fractions = True
    return Expr("number", "_divide({}, {})".format(*Fraction(written).as_integer_ratio()))


def _name(scope: Scope, node: ast.Name) -> Expr:
    expr = scope.read(node)
    scope.others.add(expr.text)
    return expr


def _binary(scope: Scope, node: ast.BinOp) -> Expr:
    left, right = expression(scope, node.left, 1), expression(scope, node.right)
    if not isinstance(node.op, ast.Add) or left.small or right.small:  # Throws can only be joined.
        _refuse_throw(scope, node.left, left)
        _refuse_throw(scope, node.right, right)
    return arithmetic(scope, node, node.op, left, right)


def arithmetic(scope: Scope, node: Node, operator: ast.operator, left: Expr, right: Expr) -> Expr:
    if isinstance(operator, ast.Add | ast.Sub):
        return plus(left, right, "+" if isinstance(operator, ast.Add) else "-")
    if type(operator) not in OPERATORS:
        raise scope.refuse(node, operator)
    if isinstance(operator, ast.Mult) and _is_count(left) and _is_count(right):
        return Expr("number", "({} * {})", (left, right), small=True)
    if isinstance(operator, ast.FloorDiv) and right.small:
        return Expr("number", "({} // {})", (left, right))
    upward = right.kind == "literal" and right.small and right.detail >= 0
    if isinstance(operator, ast.Div) or (isinstance(operator, ast.Pow) and not upward):
        scope.program.has_fractions = True
    return Expr("number", OPERATORS[type(operator)], (left, right))


def _is_count(expr: Expr) -> bool:
    """Whether it is a count, so far below the limit that a product of two needs no check."""
    counted = expr.kind in ("ask", "built-in") and expr.detail in ("len", *COUNTS)
    return expr.small and (counted or expr.kind in ("variable", "compare"))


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
    match node:
        case ast.Compare(left, [ast.Is() | ast.IsNot() as test], [ast.Constant(None)]):
            form = "({} is None)" if isinstance(test, ast.Is) else "({} is not None)"
            return Expr("none", form, (expression(scope, left),), small=True)
    parts, signs = [operand(scope, node.left)], []
    for index, operator in enumerate(node.ops):
        if type(operator) not in COMPARISONS:
            raise scope.refuse(node, operator)
        signs.append(COMPARISONS[type(operator)])
        parts.append(operand(scope, node.comparators[index]))
    views = [part for part in parts if part.kind == "method" and part.detail in ("keys", "items")]
    if views and "in" not in signs[-1]:
        raise scope.error(node, f"Python compares {views[0].detail}() as a set. Write set(…).")
    if len(signs) == 1 and "in" in signs[0] and _few_atoms(*parts):
        # Compared one by one, the items need no tuple, and so no guard.
        sign, word = ("==", " or ") if signs == ["in"] else ("!=", " and ")
        slots = [
            sized(part, parts[0]).format(f"{{{n}}}") for n, part in enumerate(parts[1].parts, 1)
        ]
        form = f"({word.join([f'{{0}} {sign} {slot}' for slot in slots])})"
        return Expr("among", form, (parts[0], *parts[1].parts), signs[0], small=True)
    return comparison(parts, signs)


def _few_atoms(item: Expr, items: Expr) -> bool:
    if not item.atom or items.kind != "tuple" or "*" in items.form:
        return False
    return all(part.atom for part in items.parts)


def _conditional(scope: Scope, node: ast.IfExp) -> Expr:
    test, body = operand(scope, node.test), expression(scope, node.body)
    return Expr("if", "({1} if {0} else {2})", (test, body, expression(scope, node.orelse, 1)))


def _display(scope: Scope, node: ast.Tuple | ast.List) -> Expr:
    made = display(scope, node.elts)
    scope.program.has_long_lists |= made.kind == "literal" and len(made.text) > LONG_TEXT
    return made


def _set(scope: Scope, node: ast.Set) -> Expr:
    return Expr("built-in", "_set({})", (display(scope, node.elts),), "set")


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
    return Expr("dict", f"_assoc(({'({}, {}), ' * len(node.keys)}))", parts)


def item(items: Expr, key: Expr) -> Expr:
    return Expr("item", f"{{}}[{sized(key)}]", (items, key))


def _slice(scope: Scope, node: ast.Slice) -> Expr:
    """A slice that is assigned to or deleted."""
    bounds = [
        operand(scope, b) if b else literal(None) for b in (node.lower, node.upper, node.step)
    ]
    return Expr("bounds", "_slice({}, {}, {})", bounds)


def _popped(scope: Scope, node: Popped) -> Expr:
    parts = [expression(scope, part) for part in (node.value, *node.args)]
    return Expr("popped", f"_popped({', '.join(['{}'] * len(parts))})", parts)


def _subscript(scope: Scope, node: ast.Subscript) -> Expr:
    items, index = operand(scope, node.value), node.slice
    if isinstance(index, ast.Tuple) and ast.Slice in map(type, index.elts):
        raise scope.error(index, "A slice has colons and no commas, as in items[1:3].")
    if not isinstance(index, ast.Slice):
        return item(items, operand(scope, index))
    bounds = index.lower, index.upper, index.step
    form = "_derived({}[" + ":".join("{}" if bound else "" for bound in bounds) + "])"
    return Expr("slice", form, [items, *(operand(scope, bound) for bound in bounds if bound)])


def loop_items(scope: Scope, node: ast.expr, target: ast.expr) -> Expr:
    """What a loop goes through. Pairs that are unpacked at once need never be stored."""
    if isinstance(node, ast.Name) and scope.names.get(node.id) in scope.rows:
        row = scope.read(node)
        row.dice = True  # Makes the odds engine look inside the loop, to unroll it.
        return row
    items = operand(scope, node)
    if items.kind == "pairs" and not isinstance(target, ast.Name):
        return Expr("pairs", items.detail, items.parts, items.detail)
    return calls.as_span(items)


def _comprehension(
    scope: Scope, node: ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp
) -> Expr:
    scope.frames += 1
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
        if target.single and items.kind == "literal" and type(items.detail) is range:
            scope.counting.add(target.text)
        clauses.append(Clause(target, items, [operand(scope, test) for test in clause.ifs]))
    if isinstance(node, ast.DictComp):
        element = display(scope, [node.key, node.value])
    else:
        element = expression(scope, node.elt)
    scope.names, scope.depth, scope.loops = outer, depth, loops
    scope.frames -= 1
    each = comprehension(clauses, element)
    if isinstance(node, ast.SetComp):
        return Expr("built-in", "_set({})", (each,), "set")
    return Expr("dict", "_assoc({})", (each,)) if isinstance(node, ast.DictComp) else each


def reader(scope: Scope) -> calls.CallChecks:
    return calls.CallChecks(scope, expression, operand, display)


def _call(scope: Scope, node: ast.Call) -> Expr:
    if isinstance(node.func, ast.Attribute):
        return method_calls.call(reader(scope), node, node.func)
    return calls.call(reader(scope), node)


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
    ast.SetComp: _comprehension,
    ast.Set: _set,
    ast.Slice: _slice,
    Popped: _popped,
    ast.Call: _call,
}
