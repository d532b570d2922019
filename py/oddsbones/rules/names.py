"""Which names a piece of a rule binds, and which it takes from around it."""

import ast
from collections.abc import Iterator

COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
# The fields of each kind of node in which names can be given a value.
_BINDING: dict[type, tuple[str, ...]] = {
    ast.Assign: ("targets",),
    ast.AugAssign: ("target",),
    ast.If: ("body", "orelse"),
    ast.While: ("body", "orelse"),
    ast.For: ("body", "orelse", "target"),
    ast.Tuple: ("elts",),
    ast.List: ("elts",),
    ast.Starred: ("value",),
}


def _binders(nodes: list[ast.AST]) -> list[ast.AST]:
    for inner in nodes:
        for field in _BINDING.get(type(inner), ()):
            held = getattr(inner, field)
            nodes += held if type(held) is list else [held]
    return nodes


def bound_names(node: ast.AST) -> list[str]:
    """The names that a function's body, a statement or a target gives a value to."""
    nodes: list[ast.AST] = [*node.body] if type(node) is ast.FunctionDef else [node]
    return [inner.id for inner in _binders(nodes) if type(inner) is ast.Name]


def bindings(function: ast.FunctionDef) -> tuple[list[str], list[ast.FunctionDef]]:
    """Its variables, and the functions directly inside it."""
    nodes = _binders([*function.body])
    names = [node.id for node in nodes if type(node) is ast.Name]
    return names, [node for node in nodes if type(node) is ast.FunctionDef]


def parameters_of(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    return [parameter.arg for parameter in function.args.args]


def is_temporary(name: str) -> bool:
    """Names that the rewriting adds are numbers, so none can be a name of the rule's own."""
    return name[0].isdigit()


def free_names(node: ast.AST) -> set[str]:
    """The names that it uses and does not bind. For a statement, all the names that it uses."""
    found, waiting = set[str](), [(node, frozenset[str]())]
    for inner, bound in waiting:
        if isinstance(inner, ast.Name):
            found |= {inner.id} - bound
        else:
            waiting += _scoped_children(inner, bound)
    return found


def _scoped_children(
    node: ast.AST, bound: frozenset[str]
) -> Iterator[tuple[ast.AST, frozenset[str]]]:
    children = [*ast.iter_child_nodes(node)]
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        children = [child for child in children if child is not node.args]
        yield node.args, bound
        bound = bound.union(parameters_of(node), bound_names(node))
    elif isinstance(node, COMPREHENSIONS):
        children = [child for child in children if not isinstance(child, ast.comprehension)]
        for clause in node.generators:
            yield clause.iter, bound
            bound = bound.union(bound_names(clause.target))
            yield from ((test, bound) for test in clause.ifs)
    yield from ((child, bound) for child in children)
