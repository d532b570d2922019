"""The game master's commands at a shared table."""

from oddsbones.campaign import approvals, corrections, history, retries, rolls, setups
from oddsbones.campaign.names import folded, read_name
from oddsbones.campaign.owners import (
    NO_VALUES,
    asked_of_others,
    borrowed,
    overlaid,
    owned_by,
    setup_of,
    without,
)
from oddsbones.campaign.seating import played_at, seat_changed
from oddsbones.campaign.state import (
    info_in,
    is_playable,
    open_tray,
    present,
    roller_of,
    stored_setup,
)
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import CheckRequest, StoredSeat

MOST_SEATS = 16


def find_seat(tx: Transaction, key: str) -> StoredSeat:
    if key not in tx.state["seats"]:
        raise InputError("That seat has left the table.")
    return tx.state["seats"][key]


def admit(tx: Transaction, action: commands.Admit) -> None:
    seats, name = tx.state["seats"], read_name(action["name"])
    if action["seat"] in seats:
        return
    if len(seats) >= MOST_SEATS:
        raise InputError(f"A table has {MOST_SEATS} seats at most. Remove one first.")
    taken = {folded(seat["name"]) for seat in seats.values()}
    names = (f"{name} {count}" if count > 1 else name for count in range(1, MOST_SEATS + 1))
    seat: StoredSeat = {
        "id": action["seat"],
        "name": next(each for each in names if folded(each) not in taken),
        "watching": action["watching"],
        "characters": [],
        "setups": {},
        "trays": {},
        "asked": None,
        "pleas": [],
        "reply": None,
        "answer": None,
    }
    tx.emit(seat_changed(seat))


def unseat(tx: Transaction, action: commands.Unseat) -> None:
    """Removes a seat. Dice that it has thrown in an unfinished check stay in the log."""
    key = action["seat"]
    if key not in tx.state["seats"]:
        return
    with tx.at_seat(key):
        for tray in [tray for tray in tx.state["trays"].values() if tray["need"]]:
            tx.emit(*corrections.leaving(tx, tray))
    tx.emit({"type": "seat", "id": key, "seat": None})


def clear_table(tx: Transaction, action: commands.ClearTable) -> None:
    for key in list(tx.state["seats"]):
        unseat(tx, {"type": "unseat", "seat": key})
    if tx.state["head"].get("screened"):
        tx.emit({"type": "head", "screened": False})


def assign_character(tx: Transaction, action: commands.AssignCharacter) -> None:
    seat, who = find_seat(tx, action["seat"]), action["who"]
    character = present(tx.state, who)
    if who and not character:
        raise InputError("That character is no longer in the party.")
    if character and character.get("foe"):
        raise InputError(f"{character['name']} is a foe, and only the game master plays those.")
    for other in tx.state["seats"].values():
        if character and who in other["characters"] and other is not seat:
            raise InputError(f"{other['name']} plays {character['name']} already.")
    if any(tray["need"] for tray in seat["trays"].values()):
        raise InputError(f"{seat['name']} is in the middle of a check.")
    had = played_at(tx.state, seat)
    kept = [each for each in had if character and each["game"] != character["game"]]
    lost = {each["game"] for each in had if each not in kept and each is not character}
    # What was offered, allowed or lent was for the character that they had.
    with tx.at_seat(seat["id"]):
        for game in lost:
            setups.release_roller(tx, game, None)
        if character and character not in had and character["game"] not in lost:
            setups.keep_shown_values(tx, character["game"])
    seat = tx.state["seats"][seat["id"]]
    trays = {key: tray for key, tray in seat["trays"].items() if tray["entry"]["game"] not in lost}
    ids = [each["id"] for each in (*kept, character) if each]
    tx.emit(seat_changed({**seat, "characters": ids, "trays": trays, "pleas": []}))


def ask(tx: Transaction, action: commands.Ask) -> None:
    """Each seat gets the game master's scene, and fills the ratings asked for from its sheet."""
    check = action["check"]
    if not is_playable(tx.state, check):
        raise InputError("That house rule has been deleted.")
    info, scene = info_in(tx.state, check), stored_setup(tx.state, check)
    whole = without(setup_of(tx.state, check), owned_by(info, "roll"))
    ratings = overlaid(
        without(whole, owned_by(info, "character")), asked_of_others(tx.state, check)
    )
    asked: CheckRequest = {
        "check": check,
        "revision": tx.revision,
        "places": tx.state["head"]["places"],
    }
    for key in action["seats"]:
        seat = find_seat(tx, key)
        if seat["watching"]:
            continue
        tx.emit(seat_changed({**seat, "asked": asked, "pleas": []}))
        with tx.at_seat(key):
            values = ratings if roller_of(tx.state, info.game) else whole
            wanted = borrowed(tx.state, {**scene, **NO_VALUES}, values)
            setups.change(tx, wanted, scene["name"], scene["rulings"])


def grant(tx: Transaction, action: commands.Grant) -> None:
    seat = find_seat(tx, action["seat"])
    if action["plea"] in seat["pleas"]:
        approvals.answer(tx, seat, action["plea"], granted=action["granted"])


def step_in(tx: Transaction, action: commands.StepIn) -> None:
    deed = action["action"]
    with tx.at_seat(find_seat(tx, action["seat"])["id"]):
        match deed["type"]:
            case "take":
                rolls.take_offer(tx, deed)
            case "allow":
                retries.allow_retry(tx, deed)
            case "abandon":
                corrections.abandon(tx, deed)


def set_screen(tx: Transaction, action: commands.SetScreen) -> None:
    tx.emit({"type": "head", "screened": action["up"]})


def disclose(tx: Transaction, action: commands.Disclose) -> None:
    entry = action["entry"]
    if not entry.get("private") or history.changed_unseen(tx, entry["id"]):
        return
    if open_tray(tx.state, entry["check"]):
        raise InputError("Finish or abandon the check in progress first.")
    earlier = history.steps_about(tx.state, {entry["id"]})
    tx.emit({**rolls.logged({**entry, "private": False}, shown=False), "recalled": True})
    history.drop(tx, earlier)  # Undoing those would hide it again.
