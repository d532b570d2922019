"""The values of one setting that come nearest to a wanted chance."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import islice
from unicodedata import normalize

from oddsbones.errors import InputError
from oddsbones.lab.subject import Axis, Subject, find_axis
from oddsbones.lab.subjects import read_subject
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Solution, SolveQuestion
from oddsbones.words import figure

PERCENTAGE = re.compile(r"\s*([0-9]{1,3}(?:[.,][0-9]{1,9})?)\s*%?\s*")
Point = tuple[int, Fraction]


def read_percentage(text: str) -> Fraction:
    match = PERCENTAGE.fullmatch(normalize("NFKC", text))
    chance = Fraction(match[1].replace(",", ".")) / 100 if match else 0
    if not 0 < chance <= 1:
        message = "The chance must be a percentage above 0 and up to 100, such as 65."
        raise InputError(message, field="target")
    return Fraction(chance)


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


def bracket(subject: Subject, axis: Axis, target: Fraction, pace: Pace) -> list[Point]:
    """Neighbours on either side of the target or, with none, the one nearest point."""
    values = range(axis.low, axis.high + 1)

    @cache
    def point(value: int) -> Point | None:
        pace.progress((value - values.start) / (values.stop - values.start))
        try:
            return value, subject.chance({axis.name: value})
        except InputError:  # No valid check has this value.
            return None

    def across(value: int) -> bool:
        found = point(value)
        return not found or (found[1] >= target) != (points[0][1] >= target)

    points = list(islice(filter(None, map(point, values)), 1))
    if not points:
        raise InputError(f"No value of {axis.label} makes a valid check.", field=axis.name)
    crossing = first_true(across, points[0][0], axis.high)
    if crossing is not None and (before := point(crossing - 1)) and (after := point(crossing)):
        return [before, after]
    # A chance can rise and fall again between strides, so only every value can show a miss.
    for found in filter(None, map(point, range(points[0][0] + 1, values.stop))):
        points.append(found)
        if across(found[0]):
            return points[-2:]
    middle = sum(axis.usual) // 2
    nearest = (max if points[0][1] < target else min)(chance for _, chance in points)
    ties = [point for point in points if point[1] == nearest]
    return [min(ties, key=lambda point: abs(point[0] - middle))]


def solve(request: SolveQuestion, pace: Pace) -> Solution:
    """The target is a `percent`, or the chance of another check to `match`."""
    subject = read_subject(request["subject"], pace)
    axis = find_axis(subject, request.get("axis") or subject.difficulty)
    if match := request.get("match"):
        target = read_subject(match, pace).chance({})
    else:
        target = read_percentage(str(request["percent"]))
    points = bracket(subject, axis, target, pace)
    nearest = min(points, key=lambda point: abs(point[1] - target))
    miss = ""
    if len(points) == 1 and nearest[1] != target:
        ends = f"from {axis.describe(axis.low)} to {axis.describe(axis.high)}"
        verb = "reaches" if nearest[1] < target else "gets as low as"
        miss = f"No value {ends} {verb} {figure(target)['text']}. This is the nearest."
    return {
        "axis": axis.label,
        "target": figure(target),
        "miss": miss,
        "rows": [
            {
                "label": f"{axis.label} {axis.describe(value)}",
                "nearest": value == nearest[0],
                "setup": subject.setup({axis.name: value}),
                **figure(chance),
            }
            for value, chance in points
        ],
    }
