"""A chance or a mean over a range of one setting, or a grid of two."""

from fractions import Fraction

from oddsbones.errors import InputError
from oddsbones.lab.stages import Stages
from oddsbones.lab.subject import MEAN, Axis, find_axis, mean_figure, measured, name_measure
from oddsbones.lab.subjects import read_subject
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Span, Sweep, SweepQuestion, SweptCell
from oddsbones.words import figure, nearest, numeral

MOST_CELLS = 10_000
SLICE_SECONDS = 0.08
# Reading the clock costs as much as a quick cell, so it is read only after a run of those.
QUICK_SECONDS, QUICK_RUN = 0.0005, 16


def span(axis: Axis, asked: Span) -> range:
    low, high = axis.read(asked["from"]), axis.read(asked["to"])
    if low > high:
        raise InputError(f"{axis.label} must not end before it starts.", field=axis.name)
    return range(low, high + 1)


def cell_of(chance: Fraction) -> SweptCell:
    """Only a certainty reads 0 or 100."""
    weight, total = chance.as_integer_ratio()
    rounded = (200 * weight + total) // (2 * total)
    nearly = {0: "<1", 100: ">99"} if 0 < weight < total else {}
    return {**figure(chance), "brief": nearly.get(rounded) or str(rounded)}


def mean_cell(mean: Fraction) -> SweptCell:
    brief = numeral(nearest(mean))
    if abs(mean) < 100:
        brief = f"{nearest(10 * mean) / 10:.1f}".replace("-", "−")
    return {**mean_figure(mean), "brief": brief}


def sweep(request: SweepQuestion, pace: Pace) -> Sweep:
    """The cells from `start` on, row by row.

    In the worker that answers taps it stops after one slice of time, and the page asks for the
    rest.
    """
    stages = Stages(pace)
    subject = read_subject(request["subject"], stages)
    axes = [find_axis(subject, asked["name"]) for asked in request["axes"]]
    if len(axes) not in (1, 2) or len({axis.name for axis in axes}) < len(axes):
        raise InputError("Choose one setting to vary, or two different ones.", field="axis")
    measure = name_measure(subject, request["measure"])
    spans = [span(axis, asked) for axis, asked in zip(axes, request["axes"], strict=True)]
    columns, rows = spans[0], spans[1] if len(spans) > 1 else range(1)
    # In WebAssembly, len() overflows at 2**31.
    size = (columns.stop - columns.start) * (rows.stop - rows.start)
    if size > MOST_CELLS:
        message = f"A sweep has at most {MOST_CELLS:,} cells, and this one has {size:,}."
        raise InputError(message, field="axis")
    cells: list[SweptCell | None] = []
    gap, is_mean = "", request["measure"] == MEAN
    spelt: dict[tuple[int, int], SweptCell] = {}  # Many cells of a grid are equal, as at 0 and 1.
    start = due = request.get("start", 0)
    for index in range(start, size):
        if index == due:
            spent = pace.elapsed
            if cells and spent > SLICE_SECONDS and not pace.report:
                break
            stages.begin(index, size)
            due += QUICK_RUN if spent < QUICK_SECONDS * len(cells) else 1
        row, column = divmod(index, len(columns))
        # A curve's one axis is both first and last, and takes the column.
        axis_values = {axes[-1].name: rows[row], axes[0].name: columns[column]}
        try:
            value = measured(subject, axis_values, request["measure"])
            if (ratio := value.as_integer_ratio()) not in spelt:
                spelt[ratio] = mean_cell(value) if is_mean else cell_of(value)
            cells.append(spelt[ratio])
        except InputError as error:
            cells.append(None)
            where = (f"{axis.label} {axis.describe(axis_values[axis.name])}" for axis in axes)
            gap = gap or f"At {', '.join(where)}: {error.plain or error}"
    return {
        "size": size,
        "measure": measure,
        "mean": is_mean,
        "cells": cells,
        "gap": gap,
        "axes": [
            {
                "name": axis.name,
                "label": axis.label,
                "choice": bool(axis.options),
                "ticks": [axis.tick(value) for value in values],
            }
            for axis, values in zip(axes, spans, strict=True)
        ],
    }
