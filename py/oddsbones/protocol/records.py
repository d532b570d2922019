"""What a campaign stores, and the events that change it."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.protocol.rolls import (
    Chooser,
    NeedData,
    Picks,
    Refused,
    Settings,
    Setup,
    SheetItem,
    Story,
)

FORMAT_VERSION = 3


class Named(TypedDict):
    id: str
    name: str


class Entry(Setup, Story):
    """A roll, as the log keeps it. `place` orders the log, since a device's clock can be wrong.

    Two rolls with one `attempt` are the same try at the same obstacle. At a shared table, one
    has the `player` whose device made it, or may be `private` to the game master. One for `order`
    has only a total.
    """

    id: str
    place: int
    time: int
    game: str
    title: str
    character: Named | None
    rival: Named | None
    label: str
    obstacle: str
    source: Literal["rolled", "physical"]
    rulings: Settings
    picks: Picks
    hidden: bool
    attempt: str | None
    struck: Literal["undone", "replaced", "abandoned"] | None
    player: NotRequired[Named]
    private: NotRequired[bool]
    order: NotRequired[bool]


class Mark(TypedDict):
    """What a roll or an edit did to an item: it moved the value `by` so much, or set it `to`.

    With neither, it only keeps a recalled roll from having its effect a second time. `folded` is
    how much of it the item's own value includes already. An edit has the last `place` that the
    log had when it was made.
    """

    cause: str
    stands: bool
    by: NotRequired[int]
    to: NotRequired[int]
    folded: NotRequired[int]
    place: NotRequired[int]


class StoredItem(SheetItem):
    """Its present value is `value`, and then each of its `marks` that stands.

    Old marks are folded into `value`. It then includes every roll after the place `folded_after`
    that has no mark.
    """

    marks: list[Mark]
    removed: bool
    folded_after: NotRequired[int]


class Values(TypedDict):
    """`settings` were set by hand, and `picks` outrank them. Any other setting has its start."""

    settings: Settings
    picks: Picks


class OwnSetup(Values):
    """A character's part of a set-up, and the name of the `move` that it came from, if any.

    `changed` is the revision of its last change.
    """

    move: str
    changed: int


class Initiative(TypedDict):
    """A character's total in her last roll for order. Those made together have one `batch`."""

    batch: str
    place: int
    total: int


class StoredCharacter(Named):
    """`setups` are by check. One that is `removed` stays whole for as long as that can be undone,
    and after that only the name of one who is `logged` stays, for the log's filter."""

    game: str
    items: list[StoredItem]
    removed: bool
    setups: NotRequired[dict[str, OwnSetup]]
    logged: NotRequired[bool]
    foe: NotRequired[bool]
    initiative: NotRequired[Initiative]


class SecretData(TypedDict):
    """None is for a value that is named after the roll."""

    value: int | None


class PreparedCheck(Setup):
    """A check as the user has prepared it.

    `settings` were set by hand, and `picks` outrank them. A pick is found by its id or else by its
    name, so it fits any character.
    """

    picks: Picks
    rival: str | None
    obstacle: str
    secret: SecretData | None


class StoredSetup(PreparedCheck):
    """The scene's part of a set-up, the next roll's, and the part of "No character".

    `rulings` came with a link or an old roll, and `name` with a saved check. Both go with the next
    change. `lent` values came the same way, or with the game master's request, and cover the
    roller's own until someone is chosen. `naming` is the id of a failed roll whose obstacle is
    being typed. `changed` is the revision of the last change to its dice.
    """

    rulings: Settings
    label: str
    name: str
    changed: int
    move: NotRequired[str]
    lent: NotRequired[Values]
    naming: NotRequired[str]


class Saved(PreparedCheck, Named):
    """A whole check or, if it is a `move`, only the character's part of one."""

    who: str | None
    move: NotRequired[bool]


class GameState(TypedDict):
    """How this campaign plays one game. `changed` is the revision when its roller last did.

    Until it is known whether the game is `played`, only the home games are shown.
    """

    roller: str | None
    rulings: Settings
    gauge: int | None
    changed: int
    played: NotRequired[bool]


class SheetNumber(TypedDict):
    """A rule's `setting` that is on its game's sheets, as an item of this `kind` and `name`."""

    setting: str
    kind: str
    name: str
    start: int
    low: int
    high: int


