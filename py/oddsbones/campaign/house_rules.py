"""Writing and keeping house rules. Each is a check of its own."""

from oddsbones.campaign import history
from oddsbones.campaign.check_info import HOUSE, UNFINISHED, game_of_rule, info_of
from oddsbones.campaign.names import folded, read_name
from oddsbones.campaign.refitting import keep_rule
from oddsbones.campaign.setups import change, set_played
from oddsbones.campaign.state import game_state, info_in, is_readable, stored_setup
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import HouseRule, RuleRemoved, SheetNumber
from oddsbones.settings import Number
from oddsbones.words import listed

MOST_DRAFT_LENGTH = 20_000
"""Twice a rule's limit, so that a draft which has grown too long is kept while it is cut down."""


def fault_in(rule: HouseRule) -> InputError | None:
    """Why its text cannot be read, or a mistake in it that some dice would run into."""
    from oddsbones.referee.drafts import fault_in_draft  # It loads the rule language.

    return fault_in_draft(rule["id"], rule["text"])


def outcomes_for(rule: HouseRule) -> str:
    from oddsbones.referee.drafts import outcomes_to_write

    return outcomes_to_write(rule["id"], rule["text"])


def can_be_read(rule: HouseRule) -> bool:
    try:
        info_of(rule["id"], rule["text"])
    except InputError:
        return False
    return True


def written(rule: HouseRule, text: str) -> HouseRule:
    """The rule with new text, which also becomes its working text if it has no fault.

    A first text need only be readable: it replaces nothing, and may work with other settings.
    """
    if len(text) > MOST_DRAFT_LENGTH:
        raise InputError("That is far too long for a rule, which has at most 10,000 characters.")
    rule = {**rule, "text": text.replace("\r\n", "\n")}
    works = can_be_read(rule) if rule["working"] is None else not fault_in(rule)
    return with_working_text(rule) if works else rule


def with_working_text(rule: HouseRule) -> HouseRule:
    """Makes its text the working one, and copies the title, the game and the sheet from that."""
    from oddsbones.game.house import checked_rule
    from oddsbones.game.house_sheets import game_name

    info = info_of(rule["id"], rule["text"])
    sheet: list[SheetNumber] = [
        {
            "setting": draw.setting,
            "kind": draw.kinds[0],
            "name": draw.usual,
            "start": number.default,
            "low": number.low,
            "high": number.high,
        }
        for draw in info.draws
        if isinstance(number := info.declared[draw.setting], Number)
    ]
    game = game_name(checked_rule(rule["text"]))
    rule = {**rule, "working": rule["text"], "title": info.title, "game": game, "sheet": sheet}
    if not game:
        del rule["game"]
    if not sheet:
        del rule["sheet"]
    return rule


def title_of(rule: HouseRule) -> str:
    return rule.get("title", UNFINISHED)


def removal(key: str, removed: bool) -> list[RuleRemoved]:
    return [{"type": "rule removed", "id": key, "removed": removed}]


def has_text(rule: HouseRule, text: str) -> bool:
    """A link to a rule that is half edited carries its working text."""
    return text.strip() in (rule["text"].strip(), (rule["working"] or rule["text"]).strip())


def makes_game(rule: HouseRule) -> bool:
    return "game" in rule or "sheet" in rule


def keep(tx: Transaction, rule: HouseRule) -> None:
    """A game is in the menu before its first roll, since characters are made first."""
    keep_rule(tx, rule)
    game = game_of_rule(rule)
    if makes_game(rule) and "played" not in game_state(tx.state, game):
        set_played(tx, {"type": "play", "game": game, "played": True})


def is_version_of(rule: HouseRule, other: HouseRule) -> bool:
    """Whether they are one tab of one game."""
    names = ((folded(each.get("game", "")), folded(title_of(each))) for each in (rule, other))
    return len(set(names)) == 1 and bool(rule["working"]) and makes_game(other)


def add_rule(tx: Transaction, action: commands.AddRule) -> None:
    before, first = action.get("before", []), HOUSE + tx.command["id"]
    arriving = [
        written({"id": key, "text": "", "working": None, "removed": False}, text)
        for index, text in enumerate([*before, action["text"], *action.get("after", [])])
        for key in [f"{first}-{index:03}" if index else first]
    ]
    versions, keys, replaced = action.get("versions", "keep"), [], []
    for rule in arriving:
        kept = [each for each in tx.state["rules"].values() if not each["removed"]]
        twin = next((each for each in kept if has_text(each, rule["text"])), None)
        absent = (k for k in kept if not any(has_text(k, each["text"]) for each in arriving))
        other = next((each for each in absent if is_version_of(rule, each)), None)
        if twin and not action["copy"]:
            keys.append(twin["id"])
        elif other and versions != "keep":
            # The rule keeps its id, and so its tab, its party and its moves.
            tx.emit({"type": "rule", "rule": {**other, "id": rule["id"], "removed": True}})
            rewrite(tx, other, {**rule, "id": other["id"]})
            keys.append(other["id"])
            replaced.append(f"“{title_of(other)}”")
        else:
            keep(tx, rule)
            keys.append(rule["id"])
    if replaced and versions == "ask":
        raise InputError(f"This link has another version of {listed(replaced)}.", field="versions")
    if replaced:
        tx.say(f"Replaced {listed(replaced)}. What you had is with the deleted rules.")
    tx.emit({"type": "went", "check": keys[len(before)]})


def add_table(tx: Transaction, action: commands.AddTable) -> None:
    from oddsbones.game.tables import rule_for  # It loads the rule language.

    text = rule_for(read_name(action["name"]), action["text"])
    add_rule(tx, {"type": "add rule", "text": text, "copy": False})


def find_rule(tx: Transaction, key: str) -> HouseRule:
    rule = tx.state["rules"].get(key)
    if rule is None or rule["removed"]:
        raise InputError("That house rule has been deleted.")
    return rule


def write_rule(tx: Transaction, action: commands.WriteRule) -> None:
    before = find_rule(tx, action["check"])
    rewrite(tx, before, written(before, action["text"]))


def rewrite(tx: Transaction, before: HouseRule, rule: HouseRule) -> None:
    """A setting that was left at its default follows the rule's new one."""
    key = before["id"]
    setup = stored_setup(tx.state, key)
    defaults = info_in(tx.state, key).starts() if is_readable(tx.state, key) else {}
    keep(tx, rule)
    if rule["working"] != before["working"]:
        chosen = {name: v for name, v in setup["settings"].items() if v != defaults.get(name)}
        change(tx, {**setup, "settings": info_in(tx.state, key).fitting(chosen)})


def remove_rule(tx: Transaction, action: commands.RemoveRule) -> None:
    rule = find_rule(tx, action["check"])
    key, title = rule["id"], title_of(rule)
    undo, redo = removal(key, False), removal(key, True)
    step = history.record(tx, history.PARTY, f"deleting {title}", undo=undo, redo=redo)
    tx.emit({"type": "said", "text": f"{title} deleted.", "undo": step})


def restore_rule(tx: Transaction, action: commands.RestoreRule) -> None:
    rule = tx.state["rules"].get(action["check"])
    if rule and rule["removed"]:
        key, title = rule["id"], title_of(rule)
        undo, redo = removal(key, True), removal(key, False)
        history.record(tx, history.PARTY, f"restoring {title}", undo=undo, redo=redo)
