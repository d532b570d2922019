"""Keep a running rule within the limits on its work, and on the size of its values."""

from fractions import Fraction
from typing import Any

from oddsbones.dice.budget import Budget
from oddsbones.rules.limits import MAX_ITEMS, MAX_NUMBER, PLAY_WORK
from oddsbones.rules.values import (
    NUMBERS,
    SCALARS,
    TOO_LARGE,
    TOO_MANY_ITEMS,
    Members,
    MisuseError,
    Throws,
    size_of,
)

STEPS_BETWEEN_PAUSES = 100
WORD = 2**60
ITEM_BYTES = 40
# A value of at most this many items costs no extra steps.
SHORT = 32
FEW = 8
# The memory of shorter values is counted only when a state stores them.
LONG = 64
# Once a rule has made a fraction, each step costs this many, since any line may then use one.
FRACTION_PRICE = 4
TOO_MANY_STEPS = (
    "This takes too many steps, and may never end. "
    "Make sure that every loop reaches its end, or make the loops shorter."
)
NOT_REPEATED = "A number is not a list. To repeat something n times, write range(n)."


class Guards:
    """`steps` counts the steps of one run of a rule's code. Each costs the budget `price`.

    `depth` is the depth of recursive calls. `long_values` is set once a long value, or one with a
    throw in it, has been made. Until then, short values skip most checks.
    """

    def __init__(self, budget: Budget, most_steps: int = PLAY_WORK) -> None:
        self.budget = budget
        self.most_steps = most_steps
        self.left = STEPS_BETWEEN_PAUSES
        self.steps = self.depth = 0
        self.price = 1
        self.long_values = False

    def begin(self) -> None:
        """Reset the count of steps for a new run."""
        self.steps = 0

    def step(self, steps: int) -> bool:
        self.left -= steps
        if self.left < 0:
            self._pause()
        return True

    def _pause(self) -> None:
        taken, self.left = (STEPS_BETWEEN_PAUSES - self.left) * self.price, STEPS_BETWEEN_PAUSES
        self.steps += taken
        if self.steps > self.most_steps:
            raise MisuseError(TOO_MANY_STEPS)
        self.budget.spend(taken)

    def each(self, items: Any, steps: int) -> Any:
        """Charge `steps` for each item, before a loop goes through them."""
        if type(items) is not tuple and type(items) in SCALARS:
            raise MisuseError(NOT_REPEATED)
        self.left -= steps * len(items) + 1
        if self.left < 0:
            self._pause()
        return items

    def whole(self, items: Any) -> Any:
        """Charge for items that a built-in function is about to go through."""
        if type(items) is not tuple and type(items) in SCALARS:
            raise MisuseError("A number is not a list. Put the values in brackets, as in [a, b].")
        self.left -= len(items) // 4
        if self.left < 0:
            self._pause()
        return self.sized(items) if self.long_values else items

    def unpacked(self, items: Any) -> Any:
        """Charge for items after a *, which Python copies before any other guard sees them."""
        if len(self.whole(items)) > LONG:
            self.budget.hold(len(items) * ITEM_BYTES)
        return items

    def sized(self, value: Any) -> Any:
        """Charge for comparing or hashing a value, in proportion to its size."""
        kind = type(value)
        if kind is int:
            return value
        if kind is tuple or kind is Members:
            if len(value) <= SHORT and not self.long_values:
                return value
        elif not isinstance(value, dict):
            self.left -= len(value) // 400 if kind is str else 0
            return value
        flat = kind is tuple and NUMBERS.issuperset(map(type, value))
        self.step(len(value) // 8 if flat else 4 + size_of(value)[0] // 2)
        return value

    def within(self, item: Any, items: Any) -> bool:
        kind = type(items)
        if type(item) is not int:
            self.sized(item)
            self.sized(items) if kind is tuple else self.step(len(items) * (kind is range))
        if (kind is tuple or kind is str) and len(items) > SHORT:
            self.step(len(items) // 16)
        return item in items

    def number(self, value: Any) -> Any:
        """Check a new number's size. A whole fraction becomes an `int`."""
        if type(value) is Fraction:
            self.price = FRACTION_PRICE
            self.step(2)
            if value.denominator > MAX_NUMBER:
                raise MisuseError("A fraction here gets too fine. Round it, as in round(x, 6).")
            top = self.number(value.numerator)
            return top if value.denominator == 1 else value
        if not -WORD < value < WORD:
            if abs(value) > MAX_NUMBER:
                raise MisuseError(TOO_LARGE)
            self.budget.hold(ITEM_BYTES)
        return value

    def derived(self, value: Any) -> Any:
        """As `made`, for a value whose items all come from values that have been checked."""
        if type(value) is tuple and len(value) <= FEW and not self.long_values:
            return value
        return self.made(value)

    def made(self, value: Any) -> Any:
        """Check and charge for a new list, text, range, set or dictionary."""
        size, kind = len(value), type(value)
        if kind is tuple and size <= SHORT:
            for item in value:
                if type(item) is not int:
                    break
            else:
                return value
            if _is_short(value):
                self.left -= size
                return value
        if size > MAX_ITEMS:
            raise MisuseError(TOO_MANY_ITEMS)
        if kind not in (str, range) and not (
            kind is tuple and NUMBERS.issuperset(map(type, value))
        ):
            size, throws = size_of(value)
            self.step(4 + size)
            value = Throws(value) if throws and kind is tuple else value
            self.long_values |= throws
        self.long_values |= size > SHORT and kind is not range
        if size > LONG and kind is not range:
            self.step(size // 4)
            self.budget.hold(size * (4 if kind is str else ITEM_BYTES))
        return value


def _is_short(items: tuple[Any, ...]) -> bool:
    """Whether it has only a few numbers and words, on at most two levels."""
    size = len(items)
    for item in items:
        kind = type(item)
        if kind is tuple:
            size += len(item)
            if size > SHORT:
                return False
            for inner in item:
                if type(inner) not in SCALARS and (type(inner) is not str or len(inner) >= SHORT):
                    return False
        elif kind not in SCALARS and (kind is not str or len(item) >= SHORT):
            return False
    return True
