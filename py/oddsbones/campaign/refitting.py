"""Updates a house game's party when its rules change, which happens at each pause in typing."""

from itertools import count

from oddsbones.campaign.check_info import HOUSE, game_of_rule
from oddsbones.campaign.house_games import Key, Numbers, key_of, numbers_of, rules_of
from oddsbones.campaign.marks import items_of, kept_item
from oddsbones.campaign.renames import rename_in_setups, renamings
from oddsbones.campaign.state import game_state, party_of, roller_of
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.records import Campaign, HouseRule, StoredCharacter, StoredItem
from oddsbones.sheet import COUNTERS, Item


def refitted(
    tx: Transaction, character: StoredCharacter, old: Numbers, new: Numbers, renamed: dict[Key, Key]
) -> list[StoredItem]:
    """The character's items under the new rules. Only an unedited item takes a new starting
    value."""
    values = {item["id"]: item["value"] for item in items_of(character)}
    items = {item["id"]: item for item in character["items"]}
    own = {key_of(i["kind"], i["name"]): i for i in reversed(items.values()) if not i["removed"]}
    ids = (f"{character['id']}.{tx.revision}.{index}" for index in count())

    def is_as_given(key: Key) -> bool:
        item = own[key]
        return key in old and not item["marks"] and item["value"] == old[key]["start"]

    dropped = [key for key in old if key in own and key not in new]
    for key, number in new.items():
        was = key if key in own else renamed.get(key, key)
        name, start = number["name"], number["start"]
        if was in dropped or (was == key and key in own):
            value = start if is_as_given(was) else own[was]["value"]
            is_respelt = was != key or (key in old and old[key]["name"] != name)
            name = name if is_respelt else own[was]["name"]
            items[own[was]["id"]] = {**own[was], "name": name, "value": value}
            dropped = [each for each in dropped if each != was]
        elif was in own or number["kind"] == COUNTERS.kind or was not in old:
            # Another rule still has the old name, and will use this copy once it is renamed too.
            value = values[own[was]["id"]] if was in own and not is_as_given(was) else start
            added = next(each for each in ids if each not in items)
            items[added] = kept_item(added, Item(number["kind"], name, value))
    # The last rule to take a new name finds the copy that the first one made.
    copied = {
        was
        for key, was in renamed.items()
        if key in own and was in dropped and values[own[key]["id"]] == values[own[was]["id"]]
    }
    unwanted = {own[key]["id"] for key in dropped if is_as_given(key) or key in copied}
    return [item for item in items.values() if item["id"] not in unwanted]


def refit(tx: Transaction, who: str, game: str, old: Numbers, renamed: dict[Key, Key]) -> None:
    character, new = tx.state["characters"][who], numbers_of(rules_of(tx.state, game))
    is_forgotten = character["removed"] and not character["items"]
    items = [] if is_forgotten else refitted(tx, character, old, new, renamed)
    if (game, items) != (character["game"], character["items"]):
        tx.emit({"type": "refitted", "character": who, "game": game, "items": items})


def members(state: Campaign, game: str) -> list[str]:
    """The ids of a game's characters, including deleted ones that Undo can restore."""
    return [key for key, each in state["characters"].items() if each["game"] == game]


def followers(state: Campaign, rule: HouseRule) -> list[str]:
    """The characters who move with a rule that leaves its game: all, if it was the last rule.

    A half-typed name may match another game. So until the next roll, characters who came with the
    rule also leave with it.
    """
    game, brought = game_of_rule(rule), rule.get("brought")
    if not rules_of(state, game):
        return members(state, game)
    if brought and brought["places"] == state["head"]["places"]:
        return [who for who in members(state, game) if who in brought["characters"]]
    return []


def move_game_state(tx: Transaction, before: Campaign, left: str, joined: str) -> None:
    """Carries `played` and the roller over to the game that a rule has joined."""
    old, new, roller = game_state(before, left), game_state(before, joined), roller_of(before, left)
    stored = new.copy()
    if "played" in old and not (rules_of(before, joined) and "played" in new):
        stored["played"] = old["played"]
    came = roller and tx.state["characters"][roller["id"]]["game"] == joined
    if came and not party_of(before, joined):
        stored["roller"], stored["changed"] = old["roller"], tx.revision
    if stored != new:
        tx.emit({"type": "game", "game": joined, "state": stored})
    if left in before["games"] and not rules_of(tx.state, left):
        tx.emit({"type": "game dropped", "game": left})


def keep_rule(tx: Transaction, rule: HouseRule) -> None:
    """Stores a new or edited rule, and updates the parties of the games that it leaves and
    joins."""
    before = tx.state
    earlier = before["rules"].get(rule["id"], rule)
    left, joined = game_of_rule(earlier), game_of_rule(rule)
    tx.emit({"type": "rule", "rule": rule})
    moved = followers(tx.state, earlier) if left != joined else []
    renamed = renamings(earlier, rule)
    rename_in_setups(tx, earlier, rule, renamed)
    for game in dict.fromkeys((left, joined)):
        old = numbers_of(rules_of(before, game))
        for who in members(before, game):
            refit(tx, who, joined if who in moved else game, old, renamed)
    if left != joined:
        move_game_state(tx, before, left, joined)
        rule = {**rule, "brought": {"characters": moved, "places": before["head"]["places"]}}
        tx.emit({"type": "rule", "rule": rule})


def supply_counters(tx: Transaction) -> None:
    """Adds the counters that house rules name, which a link or an Undo can leave missing."""
    state, games = tx.state, set()
    for event in tx.events:
        if event["type"] == "rule removed" and event["id"] in state["rules"]:
            games.add(game_of_rule(state["rules"][event["id"]]))
        elif event["type"] == "character added":
            games.add(event["character"]["game"])
        elif event["type"] == "item" and event["character"] in state["characters"]:
            games.add(state["characters"][event["character"]]["game"])
    for game in sorted(each for each in games if each.startswith(HOUSE)):
        numbers = numbers_of(rules_of(state, game))
        for who in members(state, game):
            refit(tx, who, game, numbers, {})
