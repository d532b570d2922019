"""Which lists, sets and dictionaries an expression may share with the variables around it.

A `Spot` is a variable and a level: 0 is its value, 1 that value's items, and so on. A `Shape` has,
for each level at which a value may hold something that can change, the spots that may hold the
very same thing. So a number has no levels, and a new list of numbers has one, with no spots.
"""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any, TypeAlias

from oddsbones.rules.mutations import Popped
from oddsbones.rules.names import COMPREHENSIONS, bound_names, free_names, parameters_of
from oddsbones.rules.usages import ASKING, REROLLING

Spot: TypeAlias = tuple[str, int]
Spots: TypeAlias = frozenset[Spot]
Shape: TypeAlias = tuple[Spots, ...]

# The last level stands for all deeper ones too.
LEVELS = 4
NOWHERE: Spots = frozenset()
NEW: Shape = (NOWHERE,)
# OUTSIDE stands for a constant or an outer variable, and TWICE for another item of the same value.
# An argument's spots are named GIVEN + the parameter's name.
OUTSIDE: Spot = ("^", 0)
TWICE: Spot = ("*", 0)
GIVEN = "^"
FROM_OUTSIDE: Shape = (frozenset((OUTSIDE,)),) * LEVELS
NUMERIC = {"len", "abs", "int", "bool", "any", "all", "round", "floor", "ceil", "pow", "range"}
NUMERIC_METHODS = {*ASKING, *REROLLING, "index"} - {"sorted"}


def either(*shapes: Shape) -> Shape:
    return tuple([NOWHERE.union(*level) for level in zip_longest(*shapes, fillvalue=NOWHERE)])


def both(*shapes: Shape) -> Shape:
    """The shape of values in one container. A spot that two of them share is marked TWICE."""
    seen, twice = set[Spot](), set[Spot]()
    for shape in shapes:
        spots = NOWHERE.union(*shape)
        twice |= seen & spots
        seen |= spots
    return tuple([spots | {TWICE} if spots & twice else spots for spots in either(*shapes)])


def holding(item: Shape, own: Spots = NOWHERE) -> Shape:
    """The shape of a container whose items have the shape `item`."""
    shape = (own, *item)
    return (*shape[: LEVELS - 1], shape[-2] | shape[-1]) if len(shape) > LEVELS else shape


def item_of(shape: Shape) -> Shape:
    return (*shape[1:], shape[-1]) if len(shape) == LEVELS else shape[1:]


def copy_of(shape: Shape) -> Shape:
    return (NOWHERE, *shape[1:])


def doubled(item: Shape) -> Shape:
    return tuple([spots | {TWICE} for spots in item])


def repeated(item: Shape) -> Shape:
    """The shape of one expression evaluated many times. What is not new is marked TWICE."""
    return tuple([spots | {TWICE} if spots else spots for spots in item])


