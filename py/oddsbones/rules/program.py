"""Check a whole rule: its constants, its helpers and its last function."""

import ast
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import count
from types import CodeType
from typing import Any

from oddsbones.dice.budget import Budget
from oddsbones.rules.code import (
    NOTHING,
    Expr,
    Function,
    Line,
    Stmt,
    function_lines,
    lines,
    plain_jump,
)
from oddsbones.rules.definitions import Definition
from oddsbones.rules.expressions import expression
from oddsbones.rules.faults import FAULTS, explained
from oddsbones.rules.goals import Goal, declared_goal
from oddsbones.rules.guards import Guards
from oddsbones.rules.limits import CONSTANT_WORK
from oddsbones.rules.names import bound_names, free_names
from oddsbones.rules.outcomes import declared_tones, result
from oddsbones.rules.runtime import runtime_names
from oddsbones.rules.scope import Scope
from oddsbones.rules.settings import FORMS, RuleSetting, declared
from oddsbones.rules.source import LINKS_PER_LEVEL, TOO_DEEP, Node, Source
from oddsbones.rules.statements import Statements
from oddsbones.rules.tail_calls import as_loop
from oddsbones.rules.usages import BUILT_INS, CHANGING, CHOOSING, THROWING
from oddsbones.rules.values import MisuseError
from oddsbones.tones import Tone

NO_RULE = "There is no rule yet. Start one with a line such as: def attack(dice=3):"
_ASSIGNMENTS = ast.Assign, ast.AugAssign
_TYPES = ("int", "bool", "str", "float", "tuple", "list", "set", "dict", "Counter")
# Quick tests of the source: only one that matches is searched for sets, or rewritten. Python
# normalises some other letters to ASCII, so a source that is not ASCII counts as a match.
_SETS = re.compile(r"set(?<!_set)\b|Counter|[{|&^]")
_REWRITTEN = re.compile(
    r":=|: *(?:int|bool|str|float|list|set|dict|tuple|Counter)\b|\][\s)\\]*(?:,|[-+*/%|&^]*=(?!=))"
)
_REWRITTEN_WORDS = frozenset((*CHANGING, "lambda", "map", "filter", "del"))
_WORD = re.compile("[a-z]{3,}")


