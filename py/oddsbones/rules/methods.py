"""The methods of lists, sets, dictionaries and texts.

A method that would change a value is run on a copy, and the copy is the name's new value.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from oddsbones.rules.asking import ask
from oddsbones.rules.containers import Containers
from oddsbones.rules.guards import SHORT, WORD, Guards
from oddsbones.rules.limits import MAX_ITEMS
from oddsbones.rules.refusals import lacks
from oddsbones.rules.usages import ASKING, DELETE, KEYS_ONLY, STORE
from oddsbones.rules.values import Counts, Dice, Lookup, Members, MisuseError, Throws


class ValueType(NamedTuple):
    """A type's name in messages, its methods, and the function that makes a mutable copy."""

    noun: str
    methods: frozenset[str] = frozenset()
    mutable: Callable[[Any], Any] = list


def _value_type(noun: str, methods: str, mutable: Callable[[Any], Any] = list) -> ValueType:
    return ValueType(noun, frozenset(methods.split()), mutable)


_LIST = f"count index copy append extend insert remove pop sort reverse clear {STORE} {DELETE}"
_DICTIONARY = f"get items keys values copy pop setdefault update clear {STORE} {DELETE} {KEYS_ONLY}"
_SET = (
    "add discard remove pop update clear copy union intersection difference symmetric_difference "
    "issubset issuperset isdisjoint"
)
VALUE_TYPES: dict[type, ValueType] = {
    tuple: _value_type("A list", _LIST),
    Throws: _value_type("A list", _LIST),
    range: _value_type("A range", "count index"),
    str: _value_type("A text", "count index split"),
    Lookup: _value_type("A dictionary", _DICTIONARY, dict),
    Counts: _value_type("A Counter", f"{_DICTIONARY} most_common elements total subtract", Counter),
    Members: _value_type("A set", _SET, set),
    type(None): ValueType("None"),
}
NUMBER = ValueType("A number")
# These return a number, a boolean or an existing item, so the result needs no check.
NOTHING_NEW = frozenset(("count", "index", "get", "issubset", "issuperset", "isdisjoint"))
SHRINKING = frozenset(("remove", "pop", "reverse", "clear", DELETE))
HASHING = frozenset(("update", "subtract", *_SET.split()[7:]))


class Methods:
    def __init__(self, guards: Guards, containers: Containers) -> None:
        self.guards, self.containers = guards, containers

    def names(self) -> dict[str, Any]:
        return {
            "_ask": self.ask,
            "_count": self.count,
            "_read": self.read,
            "_changed": self.changed,
            "_popped": self.popped,
            "_append": self.append,
            "_extend": self.extend,
            "_having": _having,
            "_unshared": _unshared,
        }

    def ask(self, value: Any, name: str, arguments: Any) -> Any:
        """Ask a throw a question, or call the method of that name on any other value."""
        if isinstance(value, Dice) or type(value) not in VALUE_TYPES:
            return ask(self.guards, value, name, arguments)
        return self.read(value, name, *arguments)

    def count(self, value: Any, item: Any) -> Any:
        if type(item) is int:
            items = value if type(value) is tuple else getattr(value, "numbers", None)
            if items is not None and len(items) <= SHORT:
                return items.count(item)
        return self.ask(value, "count", (item,))

    def read(self, value: Any, name: str, *arguments: Any) -> Any:
        _type_with(value, name)
        if name == "get":
            return value.get(self.guards.sized(arguments[0]), *arguments[1:])
        self._charge(value, name, arguments)
        if name == "total":
            return self.guards.number(value.total())
        if name in ("copy", KEYS_ONLY):
            return self.containers.frozen(value)
        found = getattr(value, name)(*arguments)
        return found if name in NOTHING_NEW else self.containers.frozen(found)

    def _charge(self, value: Any, name: str, arguments: tuple[Any, ...]) -> None:
        self.guards.step(6 + len(value) * (type(value) is range))
        self.guards.sized(value)
        for argument in arguments:
            (self.containers.hashable if name in HASHING else self.guards.sized)(argument)

    def append(self, items: Any, more: tuple[Any]) -> Any:
        if type(items) is not tuple:
            _type_with(items, "append")
        elif (len(items) < SHORT and type(more[0]) is int and not self.guards.long_values) or (
            SHORT < len(items) < MAX_ITEMS and self._stays_small(items, *more)
        ):
            return items + more
        return self.guards.made(items + more)

    def extend(self, items: Any, more: tuple[Any, ...]) -> Any:
        if type(items) is not tuple:
            _type_with(items, "extend")
        return self.guards.derived(items + more)

    def _stays_small(self, value: Any, *added: Any) -> bool:
        """Whether a copy with these added needs no check, as it only replaces the old value."""
        self.guards.step(3 + len(value) // (32 if type(value) is tuple else 16))
        plain = all(isinstance(item, int) and -WORD < item < WORD for item in added)
        return plain and not self.guards.depth

    def changed(self, value: Any, name: str, *arguments: Any) -> Any:
        kind = type(value)
        if kind is tuple and name in SHRINKING and len(value) <= SHORT:
            self.guards.left -= 1
            items = list(self.guards.sized(value) if self.guards.long_values else value)
            getattr(items, name)(*arguments)
            return tuple(items)
        value_type = _type_with(value, name)
        if name == STORE and len(value) < MAX_ITEMS and self._stays_small(value, *arguments):
            return _stored(value, *arguments)
        self._charge(value, name, () if name == STORE else arguments)
        if kind is Members and name == "pop":
            name, arguments = "remove", (self.popped(value),)
        elif kind is Throws and name == "remove":
            value.index(*arguments)
        mutable = value_type.mutable(value)
        getattr(mutable, name)(*arguments)
        return self.containers.frozen(mutable)

    def popped(self, value: Any, *arguments: Any) -> Any:
        """What `pop` takes out. From a set that is its least member."""
        _type_with(value, "pop")
        if isinstance(value, dict):
            if not arguments:
                raise MisuseError('A dictionary needs a key to pop, as in table.pop("hit").')
            return dict(value).pop(*arguments)
        if not value:
            raise MisuseError("This can pop from nothing. Test first that something is left.")
        return (
            next(iter(value), *arguments) if type(value) is Members else list(value).pop(*arguments)
        )


def _stored(value: Any, key: int, item: int) -> Any:
    if isinstance(value, dict):
        copy = dict.__new__(type(value))
        dict.update(copy, value)
        copy[key] = item
        return copy
    items = list(value)
    items[key] = item
    return type(value)(items)


def _type_with(value: Any, name: str) -> ValueType:
    if isinstance(value, Dice):
        raise MisuseError(lacks("A throw", name, ASKING))
    value_type = VALUE_TYPES.get(type(value), NUMBER)
    if name not in value_type.methods:
        raise MisuseError(lacks(value_type.noun, name, value_type.methods))
    return value_type


def _having(value: Any, name: str) -> Any:
    _type_with(value, name)
    return value


def _unshared(value: Any, advice: str) -> Any:
    """Refuse a container that may have an alias, before an operator such as |= changes it."""
    if isinstance(value, tuple | dict | Members):
        raise MisuseError(advice)
    return value
