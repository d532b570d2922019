"""What the checker knows at one point of one function."""

import ast
from collections.abc import Collection, Iterator, Mapping
from typing import Protocol

from oddsbones.errors import InputError
from oddsbones.rules.code import Expr, Function, Target, constant, target_of, variable
from oddsbones.rules.definitions import Definition
from oddsbones.rules.limits import MAX_NESTED_LOOPS, MAX_NESTING
from oddsbones.rules.refusals import NOT_A_VALUE, advice_for, suggestion
from oddsbones.rules.source import LINKS_PER_LEVEL, TOO_DEEP, Node, Source
from oddsbones.rules.usages import THROWING

# The function's own block is not nesting.
MAX_DEPTH = (MAX_NESTING + 1) * LINKS_PER_LEVEL


class Checker(Protocol):
    """What a scope needs of the whole program."""

    source: Source
    numbers: Iterator[int]
    constant_names: Collection[str]
    # For each operator such as |= whose value may be shared, what to say if it is no number.
    shared: Mapping[ast.stmt, str]
    repeating: Collection[Definition]
    has_sets: bool
    has_choices: bool
    has_rerolls: bool
    has_fractions: bool
    has_long_lists: bool

    def function(self, definition: Definition, depth: int) -> Function:
        """The checked function. It is checked on its first use."""


class Scope:
    def __init__(self, program: Checker, helpers: Mapping[str, Definition], depth: int) -> None:
        self.program, self.source, self.numbers = program, program.source, program.numbers
        self.constants, self.helpers = program.constant_names, helpers
        self.depth = self.deepest = depth
        self.loops = 0
        # How many comprehensions and keys are open. Each is one more frame on the stack.
        self.frames = 0
        self.calls: set[Definition] = set()
        # Each variable's name in the guarded code.
        self.names: Mapping[str, str] = {}
        # The variable that is being given a value. A throw with no name of its own takes this.
        self.assigning = ""
        # The variables that were given a throw, and those used for anything but a question.
        self.throws: set[str] = set()
        self.others: set[str] = set()
        # The variables given a written-out list with dice in it, and its length.
        self.rows: dict[str, int] = {}
        # The variables of comprehensions that go through a short range.
        self.counting: set[str] = set()
        # The expression last assigned to each variable, for error messages.
        self.given: dict[str, Expr] = {}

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
            return variable(self.names[name], self.names[name] in self.counting)
        if name in self.constants:
            return constant(f"c_{name}")
        if name in self.helpers or name in THROWING:
            raise self.error(node, f"{name} is a function, and {NOT_A_VALUE}. Write {name}(…).")
        if name == "dict":
            raise self.error(node, "dict has no methods here. Write {key: 0 for key in keys}.")
        otherwise = f'Give it a value first, make it a setting, or write "{name}" for a word.'
        if name[0] == "d" and name[1:].isdigit():
            otherwise = f"Write roll(1, {name[1:]}).total()."
        hint = suggestion(name, [*filter(str.isidentifier, self.names), *self.constants], otherwise)
        raise self.error(node, f"{name} has no value. {hint}")

    def target(self, node: ast.expr, stars: bool = True) -> Target:
        if isinstance(node, ast.Name):
            self.check_name(node, node.id)
            return target_of(self.names[node.id])
        if isinstance(node, ast.Tuple | ast.List):
            self.descend(node, LINKS_PER_LEVEL)
            parts = [self._part(part, stars) for part in node.elts]
            self.depth -= LINKS_PER_LEVEL
            if sum(isinstance(part, ast.Starred) for part in node.elts) > 1 or len(parts) > 200:
                raise self.error(node, "This is too much to unpack. Use one * at most.")
            names = frozenset(name for part in parts for name in part.names)
            self.others |= names
            after = "".join(part.after for part in parts)
            return Target(f"[{', '.join(part.text for part in parts)}]", names, after)
        if isinstance(node, ast.Starred):
            raise self.error(node, "A * needs a list of names, as in first, *rest. Leave it out.")
        raise self.error(node, "Only a name, or an item inside a def, can be given a value.")

    def _part(self, node: ast.expr, stars: bool) -> Target:
        if not isinstance(node, ast.Starred):
            return self.target(node, stars)
        if not stars or not (rest := self.target(node.value)).single:
            raise self.refuse(node)
        return Target(f"*{rest.text}", rest.names, f"; {rest.text} = _collect({rest.text})")
