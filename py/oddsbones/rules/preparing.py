"""Rewrite a rule's tree for the checker, and refuse changes that would differ from Python's."""

import ast
from collections.abc import Iterator, Mapping, Sequence

from oddsbones.rules.aliasing import AliasAnalysis, AliasedMutation, TooManyAliasesError
from oddsbones.rules.mutations import Mutation
from oddsbones.rules.rewriting import Rewriter, Simplifier, as_definition
from oddsbones.rules.source import Source


def rewritten(nodes: Sequence[ast.stmt]) -> list[ast.stmt]:
    """Rewrite the top-level statements. Named lambdas move up, so the rule stays the last def."""
    taken = {n.name for node in nodes for n in ast.walk(node) if isinstance(n, ast.FunctionDef)}
    simplifier, rewriter = Simplifier(taken), Rewriter()
    lambdas: list[ast.stmt] = []
    others: list[ast.stmt] = []
    for written in nodes:
        node = as_definition(simplifier.visit(written))
        if isinstance(node, ast.FunctionDef):
            node.body = rewriter.block(node.body)
        (others if node is written else lambdas).append(node)
    return [*lambdas, *others] if taken else others


def _findings(source: Source, functions: Mapping[str, ast.FunctionDef]) -> list[AliasedMutation]:
    rule = [*functions.values()][-1]
    try:
        findings = AliasAnalysis(functions, rule).findings.values()
    except TooManyAliasesError:
        raise source.error(rule, "Too many names share values here. Use fewer.") from None
    return sorted(findings, key=lambda each: (each.node.lineno, each.node.col_offset))


def _grows_a_list(node: ast.stmt) -> bool:
    match node:
        case ast.AugAssign(_, ast.Add(), more) | Mutation(args=[_, ast.BinOp(_, ast.Add(), more)]):
            function = more.func if isinstance(more, ast.Call) else more
            name = getattr(function, "id", "") or getattr(function, "attr", "")
            called = more is not function and name in ("list", "sorted")
            return called or isinstance(more, ast.List | ast.ListComp)
    return False


def shared_operators(
    source: Source, functions: Mapping[str, ast.FunctionDef], has_sets: bool
) -> dict[ast.stmt, str]:
    """The operators such as += that must be refused unless they meet a number, with the advice.

    Any other change to a shared value is refused at once.
    """
    changes = any(isinstance(n, Mutation) for node in functions.values() for n in ast.walk(node))
    findings = _findings(source, functions) if changes or has_sets else []
    for node, advice, by_operator in findings:
        if not by_operator or (changes and _grows_a_list(node)):
            raise source.error(node, advice)
    return {node: advice for node, advice, _ in findings}


def unlike_python(source: Source, functions: Mapping[str, ast.FunctionDef]) -> Iterator[str]:
    """Where += makes a new list, and Python would change one that something else holds too.

    That is no error in a rule that changes nothing else, since released rules may rely on it.
    """
    statements = (node for function in functions.values() for node in ast.walk(function))
    if any(isinstance(node, ast.stmt) and _grows_a_list(node) for node in statements):
        for node, _, _ in _findings(source, functions):
            if _grows_a_list(node):
                yield (
                    f"Line {node.lineno}: += makes a new list here, and whatever else holds the "
                    "old one keeps it, unlike in Python. To say so, write items = items + [item]."
                )
