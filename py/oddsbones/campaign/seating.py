"""Each seat at a shared table has its own set-ups, trays and roller.

The code that decides commands ignores seats. It is given the campaign as one seat sees it
(`seen_from`), and its changes to a set-up or a tray are stored with that seat (`filed_under`).
"""

from oddsbones.campaign.state import finished_tray, game_state, present
from oddsbones.protocol.records import (
    Campaign,
    Event,
    SeatChanged,
    StoredCharacter,
    StoredSeat,
    Tray,
)


def played_at(state: Campaign, seat: StoredSeat) -> list[StoredCharacter]:
    return [character for who in seat["characters"] if (character := present(state, who))]


def seen_from(state: Campaign, seat: StoredSeat) -> Campaign:
    games = {
        game: stored | {"roller": None, "changed": 0} for game, stored in state["games"].items()
    }
    for character in played_at(state, seat):
        game = character["game"]
        games[game] = game_state(state, game) | {"roller": character["id"], "changed": 0}
    saved, waiting, debts = state["saved"].items(), state["waiting"].items(), state["debts"].items()
    return {
        **state,
        "games": games,
        "setups": seat["setups"],
        "trays": seat["trays"],
        "saved": {key: each for key, each in saved if each["who"] in seat["characters"]},
        "waiting": {key: each for key, each in waiting if not each["entry"].get("private")},
        "debts": {key: each for key, each in debts if not each["entry"].get("private")},
    }


def seat_changed(seat: StoredSeat) -> SeatChanged:
    return {"type": "seat", "id": seat["id"], "seat": seat}


def filed_under(state: Campaign, seat: StoredSeat, event: Event) -> list[Event]:
    match event["type"]:
        case "setup":
            setups = {**seat["setups"], event["setup"]["check"]: event["setup"]}
            return [seat_changed({**seat, "setups": setups})]
        case "tray":
            return [with_tray(state, seat, event["check"], event["tray"])]
        case "logged" if event["shown"]:
            check, tray = event["entry"]["check"], finished_tray(event["entry"])
            return [{**event, "shown": False}, with_tray(state, seat, check, tray)]
        case "game":
            masters = game_state(state, event["game"])
            stored = event["state"] | {"roller": masters["roller"], "changed": masters["changed"]}
            return [{**event, "state": stored}]
    return [event]


def with_tray(state: Campaign, seat: StoredSeat, check: str, tray: Tray | None) -> SeatChanged:
    """Also clears the seat's requests for approval in this check and, if the roll is finished, the
    game master's request for it."""
    trays = {key: each for key, each in seat["trays"].items() if key != check}
    if tray:
        trays[check] = {**tray, "changed": state["head"]["revision"] + 1}
    asked = seat["asked"]
    finished = tray["entry"]["place"] if tray and not tray["need"] else 0
    if asked and asked["check"] == check and finished > asked["places"]:
        asked = None
    requests = [request for request in seat["pleas"] if request["check"] != check]
    return seat_changed({**seat, "trays": trays, "asked": asked, "pleas": requests})
