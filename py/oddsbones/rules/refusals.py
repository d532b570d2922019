"""Error messages for the parts of Python that the rule language leaves out."""

import ast
from collections.abc import Iterable

from oddsbones.rules.usages import DELETE, KEYS_ONLY, STORE

_NO_SHIFTS = "A rule has no shifts of bits. Write * 2 or // 2, or not for the opposite of a truth."
_NO_IMPORT = "A rule imports nothing. Delete this line: roll(count, sides) throws the dice."
_NO_GLOBALS = "A function cannot change a name outside it. Return the new value."
_NO_YIELD = "A rule has no yield. Return a list."
NOT_A_VALUE = "can only be called, or given as key= or to map or filter"
ADVICE: dict[type, str] = {
    ast.Import: _NO_IMPORT,
    ast.ImportFrom: _NO_IMPORT,
    **dict.fromkeys([ast.LShift, ast.RShift, ast.Invert], _NO_SHIFTS),
    **dict.fromkeys([ast.Is, ast.IsNot], "Write `is` only before None. Compare with == or !=."),
    **dict.fromkeys([ast.Global, ast.Nonlocal], _NO_GLOBALS),
    **dict.fromkeys([ast.Yield, ast.YieldFrom], _NO_YIELD),
    ast.Lambda: f"A lambda {NOT_A_VALUE}. To call it, first give it a name, as in f = lambda x: x.",
    ast.JoinedStr: 'A rule has no f-strings. Write ("name", number).',
    ast.NamedExpr: "A := cannot stand here. Give the name its value on a line of its own.",
    ast.AnnAssign: "Leave the type out, as in hits = 0.",
    ast.Match: "A rule has no match. Write if and elif.",
    ast.Delete: "del takes an item out, as in del items[0]. A name needs no deleting.",
    ast.Starred: "A * cannot unpack here. Write the items out.",
    ast.Attribute: "A dot is only for asking a question or calling a method, as in throw.total().",
    ast.Expr: "The value of this line is not used. Give it a name with =, or return it.",
}
OTHERWISE = "This is not part of the rule language. Use =, if, for, while and return."
INSTEAD = {
    "print": "Return the value to see it.",
    "float": "Leave it out: / gives an exact fraction.",
    "Fraction": "Write a / b, which is exact.",
    "sqrt": "A root cannot be exact. Square the other side instead.",
    "iter": "Leave it out, unless it is directly inside next.",
    "frozenset": "Write set.",
    "defaultdict": "Write Counter(), or table.setdefault(key, []).",
    "randint": "Write roll(1, 6).total().",
    "shuffle": "Write deal(5, cards) to draw from a deck.",
    "sample": "Write deal(5, cards) to draw from a deck.",
    "true": "Write True.",
    "false": "Write False.",
}
# Advice for a method that a type lacks.
_SORTED_FIRST = "Write faces = throw.sorted(), and then use that list."
INSTEAD_OF_METHOD = {
    "A throw": {
        "sum": "Write .total().",
        "max": "Write .highest().",
        "min": "Write .lowest().",
        **dict.fromkeys(["faces", "sort", "values"], "Write .sorted()."),
        **dict.fromkeys(["append", "extend"], "Join throws with +, as in pool += roll(1, 6)."),
        **dict.fromkeys(["remove", "pop", "index", "reverse", STORE, DELETE], _SORTED_FIRST),
    },
    "A list": {
        **dict.fromkeys(["add", "push"], "Write .append(item)."),
        **dict.fromkeys(["total", "sum"], "Write sum(items)."),
        **dict.fromkeys(["highest", "max"], "Write max(items), or sum(sorted(items)[-2:])."),
        **dict.fromkeys(["lowest", "min"], "Write min(items), or sum(sorted(items)[:2])."),
        **dict.fromkeys(["length", "size", "len"], "Write len(items)."),
        "at_least": "Write sum(face >= 5 for face in items).",
        "at_most": "Write sum(face <= 2 for face in items).",
        "sorted": "Write sorted(items).",
        "discard": "Test with `in`, and then write .remove(item).",
        KEYS_ONLY: "Loop over a copy, as in: for item in list(items):",
    },
    "A set": dict.fromkeys(["append", "push"], "Write .add(item)."),
}


def advice_for(thing: object) -> str:
    return ADVICE.get(type(thing), OTHERWISE)


def lacks(noun: str, name: str, methods: Iterable[str]) -> str:
    """The error message for a method that this type does not have."""
    known = sorted(method for method in methods if method.isidentifier() and method[0] != "_")
    otherwise = f"It has {', '.join(known)}." if known else "Check what the name holds here."
    hint = INSTEAD_OF_METHOD.get(noun, {}).get(name)
    if name in (STORE, DELETE, KEYS_ONLY):
        return f"{noun} cannot be changed in this way. {hint or 'Make a new value.'}"
    kind = "question" if noun == "A throw" else "method"
    return f"{noun} has no {kind} {name}. {hint or suggestion(name, known, otherwise)}"


def suggestion(name: str, known: Iterable[str], otherwise: str) -> str:
    """What to write in place of a name that is unknown."""
    if name in INSTEAD:
        return INSTEAD[name]
    for other in known:
        if _alike(name.lower(), other.lower()):
            return f"Did you mean {other}?"
    return otherwise


def _alike(one: str, other: str) -> bool:
    """Whether they differ by about one letter: added, dropped, changed or moved."""
    if not 2 < len(one) < 40 or abs(len(one) - len(other)) > 1:
        return one == other
    ones, others = ({w, *(w[:i] + w[i + 1 :] for i in range(len(w)))} for w in (one, other))
    return not ones.isdisjoint(others)
