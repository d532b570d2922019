"""Several checks side by side."""

from itertools import combinations

from oddsbones.errors import InputError
from oddsbones.lab.subject import read_subject
from oddsbones.pace import Pace
from oddsbones.table import LINE, Json

MOST_PINS = 6


def compare(request: Json, pace: Pace) -> Json:
    pins = request["pins"]
    if len(pins) > MOST_PINS:
        raise InputError(f"At most {MOST_PINS} checks can be compared.", field="pins")
    lines = [(index, pin) for index, pin in enumerate(pins) if pin["check"] == LINE]
    columns = [column(pin, pace) for pin in pins]
    duels = []
    for (first, one), (second, other) in combinations(lines, 2):
        from oddsbones.lab.line_subject import duel

        if "refusal" not in columns[first] | columns[second]:
            chances = duel(one["settings"]["text"], other["settings"]["text"], pace)
            duels.append({"first": first, "second": second, **chances})
    return {"columns": columns, "duels": duels}


def column(pin: Json, pace: Pace) -> Json:
    try:
        return read_subject(pin, pace).column()
    except InputError as error:  # One bad pin leaves the others to be compared.
        return {"summary": "", "notes": [], "refusal": str(error)}
