"""An attack's damage: its line, its mean, and the offer to roll it."""

from collections.abc import Sequence
from fractions import Fraction

from oddsbones.game import Mean, Moment, Terms, doubled
from oddsbones.game.counter_damage import off_a_counter
from oddsbones.game.line_settings import mean_from_zero
from oddsbones.game.offered import declining
from oddsbones.game.options import Act, Proposal, Way
from oddsbones.games.dnd5 import odds
from oddsbones.settings import Choice, LineSetting, Number, Settings

SIDES = (4, 6, 8, 10, 12)
PARTS: Settings = {
    "damage_dice": Number("Damage dice", 1, 20, default=1, owner="character"),
    "damage_die": Choice("Damage die", {n: f"d{n}" for n in SIDES}, default=8, owner="character"),
    "damage_bonus": Number("Damage bonus", -10, 30, signed=True, owner="character"),
}
"""What is rolled while the line is empty."""
SETTINGS: Settings = {"damage": LineSetting("Damage", owner="character"), **PARTS}
AS_A_LINE = "= "


def not_rolled(now: Moment) -> bool:
    return not now.terms.number("roll_damage", optional=True)


def line_of(terms: Terms, *, critical: bool = False) -> str:
    if terms.text("damage"):
        return doubled(terms.text("damage")) if critical else terms.text("damage")
    bonus = f"{terms.damage_bonus:+}" if terms.damage_bonus else ""
    return f"{terms.damage_dice * (2 if critical else 1)}d{terms.damage_die}{bonus}"


def mean_dealt(terms: Terms, *, critical: bool) -> Fraction:
    """A screen opens with no line, and then need not wait for the notation to load."""
    if terms.text("damage") or terms.damage_bonus < 0:
        return mean_from_zero(line_of(terms, critical=critical))
    dice = terms.number("damage_dice") * (2 if critical else 1)
    return Fraction(dice * (terms.number("damage_die") + 1), 2) + terms.number("damage_bonus")


def mean(terms: Terms) -> Fraction:
    """For each attack, with the misses."""
    critical = odds.reaching(terms, terms.critical_from)
    plain = odds.to_hit(terms) - critical
    return plain * mean_dealt(terms, critical=False) + critical * mean_dealt(terms, critical=True)


class Damage:
    id = "damage"

    def propose(self, now: Moment) -> Proposal | None:
        """Its way's id holds the damage, since the screen's may differ from that of the attack."""
        if not (now.passed and not_rolled(now)):
            return None
        terms = now.terms
        key = (
            AS_A_LINE + terms.text("damage")
            if terms.text("damage")
            else " ".join(str(terms.number(n)) for n in PARTS)
        )
        line = line_of(terms, critical=now.name == "critical_hit")
        return Proposal([Way(key, f"Roll damage: {line}")], weighed=False)

    def act(self, now: Moment, way: str, places: Sequence[int]) -> Act | None:
        if not (now.passed and not_rolled(now)):
            return None
        # Once the damage is rolled, it is too late to throw the d20 again.
        rolled = Act("Damage", answer=declining(now))
        if way.startswith(AS_A_LINE):
            line = way.removeprefix(AS_A_LINE)
            return rolled._replace(settings={"damage": line, "roll_damage": True})
        if len(values := way.split()) != len(PARTS):
            return None
        read = {name: PARTS[name].read(int(n)) for name, n in zip(PARTS, values, strict=True)}
        return rolled._replace(settings={**read, "damage": "", "roll_damage": True})


MEAN = Mean("Mean damage", mean)
DEALT = off_a_counter(lambda now: now.degree, ("Spell slots",), "Temporary hit points")
