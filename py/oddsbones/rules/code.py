"""A checked rule, as small pieces of guarded Python that record what they read and write.

To play, the pieces are joined into functions. For the odds, they are split at each throw. None of
the user's text is copied in: names get a prefix, and literals are written with `repr`.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from oddsbones.rules.source import Node

Names: TypeAlias = frozenset[str]
Line: TypeAlias = tuple[str, Node]
NOTHING: Names = frozenset()
# The ways out of a statement.
NEXT, BREAK, CONTINUE, RETURN = range(4)
NO_WAYS: frozenset[int] = frozenset()
CHARACTERS_PER_STEP = 40
# Loops count their steps in `_taken`, and report them only past this, so short ones call nothing.
UNREPORTED = 20
OF_NUMBERS = ("sum", "abs", "int", "round", "floor", "ceil")


class Expr:
    """`form` has a {} for each part. `detail` is whatever else its `kind` needs.

    A `small` one is known to be a number that does not come from the rule's variables, so adding it
    needs no check for overflow.
    """

    __slots__ = ("detail", "dice", "form", "kind", "parts", "reads", "small", "text")
    text: str
    reads: Names
    dice: bool
    # Whether it is a variable, a constant or a literal.
    atom = False

    def __init__(
        self,
        kind: str,
        form: str,
        parts: Sequence["Expr"] = (),
        detail: Any = None,
        *,
        dice: bool = False,
        small: bool = False,
    ) -> None:
        self.kind, self.form, self.parts, self.detail = kind, form, parts, detail
        reads, texts = NOTHING, []
        for part in parts:
            texts.append(part.text)
            if part.reads:
                reads = reads | part.reads if reads else part.reads
            if part.dice:
                dice = True
        self.text = form.format(*texts) if texts else form
        self.reads, self.dice, self.small = reads, dice, small

    def rebuilt(self, parts: Sequence["Expr"]) -> "Expr":
        return Expr(self.kind, self.form, parts, self.detail, small=self.small)


class _Atom(Expr):
    """Most expressions are atoms, so they are made with less work."""

    __slots__ = ()
    atom = True

    def __init__(self, kind: str, text: str, detail: Any, reads: Names, small: bool) -> None:
        self.kind, self.detail, self.reads, self.small = kind, detail, reads, small
        self.form = self.text = text
        self.parts, self.dice = (), False


def variable(name: str, small: bool = False) -> Expr:
    return _Atom("variable", name, None, frozenset((name,)), small)


def constant(name: str) -> Expr:
    return _Atom("constant", name, None, NOTHING, False)


def literal(value: object) -> Expr:
    return _Atom("literal", f"({value!r})", value, NOTHING, isinstance(value, int))


def plus(left: Expr, right: Expr, sign: str = "+") -> Expr:
    guard = "_add({}, {})" if sign == "+" else "_subtract({}, {})"
    form = f"({{}} {sign} {{}})" if left.small or right.small else guard
    return Expr("sum", form, (left, right), sign, small=left.small and right.small)


def is_number(expr: Expr) -> bool:
    """Whether its value is known to be a number, unless it raises an error."""
    if expr.small:
        return True
    if expr.kind == "sum":
        return is_number(expr.parts[0]) or is_number(expr.parts[1])
    if expr.kind == "number":  # Only these operators take other values too.
        wider = expr.form.startswith(("_multiply", "_either", "_both", "_one_of"))
        return not wider or all(map(is_number, expr.parts))
    name = expr.detail[0] if expr.kind == "fold" else expr.kind == "built-in" and expr.detail
    return name in OF_NUMBERS and len(expr.parts) < 2 and "(*" not in expr.form


def sized(expr: Expr, other: Expr | None = None) -> str:
    """The placeholder for one side of a comparison. It charges for size if both may be long."""
    for side in (expr, other):
        if side and (side.kind == "literal" or is_number(side)):
            return "{}"
    return "_sized({})"


def comparison(parts: Sequence[Expr], signs: Sequence[str]) -> Expr:
    if signs in (["in"], ["not in"]) and not (parts[0].small and parts[1].kind == "literal"):
        form = "_within({}, {})" if signs == ["in"] else "(not _within({}, {}))"
        return Expr("compare", form, parts, signs, small=True)
    form = "{}"
    for left, sign, right in zip(parts, signs, parts[1:], strict=False):
        slot = "_whole({})" if "in" in sign and len(signs) > 1 else sized(right, left)
        form += f" {sign} {slot}"
    return Expr("compare", f"({form})", parts, signs, small=True)


def negation(test: Expr) -> Expr:
    return Expr("not", "(not {})", (test,), small=True)


class Target(NamedTuple):
    """A name, or a pattern of names to unpack into. `after` makes tuples of its starred lists."""

    text: str
    names: Names
    after: str = ""

    @property
    def single(self) -> bool:
        return self.text in self.names


def target_of(name: str) -> Target:
    return Target(name, frozenset((name,)))


class Clause(NamedTuple):
    """One `for` of a comprehension."""

    target: Target
    items: Expr
    tests: Sequence[Expr]


def generator_text(clauses: Sequence[Clause], element: str, lazy: bool = False) -> str:
    """One that is `lazy` may stop early, so it counts its steps as it goes."""
    tests = [test.text for clause in clauses for test in clause.tests]
    each = steps(len(element) + sum(map(len, tests)) + sum(len(c.items.text) for c in clauses[1:]))
    for target, items, own in clauses:
        if lazy or items.form == items.detail:  # An unstored zip or enumerate has no length.
            element += f" for {target.text} in {items.text} if _step({each})"
        else:
            element += f" for {target.text} in _each({items.text}, {each})"
        element += "".join([f" if {test.text}" for test in own])
    return element


def comprehension(clauses: Sequence[Clause], element: Expr) -> Expr:
    """Its detail is its clauses and its element."""
    text, items = generator_text(clauses, element.text), clauses[0].items
    short = len(clauses) == 1 and items.kind != "span"
    each = Expr(
        "each", f"_gather([{text}])" if short else f"_collect({text})", (), (clauses, element)
    )
    inner = inside(each)
    bound = frozenset(name for clause in clauses for name in clause.target.names)
    each.reads = frozenset(name for part in inner for name in part.reads) - bound
    each.dice = any(part.dice for part in inner)
    return each


def fold(name: str, each: Expr, lazy: bool) -> Expr:
    """`sum`, `max` or the like of a comprehension. One that is `lazy` may stop early."""
    clauses, element = each.detail
    compared = name in ("min", "max") and not is_number(element)
    text = generator_text(clauses, f"_sized({element.text})" if compared else element.text, lazy)
    items = each.text if name == "sorted" or (name in ("any", "all") and not lazy) else f"({text})"
    folded = Expr("fold", f"_{name}({items})", detail=(name, each, lazy))
    folded.reads, folded.dice = each.reads, each.dice
    return folded


def inside(expr: Expr) -> Sequence[Expr]:
    """Its subexpressions, including those of a comprehension."""
    if expr.kind == "fold":
        return [expr.detail[1]]
    if expr.kind != "each":
        return expr.parts
    clauses, element = expr.detail
    return [element, *(part for clause in clauses for part in (clause.items, *clause.tests))]


def with_inside(expr: Expr, parts: Sequence[Expr]) -> Expr:
    """The same expression, made of these in place of what is `inside` it."""
    if expr.kind == "fold":
        return fold(expr.detail[0], parts[0], expr.detail[2])
    if expr.kind != "each":
        return expr.rebuilt(parts)
    rest = iter(parts[1:])
    clauses = [Clause(c.target, next(rest), [next(rest) for _ in c.tests]) for c in expr.detail[0]]
    return comprehension(clauses, parts[0])


class Called(NamedTuple):
    """A call of a helper. `depth` is what it adds to the stack if it is recursive, or else 0."""

    function: "Function"
    names: tuple[str, ...]
    depth: int = 0


class Stmt:
    """`adds` are the variables that it only adds to, which does not count as reading them.

    `steers` is `reads` without the variables that are read only to be returned. `ways` has which of
    BREAK, CONTINUE and RETURN can jump out of it.
    """

    __slots__ = ("adds", "dice", "node", "reads", "sets", "size", "steers", "ways")

    def __init__(self, node: Node, head: Expr | None, inner: Sequence["Stmt"] = ()) -> None:
        self.node = node
        self.sets = self.adds = NOTHING
        self.ways = NO_WAYS
        if head:
            self.reads = self.steers = head.reads
            self.dice, self.size = head.dice, len(head.text) + 10
        else:
            self.reads = self.steers = NOTHING
            self.dice, self.size = False, 10
        for stmt in inner:
            if stmt.reads:
                self.reads |= stmt.reads
                self.steers |= stmt.steers
            if stmt.sets or stmt.adds:
                self.sets |= stmt.sets
                self.adds |= stmt.adds
            if stmt.ways:
                self.ways |= stmt.ways
            self.dice |= stmt.dice
            self.size += stmt.size


class Assign(Stmt):
    __slots__ = ("target", "value")

    def __init__(self, node: Node, target: Target, value: Expr) -> None:
        adding = value.kind == "sum" and value.parts[0].text == target.text
        super().__init__(node, value.parts[1] if adding else value)
        self.target, self.value = target, value
        self.sets, self.adds = (NOTHING, target.names) if adding else (target.names, NOTHING)


class If(Stmt):
    __slots__ = ("body", "otherwise", "test")

    def __init__(
        self, node: Node, test: Expr, body: Sequence[Stmt], otherwise: Sequence[Stmt] = ()
    ) -> None:
        super().__init__(node, test, [*body, *otherwise])
        self.test, self.body, self.otherwise = test, body, otherwise


class For(Stmt):
    __slots__ = ("body", "items", "target")

    def __init__(self, node: Node, target: Target, items: Expr, body: Sequence[Stmt]) -> None:
        super().__init__(node, items, body)
        self.target, self.items, self.body = target, items, body
        self.sets |= target.names
        self.ways &= {RETURN}


class Loop(Stmt):
    """Runs until something jumps out of it. A `while` has its test at the top of the body."""

    __slots__ = ("body",)

    def __init__(self, node: Node, body: Sequence[Stmt]) -> None:
        super().__init__(node, None, body)
        self.body = body
        self.ways &= {RETURN}


class Jump(Stmt):
    __slots__ = ("value", "way")

    def __init__(self, node: Node, way: int, value: Expr | None = None) -> None:
        super().__init__(node, value)
        self.way, self.value = way, value
        self.steers, self.ways = NOTHING, frozenset((way,))


class Function(NamedTuple):
    """Each of `throws` is a variable that is only ever given a throw, and only asked questions.

    Each of `rows` holds a written-out list of that length, which is only ever looped over. The
    `parameters` end with the variables that it reads of the functions around it.
    """

    name: str
    node: Node
    parameters: Sequence[str]
    defaults: dict[str, Expr]
    body: Sequence[Stmt]
    dice: bool
    depth: int
    throws: Names
    rows: dict[str, int]


def falls_through(block: Sequence[Stmt]) -> bool:
    """Whether it can reach its end."""
    if not block:
        return True
    last = block[-1]
    if type(last) is If:
        return not last.otherwise or falls_through(last.body) or falls_through(last.otherwise)
    if type(last) is Loop:
        return any(BREAK in stmt.ways for stmt in last.body)
    return type(last) is not Jump


def steps(size: int) -> int:
    return 1 + size // CHARACTERS_PER_STEP


def plain_jump(jump: Jump) -> str:
    return f"return {jump.value.text}" if jump.value else ("break", "continue")[jump.way - BREAK]


def lines(
    block: Sequence[Stmt], leave: Callable[[Jump], str], margin: str = " ", looping: bool = False
) -> Iterator[Line]:
    """The block as Python. `leave` gives the code for each jump out of it."""
    for stmt in block:
        node, inner = stmt.node, margin + " "
        if isinstance(stmt, Assign):
            yield f"{margin}{stmt.target.text} = {stmt.value.text}{stmt.target.after}", node
        elif isinstance(stmt, Jump):
            yield margin + (plain_jump if looping and not stmt.value else leave)(stmt), node
        elif isinstance(stmt, For | Loop):
            head = "while 1"
            if isinstance(stmt, For):
                head = f"for {stmt.target.text} in {stmt.items.text}"
            yield f"{margin}{head}:", node
            yield f"{inner}if (_taken := _taken + {steps(stmt.size)}) > {UNREPORTED}:", node
            yield f"{inner} _step(_taken); _taken = 0", node
            if isinstance(stmt, For) and stmt.target.after:
                yield f"{inner}pass{stmt.target.after}", node
            yield from lines(stmt.body, leave, inner, True)
        else:
            word, rest = "if", list[Stmt]([stmt])
            while len(rest) == 1 and isinstance(branch := rest[0], If):
                yield (
                    f"{margin}{word} {branch.test.text}:{'' if branch.body else ' pass'}",
                    branch.node,
                )
                yield from lines(branch.body, leave, inner, looping)
                word, rest = "elif", list(branch.otherwise)
            if rest:
                yield f"{margin}else:", node
                yield from lines(rest, leave, inner, looping)


def function_lines(function: Function, last: str = "") -> Iterator[Line]:
    """The line `last` runs however the function is left."""
    node = function.node
    yield f"def {function.name}({', '.join(function.parameters)}):", node
    yield f" _step({steps(sum(stmt.size for stmt in function.body))}); _taken = 0", node
    if last:
        yield " try:", node
    yield from lines(function.body, plain_jump, "  " if last else " ")
    if last:
        yield f" finally: {last}", node
