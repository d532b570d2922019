"""What a campaign stores, and the events that change it.

A stored key never changes its spelling. In these records, `place` is an entry's position in the
log, and `places` the last position used.
"""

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

    Two rolls with the same `attempt` are the same try at the same obstacle. At a shared table,
    `player` is the seat that rolled, and only the game master sees a `private` roll. A roll for
    turn `order` has only a total.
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
    """One change that a roll or an edit made to an item: it adds `by`, or sets the value `to`.

    It counts while `stands` is true, and Undo makes that false. A mark with neither `by` nor `to`
    only stops a roll that is reloaded from the log from changing the item twice. `folded` is the
    part of `by` that the item's `value` already includes. An edit's `place` is the log's last
    position when the edit was made. With `floor`, `by` takes the value no lower than 0.
    """

    cause: str
    stands: bool
    by: NotRequired[int]
    to: NotRequired[int]
    floor: NotRequired[bool]
    folded: NotRequired[int]
    place: NotRequired[int]


class StoredItem(SheetItem):
    """Its current value is `value` with each of the `marks` that `stands` applied in order.

    Old marks are merged into `value`. A roll after the log position `folded_after` that has no mark
    is already included in it.
    """

    marks: list[Mark]
    removed: bool
    folded_after: NotRequired[int]


class Values(TypedDict):
    """`settings` were set by hand, and `picks` override them. Any other has its starting value."""

    settings: Settings
    picks: Picks


class OwnSetup(Values):
    """A character's part of a set-up, and the name of the `move` that it came from, if any.

    `changed` is the revision of its last change.
    """

    move: str
    changed: int


class Initiative(TypedDict):
    """A character's total in her last roll for turn order. Rolls made together share a `batch`."""

    batch: str
    place: int
    total: int


class StoredCharacter(Named):
    """`setups` are by check. A `removed` character is kept whole while that can be undone.

    After that her name is kept for the log's filter, if she is `logged` (has a roll in the log).
    """

    game: str
    items: list[StoredItem]
    removed: bool
    setups: NotRequired[dict[str, OwnSetup]]
    logged: NotRequired[bool]
    foe: NotRequired[bool]
    initiative: NotRequired[Initiative]


class SecretData(TypedDict):
    """A hidden setting. Its `value` is None if the game master names it after the roll."""

    value: int | None


class PreparedCheck(Setup):
    """A check as the user has prepared it.

    `settings` were set by hand, and `picks` override them. A pick is looked up by its id or else by
    its name, so it works for any character.
    """

    picks: Picks
    rival: str | None
    obstacle: str
    secret: SecretData | None


class StoredSetup(PreparedCheck):
    """The values that the scene, the next roll and "No character" own in one check's set-up.

    `rulings` came with a link or an old roll, and `name` with a saved check. The next change clears
    both. `lent` values came in the same ways, or with the game master's request, and override the
    roller's own until a character is chosen. `naming` is the id of a failed roll whose obstacle is
    being typed. `changed` is the revision of the last change that affects the dice.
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
    """What a campaign stores for one game. `changed` is the revision when `roller` last changed.

    `gauge` is the rung that the table chose on the game's ladder. `played` says whether the game is
    in the menu. Without it, only the home games are.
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
    """The characters who moved with a rule when it last changed games. `places` is the log's last
    position at that time."""

    characters: list[str]
    places: int


class HouseRule(TypedDict):
    """`text` is as last typed, and `working` the last text that was a valid rule.

    `title`, `game` (a name) and `sheet` are copied from the working text, so that the rule can be
    listed, and its party shown, without checking it.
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
    """A check's latest roll. It is open while it has a `need`: the dice still to be thrown.

    `typed` has the faces entered for those so far. `amends` is the logged roll that an open one
    continues, as after a reroll.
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
    """A change that the roll in `entry` has yet to make to the sheet of the character `who`.

    `by` says whose player may settle it. The game master always may. `changed` is a revision.
    One that has `lapsed` could not be paid, and waits only for an Undo that would let it be.
    """

    entry: Entry
    who: str | None
    by: Chooser
    changed: int
    lapsed: NotRequired[bool]


class RetryBar(TypedDict):
    """Forbids a second try at a failed `attempt`.

    `stands` is false once that roll is undone or passes. `lifted` means that the game master has
    allowed another try.
    """

    attempt: str
    stands: bool
    lifted: bool


class Head(TypedDict):
    """The record for the campaign as a whole.

    `origin` is the same in all copies of a campaign. `clock` has the revision at which each device
    last wrote, which tells an older copy from one that has diverged. `handled` has the ids of the
    latest commands. While `screened` is set, the game master's rolls are private. `trails` is
    described in `campaign.stamps`. Before version 3 there was no `format`.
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
    """Writes a roll to the log, and updates its marks, its retry bar and any copy of it.

    With `shown`, it also goes into its check's tray. `recalled` means that it was reloaded from the
    log, so a mark that it lacks was merged into the value or overridden by an edit.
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
    """A house game was renamed, so the state under its old id is deleted."""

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
    """A character's game and items, replaced whole, as after a change to a house rule."""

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

    `done` and `undone` are revisions. `rolls` has the ids of the entries that it affects, and
    `sheets` those of the characters and items. An edit that was made on a `check`'s screen can be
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
    """A message for the command's sender, perhaps with a step to `undo` or a `debt` to settle."""

    type: Literal["said"]
    text: str
    problem: NotRequired[bool]
    undo: NotRequired[str]
    debt: NotRequired[bool]


class Went(TypedDict):
    """Tells the sender's page to open this check."""

    type: Literal["went"]
    check: str


class CheckRequest(TypedDict):
    """The game master's request for a roll, made at that `revision` and log position (`places`)."""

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
"""A player's request for the game master's approval: a bonus die, or a modifier after the roll."""


class MasterReply(TypedDict):
    """Tells a seat the answer to its request for approval, or that a `check` was rolled for it."""

    revision: int
    text: str
    check: NotRequired[str]


class Answer(TypedDict):
    """The result of a player's command. `ticket` is their id for it, and `id` the host's."""

    ticket: str
    id: str
    said: list[Said]
    went: str | None
    refused: Refused | None


class StoredSeat(Named):
    """A guest's device at the table. One that is `watching` only shows the table.

    It has at most one of its `characters` in each game, the latest last. `pleas` are its requests
    for approval. That key, like "plea" elsewhere, keeps its spelling since it is stored and sent
    between devices.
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
    """The whole state of play, without the log, so that its size does not grow with each roll.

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