class Program:
    """Nothing runs until all of the source has been checked."""

    def __init__(self, text: str) -> None:
        self.source = Source(text)
        self.numbers: Iterator[int] = count()
        self.files: dict[str, list[Node]] = {}
        self.functions: dict[str, Function] = {}
        self.constants: dict[str, Any] = {}
        self.listed: dict[str, Tone] = {}
        self.shared: Mapping[ast.stmt, str] = {}
        self.has_fractions = self.has_long_lists = self.has_choices = self.has_rerolls = False
        self.goal = Goal()
        # The recursive functions, and those of them that throw dice.
        self.repeating: Collection[Definition] = ()
        self._throwing: Collection[Definition] = ()
        self._open: dict[Definition, Function] = {}
        self._checked: list[Definition] = []
        self._came_round = False
        self._guards = Guards(Budget(), CONSTANT_WORK)
        try:
            self._check(self.source.parse())
        except RecursionError:
            raise self.source.error_at((0, len(text)), TOO_DEEP) from None

    def _check(self, nodes: list[ast.stmt]) -> None:
        text = self.source.text
        words = _WORD.findall(text)
        unusual = not (text.isascii() and _REWRITTEN_WORDS.isdisjoint(words)) or _REWRITTEN.search(
            text
        )
        self.has_sets = bool(_SETS.search(text) or not text.isascii()) and _makes_sets(nodes)
        if unusual or self.has_sets:
            from oddsbones.rules import preparing  # Imported late: the games' rules do not need it.

            nodes = preparing.rewritten(nodes)
        assignments = [node for node in nodes if isinstance(node, _ASSIGNMENTS)]
        self.constant_names: Collection[str] = {
            name for node in assignments for name in bound_names(node)
        }
        self.helpers: dict[str, Definition] = {}
        self.definitions = self._definitions_in(nodes)
        self.node = [*self.definitions.values()][-1]
        if unusual or self.has_sets:
            self.shared = preparing.shared_operators(self.source, self.definitions, self.has_sets)
        # The rule is a helper too if it may call itself, unless its name is a built-in function's.
        named_again = text.count(self.node.name) > 1 or not text.isascii()
        calls_itself = named_again and self.node.name not in (*THROWING, *CHOOSING, *BUILT_INS)
        for name, node in self.definitions.items():
            if node is not self.node or calls_itself:
                self.helpers[name] = Definition(self.source, node, self.helpers, self.numbers)
        self._main = Definition(self.source, self.node, self.helpers, self.numbers)
        self._main.name = "h"
        self.rule = self._functions()
        setup = self._setup(assignments) if assignments else []
        forms = [self._form(*pair) for pair in _defaults(self.node)]
        self.settings: tuple[RuleSetting, ...] = ()
        if setup or forms:
            self._run_setup(setup, forms)
        self.helpers.clear()  # With no cycle, a rule is freed without the garbage collector.

    def _definitions_in(self, nodes: Sequence[ast.stmt]) -> dict[str, ast.FunctionDef]:
        definitions: dict[str, ast.FunctionDef] = {}
        for node in nodes:
            if isinstance(node, ast.FunctionDef):
                if node.name in definitions or node.name in self.constant_names:
                    raise self.source.error(node, f"{node.name} is taken. Choose another name.")
                definitions[node.name] = node
            elif isinstance(node, ast.If | ast.For | ast.While | ast.Return):
                raise self.source.error(node, "This belongs inside a def. Indent it under one.")
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                advice = (
                    "Outside a def, a line can only give a constant its value. Delete this one."
                )
                raise self.source.error(node, advice)
            elif not isinstance(node, _ASSIGNMENTS):
                Statements(self._scope()).statement(node)
        if not definitions:
            raise self.source.error_at((0, len(self.source.text)), NO_RULE)
        return definitions

    def _scope(self) -> Scope:
        return Scope(self, self.helpers, 0)

    def _functions(self) -> Function:
        """Check every function, and return the rule. Recursion takes a second pass."""
        for definition in self.helpers.values():
            if definition.node is not self.node:
                self.function(definition, 0)
        rule = self.function(self._main, 0)
        if not self._came_round or self.repeating:
            return rule
        reached = {each: each.reached() for each in self._checked}
        self.repeating = {each for each, others in reached.items() if each in others}
        throwing = {each for each in reached if self.functions[each.name].dice}
        self._throwing = {each for each in self.repeating if throwing.intersection(reached[each])}
        self.functions = {}
        return self._functions()

    def function(self, definition: Definition, depth: int) -> Function:
        """Check a function, once. Meanwhile a recursive call of it gets a stand-in with no body."""
        node, name, is_rule = definition.node, definition.name, definition is self._main
        if name in self.functions:
            return self.functions[name]
        if definition in self._open:
            self._came_round = True
            return self._open[definition]
        scope = Scope(self, definition.helpers, depth)
        _check_signature(scope, node)
        if is_rule and len(definition.parameters) > len(node.args.defaults):
            first = node.args.args[0]
            raise scope.error(first, f"A setting needs a default, as in {first.arg}=3.")
        parameters = [
            *(definition.own[each] for each in definition.parameters),
            *definition.captured,
        ]
        dice = definition in self._throwing
        function = Function(name, node, parameters, {}, [], dice, 0, NOTHING, {})
        self._open[definition] = function
        for arg, value in [] if is_rule else _defaults(node):
            function.defaults[definition.own[arg.arg]] = self._default(scope, definition, value)
        scope.names = definition.names
        body = Statements(scope, is_rule).body(node)
        others = scope.others.union(parameters, scope.throws.intersection(scope.rows))
        function = function._replace(
            body=body,
            dice=dice or any(stmt.dice for stmt in body),
            depth=scope.deepest - depth - LINKS_PER_LEVEL,
            throws=frozenset(scope.throws - others),
            rows={name: length for name, length in scope.rows.items() if name not in others},
        )
        definition.calls = scope.calls
        self._checked.append(definition)
        del self._open[definition]
        self.functions[name] = as_loop(function, self.numbers) if dice else function
        return self.functions[name]

    def _default(self, scope: Scope, definition: Definition, node: ast.expr) -> Expr:
        """A parameter's default, for a helper or for a rule that calls itself."""
        if definition.outer and (names := sorted(free_names(node).intersection(definition.outer))):
            raise scope.error(node, f"A default cannot read {names[0]}. Pass it in the call.")
        match node:
            case ast.Call(ast.Name(form), values, named) if definition.node is self.node:
                given = [*values, *(each.value for each in named if each.arg == "default")]
                node = given[0] if given and form in FORMS.keys() - scope.helpers.keys() else node
        return self._fixed(scope, node)

    def _fixed(self, scope: Scope, node: ast.expr) -> Expr:
        expr = expression(scope, node)
        if expr.dice:
            raise scope.error(node, "A default cannot throw dice. Throw them inside the function.")
        return expr

    def _setup(self, assignments: Sequence[ast.stmt]) -> list[Stmt]:
        scope = self._scope()
        scope.names = {name: f"c_{name}" for name in self.constant_names}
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
                self.constants = {f"c_{name}": names[f"c_{name}"] for name in self.constant_names}
            if "c_OUTCOMES" in self.constants:
                near = [stmt.node for stmt in setup if "c_OUTCOMES" in stmt.sets][-1]
                self.listed = declared_tones(self.constants["c_OUTCOMES"])
            # A rule with no choices may have a GOAL of its own, such as a number to reach.
            if self.has_choices and "c_GOAL" in self.constants:
                near = [stmt.node for stmt in setup if "c_GOAL" in stmt.sets][-1]
                self.goal = declared_goal(self.constants["c_GOAL"], self.listed)
            for near, form, given in forms:
                values = {name: value_of(expr) for name, expr in given.items()}
                self.settings += (declared(near.arg, form, values),)
        except FAULTS as error:
            raise self.explained(error, near) from None

    def namespace(self, guards: Guards) -> dict[str, Any]:
        """The globals of guarded code, with the helpers that throw no dice defined in them."""
        guards.long_values = self._guards.long_values or self.has_long_lists
        guards.price = self._guards.price
        names = runtime_names(guards, self.has_fractions)
        names |= self.constants
        names["_outcome"] = partial(result, self.listed)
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
        helpers = [f for f in self.functions.values() if f.dice and f is not self.rule]
        pairs = zip(self.settings, self.rule.parameters, strict=True)
        counters = ", ".join(f"{s.name!r}: {name}" for s, name in pairs if s.sheet == "counter")
        code = [line for helper in helpers for line in function_lines(helper)]
        last = counters and f"_counted({{{counters}}})"
        return self.compiled([*code, *function_lines(self.rule, last)])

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

    def explained(self, error: Exception, near: Node, cheaper: str = "") -> Exception:
        return explained(error, self.source, self.files, near, cheaper)


