"""What a player must ask the game master for: a bonus die, or a modifier after the roll."""

from oddsbones.campaign import rolls, setups
from oddsbones.campaign.seating import played_at, seat_changed, seen_from
from oddsbones.campaign.state import is_playable, kind_in
from oddsbones.campaign.turn import Turn
from oddsbones.protocol.commands import Action
from oddsbones.protocol.records import Campaign, KeptSeat, Plea, PleaReply
from oddsbones.protocol.rolls import Offer

MOST_PLEAS = 8
GONE = "something that is gone"


def offer_named(state: Campaign, check: str, name: str) -> Offer | None:
    tray = state["trays"].get(check)
    offers = rolls.offers_on(state, tray) if tray and is_playable(state, check) else []
    return next((offer for offer in offers if offer["id"] == name), None)


def plea_in(state: Campaign, action: Action) -> Plea | None:
    """A pick that is counted is one more die."""
    if action["type"] == "pick":
        check, setting = action["check"], action["setting"]
        if any(draw.counted and draw.setting == setting for draw in kind_in(state, check).draws):
            return {"type": "pick", "check": check, "setting": setting, "item": action["item"]}
    elif action["type"] == "take":
        offer = offer_named(state, check := action["check"], action["offer"])
        if offer and offer["by"] == "plea":
            return {"type": "take", "check": check, "offer": offer["id"], "way": action["way"]}
    return None


def plead(turn: Turn, seat: KeptSeat, plea: Plea) -> None:
    """A second modifier takes the place of the first."""
    if plea["type"] == "pick":
        carry_out(Turn(turn.state, turn.command), plea)  # A trial, for its refusals.
    elif rolls.moved_on(turn, plea["check"]):
        return
    others = [each for each in seat["pleas"] if each != plea and each["type"] == "pick"]
    turn.emit(seat_changed({**seat, "pleas": [*others, plea][-MOST_PLEAS:]}))


def without(seat: KeptSeat, plea: Plea) -> KeptSeat:
    return {**seat, "pleas": [each for each in seat["pleas"] if each != plea]}


def answer(turn: Turn, seat: KeptSeat, plea: Plea, *, granted: bool) -> None:
    text = f"{'Allowed' if granted else 'Not this time'}: {in_words(turn.state, seat, plea)}."
    reply: PleaReply = {"revision": turn.revision, "text": text}
    turn.emit(seat_changed({**without(seat, plea), "reply": reply}))
    if granted:
        with turn.at_seat(seat["id"]):
            carry_out(turn, plea)


def carry_out(turn: Turn, plea: Plea) -> None:
    if plea["type"] == "pick":
        setups.pick_item(turn, {**plea, "picked": True})
    else:
        rolls.take_offer(turn, {**plea, "places": []})


def in_words(state: Campaign, seat: KeptSeat, plea: Plea) -> str:
    if plea["type"] == "pick":
        items = (item for character in played_at(state, seat) for item in character["items"])
        name = next((item["name"] for item in items if item["id"] == plea["item"]), GONE)
        return f"one more die, from {name}"
    offer = offer_named(seen_from(state, seat), plea["check"], plea["offer"])
    labels = (way["label"] for way in (offer["ways"] if offer else []) if way["id"] == plea["way"])
    return f"{next(labels, GONE)} after the roll"
