"""Find each mutation of a value that has an alias.

A rule changes a list by giving its name a new one, but Python changes the list itself, for every
alias. The two differ only if an alias is read afterwards, so only that is reported.
"""

import ast
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from oddsbones.rules.mutations import Mutation
from oddsbones.rules.names import (
    bindings,
    bound_names,
    free_names,
    is_temporary,
    parameters_of,
)
from oddsbones.rules.shapes import (
    FROM_OUTSIDE,
    GIVEN,
    LEVELS,
    NOWHERE,
    OUTSIDE,
    TWICE,
    Shape,
    ShapeInference,
    Spot,
    Spots,
    both,
    either,
    holding,
    item_of,
)
from oddsbones.rules.usages import STORE

# For each spot, the others that may hold the same object. At the level STALE, a variable has the
# numbers of the mutations made through its aliases. Unreachable code has None for a state.
State: TypeAlias = dict[Spot, Spots]
STALE = -1
# The prefix of the hidden variable in which a `for` holds what it iterates over.
LOOP = "@"
MOST_SPOTS_VISITED = 1_000_000
ADDING = ("append", "add", "insert", "setdefault", STORE)


class TooManyAliasesError(Exception):
    pass


class AliasedMutation(NamedTuple):
    """`by_operator` marks one such as +=, which is harmless if the value is a number."""

    node: ast.stmt
    advice: str
    by_operator: bool


class AliasAnalysis:
    """Goes through the functions of one rule. `findings` has at most one for each statement."""

    def __init__(self, definitions: Mapping[str, ast.FunctionDef], rule: ast.FunctionDef) -> None:
        self.rule = rule
        self.findings: dict[ast.stmt, AliasedMutation] = {}
        self.results: dict[ast.FunctionDef, Shape] = {}
        self.visited = 0
        functions = [(node, definitions) for node in definitions.values()]
        for index, (node, helpers) in enumerate(functions):
            inner = bindings(node)[1]
            functions[index] = node, {**helpers, **{each.name: each for each in inner}}
            functions += [(each, functions[index][1]) for each in inner]
        self.top = set(definitions.values())
        # What a helper returns is known only once those that it calls are.
        before = None
        while before != self.results:
            before = dict(self.results)
            for node, helpers in functions:
                _Function(self, node, helpers).run()

    def visit(self, spots: int) -> None:
        self.visited += spots
        if self.visited > MOST_SPOTS_VISITED:
            raise TooManyAliasesError


def _merged(*states: State | None) -> State | None:
    reached = [state for state in states if state is not None]
    merged: State = {}
    for state in reached:
        merged |= {spot: merged.get(spot, NOWHERE) | spots for spot, spots in state.items()}
    return merged if reached else None


