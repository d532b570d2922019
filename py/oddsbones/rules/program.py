"""Check a whole rule: its constants, its helpers and its last function."""

import ast
import warnings
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import count
from types import CodeType
from typing import Any

from oddsbones.dice.budget import Budget
from oddsbones.rules.asking import ask
from oddsbones.rules.calls import BUILT_INS
from oddsbones.rules.code import Expr, Function, Line, Stmt, function_lines, lines, plain_jump
from oddsbones.rules.expressions import expression
from oddsbones.rules.faults import FAULTS, explained
from oddsbones.rules.limits import CONSTANT_WORK
from oddsbones.rules.outcomes import declared_tones, result
from oddsbones.rules.scope import Scope, bound_names
from oddsbones.rules.settings import FORMS, Setting, declared
from oddsbones.rules.source import LINKS_PER_LEVEL, TOO_DEEP, Node, Source
from oddsbones.rules.statements import Statements
from oddsbones.rules.tones import Tone
from oddsbones.rules.values import Guards, MisuseError

NO_RULE = "There is no rule yet. Start one with a line such as: def attack(dice=3):"
_ASSIGNMENTS = ast.Assign, ast.AugAssign


class Program:
    """Nothing runs until all of the source has been checked."""

    def __init__(self, text: str) -> None:
        self.source = Source(text)
        self.numbers = count()
        self.files: dict[str, list[Node]] = {}
        self.functions: dict[str, Function] = {}
        self.constants: dict[str, Any] = {}
        self.listed: dict[str, Tone] = {}
        self.has_notation = False
        self._open: list[str] = []
        self._guards = Guards(Budget(), CONSTANT_WORK)
        nodes = self.source.parse()
        assignments = [node for node in nodes if isinstance(node, _ASSIGNMENTS)]
        self._constant_names = {name for node in assignments for name in bound_names(node)}
        self._definitions = self._definitions_in(nodes)
        self.node = [*self._definitions.values()][-1]
        self.rule = [self._function(node) for node in self._definitions.values()][-1]
        setup = self._setup(assignments) if assignments else []
        forms = [self._form(*pair) for pair in _defaults(self.node)]
        self.settings: tuple[Setting, ...] = ()
        if setup or forms:
            self._run_setup(setup, forms)

    def _definitions_in(self, nodes: Sequence[ast.stmt]) -> dict[str, ast.FunctionDef]:
        definitions: dict[str, ast.FunctionDef] = {}
        for node in nodes:
            if isinstance(node, ast.FunctionDef):
                if node.name in definitions or node.name in self._constant_names:
                    raise self.source.error(node, f"{node.name} is taken. Choose another name.")
                definitions[node.name] = node
            elif isinstance(node, ast.If | ast.For | ast.While | ast.Return):
                raise self.source.error(node, "This belongs inside a def. Indent it under one.")
            elif not isinstance(node, _ASSIGNMENTS):
                self._definitions = {}
                Statements(self._scope()).statement(node)
        if not definitions:
            raise self.source.error_at((0, len(self.source.text)), NO_RULE)
        return definitions

    def _scope(self, depth: int = 0) -> Scope:
        # The rule's own name gives way to a built-in function, so that it can be called `roll`.
        helpers = [*self._definitions]
        if helpers and (helpers[-1] == "roll" or helpers[-1] in BUILT_INS):
            helpers.pop()
        return Scope(self.source, self._constant_names, helpers, self._helper, self.numbers, depth)

    def _helper(self, name: ast.Name, depth: int) -> Function:
        node = self._definitions[name.id]
        if name.id in self._open or node is self.node:
            advice = "A function cannot call itself, or the rule. To repeat, use a while loop."
            raise self.source.error(name, advice)
        return self._function(node, depth)

    def _function(self, node: ast.FunctionDef, depth: int = 0) -> Function:
        if node.name in self.functions:
            return self.functions[node.name]
        self._open.append(node.name)
        scope, is_rule = self._scope(depth), node is self.node
        names = _parameters(scope, node)
        if is_rule and len(names) > len(node.args.defaults):
            raise scope.error(node.args.args[0], f"A setting needs a default, as in {names[0]}=3.")
        pairs = [] if is_rule else _defaults(node)
        defaults = {f"v_{arg.arg}": self._fixed(scope, value) for arg, value in pairs}
        scope.names = {name: f"v_{name}" for name in (*names, *bound_names(node))}
        parameters = [scope.names[name] for name in names]
        body = Statements(scope, is_rule).body(node)
        self.has_notation |= scope.has_notation
        dice = any(stmt.dice for stmt in body)
        others = scope.others.union(parameters, scope.throws.intersection(scope.rows))
        throws = frozenset(scope.throws - others)
        rows = {name: length for name, length in scope.rows.items() if name not in others}
        bags = frozenset(name for name in scope.lists if not scope.ordered[name])
        own_depth = scope.deepest - depth - LINKS_PER_LEVEL
        function = Function(
            f"h_{node.name}", node, parameters, defaults, body, dice, own_depth, throws, bags, rows
        )
        self.functions[self._open.pop()] = function
        return function

    def _fixed(self, scope: Scope, node: ast.expr) -> Expr:
        expr = expression(scope, node)
        if expr.dice:
            raise scope.error(node, "A default cannot throw dice. Throw them inside the function.")
        return expr

    def _setup(self, assignments: Sequence[ast.stmt]) -> list[Stmt]:
        scope = self._scope()
        scope.names = {name: f"c_{name}" for name in self._constant_names}
        setup = Statements(scope).block(assignments)
        for stmt in setup:
            if stmt.dice:
                raise scope.error(
                    stmt.node, "A constant cannot throw dice. Move this into the def."
                )
        return setup

    def _form(self, arg: ast.arg, node: ast.expr) -> tuple[ast.arg, str, dict[str, Expr]]:
        """How a setting is declared, and the values in its brackets."""
        scope = self._scope()
        form = (
            node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""
        )
        if not isinstance(node, ast.Call) or form not in FORMS or form in scope.helpers:
            return arg, "", {"default": self._fixed(scope, node)}
        names, example = FORMS[form]
        given = [*zip(names, node.args, strict=False), *((k.arg, k.value) for k in node.keywords)]
        values = {name: self._fixed(scope, value) for name, value in given if name in names}
        if len(values) < len(node.args) + len(node.keywords):
            raise scope.error(node, f"This setting cannot be read. Write {arg.arg}={example}.")
        return arg, form, values

    def _run_setup(
        self, setup: list[Stmt], forms: list[tuple[ast.arg, str, dict[str, Expr]]]
    ) -> None:
        near: Node = self.node

        def run(code: Iterable[Line]) -> None:
            exec(self.compiled(code), names)

        def value_of(expr: Expr) -> Any:
            if expr.kind == "literal":
                return expr.detail
            run([(f"t = {expr.text}", near)])
            return names["t"]

        try:
            names = self.namespace(self._guards)
            if setup:
                run(lines(setup, plain_jump, ""))
                self.constants = {f"c_{name}": names[f"c_{name}"] for name in self._constant_names}
            if "c_OUTCOMES" in self.constants:
                near = [stmt.node for stmt in setup if "c_OUTCOMES" in stmt.sets][-1]
                self.listed = declared_tones(self.constants["c_OUTCOMES"])
            for near, form, given in forms:
                values = {name: value_of(expr) for name, expr in given.items()}
                self.settings += (declared(near.arg, form, values),)
        except FAULTS as error:
            raise self.explained(error, near) from None

    def namespace(self, guards: Guards) -> dict[str, Any]:
        """Where guarded code runs. It has the helpers that throw no dice."""
        guards.long_values = self._guards.long_values
        names = guards.names() | self.constants
        names["_ask"], names["_outcome"] = partial(ask, guards), partial(result, self.listed)
        if self._diceless:
            exec(self._diceless, names)
        return names

    @cached_property
    def _diceless(self) -> CodeType | None:
        helpers = [f for f in self.functions.values() if not f.dice and f is not self.rule]
        code = [line for helper in helpers for line in function_lines(helper)]
        return self.compiled(code) if code else None

    @cached_property
    def playable(self) -> CodeType:
        """Defines the rule, and the helpers that throw dice."""
        functions = [f for f in self.functions.values() if f.dice or f is self.rule]
        return self.compiled(line for function in functions for line in function_lines(function))

    def compiled(self, code: Iterable[Line]) -> CodeType:
        texts, origins = zip(*code, strict=True)
        name, text = f"<rule {next(self.numbers)}>", "\n".join(texts)
        self.files[name] = list(origins)
        try:
            if "[" not in text:
                return compile(text, name, "exec", dont_inherit=True)
            with warnings.catch_warnings(action="ignore"):  # Python warns of the likes of 1[0].
                return compile(text, name, "exec", dont_inherit=True)
        except (SyntaxError, MemoryError):
            raise MisuseError(TOO_DEEP) from None

    def explained(self, error: Exception, near: Node, weighing: bool = False) -> Exception:
        return explained(error, self.source, self.files, near, weighing)


def _defaults(node: ast.FunctionDef) -> list[tuple[ast.arg, ast.expr]]:
    if not (defaults := node.args.defaults):
        return []
    return list(zip(node.args.args[len(node.args.args) - len(defaults) :], defaults, strict=True))


def _parameters(scope: Scope, node: ast.FunctionDef) -> list[str]:
    arguments = node.args
    names: list[str] = []
    scope.check_name(node, node.name)
    if node.decorator_list:
        raise scope.error(node.decorator_list[0], "A rule has no decorators. Delete this line.")
    unusual = arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs
    if unusual or getattr(node, "type_params", None):
        raise scope.error(node, "Write each name plainly, as in def attack(dice=3, aimed=False):")
    for hint in (node.returns, *(arg.annotation for arg in arguments.args)):
        if hint and not (isinstance(hint, ast.Name) and hint.id in ("int", "bool", "str", "tuple")):
            raise scope.error(hint, "Leave the type out, as in dice=3.")
    for arg in arguments.args:
        scope.check_name(arg, arg.arg)
        if arg.arg in names:
            raise scope.error(arg, f"{arg.arg} is there twice. Choose another name.")
        names.append(arg.arg)
    return names
