"""The guarded operators and numeric functions that a running rule calls."""

import math
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from oddsbones.rules.containers import Containers
from oddsbones.rules.guards import WORD, Guards
from oddsbones.rules.limits import MAX_ITEMS, MAX_NUMBER
from oddsbones.rules.values import NOT_A_NUMBER, TOO_LARGE, TOO_MANY_ITEMS, Dice, MisuseError

RATIONALS = frozenset((int, bool, Fraction))
MOST_DECIMALS = 100


class Arithmetic:
    """`fractions` is whether the rule can make a fraction. Without, `sum` takes a fast path."""

    def __init__(self, guards: Guards, containers: Containers, fractions: bool) -> None:
        self.guards, self.number, self.frozen = guards, guards.number, containers.frozen
        self.fractions = fractions

    def names(self) -> dict[str, Any]:
        return {
            "_add": self.add,
            "_subtract": self.subtract,
            "_multiply": self.multiply,
            "_divide": self.divide,
            "_floor_divide": self.floor_divide,
            "_remainder": self.remainder,
            "_divmod": self.quotient_and_remainder,
            "_power": self.power,
            "_pow": self.power,
            "_either": partial(self.combined, operator.or_),
            "_both": partial(self.combined, operator.and_),
            "_one_of": partial(self.combined, operator.xor),
            "_int": self.integer,
            "_round": self.rounded,
            "_floor": _floor,
            "_ceil": _ceil,
            "_sum": self.total,
        }

    def result(self, value: Any) -> Any:
        kind = type(value)
        if kind is tuple:
            return self.guards.derived(value)
        return self.number(value) if kind in RATIONALS else self.frozen(value)

    def add(self, one: Any, other: Any) -> Any:
        result = one + other
        return result if type(result) is int and -WORD < result < WORD else self.result(result)

    def subtract(self, one: Any, other: Any) -> Any:
        result = one - other
        if type(result) is int and -WORD < result < WORD:
            return result
        self.guards.sized(one)
        return self.result(result)

    def combined(self, how: Callable[[Any, Any], Any], one: Any, other: Any) -> Any:
        """The operators |, & and ^, on sets, dictionaries, booleans or integers."""
        return self.result(how(self.guards.sized(one), self.guards.sized(other)))

    def multiply(self, one: Any, other: Any) -> Any:
        if type(one) in RATIONALS and type(other) in RATIONALS:
            result = one * other
            return result if type(result) is int and -WORD < result < WORD else self.number(result)
        items, times = (other, one) if isinstance(one, int) else (one, other)
        if not isinstance(items, tuple | str) or not isinstance(times, int):
            raise _not_numbers(one, other)
        if len(items) * times > MAX_ITEMS:
            raise MisuseError(TOO_MANY_ITEMS)
        return self.guards.made(items[:] * max(min(times, MAX_ITEMS), 0))

    def divide(self, one: Any, other: Any) -> Any:
        return self.number(Fraction(_number(one), _number(other)))

    def floor_divide(self, one: Any, other: Any) -> Any:
        return self.number(one // other)

    def remainder(self, one: Any, other: Any) -> Any:
        if type(one) is type(other) is int:
            return one % other
        return self.number(_number(one) % _number(other))

    def quotient_and_remainder(self, one: Any, other: Any) -> tuple[Any, Any]:
        return self.floor_divide(one, other), self.remainder(one, other)

    def power(self, base: Any, exponent: Any) -> Any:
        if type(_number(exponent)) is Fraction:
            raise MisuseError("A root cannot be exact. Square the other side instead.")
        largest = max(abs(_number(base).numerator), base.denominator)
        if (largest.bit_length() - 1) * abs(exponent) > MAX_NUMBER.bit_length():
            raise MisuseError(TOO_LARGE)
        self.guards.step(1 + exponent.bit_length() // 8)
        return self.number((Fraction(base) if exponent < 0 else base) ** exponent)

    def integer(self, value: Any) -> Any:
        return self.number(int(self.guards.whole(value) if isinstance(value, str) else value))

    def rounded(self, number: Any, ndigits: Any = None) -> Any:
        """A half goes to the even side, as in Python."""
        if ndigits is not None and abs(operator.index(ndigits)) > MOST_DECIMALS:
            raise MisuseError(f"round keeps at most {MOST_DECIMALS} decimals. Ask for fewer.")
        self.guards.step(2)
        return self.number(round(_number(number), ndigits))

    def total(self, items: Iterable[Any], start: Any = 0) -> Any:
        if type(start) is int and not self.fractions:
            result = sum(items, start)
            return result if -WORD < result < WORD else self.number(result)
        # Fractions and lists grow as they are added, so each sum on the way is checked.
        return reduce(self.add, items, start)


def _number(value: Any) -> Any:
    if type(value) not in RATIONALS:
        raise _not_numbers(value)
    return value


def _floor(value: Any) -> Any:
    return math.floor(_number(value))


def _ceil(value: Any) -> Any:
    return math.ceil(_number(value))


def _not_numbers(*values: object) -> MisuseError:
    if any(isinstance(value, Dice) for value in values):
        return MisuseError(NOT_A_NUMBER)
    return MisuseError("This arithmetic needs numbers. Check what each name holds here.")
