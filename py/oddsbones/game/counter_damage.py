"""Damage that comes off a counter on the target's sheet."""

from collections.abc import Callable, Collection, Sequence

from oddsbones.game.options import Effect, Proposal, Way
from oddsbones.game.terms import Moment
from oddsbones.sheet import COUNTERS, Change, Item


def off_a_counter(
    amount: Callable[[Moment], int], spared: Collection[str] = (), shield: str = ""
) -> Effect:
    """The debt of a result's damage, which comes off one of the target's counters, down to 0.

    Counters with the names in `spared` take none. The one named `shield` takes it first.
    """
    shield, others = shield.casefold(), {name.casefold() for name in (*spared, shield)}

    def proposal(now: Moment) -> Proposal | None:
        dealt, who = amount(now), now.scene.rival_name
        left = [i for i in now.scene.rival or () if i.kind == COUNTERS.kind and i.value > 0]
        first = [item for item in left if item.name.casefold() == shield]
        ways = [
            Way(
                f"{dealt} {item.id}",
                f"Take {dealt} off {item.name}",
                taken_off([*(each for each in first if each != item), item], dealt, who),
            )
            for item in [each for each in left if each.name.casefold() not in others] or first
        ]
        owed = f"{dealt} damage"
        text = f"{who} takes {owed}." + (f" {first[0].name} go first." if first else "")
        return Proposal(ways, text=text, owed=owed, by="rival") if ways else None

    def fits(now: Moment, way: str) -> bool:
        return way.startswith(f"{amount(now)} ")

    return Effect(
        "counter", lambda now: amount(now) > 0, proposal, "Not yet taken", fits=fits, on_rival=True
    )


def taken_off(counters: Sequence[Item], dealt: int, who: str) -> tuple[Change, ...]:
    """Each takes as much as it has. The last is given all the rest, which then counts in full
    if an earlier hit is undone."""
    changes = []
    for item in counters:
        if taken := dealt if item is counters[-1] else min(dealt, item.value):
            dealt -= taken
            changes.append(Change(item.id, -taken, f"{who}: {taken} off {item.name}", floor=True))
    return tuple(changes)
