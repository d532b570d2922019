"""From a command to its events."""

from oddsbones.campaign import players
from oddsbones.campaign.commands import act
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.commands import Command
from oddsbones.protocol.records import Campaign, Event

WORDS_ONLY = ("said", "went")
"""Events that change no state, and so start no revision."""


def decide(state: Campaign, command: Command) -> list[Event]:
    """Raises `InputError` to refuse, and `ShortOfDiceError` for a command with too few faces."""
    if command["id"] in state["head"]["handled"]:
        return []
    if "ticket" in command:
        tx = players.answered(state, command, command["ticket"])
    else:
        tx = Transaction(state, command)
        act(tx, command["action"])
    if any(event["type"] not in WORDS_ONLY for event in tx.events):
        tx.emit({"type": "handled", "id": command["id"], "device": command["device"]})
    return tx.events
