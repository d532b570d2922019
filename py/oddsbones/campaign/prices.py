"""A price reaches the sheet when its roll ends, and the sheet may have changed by then."""

from collections.abc import Sequence

from oddsbones.campaign.events import people_in
from oddsbones.campaign.marks import is_moved_by, items_of, origin_of, sections_of
from oddsbones.campaign.situations import situation_on
from oddsbones.campaign.state import finished_tray, open_tray, present
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.game.house_counters import newly_overdrawn
from oddsbones.games import find_check
from oddsbones.protocol.records import (
    Campaign,
    Entry,
    Reversible,
    StoredCharacter,
    StoredItem,
    Tray,
    UndoStep,
)
from oddsbones.protocol.rolls import SheetChange
from oddsbones.referee.checks import replay_of

WAY_OUT = "Correct the sheet, or abandon the roll."


def chosen_since(before: Entry | None, entry: Entry) -> list[SheetChange]:
    """The changes that were chosen in this roll, and that its logged state did not have."""
    earlier = list(before["decisions"]) if before else []
    changes: list[SheetChange] = []
    for decision in entry["decisions"]:
        if decision in earlier:
            earlier.remove(decision)
        else:
            changes += decision["changes"]
    return changes


def prices_of(before: Entry | None, entry: Entry) -> list[SheetChange]:
    """What a built-in check's roll has yet to pay."""
    harm = find_check(entry["check"]).harm
    whole = harm and harm.is_price and not before
    return entry["changes"] if whole else chosen_since(before, entry)


def require_payable(state: Campaign, tray: Tray) -> None:
    """Refuses to go on with a roll whose price the sheet can no longer pay."""
    entry, before = tray["entry"], tray["amends"]
    under_way = open_tray(state, entry["check"]) is not None
    roller = present(state, entry["character"]["id"] if entry["character"] else None)
    if not roller or not (under_way or before):
        return
    if "rule" in entry:
        require_enough(overdrawn_by(state, tray), f". {WAY_OUT}" if under_way else ".")
    elif under_way:
        require_room(roller, prices_of(before, entry), f". {WAY_OUT}")


def require_redoable(state: Campaign, step: UndoStep) -> None:
    """Another roll may have spent what Undo gave back."""
    for entry in standing(step["redo"]):
        earlier = (old for old in standing(step["undo"]) if old["character"] == entry["character"])
        before = next(earlier, None)
        for who in people_in(entry):
            payer = present(state, who)
            items = [i for i in payer["items"] if is_moved_by(i, entry["id"])] if payer else []
            if not payer or not items:
                continue
            if "rule" in entry:
                short = overdrawn_by(state, {**finished_tray(entry), "amends": before})
                require_enough([i["name"] for i in items if i["name"] in short], ".")
            else:
                ids = {item["id"] for item in items}
                require_room(payer, [c for c in prices_of(before, entry) if c["item"] in ids], ".")


def standing(events: Sequence[Reversible]) -> list[Entry]:
    return [e["entry"] for e in events if e["type"] == "logged" and not e["entry"]["struck"]]


def require_room(payer: StoredCharacter, changes: Sequence[SheetChange], ending: str) -> None:
    items, sections = {i["id"]: i for i in items_of(payer)}, sections_of(payer["game"])
    for change in (each for each in changes if not each.get("floor")):
        if item := items.get(change["item"]):
            item["value"] += change["by"]
            if sections[item["kind"]].low <= item["value"] <= sections[item["kind"]].high:
                continue
        raise InputError(f"The sheet can no longer pay “{change['text']}”{ending}")


def overdrawn_by(state: Campaign, tray: Tray) -> tuple[str, ...]:
    """The counters that a house roll lacks. It plays with the sheet as it was when it began."""
    if not tray["entry"]["picks"]:
        return ()
    situation, before = situation_on(state, tray), tray["amends"]
    was = replay_of(situation, before).now if before else None
    return newly_overdrawn(was, replay_of(situation, tray["entry"]).now)


def require_enough(short: Sequence[str], ending: str) -> None:
    if short:
        raise InputError(f"There is no longer enough {short[0]} on the sheet for that{ending}")


def charge_afresh(tx: Transaction, before: Entry, entry: Entry) -> None:
    """Drops the marks of a price that was undone, before it is paid again.

    The new mark would take the old one's place, where an edit made in between overrides it.
    """

    def count(item: StoredItem, roll: Entry) -> int:
        return sum(change["item"] == item["id"] for change in roll["changes"])

    def cleared(item: StoredItem) -> StoredItem:
        if count(item, entry) <= count(item, before):
            return item
        marks = [
            mark
            for mark in item["marks"]
            if mark["stands"] or mark.get("folded") or origin_of(mark) != entry["id"]
        ]
        return {**item, "marks": marks}

    for who in people_in(entry):
        character = present(tx.state, who)
        if character and (items := [*map(cleared, character["items"])]) != character["items"]:
            key, game = character["id"], character["game"]
            tx.emit({"type": "refitted", "character": key, "game": game, "items": items})
