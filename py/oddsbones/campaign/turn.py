"""One command being decided."""

from oddsbones.campaign.events import apply
from oddsbones.protocol.commands import Command
from oddsbones.protocol.records import Campaign, Event
from oddsbones.protocol.rolls import Need


class ShortOfDiceError(Exception):
    """The command carries too few faces, and must be given again with more."""

    def __init__(self, need: Need) -> None:
        self.need = need


class Turn:
    """Gathers a command's events. `state` is always as the events so far would leave it."""

    def __init__(self, state: Campaign, command: Command) -> None:
        self.state = state
        self.command = command
        self.revision = state["head"]["revision"] + 1
        self.events: list[Event] = []

    def emit(self, *events: Event) -> None:
        for event in events:
            self.events.append(event)
            self.state = apply(self.state, event)

    def say(self, text: str, *, problem: bool = False) -> None:
        self.emit({"type": "said", "text": text, "problem": problem})

    def saw(self, revision: int) -> bool:
        """Whether the command's sender had seen what was done at that revision."""
        return revision <= self.command["revision"]
