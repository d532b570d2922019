"""When a player may send a command. `commands.COMMANDS` gives each command one of these tests.

Each is given the campaign as the player's seat sees it.
"""

from collections.abc import Callable
from typing import Any

from oddsbones.campaign import approvals, history
from oddsbones.campaign.owners import setup_of
from oddsbones.campaign.state import info_in, roller_of
from oddsbones.game.options import WAIVE
from oddsbones.protocol import commands
from oddsbones.protocol.records import Campaign, Event, StoredSeat, UndoStep

Permission = Callable[[Campaign, StoredSeat, Any], bool]

ROLLERS = ("player", "plea")
"""The values of an offer's `by` that let the roller's player take it."""


def never(state: Campaign, seat: StoredSeat, action: commands.Action) -> bool:
    return False


def always(state: Campaign, seat: StoredSeat, action: commands.Action) -> bool:
    return True


def own_sheet(state: Campaign, seat: StoredSeat, action: commands.AtCharacter) -> bool:
    return action["character"] in seat["characters"]


def own_step(state: Campaign, seat: StoredSeat, action: commands.Undo | commands.Redo) -> bool:
    step = state["steps"].get(action["step"])
    return step is None or is_own_edit(step, seat)


def own_setup(state: Campaign, seat: StoredSeat, action: commands.SaveSetup) -> bool:
    """A player saves only for their own character, and never saves a hidden value."""
    theirs = roller_of(state, info_in(state, action["check"]).game)
    hidden = setup_of(state, action["check"])["secret"] and not action.get("move")
    return bool(theirs) and not hidden and not action.get("anyone")


def own_offer(state: Campaign, seat: StoredSeat, action: commands.TakeOffer) -> bool:
    """Only the game master waives a debt. An offer that is gone is refused later, with a reason."""
    offer = approvals.offer_named(state, action["check"], action["offer"])
    waives = offer and offer.get("owed") and action["way"] == WAIVE
    return not offer or (offer["by"] in ROLLERS and not waives)


def roll_without_secret(state: Campaign, seat: StoredSeat, action: commands.RollAgain) -> bool:
    return not action["entry"]["hidden"] and action["entry"]["id"] not in state["waiting"]


def saved_without_secret(state: Campaign, seat: StoredSeat, action: commands.RollSaved) -> bool:
    saved = state["saved"].get(action["saved"])
    return not (saved and saved["secret"])


def is_own_edit(step: UndoStep, seat: StoredSeat) -> bool:
    def is_own(event: Event) -> bool:
        if event["type"] == "saved":
            return not event["saved"] or event["saved"]["who"] in seat["characters"]
        if event["type"] == "item" or (event["type"] == "character" and "name" in event):
            return event["character"] in seat["characters"]
        return False

    return step["scope"] == history.PARTY and all(map(is_own, (*step["undo"], *step["redo"])))
