"""Check a call: of `roll`, a throw's question, a built-in function or a helper."""

import ast
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from oddsbones.dice.questions import QUESTIONS
from oddsbones.rules.code import Expr, Function, literal
from oddsbones.rules.refusals import suggestion
from oddsbones.rules.scope import Scope

MANY = 10_000


class Usage(NamedTuple):
    least: int
    most: int
    example: str
    keywords: Collection[str] = ()


BUILT_INS = {
    "min": Usage(1, MANY, "min(a, b)", ("default", "key")),
    "max": Usage(1, MANY, "max(a, b)", ("default", "key")),
    "abs": Usage(1, 1, "abs(a - b)"),
    "sum": Usage(1, 2, "sum([a, b])", ("start",)),
    "len": Usage(1, 1, "len(items)"),
    "range": Usage(1, 3, "range(3)"),
    "sorted": Usage(1, 1, "sorted(items, reverse=True)", ("reverse", "key")),
    "any": Usage(1, 1, "any(face == 6 for face in faces)"),
    "all": Usage(1, 1, "all(face == 6 for face in faces)"),
    "int": Usage(1, 1, "int(aimed)"),
    "bool": Usage(1, 1, "bool(hits)"),
    "zip": Usage(1, MANY, "zip(mine, theirs)", ("strict",)),
    "enumerate": Usage(1, 2, "enumerate(items)", ("start",)),
}
ASKING = {
    **{name: Usage(0, 0, f"throw.{name}()") for name in QUESTIONS},
    "count": Usage(1, MANY, "throw.count(6)"),
    "at_least": Usage(1, 1, "throw.at_least(5)", ("face",)),
    "at_most": Usage(1, 1, "throw.at_most(2)", ("face",)),
    "highest": Usage(0, 1, "throw.highest(2)", ("n",)),
    "lowest": Usage(0, 1, "throw.lowest(2)", ("n",)),
}
FOLDS = ("sum", "min", "max", "any", "all", "sorted")


class Reader(NamedTuple):
    """The scope, and the checks for what is inside the brackets."""

    scope: Scope
    expression: Callable[[Scope, ast.expr], Expr]
    operand: Callable[[Scope, ast.expr], Expr]
    display: Callable[[Scope, Sequence[ast.expr]], Expr]


def call(reader: Reader, node: ast.Call) -> Expr:
    scope, function = reader.scope, node.func
    if isinstance(function, ast.Attribute):
        return _question(reader, node, function)
    if not isinstance(function, ast.Name):
        raise scope.error(function, "Only a function can be called. To multiply, write *.")
    name = function.id
    scope.check_name(function, name)
    if name in scope.helpers:
        return _helper(reader, node, scope.helper(function, scope.depth))
    if name == "roll":
        return _roll(reader, node)
    if name in BUILT_INS:
        return _built_in(reader, node, name)
    known = ["roll", *scope.helpers, *BUILT_INS]
    otherwise = f"A rule can call its helpers, roll, {', '.join(BUILT_INS)}."
    if name in QUESTIONS:
        otherwise = f"Ask it of a throw, as in {ASKING[name].example}."
    raise scope.error(
        function, f"There is no function {name}. {suggestion(name, known, otherwise)}"
    )


def _check_usage(scope: Scope, node: ast.Call, usage: Usage, given: int) -> None:
    fits = usage.least <= given <= usage.most or ast.Starred in map(type, node.args)
    if node.keywords:
        named = {keyword.arg for keyword in node.keywords}
        fits = fits and named.issubset(usage.keywords) and len(named) == len(node.keywords)
    if not fits:
        raise scope.error(node, f"The values in these brackets do not fit. Write {usage.example}.")


def _question(reader: Reader, node: ast.Call, dot: ast.Attribute) -> Expr:
    scope, name = reader.scope, dot.attr
    if isinstance(dot.value, ast.Name):
        throw = scope.read(dot.value)
        if throw.text not in scope.throws:
            scope.others.add(throw.text)
    else:
        throw = reader.expression(scope, dot.value)
    if name not in ASKING:
        hint = suggestion(name, QUESTIONS, f"Ask one of {', '.join(QUESTIONS)}.")
        raise scope.error(dot, f"A throw has no question {name}. {hint}")
    if throw.kind == "line":
        raise scope.error(node, f"A line of notation gives its total already. Leave .{name} out.")
    given = node.args + [keyword.value for keyword in node.keywords]
    _check_usage(scope, node, ASKING[name], len(given))
    parts = throw, reader.display(scope, given)
    form, held = f"_ask({{}}, {name!r}, {{}})", throw.text in scope.throws
    return Expr("ask", form, parts, name, dice=held, small=name != "sorted")


