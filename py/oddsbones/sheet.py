"""Characters: what a game's sheet holds, and how a check draws on it and changes it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

MOST_NAME_LENGTH = 80


class Section(NamedTuple):
    """A list of named items on a sheet, each with a value from `low` to `high`.

    A `rating` is a number. A `condition` is whole at 0 and unusable at 1. A `track` fills up.
    A `counter` is a number that goes up and down in play, and is on the check's screen too.
    A `name` has no value. `full` is the word for an item at `high`, and a value moves by `step`.
    An item's `group` is one of `groups` or else, under the heading `aside`, any text.
    A `fixed` section has the starter's items and no others: none is added, renamed or removed.
    Foes lack a section that is not `for_foes`.
    """

    kind: str
    title: str
    noun: str
    style: Literal["rating", "condition", "track", "counter", "name"]
    low: int = 0
    high: int = 0
    start: int = 0
    full: str = ""
    groups: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    aside: str = ""
    step: int = 1
    fixed: bool = False
    for_foes: bool = True


COUNTERS = Section("counter", "Counters", "counter", "counter", -999, 9999, 10)
"""Every sheet has these, under whatever names the player gives them."""
RATINGS = Section("rating", "Ratings", "rating", "rating", -99, 99)
"""Those of a game of house rules."""


class Item(NamedTuple):
    kind: str
    name: str
    value: int = 0
    group: str = ""
    id: str = ""


def items(kind: str, values: Mapping[str, int]) -> tuple[Item, ...]:
    return tuple(Item(kind, name, value) for name, value in values.items())


class Move(NamedTuple):
    """A sample character's named roll. `picks` has the name of an item for each setting."""

    name: str
    check: str
    settings: Mapping[str, int | str] = {}
    picks: Mapping[str, str] = {}


class Sheet(NamedTuple):
    """`starter` is what a new character has. `samples` are named characters, on top of that.

    `status` says in a few words what state a character is in, if that is worth saying. A new
    foe has `foe_starter`, if there is one. Each character has an item of the kind `bond` that is
    named for each of the others. `moves` are those of the samples. When an item is edited to
    a value, `resets` gives the kind of those that go back to their start with it, if any.
    """

    noun: str
    sections: tuple[Section, ...]
    samples: Mapping[str, tuple[Item, ...]]
    starter: tuple[Item, ...] = ()
    status: Callable[[Sequence[Item]], str] = lambda _: ""
    foe_starter: tuple[Item, ...] | None = None
    bond: str = ""
    moves: Mapping[str, tuple[Move, ...]] = {}
    resets: Callable[[Item, int], str] = lambda *_: ""

    def sample(self, name: str) -> tuple[Item, ...]:
        """Its own items take the place of the starter's that have their kind and name."""
        own = {item[:2] for item in self.samples[name]}
        return (*(item for item in self.starter if item[:2] not in own), *self.samples[name])

    def lacking(self, kinds: Iterable[str]) -> tuple[Item, ...]:
        """The fixed items that a character needs, whose own items are of these kinds."""
        empty = {section.kind for section in self.sections if section.fixed} - {*kinds}
        return tuple(item for item in self.starter if item.kind in empty)


class Draw(NamedTuple):
    """A setting that is filled by picking items of these kinds.

    It takes the one item's value; if `summed`, the total of one item of each kind; or, if
    `counted`, the number of items. A `rival` draw picks from another character than the roller.

    A `personal` one, such as a weapon, is never asked for by another's pick, and a character's
    only item for it is picked without a tap. With an `item`, such as "Sanity", the setting is the
    sheet's item of that name, and its widget changes the sheet. `too_low` says why a character
    cannot roll when the item, whose name fills its {}, has fallen below the setting's range.

    The item with the `usual` name fills it until she picks or sets another. If that is its `item`,
    nothing else ever does, so that no link or old roll lets her spend what she lacks.
    """

    setting: str
    kinds: tuple[str, ...]
    counted: bool = False
    rival: bool = False
    summed: bool = False
    personal: bool = False
    item: str = ""
    too_low: str = ""
    usual: str = ""

    def takes(self, kind: str, name: str) -> bool:
        return kind in self.kinds and self.item.casefold() in ("", name.casefold())

    @property
    def most(self) -> int:
        """How many items make up its value."""
        return len(self.kinds) if self.summed else 1


class Change(NamedTuple):
    """Add `by` to the value of the item with this id. With `floor`, it stops at 0."""

    item: str
    by: int
    text: str
    floor: bool = False


class Scene(NamedTuple):
    """Who rolls and with what. `items` is None when no character does, and `rival` when none
    is on the other side. `before` is the roller's sheet without this roll's changes, once it has
    made any."""

    items: tuple[Item, ...] | None = None
    picks: Mapping[str, tuple[Item, ...]] = {}
    hidden: bool = False
    rival: tuple[Item, ...] | None = None
    rival_name: str = ""
    before: tuple[Item, ...] | None = None
    is_foe: bool = False
    rival_is_foe: bool = False

    def find(self, kind: str, name: str) -> Item | None:
        """The roller's item, in any letter case."""
        own = (item for item in self.items or () if item.kind == kind)
        return next((item for item in own if item.name.casefold() == name.casefold()), None)

    def untouched(self) -> "Scene":
        """With the roller's sheet as it would be without this roll."""
        return self._replace(items=self.before or self.items)

    def named(self, setting: str, otherwise: str) -> str:
        return " + ".join(item.name for item in self.picks.get(setting, ())) or otherwise

    def after(self, change: Change) -> "Scene":
        items = tuple(
            item._replace(value=item.value + change.by) if item.id == change.item else item
            for item in self.items or ()
        )
        return self._replace(items=items)
