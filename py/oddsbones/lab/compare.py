"""Several checks side by side."""

from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

from oddsbones.dice.distribution import Distribution
from oddsbones.errors import InputError
from oddsbones.games import find_check
from oddsbones.lab.check_subject import summary_of, terms_of
from oddsbones.lab.stages import Stages
from oddsbones.lab.subjects import read_subject
from oddsbones.lab.totals import duel, side_by_side
from oddsbones.pace import Pace
from oddsbones.protocol.lab import (
    Captions,
    Column,
    CompareQuestion,
    Comparison,
    HeadToHead,
    Pins,
    StudiedSetup,
)
from oddsbones.protocol.rolls import LINE, NamedFigure, OutcomeChance
from oddsbones.referee.statistics import deviation_of, mean_of
from oddsbones.words import figure

MOST_PINS = 6


def key_of(outcomes: Sequence[OutcomeChance]) -> list[NamedFigure]:
    """The chance of each outcome, summed over its degrees."""
    chances: dict[str, Fraction] = {}
    for outcome in outcomes:
        label = "Totals" if outcome["passed"] is None else outcome["label"]
        # Fraction() refuses text with very many digits, and Decimal does not.
        parts = (int(Decimal(part)) for part in outcome["exact"].split("/"))
        chances[label] = chances.get(label, 0) + Fraction(*parts)
    return [{"label": label, **figure(chance)} for label, chance in chances.items()]


def column_of(pin: StudiedSetup, pace: Pace) -> tuple[Column, Distribution | None]:
    try:
        subject = read_subject(pin, pace)
        column, odds = subject.column(), subject.totals
    except InputError as error:  # One bad pin leaves the others to be compared.
        return {"summary": caption(pin, pace), "notes": [], "refusal": str(error)}, None
    if odds is None:
        return {**column, "key": key_of(column["outcomes"])}, None
    return {**column, "mean": mean_of(odds), "deviation": deviation_of(odds)}, odds


def own_lines(pin: StudiedSetup, pins: Sequence[StudiedSetup]) -> list[str]:
    """Up to two lines of a pinned house rule that its other pinned versions do not all have."""

    def title(each: StudiedSetup) -> str:
        return find_check(each["check"], each["rule"]).title

    with suppress(InputError):
        versions = [
            e["rule"] for e in pins if "rule" in e and "rule" in pin and title(e) == title(pin)
        ]
        lines = [[line.strip() for line in text.splitlines()] for text in versions]
        own = map(str.strip, pin.get("rule", "").splitlines())
        return [line for line in own if line and any(line not in each for each in lines)][:2]
    return []


def compare(request: CompareQuestion, pace: Pace) -> Comparison:
    pins = request["pins"]
    if len(pins) > MOST_PINS:
        raise InputError(f"At most {MOST_PINS} checks can be compared.", field="pins")
    stages = Stages(pace)
    columns: list[Column] = []
    spreads: dict[int, Distribution] = {}
    for index, pin in enumerate(pins):
        stages.begin(index, len(pins) + 1)
        column, odds = column_of(pin, stages)
        columns.append({**column, "notes": [*column["notes"], *own_lines(pin, pins)]})
        if odds is not None:
            spreads[index] = odds
    stages.begin(len(pins), len(pins) + 1)
    duels: list[HeadToHead] = []
    for first, second in combinations(spreads, 2):
        beats, ties, loses = duel(spreads[first], spreads[second], stages)
        duels.append(
            {"first": first, "second": second, "beats": beats, "ties": ties, "loses": loses}
        )
    reading = request.get("reading", "atLeast")
    outcomes = [column.get("outcomes") for column in columns]
    return {
        "columns": columns,
        "totals": side_by_side(spreads, reading, stages) if spreads else None,
        "duels": duels,
        "alike": len(outcomes) > 1 and all(each and each == outcomes[0] for each in outcomes),
    }


def caption(pin: StudiedSetup, pace: Pace) -> str:
    if pin["check"] == LINE:
        return str(pin["settings"]["text"])
    try:
        return summary_of(terms_of(pin, pace))
    except InputError:
        return ""


def captions(request: Pins, pace: Pace) -> Captions:
    """Each set-up in the words of its screen."""
    return {"captions": [caption(pin, pace) for pin in request["pins"]]}