def _bound(reader: Reader, node: ast.Call, names: Sequence[str], example: str) -> dict[str, Expr]:
    """The arguments by name, in the order in which they were written."""
    scope, given = reader.scope, dict(zip(names, node.args, strict=False))
    for keyword in node.keywords:
        if keyword.arg and keyword.arg in names:
            given[keyword.arg] = keyword.value
    bound = {name: reader.expression(scope, value) for name, value in given.items()}
    if len(bound) < len(node.args) + len(node.keywords):
        raise reader.scope.error(node, f"The values in these brackets do not fit. Write {example}.")
    return bound


def _roll(reader: Reader, node: ast.Call) -> Expr:
    """Its last part is the throw's name, and its detail tells it from every other roll."""
    example = 'roll(2, 6) for two d6, or roll("4d6kh3") for the total of a line'
    bound = _bound(reader, node, ("count", "sides", "name"), example)
    count, name = bound.get("count"), bound.get("name") or literal(reader.scope.assigning)
    if count is None or ("sides" not in bound and count.small):
        raise reader.scope.error(node, f"A roll needs a count and sides. Write {example}.")
    if "sides" not in bound:
        reader.scope.has_notation = True
        return Expr("line", "_line({}, {})", (count, name), dice=True, small=True)
    parts = count, bound["sides"], name
    return Expr("roll", "_roll({}, {}, {})", parts, next(reader.scope.numbers), dice=True)


def _helper(reader: Reader, node: ast.Call, helper: Function) -> Expr:
    scope, names = reader.scope, [parameter[2:] for parameter in helper.parameters]
    scope.descend(node, helper.depth)
    scope.depth -= helper.depth
    example = f"{helper.name[2:]}({', '.join(names)})"
    bound = {f"v_{name}": part for name, part in _bound(reader, node, names, example).items()}
    bound |= {name: value for name, value in helper.defaults.items() if name not in bound}
    if len(bound) < len(names):
        raise scope.error(node, f"A value is missing from these brackets. Write {example}.")
    form = f"{helper.name}({', '.join(f'{name}={{}}' for name in bound)})"
    return Expr("call", form, list(bound.values()), (helper, tuple(bound)), dice=helper.dice)


def _built_in(reader: Reader, node: ast.Call, name: str) -> Expr:
    scope = reader.scope
    _check_usage(scope, node, BUILT_INS[name], len(node.args))
    parts, slots = [], []
    for argument in node.args:
        starred = isinstance(argument, ast.Starred)
        value = argument.value if isinstance(argument, ast.Starred) else argument
        parts.append(reader.operand(scope, value))
        slots.append("*_unpacked({})" if starred else "{}")
    if name in (*FOLDS, "len") and slots == ["{}"] and not node.keywords:
        scope.in_any_order(parts[0])
        if name in ("sum", "len") and parts[0].kind == "each" and not parts[0].dice:
            scope.in_any_order(parts[0].detail[0][0].items)
    if name in FOLDS and slots == ["{}"] and not node.keywords and parts[0].kind == "each":
        return _fold(name, parts[0], isinstance(node.args[0], ast.GeneratorExp))
    pairwise = name in ("min", "max") and not node.keywords and len(slots) == slots.count("{}") > 1
    if name in FOLDS and slots == ["{}"]:
        slots = ["_whole({})"]
    for keyword in node.keywords:
        if keyword.arg == "key":
            slots.append(f"key={_key(scope, keyword.value)}")
        else:
            parts.append(reader.operand(scope, keyword.value))
            slots.append(f"{keyword.arg}={{}}")
    form = f"_{name}({', '.join(slots)})"
    if name in ("zip", "enumerate"):
        return Expr("pairs", f"_pairs({form})", parts, form)
    small = name in ("len", "bool", "any", "all")
    return Expr("extreme" if pairwise else "built-in", form, parts, name, small=small)


def _fold(name: str, each: Expr, lazy: bool) -> Expr:
    """`any` and `all` of a generator stop early, and so throw no more dice than they need."""
    items = each.detail[2] if lazy and name != "sorted" else each.text
    fold = Expr("fold", f"_{name}({items})", detail=(name, each, lazy))
    fold.reads, fold.dice = each.reads, each.dice
    return fold


def _key(scope: Scope, node: ast.expr) -> str:
    if isinstance(node, ast.Name) and node.id in scope.helpers:
        helper = scope.helper(node, scope.depth)
        scope.descend(node, helper.depth)
        scope.depth -= helper.depth
        if not helper.dice and len(helper.parameters) == 1:
            return helper.name
    elif isinstance(node, ast.Name) and node.id in ("abs", "len", "sum", "min", "max"):
        return f"_{node.id}"
    raise scope.error(node, "Write the name of a helper that takes one value and throws no dice.")
