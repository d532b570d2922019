"""What a player's device may ask of the campaign, and how it is answered."""

from collections.abc import Callable

from oddsbones.campaign import approvals, history, seats
from oddsbones.campaign.owners import setup_of
from oddsbones.campaign.seating import played_at, seat_changed
from oddsbones.campaign.state import info_in, is_playable, present, roller_of, stored_setup
from oddsbones.campaign.transaction import ShortOfDiceError, Transaction
from oddsbones.campaign.views import refusal_of
from oddsbones.errors import InputError
from oddsbones.game.options import WAIVE
from oddsbones.protocol.checking import check
from oddsbones.protocol.commands import Action, Command, SeenSetup, Ticket
from oddsbones.protocol.records import Answer, Campaign, Event, StoredSeat, UndoStep

Decider = Callable[[Transaction, Action], None]

AT_THEIR_SEAT = ("open", "set", "pick", "rival", "describe", "press", "aim", "remove saved")
ON_THEIR_ROLLS = (
    "roll",
    "faces",
    "erase",
    "correct",
    "abandon",
    "take",
    "settle",
    "again",
    "roll saved",
)
ON_THEIR_SHEET = (
    "rename character",
    "add item",
    "rename item",
    "regroup item",
    "set item",
    "remove item",
)
ROLLERS = ("player", "plea")
MASTERS = "That is for the game master to do."


def answered(state: Campaign, command: Command, ticket: Ticket, decider: Decider) -> Transaction:
    """Each command names the one before it, so a repeat or a late one does nothing, however old.

    Even a refusal is kept with the seat: its device reads the answer in its view.
    """
    tx, seat = Transaction(state, command), state["seats"].get(ticket["seat"])
    if not seat or ticket["after"] != (seat["answer"]["ticket"] if seat["answer"] else ""):
        return tx
    if ticket["id"] == ticket["after"]:
        return tx
    answer: Answer = {
        "ticket": ticket["id"],
        "id": command["id"],
        "said": [],
        "went": None,
        "refused": None,
    }
    try:
        check(Action, command["action"], "command")
        check(SeenSetup | None, command.get("seen"), "seen")
        play(tx, seat, command["action"], decider)
    except ShortOfDiceError:
        raise
    except Exception as fault:  # No guest's message may stop the game master's engine.
        known = fault if isinstance(fault, InputError) else InputError(f"That tap failed: {fault}.")
        tx, answer["refused"] = Transaction(state, command), refusal_of(known)
    others: list[Event] = []
    for event in tx.events:
        if event["type"] == "said":
            answer["said"].append(event)
        elif event["type"] == "went":
            answer["went"] = event["check"]
        else:
            others.append(event)
    tx.events = others
    tx.emit(seat_changed({**tx.state["seats"][seat["id"]], "answer": answer}))
    return tx


def play(tx: Transaction, seat: StoredSeat, action: Action, decider: Decider) -> None:
    if seat["watching"]:
        raise InputError("This device only shows the table.")
    if not is_playable(tx.state, str(action.get("check", ""))):
        raise InputError("That house rule has been deleted.")
    if action["type"] in ("cast", "add character", "add shared"):
        take_character(tx, seat, action, decider)
        return
    with tx.at_seat(seat["id"]):
        before = tx.state
        if not is_allowed(before, seat, action):
            own = action["type"] in ON_THEIR_SHEET
            raise InputError("You can change only your own character." if own else MASTERS)
        request = approvals.request_in(before, action)
        if request and action.get("picked", True):
            approvals.ask_approval(tx, seat, request)
            return
        if request:
            tx.emit(seat_changed(approvals.without(seat, request)))
        decider(tx, action)
        for key, setup in tx.state["setups"].items():
            if setup is not before["setups"].get(key):
                require_same_terms(before, tx.state, key)


def take_character(tx: Transaction, seat: StoredSeat, action: Action, decider: Decider) -> None:
    """A player picks a free character, or brings one, once for each game."""
    if action["type"] != "cast":
        decider(tx, action)
    who = action["who"] if action["type"] == "cast" else tx.command["id"]
    wanted, had = present(tx.state, who), played_at(tx.state, seat)
    if any(not who or (wanted and each["game"] == wanted["game"]) for each in had):
        raise InputError("You have a character. The game master can give you another.")
    seats.assign_character(tx, {"type": "cast", "seat": seat["id"], "who": who})


def is_allowed(state: Campaign, seat: StoredSeat, action: Action) -> bool:
    if action["type"] in ON_THEIR_SHEET:
        return action.get("character") in seat["characters"]
    match action["type"]:
        case "undo" | "redo":
            step = state["steps"].get(action["step"])
            return step is None or is_own_edit(step, seat)
        case "save":
            theirs = roller_of(state, info_in(state, action["check"]).game)
            hidden = setup_of(state, action["check"])["secret"] and not action.get("move")
            return bool(theirs) and not hidden and not action.get("anyone")
        case "take":
            offer = approvals.offer_named(state, action["check"], action["offer"])
            waives = offer and offer.get("owed") and action["way"] == WAIVE
            return not offer or (offer["by"] in ROLLERS and not waives)
        case "again":
            return not action["entry"]["hidden"] and action["entry"]["id"] not in state["waiting"]
        case "roll saved" if saved := state["saved"].get(action["saved"]):
            return not saved["secret"]
    return action["type"] in (*AT_THEIR_SEAT, *ON_THEIR_ROLLS)


def is_own_edit(step: UndoStep, seat: StoredSeat) -> bool:
    def is_own(event: Event) -> bool:
        if event["type"] == "saved":
            return not event["saved"] or event["saved"]["who"] in seat["characters"]
        if event["type"] == "item" or (event["type"] == "character" and "name" in event):
            return event["character"] in seat["characters"]
        return False

    return step["scope"] == history.PARTY and all(map(is_own, (*step["undo"], *step["redo"])))


def require_same_terms(before: Campaign, after: Campaign, key: str) -> None:
    """Whatever the command, and be it a link or an old roll, these are the game master's."""
    old, new, info = stored_setup(before, key), stored_setup(after, key), info_in(after, key)
    if old["secret"] != new["secret"]:
        label = info.declared[info.secret or ""].label
        raise InputError(f"The game master has hidden the {label}, and must reveal it first.")
    if not new["rulings"].items() <= old["rulings"].items():
        raise InputError("That was set up with other rulings than this table’s.")
    for draw in info.draws:
        had, has = ([i["name"] for i in s["picks"].get(draw.setting, [])] for s in (old, new))
        if draw.counted and any(has.count(name) > had.count(name) for name in has):
            label = info.declared[draw.setting].label
            raise InputError(f"{label} need the game master’s leave. Tap them to ask.")
