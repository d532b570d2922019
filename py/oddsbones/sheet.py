"""Characters: what a game's sheet holds, and how a check draws on it and changes it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple


class Section(NamedTuple):
    """A list of named items on a sheet, each with a value from `low` to `high`.

    A `rating` is a number. A `condition` is whole at 0 and unusable at 1. A `track` fills up.
    A `name` has no value. `full` is the word for an item at `high`.
    """

    kind: str
    title: str
    noun: str
    style: Literal["rating", "condition", "track", "name"]
    low: int = 0
    high: int = 0
    start: int = 0
    full: str = ""
    groups: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()


class Item(NamedTuple):
    kind: str
    name: str
    value: int = 0
    group: str = ""
    id: str = ""


class Sheet(NamedTuple):
    """`starter` is what a new character has. `samples` are named characters, on top of that."""

    noun: str
    sections: tuple[Section, ...]
    samples: Mapping[str, tuple[Item, ...]]
    starter: tuple[Item, ...] = ()


class Draw(NamedTuple):
    """A setting that is filled by picking items of these kinds.

    It takes the one item's value or, if `counted`, the number of items. A `rival` draw picks from
    another character than the one who rolls.
    """

    setting: str
    kinds: tuple[str, ...]
    counted: bool = False
    rival: bool = False


class Change(NamedTuple):
    """Add `by` to the value of the item with this id."""

    item: str
    by: int
    text: str


class Scene(NamedTuple):
    """Who rolls and with what. `items` is None when no character does."""

    items: tuple[Item, ...] | None = None
    picks: Mapping[str, tuple[Item, ...]] = {}
    hidden: bool = False

    def named(self, setting: str, otherwise: str) -> str:
        return " + ".join(item.name for item in self.picks.get(setting, ())) or otherwise

    def after(self, change: Change) -> "Scene":
        items = tuple(
            item._replace(value=item.value + change.by) if item.id == change.item else item
            for item in self.items or ()
        )
        return self._replace(items=items)
