"""Making and editing characters."""

from collections.abc import Iterable
from itertools import permutations

from oddsbones.campaign import history, moves
from oddsbones.campaign.house_games import named_counters, sections_in, sheet_in
from oddsbones.campaign.marks import completed, items_of, kept_item, sections_of, sheet_of
from oddsbones.campaign.names import folded, read_name
from oddsbones.campaign.setups import set_first_roller
from oddsbones.campaign.sharing import read_shared
from oddsbones.campaign.state import friends_of, party_of, present, roller_of
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import (
    Campaign,
    CharacterChanged,
    ItemChanged,
    Mark,
    StoredCharacter,
)
from oddsbones.protocol.rolls import SheetItem
from oddsbones.protocol.views import SharedMove
from oddsbones.sheet import MOST_NAME_LENGTH, Item
from oddsbones.words import numeral

MOST_ITEMS = 200

Edit = CharacterChanged | ItemChanged


def record(tx: Transaction, text: str, undo: list[Edit], redo: list[Edit], screen: str = "") -> str:
    characters = [edit["character"] for edit in redo]
    items = [edit["item"] for edit in redo if edit["type"] == "item"]
    return history.record(
        tx, history.PARTY, text, undo=undo, redo=redo, sheets=characters + items, screen=screen
    )


def character_removed(who: str, removed: bool) -> Edit:
    return {"type": "character", "character": who, "removed": removed}


def item_removed(who: str, item: str, removed: bool) -> Edit:
    return {"type": "item", "character": who, "item": item, "removed": removed}


def plain_item(item: SheetItem) -> Item:
    return Item(item["kind"], item["name"], item["value"], item["group"])


def plain_items(character: StoredCharacter) -> list[Item]:
    return [plain_item(item) for item in items_of(character)]


def bonds_for(tx: Transaction, game: str, newcomers: list[str]) -> list[tuple[str, str]]:
    """Adds the bonds that the newcomers and the others lack toward each other. Returns the
    others' new items, each with its owner."""
    kind, party, added = sheet_of(game).bond, friends_of(tx.state, game), []
    for one, other in permutations(party if kind else [], 2):
        own = items_of(tx.state["characters"][one["id"]])
        names = {folded(one["name"]), *(folded(i["name"]) for i in own if i["kind"] == kind)}
        is_new = one["id"] in newcomers or other["id"] in newcomers
        if is_new and folded(other["name"]) not in names and len(own) < MOST_ITEMS:
            bond = Item(kind, other["name"], sections_of(game)[kind].start)
            item = kept_item(f"{one['id']}>{other['id']}", bond)
            tx.emit({"type": "item added", "character": one["id"], "item": item})
            added += [(one["id"], item["id"])] * (one["id"] not in newcomers)
    return added


def join(
    tx: Transaction,
    game: str,
    sheets: Iterable[tuple[str, Iterable[Item]]],
    text: str,
    *,
    foe: bool = False,
) -> list[str]:
    """Adds characters and returns their ids. If the game has no roller, the first becomes it."""
    joined = []
    for count, (name, items) in enumerate(sheets):
        who = tx.command["id"] + (f"-{count}" if count else "")
        kept = [kept_item(f"{who}.{index}", item) for index, item in enumerate(items)]
        character: StoredCharacter = {
            "id": who,
            "game": game,
            "name": name,
            "items": kept,
            "removed": False,
        }
        if foe:
            character["foe"] = True
        tx.emit({"type": "character added", "character": completed(character)})
        joined.append(who)
    if joined:
        bonds = bonds_for(tx, game, joined)
        undo, redo = (
            [
                *(character_removed(who, gone) for who in joined),
                *(item_removed(*bond, gone) for bond in bonds),
            ]
            for gone in (True, False)
        )
        record(tx, f"adding {text}", undo, redo)
        if not foe and not roller_of(tx.state, game):
            set_first_roller(tx, game, joined[0])
    return joined


def add_character(tx: Transaction, action: commands.AddCharacter) -> None:
    name, foe = read_name(action["name"]), action.get("foe", False)
    sheet = sheet_in(tx.state, action["game"])
    items = sheet.foe_starter if foe and sheet.foe_starter is not None else sheet.starter
    join(tx, action["game"], [(name, items)], name, foe=foe)


