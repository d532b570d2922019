"""Find the bags: lists whose order is never read. Kept sorted, they make far fewer states."""

from collections.abc import Iterator, Sequence

from oddsbones.rules.code import (
    CONTINUE,
    NOTHING,
    Assign,
    Expr,
    For,
    If,
    Jump,
    Loop,
    Names,
    Stmt,
    inside,
)

# How a value is read: its order matters, is passed on or only tested for truth, or is ignored.
ORDERED, ASIDE, ANY_ORDER = range(3)
# Functions that ignore the order of their first argument, and those that pass it on to their
# result.
IGNORING = ("sum", "min", "max", "any", "all", "sorted", "len", "set", "count")
KEEPING = ("list", "tuple", "copy", "remove")


def bags_in(body: Sequence[Stmt]) -> Names:
    """Assumes that every variable is a bag, and removes those read in order until none is left."""
    whole = Stmt(body[0].node, None, body)
    bags = whole.sets | whole.adds
    while True:
        readings = _Readings(bags, NOTHING.union(*_loose_reads(body, NOTHING)))
        readings.block(body)
        if bags.isdisjoint(readings.by_way[ORDERED]):
            return bags & readings.by_way[ANY_ORDER]
        bags -= readings.by_way[ORDERED]


def _loose_reads(block: Sequence[Stmt], items: Names) -> Iterator[Names]:
    """The variables that are read outside the `for` loops that bind them."""
    for stmt in block:
        if isinstance(stmt, For):
            yield stmt.items.reads - items
            yield from _loose_reads(stmt.body, items | stmt.target.names)
        elif isinstance(stmt, If):
            yield stmt.test.reads - items
            yield from _loose_reads([*stmt.body, *stmt.otherwise], items)
        elif isinstance(stmt, Loop):
            yield from _loose_reads(stmt.body, items)
        else:
            yield (stmt.reads | stmt.adds) - items


class _Readings:
    def __init__(self, bags: Names, loose: Names) -> None:
        self.bags, self.loose = bags, loose
        self.by_way: list[set[str]] = [set(), set(), set()]

    def block(self, block: Sequence[Stmt]) -> None:
        for stmt in block:
            if isinstance(stmt, Assign):
                self.read(stmt.value, ASIDE if stmt.target.text in self.bags else ORDERED)
            elif isinstance(stmt, Jump) and stmt.value:
                self.read(stmt.value, ORDERED)
            elif isinstance(stmt, If):
                self.read(stmt.test, ASIDE)
                self.block([*stmt.body, *stmt.otherwise])
            elif isinstance(stmt, For | Loop):
                if isinstance(stmt, For):
                    self.read(stmt.items, ANY_ORDER if self.commutes(stmt) else ORDERED)
                self.block(stmt.body)

    def read(self, expr: Expr, way: int) -> None:
        kind, detail, parts = expr.kind, expr.detail, inside(expr)
        if not expr.reads:
            return
        ways = [ORDERED] * len(parts)
        if kind == "variable":
            self.by_way[way].add(expr.text)
        elif kind == "sum":
            ways = [way, way]
        elif kind == "not":
            ways = [ASIDE]
        elif kind == "compare" and detail in (["in"], ["not in"]):
            ways[1] = ANY_ORDER
        # A fold that stops early may raise an error in one order and not in another.
        elif kind == "fold":
            ways = [ORDERED if detail[2] else ANY_ORDER]
        elif kind == "each" and not expr.dice:
            items = [clause.items for clause in detail[0]]
            ways = [way if part in items else ORDERED for part in parts]
        elif kind in ("built-in", "ask", "method", "change") and "*" not in expr.form:
            several = detail in ("min", "max", "sum") and "_whole" not in expr.form
            if detail in IGNORING and not several:
                ways[0] = ANY_ORDER
            elif detail in KEEPING:
                ways[0] = way
        for part, how in zip(parts, ways, strict=True):
            self.read(part, how)

    def commutes(self, loop: For) -> bool:
        """Whether the loop gives the same result for any order of its items.

        It does if each turn only adds to totals and, in any list that changes, only counts, adds or
        removes its own item. Turns with different items then cannot affect each other.
        """
        whole, item = Stmt(loop.node, None, loop.body), loop.target.text
        changing = whole.sets | whole.adds
        if whole.dice or not loop.target.single or item in self.loose | changing:
            return False

        def own(expr: Expr) -> bool:
            texts = [part.text for part in expr.parts]
            if expr.kind == "compare" and expr.detail in (["in"], ["not in"]):
                texts.reverse()
            elif expr.form != "_count({}, {})":
                texts = []
            counted = bool(texts) and texts[0] in changing & self.bags and texts[1] == item
            settled = changing.isdisjoint(expr.reads)
            return counted or settled or (not expr.atom and all(map(own, inside(expr))))

        def allowed(stmt: Stmt) -> bool:
            if isinstance(stmt, If):
                return own(stmt.test) and all(map(allowed, [*stmt.body, *stmt.otherwise]))
            if not isinstance(stmt, Assign):
                return isinstance(stmt, Jump) and stmt.way == CONTINUE
            name, value = stmt.target.text, stmt.value
            if stmt.adds and name not in whole.reads:
                gain = value.parts[1]
                return own(gain) and (gain.small or name in self.bags)
            forms = f"_append({name}, ({item},))", f"_changed({name}, 'remove', {item})"
            return name in self.bags and value.text in forms

        return all(map(allowed, loop.body))
