"""What an attack does to its target: first the location, and then her Parts there."""

from fractions import Fraction

from oddsbones.game import Mean, Moment, Terms
from oddsbones.game.counter_damage import off_a_counter
from oddsbones.game.options import Effect, Proposal, Way
from oddsbones.games.nechronica.sheet import BASIC_PARTS, of_kind
from oddsbones.sheet import Change, Item
from oddsbones.words import plural

CHOOSERS = {"attacker_chooses": "The attacker", "defender_chooses": "Her player"}


def dealt(now: Moment) -> int:
    return now.terms.number("damage") + now.degree if now.passed else 0


def location(now: Moment) -> str:
    """Empty while it is still somebody's to choose."""
    return "".join(LOCATION.chosen(now)) if now.name in CHOOSERS else now.name.capitalize()


def target(now: Moment) -> str:
    return now.scene.rival_name or "The target"


def whole_parts(now: Moment, at: str) -> list[Item]:
    """While a pick is being judged, the sheet does not show it yet."""
    parts, lost = of_kind("part", now.scene.rival), PARTS_LOST.chosen(now)
    return [part for part in parts if part.group == at and not part.value and part.id not in lost]


def has_named_parts(now: Moment) -> bool:
    """A horde or a Horror is a plain number of Parts, which a counter keeps."""
    return bool(of_kind("part", now.scene.rival))


def mean(terms: Terms) -> Fraction:
    odds = terms.odds()
    hits = (
        (outcome.degree, ways) for outcome, ways in odds.weights.items() if terms.passes(outcome)
    )
    return Fraction(sum((terms.damage + extra) * ways for extra, ways in hits), odds.total)


def locations_to_hit(now: Moment) -> Proposal | None:
    if not has_named_parts(now):
        return None
    left = {at: len(whole_parts(now, at)) for at in BASIC_PARTS}
    ways = [
        Way(at, at if now.scene.rival_is_foe else f"{at} · {plural(count, 'Part')}")
        for at, count in left.items()
        if count
    ]
    if not ways:
        return Proposal([], text=f"{target(now)} has no Part left to lose.")
    owed = plural(dealt(now), "Part")
    text = f"{target(now)} loses {owed}. {CHOOSERS[now.name]} picks the location:"
    hers = now.name == "defender_chooses"
    return Proposal(ways, text=text, owed=owed, by="rival" if hers else "player")


def parts_to_lose(now: Moment) -> Proposal | None:
    if not has_named_parts(now):
        return None
    who, at = target(now), location(now)
    ways = [
        Way(part.id, part.name, (Change(part.id, 1, f"{who} loses {part.name}"),))
        for part in whole_parts(now, at)
    ]
    if not ways:
        return Proposal([], text=f"{who} has no Part left at the {at}.")
    owed = plural(min(dealt(now) - len(PARTS_LOST.chosen(now)), len(ways)), "Part")
    text = f"{who} loses {owed} at the {at}. Her player picks:"
    return Proposal(ways, text=text, owed=owed, by="rival")


def is_at_location(now: Moment, way: str) -> bool:
    return all(part.group == location(now) for part in now.scene.rival or () if part.id == way)


LOCATION: Effect = Effect(
    "location",
    lambda now: now.name in CHOOSERS and dealt(now) > 0,
    locations_to_hit,
    "Still to pick",
    "Waive the damage",
    on_rival=True,
)
PARTS_LOST: Effect = Effect(
    "parts lost",
    lambda now: dealt(now) if location(now) else 0,
    parts_to_lose,
    "Still to pick",
    "Waive what is left",
    is_at_location,
    on_rival=True,
)
OFF_A_COUNTER = off_a_counter(
    lambda now: 0 if has_named_parts(now) else dealt(now), ("Action Points",)
)
MEAN = Mean("Mean damage", mean)
