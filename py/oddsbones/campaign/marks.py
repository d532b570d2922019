"""A sheet's values, each derived from the edits and the rolls that have not been undone."""

from collections.abc import Collection

from oddsbones.campaign.check_info import HOUSE
from oddsbones.errors import InputError
from oddsbones.games import find_game
from oddsbones.protocol.records import Entry, Mark, StoredCharacter, StoredItem
from oddsbones.protocol.rolls import SheetItem
from oddsbones.sheet import COUNTERS, RATINGS, Item, Section, Sheet

MOST_MARKS = 48
"""More than Undo reaches, so that only the log ever takes back a folded mark."""
FAR = 10**15
HOUSE_SHEET = Sheet(
    "character", tuple(s._replace(low=-FAR, high=FAR) for s in (RATINGS, COUNTERS)), {}
)
"""Wide enough for any house rule, so that no edit of one changes a value or makes it unsound."""


def sheet_of(game: str) -> Sheet:
    sheet = HOUSE_SHEET if game.startswith(HOUSE) else find_game(game).sheet
    if sheet is None:
        raise InputError(f"{find_game(game).title} has no characters.", field="game")
    return sheet


def sections_of(game: str) -> dict[str, Section]:
    return {section.kind: section for section in sheet_of(game).sections}


def moved(value: int, marks: list[Mark], section: Section) -> int:
    low, high = section.low, section.high
    for mark in marks:
        value -= mark.get("folded", 0)
        if mark["stands"]:
            after = mark["to"] if "to" in mark else value + mark.get("by", 0)
            value = max(after, min(value, 0)) if mark.get("floor") else after
        value = low if value < low else high if value > high else value
    return value


def items_of(character: StoredCharacter) -> list[SheetItem]:
    sections = sections_of(character["game"])
    return [
        {
            "id": item["id"],
            "kind": item["kind"],
            "name": item["name"],
            "value": moved(item["value"], item["marks"], sections[item["kind"]]),
            "group": item["group"],
        }
        for item in character["items"]
        if not item["removed"] and (sections[item["kind"]].for_foes or not character.get("foe"))
    ]


def kept_item(key: str, item: Item) -> StoredItem:
    return {
        "id": key,
        "kind": item.kind,
        "name": item.name,
        "value": item.value,
        "group": item.group,
        "marks": [],
        "removed": False,
    }


def completed(character: StoredCharacter) -> StoredCharacter:
    """With any fixed items that the game's sheet has gained since the character was made."""
    if character["removed"] and not character["items"]:
        return character
    lacking = sheet_of(character["game"]).lacking(item["kind"] for item in character["items"])
    added = [kept_item(f"{character['id']}.{item.kind}.{item.name}", item) for item in lacking]
    return {**character, "items": character["items"] + added} if added else character


def is_usable(item: SheetItem, section: Section) -> bool:
    return section.style != "condition" or item["value"] == 0


def with_mark(marks: list[Mark], new: Mark) -> list[Mark]:
    """A mark replaces any with the same cause in its position, so a later edit still overrides
    it."""
    if all(mark["cause"] != new["cause"] for mark in marks):
        return [*marks, new]
    return [new if mark["cause"] == new["cause"] else mark for mark in marks]


def origin_of(mark: Mark) -> str:
    """The id of the roll or the edit."""
    return mark["cause"].rpartition("/")[0] or mark["cause"]


def is_moved_by(item: StoredItem, roll: str) -> bool:
    """Whether Undo and Redo of this roll change the value, which a later edit would override."""
    for mark in reversed(item["marks"]):
        if origin_of(mark) == roll:
            return "by" in mark and not item["removed"]
        if "to" in mark and mark["stands"]:
            break
    return False


def marked(character: StoredCharacter, entry: Entry, *, recalled: bool = False) -> StoredCharacter:
    """The character with this roll's marks updated to match its current `changes`."""
    prefix = f"{entry['id']}/"

    def update(item: StoredItem) -> StoredItem:
        own = {mark["cause"]: mark for mark in item["marks"] if mark["cause"].startswith(prefix)}
        changes = [change for change in entry["changes"] if change["item"] == item["id"]]
        if not own and not changes:
            return item
        marks: list[Mark] = [
            {**m, "stands": False} if m["cause"] in own else m for m in item["marks"]
        ]
        is_folded = recalled and entry["place"] > item.get("folded_after", entry["place"])
        for count, change in enumerate(changes):
            mark: Mark = {"cause": f"{prefix}{count}", "stands": not entry["struck"]}
            if change.get("floor"):
                mark["floor"] = True
            if old := own.get(mark["cause"]):
                mark = {**old, **mark, "by": change["by"]} if "by" in old else mark
            elif is_folded:
                mark = {**mark, "by": change["by"], "folded": change["by"]}
                marks.insert(0, mark)
            elif not recalled:
                mark["by"] = change["by"]
            marks = with_mark(marks, mark)
        return {**item, "marks": marks}

    items = [update(item) for item in character["items"]]
    return character if items == character["items"] else {**character, "items": items}


def compacted(item: StoredItem, section: Section, live: Collection[str]) -> StoredItem:
    """The item with its oldest marks merged into its value.

    A roll that is `live` (can still change) keeps its mark, with the merged amount as `folded`.
    """
    marks = item["marks"]
    edits = (at for at, mark in enumerate(marks) if mark["cause"] in live)
    count = min(len(marks) - MOST_MARKS, next(edits, len(marks)))
    if count <= 0:
        return item
    kept: list[Mark] = []
    after = item.get("folded_after", 0)
    for mark in marks[:count]:
        if "to" in mark and mark["stands"]:
            after = mark.get("place", 0)
            kept = [{"cause": each["cause"], "stands": each["stands"]} for each in kept]
        elif origin_of(mark) in live:
            kept.append({**mark, "folded": mark.get("by", 0) * mark["stands"]})
    value = moved(item["value"], marks[:count], section)
    return {**item, "value": value, "marks": kept + marks[count:], "folded_after": after}


def pruned(character: StoredCharacter, live: Collection[str]) -> StoredCharacter:
    """Drops marks and removed items that have no effect and that Undo cannot restore.

    `live` has the ids of the rolls, edits and items that can still change.
    """
    sections = sections_of(character["game"])

    def prune(item: StoredItem) -> StoredItem:
        marks = item["marks"]
        if not marks:
            return item
        final = [
            at
            for at, mark in enumerate(marks)
            if "to" in mark and mark["stands"] and origin_of(mark) not in live
        ]
        start = max(final, default=0)

        def counts(mark: Mark) -> bool:
            return bool(mark.get("folded")) or (mark["stands"] and ("by" in mark or "to" in mark))

        kept = [
            m for at, m in enumerate(marks) if (at >= start and counts(m)) or origin_of(m) in live
        ]
        return compacted({**item, "marks": kept}, sections[item["kind"]], live)

    items = [prune(i) for i in character["items"] if not i["removed"] or i["id"] in live]
    return character if items == character["items"] else {**character, "items": items}
