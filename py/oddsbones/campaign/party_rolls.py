"""One check for the whole party at once, each with their own numbers."""

from oddsbones.campaign import history
from oddsbones.campaign.check_info import HOUSE
from oddsbones.campaign.events import people_in
from oddsbones.campaign.owners import owned_by, setup_asked_of, spend, without
from oddsbones.campaign.rolls import (
    begin,
    decided,
    is_stale_tap,
    is_waiting,
    judged,
    logged,
    offers_on,
    store_secret,
    with_due_offers,
)
from oddsbones.campaign.seating import seat_changed
from oddsbones.campaign.setups import set_roller
from oddsbones.campaign.state import (
    finished_tray,
    friends_of,
    game_state,
    info_in,
    is_in_play,
    open_tray,
    party_of,
    present,
)
from oddsbones.campaign.transaction import ShortOfDiceError, Transaction
from oddsbones.errors import InputError
from oddsbones.games import find_check
from oddsbones.protocol import commands
from oddsbones.protocol.records import (
    Campaign,
    Entry,
    MasterReply,
    StoredCharacter,
    StoredSeat,
    StoredSetup,
    Tray,
)
from oddsbones.protocol.rolls import LINE, Stock
from oddsbones.referee.supply import Supply

MOST_DECLINED = 30


def played_out(tx: Transaction, tray: Tray, stock: Stock) -> tuple[Entry, Stock]:
    """The finished roll, and the unused faces. At a choice it takes the first way, which
    declines."""
    while len(tray["entry"]["decisions"]) < MOST_DECLINED:
        supply = Supply(tray["entry"]["throws"], stock)
        tray = judged(tx.state, tray, supply)
        if supply.short:
            raise ShortOfDiceError(supply.short)
        if not tray["need"]:
            return tray["entry"], supply.stock
        tray, stock = with_due_offers(tx.state, tray), supply.stock
        for offer in offers_on(tx.state, tray) if is_waiting(tray) else ():
            tray = decided(tray, offer, offer["ways"][0], [])
    raise InputError("This rule goes on until its player chooses to stop.")


def require_no_open_roll(tx: Transaction, check: str) -> None:
    if open_tray(tx.state, check):
        raise InputError("Finish or abandon the check in progress first.")


def player_of(state: Campaign, member: StoredCharacter) -> StoredSeat | None:
    return next((s for s in state["seats"].values() if member["id"] in s["characters"]), None)


def hand_to_player(tx: Transaction, seat: StoredSeat, entry: Entry) -> None:
    """Puts the roll in the tray of the character's player, who can then take its offers."""
    text = f"The game master rolled {entry['title']} for everyone."
    reply: MasterReply = {"revision": tx.revision, "text": text, "check": entry["check"]}
    tx.emit(seat_changed({**tx.state["seats"][seat["id"]], "reply": reply}))
    with tx.at_seat(seat["id"]):
        tx.emit({"type": "tray", "check": entry["check"], "tray": finished_tray(entry)})


def roll_for_order(tx: Transaction, check: str) -> None:
    """Rolls for turn order, foes included, without one-roll settings. The log gets them in
    order."""
    info, stock = info_in(tx.state, check), tx.command["dice"]
    if check.startswith(HOUSE) or check == LINE or find_check(check).total is None:
        raise InputError("This check has no total to put anyone in order by.")
    rolled: list[Entry] = []
    for count, member in enumerate(party_of(tx.state, info.game)):
        setup = setup_asked_of(tx.state, check, member)
        plain: StoredSetup = {
            **setup,
            **without(setup, owned_by(info, "roll")),
            "secret": None,
            "rival": None,
            "obstacle": "",
        }
        try:
            tray = begin(tx, plain, member, own=False, order=True)
            tray["entry"]["id"] += f"-{count}"
            entry, stock = played_out(tx, tray, stock)
        except InputError as error:
            tx.refuse(error, f"{member['name']} did not roll. ")
            continue
        # Its entry would tell the players a foe's numbers.
        rolled.append(
            {**entry, "private": True} if member.get("foe") and tx.state["seats"] else entry
        )
    rolled.sort(key=lambda entry: -int(entry["total"] or 0))
    first = tx.state["head"]["places"] + 1
    entries: list[Entry] = [
        {**entry, "place": position} for position, entry in enumerate(rolled, first)
    ]
    if entries:
        tx.emit({"type": "head", "places": entries[-1]["place"]})
        record_all(tx, check, "the roll for order", entries, None)


def record_all(
    tx: Transaction, check: str, text: str, entries: list[Entry], shown: Entry | None
) -> None:
    history.record(
        tx,
        check,
        text,
        undo=[logged({**entry, "struck": "undone"}, shown=entry is shown) for entry in entries],
        redo=[logged(entry, shown=entry is shown) for entry in entries],
        rolls=[entry["id"] for entry in entries],
        sheets=[who for entry in entries for who in people_in(entry)],
    )


def roll_party(tx: Transaction, action: commands.RollParty) -> None:
    check, stock = action["check"], tx.command["dice"]
    if is_stale_tap(tx, check):
        return
    require_no_open_roll(tx, check)
    if action.get("order"):
        roll_for_order(tx, check)
        return
    game = info_in(tx.state, check).game
    rolled: list[tuple[Entry, StoredCharacter]] = []
    for count, member in enumerate(friends_of(tx.state, game)):
        seat = player_of(tx.state, member)
        try:
            if seat and (theirs := seat["trays"].get(check)) and theirs["need"]:
                raise InputError(f"{seat['name']} is in the middle of this check.")
            tray = begin(tx, setup_asked_of(tx.state, check, member), member, own=False)
            tray["entry"]["id"] += f"-{count}"
            entry, stock = played_out(tx, tray, stock)
        except InputError as error:
            tx.refuse(error, f"{member['name']} did not roll. ")
            continue
        tx.emit({"type": "head", "places": entry["place"]})
        if entry["hidden"]:
            store_secret(tx, entry, None)
        rolled.append((entry, member))
    if not rolled:
        return
    entries, roller = [entry for entry, _ in rolled], game_state(tx.state, game)["roller"]
    shown = next((entry for entry, member in rolled if member["id"] == roller), entries[-1])
    record_all(tx, check, "the party’s roll", entries, shown)
    spend(tx, check)
    for entry, member in rolled:
        if (seat := player_of(tx.state, member)) and not entry.get("private"):
            hand_to_player(tx, seat, entry)


def show_roll(tx: Transaction, action: commands.ShowRoll) -> None:
    """Puts a logged roll back in its tray, where its offers can be taken."""
    entry = action["entry"]
    if entry["struck"] or history.changed_unseen(tx, entry["id"]):
        return
    if is_in_play(tx.state, entry["id"]):
        raise InputError("That roll is still in play. Finish or abandon it first.")
    require_no_open_roll(tx, entry["check"])
    if who := entry["character"] and present(tx.state, entry["character"]["id"]):
        set_roller(tx, who["game"], who["id"])
    tx.emit({**logged(entry), "recalled": True})
    tx.emit({"type": "went", "check": entry["check"]})
