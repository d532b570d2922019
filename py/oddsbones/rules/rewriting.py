"""Rewrite ordinary Python into the few forms that the checker knows.

Afterwards a value changes only in a `Mutation`, a statement of its own. A named lambda is a
`def`, and `map` and `filter` are generators. What cannot be rewritten is left for the checker to
refuse.
"""

import ast
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any, TypeVar

from oddsbones.rules.mutations import Mutation, Popped
from oddsbones.rules.names import COMPREHENSIONS, bound_names, free_names, parameters_of
from oddsbones.rules.usages import CHANGING, DELETE, KEYS_ONLY, STORE

Made = TypeVar("Made", bound=ast.AST)
# These give a value as well, so they can stand inside an expression.
GIVING = ("pop", "setdefault")


def at(location: ast.AST, node: Made) -> Made:
    return ast.copy_location(node, location)


def method_of(node: ast.AST) -> str:
    return node.func.attr if type(node) is ast.Call and isinstance(node.func, ast.Attribute) else ""


def as_definition(node: ast.stmt) -> ast.stmt:
    """`name = lambda …` as a `def`."""
    match node:
        case ast.Assign([ast.Name(name)], ast.Lambda(arguments, body)):
            fields: Any = {"decorator_list": [], "returns": None}
            result: list[ast.stmt] = [at(body, ast.Return(body))]
            return at(node, ast.FunctionDef(name=name, args=arguments, body=result, **fields))
    return node


def _has_effect(node: ast.AST) -> bool:
    return any(type(n) is ast.NamedExpr or method_of(n) in GIVING for n in ast.walk(node))


class Simplifier(ast.NodeTransformer):
    """Turns `map` and `filter` into generators, unless the rule has `taken` those names.

    It also drops the type from `hits: int = 0`.
    """

    def __init__(self, taken: Collection[str]) -> None:
        self.taken = taken
        self.numbers = count()

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        plain = at(node, ast.Assign([node.target], node.value)) if node.value else node
        return self.generic_visit(plain)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = node.func.id if isinstance(node.func, ast.Name) else ""
        plain = not node.keywords and ast.Starred not in map(type, node.args)
        fits = len(node.args) == 2 or (name == "map" and len(node.args) > 2)
        if name not in ("map", "filter") or name in self.taken or not plain or not fits:
            return node
        function, *sources = node.args
        names = [f"0{next(self.numbers)}" for _ in sources]
        items: list[ast.expr] = [ast.Name(each) for each in names]
        value: ast.expr = ast.Call(function, items, [])
        if isinstance(function, ast.Lambda) and len(parameters_of(function)) == len(sources):
            items, value = [ast.Name(each) for each in parameters_of(function)], function.body
        elif name == "filter" and isinstance(function, ast.Constant) and function.value is None:
            value = items[0]
        target, source = items[0], sources[0]
        if len(sources) > 1:
            target, source = ast.Tuple(items), ast.Call(ast.Name("zip"), sources, [])
        element, tests = (value, []) if name == "map" else (target, [value])
        generator = ast.GeneratorExp(element, [ast.comprehension(target, source, tests, 0)])
        return ast.fix_missing_locations(at(node, generator))


