"""What the lab needs of the thing that it studies."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple, Protocol

from oddsbones.dice import Outcome
from oddsbones.errors import InputError
from oddsbones.game import Check
from oddsbones.games import find_check
from oddsbones.pace import Pace
from oddsbones.settings import Choice, Number, Value
from oddsbones.sheet import Scene
from oddsbones.table import LINE, Json
from oddsbones.table.preview import spread_of
from oddsbones.table.setup import changed_rulings
from oddsbones.words import numeral, signed

PASS = "pass"
MOST_DEGREE_OFFERED = 10


class Axis(NamedTuple):
    """Something to vary, by whole numbers. A choice counts through its `options`, from 0."""

    name: str
    label: str
    low: int
    high: int
    usual: tuple[int, int]
    options: Sequence[str] = ()
    signed: bool = False

    def read(self, value: object) -> int:
        if type(value) is not int or not self.low <= value <= self.high:
            ends = f"from {numeral(self.low)} to {numeral(self.high)}"
            raise InputError(f"{self.label} takes whole numbers {ends}.", field=self.name)
        return value

    def describe(self, value: int) -> str:
        if self.options:
            return self.options[value]
        return signed(value) if self.signed else numeral(value)


class Subject(Protocol):
    """`turns` gives a value to each of some axes, by name."""

    axes: Mapping[str, Axis]
    study: Sequence[str]
    difficulty: str

    def summary(self) -> str: ...

    def measures(self) -> dict[str, str]:
        """The label of each chance that can be charted."""

    def chance(self, turns: Mapping[str, int], measure: str = PASS) -> Fraction: ...

    def setup(self, turns: Mapping[str, int]) -> Json:
        """The check and settings that these turns come to."""

    def column(self) -> Json:
        """Its part in a comparison."""


class CheckSubject:
    def __init__(self, check: Check) -> None:
        self.check = check
        self.study: Sequence[str] = check.study
        self.difficulty = check.difficulty
        self.dials = {dial.name: cache(dial.settings) for dial in check.dials}
        self.choices: dict[str, list[Value]] = {}
        axes = [
            Axis(dial.name, dial.label, dial.low, dial.high, dial.usual) for dial in check.dials
        ]
        for name, setting in check.declared.items():
            if isinstance(setting, Number):
                ends = (setting.low, setting.high)
                axes.append(Axis(name, setting.label, *ends, setting.usual, (), setting.signed))
            elif isinstance(setting, Choice):
                self.choices[name] = list(setting.options)
                ends = (0, len(setting.options) - 1)
                axes.append(Axis(name, setting.label, *ends, ends, list(setting.options.values())))
        self.axes: Mapping[str, Axis] = {axis.name: axis for axis in axes}

    def summary(self) -> str:
        return self.check.setup_line(Scene())

    def measures(self) -> dict[str, str]:
        check = self.check
        measures = {PASS: "Chance to pass"}
        measures |= {name: verdict.label for name, verdict in check.verdicts.items()}
        for outcome in sorted(check.odds().weights):
            degree = check.degree_line(outcome)
            if degree and abs(outcome.degree) <= MOST_DEGREE_OFFERED:
                measures[f"{outcome.name}:{outcome.degree}"] = f"{measures[outcome.name]}, {degree}"
        return measures

    def turned(self, turns: Mapping[str, int]) -> Check:
        changes: dict[str, Value] = {}
        for name, value in turns.items():
            if name in self.dials:
                # A setting that is itself being varied outranks what a dial would make it.
                changes = {**self.dials[name](value), **changes}
            else:
                changes[name] = self.choices[name][value] if name in self.choices else value
        return self.check.but(changes)

    def chance(self, turns: Mapping[str, int], measure: str = PASS) -> Fraction:
        check = self.turned(turns)
        if measure == PASS:
            return check.chance()
        name, _, degree = measure.partition(":")
        if degree:
            return check.chance_of(Outcome(name, int(degree)))
        # The only way to pass, or to fail, can use the check's closed form.
        passed = check.verdicts[name].passed
        if sum(verdict.passed == passed for verdict in check.verdicts.values()) == 1:
            return check.chance() if passed else 1 - check.chance()
        return check.odds().chance(lambda outcome: outcome.name == name)

    def setup(self, turns: Mapping[str, int]) -> Json:
        return {"check": self.check.id, "settings": self.turned(turns).settings}

    def column(self) -> Json:
        spread = spread_of(self.check, self.check.odds(), fractions=True)
        return {"summary": self.summary(), "notes": changed_rulings(self.check), **spread}


def read_subject(setup: Json, pace: Pace) -> Subject:
    if setup["check"] == LINE:
        from oddsbones.lab.line_subject import LineSubject

        return LineSubject(setup["settings"]["text"], pace)
    return CheckSubject(find_check(setup["check"])(setup["settings"]))


def find_axis(subject: Subject, name: str) -> Axis:
    if name not in subject.axes:
        raise InputError(f"This check has no setting “{name}” to vary.", field="axis")
    return subject.axes[name]


def describe(request: Json, pace: Pace) -> Json:
    """What can be varied and measured."""
    subject = read_subject(request["subject"], pace)
    return {
        "summary": subject.summary(),
        "axes": [axis._asdict() for axis in subject.axes.values()],
        "measures": subject.measures(),
        "study": subject.study,
        "difficulty": subject.difficulty,
    }


def locate(request: Json, pace: Pace) -> Json:
    """The check behind one point of a chart."""
    subject = read_subject(request["subject"], pace)
    turns = request["turns"]
    return subject.setup({name: find_axis(subject, name).read(turns[name]) for name in turns})
