"""Reads a set-up as a subject, and says what can be asked of it."""

from oddsbones.games import find_check
from oddsbones.lab.check_subject import CheckSubject
from oddsbones.lab.subject import Subject, find_axis
from oddsbones.pace import Pace
from oddsbones.protocol.lab import About, Description, LocateQuestion
from oddsbones.protocol.rolls import LINE, Preview, Setup
from oddsbones.referee import referee_of


def read_subject(setup: Setup, pace: Pace) -> Subject:
    if setup["check"] == LINE:
        from oddsbones.lab.line_subject import LineSubject  # It brings in the parser.

        return LineSubject(str(setup["settings"]["text"]), pace)
    return CheckSubject(find_check(setup["check"])(setup["settings"]))


def preview(setup: Setup, pace: Pace) -> Preview:
    referee = referee_of(setup["check"])
    return referee.preview({**setup, "picks": {}, "items": None, "rival": None, "hidden": False})


def describe(request: About, pace: Pace) -> Description:
    """What can be varied and measured."""
    subject = read_subject(request["subject"], pace)
    return {
        "summary": subject.summary(),
        "axes": [
            {
                "name": axis.name,
                "label": axis.label,
                "low": axis.low,
                "high": axis.high,
                "usual": list(axis.usual),
                "options": list(axis.options),
                "signed": axis.signed,
            }
            for axis in subject.axes.values()
        ],
        "measures": subject.measures(),
        "study": list(subject.study),
        "difficulty": subject.difficulty,
    }


def locate(request: LocateQuestion, pace: Pace) -> Setup:
    """The check behind one point of a chart."""
    subject = read_subject(request["subject"], pace)
    turns = request["turns"]
    return subject.setup({name: find_axis(subject, name).read(turns[name]) for name in turns})
