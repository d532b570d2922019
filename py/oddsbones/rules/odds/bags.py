"""Find the lists whose order is never looked at. Kept sorted, they make far fewer states."""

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

# How a value is read: in order, in a way that leaves its order aside, or as items in any order.
ORDERED, ASIDE, ANY_ORDER = range(3)
# Of these, the order of the first part does not matter. Those that keep it hand the matter on.
IGNORING = ("sum", "min", "max", "any", "all", "sorted", "len", "set", "count")
KEEPING = ("list", "tuple", "copy", "remove")


def bags_in(body: Sequence[Stmt]) -> Names:
    """Takes every variable for one, and strikes out those read in order until none is."""
    whole = Stmt(body[0].node, None, body)
    bags = whole.sets | whole.adds
    while True:
        readings = _Readings(bags, NOTHING.union(*_loose_reads(body, NOTHING)))
        readings.block(body)
        if bags.isdisjoint(readings.by_way[ORDERED]):
            return bags & readings.by_way[ANY_ORDER]
        bags -= readings.by_way[ORDERED]


def _loose_reads(block: Sequence[Stmt], items: Names) -> Iterator[Names]:
    """What is read anywhere but in a loop of which it is the item."""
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
        elif kind == "fold":  # One that stops early may skip a fault in one order only.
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
        """Whether its turns can come in any order.

        They can if each only adds to totals, and looks at or changes the number of its own item in
        any list that changes. Then unlike items do not meet, and alike ones are interchangeable.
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
