"""Add up the weights of rows that have become equal."""

from collections.abc import Iterable
from itertools import chain, islice
from operator import is_
from typing import Any, TypeAlias

from oddsbones.dice.budget import CHECK_EVERY, Budget
from oddsbones.rules.odds.counting import Counted
from oddsbones.rules.odds.keys import PLAIN, keys_of
from oddsbones.rules.odds.throws import Seen, Unseen

Columns: TypeAlias = dict[str, list[Any]]
FLAGS = frozenset((bool, str))
THROWS = frozenset((Seen, Unseen, Counted))
SHORT = 20


class Tally:
    def __init__(self, budget: Budget, names: Iterable[str]) -> None:
        self.budget = budget
        self.values: dict[str, dict[Any, Any]] = {name: {} for name in names}
        self.sums: dict[Any, int] = {}

    def add(self, columns: list[list[Any]], keyed: list[list[Any]], weights: list[int]) -> None:
        """`keyed` has the keys of each column, or the column itself."""
        budget, sums, get, count = self.budget, self.sums, self.sums.get, len(weights)
        for column, keys, values in zip(columns, keyed, self.values.values(), strict=True):
            if keys is not column:
                pairs = zip(keys, column, strict=True)
                for _ in range(0, count, CHECK_EVERY):
                    values.update(islice(pairs, CHECK_EVERY))
                    budget.spend(min(count, CHECK_EVERY))
        rows = zip(keyed[0] if len(keyed) == 1 else zip(*keyed, strict=True), weights, strict=True)
        for _ in range(0, count, CHECK_EVERY):
            for key, weight in islice(rows, CHECK_EVERY):
                sums[key] = get(key, 0) + weight
            budget.spend(min(count, CHECK_EVERY))

    def rows(self) -> tuple[Columns, list[int]]:
        keyed = [self.sums] if len(self.values) == 1 else zip(*self.sums, strict=True)
        columns = {}
        for (name, values), keys in zip(self.values.items(), keyed, strict=True):
            columns[name] = list(map(values.get, keys, keys) if values else keys)
        return columns, list(self.sums.values())


def distinct_rows(
    columns: Columns, weights: list[int], budget: Budget
) -> tuple[Columns, list[int]]:
    values = list(columns.values())
    keyed = [_own_keys(column, budget) for column in values]
    if len(weights) < CHECK_EVERY and all(map(is_, keyed, values)):
        sums: dict[Any, int] = {}
        alone = len(values) == 1
        for row, weight in zip(values[0] if alone else zip(*values), weights):  # noqa: B905
            sums[row] = sums[row] + weight if row in sums else weight
        if len(sums) == len(weights):
            return columns, weights
        found = [[*sums]] if alone else map(list, zip(*sums))  # noqa: B905
        return dict(zip(columns, found)), [*sums.values()]  # noqa: B905
    tally = Tally(budget, columns)
    tally.add(values, keyed, weights)
    return (columns, weights) if len(tally.sums) == len(weights) else tally.rows()


def _own_keys(column: list[Any], budget: Budget) -> list[Any]:
    """Keys that need only tell this column's values from one another, which is cheaper."""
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
