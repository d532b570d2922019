"""Making and editing characters."""

from collections.abc import Iterable
from itertools import permutations

from oddsbones.campaign import history, moves
from oddsbones.campaign.house_games import named_counters, sections_in, sheet_in
from oddsbones.campaign.marks import completed, items_of, kept_item, sections_of, sheet_of
from oddsbones.campaign.names import folded, read_name
from oddsbones.campaign.setups import seat_first_roller
from oddsbones.campaign.sharing import read_shared
from oddsbones.campaign.state import friends_of, party_of, present, roller_of
from oddsbones.campaign.turn import Turn
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import Campaign, CharacterChanged, ItemChanged, KeptCharacter, Mark
from oddsbones.protocol.rolls import SheetItem
from oddsbones.protocol.views import SharedMove
from oddsbones.sheet import MOST_NAME_LENGTH, Item
from oddsbones.words import numeral

MOST_ITEMS = 200

Edit = CharacterChanged | ItemChanged


def record(turn: Turn, text: str, undo: list[Edit], redo: list[Edit], screen: str = "") -> str:
    characters = [edit["character"] for edit in redo]
    items = [edit["item"] for edit in redo if edit["type"] == "item"]
    return history.record(
        turn, history.PARTY, text, undo=undo, redo=redo, sheets=characters + items, screen=screen
    )


def character_removed(who: str, removed: bool) -> Edit:
    return {"type": "character", "character": who, "removed": removed}


def item_removed(who: str, item: str, removed: bool) -> Edit:
    return {"type": "item", "character": who, "item": item, "removed": removed}


def plain_items(character: KeptCharacter) -> list[Item]:
    return [Item(i["kind"], i["name"], i["value"], i["group"]) for i in items_of(character)]


def bonds_for(turn: Turn, game: str, newcomers: list[str]) -> list[tuple[str, str]]:
    """Adds the bonds that the newcomers and the others lack toward each other. Returns the
    others' new items, each with its owner."""
    kind, party, added = sheet_of(game).bond, friends_of(turn.state, game), []
    for one, other in permutations(party if kind else [], 2):
        own = items_of(turn.state["characters"][one["id"]])
        names = {folded(one["name"]), *(folded(i["name"]) for i in own if i["kind"] == kind)}
        is_new = one["id"] in newcomers or other["id"] in newcomers
        if is_new and folded(other["name"]) not in names and len(own) < MOST_ITEMS:
            bond = Item(kind, other["name"], sections_of(game)[kind].start)
            item = kept_item(f"{one['id']}>{other['id']}", bond)
            turn.emit({"type": "item added", "character": one["id"], "item": item})
            added += [(one["id"], item["id"])] * (one["id"] not in newcomers)
    return added


def join(
    turn: Turn,
    game: str,
    sheets: Iterable[tuple[str, Iterable[Item]]],
    text: str,
    *,
    foe: bool = False,
) -> list[str]:
    """The first to join a party with no roller becomes it."""
    joined = []
    for count, (name, items) in enumerate(sheets):
        who = turn.command["id"] + (f"-{count}" if count else "")
        kept = [kept_item(f"{who}.{place}", item) for place, item in enumerate(items)]
        character: KeptCharacter = {
            "id": who,
            "game": game,
            "name": name,
            "items": kept,
            "removed": False,
        }
        if foe:
            character["foe"] = True
        turn.emit({"type": "character added", "character": completed(character)})
        joined.append(who)
    if joined:
        bonds = bonds_for(turn, game, joined)
        undo, redo = (
            [
                *(character_removed(who, gone) for who in joined),
                *(item_removed(*bond, gone) for bond in bonds),
            ]
            for gone in (True, False)
        )
        record(turn, f"adding {text}", undo, redo)
        if not foe and not roller_of(turn.state, game):
            seat_first_roller(turn, game, joined[0])
    return joined


