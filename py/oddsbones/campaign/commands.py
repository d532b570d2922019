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
from oddsbones.campaign.turn import Turn
from oddsbones.protocol.commands import Action, Command, DeleteCampaign, RenameCampaign, SetPins
from oddsbones.protocol.records import Campaign, Event

WORDS_ONLY = ("said", "went")


def set_pins(turn: Turn, action: SetPins) -> None:
    turn.emit({"type": "head", "pins": action["pins"]})


def rename_campaign(turn: Turn, action: RenameCampaign) -> None:
    turn.emit({"type": "head", "name": read_name(action["name"])})


def delete_campaign(turn: Turn, action: DeleteCampaign) -> None:
    turn.emit({"type": "head", "deleted": action["deleted"]})


DECIDERS: dict[str, Callable[[Turn, Any], None]] = {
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
    "cast": seats.cast,
    "ask": seats.ask,
    "grant": seats.grant,
    "step in": seats.step_in,
    "screen": seats.set_screen,
    "disclose": seats.disclose,
}


def act(turn: Turn, action: Action) -> None:
    sighting = stamps.Sighting(turn)
    if sighting.is_stale_for(action):
        # A second tap on Roll has its own, milder word.
        if not rolls.moved_on(turn, sighting.check):
            turn.say(stamps.CHANGED, problem=True)
        return
    DECIDERS[action["type"]](turn, action)
    refitting.supply_counters(turn)
    debts.follow_log(turn)
    sighting.extend()


def decide(state: Campaign, command: Command) -> list[Event]:
    """Raises `InputError` to refuse, and `ShortOfDiceError` for a command with too few faces."""
    if command["id"] in state["head"]["handled"]:
        return []
    if "ticket" in command:
        turn = players.answered(state, command, command["ticket"], act)
    else:
        turn = Turn(state, command)
        act(turn, command["action"])
    if any(event["type"] not in WORDS_ONLY for event in turn.events):
        turn.emit({"type": "handled", "id": command["id"], "device": command["device"]})
    return turn.events
