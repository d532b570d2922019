"""The values that a running rule holds, and the guards that keep them within the limits."""

from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import Any, NoReturn

from oddsbones.dice.budget import Budget
from oddsbones.dice.questions import Die, Question
from oddsbones.rules.limits import MAX_ITEMS, MAX_NESTING, MAX_NUMBER, PLAY_WORK

STEPS_BETWEEN_PAUSES = 100
NUMBERS = frozenset((int, bool))
WORD = 2**60
ITEM_BYTES = 40
# The memory of shorter values is counted only where a table stores them.
LONG = 64
TOO_MANY_ITEMS = f"A value can hold at most {MAX_ITEMS:,} items. Use fewer."
TOO_LARGE = "A number here gets too large. Keep numbers within 10 ** 100."
TOO_MANY_STEPS = (
    "This takes too many steps, and may never end. "
    "Make sure that every loop reaches its end, or make the loops shorter."
)


class MisuseError(Exception):
    """A rule did something that it cannot. The message says what to write instead."""


def _refusal(advice: str) -> Callable[..., Any]:
    def refuse(*_: object) -> NoReturn:
        raise MisuseError(advice)

    return refuse


class Dice:
    """A throw in a rule's hands. It answers questions, and refuses every other use."""

    __slots__ = ()
    die: Die

    def answer(self, question: Question) -> Any:
        raise NotImplementedError

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = __index__ = (
        __add__
    ) = __radd__ = __sub__ = __rsub__ = __floordiv__ = __rfloordiv__ = __neg__ = __pos__ = (
        __abs__
    ) = _refusal("A throw is not a number. Ask it a question, as in throw.total().")
    __iter__ = __len__ = __getitem__ = __contains__ = _refusal(
        "A throw is not a list. Write throw.sorted() for its faces, or throw.total() for their sum."
    )


class Throws(tuple[Any, ...]):
    """A tuple with a throw in it. Python would compare the throws by identity."""

    __slots__ = ()
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __contains__ = _refusal(
        "Throws cannot be compared. Compare their answers, such as throw.total()."
    )


class Lookup(dict[Any, Any]):
    """A rule's dictionary."""

    __slots__ = ()
    __eq__ = __ne__ = _refusal("Dictionaries cannot be compared. Compare their items.")


def size_of(value: Any) -> tuple[int, bool]:
    """The items at all its levels, and whether a throw is among them."""
    size, throws, level = 0, False, [value]
    for _ in range(MAX_NESTING + 1):
        size += sum(map(len, level))
        if size > MAX_ITEMS:
            raise MisuseError(TOO_MANY_ITEMS)
        inner = []
        for item in chain.from_iterable(
            [*c, *c.values()] if type(c) is Lookup else c for c in level
        ):
            if isinstance(item, int):
                continue
            if isinstance(item, str):
                size += len(item) // 32
            elif isinstance(item, Dice):
                throws = True
            else:
                inner.append(item)
        if not inner and size <= MAX_ITEMS:
            return size, throws
        level = inner
    raise MisuseError(f"This value is nested more than {MAX_NESTING} levels deep. Flatten it.")