class Rewriter:
    """`out` has the statements so far of the block that is being rewritten."""

    def __init__(self) -> None:
        self.numbers = count(1)
        self.out: list[ast.stmt] = []

    def block(self, nodes: Sequence[ast.stmt]) -> list[ast.stmt]:
        outer, self.out = self.out, []
        for node in nodes:
            self.statement(as_definition(node))
        block, self.out = self.out, outer
        return block

    def statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign() if any(map(_stores, node.targets)):
                return self.assignment(node)
            case ast.AugAssign(ast.Subscript(items, key)) if not isinstance(key, ast.Slice):
                target, path = self.target_path(items)
                key = self.atom(key)
                old = _item(target, [*path, key])
                old = self.atom(old) if _has_effect(node.value) else old
                new = at(node, ast.BinOp(old, node.op, self.value(node.value)))
                return self.out.append(
                    Mutation(node, target, path, STORE, [key, new], in_place=True)
                )
            case ast.Delete(targets) if all(isinstance(t, ast.Subscript) for t in targets):
                for item in targets:
                    self.store(node, item, DELETE, [])
                return None
            case ast.Expr(ast.Call() as call) if method_of(call) in CHANGING.keys() - {
                STORE,
                DELETE,
            }:
                self.change(call)
                return None
            case ast.Assign() | ast.AugAssign() | ast.Return() if node.value:
                node.value = self.value(node.value)
            case ast.If():
                node.test = self.value(node.test)
            case ast.For():
                node.iter = self.value(node.iter)
            case ast.While() if _has_effect(node.test) and not node.orelse:
                stop = ast.If(ast.UnaryOp(ast.Not(), node.test), [ast.Break()], [])
                node.body.insert(0, ast.fix_missing_locations(at(node, stop)))
                node.test = at(node, ast.Constant(True))
        if isinstance(node, ast.FunctionDef | ast.If | ast.For | ast.While):
            node.body = self.block(node.body)
        if isinstance(node, ast.If | ast.For | ast.While):
            node.orelse = self.block(node.orelse)
        if isinstance(node, ast.For) and _stores_under_its_keys(node):
            keys = ast.Call(at(node.iter, ast.Attribute(node.iter, KEYS_ONLY)), [], [])
            node.iter = at(node.iter, keys)
        return self.out.append(node)

    def assignment(self, node: ast.Assign) -> None:
        """Rewrite an assignment to an item. As in Python, the value is evaluated first."""
        value, [first, *others] = self.value(node.value), node.targets
        if others or any(isinstance(n, ast.Call | ast.NamedExpr) for n in ast.walk(first)):
            value = self.named(value)
        for target in node.targets:
            self.assign(node, target, value)

    def assign(self, node: ast.stmt, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Subscript):
            self.store(node, target, STORE, [value])
        elif isinstance(target, ast.Tuple | ast.List) and ast.Starred not in map(type, target.elts):
            parts = [self.fresh(part) for part in target.elts]
            self.out.append(at(node, ast.Assign([at(target, ast.Tuple([*parts]))], value)))
            for part, held in zip(target.elts, parts, strict=True):
                self.assign(node, part, held)
        else:
            self.out.append(at(node, ast.Assign([target], value)))

    def store(self, node: ast.stmt, item: Any, method: str, values: list[ast.expr]) -> None:
        target, path = self.target_path(item.value, item.slice)
        self.out.append(Mutation(node, target, path, method, [self.value(item.slice), *values]))

    def change(self, call: Any, giving: bool = False) -> ast.expr:
        """Emit a `Mutation` for a method call.

        With `giving`, return an expression for its result.
        """
        method, (target, path) = call.func.attr, self.target_path(call.func.value, *call.args)
        if giving:
            call.args = [self.atom(argument) for argument in call.args]
        else:
            self.in_order([(call.args, index) for index in range(len(call.args))])
        result: ast.expr = target
        if giving and method == "pop":
            result = self.named(Popped(call, _item(target, path), call.args))
        elif giving and call.args:
            result = _item(target, [*path, call.args[0]])
        self.out.append(Mutation(call, target, path, method, call.args, call.keywords))
        return result

    def target_path(self, node: ast.expr, *later: ast.expr) -> tuple[ast.Name, list[ast.expr]]:
        """The name that holds a value, and the keys that lead from there to it."""
        whole = node = self.value(node)
        path: list[ast.expr] = []
        while isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
            path.insert(0, node.slice)
            node = node.value
        if not isinstance(node, ast.Name):
            return self.named(whole), []
        if path and any(_has_effect(part) and node.id in free_names(part) for part in later):
            return self.named(whole), []  # A later effect may change what the keys lead to.
        return node, [self.atom(key) for key in path]

    def fresh(self, location: ast.AST) -> ast.Name:
        return at(location, ast.Name(str(next(self.numbers))))

    def named(self, value: ast.expr) -> ast.Name:
        self.out.append(at(value, ast.Assign([name := self.fresh(value)], value)))
        return name

    def atom(self, node: ast.expr) -> ast.expr:
        node = self.value(node)
        return node if isinstance(node, ast.Name | ast.Constant) else self.named(node)

    def value(self, node: ast.expr) -> ast.expr:
        """Emit the expression's side effects as statements, and return what is left of it."""
        if isinstance(node, (ast.Lambda, *COMPREHENSIONS)) or not _has_effect(node):
            return node
        if isinstance(node, ast.NamedExpr):
            self.out.append(at(node, ast.Assign([node.target], self.value(node.value))))
            return node.target
        if method_of(node) in GIVING:
            return self.change(node, giving=True)
        if isinstance(node, ast.BoolOp | ast.IfExp):
            return self.branched(node)
        if not (isinstance(node, ast.Compare) and any(map(_has_effect, node.comparators[1:]))):
            self.in_order([*_slots(node)])
        return node

    def in_order(self, slots: Sequence[tuple[Any, Any]]) -> None:
        """Rewrite parts so that they keep Python's order. Each slot is a container and a key."""
        parts = [holder[key] for holder, key in slots]
        last = max([at for at, part in enumerate(parts) if _has_effect(part)], default=0)
        nodes = (node for part in parts for node in ast.walk(part))
        rebound = {node.target.id for node in nodes if isinstance(node, ast.NamedExpr)}
        for index, (holder, key) in enumerate(slots[: last + 1]):
            part = self.value(parts[index])
            stays = isinstance(part, ast.Name) and part.id not in rebound
            if index == last or stays or isinstance(part, ast.Constant | ast.Lambda | ast.Slice):
                holder[key] = part
            elif isinstance(part, ast.Starred):
                holder[key] = at(part, ast.Starred(self.named(at(part, ast.List([part])))))
            else:
                holder[key] = self.named(part)

    def branched(self, node: ast.BoolOp | ast.IfExp) -> ast.Name:
        """Rewrite a short-circuiting expression as `if` statements."""
        name = self.fresh(node)

        def given(value: ast.expr) -> list[ast.stmt]:
            return [at(value, ast.Assign([name], value))]

        if isinstance(node, ast.IfExp):
            self.statement(at(node, ast.If(node.test, given(node.body), given(node.orelse))))
            return name
        going_on = name if isinstance(node.op, ast.And) else at(node, ast.UnaryOp(ast.Not(), name))
        self.statement(*given(node.values[0]))
        for value in node.values[1:]:
            self.statement(at(node, ast.If(going_on, given(value), [])))
        return name


