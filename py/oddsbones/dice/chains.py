"""Absorbing Markov chains, solved exactly: how often each state is visited before the end."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple, TypeAlias

from oddsbones.dice.budget import Budget, product_work, rows_bytes

# A numerator and a denominator. They are not reduced, since that would cost more than it saves.
Ratio: TypeAlias = tuple[int, int]


class Moves(NamedTuple):
    """From one state, the weight of each next state out of `total`, and whether it can end."""

    weights: dict[int, int]
    total: int
    ends: bool


class TrappedError(Exception):
    """Some states can be reached and never left."""


def visits(chain: Sequence[Moves], start: Mapping[int, int], budget: Budget) -> list[Ratio]:
    """For each state, the expected visits, when the states begin with these weights."""
    arriving: list[list[tuple[int, Ratio]]] = [[] for _ in chain]
    for state, weight in start.items():
        arriving[state].append((weight, (1, 1)))
    found = [(0, 1)] * len(chain)
    for group in reversed(list(groups(chain, budget))):
        inside = set(group)
        if not any(chain[s].ends or not inside.issuperset(chain[s].weights) for s in group):
            raise TrappedError
        inflows = [_sum(arriving[state], budget) for state in group]
        for state, share in zip(group, _shares(chain, group, inflows, budget), strict=True):
            found[state] = share[0] * chain[state].total, share[1]
            budget.hold(share[1].bit_length() / 2)
            for target, weight in chain[state].weights.items():
                arriving[target].append((weight, share))
        for state in group:
            arriving[state].clear()
    return found


def _sum(terms: list[tuple[int, Ratio]], budget: Budget) -> Ratio:
    by_bottom: dict[int, int] = {}
    for weight, (top, bottom) in terms:
        by_bottom[bottom] = by_bottom.get(bottom, 0) + weight * top
    common = lcm(*by_bottom)
    bits = common.bit_length()
    budget.room(0, 0, bits)
    budget.spend(len(terms) * product_work(bits, 200) + 10)
    return sum([top * (common // bottom) for bottom, top in by_bottom.items()]), common


def _shares(
    chain: Sequence[Moves], group: list[int], inflows: list[Ratio], budget: Budget
) -> list[Ratio]:
    """Each state's visits divided by its `total`, within one strongly connected group."""
    if len(group) == 1:
        (top, bottom), moves = inflows[0], chain[group[0]]
        return [(top, bottom * (moves.total - moves.weights.get(group[0], 0)))]
    scale, size = lcm(*[bottom for _, bottom in inflows]), len(group)
    index = {state: number for number, state in enumerate(group)}
    # Each row says: what leaves a state − what comes from the group − what flows in = 0.
    rows = [{size: -top * (scale // bottom)} for top, bottom in inflows]
    for number, state in enumerate(group):
        rows[number][number] = chain[state].total
        for target, weight in chain[state].weights.items():
            if target in index:
                row = rows[index[target]]
                row[number] = row.get(number, 0) - weight
    return [(top, bottom * scale) for top, bottom in solved(rows, budget)]


def solved(rows: list[dict[int, int]], budget: Budget) -> list[Ratio]:
    """Sparse elimination in integers. No pivot is 0, since the group can be left."""
    size = len(rows)
    for number, row in enumerate(rows):
        while (first := min(row)) < number:
            pivot = rows[first]
            common = gcd(pivot[first], row[first])
            mine, theirs = pivot[first] // common, row[first] // common
            row = {column: value * mine for column, value in row.items()}
            for column, value in pivot.items():
                row[column] = row.get(column, 0) - value * theirs
            del row[first]
            bits = row[number].bit_length()
            budget.spend(10 + 3 * len(row) * product_work(bits, bits))
            if (common := gcd(*row.values())) > 1:
                row = {column: value // common for column, value in row.items()}
        rows[number] = row
        budget.room(0, 0, row[number].bit_length())
        budget.hold(rows_bytes(len(row), 0, row[number].bit_length()) / 2)
    values = [(1, 1)] * (size + 1)
    for number in range(size - 1, -1, -1):
        lead = rows[number].pop(number)
        top, bottom = _sum([(-v, values[column]) for column, v in rows[number].items()], budget)
        budget.spend(3 * len(rows[number]) * product_work(lead.bit_length(), bottom.bit_length()))
        values[number] = Fraction(top, bottom * lead).as_integer_ratio()
    return values[:size]


def groups(chain: Sequence[Moves], budget: Budget) -> Iterator[list[int]]:
    """The strongly connected groups, each before any that leads to it: Tarjan's method."""
    done = len(chain) + 1
    low = [0] * len(chain)
    waiting: list[int] = []
    for root in range(len(chain)):
        if low[root]:
            continue
        waiting.append(root)
        low[root] = 1
        path = [(root, 1, iter(chain[root].weights))]
        while path:
            state, rank, targets = path[-1]
            for target in targets:
                if not low[target]:
                    waiting.append(target)
                    low[target] = len(waiting)
                    path.append((target, len(waiting), iter(chain[target].weights)))
                    break
                if low[target] < low[state]:
                    low[state] = low[target]
            else:
                path.pop()
                budget.spend(5 + len(chain[state].weights))
                if low[state] == rank:
                    group = sorted(waiting[rank - 1 :])
                    del waiting[rank - 1 :]
                    for member in group:
                        low[member] = done
                    yield group
                else:
                    low[path[-1][0]] = min(low[path[-1][0]], low[state])
