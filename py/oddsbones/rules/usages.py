"""The functions and methods that a rule may call, and what goes in their brackets."""

from collections.abc import Collection
from typing import NamedTuple

from oddsbones.dice.questions import QUESTIONS

MANY = 10_000
# What `items[key] = value` and `del items[key]` call.
STORE, DELETE = "__setitem__", "__delitem__"
# A hidden method that a loop calls on its dictionary, if it only stores under existing keys.
KEYS_ONLY = "own-keys"


class Usage(NamedTuple):
    least: int
    most: int
    example: str
    keywords: Collection[str] = ()


BUILT_INS = {
    "min": Usage(1, MANY, "min(a, b)", ("default", "key")),
    "max": Usage(1, MANY, "max(a, b)", ("default", "key")),
    "abs": Usage(1, 1, "abs(a - b)"),
    "sum": Usage(1, 2, "sum([a, b])", ("start",)),
    "len": Usage(1, 1, "len(items)"),
    "range": Usage(1, 3, "range(3)"),
    "sorted": Usage(1, 1, "sorted(items, reverse=True)", ("reverse", "key")),
    "reversed": Usage(1, 1, "reversed(items)"),
    "any": Usage(1, 1, "any(face == 6 for face in faces)"),
    "all": Usage(1, 1, "all(face == 6 for face in faces)"),
    "next": Usage(1, 2, "next((face for face in faces if face > 3), 0)"),
    "map": Usage(2, MANY, "map(abs, items)"),
    "filter": Usage(2, 2, "filter(lambda face: face > 3, faces)"),
    "zip": Usage(1, MANY, "zip(mine, theirs)", ("strict",)),
    "enumerate": Usage(1, 2, "enumerate(items)", ("start",)),
    "int": Usage(1, 1, "int(aimed)"),
    "bool": Usage(1, 1, "bool(hits)"),
    "round": Usage(1, 2, "round(total / 3)", ("ndigits",)),
    "floor": Usage(1, 1, "floor(total / 3)"),
    "ceil": Usage(1, 1, "ceil(total / 3)"),
    "divmod": Usage(2, 2, "divmod(total, 3)"),
    "pow": Usage(2, 2, "pow(2, hits)"),
    "most": Usage(1, 1, 'most("1d6+1")'),
    "doubled": Usage(1, 1, 'doubled("1d8+4")'),
    "list": Usage(0, 1, "list(items)"),
    "tuple": Usage(0, 1, "tuple(items)"),
    "set": Usage(0, 1, "set(items)"),
    "dict": Usage(0, 1, "dict(zip(names, values))"),
    "Counter": Usage(0, 1, "Counter(faces)"),
}
THROWING = ("roll", "deal")
CHOOSING = ("may", "choose")
REROLLING = {
    "may_reroll": Usage(0, 1, "throw.may_reroll(up_to=2)", ("up_to",)),
    "reroll": Usage(0, MANY, "throw.reroll(1, 2)", ("up_to",)),
}
# They need no import, but may be given one.
MODULES = {"math": ("floor", "ceil"), "collections": ("Counter",)}
ASKING = {
    **{name: Usage(0, 0, f"throw.{name}()") for name in QUESTIONS},
    "count": Usage(1, MANY, "throw.count(6)"),
    "at_least": Usage(1, 1, "throw.at_least(5)", ("face",)),
    "at_most": Usage(1, 1, "throw.at_most(2)", ("face",)),
    "highest": Usage(0, 1, "throw.highest(2)", ("n",)),
    "lowest": Usage(0, 1, "throw.lowest(2)", ("n",)),
}
READING = {
    "index": Usage(1, 3, "items.index(6)"),
    "get": Usage(1, 2, "table.get(face, 0)"),
    "most_common": Usage(0, 1, "counts.most_common(1)"),
    "split": Usage(0, 1, "face.split()"),
    KEYS_ONLY: Usage(0, 0, ""),
    **{n: Usage(0, 0, f"table.{n}()") for n in ("copy", "items", "keys", "values", "elements")},
    **{n: Usage(1, MANY, f"one.{n}(other)") for n in ("union", "intersection", "difference")},
    **{
        name: Usage(1, 1, f"one.{name}(other)")
        for name in ("symmetric_difference", "issubset", "issuperset", "isdisjoint")
    },
}
CHANGING = {
    **{n: Usage(1, 1, f"items.{n}(6)") for n in ("append", "remove", "add", "discard")},
    **{n: Usage(1, 1, f"items.{n}(others)") for n in ("extend", "update", "subtract")},
    **{name: Usage(0, 0, f"items.{name}()") for name in ("reverse", "clear")},
    "insert": Usage(2, 2, "items.insert(0, 6)"),
    "pop": Usage(0, 2, "items.pop()"),
    "sort": Usage(0, 0, "items.sort(reverse=True)", ("reverse", "key")),
    "setdefault": Usage(2, 2, "table.setdefault(face, 0)"),
    STORE: Usage(2, 2, ""),
    DELETE: Usage(1, 1, ""),
}
