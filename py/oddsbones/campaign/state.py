"""Looking things up in a campaign. A record that was never stored has a default."""

from oddsbones.campaign.check_info import HOUSE, CheckInfo, game_of_rule, info_of
from oddsbones.errors import InputError
from oddsbones.protocol.records import (
    FORMAT_VERSION,
    Campaign,
    Entry,
    GameState,
    StoredCharacter,
    StoredSetup,
    Tray,
)

FIRST_NAME = "My campaign"


def new_campaign(origin: str) -> Campaign:
    return {
        "head": {
            "name": FIRST_NAME,
            "origin": origin,
            "revision": 0,
            "clock": {},
            "places": 0,
            "handled": [],
            "pins": [],
            "deleted": False,
            "format": FORMAT_VERSION,
        },
        "characters": {},
        "saved": {},
        "rules": {},
        "games": {},
        "setups": {},
        "trays": {},
        "waiting": {},
        "debts": {},
        "bars": {},
        "steps": {},
        "seats": {},
    }


def info_in(state: Campaign, check: str) -> CheckInfo:
    """A house game's name is spelt as in its first rule."""
    rule = state["rules"].get(check)
    if rule is None or "game" not in rule:
        return info_of(check, rule["working"] if rule else None)
    game = game_of_rule(rule)
    tabs = (r for r in state["rules"].values() if not r["removed"] and game_of_rule(r) == game)
    return info_of(check, rule["working"], next(tabs, rule).get("game"))


def is_playable(state: Campaign, check: str) -> bool:
    rule = state["rules"].get(check)
    return bool(rule["working"]) and not rule["removed"] if rule else not check.startswith(HOUSE)


def is_readable(state: Campaign, check: str) -> bool:
    """As `is_playable`, but it checks a house rule, whose stored text may be damaged."""
    try:
        return is_playable(state, check) and info_in(state, check).id == check
    except InputError:
        return False


def game_state(state: Campaign, game: str) -> GameState:
    return state["games"].get(game) or {"roller": None, "rulings": {}, "gauge": None, "changed": 0}


def stored_setup(state: Campaign, check: str) -> StoredSetup:
    """Without the roller's own part, which `owners.setup_of` adds."""
    return state["setups"].get(check) or {
        "check": check,
        "settings": {},
        "picks": {},
        "rival": None,
        "obstacle": "",
        "secret": None,
        "rulings": {},
        "label": "",
        "name": "",
        "changed": 0,
    }


def open_tray(state: Campaign, check: str) -> Tray | None:
    tray = state["trays"].get(check)
    return tray if tray and tray["need"] else None


def finished_tray(entry: Entry) -> Tray:
    return {"entry": entry, "need": None, "typed": [], "amends": None, "changed": 0}


def every_tray(state: Campaign) -> list[Tray]:
    """The game master's, and those of any players."""
    everyones = [state["trays"], *(seat["trays"] for seat in state["seats"].values())]
    return [tray for trays in everyones for tray in trays.values()]


def is_in_play(state: Campaign, roll: str) -> bool:
    """Whether a logged roll has been taken up again, as for a reroll that waits for its faces."""
    return any(tray["amends"] and tray["amends"]["id"] == roll for tray in every_tray(state))


def present(state: Campaign, who: str | None) -> StoredCharacter | None:
    character = state["characters"].get(who or "")
    return None if character is None or character["removed"] else character


def party_of(state: Campaign, game: str) -> list[StoredCharacter]:
    return [c for c in state["characters"].values() if c["game"] == game and not c["removed"]]


def friends_of(state: Campaign, game: str) -> list[StoredCharacter]:
    """The party without its foes."""
    return [each for each in party_of(state, game) if not each.get("foe")]


def rival_of(
    state: Campaign, setup: StoredSetup, roller: StoredCharacter | None
) -> StoredCharacter | None:
    """None if the chosen rival is the roller."""
    return None if roller and roller["id"] == setup["rival"] else present(state, setup["rival"])


def roller_of(state: Campaign, game: str) -> StoredCharacter | None:
    """None also if the stored roller has moved to another game with a house rule."""
    roller = present(state, game_state(state, game)["roller"])
    return roller if roller and roller["game"] == game else None