class ShapeInference:
    """`read` gives a variable's shape, and `called` that of a helper's result, or None.

    `visit` counts the work.
    """

    def __init__(
        self,
        read: Callable[[ast.Name], Shape],
        called: Callable[[ast.Name, Sequence[Shape], Mapping[Any, Shape]], Shape | None],
        visit: Callable[[int], None],
    ) -> None:
        self.read, self.called, self.visit = read, called, visit
        # The variables of the comprehensions and lambdas that are open.
        self.inner: dict[str, Shape] = {}

    def all_of(self, nodes: Iterable[ast.expr]) -> list[Shape]:
        return [self.of(node) for node in nodes]

    def of(self, node: ast.AST) -> Shape:
        self.visit(10)
        match node:
            case ast.Name(name):
                return self.inner[name] if name in self.inner else self.read(node)
            case ast.Starred(value):
                return item_of(self.of(value))
            case ast.List(parts) | ast.Tuple(parts):
                return holding(both(*self.all_of(parts)))
            case ast.Dict(keys, values):
                self.all_of(filter(None, keys))
                return holding(both(*self.all_of(values)))
            case ast.Subscript(value, key):
                shape, _ = self.of(value), self.of(key)
                return copy_of(shape) if isinstance(key, ast.Slice) else item_of(shape)
            case Popped():
                return self.popped(node)
            case ast.BinOp(left, operator, right):
                return self.combined(self.of(left), operator, self.of(right))
            case ast.BoolOp(_, values):
                return either(*self.all_of(values))
            case ast.IfExp(test, body, otherwise):
                return either(*self.all_of([test, body, otherwise])[1:])
            case ast.Call():
                return self.call(node)
            case ast.Lambda(_, body):
                outer = self.inner
                self.inner = outer | dict.fromkeys(parameters_of(node), ())
                self.of(body)
                self.inner = outer
                return ()
            case _ if isinstance(node, COMPREHENSIONS):
                return self.comprehension(node)
        for child in ast.iter_child_nodes(node):
            self.of(child)
        return NEW if isinstance(node, ast.Set) else ()

    def combined(self, left: Shape, operator: ast.operator, right: Shape) -> Shape:
        if isinstance(operator, ast.Mult):
            return (left or right) and holding(doubled(item_of(either(left, right))))
        return left and right and holding(both(item_of(left), item_of(right)))

    def popped(self, node: Popped) -> Shape:
        """The shape of a popped item, which its container no longer shares."""
        root = node.value
        while isinstance(root, ast.Subscript):
            root = root.value
        item, name = item_of(self.of(node.value)), getattr(root, "id", "")
        left = tuple([frozenset(spot for spot in spots if spot[0] != name) for spots in item])
        return either(left, *self.all_of(node.args)[1:])

    def comprehension(self, node: Any) -> Shape:
        outer = self.inner
        for clause in node.generators:
            item = item_of(self.of(clause.iter))
            if not isinstance(clause.target, ast.Name):
                item = either(*[item[level:] for level in range(1, LEVELS)], item[LEVELS - 1 :])
            for name in bound_names(clause.target):
                own = [spots | {(f"%{name}", level)} for level, spots in enumerate(item)]
                self.inner = self.inner | {name: tuple(own)}
            self.all_of(clause.ifs)
        element = self.all_of([node.key, node.value] if type(node) is ast.DictComp else [node.elt])
        self.inner = outer
        if isinstance(node, ast.SetComp):
            return NEW
        # Python works out a generator only as it is gone through, from its variables as they are.
        names = free_names(node) if isinstance(node, ast.GeneratorExp) else ()
        watched = [self.of(ast.copy_location(ast.Name(name), node)) for name in sorted(names)]
        spots = NOWHERE.union(*[level for shape in watched for level in shape]) - {OUTSIDE, TWICE}
        return holding(repeated(element[-1]), spots)

    def call(self, node: ast.Call) -> Shape:
        given = self.all_of(node.args)
        named = {keyword.arg: self.of(keyword.value) for keyword in node.keywords}
        if isinstance(node.func, ast.Attribute):
            return self.method(self.of(node.func.value), node.func.attr, given)
        if not isinstance(node.func, ast.Name):
            return ()
        if (result := self.called(node.func, given, named)) is not None:
            return result
        name, first = node.func.id, given[0] if given else ()
        if name in ("min", "max", "next"):
            items = given if len(given) > 1 and name != "next" else [item_of(first), *given[1:]]
            return either(*items, item_of(first), named.get("default", ()))
        if name == "choose":
            return item_of(either(first, named.get("options", ())))
        if name in ("zip", "enumerate"):
            own = NOWHERE.union(*[shape[0] for shape in given if shape])
            return holding(holding(both(*map(item_of, given))), own)
        if name == "dict":
            return holding(either(item_of(first), item_of(item_of(first)), both(*named.values())))
        if name == "sum":
            start = either(*given[1:], *named.values())
            return start and either(start, copy_of(item_of(first)))
        if name in ("list", "tuple", "sorted", "reversed", "iter"):
            return first if name in ("reversed", "iter") else copy_of(first)
        return () if name in NUMERIC or name in ("roll", "deal", "may") else NEW

    def method(self, shape: Shape, name: str, given: Sequence[Shape]) -> Shape:
        if name == "get":
            return either(item_of(shape), *given[1:])
        if name == "items":
            return holding(holding(item_of(shape)), shape[0] if shape else NOWHERE)
        if name in ("values", "copy"):
            return shape if name == "values" else copy_of(shape)
        return () if name in NUMERIC_METHODS else NEW
