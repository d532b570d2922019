"""What to say of Python that the rule language leaves out."""

import ast
from collections.abc import Iterable

_NO_BITS = "A rule has no operators on bits. Write and, or, not, or ** for a power."
_NO_NONE = "A rule has no None and no `is`. Use 0 or False, and compare with ==."
_NO_SETS = "A rule has no sets. Write a list, as in [1, 2, 3]."
_NO_IMPORT = "A rule imports nothing. Delete this line: roll(count, sides) throws the dice."
_NO_GLOBALS = "A function cannot change a name outside it. Return the new value."
_NO_YIELD = "A rule has no yield. Return a list."
ADVICE: dict[type, str] = {
    ast.Import: _NO_IMPORT,
    ast.ImportFrom: _NO_IMPORT,
    ast.Div: "A rule has whole numbers only. Write // to divide and round down.",
    **dict.fromkeys([ast.BitAnd, ast.BitOr, ast.BitXor, ast.Invert], _NO_BITS),
    **dict.fromkeys([ast.LShift, ast.RShift], _NO_BITS),
    **dict.fromkeys([ast.Is, ast.IsNot, type(None)], _NO_NONE),
    **dict.fromkeys([ast.Set, ast.SetComp], _NO_SETS),
    **dict.fromkeys([ast.Global, ast.Nonlocal], _NO_GLOBALS),
    **dict.fromkeys([ast.Yield, ast.YieldFrom], _NO_YIELD),
    float: "A rule has whole numbers only. For half of x, write x // 2.",
    ast.Lambda: "A rule has no lambda. Write a helper with def, above the rule.",
    ast.FunctionDef: "A def cannot be inside another. Move it above the rule, as a helper.",
    ast.JoinedStr: 'A rule has no f-strings. Write ("name", number).',
    ast.NamedExpr: "A rule has no :=. Give the name its value on a line of its own.",
    ast.AnnAssign: "Leave the type out, as in hits = 0.",
    ast.Match: "A rule has no match. Write if and elif.",
    ast.Starred: "A * cannot unpack here. Write the items out.",
    ast.Attribute: "A dot is only for asking a throw a question, as in throw.total().",
    ast.Expr: "The value of this line is not used. Give it a name with =, or return it.",
}
OTHERWISE = "This is not part of the rule language. Use =, if, for, while and return."
INSTEAD = {
    "print": "Return the value to see it.",
    "round": "Write // to divide and round down.",
    "floor": "Write // to divide and round down.",
    "ceil": "Write -(-a // b) to divide and round up.",
    "list": "Leave it out, or write [x for x in items].",
    "tuple": "Leave it out, or write [x for x in items].",
    "reversed": "Write items[::-1].",
    "set": "Ask a throw for .largest_set(), or test with `in`.",
    "pow": "Write a ** b.",
    "divmod": "Write a // b and a % b.",
    "randint": "Write roll(1, 6).total().",
    "append": "Values are fixed. Write items = items + [item].",
    "get": "Write table[key] if key in table else 0.",
    "items": "Write: for key in table, and then table[key].",
    "sum": "Write .total().",
    "max": "Write .highest().",
    "min": "Write .lowest().",
    "faces": "Write .sorted().",
    "true": "Write True.",
    "false": "Write False.",
}


def advice_for(thing: object) -> str:
    return ADVICE.get(type(thing), OTHERWISE)


def suggestion(name: str, known: Iterable[str], otherwise: str) -> str:
    """What to write in place of a name that is unknown."""
    if name in INSTEAD:
        return INSTEAD[name]
    for other in known:
        if _alike(name.lower(), other.lower()):
            return f"Did you mean {other}?"
    return otherwise


def _alike(one: str, other: str) -> bool:
    """Whether one slip of the finger turns one into the other."""
    if not 2 < len(one) < 40 or abs(len(one) - len(other)) > 1:
        return one == other
    ones, others = ({w, *(w[:i] + w[i + 1 :] for i in range(len(w)))} for w in (one, other))
    return not ones.isdisjoint(others)
