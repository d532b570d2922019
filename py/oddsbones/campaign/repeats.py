"""Rolling something again: a saved check, or an entry of the log."""

from oddsbones.campaign import history, moves
from oddsbones.campaign.names import folded, read_name
from oddsbones.campaign.owners import borrowed, filled_by_sheet, only, owned_by, setup_of
from oddsbones.campaign.rolls import is_stale_tap, start_roll
from oddsbones.campaign.setups import change, overrides, set_roller, with_secret_dropped
from oddsbones.campaign.situations import situation_of
from oddsbones.campaign.state import (
    info_in,
    is_playable,
    open_tray,
    present,
    roller_of,
    stored_setup,
)
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import PreparedCheck, Saved, SavedChanged, StoredSetup, Values
from oddsbones.protocol.rolls import LINE, Settings
from oddsbones.referee import referee_of


def saved_as(key: str, saved: Saved | None) -> list[SavedChanged]:
    return [{"type": "saved", "id": key, "saved": saved}]


def save_setup(tx: Transaction, action: commands.SaveSetup) -> None:
    """A saved check holds no rulings, so it always uses the table's current ones."""
    state, check, name = tx.state, action["check"], read_name(action["name"])
    info, setup = info_in(state, check), setup_of(state, check)
    situation, roller = situation_of(state, setup), roller_of(state, info.game)
    referee_of(check).start(situation)  # What cannot be rolled cannot be saved.
    who = roller["id"] if roller and not action.get("anyone") else None
    same = (
        each for each in state["saved"].values() if (each["check"], each["who"]) == (check, who)
    )
    twin = next((each for each in same if folded(each["name"]) == folded(name)), None)
    if twin and not action["replace"]:
        raise InputError(f"There is a saved roll named {twin['name']} already.", field="replace")
    saved: Saved = {
        "id": twin["id"] if twin else tx.command["id"],
        "name": name,
        "who": who,
        "check": check,
        "settings": info.split(situation["settings"])[0],
        "picks": {
            **setup["picks"],
            **{k: items for k, items in situation["picks"].items() if items},
        },
        "rival": setup["rival"],
        "obstacle": setup["obstacle"],
        "secret": setup["secret"],
    }
    if action.get("move"):
        hers = owned_by(info, "character").difference(info.conditions)
        if not hers or action.get("anyone"):
            raise InputError("A move holds one character’s own numbers, and this would have none.")
        values = only(saved, hers)
        saved = moves.new_move(saved["id"], name, who, check, values)
    elif not who:  # Without their ids, the picks are found by name on any sheet.
        saved["picks"] = {
            k: [{**i, "id": ""} for i in items] for k, items in saved["picks"].items()
        }
    undo, redo = saved_as(saved["id"], twin), saved_as(saved["id"], saved)
    step = history.record(tx, history.PARTY, f"saving {name}", undo=undo, redo=redo)
    tx.emit({"type": "said", "text": f"{name} {'replaced' if twin else 'saved'}.", "undo": step})


def find_saved(tx: Transaction, key: str) -> Saved:
    if key not in tx.state["saved"]:
        raise InputError("That saved roll has been deleted.")
    return tx.state["saved"][key]


def remove_saved(tx: Transaction, action: commands.RemoveSaved) -> None:
    saved = find_saved(tx, action["saved"])
    undo, redo = saved_as(saved["id"], saved), saved_as(saved["id"], None)
    step = history.record(tx, history.PARTY, f"deleting {saved['name']}", undo=undo, redo=redo)
    tx.emit({"type": "said", "text": f"{saved['name']} deleted.", "undo": step})


def go_if_free(tx: Transaction, check: str) -> bool:
    """Goes to the check, and says whether a new roll can begin there."""
    if not is_playable(tx.state, check):
        raise InputError("That house rule has been deleted.")
    tx.emit({"type": "went", "check": check})
    if is_stale_tap(tx, check):
        return False
    if open_tray(tx.state, check):
        tx.say("Finish or abandon this check first.", problem=True)
        return False
    return True


def try_roll(tx: Transaction, check: str, *, own: bool) -> None:
    """A refusal becomes a message, so that the set-up stays on screen to show its cause."""
    try:
        start_roll(tx, check, own=own)
    except InputError as error:
        tx.refuse(error)


def roll_afresh(
    tx: Transaction,
    wanted: PreparedCheck,
    who: str | None,
    *,
    own: bool,
    name: str = "",
    label: str = "",
    rulings: Settings | None = None,
) -> None:
    check = wanted["check"]
    if not go_if_free(tx, check):
        return
    info = info_in(tx.state, check)
    settings = info.split(info.read(wanted["settings"]))[0]
    before = stored_setup(tx.state, check)
    if before["secret"] and wanted["secret"] and before["name"] != name and info.secret:
        tx.say(
            f"This roll’s own hidden {info.declared[info.secret].label} takes the other’s place."
        )
    if not wanted["secret"]:
        with_secret_dropped(tx, before, settings)
    set_roller(tx, info.game, who)
    # A rating that the rule has gained since comes from her sheet, and not from its default.
    filled = filled_by_sheet(info) if who else set()
    starts = {key: value for key, value in info.starts().items() if key not in filled}
    values: Values = {"settings": {**starts, **settings}, "picks": wanted["picks"]}
    scene: StoredSetup = {
        **borrowed(tx.state, stored_setup(tx.state, check), values),
        "rival": wanted["rival"],
        "obstacle": wanted["obstacle"],
        "secret": wanted["secret"],
        "label": label,
    }
    change(tx, scene, name, overrides(tx.state, info, info.read(rulings or {})))
    lost = [each for each in wanted["settings"] if each not in info.declared]
    if lost and info.rule:
        cause = f"The rule has no “{lost[0]}” any more, so nothing was rolled. Set it up anew."
        tx.say(cause, problem=True)
    else:
        try_roll(tx, check, own=own)


def roll_saved(tx: Transaction, action: commands.RollSaved) -> None:
    """A saved check with no owner is rolled by the current roller."""
    saved = find_saved(tx, action["saved"])
    check, game = saved["check"], info_in(tx.state, saved["check"]).game
    owner = present(tx.state, saved["who"])
    if not saved.get("move"):
        who = owner or roller_of(tx.state, game)
        roll_afresh(tx, saved, who["id"] if who else None, own=action["own"], name=saved["name"])
    elif saved["who"] and not owner:
        raise InputError("That character is no longer in the party.")
    elif go_if_free(tx, check):
        set_roller(tx, game, saved["who"])
        moves.adopt_move(tx, saved)
        try_roll(tx, check, own=action["own"])


def roll_again(tx: Transaction, action: commands.RollAgain) -> None:
    entry = action["entry"]
    waiting = tx.state["waiting"].get(entry["id"])
    wanted: PreparedCheck = {
        "check": entry["check"],
        "settings": entry["settings"],
        "picks": entry["picks"],
        "rival": entry["rival"]["id"] if entry["rival"] else None,
        "obstacle": entry["obstacle"],
        "secret": waiting["secret"] if waiting else {"value": None} if entry["hidden"] else None,
    }
    who = present(tx.state, entry["character"]["id"] if entry["character"] else None)
    # A line has no field for a label, so its label goes when the line changes.
    name, label = (entry["label"], "") if entry["check"] == LINE else ("", entry["label"])
    roll_afresh(
        tx,
        wanted,
        who["id"] if who else None,
        own=action["own"],
        name=name,
        label=label,
        rulings=entry["rulings"],
    )
