"""The game master's commands at a shared table."""

from oddsbones.campaign import corrections, history, pleas, retries, rolls, setups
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
    is_playable,
    kind_in,
    open_tray,
    present,
    roller_of,
    stored_setup,
)
from oddsbones.campaign.turn import Turn
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import Asked, KeptSeat

MOST_SEATS = 16


def find_seat(turn: Turn, key: str) -> KeptSeat:
    if key not in turn.state["seats"]:
        raise InputError("That seat has left the table.")
    return turn.state["seats"][key]


def admit(turn: Turn, action: commands.Admit) -> None:
    seats, name = turn.state["seats"], read_name(action["name"])
    if action["seat"] in seats:
        return
    if len(seats) >= MOST_SEATS:
        raise InputError(f"A table has {MOST_SEATS} seats at most. Remove one first.")
    taken = {folded(seat["name"]) for seat in seats.values()}
    names = (f"{name} {count}" if count > 1 else name for count in range(1, MOST_SEATS + 1))
    seat: KeptSeat = {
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
    turn.emit(seat_changed(seat))


def unseat(turn: Turn, action: commands.Unseat) -> None:
    """Dice that it has thrown stay in the log."""
    key = action["seat"]
    if key not in turn.state["seats"]:
        return
    with turn.at_seat(key):
        for tray in [tray for tray in turn.state["trays"].values() if tray["need"]]:
            turn.emit(*corrections.leaving(turn, tray))
    turn.emit({"type": "seat", "id": key, "seat": None})


def clear_table(turn: Turn, action: commands.ClearTable) -> None:
    for key in list(turn.state["seats"]):
        unseat(turn, {"type": "unseat", "seat": key})
    if turn.state["head"].get("screened"):
        turn.emit({"type": "head", "screened": False})


def cast(turn: Turn, action: commands.Cast) -> None:
    seat, who = find_seat(turn, action["seat"]), action["who"]
    character = present(turn.state, who)
    if who and not character:
        raise InputError("That character is no longer in the party.")
    if character and character.get("foe"):
        raise InputError(f"{character['name']} is a foe, and only the game master plays those.")
    for other in turn.state["seats"].values():
        if character and who in other["characters"] and other is not seat:
            raise InputError(f"{other['name']} plays {character['name']} already.")
    if any(tray["need"] for tray in seat["trays"].values()):
        raise InputError(f"{seat['name']} is in the middle of a check.")
    had = played_at(turn.state, seat)
    kept = [each for each in had if character and each["game"] != character["game"]]
    lost = {each["game"] for each in had if each not in kept and each is not character}
    # What was offered, allowed or lent was for the character that they had.
    with turn.at_seat(seat["id"]):
        for game in lost:
            setups.hand_over(turn, game, None)
        if character and character not in had and character["game"] not in lost:
            setups.lend_screen(turn, character["game"])
    seat = turn.state["seats"][seat["id"]]
    trays = {key: tray for key, tray in seat["trays"].items() if tray["entry"]["game"] not in lost}
    ids = [each["id"] for each in (*kept, character) if each]
    turn.emit(seat_changed({**seat, "characters": ids, "trays": trays, "pleas": []}))


def ask(turn: Turn, action: commands.Ask) -> None:
    """Each seat gets the game master's scene, and fills the ratings asked for from its sheet."""
    check = action["check"]
    if not is_playable(turn.state, check):
        raise InputError("That house rule has been deleted.")
    kind, scene = kind_in(turn.state, check), stored_setup(turn.state, check)
    whole = without(setup_of(turn.state, check), owned_by(kind, "roll"))
    ratings = overlaid(
        without(whole, owned_by(kind, "character")), asked_of_others(turn.state, check)
    )
    asked: Asked = {
        "check": check,
        "revision": turn.revision,
        "places": turn.state["head"]["places"],
    }
    for key in action["seats"]:
        seat = find_seat(turn, key)
        if seat["watching"]:
            continue
        turn.emit(seat_changed({**seat, "asked": asked, "pleas": []}))
        with turn.at_seat(key):
            values = ratings if roller_of(turn.state, kind.game) else whole
            wanted = borrowed(turn.state, {**scene, **NO_VALUES}, values)
            setups.change(turn, wanted, scene["name"], scene["rulings"])


def grant(turn: Turn, action: commands.Grant) -> None:
    seat = find_seat(turn, action["seat"])
    if action["plea"] in seat["pleas"]:
        pleas.answer(turn, seat, action["plea"], granted=action["granted"])


def step_in(turn: Turn, action: commands.StepIn) -> None:
    deed = action["action"]
    with turn.at_seat(find_seat(turn, action["seat"])["id"]):
        match deed["type"]:
            case "take":
                rolls.take_offer(turn, deed)
            case "allow":
                retries.allow_retry(turn, deed)
            case "abandon":
                corrections.abandon(turn, deed)


def set_screen(turn: Turn, action: commands.SetScreen) -> None:
    turn.emit({"type": "head", "screened": action["up"]})


def disclose(turn: Turn, action: commands.Disclose) -> None:
    entry = action["entry"]
    if not entry.get("private") or history.changed_unseen(turn, entry["id"]):
        return
    if open_tray(turn.state, entry["check"]):
        raise InputError("Finish or abandon the check in progress first.")
    earlier = history.steps_about(turn.state, {entry["id"]})
    turn.emit({**rolls.logged({**entry, "private": False}, shown=False), "recalled": True})
    history.drop(turn, earlier)  # They would hide it again.
