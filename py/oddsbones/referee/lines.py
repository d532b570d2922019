"""The referee of a line of notation."""

from contextlib import suppress

from oddsbones import notation
from oddsbones.errors import InputError
from oddsbones.notation import Line, Rolled, parse, roll_line
from oddsbones.pace import Pace, SlowError
from oddsbones.protocol.rolls import (
    Decision,
    Die,
    Group,
    Odds,
    Offer,
    Preview,
    Situation,
    Story,
    Trial,
    whole,
)
from oddsbones.referee import Judgement, Start
from oddsbones.referee.line_odds import odds_of, pass_chance
from oddsbones.referee.supply import OutOfDiceError, Supply, need_of
from oddsbones.words import numeral

MARKS = {"counted": "hit", "subtracted": "low"}
RESULTS = {None: ("plain", ""), True: ("good", "Success"), False: ("bad", "Failure")}


def read(situation: Situation) -> Line:
    return parse(str(situation["settings"]["text"]))


def die_of(faces: range) -> Die:
    return {"sides": len(faces), "low": faces.start}


def start(situation: Situation) -> Start:
    line = read(situation)
    return Start({"text": line.text}, line.label)


def preview(situation: Situation) -> Preview:
    line = read(situation)
    shown: Preview = {
        "summary": line.reading,
        "notes": list(line.hints),
        "dice": [need_of(die_of(faces), count) for count, faces in line.dice if count],
    }
    if line.command:
        shown["opens"] = {"check": line.command[0], "settings": dict(line.command[1])}
    return shown


def judge(situation: Situation, supply: Supply, decisions: list[Decision]) -> Judgement:
    line = read(situation)
    kinds: list[Die] = []

    def throw(count: int, faces: range) -> list[int]:
        kinds.append(die_of(faces))
        return supply.take(need_of(kinds[-1], count), step=False)

    story: Story = {
        "summary": line.reading,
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
        rolled = roll_line(line, throw)
    except OutOfDiceError as stop:
        story["groups"] = unread_groups(kinds, supply.used)
        return Judgement(story, {**stop.need, "prompt": "More dice." if supply.used else ""})
    tone, detail = RESULTS[rolled.passed]
    story["groups"] = [group_of(group) for group in rolled.groups]
    story["verdict"] = {
        "name": detail.lower() or "total",
        "degree": 0,
        "label": numeral(rolled.total),
        "detail": detail,
        "tone": tone,
        "passed": rolled.passed,
    }
    story["total"] = whole(rolled.total)
    story["reason"] = f"Needs {line.test.words}" if line.test else line.text[: line.end].strip()
    story["trial"] = trial_of(line, rolled)
    return Judgement(story, None)


def unread_groups(kinds: list[Die], throws: list[list[int]]) -> list[Group]:
    groups: list[Group] = []
    thrown = 0
    for die, throw in zip(kinds, throws, strict=False):
        places = list(range(thrown, thrown + len(throw)))
        marks = ["plain"] * len(throw)
        groups.append({**die, "label": "", "faces": throw, "marks": marks, "places": places})
        thrown += len(throw)
    return groups


def group_of(group: notation.Group) -> Group:
    return {
        **die_of(group.faces),
        "label": f"{group.text} {group.label}".strip(),
        "faces": [die.face for die in group.dice],
        "marks": [
            " ".join(MARKS.get(mark, mark) for mark in die.marks) or "plain" for die in group.dice
        ],
        "places": [die.index for die in group.dice],
    }


def trial_of(line: Line, rolled: Rolled) -> Trial | None:
    if line.test and rolled.groups:
        with suppress(InputError, SlowError):  # A roll never waits for costly odds.
            chance = pass_chance(line.test, odds_of(line, Pace()))
            return {"passed": bool(rolled.passed), "p": float(chance)}
    return None


def offers(situation: Situation, story: Story) -> list[Offer]:
    return []


def odds_from(situation: Situation, story: Story) -> Odds | None:
    return None