def _makes_sets(nodes: Sequence[ast.stmt]) -> bool:
    """Whether the code makes a set or a Counter, or uses |, & or ^."""
    kinds = ast.Set, ast.SetComp, ast.BitOr, ast.BitAnd, ast.BitXor
    inner = [node for top in nodes for node in ast.walk(top)]
    called = [node.func for node in inner if isinstance(node, ast.Call)]
    names = {getattr(function, "id", None) or getattr(function, "attr", "") for function in called}
    names -= {node.name for node in inner if isinstance(node, ast.FunctionDef)}
    return not names.isdisjoint(("set", "Counter")) or any(isinstance(n, kinds) for n in inner)


def _defaults(node: ast.FunctionDef) -> list[tuple[ast.arg, ast.expr]]:
    if not (defaults := node.args.defaults):
        return []
    return list(zip(node.args.args[len(node.args.args) - len(defaults) :], defaults, strict=True))


def _check_signature(scope: Scope, node: ast.FunctionDef) -> None:
    arguments = node.args
    names: list[str] = []
    scope.check_name(node, node.name)
    if node.decorator_list:
        raise scope.error(node.decorator_list[0], "A rule has no decorators. Delete this line.")
    unusual = arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs
    if unusual or getattr(node, "type_params", None):
        raise scope.error(node, "Write each name plainly, as in def attack(dice=3, aimed=False):")
    for hint in (node.returns, *(arg.annotation for arg in arguments.args)):
        parts = ast.walk(hint) if hint else ()
        if not all(
            isinstance(n, ast.Subscript | ast.Tuple | ast.Load) or getattr(n, "id", "") in _TYPES
            for n in parts
        ):
            raise scope.error(hint or node, "Leave the type out, as in dice=3.")
    for arg in arguments.args:
        scope.check_name(arg, arg.arg)
        if arg.arg in names:
            raise scope.error(arg, f"{arg.arg} is there twice. Choose another name.")
        names.append(arg.arg)
