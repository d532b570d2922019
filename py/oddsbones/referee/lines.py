"""The referee of a line of notation."""

from collections.abc import Sequence
from contextlib import suppress

from oddsbones import notation
from oddsbones.errors import InputError
from oddsbones.notation import Line, Rolled, parse, roll_line
from oddsbones.notation.tree import RELATIONS, Faces
from oddsbones.protocol.rolls import (
    Correction,
    Decision,
    DieData,
    DoubtData,
    Group,
    OddsData,
    Offer,
    Preview,
    Settings,
    Situation,
    Story,
    Trial,
    VerdictData,
    whole,
)
from oddsbones.referee import Judgement, Owed, Start
from oddsbones.referee.line_odds import pass_chance, quick_odds
from oddsbones.referee.supply import OutOfDiceError, Supply, need_of
from oddsbones.words import numeral

MARKS = {"counted": "hit", "subtracted": "low"}
RESULTS = {None: ("plain", ""), True: ("good", "Success"), False: ("bad", "Failure")}


def read(situation: Situation) -> Line:
    return parse(str(situation["settings"]["text"]))


def die_of(faces: Faces) -> DieData:
    if isinstance(faces, range):
        return {"sides": len(faces), "low": faces.start}
    return {"sides": len(faces), "low": 1, "labels": [numeral(face) for face in faces]}


def doubt_of(doubt: notation.Doubt) -> DoubtData:
    fixes: list[Correction] = [{"text": text, "meaning": meaning} for text, meaning in doubt.fixes]
    return {"text": doubt.text, "fixes": fixes}


def start(situation: Situation) -> Start:
    line = read(situation)
    return Start({"text": line.text}, line.label)


def preview(situation: Situation) -> Preview:
    line = read(situation)
    known = [term.dice for term in line.terms if term.dice.number and not term.sized]
    shown: Preview = {
        "summary": line.words,
        "notes": [],
        "doubts": [doubt_of(doubt) for doubt in line.doubts],
        "dice": [need_of(die_of(dice.faces), dice.number) for dice in known] * line.repeats,
    }
    if line.command:
        shown["opens"] = {"check": line.command[0], "settings": dict(line.command[1])}
    return shown


def judge(situation: Situation, supply: Supply, decisions: list[Decision]) -> Judgement:
    line = read(situation)
    kinds: list[DieData] = []

    def throw(count: int, faces: Faces) -> list[int]:
        kinds.append(die_of(faces))
        fallen = supply.take(need_of(kinds[-1], count), step=False)
        return fallen if isinstance(faces, range) else [faces[side - 1] for side in fallen]

    story: Story = {
        "summary": line.words,
        "throws": supply.used,
        "groups": [],
        "decisions": [],
        "verdict": None,
        "reason": "",
        "notes": [],
        "changes": [],
        "trial": None,
        "total": None,
    }
    try:
        rolled = roll_line(line, throw, custom=throw)
    except OutOfDiceError as stop:
        story["groups"] = unread_groups(kinds, supply.used)
        return Judgement(story, {**stop.need, "prompt": "More dice." if supply.used else ""})
    thrown = [face for faces in supply.used for face in faces]
    story["groups"] = [
        group_of(group, thrown, f"Roll {number}: " if rolled.repeats else "")
        for number, one in enumerate(rolled.rolls, 1)
        for group in one.groups
    ]
    story["notes"] = [doubt.text for doubt in line.doubts]
    story["reason"] = reason_of(line, rolled)
    if rolled.repeats:
        story["verdict"] = verdict_of_repeats(rolled.repeats)
    else:
        story["verdict"], story["trial"] = verdict_of(rolled), trial_of(line, rolled)
        # It is marked on the chart, which for an opposed test is of the margin.
        story["total"] = whole(rolled.total - (rolled.against or 0))
    return Judgement(story, None)


def verdict_of(rolled: Rolled) -> VerdictData:
    tone, detail = RESULTS[rolled.passed]
    return {
        "name": detail.lower() or "total",
        "degree": 0,
        "label": numeral(rolled.total),
        "detail": detail,
        "tone": tone,
        "passed": rolled.passed,
    }


def verdict_of_repeats(rolls: Sequence[Rolled]) -> VerdictData:
    """Separate rolls neither pass nor fail as one."""
    passes = sum(bool(rolled.passed) for rolled in rolls)
    return {
        "name": "totals",
        "degree": 0,
        "label": ", ".join(numeral(rolled.total) for rolled in rolls),
        "detail": "" if rolls[0].passed is None else f"{passes} of {len(rolls)} succeeded",
        "tone": "plain",
        "passed": None,
    }


def reason_of(line: Line, rolled: Rolled) -> str:
    if line.test is None:
        return line.text[: line.end].strip()
    if not line.opposed:
        return f"Needs {line.test.words}"
    totals = ", ".join(numeral(one.against or 0) for one in rolled.rolls)
    return f"Needs {RELATIONS[line.test.relation][1]} the opposing roll: {totals}"


def unread_groups(kinds: list[DieData], throws: list[list[int]]) -> list[Group]:
    groups: list[Group] = []
    thrown = 0
    for die, throw in zip(kinds, throws, strict=False):
        places = list(range(thrown, thrown + len(throw)))
        marks = ["plain"] * len(throw)
        groups.append({**die, "label": "", "faces": throw, "marks": marks, "places": places})
        thrown += len(throw)
    return groups


def group_of(group: notation.Group, thrown: list[int], prefix: str) -> Group:
    """The faces are those that were `thrown`: for a custom die, that is a position."""
    return {
        **die_of(group.custom or group.faces),
        "label": f"{prefix}{group.text} {group.label}".strip(),
        "faces": [thrown[die.index] for die in group.dice],
        "marks": [
            " ".join(MARKS.get(mark, mark) for mark in die.marks) or "plain" for die in group.dice
        ],
        "places": [die.index for die in group.dice],
    }


def trial_of(line: Line, rolled: Rolled) -> Trial | None:
    if line.test and rolled.groups:
        with suppress(InputError):  # A line with no odds can still be rolled.
            if odds := quick_odds(line):
                return {"passed": bool(rolled.passed), "p": float(pass_chance(line.test, odds))}
    return None


def reopened(situation: Situation, settings: Settings) -> Situation:
    return situation


def offers(situation: Situation, story: Story) -> list[Offer]:
    return []


def debts(situation: Situation, story: Story) -> list[Owed]:
    return []


def after_correction(situation: Situation, story: Story) -> list[Decision]:
    return []


def odds_from(situation: Situation, story: Story) -> OddsData | None:
    return None