def namesake(state: Campaign, character: StoredCharacter) -> str | None:
    party, name = party_of(state, character["game"]), folded(character["name"])
    return next((each["id"] for each in party if folded(each["name"]) == name), None)


def add_shared(tx: Transaction, action: commands.AddShared) -> None:
    shared, shared_moves = read_shared(tx.state, action["text"])
    if namesake(tx.state, shared):
        tx.say(f"The party now has another {shared['name']}.")
    join(tx, shared["game"], [(shared["name"], plain_items(shared))], shared["name"])
    moves.give_moves(tx, tx.command["id"], shared_moves)


def add_samples(tx: Transaction, action: commands.AddSamples) -> None:
    game, sheet = action["game"], sheet_of(action["game"])
    here = {character["name"] for character in party_of(tx.state, game)}
    sheets = [(name, sheet.sample(name)) for name in sheet.samples if name not in here]
    for who, (name, _) in zip(join(tx, game, sheets, "the sample party"), sheets, strict=True):
        own: list[SharedMove] = [
            {
                "name": m.name,
                "check": m.check,
                "settings": {**m.settings},
                "picks": {k: [v] for k, v in m.picks.items()},
            }
            for m in sheet.moves.get(name, ())
        ]
        moves.give_moves(tx, who, own)


def find_character(tx: Transaction, action: commands.AtCharacter) -> StoredCharacter:
    character = present(tx.state, action["character"])
    if character is None:
        raise InputError("That character is no longer in the party.")
    return character


def copy_character(tx: Transaction, action: commands.CopyCharacter) -> None:
    character, suffix = find_character(tx, action), " (copy)"
    name = character["name"][: MOST_NAME_LENGTH - len(suffix)] + suffix
    join(
        tx,
        character["game"],
        [(name, plain_items(character))],
        name,
        foe=character.get("foe", False),
    )
    moves.give_moves(tx, tx.command["id"], moves.shared_moves(tx.state, character["id"]))


def rename_character(tx: Transaction, action: commands.RenameCharacter) -> None:
    """Also renames any track in the party that has the old name, such as a sister's Fetter."""
    character, name = find_character(tx, action), read_name(action["name"])
    before, sections = character["name"], sections_of(character["game"])
    bonds = [
        (other["id"], item["id"])
        for other in party_of(tx.state, character["game"])
        for item in other["items"]
        if sections[item["kind"]].style == "track" and folded(item["name"]) == folded(before)
    ]

    def naming(name: str) -> list[Edit]:
        edits: list[Edit] = [{"type": "character", "character": character["id"], "name": name}]
        for who, item in bonds:
            edits.append({"type": "item", "character": who, "item": item, "name": name})
        return edits

    if name != before:
        record(tx, f"renaming {before}", naming(before), naming(name))


def set_foe(tx: Transaction, action: commands.SetFoe) -> None:
    character, foe = find_character(tx, action), action["foe"]
    for seat in tx.state["seats"].values():
        if foe and character["id"] in seat["characters"]:
            raise InputError(f"{seat['name']} plays {character['name']}. Give them another first.")

    def making(foe: bool) -> list[Edit]:
        return [{"type": "character", "character": character["id"], "foe": foe}]

    if foe != character.get("foe", False):
        record(tx, f"the change to {character['name']}", making(not foe), making(foe))


def remove_character(tx: Transaction, action: commands.RemoveCharacter) -> None:
    name, who = find_character(tx, action)["name"], action["character"]
    undo, redo = [character_removed(who, False)], [character_removed(who, True)]
    step = record(tx, f"deleting {name}", undo, redo)
    tx.emit({"type": "said", "text": f"{name} deleted.", "undo": step})


def find_item(character: StoredCharacter, key: str) -> SheetItem:
    item = next((item for item in items_of(character) if item["id"] == key), None)
    if item is None:
        raise InputError("That is no longer on the sheet.")
    return item


def require_free(character: StoredCharacter, kind: str) -> None:
    section = sections_of(character["game"])[kind]
    if section.fixed:
        raise InputError(f"{section.title} is a fixed part of the sheet.")


def require_unnamed(tx: Transaction, character: StoredCharacter, item: SheetItem) -> None:
    if item["id"] in named_counters(tx.state, character):
        raise InputError(f"{item['name']} comes from a house rule. Change it there.")


