"""The offer of a damage roll, which says what it throws."""

from collections.abc import Sequence

from oddsbones.game import Moment
from oddsbones.game.options import Act, Proposal, Way
from oddsbones.settings import Choice, Number, Settings
from oddsbones.words import signed

SIDES = (4, 6, 8, 10, 12)
SETTINGS: Settings = {
    "damage_dice": Number("Damage dice", 1, 20, default=1, owner="character"),
    "damage_die": Choice(
        "Damage die", {sides: f"d{sides}" for sides in SIDES}, default=8, owner="character"
    ),
    "damage_bonus": Number("Damage bonus", -10, 30, signed=True, owner="character"),
}


def not_rolled(now: Moment) -> bool:
    return not now.terms.number("roll_damage")


def way_with(now: Moment, sides: int) -> Way:
    """Its id has all three settings, since the screen's may differ from those of the attack."""
    count, bonus = now.terms.damage_dice, now.terms.damage_bonus
    thrown = count * (2 if now.name == "critical_hit" else 1)
    line = f"{thrown}d{sides}{signed(bonus) if bonus else ''}"
    return Way(
        f"{count} {sides} {bonus}", f"Roll {line}" if sides == now.terms.damage_die else line
    )


class Damage:
    id = "damage"

    def propose(self, now: Moment) -> Proposal | None:
        if not (now.passed and not_rolled(now)):
            return None
        own_first = sorted(SIDES, key=lambda sides: sides != now.terms.damage_die)
        doubled = "The critical doubles the dice. " * (now.name == "critical_hit")
        ways = [way_with(now, sides) for sides in own_first]
        return Proposal(
            ways, "Damage", text=f"{doubled}Roll it as set, or with another die:", weighed=False
        )

    def act(self, now: Moment, way: str, places: Sequence[int]) -> Act | None:
        values = way.split()
        if not (now.passed and not_rolled(now)) or len(values) != len(SETTINGS):
            return None
        read = {
            name: SETTINGS[name].read(int(value))
            for name, value in zip(SETTINGS, values, strict=True)
        }
        return Act("Damage", {**read, "roll_damage": True})
