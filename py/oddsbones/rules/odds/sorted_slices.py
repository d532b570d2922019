"""The odds of the best few of several results: `sum(sorted(ace() for _ in range(6))[-3:])`.

They are treated as one throw of a loaded die. As a list, six exploding dice have billions of
values.
"""

import ast
import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from oddsbones.dice.answers import ranked_total
from oddsbones.dice.budget import Budget
from oddsbones.dice.sums import JointOdds
from oddsbones.rules.arithmetic import RATIONALS
from oddsbones.rules.code import NOTHING, RETURN, Assign, Expr, Function, Jump, Stmt, literal
from oddsbones.rules.faults import ADVICE
from oddsbones.rules.mutations import Mutation
from oddsbones.rules.source import Node
from oddsbones.rules.values import MisuseError

OPEN = literal(None)
LISTS = ("each", "fold", "built-in", "slice")
# For each form of slice, which of its parts are the start and the stop. 0 means that it has none.
SLICES = {
    "_derived({}[{}::])": (1, 0),
    "_derived({}[:{}:])": (0, 1),
    "_derived({}[{}:{}:])": (1, 2),
}


class SortedSlice(NamedTuple):
    """`parts` are what is looped over, whether the sort is reversed, and the slice's bounds."""

    item: Expr
    parts: Sequence[Expr]

    def as_function(self, name: str, node: Node) -> Function:
        """A helper that gives one item."""
        body, parameters = [Jump(node, RETURN, self.item)], sorted(self.item.reads)
        return Function(name, node, parameters, {}, body, True, 0, NOTHING, {})


def sorted_slice(total: Expr) -> SortedSlice | None:
    if total.form != "_sum(_whole({}))" or (cut := total.parts[0]).form not in SLICES:
        return None
    ordered, reverse = cut.parts[0], literal(False)
    if ordered.kind == "fold" and ordered.detail[0] == "sorted":
        each = ordered.detail[1]
    elif ordered.form in ("_sorted({})", "_sorted(_having({}, 'sort'))"):
        [each] = ordered.parts
    elif ordered.form in ("_sorted({}, reverse={})", "_sorted(_having({}, 'sort'), reverse={})"):
        each, reverse = ordered.parts
    else:
        return None
    if each.kind != "each" or len(each.detail[0]) > 1:
        return None
    [(target, items, tests)], item = each.detail
    parts = [items, reverse, *[cut.parts[at] if at else OPEN for at in SLICES[cut.form]]]
    alike = target.single and not tests and target.text not in item.reads
    return SortedSlice(item, parts) if alike and not any(part.dice for part in parts) else None


def inlined(block: Sequence[Stmt], function: Node) -> Sequence[Stmt]:
    """The block, with each sum of a sorted slice that takes several statements made into one."""
    for start, stmt in enumerate(block):
        if stmt.dice and type(stmt) is Assign and stmt.value.kind in LISTS:
            joined: Stmt | None = stmt
            for stop in range(start + 1, min(start + 4, len(block))):
                lines = [each.node for each in block[start : stop + 1]]
                joined = joined and _joined(joined, block[stop], function, lines)
                if isinstance(joined, Assign | Jump) and joined.value and _ranks(joined.value):
                    return [*block[:start], joined, *inlined(block[stop + 1 :], function)]
    return block


def _joined(first: Stmt, second: Stmt, function: Node, lines: Sequence[Node]) -> Stmt | None:
    """Inline the first statement's value into the second. None if anything else reads it.

    Those of the `lines` that only mutate the value, as by sorting it, do not count as reads.
    """
    if not isinstance(first, Assign) or not isinstance(second, Assign | Jump) or second.dice:
        return None
    name = first.target.text
    if not second.value or not _surely_reads(second.value, name):
        return None
    if len(re.findall(rf"\b{name}\b", second.value.text)) != 1:
        return None
    nodes = [*ast.walk(function)]
    uses = [n for n in nodes if isinstance(n, ast.Name) and f"v_{n.id}" == name]
    changes = [line.target for line in lines if isinstance(line, Mutation)]
    if isinstance(second, Assign) and isinstance(second.node, Mutation):
        if second.target.text != name:
            return None
    elif len([use for use in uses if use not in changes]) != 2:
        return None
    if sum(isinstance(node, ast.FunctionDef) for node in nodes) > 1:
        return None  # An inner function may read it, each time that it is called.
    value = _replaced(second.value, name, first.value)
    if isinstance(second, Assign):
        return Assign(second.node, second.target, value)
    return Jump(second.node, RETURN, value)


def _surely_reads(expr: Expr, name: str) -> bool:
    sure = {"if": 1, "and": 1, "or": 1, "compare": 2, "among": 0}.get(expr.kind)
    return expr.text == name or any(_surely_reads(part, name) for part in expr.parts[:sure])


def _replaced(expr: Expr, name: str, value: Expr) -> Expr:
    if expr.text == name:
        return value
    if name not in expr.reads:
        return expr
    return expr.rebuilt([_replaced(part, name, value) for part in expr.parts])


def _ranks(expr: Expr) -> bool:
    return expr.dice and (sorted_slice(expr) is not None or any(map(_ranks, expr.parts)))


def sliced_total(
    die: JointOdds, dice: int, reverse: Any, start: Any, stop: Any, budget: Budget
) -> JointOdds:
    if not all(bound is None or isinstance(bound, int) for bound in (start, stop)):
        raise MisuseError(ADVICE["indices"])
    if not die.weights:
        return die
    ranks = range(dice)[start:stop]
    numbers = RATIONALS.issuperset(map(type, die.columns[0]))
    scale = lcm(*[face.denominator for face in die.columns[0]]) if numbers else 1
    if ranks and not numbers:
        raise MisuseError(ADVICE[""])
    if reverse:
        ranks = range(dice - ranks.stop, dice - ranks.start)
    faces = Counter[int]()
    for face, weight in zip(die.columns[0], die.weights, strict=True):
        faces[int(face * scale) if numbers else 0] += weight
    found = ranked_total(dict(sorted(faces.items())), dice, ranks, budget)
    totals = [n // scale if n % scale == 0 else Fraction(n, scale) for n in found.columns[0]]
    return JointOdds([totals], found.weights, die.total**dice)
