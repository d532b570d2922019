"""What a Nechronica check may cost a Doll, and what can be done about its result."""

from oddsbones.errors import InputError
from oddsbones.game import Moment
from oddsbones.game.offered import Offered
from oddsbones.game.options import (
    Effect,
    Late,
    Price,
    Proposal,
    Way,
    failed,
)
from oddsbones.games.nechronica.sheet import (
    BROKEN_HEARTED,
    FULL_FETTER,
    is_broken_hearted,
    of_kind,
)
from oddsbones.sheet import Change, Item

POINT = "1 Madness Point"


def parts_used(now: Moment) -> list[Item]:
    return of_kind("part", now.scene.picks.get("bonus_dice"))


def require_whole_parts(now: Moment) -> None:
    for part in parts_used(now):
        if part.value:
            raise InputError(f"{part.name} is damaged, and gives no die.", field="bonus_dice")


def require_open_heart(now: Moment) -> None:
    if is_broken_hearted(now.scene.rival):
        who = now.scene.rival_name or "That sister"
        message = f"{who} is {BROKEN_HEARTED}, so nobody can make a Conversation Check toward her."
        raise InputError(message, field="rival")


def parts_damaged(now: Moment) -> list[Change]:
    used = parts_used(now) if now.name == "critical_failure" else []
    return [Change(part.id, 1, f"{part.name} damaged") for part in used]


def fetter_way(fetter: Item, by: int, text: str) -> Way:
    label = f"{fetter.name} · {fetter.value}/{FULL_FETTER}"
    return Way(fetter.id, label, (Change(fetter.id, by, text),))


def madness_ways(now: Moment) -> list[Way] | None:
    """A Doll whose Fetters are not on her sheet keeps her own count of Madness."""
    if now.scene.is_foe:
        return []
    fetters = of_kind("fetter", now.scene.items)
    if not fetters:
        return None
    emptiest = min(fetters, key=lambda fetter: fetter.value)
    ways = [
        fetter_way(fetter, 1, f"Madness Point on {fetter.name}{': in Madness' * (room == 1)}")
        for fetter in fetters
        if (room := FULL_FETTER - fetter.value)
    ]
    return [way._replace(usual=way.id == emptiest.id) for way in ways]


def headed(heading: str, ways: list[Way] | None) -> list[Way] | None:
    """A failed Madness Check has two rows of Fetters, so each button says what it does."""
    return ways and [way._replace(label=f"{heading}: {way.label}") for way in ways]


def madness_due(now: Moment) -> Proposal | None:
    ways = madness_ways(now)
    if ways is None or is_broken_hearted(now.scene.items):
        return None
    text = "Failing costs her a Madness Point."
    if accepting := headed("Accept", ways):
        return Proposal(accepting, text=text, owed=POINT)
    text = f"Every Fetter is full, so one more point leaves her {BROKEN_HEARTED}."
    hearts = of_kind("heart", now.scene.items)[:1]
    ways = [
        Way(h.id, f"Mark her {BROKEN_HEARTED}", (Change(h.id, 1, BROKEN_HEARTED),)) for h in hearts
    ]
    return Proposal(ways, text=text, owed=POINT)


def comfort_due(now: Moment) -> Proposal | None:
    """Any Fetter will do when none is named for the sister."""
    fetters, sister = of_kind("fetter", now.scene.items), now.scene.rival_name
    toward = [fetter for fetter in fetters if fetter.name.casefold() == sister.casefold()]
    # While a reroll is being judged, the sheet does not show its price yet.
    just_paid = {taken.way for taken in now.took(REROLL.id)}
    ways = [
        fetter_way(fetter, -1, f"Madness Point off {fetter.name}")
        for fetter in toward or fetters
        if fetter.value or fetter.id in just_paid
    ]
    if toward and not ways:
        return Proposal([], text=f"Her Fetter toward {sister} has no Madness to lose.")
    return Proposal(ways, text="Take a Madness Point off:", owed=POINT) if ways else None


REROLL = Offered(
    "retry",
    "Reroll",
    choice="Reroll for a Madness Point",
    allowance="madness",
    price=Price(POINT, madness_ways, "No Fetter has room for more Madness.", "Put it on:"),
    when=failed,
    anew=lambda now: len(now.hands[0].faces) == 1 or now.terms.text("reroll") == "check",
    planned="rerolls",
    button="Take the reroll",
    offered=lambda now: not now.scene.is_foe,
)
SUPPORT_AND_HINDER = (
    Late("modifier", "Support", (1, 2, 3)),
    Late("modifier", "Hinder", (-1, -2, -3)),
)
MADNESS_REROLL = REROLL._replace(
    price=REROLL.price._replace(ways=lambda now: headed("Reroll", madness_ways(now)))
)
MADNESS = Effect("madness", failed, madness_due)
COMFORT = Effect("comfort", lambda now: now.passed, comfort_due, "Still to take off", "Leave it on")
