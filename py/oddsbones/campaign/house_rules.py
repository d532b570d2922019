"""Writing and keeping house rules. Each is a check of its own."""

from oddsbones.campaign import history
from oddsbones.campaign.check_info import HOUSE, UNFINISHED, info_of
from oddsbones.campaign.names import read_name
from oddsbones.campaign.refitting import keep_rule
from oddsbones.campaign.setups import change
from oddsbones.campaign.state import info_in, is_readable, stored_setup
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import HouseRule, RuleRemoved, SheetNumber
from oddsbones.settings import Number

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


def added(tx: Transaction, key: str, text: str, *, copy: bool) -> str:
    """Adds a rule and returns its id, or returns that of an existing one with the same text."""
    rule = written({"id": key, "text": "", "working": None, "removed": False}, text)
    kept = (each for each in tx.state["rules"].values() if not each["removed"])
    twin = next((each for each in kept if each["text"].strip() == rule["text"].strip()), None)
    if twin and not copy:
        return twin["id"]
    keep_rule(tx, rule)
    return key


def add_rule(tx: Transaction, action: commands.AddRule) -> None:
    before, first = action.get("before", []), HOUSE + tx.command["id"]
    keys = [
        added(tx, f"{first}-{index:03}" if index else first, text, copy=action["copy"])
        for index, text in enumerate([*before, action["text"], *action.get("after", [])])
    ]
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
    """A setting that was left at its default follows the rule's new one."""
    before = find_rule(tx, action["check"])
    key, rule = before["id"], written(before, action["text"])
    setup = stored_setup(tx.state, key)
    defaults = info_in(tx.state, key).starts() if is_readable(tx.state, key) else {}
    keep_rule(tx, rule)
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
