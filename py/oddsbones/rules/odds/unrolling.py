"""Keep the items of a short list of throws in variables of their own, and unroll loops over it.

In one variable, the throws would have to be weighed in every combination.
"""

from collections.abc import Mapping, Sequence

from oddsbones.rules.code import (
    RETURN,
    Assign,
    Expr,
    For,
    Stmt,
    falls_through,
    target_of,
    variable,
)

MOST_CHARACTERS = 6_000


def split_list(stmt: Assign) -> list[Stmt]:
    """One assignment for each item. The rolls share an id, since all get the same questions."""
    parts = stmt.value.parts
    first = next((part.detail for part in parts if part.kind == "roll"), None)
    alike = [
        Expr(p.kind, p.form, p.parts, first, dice=True) if p.kind == "roll" else p for p in parts
    ]
    names = _names(stmt.target.text, len(parts))
    return [
        Assign(stmt.node, target_of(name), part) for name, part in zip(names, alike, strict=True)
    ]


def unrolled(loop: For, rows: Mapping[str, int]) -> Sequence[Stmt]:
    """The loop's turns one after another or, if it cannot be unrolled, a loop over a tuple."""
    items = [variable(name) for name in _names(loop.items.text, rows[loop.items.text])]
    jumps = any(stmt.ways - {RETURN} for stmt in loop.body) or not falls_through(loop.body)
    nested = any(not isinstance(stmt, Assign) and stmt.dice for stmt in loop.body)
    replaced = loop.items.text in loop.sets
    if jumps or nested or replaced or loop.size * len(items) > MOST_CHARACTERS:
        together = Expr("tuple", f"_made(({'{}, ' * len(items)}))", items)
        return [For(loop.node, loop.target, together, loop.body)]
    return [stmt for item in items for stmt in (Assign(loop.node, loop.target, item), *loop.body)]


def _names(name: str, count: int) -> list[str]:
    return [f"i{index}{name[1:]}" for index in range(count)]