class MovedParty(TypedDict):
    """Who came with a rule when it last changed games, and how many `places` the log had then."""

    characters: list[str]
    places: int


class HouseRule(TypedDict):
    """`text` is as last typed, and `working` the last text that was a valid rule.

    The `title`, the name of its `game` and its `sheet` are those of the working text, so that a
    rule can be listed, and its party shown, without its being checked.
    """

    id: str
    text: str
    working: str | None
    title: NotRequired[str]
    game: NotRequired[str]
    sheet: NotRequired[list[SheetNumber]]
    brought: NotRequired[MovedParty]
    removed: bool


class Tray(TypedDict):
    """A check's latest roll. It is open while it has a `need`, of which some faces may be `typed`.

    An open roll may go on from a logged one, which it `amends`.
    """

    entry: Entry
    need: NeedData | None
    typed: list[int]
    amends: Entry | None
    changed: int


class WaitingRoll(TypedDict):
    """A roll that gets its verdict when its secret is revealed."""

    entry: Entry
    secret: SecretData


class Debt(TypedDict):
    """What the roll in `entry` has yet to do to the sheet of the character `who` owes it.

    It is settled `by` that side's player, or by the game master. `changed` is a revision.
    """

    entry: Entry
    who: str | None
    by: Chooser
    changed: int


class RetryBar(TypedDict):
    """Stops a repeat of a failed `attempt`, unless that was undone or the bar is `lifted`."""

    attempt: str
    stands: bool
    lifted: bool


class Head(TypedDict):
    """`origin` is equal in all copies of a campaign, and `clock` has the revision at which each
    device last wrote, which tells an older copy from one that went its own way.

    `places` counts the log's places, and `handled` has the latest commands' ids. While the game
    master is `screened`, their rolls are private. `trails` has, for a sender and a check, the
    stamps of the set-ups that the sender's own last commands led through. Before version 3 a head
    had no `format`.
    """

    name: str
    origin: str
    revision: int
    clock: dict[str, int]
    places: int
    handled: list[str]
    pins: list[str]
    deleted: bool
    screened: NotRequired[bool]
    trails: NotRequired[dict[str, list[int]]]
    format: NotRequired[int]


class Logged(TypedDict):
    """A roll's new state, which its marks, its bar and any copy of it follow.

    One that is `shown` goes into its check's tray. One that is `recalled` comes from the log as it
    was, so any mark that it lacks has long been overtaken by an edit.
    """

    type: Literal["logged"]
    entry: Entry
    shown: bool
    recalled: NotRequired[bool]


class Unlogged(TypedDict):
    type: Literal["unlogged"]
    place: int


class TrayChanged(TypedDict):
    type: Literal["tray"]
    check: str
    tray: Tray | None


class SetupChanged(TypedDict):
    type: Literal["setup"]
    setup: StoredSetup


class OwnSetupChanged(TypedDict):
    type: Literal["own setup"]
    character: str
    check: str
    setup: OwnSetup


class DebtChanged(TypedDict):
    type: Literal["debt"]
    id: str
    debt: Debt | None


class GameChanged(TypedDict):
    type: Literal["game"]
    game: str
    state: GameState


class GameDropped(TypedDict):
    """A house game has gone on under another name."""

    type: Literal["game dropped"]
    game: str


class SavedChanged(TypedDict):
    type: Literal["saved"]
    id: str
    saved: Saved | None


class RuleChanged(TypedDict):
    type: Literal["rule"]
    rule: HouseRule


class RuleRemoved(TypedDict):
    type: Literal["rule removed"]
    id: str
    removed: bool


class WaitingChanged(TypedDict):
    type: Literal["waiting"]
    id: str
    waiting: WaitingRoll | None


class BarLifted(TypedDict):
    type: Literal["lifted"]
    id: str
    lifted: bool


class CharacterAdded(TypedDict):
    type: Literal["character added"]
    character: StoredCharacter


class CharacterChanged(TypedDict):
    type: Literal["character"]
    character: str
    name: NotRequired[str]
    removed: NotRequired[bool]
    foe: NotRequired[bool]


class Refitted(TypedDict):
    """A character has followed a change to her game's house rules."""

    type: Literal["refitted"]
    character: str
    game: str
    items: list[StoredItem]


