"""From a command to its events."""

from collections.abc import Callable
from typing import Any

from oddsbones.campaign import (
    corrections,
    debts,
    history,
    house_rules,
    party,
    party_rolls,
    players,
    refitting,
    repeats,
    retries,
    rolls,
    seats,
    secrets,
    settling,
    setups,
    stamps,
)
from oddsbones.campaign.names import read_name
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.commands import Action, Command, DeleteCampaign, RenameCampaign, SetPins
from oddsbones.protocol.records import Campaign, Event

WORDS_ONLY = ("said", "went")


def set_pins(tx: Transaction, action: SetPins) -> None:
    tx.emit({"type": "head", "pins": action["pins"]})


def rename_campaign(tx: Transaction, action: RenameCampaign) -> None:
    tx.emit({"type": "head", "name": read_name(action["name"])})


def delete_campaign(tx: Transaction, action: DeleteCampaign) -> None:
    tx.emit({"type": "head", "deleted": action["deleted"]})


DECIDERS: dict[str, Callable[[Transaction, Any], None]] = {
    "open": setups.open_setup,
    "set": setups.set_settings,
    "pick": setups.pick_item,
    "rival": setups.choose_rival,
    "describe": setups.describe,
    "press": setups.press_button,
    "aim": setups.aim,
    "choose": setups.choose_roller,
    "ruling": setups.set_ruling,
    "gauge": setups.set_gauge,
    "play": setups.set_played,
    "hide": secrets.hide,
    "reveal": secrets.reveal,
    "correct secret": secrets.correct_secret,
    "cancel secret": secrets.cancel_secret,
    "allow": retries.allow_retry,
    "roll": rolls.roll_dice,
    "faces": rolls.enter_faces,
    "take": rolls.take_offer,
    "settle": settling.settle,
    "roll party": party_rolls.roll_party,
    "show": party_rolls.show_roll,
    "erase": corrections.erase_face,
    "correct": corrections.correct_die,
    "abandon": corrections.abandon,
    "strike": corrections.strike,
    "undo": history.undo,
    "redo": history.redo,
    "again": repeats.roll_again,
    "save": repeats.save_setup,
    "roll saved": repeats.roll_saved,
    "remove saved": repeats.remove_saved,
    "add character": party.add_character,
    "add shared": party.add_shared,
    "add samples": party.add_samples,
    "copy character": party.copy_character,
    "rename character": party.rename_character,
    "foe": party.set_foe,
    "remove character": party.remove_character,
    "add item": party.add_item,
    "rename item": party.rename_item,
    "regroup item": party.regroup_item,
    "set item": party.set_item,
    "remove item": party.remove_item,
    "add rule": house_rules.add_rule,
    "add table": house_rules.add_table,
    "write rule": house_rules.write_rule,
    "remove rule": house_rules.remove_rule,
    "restore rule": house_rules.restore_rule,
    "pins": set_pins,
    "rename campaign": rename_campaign,
    "delete campaign": delete_campaign,
    "admit": seats.admit,
    "unseat": seats.unseat,
    "clear table": seats.clear_table,
    "cast": seats.assign_character,
    "ask": seats.ask,
    "grant": seats.grant,
    "step in": seats.step_in,
    "screen": seats.set_screen,
    "disclose": seats.disclose,
}


def act(tx: Transaction, action: Action) -> None:
    trail = stamps.StampTrail(tx)
    if trail.is_stale_for(action):
        # A second tap on Roll has its own, milder word.
        if not rolls.is_stale_tap(tx, trail.check):
            tx.say(stamps.CHANGED, problem=True)
        return
    DECIDERS[action["type"]](tx, action)
    refitting.supply_counters(tx)
    debts.follow_log(tx)
    trail.extend()


def decide(state: Campaign, command: Command) -> list[Event]:
    """Raises `InputError` to refuse, and `ShortOfDiceError` for a command with too few faces."""
    if command["id"] in state["head"]["handled"]:
        return []
    if "ticket" in command:
        tx = players.answered(state, command, command["ticket"], act)
    else:
        tx = Transaction(state, command)
        act(tx, command["action"])
    if any(event["type"] not in WORDS_ONLY for event in tx.events):
        tx.emit({"type": "handled", "id": command["id"], "device": command["device"]})
    return tx.events
