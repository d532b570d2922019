"""The commands that a campaign accepts. `campaign.commands` says who may send each."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.protocol.records import ApprovalRequest, Entry
from oddsbones.protocol.rolls import Settings, Stock
from oddsbones.settings import Value


class AtCheck(TypedDict):
    check: str


class AtGame(TypedDict):
    game: str


class AtCharacter(TypedDict):
    character: str


class OpenSetup(AtCheck):
    """Opens the set-up of a link. `picks` has the names of the items that fill each setting."""

    type: Literal["open"]
    settings: Settings
    picks: dict[str, list[str]]
    label: NotRequired[str]
    obstacle: NotRequired[str]


class SetSettings(AtCheck):
    type: Literal["set"]
    settings: Settings


class PickItem(AtCheck):
    type: Literal["pick"]
    setting: str
    item: str
    picked: bool


class ChooseRival(AtCheck):
    type: Literal["rival"]
    who: str | None


class Describe(AtCheck):
    """Sets the roll's label or obstacle. `typing` means that the text is not final."""

    type: Literal["describe"]
    label: NotRequired[str]
    obstacle: NotRequired[str]
    typing: NotRequired[bool]


class PressButton(TypedDict):
    """Edits the line of notation."""

    type: Literal["press"]
    button: str


class Aim(TypedDict):
    """Sets the target of the line of notation."""

    type: Literal["aim"]
    relation: Literal[">=", "<="]
    total: int | str


class ChooseRoller(AtGame):
    type: Literal["choose"]
    who: str | None


class SetRuling(AtGame):
    type: Literal["ruling"]
    name: str
    value: Value


class SetGauge(AtGame):
    type: Literal["gauge"]
    rung: int | None


class SetPlayed(AtGame):
    type: Literal["play"]
    played: bool


class Hide(AtCheck):
    type: Literal["hide"]
    later: bool


class Reveal(AtCheck):
    """Reveals a secret. `value` is used for the rolls whose secret had no value yet."""

    type: Literal["reveal"]
    value: int | None


class CorrectSecret(AtCheck):
    type: Literal["correct secret"]
    value: int


class CancelSecret(AtCheck):
    type: Literal["cancel secret"]


class AllowRetry(AtCheck):
    type: Literal["allow"]


class RollDice(AtCheck):
    """Starts a roll, or throws its next dice. With `own` (real dice), it waits for their faces."""

    type: Literal["roll"]
    own: bool


class RollParty(AtCheck):
    """Rolls for every character. With `order`, it is for turn order: foes roll too, and each roll
    has only a total."""

    type: Literal["roll party"]
    order: NotRequired[bool]


class ShowRoll(TypedDict):
    type: Literal["show"]
    entry: Entry


class EnterFaces(AtCheck):
    type: Literal["faces"]
    faces: list[int]


class EraseFace(AtCheck):
    type: Literal["erase"]


class CorrectDie(AtCheck):
    type: Literal["correct"]
    place: int
    face: int


class TakeOffer(AtCheck):
    type: Literal["take"]
    offer: str
    way: str
    places: list[int]


class Settle(TypedDict):
    type: Literal["settle"]
    debt: str
    offer: str
    way: str


class Abandon(AtCheck):
    type: Literal["abandon"]


class RollAgain(TypedDict):
    type: Literal["again"]
    entry: Entry
    own: bool


class Strike(TypedDict):
    """Undoes any roll of the log."""

    type: Literal["strike"]
    entry: Entry


class Undo(TypedDict):
    type: Literal["undo"]
    step: str


class Redo(TypedDict):
    type: Literal["redo"]
    step: str


class SaveSetup(AtCheck):
    """With `anyone`, the saved check has no owner, and takes its numbers from whoever rolls it.

    With `move`, only the settings that the character owns are saved.
    """

    type: Literal["save"]
    name: str
    replace: bool
    anyone: NotRequired[bool]
    move: NotRequired[bool]


class RollSaved(TypedDict):
    type: Literal["roll saved"]
    saved: str
    own: bool


class RemoveSaved(TypedDict):
    type: Literal["remove saved"]
    saved: str


class AddCharacter(AtGame):
    """The new character's id is the command's."""

    type: Literal["add character"]
    name: str
    foe: NotRequired[bool]


class AddShared(TypedDict):
    type: Literal["add shared"]
    text: str


class AddSamples(AtGame):
    type: Literal["add samples"]


class CopyCharacter(AtCharacter):
    type: Literal["copy character"]


class RenameCharacter(AtCharacter):
    type: Literal["rename character"]
    name: str


class SetFoe(AtCharacter):
    type: Literal["foe"]
    foe: bool


class RemoveCharacter(AtCharacter):
    type: Literal["remove character"]


class AddItem(AtCharacter):
    type: Literal["add item"]
    kind: str
    group: str
    name: str


