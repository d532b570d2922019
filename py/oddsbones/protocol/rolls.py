"""A check before, during and after its roll."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.settings import Value
from oddsbones.words import Figure

LINE = "dice"
"""Stands where a check's id would, for a line of notation. Its one setting is `text`."""

Settings = dict[str, Value]
Stock = dict[str, list[int]]
"""Faces drawn by the page and not yet used, by "low:sides"."""
Chooser = Literal["player", "plea", "rival", "master"]
Whole = int | str
"""JavaScript rounds integers past 2**53, so those travel as text."""


def whole(number: int) -> Whole:
    return number if abs(number) < 2**53 else str(number)


class Setup(TypedDict):
    """With a `rule`, the check is the house rule that has this source."""

    check: str
    settings: Settings
    rule: NotRequired[str]


class SheetItem(TypedDict):
    id: str
    kind: str
    name: str
    value: int
    group: str


Picks = dict[str, list[SheetItem]]
"""The items that fill each setting."""


class Situation(Setup):
    """All that a verdict depends on, apart from the dice and the decisions after them.

    `settings` has the rulings too. `items` is the roller's sheet as it is now, with all that this
    roll has cost so far, or None with no character. `picks` are as they were before the roll,
    and so is the sheet `before`, which is given once the roll has changed anything. `foes` says
    which sides are foes. A roll for `order` has a total, and no verdict or offers.
    """

    picks: Picks
    items: list[SheetItem] | None
    rival: list[SheetItem] | None
    rivalName: NotRequired[str]
    before: NotRequired[list[SheetItem]]
    foes: NotRequired[list[Literal["roller", "rival"]]]
    order: NotRequired[bool]
    hidden: bool


class DieData(TypedDict):
    """Its faces are the `sides` numbers from `low`. With `labels`, each shows its label instead.

    `look` is a game's own name for how the die is drawn.
    """

    sides: int
    low: int
    labels: NotRequired[list[str]]
    look: NotRequired[str]


class NeedData(DieData):
    """`label` is its caption. `sources` says where each of its dice comes from.

    With a `count` of 0, the roll waits for one of its offers to be taken.
    """

    count: int
    label: NotRequired[str]
    sources: NotRequired[list[str]]
    prompt: NotRequired[str]


class Group(DieData):
    """`places` gives each die's position among all the faces thrown."""

    label: str
    faces: list[int]
    marks: list[str]
    places: list[int]


class VerdictData(TypedDict):
    """`passed` is None for a plain total, and while the difficulty is hidden."""

    name: str
    degree: Whole
    label: str
    detail: str
    tone: str
    passed: bool | None


class OutcomeChance(VerdictData, Figure):
    """Its `exact` fraction is empty unless it was asked for."""


class VerdictChance(Figure):
    """The chance of a verdict, with all of its degrees."""

    name: str
    label: str


class NamedNumber(TypedDict):
    label: str
    text: str


class OddsData(TypedDict):
    """A rule that gives only totals has a `mean`, which says more than its chance to pass.

    So has one that only decides a cost, and its `meanLabel` names that. What is `expected`,
    such as the mean damage, stands beside the chance. Those of a rule's `best` play say so.
    """

    chance: Figure
    best: NotRequired[bool]
    mean: NotRequired[str]
    meanLabel: NotRequired[str]
    expected: NotRequired[NamedNumber]
    outcomes: list[OutcomeChance]
    verdicts: NotRequired[list[VerdictChance]]


class SheetChange(TypedDict):
    """Adds `by` to an item of the roller's or the rival's."""

    item: str
    by: int
    text: str


class Ruling(TypedDict):
    name: str
    value: Value


class WayData(TypedDict):
    """One way to take an offer. `changes` is its price, and a `ruling` becomes the table's.

    It has a `chance` of its own if the ways differ, and a `result` if no die is left to decide it.
    """

    id: str
    label: str
    changes: list[SheetChange]
    chance: NotRequired[Figure]
    result: NotRequired[str]
    ruling: NotRequired[Ruling]


class DiceChoice(TypedDict):
    """The dice that an offer may be taken on, by place. Its chance is for those `suggested`."""

    places: list[int]
    most: int
    suggested: NotRequired[list[int]]


class Offer(TypedDict):
    """Something that may be done about a roll once it is seen.

    It reads "`title` for `price`: `chance` `goal`. `text`", less the parts that it lacks. One that
    is `due` was planned, so going on with the check takes its first way. One that is `quiet` is
    there after most rolls and seldom wanted, so the page folds it away. One that is `owed`
    is a debt, and has a way with the id "waive". The chances of one that is `advised` come as
    `Advice`. A way with the id "no" declines, and needs no dice.

    At a shared table it is taken `by` the roller's player, the rival's, or the game master. A
    "plea" is the roller's with the game master's leave.
    """

    id: str
    by: Chooser
    ways: list[WayData]
    title: NotRequired[str]
    price: NotRequired[str]
    chance: NotRequired[Figure]
    goal: NotRequired[str]
    text: NotRequired[str]
    due: NotRequired[bool]
    quiet: NotRequired[bool]
    owed: NotRequired[bool]
    advised: NotRequired[bool]
    dice: NotRequired[DiceChoice]


class Advice(TypedDict):
    """The chance or the mean after each way of an offer, and after the best dice to pick."""

    ways: dict[str, Figure]
    suggested: list[int]
    chance: Figure | None


class Decision(TypedDict):
    """An offer that was taken `after` so many throws, on the dice at these `places`."""

    offer: str
    way: str
    after: int
    places: list[int]
    changes: list[SheetChange]


class Trial(TypedDict):
    """The first attempt's chance and result, for the test of luck."""

    p: float
    passed: bool


class Story(TypedDict):
    """What the dice came to, in the words that the log keeps."""

    summary: str
    throws: list[list[int]]
    groups: list[Group]
    decisions: list[Decision]
    verdict: VerdictData | None
    reason: str
    notes: list[str]
    changes: list[SheetChange]
    trial: Trial | None
    total: Whole | None


class Correction(TypedDict):
    text: str
    meaning: str


class DoubtData(TypedDict):
    text: str
    fixes: list[Correction]


class Refused(TypedDict):
    message: str
    field: str | None
    place: list[int] | None
    fixes: list[Correction]


class FaceMeaning(TypedDict):
    label: str
    tone: str


class NamedFigure(Figure):
    label: str


class FigureAt(Figure):
    value: int


class Spendable(TypedDict):
    """A check, and how much of each of its allowances the character holds."""

    label: str
    check: str
    settings: Settings
    amounts: dict[str, int]


class Preview(TypedDict):
    """`opens` is the game's check that a line of notation is a command for.

    It is `slow` if its odds would take a while, and are left to a patient request. `blanks` has the
    line that stands in for each one that is left empty.
    """

    summary: str
    notes: list[str]
    dice: list[NeedData]
    odds: NotRequired[OddsData]
    slow: NotRequired[bool]
    spendable: NotRequired[Spendable]
    faces: NotRequired[list[FaceMeaning]]
    cell: NotRequired[dict[str, int]]
    blanks: NotRequired[dict[str, str]]
    insights: NotRequired[list[NamedFigure]]
    bySecret: NotRequired[list[FigureAt]]
    doubts: NotRequired[list[DoubtData]]
    opens: NotRequired[Setup]
