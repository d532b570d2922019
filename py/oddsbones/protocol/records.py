"""What a campaign stores, and the events that change it."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.protocol.rolls import Need, Picks, Refused, Settings, Setup, SheetItem, Story

FORMAT_VERSION = 2


class Named(TypedDict):
    id: str
    name: str


class Entry(Setup, Story):
    """A roll, as the log keeps it. `place` orders the log, since a device's clock can be wrong.

    Two rolls with one `attempt` are the same try at the same obstacle. At a shared table, one
    has the `player` whose device made it, or may be `private` to the game master.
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


class Mark(TypedDict):
    """What a roll or an edit did to an item: it moved the value `by` so much, or set it `to`.

    With neither, it only keeps a recalled roll from having its effect a second time.
    """

    cause: str
    stands: bool
    by: NotRequired[int]
    to: NotRequired[int]


class KeptItem(SheetItem):
    """Its present value is `value`, and then each of its `marks` that stands."""

    marks: list[Mark]
    removed: bool


class KeptCharacter(Named):
    """One that is `removed` stays for as long as that can be undone."""

    game: str
    items: list[KeptItem]
    removed: bool


class Secret(TypedDict):
    """None is for a value that is named after the roll."""

    value: int | None


class Preparation(Setup):
    """A check as the user has prepared it.

    `settings` were set by hand, and `picks` outrank them. A pick is found by its id or else by its
    name, so it fits any character.
    """

    picks: Picks
    rival: str | None
    obstacle: str
    secret: Secret | None


class KeptSetup(Preparation):
    """`rulings` came with a link. `name` came with a saved roll, and goes with the next change.

    `changed` is the revision of the last change to its dice.
    """

    rulings: Settings
    label: str
    name: str
    changed: int


class Saved(Preparation, Named):
    who: str | None


class GameTable(TypedDict):
    """How this campaign plays one game. `changed` is the revision when its roller last did.

    Until it is known whether the game is `played`, only the home games are shown.
    """

    roller: str | None
    rulings: Settings
    gauge: int | None
    changed: int
    played: NotRequired[bool]


class HouseRule(TypedDict):
    """`text` is as last typed, and `working` the last text that was a valid rule."""

    id: str
    text: str
    working: str | None
    removed: bool


class Tray(TypedDict):
    """A check's latest roll. It is open while it has a `need`, of which some faces may be `typed`.

    An open roll may go on from a logged one, which it `amends`.
    """

    entry: Entry
    need: Need | None
    typed: list[int]
    amends: Entry | None
    changed: int


class Waiting(TypedDict):
    """A roll that gets its verdict when its secret is revealed."""

    entry: Entry
    secret: Secret


class Bar(TypedDict):
    """Stops another try like a logged one, while that `stands` and this is not `lifted`."""

    attempt: str
    stands: bool
    lifted: bool


class Head(TypedDict):
    """`origin` is equal in all copies of a campaign, and `clock` has the revision at which each
    device last wrote, which tells an older copy from one that went its own way.

    `places` counts the log's places, and `handled` has the latest commands' ids. While the game
    master is `screened`, their rolls are private.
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
    setup: KeptSetup


class GameChanged(TypedDict):
    type: Literal["game"]
    game: str
    table: GameTable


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
    waiting: Waiting | None


class BarLifted(TypedDict):
    type: Literal["lifted"]
    id: str
    lifted: bool


class CharacterAdded(TypedDict):
    type: Literal["character added"]
    character: KeptCharacter


class CharacterChanged(TypedDict):
    type: Literal["character"]
    character: str
    name: NotRequired[str]
    removed: NotRequired[bool]


class ItemAdded(TypedDict):
    type: Literal["item added"]
    character: str
    item: KeptItem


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


class Step(TypedDict):
    """Something that can be undone and redone, within its `scope`: a check, or the party.

    `done` and `undone` are revisions. `rolls` and `sheets` have the ids of the entries, and of the
    characters and items, that it concerns.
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


class StepChanged(TypedDict):
    type: Literal["step"]
    id: str
    step: Step | None


class HeadChanged(TypedDict):
    type: Literal["head"]
    name: NotRequired[str]
    places: NotRequired[int]
    pins: NotRequired[list[str]]
    deleted: NotRequired[bool]
    screened: NotRequired[bool]


class Handled(TypedDict):
    """Ends every command's events, and starts the next revision."""

    type: Literal["handled"]
    id: str
    device: str


class Said(TypedDict):
    """A word for whoever gave the command, perhaps with a step to `undo`."""

    type: Literal["said"]
    text: str
    problem: NotRequired[bool]
    undo: NotRequired[str]


class Went(TypedDict):
    """The command has led to this check."""

    type: Literal["went"]
    check: str


class Asked(TypedDict):
    """A request for a check, made at that `revision`, when the log had so many `places`."""

    check: str
    revision: int
    places: int


class DiePlea(TypedDict):
    type: Literal["pick"]
    check: str
    setting: str
    item: str


class ChangePlea(TypedDict):
    type: Literal["take"]
    check: str
    offer: str
    way: str


Plea = DiePlea | ChangePlea
"""What waits for the game master's leave: a bonus die, or a modifier after the roll."""


class PleaReply(TypedDict):
    """What the game master made of a plea."""

    revision: int
    text: str


class Answer(TypedDict):
    """What came of the command with this `ticket`, which was given this `id`."""

    ticket: str
    id: str
    said: list[Said]
    went: str | None
    refused: Refused | None


class KeptSeat(Named):
    """Another device at the table. One that is `watching` only shows it.

    It plays one of its `characters` in each game, and took the last one most lately.
    """

    watching: bool
    characters: list[str]
    setups: dict[str, KeptSetup]
    trays: dict[str, Tray]
    asked: Asked | None
    pleas: list[Plea]
    reply: PleaReply | None
    answer: Answer | None


class SeatChanged(TypedDict):
    type: Literal["seat"]
    id: str
    seat: KeptSeat | None


Event = (
    Reversible
    | SeatChanged
    | SetupChanged
    | GameChanged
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

    `games` is by game, `setups` and `trays` by check, and `waiting` and `bars` by entry.
    """

    head: Head
    characters: dict[str, KeptCharacter]
    saved: dict[str, Saved]
    rules: dict[str, HouseRule]
    games: dict[str, GameTable]
    setups: dict[str, KeptSetup]
    trays: dict[str, Tray]
    waiting: dict[str, Waiting]
    bars: dict[str, Bar]
    steps: dict[str, Step]
    seats: dict[str, KeptSeat]
