"""Check a call after a dot: a throw's question, a method, or a change to a value."""

import ast

from oddsbones.rules import calls
from oddsbones.rules.calls import CallChecks
from oddsbones.rules.code import Expr, literal, sized
from oddsbones.rules.methods import VALUE_TYPES
from oddsbones.rules.mutations import Mutation
from oddsbones.rules.refusals import lacks, suggestion
from oddsbones.rules.scope import Scope
from oddsbones.rules.usages import ASKING, CHANGING, MODULES, READING, REROLLING, STORE
from oddsbones.rules.values import Counts, Lookup, Members

# The type that an expression of each kind, or a call of each function, is likely to give.
GIVES: dict[str, type] = {
    **dict.fromkeys(["tuple", "each", "slice", "pairs", "list", "sorted", "reversed"], tuple),
    "dict": Lookup,
    "set": Members,
    "Counter": Counts,
}


def call(reader: CallChecks, node: ast.Call, dot: ast.Attribute) -> Expr:
    scope, name, owner = reader.scope, dot.attr, dot.value
    if isinstance(owner, ast.Name) and owner.id in MODULES.keys() - {
        *scope.names,
        *scope.constants,
    }:
        if name not in MODULES[owner.id]:
            hint = suggestion(name, (), f"It has {' and '.join(MODULES[owner.id])}.")
            raise scope.error(dot, f"A rule's {owner.id} has no {name}. {hint}")
        return calls.built_in(reader, node, name)
    if isinstance(owner, ast.Name) and name in ASKING:
        value = scope.read(owner)
        if value.text not in scope.throws:
            scope.others.add(value.text)
    else:
        value = reader.expression(scope, owner)
    if name in ASKING:
        return _question(reader, node, value, name)
    if name in REROLLING:
        return _reroll(reader, node, value, name)
    scope.check_name(dot, name)
    if value.kind == "roll" or name not in (*READING, *CHANGING):
        raise scope.error(dot, _unknown(scope, value, name))
    if name in CHANGING:
        advice = f"{name} changes its value, and cannot stand here. Write it on a line of its own."
        raise scope.error(node, advice)
    calls.check_usage(scope, node, READING[name], len(node.args))
    parts, slots = calls.arguments(reader, node.args)
    form = f"_read({', '.join(['{}', repr(name), *slots])})"
    return Expr("method", form, [value, *parts], name, small=name == "index")


def _unknown(scope: Scope, value: Expr, name: str) -> str:
    value = scope.given.get(value.text, value)
    if value.kind == "roll":
        return lacks("A throw", name, ASKING | REROLLING)
    made_by = value.detail[0] if value.kind == "fold" else value.detail
    likely = GIVES.get(value.kind) or GIVES.get(made_by if isinstance(made_by, str) else "")
    if value_type := VALUE_TYPES.get(
        type(value.detail) if value.kind == "literal" else likely or object
    ):
        return lacks(value_type.noun, name, value_type.methods)
    known = [each for each in (*ASKING, *REROLLING, *READING, *CHANGING) if each[0] != "_"]
    otherwise = f"A throw can be asked {', '.join(ASKING)}."
    return f"Nothing in a rule has a method {name}. {suggestion(name, known, otherwise)}"


def _question(reader: CallChecks, node: ast.Call, throw: Expr, name: str) -> Expr:
    scope = reader.scope
    if throw.kind == "line":
        raise scope.error(node, f"A line of notation gives its total already. Leave .{name} out.")
    given = node.args + [keyword.value for keyword in node.keywords]
    calls.check_usage(scope, node, ASKING[name], len(given))
    held, parts = throw.text in scope.throws, (throw, reader.display(scope, given))
    if name == "count" and len(given) == 1 and not isinstance(given[0], ast.Starred):
        one = parts[1].parts[0] if parts[1].parts else literal(parts[1].detail[0])
        return Expr("ask", "_count({}, {})", (throw, one), name, dice=held, small=True)
    # Only the total of a Counter can be a fraction.
    small = name != "sorted" and (name != "total" or held or not scope.program.has_sets)
    small = small or (throw.kind == "roll" and name != "sorted")
    return Expr("ask", f"_ask({{}}, {name!r}, {{}})", parts, name, dice=held, small=small)


def _reroll(reader: CallChecks, node: ast.Call, throw: Expr, name: str) -> Expr:
    scope, given = reader.scope, [*node.args]
    if throw.kind == "line":
        raise scope.error(node, 'A line of notation has its own rerolls, as in roll("2d6ro1").')
    limits = [keyword.value for keyword in node.keywords]
    calls.check_usage(scope, node, REROLLING[name], len(given) + len(limits))
    scope.program.has_rerolls = True
    if name == "may_reroll":
        scope.program.has_choices = True
        given, limits = [], given + limits
    parts = [throw, reader.display(scope, given)] if name == "reroll" else [throw]
    parts.append(reader.operand(scope, limits[0]) if limits else literal(None))
    return Expr(name, f"_{name}({', '.join(['{}'] * len(parts))})", parts, dice=True)


def changed(reader: CallChecks, node: Mutation) -> Expr:
    """The new value of the variable that the mutation changes."""
    scope, path = reader.scope, [reader.operand(reader.scope, key) for key in node.path]
    olds = [reader.expression(scope, node.target)]
    for key in path:
        olds.append(Expr("item", f"{{}}[{sized(key)}]", (olds[-1], key)))
    value = _method_applied(reader, node, olds.pop())
    for old, key in zip(olds[::-1], path[::-1], strict=True):
        value = Expr("change", f"_changed({{}}, {STORE!r}, {{}}, {{}})", (old, key, value), STORE)
    return value


def _method_applied(reader: CallChecks, node: Mutation, old: Expr) -> Expr:
    scope, name = reader.scope, node.method
    as_call = ast.copy_location(ast.Call(node.target, node.args, node.keywords), node)
    if ast.Starred in map(type, node.args):
        raise calls.misfit(scope, as_call, CHANGING[name].example)
    calls.check_usage(scope, as_call, CHANGING[name], len(node.args))
    if name == "sort":
        return calls.with_options(reader, "sorted", [old], ["_having({}, 'sort')"], node.keywords)
    # These two are written as sums, so that the odds engine sees that they only add.
    if name == "append":
        [item] = [reader.expression(scope, argument) for argument in node.args]
        return Expr("sum", "_append({}, {})", (old, Expr("tuple", "({},)", (item,))), "+")
    if name == "extend":
        more = Expr("built-in", "_list({})", (reader.operand(scope, node.args[0]),), "list")
        return Expr("sum", "_extend({}, {})", (old, more), "+")
    parts = [old, *[reader.expression(scope, argument) for argument in node.args]]
    if node.in_place and node in scope.program.shared:
        before, change = parts[2].parts
        parts[2] = parts[2].rebuilt([unshared(scope, node, before), change])
    return Expr("change", f"_changed({{}}, {name!r}{', {}' * len(node.args)})", parts, name)


def unshared(scope: Scope, node: ast.stmt, value: Expr) -> Expr:
    """The left side of an operator such as |=, refused if something else may hold it too."""
    if node not in scope.program.shared:
        return value
    return Expr("built-in", "_unshared({}, {})", (value, literal(scope.program.shared[node])))
