"""The odds of a check, before its roll."""

from fractions import Fraction

from oddsbones.dice import Odds
from oddsbones.game import Check
from oddsbones.settings import Number
from oddsbones.table import Json
from oddsbones.table.setup import Setup
from oddsbones.words import Figure, exact, figure, percent

UNKNOWN: Figure = {"p": 0, "text": "?", "exact": ""}


def spread_of(check: Check, odds: Odds, *, fractions: bool = False) -> Json:
    """The chance to pass, and every outcome from worst to best.

    For a large pool, spelling out each outcome's fraction takes far longer than finding it.
    """
    ordered, total = sorted(odds.weights.items()), odds.total
    outcomes = []
    passing = 0
    for name, verdict in check.verdicts.items():
        alike = {"name": name, "label": verdict.label, "tone": verdict.tone}
        passed = verdict.passed
        for outcome, weight in (pair for pair in ordered if pair[0].name == name):
            passing += weight if passed else 0
            entry = {
                **alike,
                "passed": passed,
                "degree": outcome.degree,
                "detail": check.degree_line(outcome),
                "p": weight / total,
                "text": percent(weight, total),
            }
            if fractions:
                entry["exact"] = exact(Fraction(weight, total))
            outcomes.append(entry)
    return {"chance": figure(Fraction(passing, total)), "outcomes": outcomes}


def chances_by_secret(check: Check) -> dict[int, Fraction]:
    """The chance to pass at every value of the hidden setting, until it stops changing."""
    assert check.secret
    setting = check.declared[check.secret.setting]
    assert isinstance(setting, Number)
    last = check.but({setting.name: setting.high}).chance()
    chances = {}
    for value in range(setting.low, setting.high + 1):
        chances[value] = check.but({setting.name: value}).chance()
        if chances[value] == last:
            break
    return chances


def preview(request: Json) -> Json:
    setup = Setup(request)
    check, scene = setup.check, setup.scene
    need = check.play([]).need
    shown = {
        "summary": check.setup_line(scene),
        "notes": [*check.notes(None), *setup.notes],
        "dice": [{"count": need.count, "sides": need.sides, "low": 1}] if need else [],
        "attempt": setup.attempt,
    }
    if scene.hidden:
        chances = chances_by_secret(check).items()
        return shown | {"bySecret": [{"value": value, **figure(p)} for value, p in chances]}
    return shown | {
        "odds": spread_of(check, check.odds()),
        "faces": [face._asdict() for face in check.faces()],
        "cell": dict(check.cell()),
        "insights": [{"label": label, **figure(chance)} for label, chance in check.insights(scene)],
    }


def rank(request: Json) -> Json:
    """One check's odds for each of several characters, best first.

    Against a secret there is no chance to show, so they are ranked over all its values.
    """
    setups = [Setup(candidate) for candidate in request["candidates"]]
    chances = [
        sum(chances_by_secret(setup.check).values(), Fraction())
        if setup.scene.hidden
        else setup.check.chance()
        for setup in setups
    ]
    best_first = sorted(range(len(setups)), key=lambda index: -chances[index])
    return {
        "rows": [
            {
                "index": index,
                "summary": setups[index].check.setup_line(setups[index].scene),
                "attempt": setups[index].attempt,
                **(UNKNOWN if setups[index].scene.hidden else figure(chances[index])),
            }
            for index in best_first
        ]
    }
