"""What the lab needs of the thing that it studies."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from oddsbones.dice.distribution import Distribution
from oddsbones.errors import InputError
from oddsbones.protocol.lab import Column, Tick
from oddsbones.protocol.rolls import Setup, whole
from oddsbones.referee.check_odds import in_hundredths
from oddsbones.words import Figure, exact, numeral, signed

PASS = "pass"
MEAN = ":mean"
"""No outcome's measure has this name, whatever a house rule calls the outcome."""
LARGEST_MEAN = 10**15
DEGREE = re.compile(r"(.*):(-?[0-9]{1,200})")
WHOLE = re.compile(r"-?[0-9]{1,2000}")


class Axis(NamedTuple):
    """Something to vary, by whole numbers. For a choice these index its `options`.

    Along a `steady` axis the chance is monotonic. `alias` is another name that links may use. A
    `target` does not affect the mean.
    """

    name: str
    label: str
    low: int
    high: int
    usual: tuple[int, int]
    options: Sequence[str] = ()
    signed: bool = False
    steady: bool = False
    alias: str = ""
    target: bool = False

    def read(self, value: object) -> int:
        if isinstance(value, str) and WHOLE.fullmatch(value):
            value = int(value)
        if type(value) is not int or not self.low <= value <= self.high:
            ends = f"from {numeral(self.low)} to {numeral(self.high)}"
            raise InputError(f"{self.label} takes whole numbers {ends}.", field=self.name)
        return value

    def describe(self, value: int) -> str:
        if self.options:
            return self.options[value]
        return signed(value) if self.signed else numeral(value)

    def tick(self, value: int) -> Tick:
        return {"value": whole(value), "text": self.describe(value)}


class Subject(Protocol):
    """`axis_values` has a value for some axes, by name. Only some subjects have `totals`."""

    axes: Mapping[str, Axis]
    totals: Distribution | None
    study: Sequence[str]
    difficulty: str
    measure: str
    rulings: Sequence[str]

    def summary(self) -> str: ...

    def measures(self) -> dict[str, str]:
        """The label of each chance or mean that can be charted."""

    def chance(self, axis_values: Mapping[str, int], measure: str = PASS) -> Fraction: ...

    def mean(self, axis_values: Mapping[str, int]) -> Fraction: ...

    def setup(self, axis_values: Mapping[str, int]) -> Setup:
        """The check and its settings at these values of the axes."""

    def column(self) -> Column:
        """Its column in a comparison."""


def measured(subject: Subject, axis_values: Mapping[str, int], measure: str) -> Fraction:
    if measure != MEAN:
        return subject.chance(axis_values, measure)
    if abs(mean := subject.mean(axis_values)) > LARGEST_MEAN:
        raise InputError("That mean is too large to chart.", field="measure")
    return mean


def mean_figure(mean: Fraction) -> Figure:
    return {"p": float(mean), "text": in_hundredths(mean), "exact": exact(mean)}


def find_axis(subject: Subject, name: str) -> Axis:
    if not subject.axes:
        raise InputError("This check has no setting to vary.", field="axis")
    if name not in subject.axes:
        raise InputError(f"This check has no setting “{name}” to vary.", field="axis")
    return subject.axes[name]


def name_measure(subject: Subject, measure: str) -> str:
    """A measure's heading. Any degree is accepted, since other settings may reach it."""
    if measure == PASS:
        return "Chance to pass"
    measures = subject.measures()
    label = measures.get(measure)
    if measure == MEAN:
        if not label:
            raise InputError("This check comes to no number, so it has no mean.", field="measure")
        return label
    if not label and (parts := DEGREE.fullmatch(measure)):
        known = {name.rpartition(":")[0] or name for name in measures if name != PASS}
        label = f"{parts[1]} {parts[2]}" if parts[1] in known else None
    if not label:
        raise InputError(f"This check has no outcome “{measure}” to chart.", field="measure")
    return f"Chance of “{label}”"
