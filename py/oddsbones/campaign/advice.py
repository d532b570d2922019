"""Who in the party should try a check, and what taking an offer would do."""

from contextlib import suppress
from fractions import Fraction

from oddsbones.campaign.debts import open_debts
from oddsbones.campaign.owners import setup_asked_of
from oddsbones.campaign.retries import attempt_of, bars_on
from oddsbones.campaign.situations import situation_for, situation_in
from oddsbones.campaign.state import friends_of, kind_in
from oddsbones.errors import InputError
from oddsbones.pace import Pace
from oddsbones.protocol.messages import AdviceRequest, Candidate, ChosenDice
from oddsbones.protocol.records import Campaign
from oddsbones.protocol.rolls import LINE, Advice
from oddsbones.referee import checks
from oddsbones.words import Figure, figure

UNKNOWN: Figure = {"p": 0, "text": "?", "exact": ""}


def rank(state: Campaign, check: str) -> list[Candidate]:
    """Best first, and last any who may not roll. Against a secret there is no chance to show."""
    owing = {debt.record["who"] for debt in open_debts(state)}
    ranked: list[tuple[tuple[bool, Fraction], Candidate]] = []
    for character in friends_of(state, kind_in(state, check).game):
        setup = setup_asked_of(state, check, character)
        situation = situation_for(state, setup, character)
        with suppress(InputError):  # One who cannot roll it is no candidate.
            merit, detail = checks.merit(situation)
            shown = UNKNOWN if situation["hidden"] else figure(merit)
            if cost := checks.mean_cost(situation):
                merit, shown = -cost[0], {**UNKNOWN, "text": cost[1]}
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
