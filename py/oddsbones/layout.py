"""The widgets that a game can ask the page for. Each names settings; none holds markup."""

from collections.abc import Mapping
from typing import NamedTuple

from oddsbones.settings import Value


class Stepper(NamedTuple):
    setting: str


class Pips(NamedTuple):
    """A stepper with a row of pips, to set a small number in one tap."""

    setting: str
    pips: int = 5


class Chips(NamedTuple):
    """One chip for each option of a `Choice`."""

    setting: str


class LineBox(NamedTuple):
    """A field for a `LineSetting`. It shows the `example` while it is empty."""

    setting: str
    example: str = ""


class Rung(NamedTuple):
    """`example` is a task that would stand on it."""

    name: str
    low: int
    high: int
    example: str = ""


def rungs(names: Mapping[int, str]) -> tuple[Rung, ...]:
    """One for each named value."""
    return tuple(Rung(name, value, value) for value, name in names.items())


class Gauge(NamedTuple):
    """The table picks its own rung, and each rung near it gets advice, by distance in rungs."""

    label: str
    advice: Mapping[int, str]


class Ladder(NamedTuple):
    """A stepper with named values or ranges."""

    setting: str
    rungs: tuple[Rung, ...]
    gauge: Gauge | None = None


class Strip(NamedTuple):
    """A one-row lookup table, shown while the setting in `when` has that value."""

    setting: str
    title: str
    cells: Mapping[int, str]
    when: tuple[str, Value]


class Matrix(NamedTuple):
    """A lookup table whose rows and columns count from 1."""

    row: str
    column: str
    title: str
    cells: tuple[tuple[int, ...], ...]


Widget = Stepper | Pips | Chips | LineBox | Ladder | Strip | Matrix


class Panel(NamedTuple):
    """A group of widgets. One with a `fold` starts closed, under that heading."""

    widgets: tuple[Widget, ...]
    fold: str = ""
