"""What the checker knows at one point of one function."""

import ast
from collections.abc import Callable, Collection, Iterator, Mapping

from oddsbones.errors import InputError
from oddsbones.rules.code import Expr, Function, Target, constant, target_of, variable
from oddsbones.rules.limits import MAX_NESTED_LOOPS, MAX_NESTING
from oddsbones.rules.refusals import advice_for, suggestion
from oddsbones.rules.source import LINKS_PER_LEVEL, TOO_DEEP, Node, Source

# The function's own block is not nesting.
MAX_DEPTH = (MAX_NESTING + 1) * LINKS_PER_LEVEL


class Scope:
    """`helper` checks one of the `helpers` on its first use."""

    def __init__(
        self,
        source: Source,
        constants: Collection[str],
        helpers: Collection[str],
        helper: Callable[[ast.Name, int], Function],
        numbers: Iterator[int],
        depth: int,
    ) -> None:
        self.source, self.constants, self.numbers = source, constants, numbers
        self.helpers, self.helper = helpers, helper
        self.depth = self.deepest = depth
        self.loops = 0
        self.has_notation = False
        # Each variable's name in the guarded code.
        self.names: Mapping[str, str] = {}
        # The variable that is being given a value. A throw with no name of its own takes this.
        self.assigning = ""
        # The variables that were given a throw, and those put to any use but a question.
        self.throws: set[str] = set()
        self.others: set[str] = set()
        # The variables used as lists, and how many readings of each may depend on its order.
        self.lists: set[str] = set()
        self.ordered: dict[str, int] = {}
        # The variables given a written-out list with dice in it, and its length.
        self.rows: dict[str, int] = {}

    def error(self, node: Node, advice: str) -> InputError:
        return self.source.error(node, advice)

    def refuse(self, node: Node, thing: object = None) -> InputError:
        return self.error(node, advice_for(thing or node))

    def descend(self, node: Node, links: int) -> None:
        self.depth += links
        if self.depth > self.deepest:
            self.deepest = self.depth
            if self.depth > MAX_DEPTH:
                raise self.error(node, TOO_DEEP)

    def enter_loop(self, node: Node) -> None:
        self.loops += 1
        if self.loops > MAX_NESTED_LOOPS:
            raise self.error(node, f"At most {MAX_NESTED_LOOPS} loops can be nested. Use fewer.")

    def check_name(self, node: Node, name: str) -> None:
        # A lone _ is how Python names the variable of a loop that does not use it.
        if name[0] == "_" and name != "_":
            raise self.error(node, "A name cannot start with _. Begin it with a letter.")

    def read(self, node: ast.Name) -> Expr:
        name = node.id
        self.check_name(node, name)
        if name in self.names:
            return variable(self.names[name])
        if name in self.constants:
            return constant(f"c_{name}")
        if name in self.helpers or name == "roll":
            raise self.error(node, f"{name} is a function. Call it, as in {name}(…).")
        otherwise = f'Give it a value first, make it a setting, or write "{name}" for a word.'
        if name[0] == "d" and name[1:].isdigit():
            otherwise = f"Write roll(1, {name[1:]}).total()."
        hint = suggestion(name, [*self.names, *self.constants], otherwise)
        raise self.error(node, f"{name} has no value. {hint}")

    def in_any_order(self, expr: Expr) -> None:
        """Note that this reading of a list does not depend on its order."""
        if expr.kind == "variable":
            self.ordered[expr.text] -= 1
            self.lists.add(expr.text)

    def target(self, node: ast.expr, stars: bool = True) -> Target:
        if isinstance(node, ast.Name):
            self.check_name(node, node.id)
            return target_of(self.names[node.id])
        if isinstance(node, ast.Tuple | ast.List):
            self.descend(node, LINKS_PER_LEVEL)
            parts = [self.target(part, stars) for part in node.elts]
            self.depth -= LINKS_PER_LEVEL
            if sum(isinstance(part, ast.Starred) for part in node.elts) > 1 or len(parts) > 200:
                raise self.error(node, "This is too much to unpack. Use one * at most.")
            names = frozenset(name for part in parts for name in part.names)
            self.others |= names
            after = "".join(part.after for part in parts)
            return Target(f"[{', '.join(part.text for part in parts)}]", names, after)
        if isinstance(node, ast.Starred):
            if not stars or not (rest := self.target(node.value)).single:
                raise self.refuse(node)
            return Target(f"*{rest.text}", rest.names, f"; {rest.text} = _collect({rest.text})")
        raise self.error(node, "Values are fixed. Make a new one, as in items = items[:-1] + [6].")


# The fields of each kind of node in which names can be given a value.
_BINDING: dict[type, tuple[str, ...]] = {
    ast.Assign: ("targets",),
    ast.AugAssign: ("target",),
    ast.FunctionDef: ("body",),
    ast.If: ("body", "orelse"),
    ast.While: ("body", "orelse"),
    ast.For: ("body", "orelse", "target"),
    ast.Tuple: ("elts",),
    ast.List: ("elts",),
    ast.Starred: ("value",),
}


def bound_names(node: ast.AST) -> list[str]:
    """The names that a statement, or the target of one, gives a value to."""
    names, waiting = [], [node]
    for inner in waiting:
        if type(inner) is ast.Name:
            names.append(inner.id)
        for field in _BINDING.get(type(inner), ()):
            held = getattr(inner, field)
            waiting += held if type(held) is list else [held]
    return names
