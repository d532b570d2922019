"""What a Nechronica check may cost a Doll, and what can be done about its result."""

from oddsbones.errors import InputError
from oddsbones.game import Moment
from oddsbones.game.options import (
    MOST_TIMES,
    Amend,
    Effect,
    Late,
    Price,
    Proposal,
    Way,
    all_dice,
    failed,
    lowest_die,
)
from oddsbones.games.nechronica.sheet import (
    BASIC_PARTS,
    BROKEN_HEARTED,
    FULL_FETTER,
    is_broken_hearted,
    of_kind,
)
from oddsbones.sheet import Change, Item
from oddsbones.words import plural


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
    fetters = sorted(of_kind("fetter", now.scene.items), key=lambda fetter: fetter.value)
    ways = [
        fetter_way(fetter, 1, f"Madness Point on {fetter.name}{': in Madness' * (room == 1)}")
        for fetter in fetters
        if (room := FULL_FETTER - fetter.value)
    ]
    return ways if fetters else None


def madness_due(now: Moment) -> Proposal | None:
    ways = madness_ways(now)
    if ways is None or is_broken_hearted(now.scene.items):
        return None
    if ways:
        return Proposal(ways, text="If the failure stands, she takes a Madness Point on:")
    text = f"Every Fetter is full, so one more point leaves her {BROKEN_HEARTED}."
    hearts = of_kind("heart", now.scene.items)[:1]
    ways = [
        Way(h.id, f"Mark her {BROKEN_HEARTED}", (Change(h.id, 1, BROKEN_HEARTED),)) for h in hearts
    ]
    return Proposal(ways, text=text if ways else f"{text} Add a Heart to her sheet to mark it.")


def comfort_due(now: Moment) -> Proposal | None:
    """Any Fetter will do when none is named for the sister."""
    fetters, sister = of_kind("fetter", now.scene.items), now.scene.rival_name
    toward = [fetter for fetter in fetters if fetter.name.casefold() == sister.casefold()]
    ways = [
        fetter_way(fetter, -1, f"Madness Point off {fetter.name}")
        for fetter in toward or fetters
        if fetter.value
    ]
    if toward and not ways:
        return Proposal([], text=f"Her Fetter toward {sister} has no Madness to lose.")
    return Proposal(ways, text="Take a Madness Point off:") if ways else None


def damage_dealt(now: Moment) -> int:
    return now.terms.number("damage") + now.degree if now.passed else 0


def locations_open(now: Moment) -> list[str]:
    """Where the choice is somebody's, the first Part lost settles it."""
    if now.name.capitalize() in BASIC_PARTS:
        return [now.name.capitalize()]
    lost = {taken.way for taken in now.took(PARTS_LOST.id)}
    return [part.group for part in now.scene.rival or () if part.id in lost] or [*BASIC_PARTS]


def parts_to_lose(now: Moment) -> Proposal | None:
    if now.scene.rival is None:
        return None
    who, open_at = now.scene.rival_name or "The target", locations_open(now)
    chosen = len(set(open_at)) == 1
    ways = [
        Way(
            part.id,
            part.name if chosen else f"{part.group}: {part.name}",
            (Change(part.id, 1, f"{who} loses {part.name}"),),
        )
        for at in dict.fromkeys(open_at)
        for part in of_kind("part", now.scene.rival)
        if part.group == at and not part.value
    ]
    where = f"at the {open_at[0]}" if chosen else "at one location"
    if not ways:
        return Proposal([], text=f"{who} has no Part left {where if chosen else 'to lose'}.")
    left = damage_dealt(now) - len(now.took(PARTS_LOST.id))
    return Proposal(ways, text=f"{who} loses {plural(left, 'Part')} {where}. Her player picks:")


REROLL = Amend(
    "retry",
    "Reroll",
    lambda now: (lowest_die if now.terms.settings.get("reroll") == "die" else all_dice)(now),
    price=Price(
        "1 Madness Point", madness_ways, "No Fetter has room for more Madness.", "Put it on:"
    ),
    when=failed,
    times=MOST_TIMES,
    planned="rerolls",
    button="Take the reroll",
)
SUPPORT_AND_HINDER = (
    Late("modifier", "Support", (1, 2, 3)),
    Late("modifier", "Hinder", (-1, -2, -3)),
)
MADNESS = Effect("madness", failed, madness_due)
COMFORT = Effect("comfort", lambda now: now.passed, comfort_due)
PARTS_LOST: Effect = Effect("parts lost", damage_dealt, parts_to_lose)
