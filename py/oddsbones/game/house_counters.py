"""What a house rule's counters do to the roller's sheet."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from oddsbones.game.parts import Harm
from oddsbones.game.terms import Moment
from oddsbones.settings import Number
from oddsbones.sheet import Change, Item
from oddsbones.words import numeral


class Counted(NamedTuple):
    """The rule has moved the `item` so far, and the sheet has room for as much as `fits`."""

    item: Item
    moved: int
    fits: int


def counted(now: Moment) -> Iterator[Counted]:
    """The rule began with the sheet as it was at the roll, and other rolls may have come since."""
    items = {item.id: item for item in now.scene.untouched().items or ()}
    for name, left in now.counters.items():
        if not (picked := now.scene.picks.get(name)):
            continue
        number = cast(Number, now.terms.check.declared[name])
        moved = max(number.low, min(left, number.high)) - now.terms.number(name)
        if item := items.get(picked[0].id):
            down, up = min(0, number.low - item.value), max(0, number.high - item.value)
            yield Counted(item, moved, max(down, min(moved, up)))
        else:  # It has left the sheet, so nothing can be paid from it.
            yield Counted(picked[0], moved, 0)


def changes(now: Moment) -> list[Change]:
    return [
        Change(item.id, by, f"{numeral(abs(by))} {item.name} {'spent' if by < 0 else 'gained'}")
        for item, _, by in counted(now)
        if by
    ]


def overdrawn(now: Moment) -> dict[str, int]:
    """How much the rule has spent of each counter, by its name, that the sheet no longer has."""
    return {item.name: fits - moved for item, moved, fits in counted(now) if moved < fits}


def newly_overdrawn(before: Moment | None, after: Moment) -> tuple[str, ...]:
    was = overdrawn(before) if before else {}
    return tuple(name for name, short in overdrawn(after).items() if short > was.get(name, 0))


KEPT_ON_THE_SHEET = Harm(changes, "Leave the sheet as it was", routine=True)
