"""Hashable keys for a rule's values. Python's == would merge True with 1, and fails on throws."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, repeat
from operator import is_
from typing import Any

from oddsbones.dice.budget import Budget
from oddsbones.rules.values import NUMBERS, PLAIN, Members, key_of, size_of


def keys_of(column: list[Any], budget: Budget) -> list[Any]:
    """A key for each value. Returns the column itself if its values can be their own keys."""
    if PLAIN.issuperset(map(type, column)):
        return column
    if len(column) < 20:
        budget.spend(sum([len(value) for value in column if isinstance(value, tuple)]))
        return list(map(key_of, column))
    indices = list(map(id, column))
    distinct = dict(zip(indices, column, strict=True))
    each = 3 + max([len(v) for v in (column[0], column[-1]) if isinstance(v, tuple)], default=0)
    made = budget.paced(map(key_of, distinct.values()), len(distinct), each)
    return list(map(dict(zip(distinct, made, strict=True)).__getitem__, indices))


def row_keys(columns: Sequence[list[Any]], rows: int, budget: Budget) -> list[Any]:
    keys = [keys_of(column, budget) for column in columns]
    if len(keys) == 1:
        return keys[0]
    return list(zip(*keys, strict=True)) if keys else [()] * rows


def numbered(keys: list[Any], numbers: dict[Any, int], budget: Budget) -> list[int]:
    """Number the keys in order of first appearance. It is budgeted, since keys can collide."""
    return budget.paced((numbers.setdefault(key, len(numbers)) for key in keys), len(keys), 2)


def constant(column: list[Any]) -> bool:
    """Whether all its values are the same. It may miss equal values that are not integers."""
    first, last = column[0], column[-1]
    if first is last and all(map(is_, column, repeat(first))):
        return True
    alike = type(first) is type(last) is int and first == last
    return alike and whole_numbers(column) and column.count(first) == len(column)


def whole_numbers(column: Iterable[Any]) -> bool:
    return set(map(type, column)) == {int}


def footprint(values: Sequence[Any]) -> int:
    """Roughly the bytes that the values take, not counting plain integers."""
    if NUMBERS.issuperset(map(type, values)):
        return 0
    distinct = dict(zip(map(id, values), values, strict=True)).values()
    texts = sum([len(value) for value in distinct if type(value) is str])
    boxes = [value for value in distinct if isinstance(value, tuple | dict | Members)]
    texts += 100 * sum([type(value) is Fraction for value in distinct])
    items = list(chain.from_iterable(boxes))
    if not NUMBERS.issuperset(map(type, items)) or not {tuple}.issuperset(map(type, boxes)):
        return texts + 64 * sum([1 + size_of(box)[0] for box in boxes])
    shared = not items or -6 < min(items) <= max(items) < 257  # Python shares small integers.
    return texts + 56 * len(boxes) + len(items) * (8 if shared else 64)
