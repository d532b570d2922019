"""Add up the weights of rows that have become equal."""

from itertools import chain, islice
from operator import itemgetter
from typing import Any, TypeAlias

from oddsbones.dice.budget import CHECK_EVERY, Budget
from oddsbones.rules.odds.counting import CountedThrow
from oddsbones.rules.odds.keys import keys_of
from oddsbones.rules.odds.throws import EagerThrow, LazyThrow
from oddsbones.rules.values import PLAIN

Columns: TypeAlias = dict[str, list[Any]]
FLAGS = frozenset((bool, str))
THROWS = frozenset((EagerThrow, LazyThrow, CountedThrow))
SHORT = 20


def distinct_rows(
    columns: Columns, weights: list[int], budget: Budget
) -> tuple[Columns, list[int]]:
    keyed = [_own_keys(column, budget) for column in columns.values()]
    alone, count = len(keyed) == 1, len(weights)
    rows = zip(keyed[0] if alone else zip(*keyed, strict=True), weights, strict=True)
    sums: dict[Any, int] = {}
    get = sums.get
    for _ in range(0, count, CHECK_EVERY):
        for key, weight in islice(rows, CHECK_EVERY):
            sums[key] = get(key, 0) + weight
        budget.spend(min(count, CHECK_EVERY))
    if len(sums) == count:
        return columns, weights
    found = {}
    for index, (name, column) in enumerate(columns.items()):
        keys = sums if alone else map(itemgetter(index), sums)
        if keyed[index] is not column:
            keys = map(_values_by_key(keyed[index], column, budget).__getitem__, keys)
        found[name] = [*keys]
    return found, [*sums.values()]


def _values_by_key(keys: list[Any], column: list[Any], budget: Budget) -> dict[Any, Any]:
    values: dict[Any, Any] = {}
    pairs = zip(keys, column, strict=True)
    for _ in range(0, len(keys), CHECK_EVERY):
        values.update(islice(pairs, CHECK_EVERY))
        budget.spend(min(len(keys), CHECK_EVERY))
    return values


def _own_keys(column: list[Any], budget: Budget) -> list[Any]:
    """Keys that are valid only within this column, which are cheaper than those of `keys_of`."""
    kinds = set(map(type, column))
    if kinds <= PLAIN or kinds <= FLAGS:
        return column
    if kinds <= THROWS:
        return list(map(id, column))
    if kinds <= {tuple, *PLAIN}:
        tuples = column if len(kinds) == 1 else [value for value in column if type(value) is tuple]
        short = max(map(len, tuples)) < SHORT
        if short and PLAIN.issuperset(map(type, chain.from_iterable(tuples))):
            return column
    return keys_of(column, budget)