def read_item_name(character: StoredCharacter, kind: str, typed: str, renamed: str = "") -> str:
    """Checks find a rating by its name, so two cannot share one."""
    require_free(character, kind)
    name = read_name(typed)
    if sections_of(character["game"])[kind].style in ("rating", "counter"):
        for item in items_of(character):
            if item["id"] != renamed and (item["kind"], folded(item["name"])) == (
                kind,
                folded(name),
            ):
                raise InputError(f"{character['name']} already has {item['name']}.", field="name")
    return name


def add_item(tx: Transaction, action: commands.AddItem) -> None:
    character, key = find_character(tx, action), tx.command["id"]
    section = sections_in(tx.state, character["game"]).get(action["kind"])
    if section is None:
        raise InputError("This sheet has no such section.")
    if len(items_of(character)) >= MOST_ITEMS:
        raise InputError(f"A sheet holds {MOST_ITEMS} items at most.")
    name, who = read_item_name(character, section.kind, action["name"]), character["id"]
    item = kept_item(key, Item(section.kind, name, section.start, action["group"]))
    tx.emit({"type": "item added", "character": who, "item": item})
    record(tx, f"adding {name}", [item_removed(who, key, True)], [item_removed(who, key, False)])


def rename_item(tx: Transaction, action: commands.RenameItem) -> None:
    character = find_character(tx, action)
    item = find_item(character, action["item"])
    require_unnamed(tx, character, item)
    name = read_item_name(character, item["kind"], action["name"], item["id"])

    def naming(name: str) -> list[Edit]:
        return [{"type": "item", "character": character["id"], "item": item["id"], "name": name}]

    if name != item["name"]:
        record(tx, f"renaming {item['name']}", naming(item["name"]), naming(name))


def regroup_item(tx: Transaction, action: commands.RegroupItem) -> None:
    who, item = action["character"], find_item(find_character(tx, action), action["item"])
    group = read_name(action["group"]) if action["group"].strip() else ""

    def grouping(group: str) -> list[Edit]:
        return [{"type": "item", "character": who, "item": item["id"], "group": group}]

    if group != item["group"]:
        record(tx, f"the change to {item['name']}", grouping(item["group"]), grouping(group))


def set_item(tx: Transaction, action: commands.SetItem) -> None:
    character = find_character(tx, action)
    item, value = find_item(character, action["item"]), action["value"]
    section = sections_in(tx.state, character["game"])[item["kind"]]
    if number := named_counters(tx.state, character).get(item["id"]):
        section = section._replace(low=number["low"], high=number["high"])
    if value not in range(section.low, section.high + 1, section.step):
        ends = f"from {numeral(section.low)} to {numeral(section.high)}"
        steps = f", in steps of {section.step}" if section.step > 1 else ""
        raise InputError(f"{item['name']} runs {ends}{steps}.")

    mark: Mark = {"cause": tx.command["id"], "stands": True, "place": tx.state["head"]["places"]}
    # A step adds to what rolls did, so Undo still takes those back. A house rule's counter is
    # always set, since nothing else would keep it in its range.
    is_step = section.style == "counter" and not number and action.get("stepped")
    marks: dict[str, Mark] = {
        item["id"]: {**mark, "by": value - item["value"]} if is_step else {**mark, "to": value}
    }
    reset = sheet_of(character["game"]).resets(plain_item(item), value)
    # Even one that is at its start is marked, so that undoing an earlier roll leaves it there.
    for other in items_of(character):
        if other["kind"] == reset:
            marks[other["id"]] = {**mark, "to": sections_of(character["game"])[reset].start}

    def marking(stands: bool) -> list[Edit]:
        who = character["id"]
        return [
            {"type": "item", "character": who, "item": key, "mark": {**each, "stands": stands}}
            for key, each in marks.items()
        ]

    if value != item["value"]:
        record(
            tx,
            f"the change to {item['name']}",
            marking(False),
            marking(True),
            action.get("screen", ""),
        )


def remove_item(tx: Transaction, action: commands.RemoveItem) -> None:
    who, key = action["character"], action["item"]
    character = find_character(tx, action)
    item = find_item(character, key)
    require_free(character, item["kind"])
    require_unnamed(tx, character, item)
    name = item["name"]
    undo, redo = [item_removed(who, key, False)], [item_removed(who, key, True)]
    step = record(tx, f"removing {name}", undo, redo)
    tx.emit({"type": "said", "text": f"{name} removed.", "undo": step})
