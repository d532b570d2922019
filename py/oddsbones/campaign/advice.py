"""Who in the party should try a check, and what rerolling some dice would do."""

from contextlib import suppress
from fractions import Fraction

from oddsbones.campaign.situations import attempt_of, bars_on, situation_for, situation_in
from oddsbones.campaign.state import kind_in, party_of, setup_of
from oddsbones.errors import InputError
from oddsbones.protocol.messages import Candidate, ChosenDice
from oddsbones.protocol.records import Campaign
from oddsbones.protocol.rolls import LINE
from oddsbones.referee import checks
from oddsbones.words import Figure, figure

UNKNOWN: Figure = {"p": 0, "text": "?", "exact": ""}


def rank(state: Campaign, check: str) -> list[Candidate]:
    """Best first. Against a secret there is an order, but no chance to show."""
    setup = setup_of(state, check)
    ranked: list[tuple[Fraction, Candidate]] = []
    for character in party_of(state, kind_in(state, check).game):
        situation = situation_for(state, setup, character)
        with suppress(InputError):  # One who cannot roll it is no candidate.
            merit, summary = checks.merit(situation)
            barred = bars_on(state, attempt_of(setup, character, checks.start(situation).approach))
            candidate: Candidate = {
                **(UNKNOWN if situation["hidden"] else figure(merit)),
                "id": character["id"],
                "name": character["name"],
                "detail": "Has tried this already" if barred else summary,
            }
            ranked.append((merit, candidate))
    return [candidate for _, candidate in sorted(ranked, key=lambda pair: -pair[0])]


def chance_with(state: Campaign, chosen: ChosenDice) -> Figure | None:
    tray = state["trays"].get(chosen["check"])
    entry = chosen.get("entry", tray["entry"] if tray else None)
    if entry is None or chosen["check"] == LINE:
        return None
    situation = situation_in(state, entry)
    return checks.chance_with(situation, entry, chosen["offer"], chosen["places"])
