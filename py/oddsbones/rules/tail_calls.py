"""A function that ends by calling itself is a loop, and a loop's odds can be solved exactly."""

from collections.abc import Iterator, Sequence

from oddsbones.rules.code import (
    CONTINUE,
    RETURN,
    Assign,
    Expr,
    Function,
    If,
    Jump,
    Loop,
    Stmt,
    target_of,
    variable,
)
from oddsbones.rules.source import Node


def as_loop(function: Function, numbers: Iterator[int]) -> Function:
    """Rewrite tail calls as a loop. A tail call inside one of the function's loops is left."""

    def is_tail(expr: Expr) -> bool:
        if expr.kind == "if":
            return is_tail(expr.parts[1]) or is_tail(expr.parts[2])
        return expr.kind == "call" and expr.detail.function.name == function.name

    def returning(node: Node, expr: Expr) -> list[Stmt]:
        if not is_tail(expr):
            return [Jump(node, RETURN, expr)]
        if expr.kind == "if":
            test, yes, no = expr.parts
            return [If(node, test, returning(node, yes), returning(node, no))]
        pairs = zip(expr.detail.names, expr.parts, strict=True)
        moves = [(name, f"t{next(numbers)}", part) for name, part in pairs if part.text != name]
        if len(moves) == 1:
            return [Assign(node, target_of(moves[0][0]), moves[0][2]), Jump(node, CONTINUE)]
        held = [Assign(node, target_of(spare), part) for _, spare, part in moves]
        given = [Assign(node, target_of(name), variable(spare)) for name, spare, _ in moves]
        return [*held, *given, Jump(node, CONTINUE)]

    def rewritten(block: Sequence[Stmt]) -> list[Stmt]:
        result: list[Stmt] = []
        for stmt in block:
            if isinstance(stmt, Jump) and stmt.value:
                result += returning(stmt.node, stmt.value)
            elif isinstance(stmt, If):
                result.append(
                    If(stmt.node, stmt.test, *map(rewritten, (stmt.body, stmt.otherwise)))
                )
            else:
                result.append(stmt)
        return result

    whole = Stmt(function.node, None, body := rewritten(function.body))
    looping = whole.ways == {CONTINUE, RETURN}
    return function._replace(body=[Loop(function.node, body)]) if looping else function
