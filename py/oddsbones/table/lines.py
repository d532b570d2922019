"""A line of notation on the page: how it reads, and its roll."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from oddsbones.errors import InputError
from oddsbones.notation import Group, Line, Rolled, Test, parse, roll_line
from oddsbones.pace import Pace, SlowError
from oddsbones.table import Json
from oddsbones.table.line_odds import aimed, odds_of, pass_chance, spread
from oddsbones.words import numeral

MARKS = {"counted": "hit", "subtracted": "low"}


class _OutOfDiceError(Exception):
    def __init__(self, count: int, faces: range) -> None:
        self.need = {"count": count, "sides": len(faces), "low": faces.start}


class Supply:
    """Gives the roller the known throws in order, and then dice from the page's `spare` stock.

    The stock saves a round trip for each wave of explosions. It is keyed by "low:sides".
    """

    def __init__(self, known: list[list[int]], spare: dict[str, list[int]]) -> None:
        self.known = known
        self.spare = spare
        self.used: list[tuple[range, list[int]]] = []

    def __call__(self, count: int, faces: range) -> Sequence[int]:
        if len(self.used) < len(self.known):
            throw = self.known[len(self.used)]
        else:
            stock = self.spare.get(f"{faces.start}:{len(faces)}", [])
            if len(stock) < count:
                raise _OutOfDiceError(count, faces)
            throw = stock[:count]
            del stock[:count]
        if len(throw) != count or not all(face in faces for face in throw):
            raise InputError(f"throws: throw {len(self.used) + 1} does not fit.", field="throws")
        self.used.append((faces, throw))
        return throw


def preview(request: Json, pace: Pace) -> Json:
    line = parse(request["settings"]["text"])
    return {
        "summary": line.reading,
        "notes": line.hints,
        "dice": [{"count": n, "sides": len(faces), "low": faces.start} for n, faces in line.dice],
        "attempt": None,
        "command": line.command and {"check": line.command[0], "settings": line.command[1]},
    }


def step(request: Json, pace: Pace) -> Json:
    line = parse(request["settings"]["text"])
    supply = Supply(request["throws"], request.get("spare", {}))
    try:
        result = finished(line, roll_line(line, supply), pace)
    except _OutOfDiceError as stop:
        groups = unread_groups(supply.used)
        result = {"groups": groups, "need": stop.need | {"prompt": "More dice." if groups else ""}}
    return {
        "settings": {"text": line.text},
        "rulings": {},
        "summary": line.reading,
        "label": line.label,
        "throws": [throw for _, throw in supply.used],
        "payments": [],
        "attempt": None,
        "notes": [],
        "changes": [],
        "retry": None,
    } | result


def unread_groups(throws: list[tuple[range, list[int]]]) -> list[Json]:
    groups = []
    thrown = 0
    for faces, throw in throws:
        places = list(range(thrown, thrown + len(throw)))
        die = {"sides": len(faces), "low": faces.start}
        marks = ["plain"] * len(throw)
        groups.append({"label": "", **die, "faces": throw, "marks": marks, "places": places})
        thrown += len(throw)
    return groups


def group_entry(group: Group) -> Json:
    return {
        "label": f"{group.text} {group.label}".strip(),
        "sides": len(group.faces),
        "low": group.faces.start,
        "faces": [die.face for die in group.dice],
        "marks": [
            " ".join(MARKS.get(mark, mark) for mark in die.marks) or "plain" for die in group.dice
        ],
        "places": [die.index for die in group.dice],
    }


def finished(line: Line, rolled: Rolled, pace: Pace) -> Json:
    trial = None
    if line.test and rolled.groups:
        with suppress(InputError, SlowError):  # A roll never waits for costly odds.
            chance = pass_chance(line.test, odds_of(line, pace))
            trial = {"passed": rolled.passed, "p": float(chance)}
    tone, detail = {None: ("plain", ""), True: ("good", "Success"), False: ("bad", "Failure")}[
        rolled.passed
    ]
    return {
        "groups": [group_entry(group) for group in rolled.groups],
        "verdict": {
            "name": detail.lower() or "total",
            "degree": 0,
            "label": numeral(rolled.total),
            "detail": detail,
            "tone": tone,
            "passed": rolled.passed,
        },
        "total": rolled.total,
        "reason": f"Needs {line.test.words}" if line.test else line.text[: line.end].strip(),
        "trial": trial,
    }


def aim(request: Json, pace: Pace) -> Json:
    test = Test(request["relation"], request["total"])
    return {"text": aimed(parse(request["settings"]["text"]), test)}


OPERATIONS: dict[str, Callable[[Json, Pace], Json]] = {
    "preview": preview,
    "step": step,
    "aim": aim,
    "spread": lambda request, pace: spread(parse(request["settings"]["text"]), pace),
}
