"""A sheet's values: each is derived from the edits and the rolls that still stand."""

from collections.abc import Collection

from oddsbones.errors import InputError
from oddsbones.games import find_game
from oddsbones.protocol.records import Entry, KeptCharacter, KeptItem, Mark
from oddsbones.protocol.rolls import SheetItem
from oddsbones.sheet import Item, Section, Sheet


def sheet_of(game: str) -> Sheet:
    sheet = find_game(game).sheet
    if sheet is None:
        raise InputError(f"{find_game(game).title} has no characters.", field="game")
    return sheet


def sections_of(game: str) -> dict[str, Section]:
    return {section.kind: section for section in sheet_of(game).sections}


def value_of(item: KeptItem, section: Section) -> int:
    value = item["value"]
    for mark in item["marks"]:
        if mark["stands"]:
            value = max(section.low, min(mark.get("to", value + mark.get("by", 0)), section.high))
    return value


def items_of(character: KeptCharacter) -> list[SheetItem]:
    sections = sections_of(character["game"])
    return [
        {
            "id": item["id"],
            "kind": item["kind"],
            "name": item["name"],
            "value": value_of(item, sections[item["kind"]]),
            "group": item["group"],
        }
        for item in character["items"]
        if not item["removed"]
    ]


def kept_item(key: str, item: Item) -> KeptItem:
    return {
        "id": key,
        "kind": item.kind,
        "name": item.name,
        "value": item.value,
        "group": item.group,
        "marks": [],
        "removed": False,
    }


def completed(character: KeptCharacter) -> KeptCharacter:
    """With any fixed items that the game's sheet has gained since the character was made."""
    lacking = sheet_of(character["game"]).lacking(item["kind"] for item in character["items"])
    added = [kept_item(f"{character['id']}.{item.kind}.{item.name}", item) for item in lacking]
    return {**character, "items": character["items"] + added} if added else character


def is_usable(item: SheetItem, section: Section) -> bool:
    return section.style != "condition" or item["value"] == 0


def with_mark(marks: list[Mark], new: Mark) -> list[Mark]:
    """A mark keeps the place that its cause first had, so that a later edit still outranks it."""
    if all(mark["cause"] != new["cause"] for mark in marks):
        return [*marks, new]
    return [new if mark["cause"] == new["cause"] else mark for mark in marks]


def origin_of(mark: Mark) -> str:
    """The id of the roll or the edit."""
    return mark["cause"].rpartition("/")[0] or mark["cause"]


def marked(character: KeptCharacter, entry: Entry, *, recalled: bool = False) -> KeptCharacter:
    """The character with just those marks of this roll that it now calls for."""

    def update(item: KeptItem) -> KeptItem:
        marks: list[Mark] = [
            {**mark, "stands": False} if origin_of(mark) == entry["id"] else mark
            for mark in item["marks"]
        ]
        counting = {mark["cause"]: "by" in mark for mark in marks}
        changes = [change for change in entry["changes"] if change["item"] == item["id"]]
        for count, change in enumerate(changes):
            mark: Mark = {"cause": f"{entry['id']}/{count}", "stands": not entry["struck"]}
            if counting.get(mark["cause"], not recalled):
                mark["by"] = change["by"]
            marks = with_mark(marks, mark)
        return {**item, "marks": marks}

    items = [update(item) for item in character["items"]]
    return character if items == character["items"] else {**character, "items": items}


def pruned(character: KeptCharacter, live: Collection[str]) -> KeptCharacter:
    """Without what can neither count nor come back. `live` has the ids that may yet change."""

    def prune(item: KeptItem) -> KeptItem:
        marks = item["marks"]
        final = [
            at
            for at, mark in enumerate(marks)
            if "to" in mark and mark["stands"] and origin_of(mark) not in live
        ]
        start = max(final, default=0)
        kept = [
            mark
            for at, mark in enumerate(marks)
            if origin_of(mark) in live
            or (mark["stands"] and at >= start and mark.keys() & {"by", "to"})
        ]
        return {**item, "marks": kept}

    items = [prune(i) for i in character["items"] if not i["removed"] or i["id"] in live]
    return character if items == character["items"] else {**character, "items": items}
