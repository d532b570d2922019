"""One check for the whole party at once, each with their own numbers."""

from oddsbones.campaign import history
from oddsbones.campaign.events import people_in
from oddsbones.campaign.kinds import HOUSE
from oddsbones.campaign.owners import owned_by, setup_asked_of, spend, without
from oddsbones.campaign.rolls import (
    begin,
    decided,
    is_waiting,
    judged,
    logged,
    moved_on,
    offers_on,
    paid_up,
    seal,
)
from oddsbones.campaign.seating import seat_changed
from oddsbones.campaign.setups import seat_roller
from oddsbones.campaign.state import (
    finished_tray,
    friends_of,
    is_in_play,
    kind_in,
    open_tray,
    party_of,
    present,
    table_of,
)
from oddsbones.campaign.turn import ShortOfDiceError, Turn
from oddsbones.errors import InputError
from oddsbones.games import find_check
from oddsbones.protocol import commands
from oddsbones.protocol.records import (
    Campaign,
    Entry,
    KeptCharacter,
    KeptSeat,
    KeptSetup,
    PleaReply,
    Tray,
)
from oddsbones.protocol.rolls import LINE, Stock
from oddsbones.referee.supply import Supply

MOST_DECLINED = 30


def played_out(turn: Turn, tray: Tray, stock: Stock) -> tuple[Entry, Stock]:
    """The finished roll, and the dice that are left. A choice that it waits for is declined."""
    while len(tray["entry"]["decisions"]) < MOST_DECLINED:
        supply = Supply(tray["entry"]["throws"], stock)
        tray = judged(turn.state, tray, supply)
        if supply.short:
            raise ShortOfDiceError(supply.short)
        if not tray["need"]:
            return tray["entry"], supply.stock
        tray, stock = paid_up(turn.state, tray), supply.stock
        for offer in offers_on(turn.state, tray) if is_waiting(tray) else ():
            tray = decided(tray, offer, offer["ways"][0], [])
    raise InputError("This rule goes on until its player chooses to stop.")


def require_no_open_roll(turn: Turn, check: str) -> None:
    if open_tray(turn.state, check):
        raise InputError("Finish or abandon the check in progress first.")


def player_of(state: Campaign, member: KeptCharacter) -> KeptSeat | None:
    return next((s for s in state["seats"].values() if member["id"] in s["characters"]), None)


def hand_to_player(turn: Turn, seat: KeptSeat, entry: Entry) -> None:
    """Her own tray shows the roll, with what it owes and what it offers."""
    text = f"The game master rolled {entry['title']} for everyone."
    reply: PleaReply = {"revision": turn.revision, "text": text, "check": entry["check"]}
    turn.emit(seat_changed({**turn.state["seats"][seat["id"]], "reply": reply}))
    with turn.at_seat(seat["id"]):
        turn.emit({"type": "tray", "check": entry["check"], "tray": finished_tray(entry)})


def roll_for_order(turn: Turn, check: str) -> None:
    """Everyone rolls, foes too, with nothing at stake. The log has them from first to last."""
    kind, stock = kind_in(turn.state, check), turn.command["dice"]
    if check.startswith(HOUSE) or check == LINE or find_check(check).total is None:
        raise InputError("This check has no total to put anyone in order by.")
    rolled: list[Entry] = []
    for count, member in enumerate(party_of(turn.state, kind.game)):
        setup = setup_asked_of(turn.state, check, member)
        plain: KeptSetup = {
            **setup,
            **without(setup, owned_by(kind, "roll")),
            "secret": None,
            "rival": None,
            "obstacle": "",
        }
        try:
            tray = begin(turn, plain, member, own=False, order=True)
            tray["entry"]["id"] += f"-{count}"
            entry, stock = played_out(turn, tray, stock)
        except InputError as error:
            turn.refuse(error, f"{member['name']} did not roll. ")
            continue
        # Its entry would tell the players a foe's numbers.
        rolled.append(
            {**entry, "private": True} if member.get("foe") and turn.state["seats"] else entry
        )
    rolled.sort(key=lambda entry: -int(entry["total"] or 0))
    first = turn.state["head"]["places"] + 1
    entries: list[Entry] = [{**entry, "place": place} for place, entry in enumerate(rolled, first)]
    if entries:
        turn.emit({"type": "head", "places": entries[-1]["place"]})
        record_all(turn, check, "the roll for order", entries, None)


def record_all(
    turn: Turn, check: str, text: str, entries: list[Entry], shown: Entry | None
) -> None:
    history.record(
        turn,
        check,
        text,
        undo=[logged({**entry, "struck": "undone"}, shown=entry is shown) for entry in entries],
        redo=[logged(entry, shown=entry is shown) for entry in entries],
        rolls=[entry["id"] for entry in entries],
        sheets=[who for entry in entries for who in people_in(entry)],
    )


def roll_party(turn: Turn, action: commands.RollParty) -> None:
    check, stock = action["check"], turn.command["dice"]
    if moved_on(turn, check):
        return
    require_no_open_roll(turn, check)
    if action.get("order"):
        roll_for_order(turn, check)
        return
    game = kind_in(turn.state, check).game
    rolled: list[tuple[Entry, KeptCharacter]] = []
    for count, member in enumerate(friends_of(turn.state, game)):
        seat = player_of(turn.state, member)
        try:
            if seat and (theirs := seat["trays"].get(check)) and theirs["need"]:
                raise InputError(f"{seat['name']} is in the middle of this check.")
            tray = begin(turn, setup_asked_of(turn.state, check, member), member, own=False)
            tray["entry"]["id"] += f"-{count}"
            entry, stock = played_out(turn, tray, stock)
        except InputError as error:
            turn.refuse(error, f"{member['name']} did not roll. ")
            continue
        turn.emit({"type": "head", "places": entry["place"]})
        if entry["hidden"]:
            seal(turn, entry, None)
        rolled.append((entry, member))
    if not rolled:
        return
    entries, roller = [entry for entry, _ in rolled], table_of(turn.state, game)["roller"]
    shown = next((entry for entry, member in rolled if member["id"] == roller), entries[-1])
    record_all(turn, check, "the party’s roll", entries, shown)
    spend(turn, check)
    for entry, member in rolled:
        if (seat := player_of(turn.state, member)) and not entry.get("private"):
            hand_to_player(turn, seat, entry)


def show_roll(turn: Turn, action: commands.ShowRoll) -> None:
    """Puts a logged roll back in its tray, where its offers can be taken."""
    entry = action["entry"]
    if entry["struck"] or history.changed_unseen(turn, entry["id"]):
        return
    if is_in_play(turn.state, entry["id"]):
        raise InputError("That roll is still in play. Finish or abandon it first.")
    require_no_open_roll(turn, entry["check"])
    if who := entry["character"] and present(turn.state, entry["character"]["id"]):
        seat_roller(turn, who["game"], who["id"])
    turn.emit({**logged(entry), "recalled": True})
    turn.emit({"type": "went", "check": entry["check"]})
