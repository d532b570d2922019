"""The lab's questions about odds, and their answers."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.protocol.rolls import NamedFigure, Prospect, Setup, Whole
from oddsbones.words import Figure


class Series(TypedDict):
    p: list[float]
    text: list[str]


class Percentile(TypedDict):
    rank: int
    total: str


class Cut(TypedDict):
    depth: int
    text: str
    p: float


class Spread(TypedDict):
    """One bar for each total or, with very many, for each run of totals from `low` to `high`."""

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
    cut: Cut | None


class About(TypedDict):
    subject: Setup


class AxisView(TypedDict):
    name: str
    label: str
    low: int
    high: int
    usual: list[int]
    options: list[str]
    signed: bool


class Description(TypedDict):
    summary: str
    axes: list[AxisView]
    measures: dict[str, str]
    study: list[str]
    difficulty: str


class LocateQuestion(About):
    turns: dict[str, int]


Span = TypedDict("Span", {"name": str, "from": int, "to": int})


class SweepQuestion(About):
    axes: list[Span]
    measure: str
    start: NotRequired[int]


class SweptAxis(TypedDict):
    name: str
    label: str
    values: list[int]
    ticks: list[str]


class Sweep(TypedDict):
    size: int
    cells: list[Figure | None]
    axes: list[SweptAxis]


class SolveQuestion(About):
    """The target is a `percent`, or the chance of another check to `match`."""

    axis: NotRequired[str]
    percent: NotRequired[str]
    match: NotRequired[Setup | None]


class SolutionRow(NamedFigure):
    nearest: bool
    setup: Setup


class Solution(TypedDict):
    axis: str
    target: Figure
    miss: str
    rows: list[SolutionRow]


class CompareQuestion(TypedDict):
    pins: list[Setup]


class Column(TypedDict):
    summary: str
    notes: list[str]
    refusal: NotRequired[str]
    chance: NotRequired[Figure | None]
    outcomes: NotRequired[list[Prospect]]
    totals: NotRequired[Spread]


class Duel(TypedDict):
    first: int
    second: int
    beats: Figure
    ties: Figure
    loses: Figure


class Comparison(TypedDict):
    columns: list[Column]
    duels: list[Duel]


class Tally(TypedDict):
    """Either `counts` by face, or the `chances` of some checks and their `passes`."""

    counts: NotRequired[list[int]]
    chances: NotRequired[list[float]]
    passes: NotRequired[int]


class FairnessQuestion(TypedDict):
    tallies: list[Tally]


class Finding(TypedDict):
    expected: float
    pValue: float | None
    finding: Literal["few", "fair", "odd"]
    title: str
    words: str


class Findings(TypedDict):
    results: list[Finding]
