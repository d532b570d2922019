"""Reading a campaign from a backup. Its log comes in parts, so that the page can show progress."""

from typing import Any, Literal

from oddsbones.campaign.state import new_campaign
from oddsbones.campaign.storage import validation
from oddsbones.campaign.storage.rows import ASIDE, HEAD, assemble, changed_rows, row, set_aside
from oddsbones.errors import InputError
from oddsbones.protocol.checking import ShapeError, check
from oddsbones.protocol.messages import Imported, Loaded, StoredRow
from oddsbones.protocol.records import Campaign, Entry, Head
from oddsbones.protocol.rolls import Settings
from oddsbones.words import plural


def require_shape(shape: Any, value: object, path: str) -> None:
    try:
        check(shape, value, path)
    except ShapeError as fault:
        raise InputError(f"The backup is damaged: {fault}.") from None


class Import:
    """Reads a campaign of the current format. Invalid records are set aside."""

    def __init__(self, records: dict[str, Any]) -> None:
        self.records = records
        self.report: Loaded = {"rows": [], "faults": []}
        self.preferences: Settings = {}
        self.positions: set[int] = set()
        self.seen = 0

    def read_entry(self, record: Any) -> Entry:
        check(Entry, record, f"log[{self.seen}]")
        entry: Entry = record
        validation.require(entry["place"] > 0, "it has no place in the log")
        validation.require(entry["place"] not in self.positions, "another entry has its place")
        validation.check_entry(entry)
        return entry

    def read_log(self, records: list[object]) -> list[Entry]:
        entries = []
        for record in records:
            try:
                entries.append(self.read_entry(record))
                self.positions.add(entries[-1]["place"])
            except ValueError as fault:
                set_aside(self.report, row("log", str(self.seen), record), fault)
            self.seen += 1
        return entries

    def rows(self) -> list[StoredRow]:
        rows = [row(HEAD, "", self.records.get(HEAD))]
        for name, records in self.records.items():
            if name != HEAD:
                require_shape(dict[str, object], records, name)
                rows += [row(name, key, record) for key, record in records.items()]
        return rows

    def finish(self, heads: dict[str, object]) -> Imported:
        rows = self.rows()
        state, report = assemble("", rows, max(self.positions, default=0))
        aside = [
            each
            for each in (*rows, *report["rows"], *self.report["rows"])
            if each["collection"] == ASIDE
        ]
        twin, standing = closest(state["head"], heads)
        return {
            "rows": [*changed_rows(new_campaign(""), state), *aside],
            "faults": self.report["faults"] + report["faults"],
            "name": state["head"]["name"],
            "deleted": state["head"]["deleted"],
            "contents": contents(state, len(self.positions)),
            "preferences": self.preferences,
            "twin": twin,
            "standing": standing,
        }


def contents(state: Campaign, entries: int) -> list[str]:
    moves = sum(bool(each.get("move")) for each in state["saved"].values())
    counts = (
        (sum(not each["removed"] for each in state["characters"].values()), "character", ""),
        (len(state["saved"]) - moves, "saved check", ""),
        (moves, "move", ""),
        (sum(not each["removed"] for each in state["rules"].values()), "house rule", ""),
        (entries, "log entry", "log entries"),
        (sum(bool(tray["need"]) for tray in state["trays"].values()), "unfinished check", ""),
    )
    return [plural(*count) for count in counts if count[0]]


Standing = Literal["new", "same", "older", "newer", "diverged"]


def standing_of(theirs: Head, ours: Head) -> Standing:
    def follows(later: Head, earlier: Head) -> bool:
        return all(later["clock"].get(who, 0) >= at for who, at in earlier["clock"].items())

    if follows(ours, theirs):
        return "same" if follows(theirs, ours) else "older"
    return "newer" if follows(theirs, ours) else "diverged"


def closest(head: Head, heads: dict[str, Any]) -> tuple[str | None, Standing]:
    """The copy here that the imported campaign is closest to, and how the two compare."""
    order: list[Standing] = ["same", "older", "newer", "diverged"]
    twins: list[tuple[str, Standing]] = []
    for key, ours in heads.items():
        try:
            check(Head, ours)
        except ShapeError:
            continue
        standing = standing_of(head, ours)
        # A deleted copy neither replaces one in play nor is replaced.
        comparable = standing == "same" if head["deleted"] else not ours["deleted"]
        if head["origin"] and ours["origin"] == head["origin"] and comparable:
            twins.append((key, standing))
    return min(twins, key=lambda twin: order.index(twin[1])) if twins else (None, "new")
