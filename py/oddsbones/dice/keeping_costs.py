"""What each method of `keeping` costs, from sizes alone."""

from collections.abc import Sequence
from math import log2, prod
from typing import NamedTuple

from oddsbones.dice.work import (
    HUGE,
    STATEMENT,
    Estimate,
    list_bytes,
    multisets,
    pass_seconds,
    product_seconds,
)

CALL = 6 * STATEMENT
# Neighbours with equal scores merge, and a count splits the values into at most five stretches.
COUNTED_CLASSES = 5


class FaceStats(NamedTuple):
    """How many values a pool has, how many classes they merge into, and the span of the scores."""

    values: float
    classes: float
    span: float
    score_length: float = 1


def plain_faces(values: float, span: float, counted: bool) -> FaceStats:
    if counted:
        return FaceStats(values, min(values, COUNTED_CLASSES), 2)
    return FaceStats(values, values, span)


def fair_highest_cost(sides: int, number: int, kept: int) -> Estimate:
    bits = number * log2(sides)
    each = product_seconds(kept * log2(3 * number / kept), bits) + pass_seconds(bits)
    seconds = sides * ((kept * (kept * 0.7 + 4) + 10) * each + product_seconds(bits, bits) / 3)
    return Estimate(seconds, list_bytes(2 * sides * (kept + 1), bits))


def kept_total_cost(
    numbers: Sequence[int], ranks: range, faces: FaceStats, bits: float
) -> Estimate:
    kept, groups = len(ranks), len(numbers)
    skipped = min(sum(numbers) - ranks.stop, ranks.start)
    weighing = groups * (CALL + product_seconds(bits, bits) / 3)
    setup = faces.values * (70 + 5 * groups) * STATEMENT + faces.classes * weighing
    faces_bytes = faces.values * (200 + 60 * groups) + faces.classes * 8 * faces.score_length
    if kept == 1 and not skipped:
        seconds = faces.classes * faces.score_length * 2 * pass_seconds(bits)
        return Estimate(setup + seconds, faces_bytes + list_bytes(faces.span, bits))
    one = max(faces.span, 1) * (bits + 8)
    whole = kept * one
    factor = (faces.score_length - 1) * bits + bits / sum(numbers)
    gain = CALL + product_seconds(whole / 4, factor) + 2 * pass_seconds(whole / 4)
    scaling = CALL + product_seconds(whole / 4, bits)
    if skipped:
        states = min(prod(min(n, skipped + kept) + 1 for n in numbers), HUGE)
        states = int(min(states, multisets(groups + 1, skipped + kept)))
        deals = min(sum(numbers), groups * (skipped + kept)) / 2 + groups
        dealing = product_seconds(whole / 4, factor * kept / 3 + sum(numbers) / 3)
        each = (
            states * deals * (dealing + 2 * pass_seconds(whole / 4) + 2 * CALL + weighing / groups)
        )
        held = states * (1 + 1_000 / whole)
    elif groups == 1:
        each, held = kept * (scaling + 2 * gain) + kept**2 / 2 * gain * 0.7, kept / 2
    else:
        terms = sum(min(number, kept - 1) for number in numbers)
        longest = min(max(numbers), kept / 2) * one / 3
        pair = CALL + product_seconds(whole / 5, longest)
        each = kept * (2 * gain + groups * scaling) + terms * (kept / 3 + 1) * pair
        held = 1.5 * kept
    unpacking = kept * faces.span * 4 * pass_seconds(bits)
    memory = faces_bytes + (held + 5) * whole / 7.5 + faces.classes * factor / 7.5
    return Estimate(setup + faces.classes * each + unpacking, memory)
