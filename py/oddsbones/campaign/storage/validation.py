"""What a record must be, beyond its type, for the rules to make sense of it.

Each check raises a `ValueError` that names the cause.
"""

from oddsbones.campaign.check_info import HOUSE, info_of, rulings_of
from oddsbones.campaign.marks import HOUSE_SHEET, sections_of
from oddsbones.protocol.records import (
    Entry,
    GameState,
    HouseRule,
    PreparedCheck,
    StoredCharacter,
    Tray,
    UndoStep,
    WaitingRoll,
)
from oddsbones.protocol.rolls import LINE, DieData, Settings, Situation
from oddsbones.referee import referee_of
from oddsbones.referee.supply import Supply, can_show

LAST_TIME = 8_640_000_000_000_000
MOST_SIDES = 1_000_000


def require(holds: object, cause: str) -> None:
    if not holds:
        raise ValueError(cause)


def check_character(character: StoredCharacter) -> None:
    sections, items = sections_of(character["game"]), character["items"]
    require(len({item["id"] for item in items}) == len(items), "two items have one id")
    for item in items:
        section = sections.get(item["kind"])
        require(section, f"{item['name']} is of an unknown kind")
        in_range = section and section.low <= item["value"] <= section.high
        require(in_range, f"{item['name']} has a value out of range")
    for check, own in character.get("setups", {}).items():
        # A house rule may leave her game, and come back to it.
        is_house = check.startswith(HOUSE) and character["game"].startswith(HOUSE)
        is_hers = is_house or info_of(check).game == character["game"]
        require(is_hers, "it has a set-up of another game")
        check_settings(check, own["settings"])


def check_faces(die: DieData, faces: list[int]) -> None:
    require(1 <= die["sides"] <= MOST_SIDES, f"no die has {die['sides']} sides")
    for face in (min(faces), max(faces)) if faces else ():
        require(can_show(die, face), f"a d{die['sides']} cannot show {face}")


def check_entry(entry: Entry) -> None:
    require(0 <= entry["time"] <= LAST_TIME, "its time is impossible")
    for group in entry["groups"]:
        check_faces(group, group["faces"])
        matched = len(group["faces"]) == len(group["marks"]) == len(group["places"])
        require(matched, "its dice and their marks differ in number")


def check_settings(check: str, settings: Settings) -> None:
    if check.startswith(HOUSE):  # Its rule may be edited, so they are validated at each use.
        return
    info = info_of(check)
    require(info.id == check and info.read(settings) == settings, "it has an unknown setting")


def check_prepared(setup: PreparedCheck) -> None:
    check_settings(setup["check"], setup["settings"])
    secret, name = setup["secret"], info_of(setup["check"]).secret
    require(not secret or name, "this check has no secret")
    if secret and name and secret["value"] is not None:
        check_settings(setup["check"], {name: secret["value"]})


def check_rule(rule: HouseRule) -> None:
    require(rule["id"].startswith(HOUSE), "its id is not a rule's")
    sections = {section.kind: section for section in HOUSE_SHEET.sections}
    for each in rule.get("sheet", ()):
        s = sections.get(each["kind"])
        fits = s and s.low <= each["low"] <= each["start"] <= each["high"] <= s.high
        require(fits, f"{each['name']} cannot be on a sheet")


def check_game_state(game: str, stored: GameState) -> None:
    rulings = rulings_of(game)
    for name, value in stored["rulings"].items():
        require(name in rulings, "it has an unknown ruling")
        rulings[name].read(value)


def check_playable(entry: Entry) -> None:
    """The entry may be replayed, so its dice must still fit its check."""
    check_entry(entry)
    settings = {**entry["settings"], **entry["rulings"]}
    check_settings(entry["check"], settings)
    require(entry["check"] != LINE or "text" in settings, "it has no line")
    if entry["check"] == LINE and entry["verdict"]:  # It has no offers, and its parser is slow.
        return
    if "rule" in entry:  # Checking a rule can be slow, so that waits until it is in use.
        return
    situation: Situation = {
        "check": entry["check"],
        "settings": settings,
        "picks": entry["picks"],
        "items": None,
        "rival": None,
        "hidden": entry["hidden"],
    }
    referee_of(entry["check"]).judge(situation, Supply(entry["throws"]), entry["decisions"])


def check_tray(tray: Tray) -> None:
    check_playable(tray["entry"])
    if tray["amends"]:
        check_playable(tray["amends"])
    if need := tray["need"]:
        check_faces(need, tray["typed"])
        require(len(tray["typed"]) < (need["count"] or 1), "it has more faces than dice")


def check_waiting(waiting: WaitingRoll) -> None:
    entry, value = waiting["entry"], waiting["secret"]["value"]
    check_playable(entry)
    name = info_of(entry["check"]).secret
    require(name, "this check has no secret")
    if name and value is not None:
        check_settings(entry["check"], {name: value})


def check_step(step: UndoStep) -> None:
    for event in (*step["undo"], *step["redo"]):
        if event["type"] == "logged":
            check_entry(event["entry"])
        elif event["type"] == "tray" and event["tray"]:
            check_tray(event["tray"])
        elif event["type"] == "saved" and event["saved"]:
            check_prepared(event["saved"])
