"""The odds of a check, before its roll."""

from fractions import Fraction

from oddsbones.dice import Odds, Outcome
from oddsbones.game import Check
from oddsbones.settings import Number
from oddsbones.table import Json
from oddsbones.table.setup import Setup
from oddsbones.words import figure


def verdict_of(check: Check, outcome: Outcome) -> Json:
    verdict = check.verdicts[outcome.name]
    return {
        "name": outcome.name,
        "degree": outcome.degree,
        "label": verdict.label,
        "detail": check.degree_line(outcome),
        "tone": verdict.tone,
        "passed": verdict.passed,
    }


def spread_of(check: Check, odds: Odds) -> Json:
    """The chance to pass, and every outcome from worst to best."""
    rank = {name: index for index, name in enumerate(check.verdicts)}
    ordered = sorted(odds.weights, key=lambda outcome: (rank[outcome.name], outcome.degree))
    return {
        "chance": figure(odds.chance(check.passes)),
        "outcomes": [
            verdict_of(check, outcome) | figure(Fraction(odds.weights[outcome], odds.total))
            for outcome in ordered
        ],
    }


def chances_by_secret(check: Check) -> list[Json]:
    """The chance to pass at every value of the hidden setting, up to the first with none."""
    assert check.secret
    setting = check.declared[check.secret.setting]
    assert isinstance(setting, Number)
    rows = []
    for value in range(setting.low, setting.high + 1):
        chance = check.but({setting.name: value}).chance()
        rows.append({"value": value, **figure(chance)})
        if not chance:
            break
    return rows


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
        return shown | {"bySecret": chances_by_secret(check)}
    return shown | {
        "odds": spread_of(check, check.odds()),
        "faces": [face._asdict() for face in check.faces()],
        "cell": dict(check.cell()),
        "insights": [{"label": label, **figure(chance)} for label, chance in check.insights(scene)],
    }


def rank(request: Json) -> Json:
    """One check's odds for each of several characters, best first."""
    setups = [Setup(candidate) for candidate in request["candidates"]]
    chances = [setup.check.chance() for setup in setups]
    best_first = sorted(range(len(setups)), key=lambda index: -chances[index])
    return {
        "rows": [
            {
                "index": index,
                "summary": setups[index].check.setup_line(setups[index].scene),
                "attempt": setups[index].attempt,
                **figure(chances[index]),
            }
            for index in best_first
        ]
    }
