"""Turns a database or a backup of format version 1 into a campaign."""

import json
from collections.abc import Callable
from typing import Any, cast
from zlib import crc32

from oddsbones.campaign.check_info import info_of
from oddsbones.campaign.marks import marked, sections_of
from oddsbones.campaign.state import game_state, new_campaign, stored_setup
from oddsbones.campaign.storage import validation
from oddsbones.campaign.storage.imports import Import, require_shape
from oddsbones.campaign.storage.rows import changed_rows, row, set_aside
from oddsbones.protocol.checking import check
from oddsbones.protocol.messages import StoredRow
from oddsbones.protocol.records import (
    Entry,
    GameState,
    Mark,
    Saved,
    SecretData,
    StoredCharacter,
    StoredItem,
    Tray,
)
from oddsbones.protocol.rolls import Decision, whole
from oddsbones.protocol.version1 import (
    OldCharacter,
    OldEntry,
    OldFact,
    OldPlay,
    OldSaved,
    OldSecret,
)
from oddsbones.settings import Value

GAMES = ("defiant", "simple", "nechronica", "blades", "shadowrun")
STORES = ("characters", "saved", "open", "facts")


def decisions_of(old: OldEntry) -> list[Decision]:
    """Version 1 had two decisions: a reroll, whose price comes first in `changes`, and a waiver."""

    def decision(offer: str, after: int, paid: int | None = None) -> Decision:
        changes = [] if paid is None else old["changes"][paid : paid + 1]
        way = changes[0]["item"] if changes else ""
        return {"offer": offer, "way": way, "after": after, "places": [], "changes": changes}

    paid = min(len(old["payments"]), len(old["changes"]))
    thrown = len(old["throws"]) - 1 if "rerolls" in old["settings"] else 0
    retries = [decision("retry", n + 1, n if n < paid else None) for n in range(max(paid, thrown))]
    return retries + ([decision("waive", len(old["throws"]))] if old["waived"] else [])


def entry_of(old: OldEntry, position: int) -> Entry:
    fields: Any = {name: value for name, value in old.items() if name in Entry.__annotations__}
    entry: Entry = fields
    entry["place"], entry["time"], entry["rival"] = position, int(old["time"]), None
    entry["total"] = None if old["total"] is None else whole(int(old["total"]))
    entry["decisions"] = decisions_of(old)
    validation.check_entry(entry)
    return entry


