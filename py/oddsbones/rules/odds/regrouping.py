"""Add up several totals over the same throws one throw at a time, and not one total at a time.

Successes and advantages over six kinds of dice then need two running totals, where the order as
written would hold on to all six throws between the first total and the second.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TypeAlias

from oddsbones.dice.questions import COUNTS
from oddsbones.rules.code import (
    Assign,
    Expr,
    Jump,
    Names,
    Stmt,
    comparison,
    literal,
    plus,
    target_of,
    variable,
)

Term: TypeAlias = tuple[str, Expr]
# Regrouping pays from this many throws. Counts have few values, so for them it pays sooner.
FEWEST_THROWS = 3
FEWEST_COUNTED = 2


def regrouped(block: Sequence[Stmt], throws: Names, fresh: Callable[[], str]) -> Sequence[Stmt]:
    if len(throws) < FEWEST_COUNTED:
        return block
    result: list[Stmt] = []
    run: list[Stmt] = []
    for stmt in block:
        if isinstance(stmt, Assign | Jump) and throws.isdisjoint(stmt.sets):
            run.append(stmt)
        else:
            result += [*_StraightLine(throws, fresh).regrouped(run), stmt]
            run = []
    return [*result, *_StraightLine(throws, fresh).regrouped(run)]


class _StraightLine:
    """Statements that follow one another with no branch, and no new throw, between them."""

    def __init__(self, throws: Names, fresh: Callable[[], str]) -> None:
        self.throws, self.fresh = throws, fresh
        self.totals: dict[str, list[Term]] = {}

    def regrouped(self, run: list[Stmt]) -> list[Stmt]:
        rewritten = [self.statement(stmt) for stmt in run]
        questions = [question for terms in self.totals.values() for _, question in terms]
        asked = [question.parts[0].text for question in questions]
        counts = all(question.detail in COUNTS for question in questions)
        if len(self.totals) < 2 or len(set(asked)) < (FEWEST_COUNTED if counts else FEWEST_THROWS):
            return run
        node = run[0].node
        block: list[Stmt] = [Assign(node, target_of(total), literal(0)) for total in self.totals]
        for throw in dict.fromkeys(asked):
            adding = []
            for total, terms in self.totals.items():
                if own := [term for term in terms if term[1].parts[0].text == throw]:
                    gain = self.fresh()
                    block.append(Assign(node, target_of(gain), _joined(own)))
                    adding.append((total, gain))
            for total in self.totals.keys() - dict(adding).keys():
                block.append(Assign(node, target_of(gain := self.fresh()), literal(0)))
                adding.append((total, gain))
            for total, gain in adding:
                block.append(
                    Assign(node, target_of(total), plus(variable(total), variable(gain, True)))
                )
        return block + rewritten

    def statement(self, stmt: Stmt) -> Stmt:
        if isinstance(stmt, Assign):
            return Assign(stmt.node, stmt.target, self.expression(stmt.value))
        assert isinstance(stmt, Jump)
        return Jump(stmt.node, stmt.way, stmt.value and self.expression(stmt.value))

    def expression(self, expr: Expr) -> Expr:
        """Replace the questions in each sum with a running total, unless the sum may be skipped."""
        if not expr.dice or not expr.parts:
            return expr
        if expr.kind == "compare" and len(expr.parts) == 2 and "in" not in expr.detail[0]:
            left, right = expr.parts
            if all(self.movable(side) and side.detail in COUNTS for side in (left, right)):
                return comparison(
                    [self.expression(plus(left, right, "-")), literal(0)], expr.detail
                )
        terms = list(_terms(expr, "+"))
        questions = [term for term in terms if self.movable(term[1])]
        if len(questions) > 1:
            self.totals[total := self.fresh()] = questions
            others = [term for term in terms if term not in questions]
            return _joined([("+", variable(total, True)), *others])
        sure = {"if": 1, "and": 1, "or": 1, "compare": 2}.get(expr.kind, len(expr.parts))
        parts = [*map(self.expression, expr.parts[:sure]), *expr.parts[sure:]]
        return Expr(expr.kind, expr.form, parts, expr.detail, dice=True, small=expr.small)

    def movable(self, expr: Expr) -> bool:
        asked = expr.kind == "ask" and expr.small and expr.parts[0].text in self.throws
        return asked and expr.parts[1].kind == "literal"


def _terms(expr: Expr, sign: str) -> Iterator[Term]:
    if expr.kind == "sum":
        yield from _terms(expr.parts[0], sign)
        yield from _terms(expr.parts[1], "+" if sign == expr.detail else "-")
    else:
        yield sign, expr


def _joined(terms: list[Term]) -> Expr:
    first, rest = (terms[0][1], terms[1:]) if terms[0][0] == "+" else (literal(0), terms)
    return reduce(lambda total, term: plus(total, term[1], term[0]), rest, first)
