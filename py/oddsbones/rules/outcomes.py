"""What a rule returns: its outcomes, and their order."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from oddsbones.dice import Outcome
from oddsbones.rules.code import Assign, Expr, For, Function, If, Jump, Loop, Stmt
from oddsbones.rules.limits import MAX_NUMBER
from oddsbones.rules.source import Node
from oddsbones.rules.values import TOO_LARGE, Dice, MisuseError
from oddsbones.tones import TONES, Tone

# An outcome in a form that is cheap to compare: a total, a name, or a name and a degree.
Result: TypeAlias = int | str | tuple[str, int]

UNFINISHED = Outcome("unfinished")
UNWORDED = ("total", UNFINISHED.name)
MAX_NAME = 100
# The names of the outcomes of False, True and a number.
IMPLIED = ("failure", "success", "total")


def declared_tones(value: Any) -> dict[str, Tone]:
    example = 'OUTCOMES = {"miss": "bad", "hit": "good"}'
    if not isinstance(value, dict) or not value or set(map(type, value)) != {str}:
        raise MisuseError(f"OUTCOMES gives each name a tone, from worst to best. Write {example}.")
    for name, tone in value.items():
        _check_name(name)
        if type(tone) is not str or tone.strip().lower() not in TONES:
            raise MisuseError(f'The tone of "{name}" must be one of {", ".join(TONES)}.')
    return {name: tone.strip().lower() for name, tone in value.items()}


def is_worded(name: str) -> bool:
    """Whether it is a name that OUTCOMES could list, and not that of a number."""
    return 0 < len(name) <= MAX_NAME and name not in UNWORDED and not name.isspace()


def _check_name(name: str) -> None:
    if not name.strip() or len(name) > MAX_NAME:
        raise MisuseError(f'An outcome\'s name has 1 to {MAX_NAME} characters, as in "hit".')
    if name == UNFINISHED.name:
        raise MisuseError('"unfinished" is kept for loops that go on. Choose another name.')


def result(listed: Mapping[str, Tone], value: Any) -> Result:
    """Check what the rule returned against the outcomes that it has `listed`, if any."""
    if type(value) is bool:
        return IMPLIED[value]
    if (type(value) is int and abs(value) <= MAX_NUMBER) or (
        type(value) is str and value in listed
    ):
        return value
    if type(value) is str and not listed and is_worded(value):
        return value
    name, degree = value if type(value) is tuple and len(value) == 2 else (value, 0)
    if type(value) is int:
        name, degree = "total", value
    elif type(name) is bool:
        name = "success" if name else "failure"
    if type(name) is not str or not isinstance(degree, int):
        if isinstance(value, Dice):
            raise MisuseError("A throw is not a result. Ask it a question, as in throw.total().")
        if type(value) is Fraction or type(degree) is Fraction:
            raise MisuseError("A result is a whole number. Write round, floor or ceil around it.")
        raise MisuseError('Return "name", ("name", degree), True or False, or a number.')
    if name not in listed and name not in IMPLIED:
        _check_name(name)
        if listed:
            known = ", ".join(listed)[:200]
            raise MisuseError(f'"{name}" is not in OUTCOMES. Add it, or return one of {known}.')
    if not -MAX_NUMBER <= degree <= MAX_NUMBER:
        raise MisuseError(TOO_LARGE)
    return +degree if name == "total" else (name, +degree) if degree else name


def outcome_of(found: Result) -> Outcome:
    if isinstance(found, int):
        return Outcome("total", found)
    return Outcome(found) if isinstance(found, str) else Outcome(*found)


def likely_names(rule: Function, constants: Mapping[str, Any]) -> list[str]:
    """The names that it looks able to return, traced back through variables and helpers."""
    names: dict[str, None] = {}
    waiting, seen = [(rule, expr) for expr in _values(rule.body, None)], set[Expr]()
    for function, expr in waiting:
        if expr in seen:
            continue
        seen.add(expr)
        if expr.kind in ("literal", "constant"):
            value = expr.detail if expr.kind == "literal" else constants[expr.text]
            names |= dict.fromkeys(_names_in(value))
        elif expr.kind == "variable":
            waiting += [(function, value) for value in _values(function.body, expr.text)]
        elif expr.kind == "call":
            waiting += [(expr.detail[0], value) for value in _values(expr.detail[0].body, None)]
        elif expr.kind == "method" and expr.detail == "get":
            waiting += [(function, part) for part in expr.parts[::2]]
        elif expr.kind in _SOURCES:
            waiting += [(function, part) for part in expr.parts[_SOURCES[expr.kind]]]
        elif expr.kind in ("compare", "among", "not", "none", "may") or expr.text.startswith(
            ("_any", "_all", "_bool")
        ):
            names |= dict.fromkeys(IMPLIED[:2])
        elif expr.kind != "fault":
            names["total"] = None
    return list(names) or ["total"]


# The parts of an expression that its name can come from.
_SOURCES = {
    **dict.fromkeys(["outcome", "tuple", "item", "choose"], slice(1)),
    **dict.fromkeys(["and", "or"], slice(None)),
    "if": slice(1, None),
    "dict": slice(1, None, 2),
}


def _values(block: Sequence[Stmt], name: str | None) -> Iterator[Expr]:
    """What the block assigns to a name or, with none, what it returns."""
    for stmt in block:
        if isinstance(stmt, Jump | Assign):
            if stmt.value and name == (stmt.target.text if isinstance(stmt, Assign) else None):
                yield stmt.value
        elif isinstance(stmt, For | Loop):
            yield from _values(stmt.body, name)
        elif isinstance(stmt, If):
            yield from _values([*stmt.body, *stmt.otherwise], name)


def returned_words(block: Sequence[Stmt]) -> Iterator[tuple[Node, str]]:
    """Each outcome name that is a literal in a `return`, with that statement."""
    for stmt in block:
        if isinstance(stmt, Jump) and stmt.value:
            yield from ((stmt.node, word) for word in _words(stmt.value))
        elif isinstance(stmt, For | Loop):
            yield from returned_words(stmt.body)
        elif isinstance(stmt, If):
            yield from returned_words([*stmt.body, *stmt.otherwise])


def _words(expr: Expr) -> Iterator[str]:
    if expr.kind == "literal":
        name = expr.detail[0] if expr.detail and type(expr.detail) is tuple else expr.detail
        yield from [name] if isinstance(name, str) else []
    elif expr.kind in ("outcome", "tuple", "if"):
        for part in expr.parts[_SOURCES[expr.kind]]:
            yield from _words(part)


def _names_in(value: Any) -> Sequence[str]:
    if value is None or type(value) is Fraction:
        return []
    if isinstance(value, int | str):
        return [value] if isinstance(value, str) else [IMPLIED[value if type(value) is bool else 2]]
    items = value.values() if isinstance(value, dict) else value
    names = [name for item in items for name in _names_in(item)]
    return [name for name in names if name != "total"] or names
