"""The game master's commands at a shared table."""

from oddsbones.campaign import corrections, history, pleas, rolls, secrets
from oddsbones.campaign.names import folded, read_name
from oddsbones.campaign.seating import played_at, seat_changed
from oddsbones.campaign.state import is_playable, kind_in, open_tray, present, setup_of
from oddsbones.campaign.turn import Turn
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import Asked, KeptSeat, KeptSetup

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
    for other in turn.state["seats"].values():
        if character and who in other["characters"] and other is not seat:
            raise InputError(f"{other['name']} plays {character['name']} already.")
    if any(tray["need"] for tray in seat["trays"].values()):
        raise InputError(f"{seat['name']} is in the middle of a check.")
    had = played_at(turn.state, seat)
    kept = [each for each in had if character and each["game"] != character["game"]]
    lost = {each["game"] for each in had if each not in kept and each is not character}
    # What was offered, or allowed, was for the character that they had.
    emptied = {
        check: setup | {"picks": {}} if kind_in(turn.state, check).game in lost else setup
        for check, setup in seat["setups"].items()
    }
    trays = {key: tray for key, tray in seat["trays"].items() if tray["entry"]["game"] not in lost}
    ids = [each["id"] for each in (*kept, character) if each]
    turn.emit(
        seat_changed({**seat, "characters": ids, "setups": emptied, "trays": trays, "pleas": []})
    )


def ask(turn: Turn, action: commands.Ask) -> None:
    """Each seat gets the game master's set-up, whose picks find its own character's ratings."""
    check = action["check"]
    if not is_playable(turn.state, check):
        raise InputError("That house rule has been deleted.")
    setup = setup_of(turn.state, check)
    granted = [draw.setting for draw in kind_in(turn.state, check).draws if draw.counted]
    picks = {name: items for name, items in setup["picks"].items() if name not in granted}
    wanted: KeptSetup = {**setup, "picks": picks, "changed": turn.revision}
    asked: Asked = {
        "check": check,
        "revision": turn.revision,
        "places": turn.state["head"]["places"],
    }
    for key in action["seats"]:
        seat = find_seat(turn, key)
        if not seat["watching"]:
            own = {**seat["setups"], check: wanted}
            turn.emit(seat_changed({**seat, "setups": own, "asked": asked, "pleas": []}))


def grant(turn: Turn, action: commands.Grant) -> None:
    seat = find_seat(turn, action["seat"])
    if action["plea"] in seat["pleas"]:
        pleas.answer(turn, seat, action["plea"], granted=action["granted"])


def step_in(turn: Turn, action: commands.StepIn) -> None:
    deed = action["action"]
    with turn.at_seat(find_seat(turn, action["seat"])["id"] if action["seat"] else None):
        match deed["type"]:
            case "take":
                rolls.take_offer(turn, deed)
            case "allow":
                secrets.allow_retry(turn, deed)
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
    turn.emit(rolls.logged({**entry, "private": False}, shown=False))
    history.drop(turn, earlier)  # They would hide it again.