def _slots(node: ast.AST) -> Iterator[tuple[Any, Any]]:
    """Where its parts are held, in the order in which Python works them out."""
    if isinstance(node, ast.Dict):
        pairs = (
            (holder, at) for at in range(len(node.keys)) for holder in (node.keys, node.values)
        )
        yield from ((holder, at) for holder, at in pairs if holder[at])
        return
    for field, held in ast.iter_fields(node):
        for index, part in enumerate(held if isinstance(held, list) else [held]):
            if isinstance(part, ast.keyword | ast.Slice) or (field, type(part)) == (
                "func",
                ast.Attribute,
            ):
                yield from _slots(part)
            elif isinstance(part, ast.expr) and field != "func":
                yield (held, index) if isinstance(held, list) else (vars(node), field)


def _item(node: ast.expr, path: Sequence[ast.expr]) -> ast.expr:
    for key in path:
        node = at(node, ast.Subscript(node, key))
    return node


def _stores(target: ast.expr) -> bool:
    return any(isinstance(part, ast.Subscript) for part in ast.walk(target))


def _stores_under_its_keys(loop: ast.For) -> bool:
    """Whether it is like `for key in counts: counts[key] = 0`, which adds no key."""
    if not isinstance(loop.iter, ast.Name) or not isinstance(loop.target, ast.Name):
        return False
    changes = (node for node in ast.walk(loop) if isinstance(node, Mutation))
    name, key = loop.iter.id, loop.target.id
    stores = any(each.target.id == name and not each.path and each.key == key for each in changes)
    return stores and bound_names(loop).count(key) == 1
