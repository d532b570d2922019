"""A chance over a range of one setting, or a grid of two."""

from oddsbones.errors import InputError
from oddsbones.lab.subject import Axis, Subject, find_axis, read_subject
from oddsbones.pace import Pace
from oddsbones.table import Json
from oddsbones.words import Figure, figure

MOST_CELLS = 10_000
SLICE_SECONDS = 0.08


def span(axis: Axis, asked: Json) -> range:
    low, high = asked["from"], asked["to"]
    if not axis.low <= low <= high <= axis.high:
        cause = (
            "must not end before it starts"
            if low > high
            else f"runs from {axis.low} to {axis.high}"
        )
        raise InputError(f"{axis.label} {cause}.", field=axis.name)
    return range(low, high + 1)


def cell(subject: Subject, turns: dict[str, int], measure: str) -> Figure | None:
    try:
        return figure(subject.chance(turns, measure))
    except InputError:  # These values make no valid check, which the chart shows as a gap.
        return None


def sweep(request: Json, pace: Pace) -> Json:
    """The cells from `start` on, row by row, for one slice of time. The page asks for the rest."""
    subject = read_subject(request["subject"], pace)
    axes = [find_axis(subject, asked["name"]) for asked in request["axes"]]
    if len({axis.name for axis in axes}) < len(axes):
        raise InputError("Choose two different settings to vary.", field="axis")
    spans = [span(axis, asked) for axis, asked in zip(axes, request["axes"], strict=True)]
    columns, rows = spans[0], spans[1] if len(spans) > 1 else range(1)
    size = len(columns) * len(rows)
    if size > MOST_CELLS:
        message = f"A sweep has at most {MOST_CELLS:,} cells, and this one has {size:,}."
        raise InputError(message, field="axis")
    names = [axis.name for axis in axes]
    cells: list[Figure | None] = []
    for index in range(request.get("start", 0), size):
        row, column = divmod(index, len(columns))
        turns = dict(zip(names, (columns[column], rows[row]), strict=False))
        cells.append(cell(subject, turns, request["measure"]))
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