class RenameItem(AtCharacter):
    type: Literal["rename item"]
    item: str
    name: str


class RegroupItem(AtCharacter):
    type: Literal["regroup item"]
    item: str
    group: str


class SetItem(AtCharacter):
    """`screen` is the id of the check whose screen made the change, and can undo it.

    With `stepped`, the value came from a tap on + or −, and was not typed.
    """

    type: Literal["set item"]
    item: str
    value: int
    stepped: NotRequired[bool]
    screen: NotRequired[str]


class RemoveItem(AtCharacter):
    type: Literal["remove item"]
    item: str


class AddRule(TypedDict):
    """Adds a house rule. Unless `copy` is set, an existing rule with this text is used instead.

    `before` and `after` are the sources of the other rules of its game, in the order of its tabs.
    `versions` is what to do if the game has a rule of that title with another text: keep both (the
    default), replace that rule, or refuse so that the user can be asked.
    """

    type: Literal["add rule"]
    text: str
    copy: bool
    before: NotRequired[list[str]]
    after: NotRequired[list[str]]
    versions: NotRequired[Literal["keep", "replace", "ask"]]


class AddTable(TypedDict):
    """A random table, as a list with one entry on each line. It is kept as a house rule."""

    type: Literal["add table"]
    name: str
    text: str


class WriteRule(AtCheck):
    type: Literal["write rule"]
    text: str


class RemoveRule(AtCheck):
    type: Literal["remove rule"]


class RestoreRule(AtCheck):
    type: Literal["restore rule"]


class SetPins(TypedDict):
    type: Literal["pins"]
    pins: list[str]


class RenameCampaign(TypedDict):
    type: Literal["rename campaign"]
    name: str


class DeleteCampaign(TypedDict):
    type: Literal["delete campaign"]
    deleted: bool


class AtSeat(TypedDict):
    seat: str


class Admit(AtSeat):
    type: Literal["admit"]
    name: str
    watching: bool


class Unseat(AtSeat):
    type: Literal["unseat"]


class ClearTable(TypedDict):
    type: Literal["clear table"]


class AssignCharacter(AtSeat):
    """Gives a seat a character, in place of any that it has in that game. None takes all of its
    characters away. A player can do this only for their own seat."""

    type: Literal["cast"]
    who: str | None


class Ask(AtCheck):
    type: Literal["ask"]
    seats: list[str]


class Grant(AtSeat):
    type: Literal["grant"]
    plea: ApprovalRequest
    granted: bool


class StepIn(AtSeat):
    """The game master acts on a player's roll."""

    type: Literal["step in"]
    action: TakeOffer | AllowRetry | Abandon


class SetScreen(TypedDict):
    type: Literal["screen"]
    up: bool


class Disclose(TypedDict):
    type: Literal["disclose"]
    entry: Entry


Action = (
    OpenSetup
    | SetSettings
    | PickItem
    | ChooseRival
    | Describe
    | PressButton
    | Aim
    | ChooseRoller
    | SetRuling
    | SetGauge
    | SetPlayed
    | Hide
    | Reveal
    | CorrectSecret
    | CancelSecret
    | AllowRetry
    | RollDice
    | RollParty
    | ShowRoll
    | EnterFaces
    | EraseFace
    | CorrectDie
    | TakeOffer
    | Settle
    | Abandon
    | RollAgain
    | Strike
    | Undo
    | Redo
    | SaveSetup
    | RollSaved
    | RemoveSaved
    | AddCharacter
    | AddShared
    | AddSamples
    | CopyCharacter
    | RenameCharacter
    | SetFoe
    | RemoveCharacter
    | AddItem
    | RenameItem
    | RegroupItem
    | SetItem
    | RemoveItem
    | AddRule
    | AddTable
    | WriteRule
    | RemoveRule
    | RestoreRule
    | SetPins
    | RenameCampaign
    | DeleteCampaign
    | Admit
    | Unseat
    | ClearTable
    | AssignCharacter
    | Ask
    | Grant
    | StepIn
    | SetScreen
    | Disclose
)


class GuestTicket(TypedDict):
    """`id` is a player's device's own id for a command, and `after` that of its previous one."""

    id: str
    after: str


class Ticket(AtSeat, GuestTicket):
    """Marks a command as coming from the player at this seat."""


class SeenSetup(AtCheck):
    """The set-up that the `sender` had on screen. `stamp` is None before their first view."""

    sender: str
    stamp: int | None


class Command(TypedDict):
    """An action with its impure inputs: an id, the time, random faces, and the `revision` that its
    sender saw."""

    id: str
    time: int
    device: str
    revision: int
    dice: Stock
    action: Action
    ticket: NotRequired[Ticket]
    seen: NotRequired[SeenSetup]
