"""The events of one command, while it is being decided."""

from collections.abc import Iterator
from contextlib import contextmanager

from oddsbones.campaign.events import apply
from oddsbones.campaign.seating import filed_under, seen_from
from oddsbones.errors import InputError
from oddsbones.protocol.commands import Command
from oddsbones.protocol.records import Campaign, Event, Said, StoredSeat
from oddsbones.protocol.rolls import NeedData

DEBT = "debt"
"""The `field` of a refusal that a debt caused, so that the page can lead to it."""


class ShortOfDiceError(Exception):
    """The command carries too few faces, and must be given again with more."""

    def __init__(self, need: NeedData) -> None:
        self.need = need


class Transaction:
    """Collects a command's events. `whole` is the campaign with the events so far applied.

    `state` is the same or, while `seat` is set, the campaign as that seat sees it.
    """

    def __init__(self, state: Campaign, command: Command) -> None:
        self.state = self.whole = state
        self.seat: StoredSeat | None = None
        self.command = command
        self.revision = state["head"]["revision"] + 1
        self.events: list[Event] = []

    def emit(self, *events: Event) -> None:
        for event in events:
            for each in filed_under(self.whole, self.seat, event) if self.seat else [event]:
                self.events.append(each)
                self.whole = apply(self.whole, each)
            self.sit(self.seat["id"] if self.seat else None)

    def sit(self, key: str | None) -> None:
        self.seat = None if key is None else self.whole["seats"][key]
        self.state = seen_from(self.whole, self.seat) if self.seat else self.whole

    @contextmanager
    def at_seat(self, key: str | None) -> Iterator[None]:
        self.sit(key)
        yield
        self.sit(None)

    def say(self, text: str, *, problem: bool = False) -> None:
        self.emit({"type": "said", "text": text, "problem": problem})

    def refuse(self, error: InputError, heading: str = "") -> None:
        """Says why a part of the command was not carried out. The rest of it stands."""
        said: Said = {"type": "said", "text": f"{heading}{error}", "problem": True}
        self.emit({**said, "debt": True} if error.field == DEBT else said)

    def saw(self, revision: int) -> bool:
        """Whether the command's sender had seen what was done at that revision."""
        return revision <= self.command["revision"]
