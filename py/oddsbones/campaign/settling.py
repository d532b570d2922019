"""Settling a debt, from any screen, and who may do so."""

from oddsbones.campaign import history
from oddsbones.campaign.debts import OpenDebt, open_debts
from oddsbones.campaign.events import people_in
from oddsbones.campaign.prices import charge_afresh
from oddsbones.campaign.rolls import decided, judged, logged, named
from oddsbones.campaign.state import finished_tray
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.game.options import WAIVE
from oddsbones.protocol import commands
from oddsbones.protocol.records import Campaign, Entry, Said, StoredSeat
from oddsbones.protocol.rolls import Offer
from oddsbones.protocol.views import DebtView
from oddsbones.referee.supply import Supply


def chooses(seat: StoredSeat, entry: Entry, offer: Offer) -> bool:
    """Whether this seat plays the side that the offer is for."""
    side = entry["rival"] if offer["by"] == "rival" else entry["character"]
    if offer["by"] == "master" or entry.get("private"):
        return False
    if side is None:
        return offer["by"] != "rival" and "player" in entry and entry["player"]["id"] == seat["id"]
    return side["id"] in seat["characters"]


def unwaived(offer: Offer) -> Offer:
    """Only the game master waives a debt."""
    ways = [way for way in offer["ways"] if way["id"] != WAIVE]
    return {**offer, "ways": ways} if offer.get("owed") else offer


def offers_to(seat: StoredSeat | None, debt: OpenDebt) -> list[Offer]:
    """The debt's offers that this seat may take. None stands for the game master."""
    offers = [each.offer for each in debt.owed]
    if seat is None:
        return offers
    return [unwaived(offer) for offer in offers if chooses(seat, debt.record["entry"], offer)]


def debt_views(state: Campaign, seat: StoredSeat | None) -> list[DebtView]:
    def view(debt: OpenDebt) -> DebtView:
        entry, offers = debt.record["entry"], offers_to(seat, debt)
        players = (each["name"] for each in state["seats"].values() if offers_to(each, debt))
        return {
            "id": entry["id"],
            "check": entry["check"],
            "game": entry["game"],
            "title": entry["title"],
            "who": named(debt.debtor),
            "roller": entry["character"] or entry.get("player"),
            "text": debt.text,
            "offers": offers,
            "chooser": "" if seat and offers else next(players, "the game master" if seat else ""),
        }

    return [view(debt) for debt in open_debts(state)]


def find_debt(state: Campaign, key: str) -> OpenDebt:
    debt = next((each for each in open_debts(state) if each.record["entry"]["id"] == key), None)
    if debt is None:
        raise InputError("That has been settled already.")
    return debt


def settle(tx: Transaction, action: commands.Settle) -> None:
    debt = find_debt(tx.state, action["debt"])
    if not tx.saw(debt.record["changed"]):
        tx.say("That roll had moved on, so the tap was not used.")
        return
    wanted = action["offer"], action["way"]
    ways = ((offer, way) for offer in offers_to(tx.seat, debt) for way in offer["ways"])
    chosen = next(((offer, way) for offer, way in ways if (offer["id"], way["id"]) == wanted), None)
    if chosen is None:
        raise InputError("That is not, or no longer, yours to choose.")
    before, (offer, way) = debt.record["entry"], chosen
    tray = decided(finished_tray(before), offer, way, [])
    entry = judged(tx.state, tray, Supply(before["throws"]))["entry"]
    charge_afresh(tx, before, entry)
    step = history.record(
        tx,
        entry["check"],
        "the last change to the roll",
        undo=[logged(before, shown=False)],
        redo=[logged(entry, shown=False)],
        rolls=[entry["id"]],
        sheets=people_in(entry),
        follows=entry["id"],
    )
    said: Said = {
        "type": "said",
        "text": f"{'. '.join(c['text'] for c in way['changes']) or way['label']}.",
    }
    tx.emit(said if tx.seat else {**said, "undo": step})
