"""What a player must ask the game master for: a bonus die, or a modifier after the roll."""

from oddsbones.campaign import rolls, setups
from oddsbones.campaign.seating import played_at, seat_changed, seen_from
from oddsbones.campaign.state import info_in, is_playable
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.commands import Action
from oddsbones.protocol.records import ApprovalRequest, Campaign, MasterReply, StoredSeat
from oddsbones.protocol.rolls import Offer

MOST_REQUESTS = 8
GONE = "something that is gone"


def offer_named(state: Campaign, check: str, name: str) -> Offer | None:
    tray = state["trays"].get(check)
    offers = rolls.offers_on(state, tray) if tray and is_playable(state, check) else []
    return next((offer for offer in offers if offer["id"] == name), None)


def request_in(state: Campaign, action: Action) -> ApprovalRequest | None:
    """The approval that a player's action needs, if any. A counted pick adds a die, so it does."""
    if action["type"] == "pick":
        check, setting = action["check"], action["setting"]
        if any(draw.counted and draw.setting == setting for draw in info_in(state, check).draws):
            return {"type": "pick", "check": check, "setting": setting, "item": action["item"]}
    elif action["type"] == "take":
        offer = offer_named(state, check := action["check"], action["offer"])
        if offer and offer["by"] == "plea":
            return {"type": "take", "check": check, "offer": offer["id"], "way": action["way"]}
    return None


def ask_approval(tx: Transaction, seat: StoredSeat, request: ApprovalRequest) -> None:
    """Stores the request with the seat. A request for a modifier replaces any earlier one."""
    if request["type"] == "pick":
        carry_out(
            Transaction(tx.state, tx.command), request
        )  # A dry run, which raises if it is invalid.
    elif rolls.is_stale_tap(tx, request["check"]):
        return
    others = [each for each in seat["pleas"] if each != request and each["type"] == "pick"]
    tx.emit(seat_changed({**seat, "pleas": [*others, request][-MOST_REQUESTS:]}))


def without(seat: StoredSeat, request: ApprovalRequest) -> StoredSeat:
    return {**seat, "pleas": [each for each in seat["pleas"] if each != request]}


def answer(tx: Transaction, seat: StoredSeat, request: ApprovalRequest, *, granted: bool) -> None:
    text = f"{'Allowed' if granted else 'Not this time'}: {in_words(tx.state, seat, request)}."
    reply: MasterReply = {"revision": tx.revision, "text": text}
    tx.emit(seat_changed({**without(seat, request), "reply": reply}))
    if granted:
        with tx.at_seat(seat["id"]):
            carry_out(tx, request)


def carry_out(tx: Transaction, request: ApprovalRequest) -> None:
    if request["type"] == "pick":
        setups.pick_item(tx, {**request, "picked": True})
    else:
        rolls.take_offer(tx, {**request, "places": []})


def in_words(state: Campaign, seat: StoredSeat, request: ApprovalRequest) -> str:
    if request["type"] == "pick":
        items = (item for character in played_at(state, seat) for item in character["items"])
        name = next((item["name"] for item in items if item["id"] == request["item"]), GONE)
        return f"one more die, from {name}"
    offer = offer_named(seen_from(state, seat), request["check"], request["offer"])
    labels = (
        way["label"] for way in (offer["ways"] if offer else []) if way["id"] == request["way"]
    )
    return f"{next(labels, GONE)} after the roll"
