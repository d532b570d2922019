"""Answers the page's requests about the open campaign, from a copy of what the page has stored."""

from functools import reduce
from typing import Any

from oddsbones.campaign import apply, decide, new_campaign, view
from oddsbones.campaign.advice import advice_on, chance_with, rank
from oddsbones.campaign.party import namesake
from oddsbones.campaign.seat_views import is_shared
from oddsbones.campaign.sharing import read_shared
from oddsbones.campaign.storage.imports import Import
from oddsbones.campaign.storage.rows import assemble, changed_rows, log_writes
from oddsbones.campaign.transaction import ShortOfDiceError
from oddsbones.errors import InputError
from oddsbones.pace import Pace
from oddsbones.protocol import messages
from oddsbones.protocol.checking import ShapeError, check
from oddsbones.protocol.commands import AtCheck, Command
from oddsbones.protocol.rolls import LINE
from oddsbones.protocol.views import Seat, View


class CampaignService:
    def __init__(self) -> None:
        self.state = new_campaign("")
        self.importing = Import({})

    def load(self, request: messages.LoadRequest) -> messages.Loaded:
        self.state, report = assemble(request["campaign"], request["rows"], request["places"])
        return report

    def run(self, request: messages.RunRequest) -> messages.Effects | messages.Shortage:
        try:
            if "ticket" not in request["command"]:  # A player's is checked, and answered, later.
                check(Command, request["command"], "command")  # It may have waited in storage.
            events = decide(self.state, request["command"])
        except ShapeError as fault:
            raise InputError(f"That tap could not be read: {fault}.") from None
        except ShortOfDiceError as shortage:
            return {"short": shortage.need}
        after = reduce(apply, events, self.state)
        went = [event["check"] for event in events if event["type"] == "went"]
        seat = request["seat"]
        if went and went[-1] in after["rules"]:  # The page must know of a rule to go to it.
            seat = {**seat, "rules": True}
        effects: messages.Effects = {
            "rows": changed_rows(self.state, after),
            "log": log_writes(events),
            "said": [event for event in events if event["type"] == "said"],
            "went": went[-1] if went else None,
            "view": view(after, seat),
        }
        self.state = after
        return effects

    def view(self, request: messages.ViewRequest) -> View:
        return view(self.state, request["seat"])

    def seat_views(self, request: messages.SeatViewsRequest) -> messages.SeatViews:
        looks, seats = request["looks"].items(), self.state["seats"]
        return {"views": {key: self.view_for(key, look) for key, look in looks if key in seats}}

    def view_for(self, player: str, look: Any) -> View:
        """`look` comes from another device. An invalid one gets the view of the Dice screen."""
        try:
            check(Seat, look)
            seat: Seat = look
            return view(self.state, {**seat, "player": player})
        except ValueError:
            return view(self.state, {"check": LINE, "player": player})

    def shared_log(self, request: messages.Entries) -> messages.Entries:
        return {"entries": [entry for entry in request["entries"] if is_shared(entry)]}

    def rank(self, request: AtCheck) -> messages.Ranking:
        return {"rows": rank(self.state, request["check"])}

    def chance_with(self, request: messages.ChosenDice, pace: Pace) -> messages.ChanceWith:
        return {"chance": chance_with(self.state, request, pace)}

    def advise(self, request: messages.AdviceRequest, pace: Pace) -> messages.Advised:
        return {"offers": advice_on(self.state, request, pace)}

    def invitation(self, request: messages.InvitationRequest) -> messages.Invitation:
        shared, _ = read_shared(self.state, request["text"])
        return {
            "game": shared["game"],
            "name": shared["name"],
            "items": len(shared["items"]),
            "twin": namesake(self.state, shared),
        }

    def import_start(self, request: messages.ImportStart) -> messages.Nothing:
        from oddsbones.campaign.storage.version1 import Migration  # Most starts never need it.

        self.importing = (Migration if request["version"] == 1 else Import)(request["records"])
        return {}

    def import_log(self, request: messages.ImportLog) -> messages.ImportedLog:
        return {"entries": self.importing.read_log(request["entries"])}

    def import_end(self, request: messages.ImportEnd) -> messages.Imported:
        finished, self.importing = self.importing, Import({})
        return finished.finish(request["heads"])
