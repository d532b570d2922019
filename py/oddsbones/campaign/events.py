"""From an event to the next state. What an event leaves alone is shared, not copied."""

from collections.abc import Mapping
from typing import TypeVar

from oddsbones.campaign.marks import marked, pruned, with_mark
from oddsbones.campaign.state import every_tray
from oddsbones.protocol.records import (
    Campaign,
    CharacterChanged,
    Entry,
    Event,
    Head,
    HouseRule,
    ItemAdded,
    ItemChanged,
    Logged,
    RetryBar,
    StoredCharacter,
    StoredItem,
    Tray,
    UndoStep,
)

MOST_IDS_REMEMBERED = 100
MOST_BARS = 100

Record = TypeVar("Record")


def put(records: Mapping[str, Record], key: str, record: Record | None) -> dict[str, Record]:
    if record is None:
        return {name: each for name, each in records.items() if name != key}
    return {**records, key: record}


def apply(state: Campaign, event: Event) -> Campaign:
    head = state["head"]
    match event["type"]:
        case "logged":
            return logged(state, event)
        case "tray":
            return with_tray(state, event["check"], event["tray"])
        case "setup":
            setup = event["setup"]
            return {**state, "setups": put(state["setups"], setup["check"], setup)}
        case "own setup":
            owner = state["characters"][event["character"]]
            setups = put(owner.get("setups", {}), event["check"], event["setup"])
            return with_character(state, {**owner, "setups": setups})
        case "debt":
            return {**state, "debts": put(state["debts"], event["id"], event["debt"])}
        case "game":
            return {**state, "games": put(state["games"], event["game"], event["state"])}
        case "game dropped":
            return {**state, "games": put(state["games"], event["game"], None)}
        case "refitted":
            owner = state["characters"][event["character"]]
            return with_character(state, {**owner, "game": event["game"], "items": event["items"]})
        case "saved":
            return {**state, "saved": in_order(put(state["saved"], event["id"], event["saved"]))}
        case "rule":
            return {
                **state,
                "rules": in_order(put(state["rules"], event["rule"]["id"], event["rule"])),
            }
        case "rule removed":
            rule = state["rules"].get(event["id"])
            kept: HouseRule | None = rule and {**rule, "removed": event["removed"]}
            return {**state, "rules": put(state["rules"], event["id"], kept)}
        case "seat":
            return {**state, "seats": in_order(put(state["seats"], event["id"], event["seat"]))}
        case "waiting":
            return {**state, "waiting": put(state["waiting"], event["id"], event["waiting"])}
        case "lifted":
            bar = state["bars"].get(event["id"])
            lifted: RetryBar | None = bar and {**bar, "lifted": event["lifted"]}
            return {**state, "bars": put(state["bars"], event["id"], lifted)}
        case "character added":
            return with_character(state, event["character"])
        case "character" | "item" | "item added":
            character = state["characters"].get(event["character"])
            return with_character(state, edited(character, event)) if character else state
        case "step":
            dropped = None if event["step"] else state["steps"].get(event["id"])
            state = {**state, "steps": put(state["steps"], event["id"], event["step"])}
            return without_undo_data(state, dropped) if dropped else state
        case "head":
            changed: Head = {
                **head,
                "name": event.get("name", head["name"]),
                "places": event.get("places", head["places"]),
                "pins": event.get("pins", head["pins"]),
                "deleted": event.get("deleted", head["deleted"]),
            }
            if "screened" in event:
                changed["screened"] = event["screened"]
            if "trails" in event:
                changed["trails"] = event["trails"]
            return {**state, "head": changed}
        case "handled":
            revision = head["revision"] + 1
            clock = put(head["clock"], event["device"], revision)
            ids = [*head["handled"], event["id"]][-MOST_IDS_REMEMBERED:]
            return {**state, "head": {**head, "revision": revision, "clock": clock, "handled": ids}}
        case "unlogged" | "said" | "went":
            return state


def in_order(records: dict[str, Record]) -> dict[str, Record]:
    """Sorted by id, as in storage, so that the order is the same after a reload."""
    return {key: records[key] for key in sorted(records)}


def with_tray(state: Campaign, check: str, tray: Tray | None) -> Campaign:
    stamped: Tray | None = tray and {**tray, "changed": state["head"]["revision"] + 1}
    return {**state, "trays": put(state["trays"], check, stamped)}


def with_character(state: Campaign, character: StoredCharacter) -> Campaign:
    characters = put(state["characters"], character["id"], character)
    is_new = len(characters) > len(state["characters"])
    return {**state, "characters": in_order(characters) if is_new else characters}


def edited(
    character: StoredCharacter, event: CharacterChanged | ItemAdded | ItemChanged
) -> StoredCharacter:
    if event["type"] == "item added":
        return {**character, "items": [*character["items"], event["item"]]}
    if event["type"] == "character":
        name = event.get("name", character["name"])
        character = {**character, "foe": event["foe"]} if "foe" in event else character
        return {**character, "name": name, "removed": event.get("removed", character["removed"])}
    items = [edited_item(i, event) if i["id"] == event["item"] else i for i in character["items"]]
    return {**character, "items": items}


