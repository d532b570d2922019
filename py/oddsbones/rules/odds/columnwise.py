"""Run simple statements on whole columns at once, which saves compiling them.

Only arithmetic, tests and jumps are supported, and anything else raises `LookupError`. After any
error the caller runs the compiled code instead, which reports the error if it is real.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from typing import Any

from oddsbones.rules.code import NEXT, NOTHING, Assign, Expr, If, Jump, Names, Stmt
from oddsbones.rules.odds.liveness import RESULT
from oddsbones.rules.odds.merging import Columns

WEIGHT = "weight"
# A longer literal could grow into a value whose comparisons must be charged for.
SHORT_TEXT = 120
# What each form of guarded code does, or the guard that it calls.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "({} // {})": operator.floordiv,
    "({} == {})": operator.eq,
    "({} != {})": operator.ne,
    "({} < {})": operator.lt,
    "({} <= {})": operator.le,
    "({} > {})": operator.gt,
    "({} >= {})": operator.ge,
    "(-{})": operator.neg,
    "(not {})": operator.not_,
    "({} in {})": lambda item, items: item in items,
    "({} not in {})": lambda item, items: item not in items,
    "({} and {})": lambda one, other: one and other,
    "({} or {})": lambda one, other: one or other,
    "({1} if {0} else {2})": lambda test, yes, no: yes if test else no,
    "({}, {})": lambda name, degree: (name, degree),
    "_within({}, {})": lambda item, items: item in items,
    "(not _within({}, {}))": lambda item, items: item not in items,
}
GUARDS = {
    **{f"{name}({{}})": name for name in ("_outcome", "_abs")},
    **{
        f"{name}({{}}, {{}})": name
        for name in (
            "_add",
            "_subtract",
            "_multiply",
            "_floor_divide",
            "_remainder",
            "_min",
            "_max",
        )
    },
}


def run_columnwise(
    block: Sequence[Stmt], rows: Columns, names: Mapping[str, Any]
) -> dict[int, Columns]:
    """The rows that leave by each way. They have their weights in the column `WEIGHT`."""
    exits: dict[int, Columns] = {}
    if going := _through(block, rows, names, exits):
        exits[NEXT] = going
    return exits


def _through(
    block: Sequence[Stmt], rows: Columns, names: Mapping[str, Any], exits: dict[int, Columns]
) -> Columns:
    """Returns the rows that reach the end of the block."""
    for stmt in block:
        if isinstance(stmt, If):
            test = _column(stmt.test, rows, names)
            if all(test) or not any(test):
                rows = _through(stmt.body if test[0] else stmt.otherwise, rows, names, exits)
            else:
                yes, no = where(rows, test), where(rows, list(map(operator.not_, test)))
                yes = _through(stmt.body, yes, names, exits)
                rows = _together(yes, _through(stmt.otherwise, no, names, exits))
            if not rows:
                break
        elif isinstance(stmt, Jump):
            if stmt.value:
                rows[RESULT] = _column(stmt.value, rows, names)
            exits[stmt.way] = _together(exits.get(stmt.way), rows)
            return {}
        elif isinstance(stmt, Assign) and stmt.target.single:
            rows[stmt.target.text] = _column(stmt.value, rows, names)
        else:
            raise LookupError
    return rows


def _column(expr: Expr, rows: Columns, names: Mapping[str, Any]) -> list[Any]:
    if expr.kind == "variable":
        return rows[expr.text]
    if expr.kind == "literal":
        if len(expr.text) > SHORT_TEXT:
            raise LookupError
        return [expr.detail] * len(rows[WEIGHT])
    if expr.kind == "constant" and isinstance(names[expr.text], int):
        return [names[expr.text]] * len(rows[WEIGHT])
    if expr.kind == "among":
        items, *others = [_column(part, rows, names) for part in expr.parts]
        found = map(operator.contains, zip(*others, strict=True), items)
        return list(found if expr.detail == "in" else map(operator.not_, found))
    # The inputs are numbers, which need no size check.
    form = expr.form.replace("_sized({})", "{}")
    operation = OPERATIONS.get(form) or names[GUARDS[form]]
    return list(map(operation, *[_column(part, rows, names) for part in expr.parts]))


def where(rows: Columns, wanted: list[Any], dead: Names = NOTHING) -> Columns:
    return {name: [*compress(column, wanted)] for name, column in rows.items() if name not in dead}


def _together(some: Columns | None, more: Columns) -> Columns:
    """Concatenate rows. A variable that only one side has is dead, and is dropped."""
    if not some or not more:
        return some or more
    return {name: column + more[name] for name, column in some.items() if name in more}
