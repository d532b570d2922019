"""The odds of a game's check, as the page draws them."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from textwrap import shorten
from typing import TYPE_CHECKING, cast

from oddsbones import dice
from oddsbones.errors import TooCostly
from oddsbones.game import Terms
from oddsbones.game.verdicts import TOTAL
from oddsbones.pace import Allowance
from oddsbones.protocol.rolls import (
    NamedNumber,
    OddsData,
    OutcomeChance,
    VerdictChance,
    VerdictData,
    whole,
)
from oddsbones.settings import Number
from oddsbones.words import exact, figure, nearest, numeral, percent

if TYPE_CHECKING:
    from oddsbones import rules

MOST_HEADLINE = 48


def within_allowance(terms: Terms) -> Terms:
    """For a house rule, terms whose odds raise `SlowError` after a short allowance of work."""
    return terms.watched(Allowance()) if terms.check.is_house else terms


def verdict_of(terms: Terms, outcome: dice.Outcome) -> VerdictData:
    verdict, total = terms.check.verdicts[outcome.name], outcome.name == TOTAL
    plain = total and terms.check.is_house
    if entry := plain and terms.check.entries.get(outcome.degree):
        # A long entry does not fit the headline, so that has only its first words.
        label = (
            entry
            if len(entry) <= MOST_HEADLINE
            else shorten(entry, MOST_HEADLINE // 2, placeholder="…")
        )
        detail = entry if label != entry else ""
        return {
            "name": TOTAL,
            "degree": outcome.degree,
            "label": label,
            "detail": detail,
            "tone": "plain",
            "passed": None,
        }
    return {
        "name": outcome.name,
        "degree": whole(outcome.degree),
        "label": numeral(outcome.degree) if plain else verdict.label,
        "detail": terms.check.words.detail(terms, outcome),
        "tone": "plain" if plain else verdict.tone,
        "passed": None if plain else verdict.passed,
    }


def spread_of(
    terms: Terms, odds: dice.Odds, *, fractions: bool = False, midway: bool = False
) -> OddsData:
    """The chance to pass, and every outcome from worst to best.

    For a large pool, spelling out each outcome's fraction takes far longer than finding it.
    """
    names = {outcome.name for outcome in odds.weights}
    ranks = {name: terms.check.standing(dice.Outcome(name)) for name in names}
    outcomes = []
    passing = 0
    for outcome in sorted(odds.weights, key=lambda each: (ranks[each.name], each.degree)):
        weight = odds.weights[outcome]
        prospect: OutcomeChance = {
            **verdict_of(terms, outcome),
            "p": weight / odds.total,
            "text": percent(weight, odds.total),
            "exact": exact(Fraction(weight, odds.total)) if fractions else "",
        }
        passing += 0 if prospect["passed"] is False else weight
        outcomes.append(prospect)
    spread: OddsData = {"chance": figure(Fraction(passing, odds.total)), "outcomes": outcomes}
    if len(names) < len(outcomes) and TOTAL not in names:
        spread["verdicts"] = verdict_chances(terms, odds)
    checked = terms.check.rule.checked if terms.best else None
    if checked and checked.has_choices:
        spread["best"] = True
        if checked.aim != "pass" and TOTAL not in names:
            spread["expected"] = mean_payoff(checked, odds)
    if not midway and (expected := expected_of(terms)):
        spread["expected"] = expected
    if terms.check.entries:
        spread["mean"], spread["meanLabel"] = str(len(outcomes)), "Entries"
    elif cost := terms.check.cost:
        spread["mean"], spread["meanLabel"] = mean_of(odds, cost.amount), cost.label
    elif all(each["passed"] is None or each["name"] == "unfinished" for each in outcomes):
        spread["mean"] = mean_of(odds, lambda outcome: outcome.degree)
    return spread


def verdict_chances(terms: Terms, odds: dice.Odds) -> list[VerdictChance]:
    weights: Counter[str] = Counter()
    for outcome, weight in odds.weights.items():
        weights[outcome.name] += weight
    return [
        {
            "name": name,
            "label": terms.check.verdicts[name].label,
            "p": weight / odds.total,
            "text": percent(weight, odds.total),
            "exact": "",
        }
        for name, weight in weights.items()
    ]


def mean_of(odds: dice.Odds, amount: Callable[[dice.Outcome], int]) -> str:
    return in_hundredths(
        Fraction(sum(amount(o) * weight for o, weight in odds.weights.items()), odds.total)
    )


def mean_payoff(checked: "rules.Rule", odds: dice.Odds) -> NamedNumber:
    ended = (outcome for outcome in odds.weights if outcome.name != "unfinished")
    mean = Fraction(sum(checked.payoff(each) * odds.weights[each] for each in ended)) / odds.total
    label = "Mean worth" if checked.aim == "worth" else "Mean degree"
    return {"label": label, "text": in_hundredths(-mean if checked.aim == "low" else mean)}


def expected_of(terms: Terms) -> NamedNumber | None:
    """The check's own mean, such as its damage, unless that would cost too much."""
    mean = terms.check.mean
    try:
        return mean and {"label": mean.label, "text": in_hundredths(mean.of(terms))}
    except TooCostly:
        return None


def in_hundredths(mean: Fraction) -> str:
    units, cents = divmod(nearest(abs(100 * mean)), 100)  # A float would round a huge mean.
    return f"{'−' if mean < 0 < units + cents else ''}{units:,}.{cents:02}"


def chances_by_secret(terms: Terms, name: str) -> dict[int, Fraction]:
    """The chance to pass at every value of the hidden setting, until it stops changing."""
    setting = cast(Number, terms.check.declared[name])
    last = terms.but({name: setting.high}).chance()
    chances = {}
    for value in range(setting.low, setting.high + 1):
        chances[value] = terms.but({name: value}).chance()
        if chances[value] == last:
            break
    return chances


def changed_rulings(terms: Terms) -> list[str]:
    """The rulings that differ from their defaults, in words."""
    return [
        f"{setting.label}: {setting.describe(terms.settings[name])}"
        for name, setting in terms.check.declared.items()
        if setting.ruling and terms.settings[name] != setting.default
    ]
