"""What one person may see and do now."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.protocol.catalogue import CheckData, HouseGame
from oddsbones.protocol.records import (
    Answer,
    ApprovalRequest,
    CheckRequest,
    Entry,
    MasterReply,
    Named,
)
from oddsbones.protocol.rolls import (
    NeedData,
    OddsData,
    Offer,
    Picks,
    Preview,
    Refused,
    Settings,
    Setup,
    SheetItem,
)


class Seat(TypedDict):
    """Who is looking, and what their view must include. With no `player`, it is the game master.

    A view always has one `check`. The other keys add one game's `sheets`, the `latest` roll, the
    names of `everyone`, a house rule's `draft`, all the `rules` or the `deleted` ones.
    """

    check: str
    player: NotRequired[str]
    sheets: NotRequired[str]
    latest: NotRequired[bool]
    everyone: NotRequired[bool]
    draft: NotRequired[str]
    rules: NotRequired[bool]
    deleted: NotRequired[bool]


class Range(TypedDict):
    low: int
    high: int


class ItemView(SheetItem):
    """A counter that a house rule names has its own `range`, and cannot be removed."""

    usable: bool
    range: NotRequired[Range]


class Character(Named):
    """`status` is a short text about her condition, or "" if there is nothing to report."""

    game: str
    status: str
    foe: bool
    items: list[ItemView]


class Member(Named):
    foe: bool


class OrderRow(Member):
    """One character in the turn order."""

    total: int


class SharedMove(TypedDict):
    """A move as a link carries it, with the names of its picks."""

    name: str
    check: str
    settings: Settings
    picks: dict[str, list[str]]


class SavedView(Named):
    """`who` is the id of the character who has it, and `owner` her name."""

    check: str
    who: str | None
    owner: str
    move: SharedMove | None


class DebtView(TypedDict):
    """`id` is that of its roll. `offers` are those that the viewer may take. `chooser` names who
    must settle it, if that is someone else."""

    id: str
    check: str
    game: str
    title: str
    who: Named | None
    roller: Named | None
    text: str
    offers: list[Offer]
    chooser: str


class StepView(TypedDict):
    id: str
    text: str


class UndoRedo(TypedDict):
    undo: StepView | None
    redo: StepView | None


class TrayView(TypedDict):
    """`past` means that the set-up has changed since this roll. `odds` are given for an open roll,
    and take its dice so far into account."""

    entry: Entry
    need: NeedData | None
    typed: list[int]
    past: bool
    odds: OddsData | None
    offers: list[Offer]


class CheckView(Setup, UndoRedo):
    """`settings` are as they would be rolled, with the rulings and without a secret.

    `waiting` counts the rolls that wait for a secret, and `unnamed` says that some need its value.
    `foreign` has the table's value of each ruling that this set-up overrides. A command identifies
    the set-up by its `stamp`.
    """

    picks: Picks
    party: list[Member]
    roller: Character | None
    rival: Character | None
    label: str
    obstacle: str
    name: str
    gauge: int | None
    secret: Literal["hidden", "later"] | None
    waiting: int
    unnamed: bool
    barred: str
    foreign: Settings
    stamp: int | None
    preview: Preview | None
    refused: Refused | None
    tray: TrayView | None
    saved: list[SavedView]


class SheetsView(UndoRedo):
    game: str
    characters: list[Character]
    order: list[OrderRow]
    saved: list[SavedView]


class RuleView(TypedDict):
    """`check` is from its last valid text. `behind` means that the draft differs from that."""

    id: str
    check: CheckData | None
    behind: bool


class Draft(TypedDict):
    id: str
    text: str
    refused: Refused | None
    outcomes: str
    """Lines for the top of the text that list its outcomes, if their tones are only guessed."""


class Role(Named):
    """A character that a player might play. It is `taken` if a seat has it."""

    game: str
    taken: bool


class ApprovalView(TypedDict):
    plea: ApprovalRequest
    text: str


class SeatSummary(TypedDict):
    name: str
    characters: list[Named]
    asked: CheckRequest | None
    pleas: list[ApprovalView]


class OwnSeat(SeatSummary):
    watching: bool
    answer: Answer | None
    reply: MasterReply | None


class SeatView(SeatSummary):
    """A seat as the game master sees it. Its last `roll` has only debts and the master's offers."""

    id: str
    watching: bool
    roll: TrayView | None
    barred: str


class View(UndoRedo):
    """`undo` and `redo` are for the rolls of any check. `rulings` are by game.

    `rules` has the house rules that are in the menu, are on screen or have a party, unless the seat
    asks for all. `houseGames` are their games. `parties` has the games that have characters.
    """

    name: str
    revision: int
    rulings: dict[str, Settings]
    pins: list[str]
    unfinished: list[str]
    played: dict[str, bool]
    rules: list[RuleView]
    houseGames: list[HouseGame]
    parties: list[str]
    debts: list[DebtView]
    check: CheckView
    sheets: NotRequired[SheetsView]
    latest: NotRequired[TrayView]
    everyone: NotRequired[list[Named]]
    draft: NotRequired[Draft]
    deleted: NotRequired[list[Named]]
    seats: NotRequired[list[SeatView]]
    screened: NotRequired[bool]
    roles: NotRequired[list[Role]]
    own: NotRequired[OwnSeat]
