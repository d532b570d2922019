"""Each seat at a shared table has its own set-ups, trays and roller.

The rules of play know nothing of that. They are given the campaign as one seat has it, and what
they do to a set-up or a tray is then filed under that seat.
"""

from oddsbones.campaign.state import finished_tray, present, table_of
from oddsbones.protocol.records import (
    Campaign,
    Event,
    KeptCharacter,
    KeptSeat,
    SeatChanged,
    Tray,
)


def played_at(state: Campaign, seat: KeptSeat) -> list[KeptCharacter]:
    return [character for who in seat["characters"] if (character := present(state, who))]


def seen_from(state: Campaign, seat: KeptSeat) -> Campaign:
    games = {game: table | {"roller": None, "changed": 0} for game, table in state["games"].items()}
    for character in played_at(state, seat):
        game = character["game"]
        games[game] = table_of(state, game) | {"roller": character["id"], "changed": 0}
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


def seat_changed(seat: KeptSeat) -> SeatChanged:
    return {"type": "seat", "id": seat["id"], "seat": seat}


def filed_under(state: Campaign, seat: KeptSeat, event: Event) -> list[Event]:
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
            masters = table_of(state, event["game"])
            table = event["table"] | {"roller": masters["roller"], "changed": masters["changed"]}
            return [{**event, "table": table}]
    return [event]


def with_tray(state: Campaign, seat: KeptSeat, check: str, tray: Tray | None) -> SeatChanged:
    """A finished roll answers the request for it. A plea was about the tray as it stood."""
    trays = {key: each for key, each in seat["trays"].items() if key != check}
    if tray:
        trays[check] = {**tray, "changed": state["head"]["revision"] + 1}
    asked = seat["asked"]
    finished = tray["entry"]["place"] if tray and not tray["need"] else 0
    if asked and asked["check"] == check and finished > asked["places"]:
        asked = None
    pleas = [plea for plea in seat["pleas"] if plea["check"] != check]
    return seat_changed({**seat, "trays": trays, "asked": asked, "pleas": pleas})
