"""Reads a set-up as a subject, and says what can be asked of it."""

from typing import cast

from oddsbones.lab.check_subject import CheckSubject, terms_of
from oddsbones.lab.subject import Subject, find_axis
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Description, LocateQuestion, StudiedSetup, SubjectQuestion
from oddsbones.protocol.rolls import LINE, Preview, Setup, Situation, whole
from oddsbones.referee import checks, referee_of


def read_subject(setup: StudiedSetup, pace: Pace) -> Subject:
    if setup["check"] == LINE:
        from oddsbones.lab.line_subject import LineSubject  # It brings in the parser.

        return LineSubject(str(setup["settings"]["text"]), pace)
    terms = terms_of(setup, pace)
    if terms.check.is_house:
        from oddsbones.lab.total_subject import TotalSubject, returns_totals

        if returns_totals(terms):
            return TotalSubject(terms)
    return CheckSubject(terms)


def preview(setup: Setup, pace: Pace) -> Preview:
    nobody: dict[str, object] = {"picks": {}, "items": None, "rival": None, "hidden": False}
    situation = cast(Situation, {**setup, **nobody})
    if "rule" in setup:
        return checks.patient_preview(situation, pace)
    return referee_of(setup["check"]).preview(situation)


def describe(request: SubjectQuestion, pace: Pace) -> Description:
    """What can be varied and measured."""
    subject = read_subject(request["subject"], pace)
    return {
        "summary": subject.summary(),
        "rulings": list(subject.rulings),
        "measure": subject.measure,
        "axes": [
            {
                "name": axis.name,
                "alias": axis.alias,
                "label": axis.label,
                "low": whole(axis.low),
                "high": whole(axis.high),
                "usual": [whole(end) for end in axis.usual],
                "options": list(axis.options),
                "signed": axis.signed,
                "target": axis.target,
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
    axis_values = request["axisValues"]
    return subject.setup(
        {name: find_axis(subject, name).read(axis_values[name]) for name in axis_values}
    )
