"""The two kinds of node that the rewriting adds to Python's own."""

import ast
from collections.abc import Sequence

from oddsbones.rules.usages import STORE


class Mutation(ast.stmt):
    """Calls a `method` that changes the value at `target[path[0]][path[1]]…`.

    With `in_place`, it stores the result of an operator such as +=.
    """

    _fields = ("target", "path", "args", "keywords")

    def __init__(
        self,
        location: ast.AST,
        target: ast.Name,
        path: list[ast.expr],
        method: str,
        args: list[ast.expr],
        keywords: Sequence[ast.keyword] = (),
        *,
        in_place: bool = False,
    ) -> None:
        self.target, self.path, self.method = target, path, method
        self.args, self.keywords, self.in_place = args, [*keywords], in_place
        ast.copy_location(self, location)

    @property
    def keys(self) -> list[ast.expr]:
        """The keys in `path`, and the key that it stores under, if it has one."""
        return [*self.path, *self.args[:1]] if self.method in (STORE, "setdefault") else self.path

    @property
    def key(self) -> str:
        """The first of its `keys`, if that is a name."""
        return next((getattr(key, "id", "") for key in self.keys), "")


class Popped(ast.expr):
    """What `pop` would take out of a value."""

    _fields = ("value", "args")

    def __init__(self, location: ast.AST, value: ast.expr, args: list[ast.expr]) -> None:
        self.value, self.args = value, args
        ast.copy_location(self, location)
