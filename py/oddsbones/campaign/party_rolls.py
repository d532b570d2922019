"""One check for the whole party at once, each with their own numbers."""

from oddsbones.campaign import history
from oddsbones.campaign.events import people_in
from oddsbones.campaign.rolls import (
    begin,
    judged,
    logged,
    moved_on,
    paid_up,
    require_nothing_open,
    seal,
)
from oddsbones.campaign.setups import seat_roller
from oddsbones.campaign.state import kind_in, open_tray, party_of, present
from oddsbones.campaign.turn import ShortOfDiceError, Turn
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import Entry, Tray
from oddsbones.protocol.rolls import Stock
from oddsbones.referee.supply import Supply


def played_out(turn: Turn, tray: Tray, stock: Stock) -> tuple[Entry, Stock]:
    """The finished roll, and the dice that are left."""
    while True:
        supply = Supply(tray["entry"]["throws"], stock)
        tray = judged(turn.state, tray, supply)
        if supply.short:
            raise ShortOfDiceError(supply.short)
        if not tray["need"]:
            return tray["entry"], supply.stock
        tray, stock = paid_up(turn.state, tray), supply.stock


def require_no_open_roll(turn: Turn, check: str) -> None:
    if open_tray(turn.state, check):
        raise InputError("Finish or abandon the check in progress first.")


def roll_party(turn: Turn, action: commands.RollParty) -> None:
    check, stock = action["check"], turn.command["dice"]
    if moved_on(turn, check):
        return
    require_no_open_roll(turn, check)
    require_nothing_open(turn, check)
    entries: list[Entry] = []
    for count, member in enumerate(party_of(turn.state, kind_in(turn.state, check).game)):
        try:
            tray = begin(turn, check, member, own=False)
            tray["entry"]["id"] += f"-{count}"
            entry, stock = played_out(turn, tray, stock)
        except InputError as error:
            turn.say(f"{member['name']} did not roll. {error}")
            continue
        turn.emit({"type": "head", "places": entry["place"]})
        if entry["hidden"]:
            seal(turn, entry, None)
        entries.append(entry)
    if entries:
        history.record(
            turn,
            check,
            "the party’s roll",
            undo=[logged({**entry, "struck": "undone"}) for entry in entries],
            redo=[logged(entry) for entry in entries],
            rolls=[entry["id"] for entry in entries],
            sheets=[who for entry in entries for who in people_in(entry)],
        )


def show_roll(turn: Turn, action: commands.ShowRoll) -> None:
    """Puts a logged roll back in its tray, where its offers can be taken."""
    entry = action["entry"]
    if history.changed_unseen(turn, entry["id"]):
        return
    require_no_open_roll(turn, entry["check"])
    if who := entry["character"] and present(turn.state, entry["character"]["id"]):
        seat_roller(turn, entry["game"], who["id"])
    turn.emit({**logged(entry), "recalled": True})
    turn.emit({"type": "went", "check": entry["check"]})
