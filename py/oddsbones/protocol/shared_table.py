"""The two messages between the devices of a shared table: `GuestCall` and `HostReply`.

Either may be lost or repeated, so each has a rising `count`. A change here that an earlier page
would misread needs a new `VERSION` in `static/sync/messages.js`.
"""

from typing import Literal, NotRequired, TypedDict

from oddsbones.protocol.commands import Action, GuestTicket, SeenSetup
from oddsbones.protocol.records import Entry
from oddsbones.protocol.views import Seat, View

Standing = Literal["waiting", "seated", "away", "other version", "removed", "closed"]
"""A guest's status at the table. It is "away" while the host has another campaign open."""


class GuestCommand(TypedDict):
    """The host adds the id, the time and the dice that make this a `Command`."""

    ticket: GuestTicket
    revision: int
    action: Action
    seen: NotRequired[SeenSetup]


class LogPageRequest(TypedDict):
    """Asks for at `most` so many entries `before` that position in the log, or for the newest."""

    id: int
    before: int | None
    most: int


class LogPage(TypedDict):
    """`next` is the `before` to ask with for the following page, or 0 at the end of the log."""

    id: int
    entries: list[Entry]
    next: int


class GuestCall(TypedDict):
    """A device that is `watching` only shows the table. `look` says what its view should cover.

    `got` is the count of the latest reply that it received, and `has` that of the reply that its
    view came in. `command` is its oldest unanswered one.
    """

    count: int
    version: int
    name: str
    watching: bool
    look: Seat
    got: int
    has: int
    command: NotRequired[GuestCommand]
    page: NotRequired[LogPageRequest]
    leaving: NotRequired[bool]


class HostReply(TypedDict):
    """`heard` is the count of the latest call. `again` asks for a new call: that one may have been
    a replay of an old one, so it was not acted on.

    `sent` is the count of the reply that the latest view went in. `log` changes when the log does.
    """

    count: int
    version: int
    heard: int
    standing: Standing
    again: NotRequired[bool]
    sent: NotRequired[int]
    view: NotRequired[View]
    log: NotRequired[str]
    page: NotRequired[LogPage]
    problem: NotRequired[str]
