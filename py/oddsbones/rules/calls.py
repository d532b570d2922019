"""Check a call of `roll`, `deal`, a built-in function or a helper."""

import ast
from collections.abc import Callable, Sequence
from typing import NamedTuple

from oddsbones.errors import InputError
from oddsbones.rules.code import (
    Called,
    Clause,
    Expr,
    comprehension,
    fold,
    literal,
    sized,
    steps,
    target_of,
    variable,
)
from oddsbones.rules.definitions import Definition
from oddsbones.rules.names import is_temporary
from oddsbones.rules.refusals import suggestion
from oddsbones.rules.scope import Scope
from oddsbones.rules.usages import ASKING, BUILT_INS, CHOOSING, REROLLING, THROWING, Usage

FOLDS = ("sum", "min", "max", "any", "all", "sorted")
# A range with constant bounds and at most this many items becomes a literal.
SHORT_RANGE = 32


class CallChecks(NamedTuple):
    """The scope, and the functions that check arguments. Importing them would make a circle."""

    scope: Scope
    expression: Callable[[Scope, ast.expr], Expr]
    operand: Callable[[Scope, ast.expr], Expr]
    display: Callable[[Scope, Sequence[ast.expr]], Expr]


def call(reader: CallChecks, node: ast.Call) -> Expr:
    scope, function = reader.scope, node.func
    if not isinstance(function, ast.Name):
        raise scope.error(function, "Only a function can be called. To multiply, write *.")
    name = function.id
    scope.check_name(function, name)
    if name in scope.helpers:
        return _helper(reader, node, scope.helpers[name])
    if name in THROWING:
        return _roll(reader, node) if name == "roll" else _deal(reader, node)
    if name in CHOOSING:
        return _choice(reader, node, name)
    if name in BUILT_INS:
        return built_in(reader, node, name)
    known = [*THROWING, *CHOOSING, *scope.helpers, *BUILT_INS]
    otherwise = f"A rule can call its helpers, {', '.join([*THROWING, *CHOOSING, *BUILT_INS])}."
    if name in ASKING or name in REROLLING:
        otherwise = f"Ask it of a throw, as in {(ASKING | REROLLING)[name].example}."
    elif name in scope.names:
        otherwise = "A variable cannot hold a function. Call a helper by its own name."
    raise scope.error(
        function, f"There is no function {name}. {suggestion(name, known, otherwise)}"
    )


def check_usage(scope: Scope, node: ast.Call, usage: Usage, given: int) -> None:
    fits = usage.least <= given <= usage.most or ast.Starred in map(type, node.args)
    if node.keywords:
        named = {keyword.arg for keyword in node.keywords}
        fits = fits and named.issubset(usage.keywords) and len(named) == len(node.keywords)
    if not fits:
        raise misfit(scope, node, usage.example)


def misfit(scope: Scope, node: ast.Call, example: str) -> InputError:
    return scope.error(node, f"The values in these brackets do not fit. Write {example}.")


def arguments(reader: CallChecks, nodes: Sequence[ast.expr]) -> tuple[list[Expr], list[str]]:
    """Each argument, and its placeholder in the call's form."""
    starred = [isinstance(node, ast.Starred) for node in nodes]
    values = [node.value if isinstance(node, ast.Starred) else node for node in nodes]
    parts = [reader.operand(reader.scope, value) for value in values]
    return parts, ["*_unpacked({})" if star else "{}" for star in starred]


def as_span(items: Expr) -> Expr:
    """A range that is only iterated is never stored, so it may be of any length."""
    if items.kind != "built-in" or items.detail != "range":
        return items
    return Expr("span", items.form.replace("_range", "_span"), items.parts)


def _bound(
    reader: CallChecks, node: ast.Call, names: Sequence[str], example: str
) -> dict[str, Expr]:
    """The arguments by name, in the order in which they were written."""
    scope, given = reader.scope, dict(zip(names, node.args, strict=False))
    for keyword in node.keywords:
        if keyword.arg and keyword.arg in names:
            given[keyword.arg] = keyword.value
    bound = {name: reader.expression(scope, value) for name, value in given.items()}
    if len(bound) < len(node.args) + len(node.keywords):
        raise misfit(scope, node, example)
    return bound


def _roll(reader: CallChecks, node: ast.Call) -> Expr:
    """The expression's last part is the throw's name, and its detail is a unique number."""
    example = 'roll(2, 6) for two d6, or roll("4d6kh3") for the total of a line'
    bound = _bound(reader, node, ("count", "sides", "name"), example)
    count, name = bound.get("count"), bound.get("name") or _own_name(reader.scope)
    second = bound.get("sides")
    if second and second.kind == "literal" and type(second.detail) is str and "name" not in bound:
        name = bound.pop("sides")  # A line has no sides, so its name comes second.
    if count is None or ("sides" not in bound and count.small):
        raise reader.scope.error(node, f"A roll needs a count and sides. Write {example}.")
    if "sides" not in bound:
        return Expr("line", "_line({}, {})", (count, name), dice=True, small=True)
    parts = count, bound["sides"], name
    return Expr("roll", "_roll({}, {}, {})", parts, next(reader.scope.numbers), dice=True)


