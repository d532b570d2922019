"""The values of one setting that come nearest to a wanted chance or mean."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from unicodedata import normalize

from oddsbones.errors import InputError
from oddsbones.lab.stages import Stages
from oddsbones.lab.subject import (
    MEAN,
    PASS,
    Axis,
    Subject,
    find_axis,
    mean_figure,
    measured,
    name_measure,
)
from oddsbones.lab.subjects import read_subject
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Solution, SolveQuestion
from oddsbones.words import figure

PERCENTAGE = re.compile(r"\s*([0-9]{1,3}(?:[.,][0-9]{1,9})?)\s*%?\s*")
AMOUNT = re.compile(r"\s*([-+]?(?:[0-9]{1,15}(?:[.,][0-9]{1,2}|\.[0-9]{3,9})?|\.[0-9]{1,9}))\s*")
MOST_TRIED = 2000
USUAL_TRIES = 8
Point = tuple[int, Fraction]


def read_percentage(text: str) -> Fraction:
    match = PERCENTAGE.fullmatch(normalize("NFKC", text))
    chance = Fraction(match[1].replace(",", ".")) / 100 if match else 0
    if not 0 < chance <= 1:
        message = "The chance must be a percentage above 0 and up to 100, such as 65."
        raise InputError(message, field="target")
    return Fraction(chance)


def read_mean(text: str) -> Fraction:
    """A comma before three digits could mark thousands or decimals, so it is refused."""
    match = AMOUNT.fullmatch(normalize("NFKC", text).replace("−", "-"))
    if not match:
        raise InputError("The mean must be a number, such as 7.5 or 1200.", field="target")
    return Fraction(match[1].replace(",", "."))


def wanted(request: SolveQuestion, subject: Subject, measure: str, pace: Pace) -> Fraction:
    if match := request.get("match"):
        other, alike = read_subject(match, pace), MEAN if measure == MEAN else PASS
        name_measure(other, alike)
        return measured(other, {}, alike)
    if measure != MEAN:
        return read_percentage(str(request["percent"]))
    typed = str(request.get("mean", "")).strip()
    return read_mean(typed) if typed else measured(subject, {}, MEAN)


def first_true(test: Callable[[int], bool], low: int, high: int) -> int | None:
    """A value above `low` that passes while the one before it fails.

    Strides double from the low end, where a line's odds are the cheapest to work out.
    """
    stride = 1
    while not test(far := min(low + stride, high)):
        if far == high:
            return None
        low, stride = far, 2 * stride
    while far - low > 1:
        middle = (low + far) // 2
        low, far = (low, middle) if test(middle) else (middle, far)
    return far


def values_to_try(axis: Axis) -> range:
    """The values to try one by one, since a chance can rise and fall between two strides."""
    if axis.high - axis.low < MOST_TRIED:
        return range(axis.low, axis.high + 1)
    low = max(axis.low, min((sum(axis.usual) - MOST_TRIED) // 2, axis.high - MOST_TRIED + 1))
    return range(low, low + MOST_TRIED)


class Search:
    """The chance at any value of one axis. Values that make no valid check have none."""

    def __init__(self, subject: Subject, axis: Axis, measure: str, pace: Stages) -> None:
        self.subject, self.axis, self.measure, self.pace = subject, axis, measure, pace
        self.chances: dict[int, Fraction | None] = {}
        self.refusal = ""
        self.figure = mean_figure if measure == MEAN else figure
        self.tried = range(axis.low, axis.high + 1)

    def point(self, value: int) -> Point | None:
        if value not in self.chances:
            # How many values it will take is not known, so the bar slows as it fills.
            self.pace.begin(len(self.chances), len(self.chances) + USUAL_TRIES)
            try:
                self.chances[value] = measured(self.subject, {self.axis.name: value}, self.measure)
            except InputError as error:
                self.chances[value], self.refusal = None, self.refusal or str(error)
        chance = self.chances[value]
        return None if chance is None else (value, chance)

    def points(self, values: range) -> Iterator[Point]:
        return filter(None, map(self.point, values))

    def bracket(self, target: Fraction) -> list[Point]:
        """Neighbours on either side of the target or, with none, the one nearest point."""
        axis = self.axis
        start = self.point(axis.low) or next(self.points(values_to_try(axis)), None)
        if not start:
            message = f"No value of {axis.label} gives odds. {self.refusal}"
            raise InputError(message, field=axis.name)

        def across(value: int) -> bool:
            found = self.point(value)
            return not found or (found[1] >= target) != (start[1] >= target)

        crossing = first_true(across, start[0], axis.high)
        pair = [] if crossing is None else list(self.points(range(crossing - 1, crossing + 1)))
        if len(pair) == 2:
            return pair
        if axis.steady and self.measure == PASS and crossing is None:
            return [self.nearest(list(filter(None, map(self.point, self.chances))), target)]
        self.tried = values_to_try(axis)
        seen: list[Point] = []
        for found in self.points(self.tried):
            if seen and (found[1] >= target) != (seen[-1][1] >= target):
                return [seen[-1], found]
            seen.append(found)
        return [self.nearest(seen or [start], target)]

    def nearest(self, points: list[Point], target: Fraction) -> Point:
        middle = sum(self.axis.usual) // 2
        return min(points, key=lambda point: (abs(point[1] - target), abs(point[0] - middle)))

    def miss(self, nearest: Fraction, target: Fraction) -> str:
        low, high = map(self.axis.describe, (self.tried.start, self.tried.stop - 1))
        none = "No option" if self.axis.options else f"No value from {low} to {high}"
        verb = "reaches" if nearest < target else "gets as low as"
        return f"{none} {verb} {self.figure(target)['text']}. This is the nearest."


def solve(request: SolveQuestion, pace: Pace) -> Solution:
    stages = Stages(pace)
    subject = read_subject(request["subject"], stages)
    measure = request.get("measure", PASS)
    heading = name_measure(subject, measure)
    usable = [name for name, each in subject.axes.items() if measure != MEAN or not each.target]
    usual = subject.difficulty if subject.difficulty in usable else next(iter(usable), "")
    axis = find_axis(subject, request.get("axis") or usual)
    target = wanted(request, subject, measure, stages)
    search = Search(subject, axis, measure, stages)
    points = search.bracket(target)
    nearest = min(points, key=lambda point: abs(point[1] - target))
    around = request.get("around", 0)
    curve = range(max(axis.low, points[0][0] - around), min(axis.high, points[-1][0] + around) + 1)
    return {
        "axis": axis.label,
        "measure": heading,
        "mean": measure == MEAN,
        "choice": bool(axis.options),
        "target": search.figure(target),
        "miss": "" if len(points) == 2 or nearest[1] == target else search.miss(nearest[1], target),
        "rows": [
            {
                "label": f"{axis.label}{':' if axis.options else ''} {axis.describe(value)}",
                "nearest": value == nearest[0],
                "setup": subject.setup({axis.name: value}),
                **search.figure(chance),
            }
            for value, chance in points
        ],
        "curve": [
            {
                "tick": axis.tick(value),
                "chance": search.figure(chance),
                "solves": value in dict(points),
            }
            for value, chance in search.points(curve)
        ],
    }
