"""A character in a link: `[version, game, name, [[kind, name, value, group], …], moves]`, as JSON.

Before version 3 there were no moves. A house rule's id differs between campaigns, so a character of
a house game also has the titles of that game and its rules, by their ids.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from oddsbones.campaign.check_info import HOUSE, game_of_rule
from oddsbones.campaign.house_games import house_sheet, rules_of
from oddsbones.campaign.names import folded, read_name
from oddsbones.campaign.owners import owned_by
from oddsbones.campaign.state import info_in, is_readable, party_of
from oddsbones.campaign.storage.validation import check_character, check_settings, require
from oddsbones.errors import InputError
from oddsbones.protocol.checking import check
from oddsbones.protocol.records import FORMAT_VERSION, Campaign, StoredCharacter
from oddsbones.protocol.views import SharedMove
from oddsbones.sheet import MOST_NAME_LENGTH


def check_move(state: Campaign, move: SharedMove, game: str) -> None:
    info = info_in(state, move["check"])
    require(info.game == game, f"{read_name(move['name'])} is a move of another game")
    check_settings(move["check"], move["settings"])
    named = {*move["settings"], *move["picks"]}
    require(named <= owned_by(info, "character"), f"{move['name']} holds more than a move can")


def house_game_for(state: Campaign, game: str, titles: dict[str, str]) -> str:
    title = titles.get(game, "")
    alike = (
        game_of_rule(rule)
        for rule in state["rules"].values()
        if folded(rule.get("game", rule.get("title", ""))) == folded(title)
    )
    for each in (game, *alike):
        if house_sheet(rules_of(state, each), peopled=bool(party_of(state, each))):
            return each
    lacking = f"the house game “{title[:MOST_NAME_LENGTH]}”" if title else "a house game"
    raise InputError(f"This character plays {lacking}. Open a link to that game first.")


def house_move(state: Campaign, move: SharedMove, game: str, titles: dict[str, str]) -> SharedMove:
    """For this campaign's copy of its rule, with the values that the copy takes."""
    rules, title = rules_of(state, game), folded(titles.get(move["check"], ""))
    same = [rule["id"] for rule in rules if rule["id"] == move["check"]]
    alike = [rule["id"] for rule in rules if folded(rule.get("title", "")) == title]
    key = next((each for each in same + alike if is_readable(state, each)), None)
    if key is None:
        name = read_name(move["name"])
        lack = f"Your copy of this game lacks the rule for the move “{name}”."
        raise InputError(f"{lack} Open a new link to the game first.")
    info = info_in(state, key)
    hers = owned_by(info, "character")
    return {
        "name": move["name"],
        "check": key,
        "settings": {k: v for k, v in info.fitting(move["settings"]).items() if k in hers},
        "picks": {k: v for k, v in move["picks"].items() if k in hers},
    }


@contextmanager
def reported_as_damaged() -> Iterator[None]:
    try:
        yield
    except ValueError as fault:
        raise InputError(f"This character link is damaged: {str(fault).rstrip('.')}.") from None


def read_shared(state: Campaign, text: str) -> tuple[StoredCharacter, list[SharedMove]]:
    try:
        version, game, name, rows, *more = json.loads(text)
        newer = version > FORMAT_VERSION
        items = [
            dict(zip(("kind", "name", "value", "group"), row, strict=True))
            | {"id": str(index), "marks": [], "removed": False}
            for index, row in enumerate([] if newer else rows)
        ]
    except (ValueError, TypeError, RecursionError):
        raise InputError("This character link is cut off or damaged.") from None
    if newer:
        raise InputError("This character is from a newer version of Oddsbones.")
    fields: Any = {"id": "shared", "game": game, "name": name, "items": items, "removed": False}
    character: StoredCharacter = fields
    moves, titles = more[0] if more else [], more[1] if len(more) > 1 else {}
    with reported_as_damaged():
        check(dict[str, str], titles, "titles")
        check(list[SharedMove], moves, "moves")
        check(StoredCharacter, character, "character")
        check_character(character)
        for each in (character, *character["items"]):
            read_name(each["name"])
    if game.startswith(HOUSE):
        character["game"] = game = house_game_for(state, game, titles)
        moves = [house_move(state, move, game, titles) for move in moves]
    with reported_as_damaged():
        for move in moves:
            check_move(state, move, game)
    return character, moves
