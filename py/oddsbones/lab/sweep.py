"""A chance over a range of one setting, or a grid of two."""

import re

from oddsbones.errors import InputError
from oddsbones.lab.subject import PASS, Axis, Subject, find_axis
from oddsbones.lab.subjects import read_subject
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Span, Sweep, SweepQuestion
from oddsbones.words import Figure, figure

MOST_CELLS = 10_000
SLICE_SECONDS = 0.08
DEGREE = re.compile(r":-?[0-9]{1,9}$")


def span(axis: Axis, asked: Span) -> range:
    low, high = axis.read(asked["from"]), axis.read(asked["to"])
    if low > high:
        raise InputError(f"{axis.label} must not end before it starts.", field=axis.name)
    return range(low, high + 1)


def read_measure(subject: Subject, measure: str) -> str:
    """Any degree will do, since one that this check cannot reach may turn up elsewhere."""
    if measure != PASS and DEGREE.sub("", measure) not in subject.measures().keys() - {PASS}:
        raise InputError(f"This check has no outcome “{measure}” to chart.", field="measure")
    return measure


def cell(subject: Subject, turns: dict[str, int], measure: str) -> Figure | None:
    try:
        return figure(subject.chance(turns, measure))
    except InputError:  # These values make no valid check, which the chart shows as a gap.
        return None


def sweep(request: SweepQuestion, pace: Pace) -> Sweep:
    """The cells from `start` on, row by row, for one slice of time. The page asks for the rest."""
    subject = read_subject(request["subject"], pace)
    axes = [find_axis(subject, asked["name"]) for asked in request["axes"]]
    if len(axes) not in (1, 2) or len({axis.name for axis in axes}) < len(axes):
        raise InputError("Choose one setting to vary, or two different ones.", field="axis")
    measure = read_measure(subject, request["measure"])
    spans = [span(axis, asked) for axis, asked in zip(axes, request["axes"], strict=True)]
    columns, rows = spans[0], spans[1] if len(spans) > 1 else range(1)
    # In WebAssembly, len() overflows at 2**31.
    size = (columns.stop - columns.start) * (rows.stop - rows.start)
    if size > MOST_CELLS:
        message = f"A sweep has at most {MOST_CELLS:,} cells, and this one has {size:,}."
        raise InputError(message, field="axis")
    cells: list[Figure | None] = []
    for index in range(request.get("start", 0), size):
        row, column = divmod(index, len(columns))
        # A curve's one axis is both first and last, and takes the column.
        turns = {axes[-1].name: rows[row], axes[0].name: columns[column]}
        cells.append(cell(subject, turns, measure))
        if pace.elapsed > SLICE_SECONDS:
            break
    return {
        "size": size,
        "cells": cells,
        "axes": [
            {
                "name": axis.name,
                "label": axis.label,
                "values": list(values),
                "ticks": [axis.describe(value) for value in values],
            }
            for axis, values in zip(axes, spans, strict=True)
        ],
    }