def _deal(reader: CallChecks, node: ast.Call) -> Expr:
    """A roll whose sides are a deck."""
    example = 'deal(5, {"ace": 4, "other": 48})'
    bound = _bound(reader, node, ("count", "cards", "name"), example)
    if "count" not in bound or "cards" not in bound:
        raise reader.scope.error(node, f"A deal needs a count and cards. Write {example}.")
    deck = Expr("deck", "_deck({})", (bound["cards"],))
    parts = bound["count"], deck, bound.get("name") or _own_name(reader.scope)
    return Expr("roll", "_roll({}, {}, {})", parts, next(reader.scope.numbers), dice=True)


def _choice(reader: CallChecks, node: ast.Call, name: str) -> Expr:
    example = 'may("Push")' if name == "may" else 'choose([1, 2, 3], "Stake")'
    names = ("label",) if name == "may" else ("options", "title")
    bound = _bound(reader, node, names, example)
    if names[0] not in bound:
        raise misfit(reader.scope, node, example)
    reader.scope.program.has_choices = True
    if name == "may":
        return Expr("may", "_may({})", (bound["label"],), dice=True, small=True)
    parts = bound["options"], bound.get("title") or literal("Choose")
    return Expr("choose", "_choose({}, {})", parts, dice=True)


def _own_name(scope: Scope) -> Expr:
    return literal("" if not scope.assigning or is_temporary(scope.assigning) else scope.assigning)


def _helper(reader: CallChecks, node: ast.Call, definition: Definition) -> Expr:
    scope, names = reader.scope, definition.parameters
    helper = scope.program.function(definition, scope.depth)
    scope.calls.add(definition)
    scope.descend(node, helper.depth)
    scope.depth -= helper.depth
    example = f"{definition.node.name}({', '.join(names)})"
    given = _bound(reader, node, names, example)
    bound = {definition.prefix + name: part for name, part in given.items()}
    bound |= {name: value for name, value in helper.defaults.items() if name not in bound}
    if len(bound) < len(names):
        raise scope.error(node, f"A value is missing from these brackets. Write {example}.")
    bound |= {name: variable(name) for name in definition.captured}
    scope.others.update(definition.captured)
    slots = ", ".join(f"{name}={{}}" for name in bound)
    form, depth = f"{helper.name}({slots})", 0
    if definition in scope.program.repeating:
        depth = 1 + scope.frames
        form = f"{'_recur' if helper.dice else '_recall'}({helper.name}, {depth}, {slots})"
    called = Called(helper, tuple(bound), depth)
    return Expr("call", form, list(bound.values()), called, dice=helper.dice)


def built_in(reader: CallChecks, node: ast.Call, name: str) -> Expr:
    scope, usage = reader.scope, BUILT_INS[name]
    if name in ("dict", "Counter") and node.keywords and not node.args:
        keys = [k.arg and ast.copy_location(ast.Constant(k.arg), k) for k in node.keywords]
        dictionary = ast.Dict([key or None for key in keys], [k.value for k in node.keywords])
        node = ast.copy_location(
            ast.Call(node.func, [ast.copy_location(dictionary, node)], []), node
        )
    check_usage(scope, node, usage, len(node.args))
    if name in ("map", "filter"):  # Valid calls were rewritten as generators.
        raise misfit(scope, node, usage.example)
    if name == "next":
        return _next(reader, node)
    if name == "sorted" and _is_throw(scope, node.args[0]):
        faces = ast.Call(ast.Attribute(node.args[0], "sorted"), [], [])
        node.args[0] = ast.fix_missing_locations(ast.copy_location(faces, node))
    parts, slots = arguments(reader, node.args)
    alone = slots == ["{}"]
    if name in FOLDS and alone and not node.keywords and parts[0].kind == "each":
        lazy = name in ("any", "all") and isinstance(node.args[0], ast.GeneratorExp)
        return fold(name, parts[0], lazy)
    if name == "range" and (numbers := _short_range(parts, slots)) is not None:
        return literal(numbers)
    if name in FOLDS and alone and name != "sorted":
        parts, slots = [parts[0] if node.keywords else as_span(parts[0])], ["_whole({})"]
    elif name in ("min", "max") and slots[:1] == ["{}"]:
        pairs = zip(parts[1:], slots[1:], strict=True)
        slots[1:] = [sized(part, parts[0]) if slot == "{}" else slot for part, slot in pairs]
    elif name == "sum" and slots[0] == "{}":
        slots[0] = "_whole({})"
    scope.program.has_fractions |= name == "pow"
    if node.keywords:
        return with_options(reader, name, parts, slots, node.keywords)
    pairwise = name in ("min", "max") and len(slots) > 1 and "*" not in "".join(slots)
    return _applied(name, parts, slots, "extreme" if pairwise else "built-in")


