"""Several checks side by side."""

from itertools import combinations

from oddsbones.errors import InputError
from oddsbones.lab.subjects import read_subject
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Column, CompareQuestion, Comparison, Duel
from oddsbones.protocol.rolls import LINE, Setup

MOST_PINS = 6


def compare(request: CompareQuestion, pace: Pace) -> Comparison:
    pins = request["pins"]
    if len(pins) > MOST_PINS:
        raise InputError(f"At most {MOST_PINS} checks can be compared.", field="pins")
    lines = [(index, pin) for index, pin in enumerate(pins) if pin["check"] == LINE]
    columns = [column(pin, pace) for pin in pins]
    duels: list[Duel] = []
    for (first, one), (second, other) in combinations(lines, 2):
        from oddsbones.lab.line_subject import duel

        if "refusal" not in columns[first] | columns[second]:
            beats, ties, loses = duel(one, other, pace)
            duels.append(
                {"first": first, "second": second, "beats": beats, "ties": ties, "loses": loses}
            )
    return {"columns": columns, "duels": duels}


def column(pin: Setup, pace: Pace) -> Column:
    try:
        return read_subject(pin, pace).column()
    except InputError as error:  # One bad pin leaves the others to be compared.
        return {"summary": "", "notes": [], "refusal": str(error)}
