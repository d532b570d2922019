"""The page's requests, and Python's replies."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.protocol import lab
from oddsbones.protocol.catalogue import CheckData
from oddsbones.protocol.commands import AtCheck, Command
from oddsbones.protocol.records import Entry, Said
from oddsbones.protocol.rolls import Advice, NeedData, Preview, Settings, Setup, Spendable
from oddsbones.protocol.views import Seat, View
from oddsbones.words import Figure


class Nothing(TypedDict):
    pass


class StoredRow(TypedDict):
    """One stored record of a campaign. In a write, None removes it."""

    collection: str
    id: str
    record: object


class LogWrite(TypedDict):
    place: int
    entry: Entry | None


class LoadRequest(TypedDict):
    """`places` is the position of the last entry in the stored log."""

    campaign: str
    rows: list[StoredRow]
    places: int


class Loaded(TypedDict):
    """`rows` are the writes that set invalid records aside, and `faults` the reasons."""

    rows: list[StoredRow]
    faults: list[str]


class RunRequest(TypedDict):
    command: Command
    seat: Seat


class Effects(TypedDict):
    """What the page must store, in one transaction, and then show."""

    rows: list[StoredRow]
    log: list[LogWrite]
    said: list[Said]
    went: str | None
    view: View


class Shortage(TypedDict):
    """The command had too few faces, and must be sent again with more of these dice."""

    short: NeedData


class ViewRequest(TypedDict):
    seat: Seat


class SeatViewsRequest(TypedDict):
    """The `Seat` that each guest sent, by the seat's id. It has not been validated."""

    looks: dict[str, object]


class SeatViews(TypedDict):
    views: dict[str, View]


class Entries(TypedDict):
    entries: list[Entry]


class Candidate(Figure):
    id: str
    name: str
    detail: str


class Ranking(TypedDict):
    rows: list[Candidate]


class ChosenDice(AtCheck):
    """A player's device does not hold the campaign, so it sends the `entry` too."""

    entry: NotRequired[Entry]
    offer: str
    places: list[int]


class ChanceWith(TypedDict):
    """None if the offer is not available, or its chance is slow to compute."""

    chance: Figure | None


class AdviceRequest(TypedDict):
    entry: Entry
    offers: list[str]


class Advised(TypedDict):
    offers: dict[str, Advice]


class InvitationRequest(TypedDict):
    text: str


class Invitation(TypedDict):
    """A character in a link. `twin` is the id of a member of the party who has the same name."""

    game: str
    name: str
    items: int
    twin: str | None


class RuleText(TypedDict):
    id: str
    text: str


class TemplateView(TypedDict):
    title: str
    about: str
    text: str


class ImportStart(TypedDict):
    """A campaign's records without its log, which follows in parts."""

    version: int
    records: dict[str, object]


class ImportLog(TypedDict):
    entries: list[object]


class ImportedLog(TypedDict):
    entries: list[Entry]


class ImportEnd(TypedDict):
    """The stored head of each campaign that is here, by its id."""

    heads: dict[str, object]


class Imported(Loaded):
    """`twin` is the id of the campaign here that this is a copy of. `standing` compares the two."""

    name: str
    deleted: bool
    contents: list[str]
    preferences: Settings
    twin: str | None
    standing: Literal["new", "same", "older", "newer", "diverged"]


OPERATIONS: dict[str, tuple[object, object]] = {
    "ping": (Nothing, Nothing),
    "load": (LoadRequest, Loaded),
    "run": (RunRequest, Effects | Shortage),
    "view": (ViewRequest, View),
    "seat views": (SeatViewsRequest, SeatViews),
    "shared log": (Entries, Entries),
    "rank": (AtCheck, Ranking),
    "chance with": (ChosenDice, ChanceWith),
    "advise": (AdviceRequest, Advised),
    "best chance": (Spendable, Figure),
    "invitation": (InvitationRequest, Invitation),
    "read rule": (RuleText, CheckData),
    "templates": (Nothing, list[TemplateView]),
    "import start": (ImportStart, Nothing),
    "import log": (ImportLog, ImportedLog),
    "import end": (ImportEnd, Imported),
    "preview": (Setup, Preview),
    "spread": (Setup, lab.Spread),
    "describe": (lab.SubjectQuestion, lab.Description),
    "locate": (lab.LocateQuestion, Setup),
    "sweep": (lab.SweepQuestion, lab.Sweep),
    "solve": (lab.SolveQuestion, lab.Solution),
    "compare": (lab.CompareQuestion, lab.Comparison),
    "captions": (lab.Pins, lab.Captions),
    "tally": (lab.TallyQuestion, lab.Tallies),
    "fairness": (lab.Tallies, lab.Findings),
}
"""Each operation's request and reply."""
