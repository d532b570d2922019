"""The texts that a house rule's TABLE gives to its numbers."""

import ast
from contextlib import suppress

from oddsbones.rules.source import Source


def entries_of(source: str) -> dict[int, str]:
    """A rule's TABLE, if it has one that is written out as numbers and their texts."""
    for node in Source(source).parse():
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "TABLE":
            with suppress(ValueError, TypeError):
                table = ast.literal_eval(node.value)
                if isinstance(table, dict) and all(
                    type(k) is int and type(v) is str for k, v in table.items()
                ):
                    return table
    return {}
