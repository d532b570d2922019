"""The values that a running rule holds. None of them ever changes.

A list is a tuple, and a number that is not whole is a `Fraction`.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from itertools import chain
from typing import Any, NoReturn

from oddsbones.dice.questions import Die, Question
from oddsbones.rules.limits import MAX_ITEMS, MAX_NESTING

NUMBERS = frozenset((int, bool))
SCALARS = frozenset((int, bool, Fraction, type(None)))
PLAIN = frozenset((int, str))
TOO_MANY_ITEMS = f"A value can hold at most {MAX_ITEMS:,} items. Use fewer."
TOO_LARGE = "A number here gets too large. Keep numbers within 10 ** 100."
NOT_A_NUMBER = "A throw is not a number. Ask it a question, as in throw.total()."
NOT_COMPARED = "Throws cannot be compared. Compare their answers, such as throw.total()."


class MisuseError(Exception):
    """A rule did something that it cannot. The message says what to write instead."""


def _refusal(advice: str) -> Callable[..., Any]:
    def refuse(*_: object) -> NoReturn:
        raise MisuseError(advice)

    return refuse


class Dice:
    """The base of a rule's throws. It answers questions, joins throws, and refuses all else."""

    __slots__ = ()
    die: Die
    size: int
    # The numbers that it shows, if they are all known and its questions are not being recorded.
    numbers: tuple[int, ...] | None = None

    def answer(self, question: Question) -> Any:
        raise NotImplementedError

    def joined(self, other: Any) -> "Dice":
        raise NotImplementedError

    def key(self) -> Hashable:
        """A key for merging states. By default, equal throws are the same object."""
        return Dice, id(self)

    def __add__(self, other: object) -> "Dice":
        if not isinstance(other, Dice):
            raise MisuseError(NOT_A_NUMBER)
        if self.die.symbolic != other.die.symbolic:
            raise MisuseError("Symbol dice and numbered dice cannot be one throw. Ask each apart.")
        if self.size + other.size > MAX_ITEMS:
            raise MisuseError(f"A throw has at most {MAX_ITEMS:,} dice. Throw fewer.")
        return self.joined(other)

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __bool__ = __index__ = (
        __radd__
    ) = __sub__ = __rsub__ = __floordiv__ = __rfloordiv__ = __neg__ = __pos__ = __abs__ = _refusal(
        NOT_A_NUMBER
    )
    __iter__ = __len__ = __getitem__ = __contains__ = _refusal(
        "A throw is not a list. Write throw.sorted() for its faces, or throw.total() for their sum."
    )


class Deck:
    """The cards that `deal` draws from, as the faces of one die."""

    __slots__ = ("die",)

    def __init__(self, die: Die) -> None:
        self.die = die


class Throws(tuple[Any, ...]):
    """A tuple with a throw in it. Python would compare the throws by identity."""

    __slots__ = ()
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __contains__ = count = (
        index
    ) = _refusal(NOT_COMPARED)


class Lookup(dict[Any, Any]):
    """A rule's dictionary."""

    __slots__ = ()
    __hash__ = None

    def __eq__(self, other: object) -> bool:
        if size_of(self)[1]:
            raise MisuseError(NOT_COMPARED)
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class Counts(Counter[Any], Lookup):
    """A rule's `Counter`."""

    __neg__ = __pos__ = _refusal("A Counter has no sign. Take one from another, as in a - b.")


class Members(frozenset[Any]):
    """A rule's set. It is gone through in ascending order, so that every play is the same."""

    ascending: list[Any] | None = None

    def __iter__(self) -> Iterator[Any]:
        if self.ascending is None:
            items = [*frozenset.__iter__(self)]
            items.sort(key=None if NUMBERS.issuperset(map(type, items)) else _rank)
            self.ascending = items
        return iter(self.ascending)


def _rank(item: Any) -> tuple[Any, ...]:
    """None comes first, then numbers, texts and lists."""
    if isinstance(item, tuple | Members | range):
        return 3, [*map(_rank, item)], type(item).__name__
    return (0,) if item is None else (1 + isinstance(item, str), item)


def size_of(value: Any) -> tuple[int, bool]:
    """The items at all its levels, and whether a throw is among them."""
    size, throws, level = 0, False, [value]
    for _ in range(MAX_NESTING + 1):
        size += sum(map(len, level))
        if size > MAX_ITEMS:
            raise MisuseError(TOO_MANY_ITEMS)
        inner = []
        for item in chain.from_iterable(map(_contents, level)):
            if (kind := type(item)) in SCALARS:
                continue
            if kind is str:
                size += len(item) // 32
            elif isinstance(item, Dice):
                throws = True
            else:
                inner.append(item)
        if not inner and size <= MAX_ITEMS:
            return size, throws
        level = inner
    raise MisuseError(f"This value is nested more than {MAX_NESTING} levels deep. Flatten it.")


def _contents(value: Any) -> Any:
    if isinstance(value, dict):
        return chain(value, value.values())
    return frozenset.__iter__(value) if type(value) is Members else value


def key_of(value: Any) -> Any:
    """A key that is equal only for values that behave alike. Python's == merges True with 1."""
    kind = type(value)
    if kind in PLAIN:
        return value
    if kind is bool:
        return (bool, 1) if value else (bool, 0)
    if isinstance(value, tuple):
        return value if PLAIN.issuperset(map(type, value)) else (tuple, *map(key_of, value))
    if isinstance(value, dict):
        return (kind, *map(key_of, value), *map(key_of, value.values()))
    if kind is Members:
        return (kind, *map(key_of, value))
    if kind is Deck:
        return kind, value.die
    return value.key() if isinstance(value, Dice) else value
