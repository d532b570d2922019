"""Add or compare independent numbers by convolution, without a row for every pair of them."""

import operator
from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from oddsbones.dice.sums import JointOdds, added
from oddsbones.rules.code import Assign, Names, Stmt
from oddsbones.rules.odds.keys import whole_numbers
from oddsbones.rules.odds.states import Factor, StateSet

TESTS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Addition(NamedTuple):
    target: str
    left: str
    sign: str
    right: str


def additions(block: Sequence[Stmt], live: Names) -> list[Addition]:
    """The block as additions, or [] unless each only combines two variables that then die."""
    found, used = [], list[str]()
    for stmt in block:
        if not isinstance(stmt, Assign) or not stmt.target.single:
            return []
        value, target = stmt.value, stmt.target.text
        names = [part.text for part in value.parts if part.kind == "variable"]
        if value.kind not in ("sum", "compare") or len(names) != 2 or len(value.parts) != 2:
            return []
        if value.detail[0] not in ("+", "-", *TESTS) or (live - {target}).intersection(names):
            return []
        found.append(Addition(target, names[0], value.detail[0], names[1]))
        used += names if target in names else [*names, target]
    return found if len(set(used)) == len(used) else []


def convolved(
    states: StateSet, touched: list[Factor], sums: Sequence[Addition], dead: Names
) -> StateSet | None:
    """Returns None unless the left operands make up one factor and the right ones another."""
    sides = []
    for names in ([one.left for one in sums], [one.right for one in sums]):
        own = [factor for factor in touched if not factor.columns.keys().isdisjoint(names)]
        if len(own) != 1 or not own[0].columns.keys() <= {*names}:
            return None
        columns = [states.column(own[0], name) for name in names]
        if not all(map(whole_numbers, columns)) or max([abs(c[0]) for c in columns]) > 10**18:
            return None
        sides.append(JointOdds(columns, own[0].weights, 1))
    signed = zip(sums, sides[1].columns, strict=True)
    rights = [c if one.sign == "+" else list(map(operator.neg, c)) for one, c in signed]
    found = added(sides[0], JointOdds(rights, sides[1].weights, 1), states.budget)
    if found is None:
        return None
    results, distinct = {}, True
    for (target, _, sign, _), column in zip(sums, found.columns, strict=True):
        results[target] = list(map(TESTS[sign], column, repeat(0))) if sign in TESTS else column
        distinct = distinct and sign not in TESTS
    return states.apart(touched).put(results, found.weights, dead, distinct)
