"""Every state that a rule can be in at one point, each with its weight.

A state is the values of the variables that will still be read. Variables that are independent
stay in separate factors, so two fighters' hit points cost their sum and not their product.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain, compress, repeat
from math import gcd, lcm, log2
from operator import mul
from typing import Any

from oddsbones.dice.budget import Budget, product_work
from oddsbones.dice.sums import JointOdds
from oddsbones.rules.code import NOTHING, Names
from oddsbones.rules.odds.keys import constant, row_keys
from oddsbones.rules.odds.merging import Columns, distinct_rows
from oddsbones.rules.values import key_of


class Factor:
    """Distinct rows of some variables, held by column. It is never mutated."""

    __slots__ = ("columns", "weights")

    def __init__(self, columns: Columns, weights: list[int]) -> None:
        self.columns = columns
        self.weights = weights


UNIT = Factor({}, [1])
# While state sets are merged, duplicate rows are combined once there are about this many.
MOST_UNMERGED_ROWS = 50_000


class StateSet:
    """A state's chance is `weight`, times its weight in each factor, over `total`."""

    __slots__ = ("budget", "factors", "fixed", "total", "weight")

    def __init__(
        self,
        budget: Budget,
        fixed: dict[str, Any],
        factors: Sequence[Factor] = (),
        weight: int = 1,
        total: int = 1,
    ) -> None:
        self.budget, self.fixed, self.factors = budget, fixed, factors
        self.weight, self.total = weight, total

    @property
    def log_chance(self) -> float:
        logs = [log2(sum(factor.weights)) for factor in self.factors]
        return log2(self.weight) + sum(logs) - log2(self.total)

    def touching(self, names: Names) -> list[Factor]:
        return [factor for factor in self.factors if not names.isdisjoint(factor.columns)]

    def apart(self, taken: Collection[Factor]) -> "StateSet":
        others = [factor for factor in self.factors if factor not in taken]
        return StateSet(self.budget, self.fixed, others, self.weight, self.total)

    def take(self, names: Names) -> tuple["StateSet", Factor]:
        """Split off one factor with all of `names` that vary. Returns the rest, and that factor."""
        touched = self.touching(names)
        return (self.apart(touched), joined(touched, self.budget)) if touched else (self, UNIT)

    def one_state(self, pick: Callable[[list[int]], int]) -> "StateSet":
        """A set of one state, made of the row in each factor whose weight `pick` selects."""
        fixed = self.fixed.copy()
        for factor in self.factors:
            row = factor.weights.index(pick(factor.weights))
            fixed |= {name: column[row] for name, column in factor.columns.items()}
        return StateSet(self.budget, fixed)

    def column(self, factor: Factor, name: str) -> list[Any]:
        return factor.columns.get(name) or [self.fixed[name]] * len(factor.weights)

    def put(
        self,
        columns: Columns,
        weights: list[int],
        dead: Names = NOTHING,
        distinct: bool = True,
        total: int = 1,
    ) -> "StateSet":
        """Add these rows as a factor, replacing variables of those names. Drop the `dead`."""
        fixed, varying, budget = self.fixed.copy(), {}, self.budget
        for name in dead:
            fixed.pop(name, None)
        for name, column in columns.items():
            if name in dead:
                distinct = False
            elif len(column) == 1 or constant(column):
                fixed[name] = column[0]
            else:
                fixed.pop(name, None)
                varying[name] = column
        budget.spend(40 + len(weights) + self.total.bit_length() // 500)
        if varying and not distinct:
            varying, weights = distinct_rows(varying, weights, budget)
        factors: list[Factor] = []
        stale: list[Factor] = []
        weight = self.weight
        for factor in self.factors:
            names = factor.columns
            current = dead.isdisjoint(names) and names.keys().isdisjoint(columns)
            (factors if current else stale).append(factor)
        if varying and len(weights) > 1:
            factors.append(Factor(varying, weights))
        else:
            weight *= sum(weights)
            for name, column in varying.items():
                fixed[name] = column[0]
        states = StateSet(budget, fixed, factors, weight, self.total * total)
        for factor in stale:
            left = {name: column for name, column in factor.columns.items() if name not in columns}
            states = states.put(left, factor.weights, dead, distinct=False)
        return states

    def without(self, dead: Names) -> "StateSet":
        return self.put({}, [1], dead) if dead else self

    def drawn(
        self, factor: Factor, all_odds: list[JointOdds], names: Sequence[str], dead: Names
    ) -> "StateSet":
        """Add back a factor from `take`, with each row split by its own odds for `names`."""
        budget = self.budget
        kept = {n: c for n, c in factor.columns.items() if n not in dead and n not in names}
        sizes = [len(odds.weights) for odds in all_odds]
        weights, total = _over_one_total(factor.weights, [s.total for s in all_odds], budget)
        rows, bits = sum(sizes), max(weights).bit_length()
        more_bits = max([odds.total for odds in all_odds]).bit_length()
        budget.room(rows, len(kept) + len(names), bits + more_bits)
        columns = {n: list(chain.from_iterable(map(repeat, c, sizes))) for n, c in kept.items()}
        for index, name in enumerate(names):
            if name not in dead:
                columns[name] = list(chain.from_iterable([s.columns[index] for s in all_odds]))
        old = chain.from_iterable(map(repeat, weights, sizes))
        products = map(mul, old, chain.from_iterable([odds.weights for odds in all_odds]))
        weights = budget.paced(products, rows, product_work(bits, more_bits))
        distinct = len(columns) == len(factor.columns) + len(names)
        return self.put(columns, weights, dead, distinct, total)

    def odds(self, names: Sequence[str]) -> JointOdds:
        """The joint odds of `names`, which must be the only variables that vary."""
        factor = joined(self.factors, self.budget)
        weights = scaled(factor.weights, self.weight, self.budget)
        return JointOdds([self.column(factor, name) for name in names], weights, self.total)


def scaled(weights: list[int], factor: int, budget: Budget) -> list[int]:
    if factor == 1:
        return weights
    bits = max(weights).bit_length(), factor.bit_length()
    budget.room(len(weights), 0, sum(bits))
    return budget.paced(map(mul, weights, repeat(factor)), len(weights), product_work(*bits))


def joined(factors: Sequence[Factor], budget: Budget) -> Factor:
    """Every combination of their rows."""
    if len(factors) < 2:
        return factors[0] if factors else UNIT
    one = factors[0]
    for other in factors[1:]:
        size, times = len(one.weights), len(other.weights)
        bits = max(one.weights).bit_length(), max(other.weights).bit_length()
        budget.room(size * times, len(one.columns) + len(other.columns), sum(bits))
        columns = {name: column * times for name, column in one.columns.items()}
        for name, column in other.columns.items():
            columns[name] = list(chain.from_iterable(map(repeat, column, repeat(size))))
        repeats = chain.from_iterable(map(repeat, other.weights, repeat(size)))
        products = map(mul, one.weights * times, repeats)
        one = Factor(columns, budget.paced(products, size * times, product_work(*bits)))
    return one


def merged(state_sets: Sequence[StateSet]) -> StateSet | None:
    """The union of state sets with the same variables. Factors common to all stay separate."""
    if len(state_sets) < 2:
        return state_sets[0] if state_sets else None
    first, budget = state_sets[0], state_sets[0].budget
    shared, fixed = list(first.factors), first.fixed
    for states in state_sets[1:]:
        shared = [factor for factor in shared if factor in states.factors]
        fixed = {name: value for name, value in fixed.items() if _holds(states.fixed, name, value)}
    names = [name for name in first.fixed if name not in fixed]
    names += [name for factor in first.factors if factor not in shared for name in factor.columns]
    total = _common([states.total for states in state_sets], budget)
    columns: Columns = {name: [] for name in names}
    weights: list[int] = []
    tidy = MOST_UNMERGED_ROWS
    for states in state_sets:
        factor = joined([other for other in states.factors if other not in shared], budget)
        weights += scaled(factor.weights, states.weight * (total // states.total), budget)
        for name, column in columns.items():
            column += states.column(factor, name)
        if len(weights) > tidy and names:
            columns, weights = distinct_rows(columns, weights, budget)
            budget.room(len(weights), len(names), total.bit_length())
            tidy = MOST_UNMERGED_ROWS + 2 * len(weights)
    return StateSet(budget, fixed, shared, 1, total).put(columns, weights, distinct=False)


def _holds(fixed: Mapping[str, Any], name: str, value: Any) -> bool:
    return name in fixed and (fixed[name] is value or key_of(fixed[name]) == key_of(value))


def _common(totals: Iterable[int], budget: Budget) -> int:
    common = 1
    for total in sorted(set(totals), reverse=True):
        common = lcm(common, total)
        budget.room(0, 0, common.bit_length())
        budget.spend(product_work(common.bit_length(), total.bit_length()))
    return common


def _over_one_total(weights: list[int], totals: list[int], budget: Budget) -> tuple[list[int], int]:
    """Put the fractions `weights[i] / totals[i]` over one denominator.

    They are reduced first: after one question of a throw, a row's weight is a multiple of the next
    question's total.
    """
    if totals.count(totals[0]) == len(totals):
        return weights, totals[0]
    bits = max(weights).bit_length(), max(totals).bit_length()
    each = 3 * product_work(*bits)
    pairs = zip(totals, weights, strict=True)
    common = _common(budget.paced((t // gcd(t, w) for t, w in pairs), len(totals), each), budget)
    budget.room(len(weights), 0, bits[0] + common.bit_length())
    shares = (w * common // t for w, t in zip(weights, totals, strict=True))
    return budget.paced(
        shares, len(totals), each + product_work(bits[0], common.bit_length())
    ), common


def selected(columns: Columns, weights: list[int], wanted: list[Any]) -> tuple[Columns, list[int]]:
    """The columns and weights of the rows for which `wanted` is true."""
    kept = {name: list(compress(column, wanted)) for name, column in columns.items()}
    return kept, list(compress(weights, wanted))


def split(
    rest: StateSet,
    factor: Factor,
    arguments: Sequence[list[Any]],
    source: Callable[..., JointOdds],
    memory: dict[Any, JointOdds],
    targets: Sequence[str],
    dead: Names,
) -> StateSet | None:
    """Split each row by the odds that `source` gives for its arguments, cached in `memory`.

    Odds have no rows if all their probability was cut off.
    """
    if factor is UNIT:
        keys: list[Any] = [tuple([key_of(column[0]) for column in arguments])]
    else:
        keys = row_keys(arguments, len(factor.weights), rest.budget)
        keys = [(key,) for key in keys] if len(arguments) == 1 else keys
    for row, key in enumerate(keys):
        if key not in memory:
            memory[key] = found = source(*[column[row] for column in arguments])
            rest.budget.spend(20 + len(found.weights))
            rest.budget.hold(300)
    if factor is UNIT:
        columns, weights, total = memory[keys[0]]
        drawn = dict(zip(targets, columns, strict=False))
        return rest.put(drawn, weights, dead, total=total) if weights else None
    all_odds = [memory[key] for key in keys]
    return rest.drawn(factor, all_odds, targets, dead) if any(s.weights for s in all_odds) else None
