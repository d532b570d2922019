"""A check before, during and after its roll."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.settings import Value
from oddsbones.words import Figure

LINE = "dice"
"""The check id of a line of notation. Its one setting is `text`."""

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

    `settings` includes the rulings. `items` is the roller's sheet after this roll's costs so far,
    or None with no character. `picks` are as they were before the roll. `before` is the sheet
    before the roll, given only once the roll has changed it. `foes` says which sides are foes. A
    roll for turn `order` has a total, and no verdict or offers.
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
    """The dice to throw next. `label` is their caption, and `sources` says where each is from.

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
    """`mean` is given for a rule that returns only totals, and for one that only decides a cost.

    `meanLabel` names that cost. `expected` is a figure to show beside the chance, such as the mean
    damage. `best` says that these are the odds of the best play.
    """

    chance: Figure
    best: NotRequired[bool]
    mean: NotRequired[str]
    meanLabel: NotRequired[str]
    expected: NotRequired[NamedNumber]
    outcomes: list[OutcomeChance]
    verdicts: NotRequired[list[VerdictChance]]


class SheetChange(TypedDict):
    """Adds `by` to an item of the roller's or the rival's. With `floor`, it stops at 0."""

    item: str
    by: int
    text: str
    floor: NotRequired[bool]


class Ruling(TypedDict):
    name: str
    value: Value


class WayData(TypedDict):
    """One option of an offer. `changes` is its price. Taking it sets the table's `ruling`, if any.

    `chance` is given if the options' chances differ, and `result` if no further die is thrown.
    Rolling on takes the `usual` way of an offer that is due.
    """

    id: str
    label: str
    changes: list[SheetChange]
    usual: NotRequired[bool]
    chance: NotRequired[Figure]
    result: NotRequired[str]
    ruling: NotRequired[Ruling]


class DiceChoice(TypedDict):
    """The places of the dice that an offer can be taken on, and the `most` that may be chosen.

    The offer's chance assumes the `suggested` ones.
    """

    places: list[int]
    most: int
    suggested: NotRequired[list[int]]


class Offer(TypedDict):
    """Something that may be done about a roll once it is seen.

    The page shows "`title` for `price`: `chance` `goal`. `text`", without any missing part. `due`:
    it was planned, so continuing the check takes its first way. `quiet`: it is often available and
    seldom wanted, so the page folds it away. `owed`: it is a debt, and has a way with the id
    "waive". `advised`: its chances come separately, as `Advice`. A way with the id "no" declines,
    and needs no dice.

    At a shared table, `by` says who takes it: the roller's player, the rival's, or the game master.
    "plea" means the roller's player, with the game master's approval.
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
    """An offer that was taken on the dice at these `places`. `after` counts the earlier throws."""

    offer: str
    way: str
    after: int
    places: list[int]
    changes: list[SheetChange]


class Trial(TypedDict):
    """The first attempt's chance and result, for the test of fairness."""

    p: float
    passed: bool


class Story(TypedDict):
    """A roll's dice, decisions and result, as the log keeps them."""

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
    """`place` is the start and the end of the fault in the text. The key is stored with a seat's
    answer, so it keeps its spelling."""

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
    """What a set-up shows before it is rolled.

    `opens` is the game's check that a line of notation stands for. `slow` means that the odds were
    left out, and need a `patient` request. `blanks` has the line that is used for each line setting
    that is left empty.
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
