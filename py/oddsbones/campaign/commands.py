"""Every command: the function that decides it, and who may send it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from oddsbones.campaign import (
    corrections,
    debts,
    history,
    house_rules,
    party,
    party_rolls,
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
from oddsbones.campaign import permissions as may
from oddsbones.campaign.names import read_name
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.commands import Action, DeleteCampaign, RenameCampaign, SetPins


class CommandSpec(NamedTuple):
    """The game master may send any command, and a player those that `player_may` allows.

    A player may also send one that `gains_character`, once for each game: their seat then plays
    the character that it names or makes.
    """

    decide: Callable[[Transaction, Any], None]
    player_may: may.Permission = may.never
    gains_character: bool = False


def set_pins(tx: Transaction, action: SetPins) -> None:
    tx.emit({"type": "head", "pins": action["pins"]})


def rename_campaign(tx: Transaction, action: RenameCampaign) -> None:
    tx.emit({"type": "head", "name": read_name(action["name"])})


def delete_campaign(tx: Transaction, action: DeleteCampaign) -> None:
    tx.emit({"type": "head", "deleted": action["deleted"]})


COMMANDS: dict[str, CommandSpec] = {
    "open": CommandSpec(setups.open_setup, may.always),
    "set": CommandSpec(setups.set_settings, may.always),
    "pick": CommandSpec(setups.pick_item, may.always),
    "rival": CommandSpec(setups.choose_rival, may.always),
    "describe": CommandSpec(setups.describe, may.always),
    "press": CommandSpec(setups.press_button, may.always),
    "aim": CommandSpec(setups.aim, may.always),
    "choose": CommandSpec(setups.choose_roller),
    "ruling": CommandSpec(setups.set_ruling),
    "gauge": CommandSpec(setups.set_gauge),
    "play": CommandSpec(setups.set_played),
    "hide": CommandSpec(secrets.hide),
    "reveal": CommandSpec(secrets.reveal),
    "correct secret": CommandSpec(secrets.correct_secret),
    "cancel secret": CommandSpec(secrets.cancel_secret),
    "allow": CommandSpec(retries.allow_retry),
    "roll": CommandSpec(rolls.roll_dice, may.always),
    "faces": CommandSpec(rolls.enter_faces, may.always),
    "take": CommandSpec(rolls.take_offer, may.own_offer),
    "settle": CommandSpec(settling.settle, may.always),
    "roll party": CommandSpec(party_rolls.roll_party),
    "show": CommandSpec(party_rolls.show_roll),
    "erase": CommandSpec(corrections.erase_face, may.always),
    "correct": CommandSpec(corrections.correct_die, may.always),
    "abandon": CommandSpec(corrections.abandon, may.always),
    "strike": CommandSpec(corrections.strike),
    "undo": CommandSpec(history.undo, may.own_step),
    "redo": CommandSpec(history.redo, may.own_step),
    "again": CommandSpec(repeats.roll_again, may.roll_without_secret),
    "save": CommandSpec(repeats.save_setup, may.own_setup),
    "roll saved": CommandSpec(repeats.roll_saved, may.saved_without_secret),
    "remove saved": CommandSpec(repeats.remove_saved, may.always),
    "add character": CommandSpec(party.add_character, gains_character=True),
    "add shared": CommandSpec(party.add_shared, gains_character=True),
    "add samples": CommandSpec(party.add_samples),
    "copy character": CommandSpec(party.copy_character),
    "rename character": CommandSpec(party.rename_character, may.own_sheet),
    "foe": CommandSpec(party.set_foe),
    "remove character": CommandSpec(party.remove_character),
    "add item": CommandSpec(party.add_item, may.own_sheet),
    "rename item": CommandSpec(party.rename_item, may.own_sheet),
    "regroup item": CommandSpec(party.regroup_item, may.own_sheet),
    "set item": CommandSpec(party.set_item, may.own_sheet),
    "remove item": CommandSpec(party.remove_item, may.own_sheet),
    "add rule": CommandSpec(house_rules.add_rule),
    "add table": CommandSpec(house_rules.add_table),
    "write rule": CommandSpec(house_rules.write_rule),
    "remove rule": CommandSpec(house_rules.remove_rule),
    "restore rule": CommandSpec(house_rules.restore_rule),
    "pins": CommandSpec(set_pins),
    "rename campaign": CommandSpec(rename_campaign),
    "delete campaign": CommandSpec(delete_campaign),
    "admit": CommandSpec(seats.admit),
    "unseat": CommandSpec(seats.unseat),
    "clear table": CommandSpec(seats.clear_table),
    "cast": CommandSpec(seats.assign_character, gains_character=True),
    "ask": CommandSpec(seats.ask),
    "grant": CommandSpec(seats.grant),
    "step in": CommandSpec(seats.step_in),
    "screen": CommandSpec(seats.set_screen),
    "disclose": CommandSpec(seats.disclose),
}


def act(tx: Transaction, action: Action) -> None:
    trail = stamps.StampTrail(tx)
    if trail.is_stale_for(action):
        # `is_stale_tap` gives a second tap on Roll its own, milder message.
        if not rolls.is_stale_tap(tx, trail.check):
            tx.say(stamps.CHANGED, problem=True)
        return
    before = tx.whole
    COMMANDS[action["type"]].decide(tx, action)
    refitting.supply_counters(tx)
    debts.follow_log(tx)
    debts.follow_sheets(tx, before, undoing=action["type"] == "undo")
    trail.extend()
