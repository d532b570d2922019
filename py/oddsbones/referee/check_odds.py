"""The odds of a game's check, as the page draws them."""

from fractions import Fraction

from oddsbones import dice
from oddsbones.game import Check
from oddsbones.protocol.rolls import Odds, Prospect, Verdict, whole
from oddsbones.settings import Number
from oddsbones.words import exact, figure, percent


def verdict_of(check: Check, outcome: dice.Outcome) -> Verdict:
    verdict = check.verdicts[outcome.name]
    return {
        "name": outcome.name,
        "degree": whole(outcome.degree),
        "label": verdict.label,
        "detail": check.degree_line(outcome),
        "tone": verdict.tone,
        "passed": verdict.passed,
    }


def spread_of(check: Check, odds: dice.Odds, *, fractions: bool = False) -> Odds:
    """The chance to pass, and every outcome from worst to best.

    For a large pool, spelling out each outcome's fraction takes far longer than finding it.
    """
    ranks = {name: rank for rank, name in enumerate(check.verdicts)}
    outcomes = []
    passing = 0
    for outcome in sorted(odds.weights, key=lambda each: (ranks[each.name], each.degree)):
        weight = odds.weights[outcome]
        prospect: Prospect = {
            **verdict_of(check, outcome),
            "p": weight / odds.total,
            "text": percent(weight, odds.total),
            "exact": exact(Fraction(weight, odds.total)) if fractions else "",
        }
        passing += weight if prospect["passed"] else 0
        outcomes.append(prospect)
    return {"chance": figure(Fraction(passing, odds.total)), "outcomes": outcomes}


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


def changed_rulings(check: Check) -> list[str]:
    """The rulings that differ from their defaults, in words."""
    return [
        f"{setting.label}: {setting.describe(getattr(check, name))}"
        for name, setting in check.declared.items()
        if setting.ruling and getattr(check, name) != setting.default
    ]
