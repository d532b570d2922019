"""Carries out a command from a player's device, and stores the answer with its seat."""

from oddsbones.campaign import approvals, permissions, seats
from oddsbones.campaign.commands import COMMANDS, act
from oddsbones.campaign.seating import played_at, seat_changed
from oddsbones.campaign.state import info_in, is_playable, present, stored_setup
from oddsbones.campaign.transaction import ShortOfDiceError, Transaction
from oddsbones.campaign.views import refusal_of
from oddsbones.errors import InputError
from oddsbones.protocol.checking import check
from oddsbones.protocol.commands import Action, Command, SeenSetup, Ticket
from oddsbones.protocol.records import Answer, Campaign, Event, StoredSeat

MASTERS = "That is for the game master to do."


def answered(state: Campaign, command: Command, ticket: Ticket) -> Transaction:
    """A ticket names the command before it, so a repeated or late command does nothing.

    The result, even a refusal, is stored with the seat, whose device reads it from its view.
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
        play(tx, seat, command["action"])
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


def play(tx: Transaction, seat: StoredSeat, action: Action) -> None:
    if seat["watching"]:
        raise InputError("This device only shows the table.")
    if not is_playable(tx.state, str(action.get("check", ""))):
        raise InputError("That house rule has been deleted.")
    spec = COMMANDS[action["type"]]
    if spec.gains_character:
        take_character(tx, seat, action)
        return
    with tx.at_seat(seat["id"]):
        before = tx.state
        if not spec.player_may(before, seat, action):
            own = spec.player_may is permissions.own_sheet
            raise InputError("You can change only your own character." if own else MASTERS)
        request = approvals.request_in(before, action)
        if request and action.get("picked", True):
            approvals.ask_approval(tx, seat, request)
            return
        if request:
            tx.emit(seat_changed(approvals.without(seat, request)))
        act(tx, action)
        for key, setup in tx.state["setups"].items():
            if setup is not before["setups"].get(key):
                require_same_terms(before, tx.state, key)


def take_character(tx: Transaction, seat: StoredSeat, action: Action) -> None:
    """A player picks a free character, or brings one, once for each game."""
    if action["type"] != "cast":
        act(tx, action)
    who = action["who"] if action["type"] == "cast" else tx.command["id"]
    wanted, had = present(tx.state, who), played_at(tx.state, seat)
    if any(not who or (wanted and each["game"] == wanted["game"]) for each in had):
        raise InputError("You have a character. The game master can give you another.")
    seats.assign_character(tx, {"type": "cast", "seat": seat["id"], "who": who})


def require_same_terms(before: Campaign, after: Campaign, key: str) -> None:
    """Refuses a player's change to a secret, a ruling or the bonus dice, by whatever command."""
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
