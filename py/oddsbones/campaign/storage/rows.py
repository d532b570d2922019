"""A campaign as rows, one for each record, so that a command writes only what it changed."""

from collections.abc import Callable, Iterable
from typing import Any, get_args, get_type_hints
from zlib import crc32

from oddsbones.campaign.marks import completed
from oddsbones.campaign.state import every_tray, new_campaign
from oddsbones.campaign.storage import validation
from oddsbones.protocol.checking import check
from oddsbones.protocol.messages import Loaded, LogWrite, StoredRow
from oddsbones.protocol.records import Campaign, Event, Head, StoredSeat, StoredSetup

HEAD, ASIDE = "head", "aside"
SHAPES = {
    name: get_args(hint)[1] for name, hint in get_type_hints(Campaign).items() if name != HEAD
}
NOUNS = {
    HEAD: "the campaign’s name and pins",
    "characters": "a character",
    "saved": "a saved roll",
    "rules": "a house rule",
    "games": "a game’s rulings",
    "setups": "a set-up",
    "trays": "a roll in the tray",
    "open": "a check in progress",
    "waiting": "a roll against a hidden DC",
    "debts": "a debt",
    "steps": "a step of Undo",
    "seats": "a seat at the table",
    "log": "a log entry",
}


def check_setup(key: str, setup: StoredSetup) -> None:
    validation.check_prepared(setup)
    validation.check_settings(key, {**setup["settings"], **setup["rulings"]})
    if "lent" in setup:
        validation.check_settings(key, setup["lent"]["settings"])


def check_seat(_: str, seat: StoredSeat) -> None:
    for name, records in (("setups", seat["setups"]), ("trays", seat["trays"])):
        for key, record in records.items():
            check_row(name, key, record)


SOUNDNESS: dict[str, Callable[[str, Any], None]] = {
    "characters": lambda _, character: validation.check_character(character),
    "saved": lambda _, saved: validation.check_prepared(saved),
    "rules": lambda _, rule: validation.check_rule(rule),
    "games": validation.check_game_state,
    "setups": check_setup,
    "trays": lambda _, tray: validation.check_tray(tray),
    "waiting": lambda _, waiting: validation.check_waiting(waiting),
    "debts": lambda _, debt: validation.check_playable(debt["entry"]),
    "steps": lambda _, step: validation.check_step(step),
    "seats": check_seat,
}
KEYS: dict[str, Callable[[Any], str]] = {
    "characters": lambda character: character["id"],
    "saved": lambda saved: saved["id"],
    "rules": lambda rule: rule["id"],
    "setups": lambda setup: setup["check"],
    "trays": lambda tray: tray["entry"]["check"],
    "waiting": lambda waiting: waiting["entry"]["id"],
    "debts": lambda debt: debt["entry"]["id"],
    "steps": lambda step: step["id"],
    "seats": lambda seat: seat["id"],
}


def row(collection: str, key: str, record: object) -> StoredRow:
    return {"collection": collection, "id": key, "record": record}


def changed_rows(before: Campaign, after: Campaign) -> list[StoredRow]:
    old: Any = before
    new: Any = after
    rows = [] if before["head"] is after["head"] else [row(HEAD, "", after["head"])]
    for name in SHAPES:
        if old[name] is not new[name]:
            rows += [
                row(name, key, new[name].get(key))
                for key in old[name] | new[name]
                if old[name].get(key) is not new[name].get(key)
            ]
    return rows


def log_writes(events: Iterable[Event]) -> list[LogWrite]:
    writes: dict[int, LogWrite] = {}
    for event in events:
        if event["type"] == "logged":
            writes[event["entry"]["place"]] = {
                "place": event["entry"]["place"],
                "entry": event["entry"],
            }
        elif event["type"] == "unlogged":
            writes[event["place"]] = {"place": event["place"], "entry": None}
    return list(writes.values())


def set_aside(report: Loaded, bad: StoredRow, fault: Exception) -> None:
    """Moves an invalid record, unchanged, to a collection that only an export reads."""
    cause = f"{NOUNS.get(bad['collection'], 'a record')}: {str(fault).rstrip('.')}"
    key = f"{bad['collection']} {bad['id']} {crc32(repr(bad['record']).encode(errors='replace'))}"
    report["rows"].append(row(ASIDE, key, {**bad, "cause": cause}))
    report["faults"].append(cause)


def check_row(collection: str, key: str, record: object) -> None:
    if collection == HEAD:
        check(Head, record)
        return
    validation.require(collection in SHAPES, "it is of an unknown kind")
    check(str, key, "its id")
    check(SHAPES[collection], record)
    validation.require(KEYS.get(collection, lambda _: key)(record) == key, "it is filed wrongly")
    if collection in SOUNDNESS:
        SOUNDNESS[collection](key, record)


def assemble(origin: str, rows: Iterable[StoredRow], last_position: int) -> tuple[Campaign, Loaded]:
    """The campaign made from the valid rows, and the writes that set the others aside."""
    state: Any = new_campaign(origin)
    report: Loaded = {"rows": [], "faults": []}
    head_found = False
    for each in sorted(rows, key=lambda each: str(each["id"])):
        collection, key, record = each["collection"], each["id"], each.get("record")
        if collection == ASIDE:
            continue
        try:
            check_row(collection, key, record)
        except ValueError as fault:
            report["rows"].append(row(collection, key, None))
            set_aside(report, row(collection, key, record), fault)
        else:
            if collection == HEAD:
                state[HEAD], head_found = record, True
            else:
                state[collection][key] = record
    campaign: Campaign = state
    campaign["characters"] = {key: completed(each) for key, each in state["characters"].items()}
    head, trays = campaign["head"], every_tray(campaign)
    # Whatever was lost, a new roll must get a log position after every old one.
    campaign["head"] = {
        **head,
        "places": max(head["places"], last_position, *(tray["entry"]["place"] for tray in trays)),
        "revision": max([head["revision"], *(tray["changed"] for tray in trays)]),
    }
    is_blank = not any(state[name] for name in SHAPES)
    if report["faults"] or not (head_found or is_blank):
        report["rows"].append(row(HEAD, "", campaign["head"]))
    # Without its head, the format is unknown. The upgrade leaves newer records as they are.
    if "format" not in head or not (head_found or is_blank):
        from oddsbones.campaign.storage.version2 import upgraded  # Most starts never need it.

        older, campaign = campaign, upgraded(campaign)
        report["rows"] += changed_rows(older, campaign)
    return campaign, report
