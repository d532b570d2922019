"""A character in a link: `[version, game, name, [[kind, name, value, group], …], moves]`, as JSON.

Before version 3 there were no moves.
"""

import json
from typing import Any

from oddsbones.campaign.kinds import kind_of
from oddsbones.campaign.names import read_name
from oddsbones.campaign.owners import owned_by
from oddsbones.campaign.storage.soundness import check_character, check_settings, require
from oddsbones.errors import InputError
from oddsbones.protocol.checking import check
from oddsbones.protocol.records import FORMAT_VERSION, KeptCharacter
from oddsbones.protocol.views import SharedMove


def check_move(move: SharedMove, game: str) -> None:
    kind = kind_of(move["check"])
    require(kind.game == game, f"{read_name(move['name'])} is a move of another game")
    check_settings(move["check"], move["settings"])
    named = {*move["settings"], *move["picks"]}
    require(named <= owned_by(kind, "character"), f"{move['name']} holds more than a move can")


def read_shared(text: str) -> tuple[KeptCharacter, list[SharedMove]]:
    try:
        version, game, name, rows, *more = json.loads(text)
        newer = version > FORMAT_VERSION
        items = [
            dict(zip(("kind", "name", "value", "group"), row, strict=True))
            | {"id": str(place), "marks": [], "removed": False}
            for place, row in enumerate([] if newer else rows)
        ]
    except (ValueError, TypeError, RecursionError):
        raise InputError("This character link is cut off or damaged.") from None
    if newer:
        raise InputError("This character is from a newer version of Oddsbones.")
    fields: Any = {"id": "shared", "game": game, "name": name, "items": items, "removed": False}
    character: KeptCharacter = fields
    moves = more[0] if more else []
    try:
        check(list[SharedMove], moves, "moves")
        check(KeptCharacter, character, "character")
        check_character(character)
        for each in (character, *character["items"]):
            read_name(each["name"])
        for move in moves:
            check_move(move, game)
    except ValueError as fault:
        raise InputError(f"This character link is damaged: {str(fault).rstrip('.')}.") from None
    return character, moves
