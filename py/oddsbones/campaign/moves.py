"""Moves: a character's named rolls. Each holds her own part of a set-up, and none of the scene."""

from oddsbones.campaign.owners import NO_VALUES, keep_own, overlaid, own_setup, owned_by, without
from oddsbones.campaign.setups import change
from oddsbones.campaign.state import info_in, roller_of, stored_setup
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.records import Campaign, Saved, Values
from oddsbones.protocol.rolls import Picks
from oddsbones.protocol.views import SharedMove


def new_move(key: str, name: str, who: str | None, check: str, values: Values) -> Saved:
    return {
        "id": key,
        "name": name,
        "who": who,
        "check": check,
        "settings": values["settings"],
        "picks": values["picks"],
        "rival": None,
        "obstacle": "",
        "secret": None,
        "move": True,
    }


def adopt_move(tx: Transaction, move: Saved) -> None:
    """The move's values become the roller's own."""
    check, info = move["check"], info_in(tx.state, move["check"])
    scene, roller = stored_setup(tx.state, check), roller_of(tx.state, info.game)
    replaced = owned_by(info, "character").difference(info.conditions)
    if roller:
        values = overlaid(without(own_setup(roller, check), replaced), move)
        keep_own(tx, roller, check, values, move["name"])
    else:
        values = overlaid(without(scene, replaced), move)
        scene = {**scene, **values, "move": move["name"]}
    change(tx, {**scene, "label": "", "lent": NO_VALUES})


def shared_move(move: Saved) -> SharedMove:
    picks = {name: [item["name"] for item in items] for name, items in move["picks"].items()}
    return {
        "name": move["name"],
        "check": move["check"],
        "settings": move["settings"],
        "picks": picks,
    }


def shared_moves(state: Campaign, who: str) -> list[SharedMove]:
    return [
        shared_move(each)
        for each in state["saved"].values()
        if each["who"] == who and each.get("move")
    ]


def give_moves(tx: Transaction, who: str, moves: list[SharedMove]) -> None:
    """Saves a new character's moves. Her first move for each check also becomes her set-up
    there."""
    for count, move in reversed([*enumerate(moves)]):
        picks: Picks = {
            setting: [
                {"id": "", "kind": "", "name": name, "value": 0, "group": ""} for name in names
            ]
            for setting, names in move["picks"].items()
        }
        values: Values = {"settings": move["settings"], "picks": picks}
        saved = new_move(f"{who}/{count:03}", move["name"], who, move["check"], values)
        tx.emit({"type": "saved", "id": saved["id"], "saved": saved})
        keep_own(tx, tx.state["characters"][who], move["check"], values, move["name"])
