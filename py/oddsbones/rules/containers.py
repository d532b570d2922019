"""The functions that make lists, sets and dictionaries for a running rule."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from operator import itemgetter
from typing import Any

from oddsbones.dice.questions import Question
from oddsbones.rules.guards import LONG, SHORT, Guards
from oddsbones.rules.limits import MAX_ITEMS
from oddsbones.rules.values import (
    NUMBERS,
    TOO_MANY_ITEMS,
    Counts,
    Dice,
    Lookup,
    Members,
    MisuseError,
)

SORTED = Question("sorted")
MAX_RANGE = 10**18
# Keys that share a hash make lookups slow. This many for each hash does not happen by chance.
MOST_ALIKE = 20


class Containers:
    def __init__(self, guards: Guards) -> None:
        self.guards, self.made, self.step = guards, guards.made, guards.step

    def names(self) -> dict[str, Any]:
        return {
            "range": range,
            "_range": _range,
            "_span": _span,
            "_slice": slice,
            "_list": self.listed,
            "_tuple": self.listed,
            "_reversed": self.backwards,
            "_sorted": self.ranked,
            "_keyed": self.keyed,
            "_collect": self.collect,
            "_gather": self.gather,
            "_pairs": self.pairs,
            "_assoc": self.from_pairs,
            "_dict": self.dictionary,
            "_set": self.members,
            "_Counter": self.counts,
            "_one": _one,
            "_next": _next,
        }

    def frozen(self, value: Any) -> Any:
        """Convert a value that Python has just made to the rule's own type, and check its size."""
        if isinstance(value, Dice):
            self.step(10 + 2 * value.size)
            return value
        if isinstance(value, Counter):
            self.step(20)
            return self._keys_checked(Counts({key: self._count(n) for key, n in value.items()}))
        if isinstance(value, dict):
            return self._keys_checked(Lookup(value))
        if isinstance(value, set | frozenset):
            return self._keys_checked(Members(value))
        return self.made(value) if isinstance(value, str) else self.collect(value)

    def _count(self, number: Any) -> Any:
        if isinstance(number, tuple | str | dict | Members):
            raise MisuseError("A Counter holds numbers. For other values, write a dictionary.")
        return self.guards.number(number)

    def _keys_checked(self, keyed: Any) -> Any:
        if len(keyed) > LONG and len(set(map(hash, keyed))) * MOST_ALIKE < len(keyed):
            raise MisuseError("These keys are too slow to tell apart. Use smaller numbers.")
        return self.made(keyed)

    def hashable(self, items: Any) -> Any:
        """Charge for items that are about to become keys, as if all their hashes collided."""
        if len(self.guards.whole(items)) > LONG:
            self.step(len(items) ** 2 // 200)
        return items

    def listed(self, items: Any = ()) -> Any:
        if type(items) is tuple and len(items) <= SHORT:
            return items
        return self.made(tuple(self.guards.whole(items)))

    def backwards(self, items: Any) -> Any:
        return self.made(self.listed(items)[::-1])

    def ranked(self, items: Any, **options: Any) -> Any:
        self.guards.left -= 3
        if type(items) is tuple and len(items) <= SHORT and not self.guards.long_values:
            return tuple(sorted(items, **options))
        if isinstance(items, Dice):
            items = items.answer(SORTED)
        found = self.gather(sorted(islice(items, MAX_ITEMS + 1), **options))
        if len(found) > SHORT:
            self.step(len(found) * (1 if NUMBERS.issuperset(map(type, found)) else 10))
        return found

    def keyed(self, name: str, pairs: Any, **options: Any) -> Any:
        """`min`, `max` or `sorted` of (key, item) pairs. Returns the items."""
        if name == "sorted":
            return self.gather(
                [item for _, item in self.ranked(pairs, key=itemgetter(0), **options)]
            )
        if not pairs and "default" in options:
            return options["default"]
        return (min if name == "min" else max)(pairs, key=itemgetter(0))[1]

    def gather(self, items: list[Any]) -> Any:
        return self.made(tuple(items))

    def collect(self, items: Iterable[Any]) -> Any:
        return self.made(tuple(islice(items, MAX_ITEMS + 1)))

    def pairs(self, rows: Iterable[tuple[Any, ...]]) -> Any:
        return self.collect(self.made(row) for row in rows if self.step(1 + len(row) // 4))

    def from_pairs(self, pairs: Iterable[Any]) -> Any:
        found = Lookup()
        for key, value in pairs:
            # Keys that are made to collide would each cost a pass through all the others.
            self.step(1 + len(found) // 100)
            found[key] = value
        return self._keys_checked(found)

    def dictionary(self, source: Any = ()) -> Any:
        return self.frozen(dict(source)) if isinstance(source, dict) else self.from_pairs(source)

    def members(self, items: Any = ()) -> Any:
        if type(items) is tuple and len(items) <= SHORT and not self.guards.long_values:
            self.guards.left -= 2
            return Members(items)
        return self.frozen(frozenset(self.hashable(items)))

    def counts(self, items: Any = ()) -> Any:
        return self.frozen(Counter(self.hashable(items)))


def _range(*bounds: int) -> range:
    if (numbers := range(*bounds))[MAX_ITEMS:]:
        raise MisuseError(TOO_MANY_ITEMS)
    return _span(*bounds) if numbers else numbers


def _span(*bounds: int) -> range:
    """A range that is only iterated, and so may be longer than a stored value."""
    numbers = range(*bounds)
    if numbers and max(abs(numbers[0]), abs(numbers[-1])) > MAX_RANGE:
        raise MisuseError("A range counts up to 10 ** 18. Count from 0, and add the start.")
    return numbers[: 2**31 - 1]  # `len` must fit 32 bits in Pyodide. The step limit comes first.


def _one(items: Iterable[Any]) -> tuple[Any, ...]:
    """The first item, if there is one."""
    return tuple(islice(items, 1))


def _next(first: tuple[Any, ...], *default: Any) -> Any:
    if not first and not default:
        raise MisuseError("next can find nothing here. Give it a default, as in next((…), 0).")
    return first[0] if first else default[0]