class Guards:
    """The functions that guarded code calls. They share one count of steps."""

    def __init__(self, budget: Budget, most_steps: int = PLAY_WORK) -> None:
        self.budget = budget
        self.most_steps = most_steps
        self.left = STEPS_BETWEEN_PAUSES
        self.steps = 0
        self.long_values = False

    def names(self) -> dict[str, Any]:
        """All that guarded code can see. It has no built-in functions but these."""
        return {
            "__builtins__": {},
            "_min": min,
            "_max": max,
            "_abs": abs,
            "_len": len,
            "_any": any,
            "_all": all,
            "_unpacked": self.unpacked,
            "_bool": bool,
            "_zip": zip,
            "_enumerate": enumerate,
            "_step": self.step,
            "_made": self.made,
            "_whole": self.whole,
            "_int": self.integer,
            "_add": self.add,
            "_subtract": self.subtract,
            "_multiply": self.multiply,
            "_remainder": _remainder,
            "_power": self.power,
            "_sum": self.total,
            "_range": _range,
            "_sorted": self.ranked,
            "_collect": self.collect,
            "_pairs": self.pairs,
            "_table": self.table,
            "_no_result": _no_result,
        }

    def step(self, steps: int) -> bool:
        self.left -= steps
        if self.left < 0:
            self._pause()
        return True

    def _pause(self) -> None:
        """Setting `steps` to 0 begins a new run."""
        taken, self.left = STEPS_BETWEEN_PAUSES - self.left, STEPS_BETWEEN_PAUSES
        self.steps += taken
        if self.steps > self.most_steps:
            raise MisuseError(TOO_MANY_STEPS)
        self.budget.spend(taken)

    def number(self, value: int) -> int:
        if not -WORD < value < WORD:
            if abs(value) > MAX_NUMBER:
                raise MisuseError(TOO_LARGE)
            self.budget.hold(ITEM_BYTES)
        return value

    def made(self, value: Any) -> Any:
        """A new tuple, text, range or dictionary."""
        size, kind = len(value), type(value)
        if size > MAX_ITEMS:
            raise MisuseError(TOO_MANY_ITEMS)
        if kind is Lookup or (kind is tuple and not NUMBERS.issuperset(map(type, value))):
            size, throws = size_of(value)
            self.step(size)
            value = Throws(value) if throws and kind is tuple else value
        if size > LONG and kind is not range:
            self.long_values |= size > 4 * LONG
            self.step(size // 4)
            self.budget.hold(size * (4 if kind is str else ITEM_BYTES))
        return value

    def whole(self, items: Any) -> Any:
        """Items that are about to be gone through."""
        if isinstance(items, int):
            raise MisuseError("A number is not a list. Put the values in brackets, as in [a, b].")
        self.step(len(items) // 4)
        return items

    def unpacked(self, items: Any) -> Any:
        """Items after a *, which Python copies before any other guard sees them."""
        if len(self.whole(items)) > LONG:
            self.budget.hold(len(items) * ITEM_BYTES)
        return items

    def add(self, one: Any, other: Any) -> Any:
        result = one + other
        if type(result) is not int:
            return self.made(result)
        return result if -WORD < result < WORD else self.number(result)

    def subtract(self, one: int, other: int) -> int:
        result = one - other
        return result if -WORD < result < WORD else self.number(result)

    def multiply(self, one: Any, other: Any) -> Any:
        if isinstance(one, int) and isinstance(other, int):
            return self.number(one * other)
        items, times = (other, one) if isinstance(one, int) else (one, other)
        if not isinstance(items, tuple | str) or not isinstance(times, int):
            raise _not_numbers(one, other)
        if len(items) * times > MAX_ITEMS:
            raise MisuseError(TOO_MANY_ITEMS)
        return self.made(items[:] * max(min(times, MAX_ITEMS), 0))

    def power(self, base: Any, exponent: Any) -> int:
        if not isinstance(base, int) or not isinstance(exponent, int):
            raise _not_numbers(base, exponent)
        if exponent < 0:
            raise MisuseError("A power below 0 is a fraction. Divide with // instead.")
        if (abs(base).bit_length() - 1) * exponent > MAX_NUMBER.bit_length():
            raise MisuseError(TOO_LARGE)
        return self.number(base**exponent)

    def integer(self, value: Any) -> int:
        return self.number(int(self.whole(value) if isinstance(value, str) else value))

    def total(self, items: Iterable[int], start: Any = 0) -> int:
        if not isinstance(start, int):
            raise MisuseError("sum adds numbers only. To join lists, write a + b.")
        return self.number(sum(items, start))

    def ranked(self, items: Iterable[Any], **options: Any) -> Any:
        return self.made(tuple(sorted(items, **options)))

    def collect(self, items: Iterable[Any]) -> Any:
        return self.made(tuple(islice(items, MAX_ITEMS + 1)))

    def pairs(self, rows: Iterable[tuple[Any, ...]]) -> Any:
        return self.collect(self.made(row) for row in rows if self.step(1 + len(row) // 4))

    def table(self, pairs: Iterable[Any]) -> Any:
        found = Lookup()
        for key, value in pairs:
            # Keys that are made to collide would each cost a pass through all the others.
            self.step(1 + len(found) // 100)
            found[key] = value
        return self.made(found)


def _remainder(one: Any, other: Any) -> int:
    if not isinstance(one, int) or not isinstance(other, int):
        raise _not_numbers(one, other)
    return one % other


def _range(*bounds: int) -> range:
    numbers = range(*bounds)
    if numbers[MAX_ITEMS:]:
        raise MisuseError(TOO_MANY_ITEMS)
    if numbers and max(abs(numbers[0]), abs(numbers[-1])) > 10**18:
        raise MisuseError("A range counts up to 10 ** 18. Count from 0, and add the start.")
    return numbers


def _no_result() -> NoReturn:
    raise MisuseError("The function can get past this line with no result. Add a return after it.")


def _not_numbers(*values: object) -> MisuseError:
    if any(isinstance(value, Dice) for value in values):
        return MisuseError("A throw is not a number. Ask it a question, as in throw.total().")
    return MisuseError("This arithmetic needs numbers. Check what each name holds here.")
