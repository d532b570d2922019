"""Who in the party should try a check, and what taking an offer would do."""

from contextlib import suppress
from fractions import Fraction

from oddsbones.campaign.debts import open_debts
from oddsbones.campaign.owners import setup_asked_of
from oddsbones.campaign.retries import attempt_of, bars_on
from oddsbones.campaign.situations import situation_for, situation_in
from oddsbones.campaign.state import friends_of, info_in
from oddsbones.dice import Odds
from oddsbones.errors import InputError
from oddsbones.game.verdicts import TOTAL
from oddsbones.pace import Pace
from oddsbones.protocol.messages import AdviceRequest, Candidate, ChosenDice
from oddsbones.protocol.records import Campaign
from oddsbones.protocol.rolls import LINE, Advice, Situation
from oddsbones.referee import checks
from oddsbones.referee.check_odds import in_hundredths
from oddsbones.referee.previews import quick_odds
from oddsbones.words import Figure, figure

UNKNOWN: Figure = {"p": 0, "text": "?", "exact": ""}


def game_merit(situation: Situation) -> tuple[Fraction, Figure, str]:
    merit, detail = checks.merit(situation)
    if cost := checks.mean_cost(situation):
        return -cost[0], {**UNKNOWN, "text": cost[1]}, detail
    return merit, UNKNOWN if situation["hidden"] else figure(merit), detail


def house_merit(situation: Situation) -> tuple[Fraction, Figure, str]:
    """Ranks a rule of totals by its mean. Slow odds are skipped, since they would delay taps."""
    now, _ = checks.admitted(situation)
    check, odds = now.terms.check, quick_odds(now.terms)
    detail, checked = check.words.summary(now), check.rule.checked
    if not isinstance(odds, Odds):
        return Fraction(0), UNKNOWN, detail
    if all(outcome.name != TOTAL for outcome in odds.weights):
        chance = odds.chance(now.terms.passes)
        return chance, figure(chance), detail
    mean = Fraction(sum(each.degree * weight for each, weight in odds.weights.items()), odds.total)
    merit = -mean if checked and checked.aim == "low" else mean
    return merit, {**UNKNOWN, "text": in_hundredths(mean)}, detail


def rank(state: Campaign, check: str) -> list[Candidate]:
    """The party by chance, best first. Those who may not roll come last. A secret hides the
    chances."""
    owing = {debt.record["who"] for debt in open_debts(state)}
    ranked: list[tuple[tuple[bool, Fraction], Candidate]] = []
    for character in friends_of(state, info_in(state, check).game):
        setup = setup_asked_of(state, check, character)
        situation = situation_for(state, setup, character)
        with suppress(InputError):  # One who cannot roll it is no candidate.
            merit, shown, detail = (house_merit if "rule" in situation else game_merit)(situation)
            approach = checks.start(situation).approach
            barred = bars_on(state, attempt_of(check, character, setup["obstacle"], approach))
            held = (
                "Has tried this already"
                if barred
                else "Has a roll to settle" * (character["id"] in owing)
            )
            candidate: Candidate = {
                **shown,
                "id": character["id"],
                "name": character["name"],
                "detail": held or detail,
            }
            ranked.append(((bool(held), -merit), candidate))
    return [candidate for _, candidate in sorted(ranked, key=lambda pair: pair[0])]


def chance_with(state: Campaign, chosen: ChosenDice, pace: Pace) -> Figure | None:
    tray = state["trays"].get(chosen["check"])
    entry = chosen.get("entry", tray["entry"] if tray else None)
    if entry is None or chosen["check"] == LINE:
        return None
    situation = situation_in(state, entry)
    return checks.chance_with(situation, entry, chosen["offer"], chosen["places"], pace)


def advice_on(state: Campaign, request: AdviceRequest, pace: Pace) -> dict[str, Advice]:
    entry = request["entry"]
    return checks.advice(situation_in(state, entry), entry, request["offers"], pace)