class Migration(Import):
    def __init__(self, records: dict[str, Any]) -> None:
        for store in STORES:
            require_shape(list[object], records.get(store), store)
        super().__init__(records)
        self.state = new_campaign("")
        self.amended = json.dumps(records["open"])
        self.notable: dict[str, Entry] = {}
        self.latest: Entry | None = None
        self.games: set[str] = set()
        self.first_id = ""
        self.digest = 0

    def note(self, text: str) -> None:
        """Adds to a checksum of the content, which identifies a copy, since version 1 had no
        revision."""
        self.digest = crc32(text.encode(errors="replace"), self.digest)

    def read_entry(self, record: Any) -> Entry:
        check(OldEntry, record, f"log[{self.seen}]")
        entry = entry_of(record, self.seen + 1)
        self.first_id = self.first_id or entry["id"]
        self.note(f"{entry['id']} {record['revision']}")
        if entry["changes"] or entry["hidden"] or entry["id"] in self.amended:
            self.notable[entry["id"]] = entry
        self.games.add(entry["game"])
        if not entry["struck"]:
            self.latest = entry
        return entry

    def rows(self) -> list[StoredRow]:
        head = self.state["head"]
        head["places"] = self.seen
        readers: dict[str, tuple[Any, Callable[[Any], None]]] = {
            "characters": (OldCharacter, self.read_character),
            "saved": (OldSaved, self.read_saved),
            "open": (OldPlay, self.read_play),
            "facts": (OldFact, self.read_fact),
        }
        self.show_latest()
        for store, (shape, read) in readers.items():
            for index, record in enumerate(self.records[store]):
                try:
                    check(shape, record, f"{store}[{index}]")
                    read(record)
                except ValueError as fault:
                    set_aside(self.report, row(store, str(index), record), fault)
                else:
                    self.first_id = self.first_id or record["id"]
                    self.note(json.dumps(record, sort_keys=True))
        for entry in self.notable.values():
            if entry["hidden"] and not entry["struck"]:
                self.wait(entry, {"value": None})
        for game in sorted(self.games & set(GAMES)):
            self.state["games"][game] = {**game_state(self.state, game), "played": True}
        del head["format"]  # These records are as version 2 had them.
        head["origin"], head["clock"] = self.first_id, {f"version 1 {self.digest}": 1}
        return changed_rows(new_campaign(""), self.state)

    def show_latest(self) -> None:
        if entry := self.latest:
            try:
                validation.check_playable(entry)
            except ValueError:  # The log has it all the same.
                return
            tray: Tray = {"entry": entry, "need": None, "typed": [], "amends": None, "changed": 0}
            self.state["trays"][entry["check"]] = tray

    def read_character(self, old: OldCharacter) -> None:
        character: StoredCharacter = {
            "id": old["id"],
            "game": old["game"],
            "name": old["name"],
            "items": [
                cast(StoredItem, {**item, "marks": [], "removed": False}) for item in old["items"]
            ],
            "removed": False,
        }
        validation.check_character(character)
        self.state["characters"][old["id"]] = character
        # So that they can still be undone, the newest rolls become marks while the value allows.
        sections = sections_of(old["game"])
        for item in character["items"]:
            section = sections[item["kind"]]
            for mark in reversed(self.marks_on(item["id"])):
                if not section.low <= item["value"] - mark["by"] <= section.high:
                    break
                item["value"] -= mark["by"]
                item["marks"].insert(0, mark)
        if self.latest:
            self.state["characters"][old["id"]] = marked(character, self.latest, recalled=True)

    def marks_on(self, item: str) -> list[Mark]:
        return [
            {"cause": f"{entry['id']}/{count}", "stands": True, "by": change["by"]}
            for entry in self.notable.values()
            if not entry["struck"]
            for count, change in enumerate(c for c in entry["changes"] if c["item"] == item)
        ]

    def read_saved(self, old: OldSaved) -> None:
        name = info_of(old["check"]).secret
        # One that was saved with its DC hidden has none, so that is named after the roll.
        secret: SecretData | None = (
            {"value": None} if name and name not in old["settings"] else None
        )
        self.state["saved"][old["id"]] = cast(Saved, {**old, "obstacle": "", "secret": secret})

    def read_play(self, old: OldPlay) -> None:
        """A check has one tray, so of two that were open at once, the older is set aside."""
        head, trays, check_id = self.state["head"], self.state["trays"], old["check"]
        amends = self.notable.get(old["amends"]["id"]) if "amends" in old else None
        continues = amends and amends["id"] == old["id"]
        entry = entry_of(old, amends["place"] if amends and continues else head["places"] + 1)
        typed = old.get("typed", [])
        tray: Tray = {
            "entry": entry,
            "need": old["need"],
            "typed": typed,
            "amends": amends,
            "changed": 0,
        }
        validation.check_tray(tray)
        if (older := trays.get(check_id)) and older["need"]:
            fault = ValueError("a later one of the same check was in progress too")
            set_aside(self.report, row("open", older["entry"]["id"], older), fault)
        head["places"] = max(head["places"], entry["place"])
        trays[check_id] = tray
        self.state["setups"][check_id] = {
            **stored_setup(self.state, check_id),
            "settings": {**info_of(check_id).starts(), **entry["settings"]},
            "picks": entry["picks"],
            "label": entry["label"],
            "obstacle": entry["obstacle"],
        }

    def wait(self, entry: Entry, secret: SecretData) -> None:
        self.state["waiting"].setdefault(entry["id"], {"entry": entry, "secret": secret})

    def read_fact(self, fact: OldFact) -> None:
        kind, _, key = fact["id"].partition(":")
        value: Any = fact["value"]
        shapes = {
            "secret": OldSecret,
            "pins": list[str],
            "gauge": int,
            "pref": Value,
            "ruling": Value,
        }
        check(shapes.get(kind, str), value, "its value")
        if kind in ("pref", "last"):
            self.preferences[key or kind] = value
        elif kind == "pins":
            self.state["head"]["pins"] = value
        elif kind == "barred":
            self.state["bars"][value] = {"attempt": key, "stands": True, "lifted": False}
        elif kind == "secret":
            self.read_secret(key, value)
        else:
            validation.require(kind in ("who", "gauge", "ruling"), "it is of an unknown kind")
            game, _, name = key.partition(":")
            stored: GameState = {**game_state(self.state, game)}
            if kind == "ruling":
                stored["rulings"] = {**stored["rulings"], name: value}
            elif kind == "who":
                stored["roller"] = value
            else:
                stored["gauge"] = value
            validation.check_game_state(game, stored)
            self.state["games"][game] = stored

    def read_secret(self, check_id: str, old: OldSecret) -> None:
        secret: SecretData = {"value": old["value"]}
        self.state["setups"][check_id] = {**stored_setup(self.state, check_id), "secret": secret}
        tray = self.state["trays"].get(check_id)
        entries = [self.notable[key] for key in old["entries"] if key in self.notable]
        for entry in (*entries, *([tray["entry"]] if tray and tray["need"] else [])):
            if entry["hidden"]:
                self.wait(entry, secret)