class ItemAdded(TypedDict):
    type: Literal["item added"]
    character: str
    item: StoredItem


class ItemChanged(TypedDict):
    type: Literal["item"]
    character: str
    item: str
    name: NotRequired[str]
    group: NotRequired[str]
    removed: NotRequired[bool]
    mark: NotRequired[Mark]


Reversible = (
    Logged
    | Unlogged
    | TrayChanged
    | SavedChanged
    | RuleRemoved
    | BarLifted
    | CharacterChanged
    | ItemChanged
)


class UndoStep(TypedDict):
    """Something that can be undone and redone, within its `scope`: a check, or the party.

    `done` and `undone` are revisions. `rolls` and `sheets` have the ids of the entries, and of the
    characters and items, that it concerns. An edit that was made on a `check`'s screen can be
    undone from there too.
    """

    id: str
    scope: str
    text: str
    rolls: list[str]
    sheets: list[str]
    done: int
    undone: int | None
    undo: list[Reversible]
    redo: list[Reversible]
    check: NotRequired[str]


class StepChanged(TypedDict):
    type: Literal["step"]
    id: str
    step: UndoStep | None


class HeadChanged(TypedDict):
    type: Literal["head"]
    name: NotRequired[str]
    places: NotRequired[int]
    pins: NotRequired[list[str]]
    deleted: NotRequired[bool]
    screened: NotRequired[bool]
    trails: NotRequired[dict[str, list[int]]]


class Handled(TypedDict):
    """Ends every command's events, and starts the next revision."""

    type: Literal["handled"]
    id: str
    device: str


class Said(TypedDict):
    """A word for whoever gave the command, perhaps with a step to `undo` or a `debt` to settle."""

    type: Literal["said"]
    text: str
    problem: NotRequired[bool]
    undo: NotRequired[str]
    debt: NotRequired[bool]


class Went(TypedDict):
    """The command has led to this check."""

    type: Literal["went"]
    check: str


class CheckRequest(TypedDict):
    """A request for a check, made at that `revision`, when the log had so many `places`."""

    check: str
    revision: int
    places: int


class DieRequest(TypedDict):
    type: Literal["pick"]
    check: str
    setting: str
    item: str


class ModifierRequest(TypedDict):
    type: Literal["take"]
    check: str
    offer: str
    way: str


ApprovalRequest = DieRequest | ModifierRequest
"""What waits for the game master's leave: a bonus die, or a modifier after the roll."""


class MasterReply(TypedDict):
    """The game master's word: on a plea, or that a `check` was rolled for this seat."""

    revision: int
    text: str
    check: NotRequired[str]


class Answer(TypedDict):
    """What came of the command with this `ticket`, which was given this `id`."""

    ticket: str
    id: str
    said: list[Said]
    went: str | None
    refused: Refused | None


class StoredSeat(Named):
    """Another device at the table. One that is `watching` only shows it.

    It plays one of its `characters` in each game, and took the last one most lately.
    """

    watching: bool
    characters: list[str]
    setups: dict[str, StoredSetup]
    trays: dict[str, Tray]
    asked: CheckRequest | None
    pleas: list[ApprovalRequest]
    reply: MasterReply | None
    answer: Answer | None


class SeatChanged(TypedDict):
    type: Literal["seat"]
    id: str
    seat: StoredSeat | None


Event = (
    Reversible
    | SeatChanged
    | SetupChanged
    | OwnSetupChanged
    | DebtChanged
    | GameChanged
    | GameDropped
    | Refitted
    | RuleChanged
    | WaitingChanged
    | CharacterAdded
    | ItemAdded
    | StepChanged
    | HeadChanged
    | Handled
    | Said
    | Went
)


class Campaign(TypedDict):
    """The whole state of play. The log is not in it, so a roll costs the same after any number.

    `games` is by game, `setups` and `trays` by check, and `waiting`, `debts` and `bars` by entry.
    """

    head: Head
    characters: dict[str, StoredCharacter]
    saved: dict[str, Saved]
    rules: dict[str, HouseRule]
    games: dict[str, GameState]
    setups: dict[str, StoredSetup]
    trays: dict[str, Tray]
    waiting: dict[str, WaitingRoll]
    debts: dict[str, Debt]
    bars: dict[str, RetryBar]
    steps: dict[str, UndoStep]
    seats: dict[str, StoredSeat]