class _Function:
    def __init__(
        self, analysis: AliasAnalysis, node: ast.FunctionDef, helpers: Mapping[str, ast.FunctionDef]
    ) -> None:
        self.analysis, self.node, self.helpers = analysis, node, helpers
        self.own = {*parameters_of(node), *bound_names(node)}
        self.shapes = ShapeInference(self.read, self.called, analysis.visit)
        self.state: State = {}
        self.changes: list[tuple[ast.stmt, str, bool]] = []
        # For each open loop: the states at its breaks and at its continues.
        self.jumps: list[tuple[list[State], list[State]]] = []
        self.loops: dict[str, ast.For] = {}
        self.heads: dict[ast.stmt, State] = {}

    def run(self) -> None:
        if self.node is not self.analysis.rule:
            for name in parameters_of(self.node):
                self.bind(name, tuple([frozenset({(GIVEN + name, n)}) for n in range(LEVELS)]))
        self.block(self.node.body)

    def shape(self, name: str) -> Shape:
        if name not in self.own and name[0].isalpha():
            return FROM_OUTSIDE
        spots = [(name, level) for level in range(LEVELS) if (name, level) in self.state]
        return tuple([self.state[spot] | {spot} for spot in spots])

    def read(self, node: ast.Name) -> Shape:
        """Reading an inner function's name also reads its variables, since it may be called."""
        for name in (node.id, *self.reached_by(node.id)):
            self.look_at(name, node.lineno)
        return self.shape(node.id)

    def reached_by(self, name: str) -> list[str]:
        """The variables here that an inner function may read."""
        names = [name]
        for each in names:
            if each in self.helpers and self.helpers[each] not in self.analysis.top:
                names += sorted(free_names(self.helpers[each]).difference(names))
        self.analysis.visit(100 * (len(names) - 1))
        return [each for each in names[1:] if each in self.own]

    def look_at(self, name: str, line: int) -> None:
        for _, number in self.state.get((name, STALE), ()):
            node, changed, by_operator = self.changes[number]
            copy = f"Write {changed} = {changed}.copy() first"
            if name[0] == LOOP:
                advice = (
                    f"The loop on line {line} is still going through this. "
                    f"Loop over a copy, as in: for item in list({_display_name(changed)}):"
                )
            elif is_temporary(changed) or is_temporary(name):
                advice = f"This value is also read on line {line}. Give it a name, and copy it."
            else:
                advice = (
                    f"{changed} and {name} can share this value, and line {line} reads {name}. "
                    f"{copy} to keep them apart, or make the change through {name}."
                )
            self.report(node, advice, by_operator)

    def report(self, node: ast.stmt, advice: str, by_operator: bool) -> None:
        known = self.analysis.findings.get(node)
        if known is None or (known.by_operator and not by_operator):
            self.analysis.findings[node] = AliasedMutation(node, advice, by_operator)

    def called(
        self, name: ast.Name, given: Sequence[Shape], named: Mapping[Any, Shape]
    ) -> Shape | None:
        if (helper := self.helpers.get(name.id)) is None:
            return None
        self.read(name)
        arguments = dict(zip(parameters_of(helper), given, strict=False)) | dict(named)
        outer = {OUTSIDE}.union(*[s for each in self.reached_by(name.id) for s in self.shape(each)])
        overlap = {TWICE} if any(TWICE in spots for spots in both(*arguments.values())) else set()

        def here(spot: Spot) -> set[Spot]:
            if spot in (OUTSIDE, TWICE):
                return outer if spot == OUTSIDE else {TWICE}
            levels = arguments.get(spot[0][1:], FROM_OUTSIDE)[spot[1] :]
            return set().union(*(levels if spot[1] == LEVELS - 1 else levels[:1]))

        result = [
            NOWHERE.union(*map(here, spots)) for spots in self.analysis.results.get(helper, ())
        ]
        return tuple([s | overlap if level and s else s for level, s in enumerate(result)])

    def link(self, name: str, shape: Shape) -> None:
        for level, spots in enumerate(shape):
            spot = name, level
            self.analysis.visit(1 + len(spots))
            self.state[spot] = self.state.get(spot, NOWHERE) | spots
            for other in spots & self.state.keys():
                self.state[other] |= {spot}

    def forget(self, name: str) -> None:
        self.state.pop((name, STALE), None)
        for level in range(LEVELS):
            for other in self.state.pop((name, level), NOWHERE) & self.state.keys():
                self.analysis.visit(1)
                self.state[other] -= {(name, level)}

    def bind(self, name: str, shape: Shape) -> None:
        self.forget(name)
        self.link(name, _without(shape, name))

    def assign(self, pairs: Sequence[tuple[str, Shape]]) -> None:
        """Bind all the names at once, since a value may come from one of them, as in a, b = a."""
        for index, (_, shape) in enumerate(pairs):
            self.bind(f"={index}", shape)
        for index, (name, _) in enumerate(pairs):
            self.bind(name, self.shape(f"={index}"))
            self.forget(f"={index}")

    def block(self, nodes: Sequence[ast.stmt]) -> State | None:
        """Goes on from `state`, and gives the state at the end."""
        for node in nodes:
            self.analysis.visit(10 + len(self.state) // 4)
            if (state := self.statement(node)) is None:
                return None
            self.state = state
        return self.state

    def branch(self, state: State | None, nodes: Sequence[ast.stmt]) -> State | None:
        self.state = dict(state or {})
        return None if state is None else self.block(nodes)

    def statement(self, node: ast.stmt) -> State | None:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if _pair_off(targets, values):
                for index, value in enumerate(values):
                    self.bind(f"=={index}", self.shapes.of(value))
                for index, target in enumerate(targets):
                    self.assign(_unpacked(target, self.shape(f"=={index}")))
                    self.forget(f"=={index}")
            case ast.Assign([target], value):
                self.assign(_unpacked(target, self.shapes.of(value)))
            case ast.Assign(targets, value):
                self.bind("==", self.shapes.of(value))
                for target in targets:
                    self.assign(_unpacked(target, self.shape("==")))
                self.forget("==")
            case ast.AugAssign(ast.Name() as target, operator, value):
                old, more = self.read(target), self.shapes.of(value)
                if old and _may_change(operator, value, more):
                    self.alter(node, target.id, 0, by_operator=True)
                self.insert(target.id, 0, item_of(old if isinstance(operator, ast.Mult) else more))
            case Mutation():
                self.change(node)
            case ast.If(test, body, otherwise):
                self.shapes.of(test)
                state = self.state
                return _merged(self.branch(state, body), self.branch(state, otherwise))
            case ast.For() | ast.While():
                return self.loop(node)
            case ast.Return(value) if value:
                result = [
                    frozenset(s for s in spots if s[0][0] in "^*")
                    for spots in self.shapes.of(value)
                ]
                known = self.analysis.results.get(self.node, ())
                self.analysis.results[self.node] = either(known, tuple(result))
                return None
            case ast.Break() | ast.Continue() if self.jumps:
                self.jumps[-1][isinstance(node, ast.Continue)].append(self.state)
                return None
        return self.state

    def change(self, node: Mutation) -> None:
        name, level = node.target.id, len(node.path)
        self.read(node.target)
        given = self.shapes.all_of(node.args)
        self.shapes.all_of([*node.path, *(keyword.value for keyword in node.keywords)])
        for key in node.keys:
            if isinstance(key, ast.Name):  # A key is immutable, so its aliases do not matter.
                self.forget(key.id)
        if name not in self.own:
            advice = f"{name} belongs to the code around this function, which cannot change it. "
            self.report(node, f"{advice}Change a copy, as in mine = {name}.copy().", False)
            return
        splices = isinstance(node.args[0] if node.args else None, ast.Slice)
        whole = node.method in ADDING and not splices
        added = given[-1] if given and node.method in (*ADDING, "extend", "update") else ()
        spots = {(name, min(each, LEVELS - 1)) for each in range(level + 1)}
        if added and added[0] & spots and (whole or type(node.args[-1]) is ast.GeneratorExp):
            advice = "This value would grow as it is read. Put in a copy, or a list in [ ]."
            self.report(node, advice, False)
        self.alter(node, name, level, by_operator=False)
        match node.args:
            case [_, ast.BinOp(old, operator, more)] if node.in_place and self.shapes.of(old):
                if _may_change(operator, more, self.shapes.of(more)):
                    self.alter(node, name, level + 1, by_operator=True)
        self.insert(name, level, added if whole else item_of(added))

    def insert(self, name: str, level: int, item: Shape) -> None:
        if not item:
            return
        item = tuple([s | {TWICE} if any(n == name for n, _ in s) else s for s in item])
        shape = _without(item, name)
        for _ in range(level + 1):
            shape = holding(shape)
        self.link(name, shape)

    def alter(self, node: ast.stmt, name: str, level: int, *, by_operator: bool) -> None:
        """Mark every alias of the value at this level as stale."""
        if (node, name, by_operator) not in self.changes:
            self.changes.append((node, name, by_operator))
        missed = {("", self.changes.index((node, name, by_operator)))}
        for other, _ in sorted(self.state.get((name, min(level, LEVELS - 1)), ())):
            if other[0] in "^*":
                self.report(node, _foreign_advice(other, name), by_operator)
            elif not (other in self.loops and _only_its_own_item(self.loops[other], node)):
                self.state[other, STALE] = self.state.get((other, STALE), NOWHERE) | missed

    def loop(self, node: ast.For | ast.While) -> State | None:
        held = f"{LOOP}{node.lineno}:{node.col_offset}"
        if isinstance(node, ast.For):
            self.loops[held], items = node, self.shapes.of(node.iter)
            self.bind(held, items[:1] if _goes_through_keys(node) else items)
        # Starting from an earlier visit's state keeps nested loops from multiplying the work.
        head, seen = _merged(self.heads.get(node), self.state), None
        while head != seen and head is not None:
            self.state = dict(seen := head)
            self.jumps.append(([], []))
            if isinstance(node, ast.For):
                self.look_at(held, node.lineno)
                self.assign(_unpacked(node.target, _without(item_of(self.shape(held)), held)))
            else:
                self.shapes.of(node.test)
            end = self.block(node.body)
            breaks, continues = self.jumps.pop()
            head = self.heads[node] = _merged(head, end, *continues) or {}
        after = _merged(self.branch(head, node.orelse), *breaks)
        if after is not None:
            self.state = after
            self.forget(held)
        return after


def _may_change(operator: ast.operator, value: ast.expr, shape: Shape) -> bool:
    """Whether an operator such as += may change its left side, and not only give a new value."""
    return isinstance(operator, ast.Mult) or (bool(shape) and not isinstance(value, ast.Tuple))


def _without(shape: Shape, name: str) -> Shape:
    return tuple([frozenset(spot for spot in spots if spot[0] != name) for spots in shape])


def _pair_off(targets: Sequence[ast.expr], values: Sequence[ast.expr]) -> bool:
    return len(targets) == len(values) and ast.Starred not in map(type, (*targets, *values))


def _unpacked(target: ast.expr, shape: Shape) -> list[tuple[str, Shape]]:
    if isinstance(target, ast.Starred):
        return _unpacked(target.value, holding(shape))
    if isinstance(target, ast.Tuple | ast.List):
        return [pair for part in target.elts for pair in _unpacked(part, item_of(shape))]
    return [(target.id, shape)] if isinstance(target, ast.Name) else []


def _goes_through_keys(loop: ast.For) -> bool:
    """Whether the loop's item is used as a key, and so is immutable."""
    keys = [key for node in ast.walk(loop) if isinstance(node, Mutation) for key in node.keys]
    names = [key.id for key in keys if isinstance(key, ast.Name)]
    return isinstance(loop.target, ast.Name) and loop.target.id in names


def _only_its_own_item(loop: ast.For, node: ast.stmt) -> bool:
    """As in `for at, face in enumerate(faces): faces[at] = 0`, or the same with `items()`."""
    match loop.target, loop.iter:
        case ast.Tuple([ast.Name(key), _]), (
            ast.Call(ast.Name("enumerate"), [ast.Name(name)], [])
            | ast.Call(ast.Attribute(ast.Name(name), "items"))
        ):
            names = bound_names(loop)
            own = isinstance(node, Mutation) and (node.target.id, node.key) == (name, key)
            return own and names.count(key) == 1 and name not in names
    return False


def _display_name(name: str) -> str:
    return "items" if is_temporary(name) else name


def _foreign_advice(holder: str, name: str) -> str:
    name = _display_name(name)
    if holder == TWICE[0]:
        return (
            "This can be a value that is held in two places, and Python would change both. "
            "Make each one anew, as in [[0] * 3 for _ in range(3)]."
        )
    copy = f"Write {name} = {name}.copy() first"
    if holder == OUTSIDE[0]:
        return f"{name} can share this value with a constant, or with the code outside. {copy}."
    return f"A helper cannot change the {holder[1:]} that it is given. {copy}, and return that."
