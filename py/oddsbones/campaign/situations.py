"""The `Situation` of a set-up or a roll, from the sheets and the table's rulings."""

from typing import Literal

from oddsbones.campaign.check_info import CheckInfo
from oddsbones.campaign.marks import is_usable, items_of, marked, sections_of
from oddsbones.campaign.names import folded
from oddsbones.campaign.state import game_state, info_in, rival_of, roller_of
from oddsbones.protocol.records import Campaign, Entry, Named, StoredCharacter, StoredSetup, Tray
from oddsbones.protocol.rolls import Picks, Settings, SheetItem, Situation
from oddsbones.sheet import Draw


def table_rulings(state: Campaign, info: CheckInfo) -> Settings:
    ruled = game_state(state, info.game)["rulings"]
    return {
        name: ruled.get(name, setting.default)
        for name, setting in info.declared.items()
        if setting.ruling
    }


def matching(owner: StoredCharacter, draw: Draw, wanted: list[SheetItem]) -> list[SheetItem]:
    """The owner's usable items for those wanted, which may have been picked on another sheet."""
    sections = sections_of(owner["game"])
    own = [item for item in items_of(owner) if item["kind"] in draw.kinds]
    free = [item for item in own if is_usable(item, sections[item["kind"]])]
    found = []
    for pick in wanted:
        same = [item for item in own if item["id"] == pick["id"]]
        # An item staked for a die is never swapped for another character's of that name.
        alike = (
            item
            for item in ([] if draw.counted and pick["id"] else own)
            if folded(item["name"]) == folded(pick["name"]) and pick["kind"] in ("", item["kind"])
        )
        if item := next((item for item in same or alike if item in free), None):
            free.remove(item)
            found.append(item)
    return found


def picked_for(draw: Draw, owner: StoredCharacter, setup: StoredSetup) -> list[SheetItem] | None:
    """The items that fill a setting, or None if it is a plain number."""
    is_set = draw.setting in setup["picks"] or draw.setting in setup["settings"]
    if draw.usual and (draw.item or not is_set):
        usual: SheetItem = {"id": "", "kind": "", "name": draw.usual, "value": 0, "group": ""}
        return matching(owner, draw, [usual]) or None
    # A counted setting comes only from the sheet, or its dice would cost nothing.
    if draw.counted or draw.setting in setup["picks"]:
        return matching(owner, draw, setup["picks"].get(draw.setting, []))
    if not (draw.personal or draw.item) or draw.setting in setup["settings"]:
        return None
    own = [item for item in items_of(owner) if draw.takes(item["kind"], item["name"])]
    return own[:1] if len(own) == 1 or (own and draw.item) else None


def situation_for(state: Campaign, setup: StoredSetup, roller: StoredCharacter | None) -> Situation:
    info = info_in(state, setup["check"])
    rival = rival_of(state, setup, roller)
    rulings = {**table_rulings(state, info), **setup["rulings"]}
    settings = {**info.starts(), **info.fitting(setup["settings"]), **rulings}
    picks: Picks = {}
    for draw in info.draws:
        owner = rival if draw.rival else roller
        items = picked_for(draw, owner, setup) if owner else None
        if items is not None:
            picks[draw.setting] = items
            settings[draw.setting] = len(items) if draw.counted else sum(i["value"] for i in items)
    if setup["secret"] and info.secret:
        del settings[info.secret]
    situation: Situation = {
        "check": info.id,
        "settings": settings,
        "picks": picks,
        "items": items_of(roller) if roller else None,
        "rival": items_of(rival) if rival else None,
        "rivalName": rival["name"] if rival else "",
        "hidden": setup["secret"] is not None,
    }
    return under(info.rule, with_foes(situation, roller, rival))


def with_foes(
    situation: Situation, roller: StoredCharacter | None, rival: StoredCharacter | None
) -> Situation:
    sides: dict[Literal["roller", "rival"], StoredCharacter | None] = {
        "roller": roller,
        "rival": rival,
    }
    foes = [side for side, character in sides.items() if character and character.get("foe")]
    return {**situation, "foes": foes} if foes else situation


def under(rule: str | None, situation: Situation) -> Situation:
    return situation if rule is None else {**situation, "rule": rule}


def situation_of(state: Campaign, setup: StoredSetup) -> Situation:
    return situation_for(state, setup, roller_of(state, info_in(state, setup["check"]).game))


def situation_in(state: Campaign, entry: Entry, amends: Entry | None = None) -> Situation:
    """A roll's own settings, with the sheets as that roll leaves them."""

    def sheet(who: Named | None, entry: Entry = entry) -> list[SheetItem] | None:
        character = who and state["characters"].get(who["id"])
        if not character:
            return [] if who else None
        if amends:
            character = marked(character, {**amends, "struck": "replaced"})
        return items_of(marked(character, entry))

    situation: Situation = {
        "check": entry["check"],
        "settings": {**entry["settings"], **entry["rulings"]},
        "picks": entry["picks"],
        "items": sheet(entry["character"]),
        "rival": sheet(entry["rival"]),
        "rivalName": entry["rival"]["name"] if entry["rival"] else "",
        "hidden": entry["hidden"],
    }
    if entry["changes"] and (before := sheet(entry["character"], {**entry, "struck": "undone"})):
        situation["before"] = before
    if entry.get("order"):
        situation["order"] = True
    roller, rival = (
        who and state["characters"].get(who["id"]) for who in (entry["character"], entry["rival"])
    )
    return under(entry.get("rule"), with_foes(situation, roller, rival))


def situation_on(state: Campaign, tray: Tray) -> Situation:
    return situation_in(state, tray["entry"], tray["amends"])
