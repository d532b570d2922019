"""Move expressions that do not depend on the item out of a comprehension, and before a join.

In `sum(face > max(theirs) for face in mine)`, the rows then need only the maximum of `theirs`.
"""

from collections.abc import Callable, Sequence

from oddsbones.rules.code import (
    Assign,
    Expr,
    Jump,
    Names,
    Stmt,
    inside,
    target_of,
    variable,
    with_inside,
)

WORTH_HOISTING = ("built-in", "fold", "method", "ask", "keyed", "call")


def hoisted(
    block: Sequence[Stmt], steady: Names, fresh: Callable[[], str]
) -> tuple[list[Stmt], list[Stmt]]:
    """The hoisted assignments, each reading one `steady` variable, and the block that uses them."""
    first: dict[str, Assign] = {}

    def rewritten(stmt: Stmt, expr: Expr, repeated: bool) -> Expr:
        if expr.atom or steady.isdisjoint(expr.reads):
            return expr
        if repeated and len(expr.reads) == 1 and expr.kind in WORTH_HOISTING:
            if expr.text not in first:
                first[expr.text] = Assign(stmt.node, target_of(fresh()), expr)
            return variable(first[expr.text].target.text, expr.small)
        parts = inside(expr)
        once = expr.detail[0][0].items if expr.kind == "each" else None
        made = [rewritten(stmt, p, repeated or (once is not None and p is not once)) for p in parts]
        return expr if made == [*parts] else with_inside(expr, made)

    after: list[Stmt] = []
    for stmt in block:
        if isinstance(stmt, Assign):
            after.append(Assign(stmt.node, stmt.target, rewritten(stmt, stmt.value, False)))
        elif isinstance(stmt, Jump) and stmt.value:
            after.append(Jump(stmt.node, stmt.way, rewritten(stmt, stmt.value, False)))
        else:
            after.append(stmt)
    return [*first.values()], after