def _applied(
    name: str, parts: Sequence[Expr], slots: Sequence[str], kind: str = "built-in"
) -> Expr:
    form = f"_{name}({', '.join(slots)})"
    if name in ("zip", "enumerate"):
        return Expr("pairs", f"_pairs({form})", parts, form)
    return Expr(kind, form, parts, name, small=name in ("len", "bool", "any", "all"))


def _is_throw(scope: Scope, node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name("roll" | "deal" as name), [_, _, *_]):
            return name not in scope.helpers
    return False


def _short_range(parts: Sequence[Expr], slots: Sequence[str]) -> range | None:
    bounds = [part.detail for part in parts if part.kind == "literal" and part.small]
    if len(bounds) < len(slots) or "*" in "".join(slots) or bounds[2:] == [0]:
        return None
    numbers = range(*bounds)
    return None if numbers[SHORT_RANGE:] or max(map(abs, bounds)) > 10**9 else numbers


def _next(reader: CallChecks, node: ast.Call) -> Expr:
    """`next` of a new iterator only. Of a variable, it would mutate what that holds."""
    scope, source = reader.scope, node.args[0]
    match source:
        case ast.GeneratorExp():
            first = fold("one", reader.expression(scope, source), lazy=True)
        case ast.Call(ast.Name("iter"), [items], []):
            first = Expr("built-in", "_one(_whole({}))", (reader.operand(scope, items),))
        case ast.Call(ast.Name("reversed" | "zip" | "enumerate")):
            first = Expr("built-in", "_one({})", (reader.operand(scope, source),))
        case _:
            example = BUILT_INS["next"].example
            raise scope.error(source, f"next needs a new generator. Write {example}, or items[0].")
    parts, slots = arguments(reader, node.args[1:])
    return _applied("next", [first, *parts], ["{}", *slots])


def with_options(
    reader: CallChecks,
    name: str,
    parts: list[Expr],
    slots: list[str],
    keywords: Sequence[ast.keyword],
) -> Expr:
    """A call with keywords, of which `key` is a function."""
    scope, count = reader.scope, len(parts)
    given = {keyword.arg: keyword.value for keyword in keywords}
    key = given.pop("key", None)
    parts = [*parts, *[reader.operand(scope, value) for value in given.values()]]
    options = [f"{option}={{}}" for option in given]
    if key is None or (isinstance(key, ast.Constant) and key.value is None):
        return _applied(name, parts, [*slots, *options])
    item = f"g{next(scope.numbers)}_item"
    value = _key_of(reader, key, item)
    if value.dice:
        # As a comprehension, the key's throws need no special case in the odds.
        together = Expr("tuple", f"_made(({', '.join(slots)},))", parts[:count])
        items = parts[0] if count == 1 and "*" not in slots[0] else together
        pair = Expr("tuple", "_made(({}, {}, ))", (value, variable(item)))
        pairs = comprehension([Clause(target_of(item), items, [])], pair)
        return _applied("keyed", [pairs, *parts[count:]], [repr(name), "{}", *options])
    # The lambda's variables are passed as defaults, so the call's `reads` includes them.
    captured = sorted(value.reads - {item})
    header = ", ".join([item, *(f"{each}={{}}" for each in captured)])
    body = sized(value).format(value.text).replace("{", "{{").replace("}", "}}")
    function = f"key=lambda {header}: _step({steps(len(body))}) and {body}"
    return _applied(name, [*parts, *map(variable, captured)], [*slots, *options, function], "keyed")


def _key_of(reader: CallChecks, key: ast.expr, item: str) -> Expr:
    scope, outer = reader.scope, reader.scope.names
    match key:
        case ast.Lambda(ast.arguments([], [ast.arg(name)], None, [], [], None, []), body):
            scope.check_name(key, name)
        case ast.Name() | ast.Attribute() if getattr(key, "id", "") not in THROWING:
            name = "0"
            body = ast.fix_missing_locations(
                ast.copy_location(ast.Call(key, [ast.Name(name)], []), key)
            )
        case _:
            advice = "A key is a function of one value, as in key=abs or key=lambda face: -face."
            raise scope.error(key, advice)
    scope.names = {**outer, name: item}
    scope.frames += 1
    value = reader.operand(scope, body)
    scope.frames -= 1
    scope.names = outer
    return value
