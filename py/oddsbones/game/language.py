"""The rule language's functions, for a game's rule.py that is played as plain Python."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast, overload

from oddsbones.dice import Outcome
from oddsbones.playing import Chooser, Dealer, Hand, Player, Run, die_of
from oddsbones.playing.choices import first_option, labels_of
from oddsbones.playing.hands import REROLLING

Option = TypeVar("Option")


def _player() -> Player:
    return cast(Player, REROLLING.get())


@overload
def roll(count: str, /, name: str = "") -> int: ...


@overload
def roll(count: int, sides: int | Sequence[int] | Sequence[str], name: str = "") -> Hand: ...


def roll(count: int | str, sides: Any = "", name: str = "") -> Hand | int:  # type: ignore[misc]
    """Of a line, it gives the total."""
    if isinstance(count, int):
        return _player().throw(count, die_of(sides), name)
    from oddsbones.notation.embedded import total_line

    return _player().line(total_line(count), count, name or sides)


def may(label: str) -> bool:
    return _player().may(label)


def choose(options: Iterable[Option], title: str = "Choose") -> Option:
    listed = options if isinstance(options, Mapping) else [*options]
    return cast(Option, _player().choose([*listed], labels_of(listed), title))


def most(text: str) -> int:
    """The greatest total of a line of notation."""
    from oddsbones.notation import embedded

    return embedded.most(text)


def doubled(text: str) -> str:
    """A line of notation with every die thrown twice, and its numbers once."""
    from oddsbones.notation import embedded

    return embedded.doubled(text)


def outcome_of(result: str | tuple[str, int] | bool | int) -> Outcome:
    if isinstance(result, bool):
        return Outcome("success" if result else "failure")
    if isinstance(result, int):
        return Outcome("total", result)
    return Outcome(result) if isinstance(result, str) else Outcome(result[0], int(result[1]))


def run_function(function: Callable[[], Any], deal: Dealer, choose: Chooser = first_option) -> Run:
    player = Player(deal, choose)
    before = REROLLING.set(player)
    try:
        return player.run(lambda: outcome_of(function()))
    finally:
        REROLLING.reset(before)
