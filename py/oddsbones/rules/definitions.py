"""The functions that a rule defines, at its top or inside one another."""

import ast
from collections.abc import Iterator, Mapping
from functools import cached_property

from oddsbones.rules.names import bindings, free_names, parameters_of
from oddsbones.rules.source import Source


class Definition:
    """A function. An inner one is lifted out, with the outer variables it reads as parameters.

    Those keep their names in the guarded code, so each inner function's own variables get another
    prefix. `calls` has the definitions that it calls, and is filled in by the checker.
    """

    def __init__(
        self,
        source: Source,
        node: ast.FunctionDef,
        helpers: Mapping[str, "Definition"],
        numbers: Iterator[int],
        outer: Mapping[str, str] | None = None,
    ) -> None:
        self.source, self.node, self.numbers = source, node, numbers
        self.around, self.outer = helpers, outer or {}
        mark = "" if outer is None else next(numbers)
        self.name, self.prefix = f"h{mark}_{node.name}", f"v{mark}_"
        self.parameters = parameters_of(node)
        bound, self.inner = bindings(node)
        self.own = {name: self.prefix + name for name in (*self.parameters, *bound)}
        self.names = {**self.outer, **self.own}
        self.calls: set[Definition] = set()

    @property
    def helpers(self) -> Mapping[str, "Definition"]:
        """The functions that it can call, by name."""
        return self._with_inner if self.inner else self.around

    @cached_property
    def _with_inner(self) -> Mapping[str, "Definition"]:
        helpers, taken = dict(self.around), set(self.own)
        for node in self.inner:
            if node.name in taken:
                raise self.source.error(node, f"{node.name} is taken. Choose another name.")
            taken.add(node.name)
            helpers[node.name] = Definition(self.source, node, helpers, self.numbers, self.names)
        return helpers

    @cached_property
    def free(self) -> set[str]:
        return free_names(self.node) if self.outer else set()

    @cached_property
    def captured(self) -> list[str]:
        """The outer variables that it reads, or that the functions which it calls do."""
        reached = [self] if self.outer else []
        for each in reached:
            named = [each.around[name] for name in each.free if name in each.around]
            reached += [other for other in named if other not in reached]
        return sorted({each.outer[n] for each in reached for n in each.free if n in each.outer})

    def reached(self) -> set["Definition"]:
        """The functions that it calls, directly or not."""
        reached, waiting = set(self.calls), [*self.calls]
        for each in waiting:
            waiting += each.calls - reached
            reached |= each.calls
        return reached