def edited_item(item: StoredItem, event: ItemChanged) -> StoredItem:
    return {
        **item,
        "name": event.get("name", item["name"]),
        "group": event.get("group", item["group"]),
        "removed": event.get("removed", item["removed"]),
        "marks": with_mark(item["marks"], event["mark"]) if "mark" in event else item["marks"],
    }


def people_in(entry: Entry) -> list[str]:
    return [who["id"] for who in (entry["character"], entry["rival"]) if who]


def with_initiative(character: StoredCharacter, entry: Entry) -> StoredCharacter:
    last, total = character.get("initiative"), entry["total"]
    if (
        not entry.get("order")
        or not isinstance(total, int)
        or (last and last["place"] > entry["place"])
    ):
        return character
    changed = character.copy()
    batch = entry["id"].rpartition("-")[0]
    changed["initiative"] = {"batch": batch, "place": entry["place"], "total": total}
    if entry["struck"]:
        del changed["initiative"]
    return changed


def with_bar(state: Campaign, entry: Entry) -> Campaign:
    """Updates the retry bar of this roll. Past the limit, the oldest bar is dropped."""
    # A hidden result stops a retry whatever it is, or the stop would give it away.
    failed = entry["verdict"] is not None and not entry["verdict"]["passed"]
    key, bars, stands = entry["id"], state["bars"], failed and not entry["struck"]
    if key not in bars and not (entry["attempt"] and stands):
        return state
    if not entry["attempt"]:
        return {**state, "bars": put(bars, key, None)}
    if key not in bars and len(bars) >= MOST_BARS:
        bars = put(bars, min(bars), None)
    lifted = key in bars and bars[key]["lifted"]
    bar: RetryBar = {"attempt": entry["attempt"], "stands": stands, "lifted": lifted}
    return {**state, "bars": put(bars, key, bar)}


def logged(state: Campaign, event: Logged) -> Campaign:
    entry, shown, recalled = event["entry"], event["shown"], event.get("recalled", False)
    key = entry["id"]
    for who in people_in(entry):
        if character := state["characters"].get(who):
            character = with_initiative(marked(character, entry, recalled=recalled), entry)
            state = with_character(
                state, character if character.get("logged") else {**character, "logged": True}
            )
    state = with_bar(state, entry)
    if waiting := state["waiting"].get(key):
        waiting = {**waiting, "entry": entry}
        state = {**state, "waiting": put(state["waiting"], key, waiting)}
    check, revision = entry["check"], state["head"]["revision"] + 1
    tray: Tray = {"entry": entry, "need": None, "typed": [], "amends": None, "changed": revision}

    def has_it(trays: dict[str, Tray]) -> bool:
        return check in trays and trays[check]["entry"]["id"] == key

    for seat in state["seats"].values():
        if has_it(seat["trays"]):
            seat = {**seat, "trays": put(seat["trays"], check, tray)}
            state = {**state, "seats": put(state["seats"], seat["id"], seat)}
    return with_tray(state, check, tray) if shown or has_it(state["trays"]) else state


def without_undo_data(state: Campaign, dropped: UndoStep) -> Campaign:
    """Drops the bars, marks and deleted characters that only this step still needed."""
    if not dropped["sheets"] and state["bars"].keys().isdisjoint(dropped["rolls"]):
        return state
    live = {*state["steps"], *state["waiting"]}
    for step in state["steps"].values():
        live.update(step["rolls"], step["sheets"])
    entries = [each["entry"] for each in (*every_tray(state), *state["debts"].values())]
    live.update(entry["id"] for entry in entries)
    live.update(who for tray in every_tray(state) for who in people_in(tray["entry"]))
    for key in dropped["rolls"]:
        bar = state["bars"].get(key)
        if bar and key not in live and (bar["lifted"] or not bar["stands"]):
            state = {**state, "bars": put(state["bars"], key, None)}
    for key in dropped["sheets"]:
        if character := state["characters"].get(key):
            gone = character["removed"] and key not in live
            state = (
                forgotten(state, character)
                if gone
                else with_character(state, pruned(character, live))
            )
    return state


def forgotten(state: Campaign, character: StoredCharacter) -> Campaign:
    """Drops a deleted character's sheet, moves and debts. Her name stays if the log has it."""
    who = character["id"]
    name: StoredCharacter = {**character, "items": [], "setups": {}}
    return {
        **state,
        "characters": put(state["characters"], who, name if character.get("logged") else None),
        "saved": {
            key: s for key, s in state["saved"].items() if s["who"] != who or not s.get("move")
        },
        "debts": {key: debt for key, debt in state["debts"].items() if debt["who"] != who},
    }