def add_character(turn: Turn, action: commands.AddCharacter) -> None:
    name, foe = read_name(action["name"]), action.get("foe", False)
    sheet = sheet_in(turn.state, action["game"])
    items = sheet.foe_starter if foe and sheet.foe_starter is not None else sheet.starter
    join(turn, action["game"], [(name, items)], name, foe=foe)


def namesake(state: Campaign, character: KeptCharacter) -> str | None:
    party, name = party_of(state, character["game"]), folded(character["name"])
    return next((each["id"] for each in party if folded(each["name"]) == name), None)


def add_shared(turn: Turn, action: commands.AddShared) -> None:
    shared, shared_moves = read_shared(turn.state, action["text"])
    if namesake(turn.state, shared):
        turn.say(f"The party now has another {shared['name']}.")
    join(turn, shared["game"], [(shared["name"], plain_items(shared))], shared["name"])
    moves.give(turn, turn.command["id"], shared_moves)


def add_samples(turn: Turn, action: commands.AddSamples) -> None:
    game, sheet = action["game"], sheet_of(action["game"])
    here = {character["name"] for character in party_of(turn.state, game)}
    sheets = [(name, sheet.sample(name)) for name in sheet.samples if name not in here]
    for who, (name, _) in zip(join(turn, game, sheets, "the sample party"), sheets, strict=True):
        own: list[SharedMove] = [
            {
                "name": m.name,
                "check": m.check,
                "settings": {**m.settings},
                "picks": {k: [v] for k, v in m.picks.items()},
            }
            for m in sheet.moves.get(name, ())
        ]
        moves.give(turn, who, own)


def find_character(turn: Turn, action: commands.AtCharacter) -> KeptCharacter:
    character = present(turn.state, action["character"])
    if character is None:
        raise InputError("That character is no longer in the party.")
    return character


def copy_character(turn: Turn, action: commands.CopyCharacter) -> None:
    character, suffix = find_character(turn, action), " (copy)"
    name = character["name"][: MOST_NAME_LENGTH - len(suffix)] + suffix
    join(
        turn,
        character["game"],
        [(name, plain_items(character))],
        name,
        foe=character.get("foe", False),
    )
    moves.give(turn, turn.command["id"], moves.shared_moves(turn.state, character["id"]))


def rename_character(turn: Turn, action: commands.RenameCharacter) -> None:
    """Another's track that bears the old name, as a Fetter toward a sister does, follows it."""
    character, name = find_character(turn, action), read_name(action["name"])
    before, sections = character["name"], sections_of(character["game"])
    bonds = [
        (other["id"], item["id"])
        for other in party_of(turn.state, character["game"])
        for item in other["items"]
        if sections[item["kind"]].style == "track" and folded(item["name"]) == folded(before)
    ]

    def naming(name: str) -> list[Edit]:
        edits: list[Edit] = [{"type": "character", "character": character["id"], "name": name}]
        for who, item in bonds:
            edits.append({"type": "item", "character": who, "item": item, "name": name})
        return edits

    if name != before:
        record(turn, f"renaming {before}", naming(before), naming(name))


def set_foe(turn: Turn, action: commands.SetFoe) -> None:
    character, foe = find_character(turn, action), action["foe"]
    for seat in turn.state["seats"].values():
        if foe and character["id"] in seat["characters"]:
            raise InputError(f"{seat['name']} plays {character['name']}. Give them another first.")

    def making(foe: bool) -> list[Edit]:
        return [{"type": "character", "character": character["id"], "foe": foe}]

    if foe != character.get("foe", False):
        record(turn, f"the change to {character['name']}", making(not foe), making(foe))


def remove_character(turn: Turn, action: commands.RemoveCharacter) -> None:
    name, who = find_character(turn, action)["name"], action["character"]
    undo, redo = [character_removed(who, False)], [character_removed(who, True)]
    step = record(turn, f"deleting {name}", undo, redo)
    turn.emit({"type": "said", "text": f"{name} deleted.", "undo": step})


