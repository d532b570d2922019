"""The lab's questions about odds, and their answers."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.protocol.rolls import DieData, NamedFigure, OutcomeChance, Setup, Trial, Whole
from oddsbones.words import Figure


class Series(TypedDict):
    p: list[float]
    text: list[str]


class Percentile(TypedDict):
    rank: int
    total: str


class Truncation(TypedDict):
    depth: int
    text: str
    p: float


class Spread(TypedDict):
    """One bar for each total or, if they are very many, for each range from `low` to `high`."""

    low: list[Whole]
    high: list[Whole]
    exactly: Series
    atLeast: Series
    atMost: Series
    passing: list[bool] | None
    test: str | None
    chance: Figure | None
    mean: str
    deviation: str
    percentiles: list[Percentile]
    cut: Truncation | None


class StudiedSetup(Setup):
    """`best` is true for the best play, and false for declining every offer. Without it, the odds
    are those that the check's screen shows."""

    best: NotRequired[bool]


class SubjectQuestion(TypedDict):
    subject: StudiedSetup


class AxisView(TypedDict):
    """`alias` is another name that links may use for it. A `target` does not affect the mean."""

    name: str
    alias: str
    label: str
    low: Whole
    high: Whole
    usual: list[Whole]
    options: list[str]
    signed: bool
    target: bool


class Description(TypedDict):
    """`rulings` are those that differ from their defaults. `measure` is the default one."""

    summary: str
    rulings: list[str]
    measure: str
    axes: list[AxisView]
    measures: dict[str, str]
    study: list[str]
    difficulty: str


class LocateQuestion(SubjectQuestion):
    axisValues: dict[str, Whole]


Span = TypedDict("Span", {"name": str, "from": Whole, "to": Whole})


class SweepQuestion(SubjectQuestion):
    axes: list[Span]
    measure: str
    start: NotRequired[int]


class Tick(TypedDict):
    """A point on an axis. For a choice, `value` is the index of the option."""

    value: Whole
    text: str


class SweptAxis(TypedDict):
    name: str
    label: str
    choice: bool
    ticks: list[Tick]


class SweptCell(Figure):
    """`brief` is for a small cell of a heat map. For a mean, `p` is that mean."""

    brief: str


class Sweep(TypedDict):
    """`gap` says why the first empty cell is empty."""

    size: int
    measure: str
    mean: bool
    cells: list[SweptCell | None]
    axes: list[SweptAxis]
    gap: str


class SolveQuestion(SubjectQuestion):
    """The target is a `percent`, a `mean`, or the result of the check to `match`.

    `around` is how many values the answer's curve has on each side of the solution.
    """

    axis: NotRequired[str]
    measure: NotRequired[str]
    percent: NotRequired[str]
    mean: NotRequired[str]
    match: NotRequired[StudiedSetup | None]
    around: NotRequired[int]


class SolutionRow(NamedFigure):
    nearest: bool
    setup: Setup


class CurvePoint(TypedDict):
    tick: Tick
    chance: Figure
    solves: bool


class Solution(TypedDict):
    axis: str
    measure: str
    mean: bool
    choice: bool
    target: Figure
    miss: str
    rows: list[SolutionRow]
    curve: list[CurvePoint]


Reading = Literal["atLeast", "exactly", "atMost"]


class Pins(TypedDict):
    pins: list[StudiedSetup]


class Captions(TypedDict):
    captions: list[str]


class CompareQuestion(Pins):
    reading: NotRequired[Reading]


class Column(TypedDict):
    """`key` lists the outcomes in order for a legend, each with its degrees summed."""

    summary: str
    notes: list[str]
    refusal: NotRequired[str]
    chance: NotRequired[Figure | None]
    outcomes: NotRequired[list[OutcomeChance]]
    key: NotRequired[list[NamedFigure]]
    mean: NotRequired[str]
    deviation: NotRequired[str]
    expected: NotRequired[NamedFigure]


class TotalRow(Tick):
    chances: list[Figure]


class Totals(TypedDict):
    """A row for each total, with a chance for each of the `columns` that have totals.

    The rows from `first` to `last` are likely enough to draw. Unless it is `complete`, the rows
    are a selection.
    """

    columns: list[int]
    rows: list[TotalRow]
    first: int
    last: int
    complete: bool


class HeadToHead(TypedDict):
    first: int
    second: int
    beats: Figure
    ties: Figure
    loses: Figure


class Comparison(TypedDict):
    """They are `alike` if all have the same odds."""

    columns: list[Column]
    totals: Totals | None
    duels: list[HeadToHead]
    alike: bool


class ThrownDice(DieData):
    faces: list[int]


class TalliedRoll(TypedDict):
    """As much of a log entry as the test of fairness reads."""

    who: str
    name: str
    source: str
    struck: str | None
    groups: list[ThrownDice]
    trial: Trial | None


class Tally(TypedDict):
    """One character's dice from one source: a `die` with its `counts` by face, or else checks.

    `trials` counts the checks by their chance to pass, which is text since it is a JSON key.
    """

    name: str
    source: str
    die: NotRequired[DieData]
    counts: NotRequired[list[int]]
    trials: NotRequired[dict[str, int]]
    passes: NotRequired[int]


class Tallies(TypedDict):
    tallies: dict[str, Tally]


class TallyQuestion(Tallies):
    """A log comes in parts, newest first. Each adds to the `tallies` of those before it."""

    rolls: list[TalliedRoll]


class Observed(TypedDict):
    label: str
    count: int
    expected: float


class Finding(TypedDict):
    """`pValue` is that of the test which `words` describes."""

    name: str
    source: str
    tested: str
    across: str
    seen: list[Observed]
    pValue: float | None
    finding: Literal["few", "fair", "odd"]
    title: str
    words: str


class Findings(TypedDict):
    results: list[Finding]