def find_item(character: KeptCharacter, key: str) -> SheetItem:
    item = next((item for item in items_of(character) if item["id"] == key), None)
    if item is None:
        raise InputError("That is no longer on the sheet.")
    return item


def require_free(character: KeptCharacter, kind: str) -> None:
    section = sections_of(character["game"])[kind]
    if section.fixed:
        raise InputError(f"{section.title} is a fixed part of the sheet.")


def require_unnamed(turn: Turn, character: KeptCharacter, item: SheetItem) -> None:
    if item["id"] in named_counters(turn.state, character):
        raise InputError(f"{item['name']} comes from a house rule. Change it there.")


def read_item_name(character: KeptCharacter, kind: str, typed: str, renamed: str = "") -> str:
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


def add_item(turn: Turn, action: commands.AddItem) -> None:
    character, key = find_character(turn, action), turn.command["id"]
    section = sections_in(turn.state, character["game"]).get(action["kind"])
    if section is None:
        raise InputError("This sheet has no such section.")
    if len(items_of(character)) >= MOST_ITEMS:
        raise InputError(f"A sheet holds {MOST_ITEMS} items at most.")
    name, who = read_item_name(character, section.kind, action["name"]), character["id"]
    item = kept_item(key, Item(section.kind, name, section.start, action["group"]))
    turn.emit({"type": "item added", "character": who, "item": item})
    record(turn, f"adding {name}", [item_removed(who, key, True)], [item_removed(who, key, False)])


def rename_item(turn: Turn, action: commands.RenameItem) -> None:
    character = find_character(turn, action)
    item = find_item(character, action["item"])
    require_unnamed(turn, character, item)
    name = read_item_name(character, item["kind"], action["name"], item["id"])

    def naming(name: str) -> list[Edit]:
        return [{"type": "item", "character": character["id"], "item": item["id"], "name": name}]

    if name != item["name"]:
        record(turn, f"renaming {item['name']}", naming(item["name"]), naming(name))


def regroup_item(turn: Turn, action: commands.RegroupItem) -> None:
    who, item = action["character"], find_item(find_character(turn, action), action["item"])
    group = read_name(action["group"]) if action["group"].strip() else ""

    def grouping(group: str) -> list[Edit]:
        return [{"type": "item", "character": who, "item": item["id"], "group": group}]

    if group != item["group"]:
        record(turn, f"the change to {item['name']}", grouping(item["group"]), grouping(group))


def set_item(turn: Turn, action: commands.SetItem) -> None:
    character = find_character(turn, action)
    item, value = find_item(character, action["item"]), action["value"]
    section = sections_in(turn.state, character["game"])[item["kind"]]
    if number := named_counters(turn.state, character).get(item["id"]):
        section = section._replace(low=number["low"], high=number["high"])
    if value not in range(section.low, section.high + 1, section.step):
        ends = f"from {numeral(section.low)} to {numeral(section.high)}"
        steps = f", in steps of {section.step}" if section.step > 1 else ""
        raise InputError(f"{item['name']} runs {ends}{steps}.")

    def marking(stands: bool) -> list[Edit]:
        mark: Mark = {
            "cause": turn.command["id"],
            "stands": stands,
            "to": value,
            "place": turn.state["head"]["places"],
        }
        return [{"type": "item", "character": character["id"], "item": item["id"], "mark": mark}]

    if value != item["value"]:
        record(
            turn,
            f"the change to {item['name']}",
            marking(False),
            marking(True),
            action.get("screen", ""),
        )


def remove_item(turn: Turn, action: commands.RemoveItem) -> None:
    who, key = action["character"], action["item"]
    character = find_character(turn, action)
    item = find_item(character, key)
    require_free(character, item["kind"])
    require_unnamed(turn, character, item)
    name = item["name"]
    undo, redo = [item_removed(who, key, False)], [item_removed(who, key, True)]
    step = record(turn, f"removing {name}", undo, redo)
    turn.emit({"type": "said", "text": f"{name} removed.", "undo": step})
