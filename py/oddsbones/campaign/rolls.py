"""Playing a check, throw by throw, and what may be done about it afterwards."""

import json
from functools import lru_cache

from oddsbones.campaign import debts, history
from oddsbones.campaign.events import people_in
from oddsbones.campaign.names import tidy
from oddsbones.campaign.owners import setup_for, setup_of, spend
from oddsbones.campaign.prices import charge_afresh, require_payable
from oddsbones.campaign.retries import attempt_of, bars_on
from oddsbones.campaign.setups import follow_command, set_played, set_ruling
from oddsbones.campaign.situations import situation_for, situation_of, situation_on
from oddsbones.campaign.state import (
    finished_tray,
    game_state,
    info_in,
    is_playable,
    open_tray,
    present,
    rival_of,
    roller_of,
)
from oddsbones.campaign.transaction import ShortOfDiceError, Transaction
from oddsbones.errors import InputError
from oddsbones.game.options import NO
from oddsbones.protocol import commands
from oddsbones.protocol.records import (
    Campaign,
    Entry,
    Logged,
    Named,
    StoredCharacter,
    StoredSetup,
    Tray,
)
from oddsbones.protocol.rolls import LINE, Decision, DieData, Offer, WayData
from oddsbones.referee import referee_of
from oddsbones.referee.supply import Supply, can_show
from oddsbones.words import dice_count

CHOOSE_FIRST = "The roll waits for a choice. Make that first."
MOST_WAITING = 100


def logged(entry: Entry, *, shown: bool = True) -> Logged:
    return {"type": "logged", "entry": entry, "shown": shown}


def named(character: StoredCharacter | None) -> Named | None:
    return character and {"id": character["id"], "name": character["name"]}


def is_stale_tap(tx: Transaction, check: str) -> bool:
    """Whether the tray has changed since the sender's view. If so, it tells the sender."""
    tray = tx.state["trays"].get(check)
    if tray is None or tx.saw(tray["changed"]):
        return False
    tx.say("The check had moved on, so that tap was not used.")
    return True


def require_room_to_wait(tx: Transaction, check: str) -> None:
    """Each roll against a secret stays in the state until that is revealed."""
    if (
        sum(each["entry"]["check"] == check for each in tx.whole["waiting"].values())
        >= MOST_WAITING
    ):
        info = info_in(tx.state, check)
        label = info.declared[info.secret or ""].label
        raise InputError(
            f"{MOST_WAITING} rolls wait for a hidden {label}, which is the most that can. "
            "It must be revealed first."
        )


def begin(
    tx: Transaction,
    setup: StoredSetup,
    roller: StoredCharacter | None,
    *,
    own: bool,
    order: bool = False,
) -> Tray:
    state, check = tx.state, setup["check"]
    info = info_in(state, check)
    situation = situation_for(state, setup, roller)
    if order:
        situation["order"] = True
    else:
        debts.require_clear(tx, info.game, roller, rival_of(state, setup, roller))
    if situation["hidden"]:
        require_room_to_wait(tx, check)
    start = referee_of(check).start(situation)
    attempt = attempt_of(check, roller, setup["obstacle"], start.approach)
    if bars_on(state, attempt):
        raise InputError(f"That has been tried before. It needs: {info.second_try.lower()}.")
    settings, rulings = info.split(start.settings)
    entry: Entry = {
        "id": tx.command["id"],
        "place": state["head"]["places"] + 1,
        "time": tx.command["time"],
        "check": check,
        "game": info.game,
        "title": info.title,
        "character": named(roller),
        "rival": named(rival_of(state, setup, roller)),
        "label": tidy(setup["label"]) or setup["name"] or setup.get("move") or start.label,
        "obstacle": tidy(setup["obstacle"]),
        "source": "physical" if own else "rolled",
        "settings": settings,
        "rulings": rulings,
        "picks": situation["picks"],
        "hidden": situation["hidden"],
        "attempt": attempt,
        "struck": None,
        "summary": "",
        "throws": [],
        "groups": [],
        "decisions": [],
        "verdict": None,
        "reason": "",
        "notes": [],
        "changes": [],
        "trial": None,
        "total": None,
    }
    if order:
        entry["order"] = True
    if "rule" in situation:
        entry["rule"] = situation["rule"]
    if tx.seat:
        entry["player"] = {"id": tx.seat["id"], "name": tx.seat["name"]}
    elif state["head"].get("screened"):  # A bar on another try would give its result away.
        entry["private"], entry["attempt"] = True, None
    return finished_tray(entry)


def first_throw(tx: Transaction, check: str, *, own: bool) -> Tray:
    requests = tx.seat["pleas"] if tx.seat else []
    if any(request["type"] == "pick" and request["check"] == check for request in requests):
        raise InputError("You have asked for a die. Wait for it, or tap it again to go without.")
    roller = roller_of(tx.state, info_in(tx.state, check).game)
    return played_on(tx, begin(tx, setup_of(tx.state, check), roller, own=own))


def judged(state: Campaign, tray: Tray, supply: Supply) -> Tray:
    entry = tray["entry"]
    referee = referee_of(entry["check"])
    story, need = referee.judge(situation_on(state, tray), supply, entry["decisions"])
    return {**tray, "entry": {**entry, **story}, "need": need, "typed": []}


def played_on(tx: Transaction, tray: Tray) -> Tray:
    """The app's dice are thrown at once. Real ones wait for their faces."""
    rolled = tray["entry"]["source"] == "rolled"
    supply = Supply(tray["entry"]["throws"], tx.command["dice"] if rolled else None)
    tray = judged(tx.state, tray, supply)
    if rolled and supply.short:
        raise ShortOfDiceError(supply.short)
    return tray


def keep(tx: Transaction, tray: Tray) -> None:
    entry, before = tray["entry"], tray["amends"]
    require_payable(tx.state, tray)
    if entry["place"] > tx.state["head"]["places"]:
        tx.emit({"type": "head", "places": entry["place"]})
        if entry["hidden"]:
            store_secret(tx, entry, before)
        if "played" not in game_state(tx.state, entry["game"]):
            set_played(tx, {"type": "play", "game": entry["game"], "played": True})
    if tray["need"]:
        tx.emit({"type": "tray", "check": entry["check"], "tray": tray})
        return
    finish(tx, entry, before)
    if before is None:
        spend(tx, entry["check"])


def store_secret(tx: Transaction, entry: Entry, corrected: Entry | None) -> None:
    """Stores the secret with the roll, since the set-up's may change before it is revealed."""
    earlier = corrected and tx.state["waiting"].get(corrected["id"])
    secret = earlier["secret"] if earlier else setup_of(tx.state, entry["check"])["secret"]
    secret = secret or {"value": None}
    tx.emit({"type": "waiting", "id": entry["id"], "waiting": {"entry": entry, "secret": secret}})


def headline(entry: Entry) -> str:
    return entry["verdict"]["label"] if entry["verdict"] else entry["title"]


def finish(tx: Transaction, entry: Entry, before: Entry | None, *, shown: bool = True) -> None:
    redo = [logged(entry, shown=shown)]
    if before is None:
        text, undo = headline(entry), [logged({**entry, "struck": "undone"}, shown=shown)]
    elif before["id"] == entry["id"]:
        text, undo = "the last change to the roll", [logged(before)]
        charge_afresh(tx, before, entry)
    else:
        text = "the correction"
        undo = [logged({**entry, "struck": "undone"}), logged(before)]
        redo.insert(0, logged({**before, "struck": "replaced"}))
    rolls = [each["id"] for each in (entry, before) if each]
    history.record(
        tx,
        entry["check"],
        text,
        undo=undo,
        redo=redo,
        rolls=rolls,
        sheets=people_in(entry),
        # A player may go on from a roll that the game master made for the whole party.
        follows=before["id"] if before and tx.seat else "",
    )


def offers_on(state: Campaign, tray: Tray) -> list[Offer]:
    entry = tray["entry"]
    if entry["struck"]:
        return []
    situation, who = situation_on(state, tray), entry["character"]
    roller = present(state, who["id"] if who else None)
    if (roller or not who) and is_playable(state, entry["check"]):
        hers = (
            info_in(state, entry["check"]).starts()
            | setup_for(state, entry["check"], roller)["settings"]
        )
        situation = referee_of(entry["check"]).reopened(situation, hers)
    return offers_in(json.dumps([situation, entry]))


@lru_cache(maxsize=32)
def offers_in(moment: str) -> list[Offer]:
    """Cached, since offers' chances are slow and most commands change no tray."""
    situation, entry = json.loads(moment)
    return referee_of(entry["check"]).offers(situation, entry)


def decided(tray: Tray, offer: Offer, way: WayData, places: list[int]) -> Tray:
    entry = tray["entry"]
    decision: Decision = {
        "offer": offer["id"],
        "way": way["id"],
        "after": len(entry["throws"]),
        "places": places,
        "changes": way["changes"],
    }
    amends = tray["amends"] if tray["need"] else entry
    decisions = [*entry["decisions"], decision]
    return {**tray, "entry": {**entry, "decisions": decisions}, "amends": amends}


def with_due_offers(state: Campaign, tray: Tray) -> Tray:
    """Takes the usual way of the offer that is due, if there is one."""
    due = next((offer for offer in offers_on(state, tray) if offer.get("due")), None)
    if due is None:
        return tray
    if not due["ways"]:
        raise InputError(due.get("text", "That cannot be paid for."))
    return decided(tray, due, max(due["ways"], key=lambda way: "usual" in way), [])


def is_waiting(tray: Tray) -> bool:
    """Whether the roll needs an offer to be taken, rather than more dice."""
    return tray["need"] is not None and not tray["need"]["count"]


def start_roll(tx: Transaction, check: str, *, own: bool) -> None:
    if check == LINE and follow_command(tx, situation_of(tx.state, setup_of(tx.state, LINE))):
        return
    tray = first_throw(tx, check, own=own)
    if not own or not tray["need"] or is_waiting(tray):
        keep(tx, tray)


def roll_dice(tx: Transaction, action: commands.RollDice) -> None:
    check = action["check"]
    if is_stale_tap(tx, check):
        return
    tray = open_tray(tx.state, check)
    if tray is None:
        start_roll(tx, check, own=action["own"])
    elif is_waiting(tray):
        raise InputError(CHOOSE_FIRST)
    elif tray["entry"]["source"] == "rolled":
        keep(tx, played_on(tx, with_due_offers(tx.state, tray)))


def require_face(die: DieData, face: int) -> None:
    if not can_show(die, face):
        raise InputError(f"That die cannot show {face}.", field="face")


def enter_faces(tx: Transaction, action: commands.EnterFaces) -> None:
    state, check = tx.state, action["check"]
    tray = open_tray(state, check) or first_throw(tx, check, own=True)
    if tray["entry"]["source"] != "physical":
        raise InputError("This check began with the app’s dice, so it ends with them.")
    need, typed = tray["need"], [*tray["typed"], *action["faces"]]
    if need is None:
        keep(tx, tray)
        return
    if is_waiting(tray):
        raise InputError(CHOOSE_FIRST)
    for face in action["faces"]:
        require_face(need, face)
    if len(typed) > need["count"]:
        raise InputError(f"That is {len(typed)} faces for {dice_count(need['count'])}.")
    tray, throws = with_due_offers(state, tray), tray["entry"]["throws"]
    if len(typed) == need["count"]:
        keep(tx, judged(state, tray, Supply([*throws, typed])))
    elif typed:
        keep(tx, {**judged(state, tray, Supply(throws)), "typed": typed})


def replacement(tx: Transaction, tray: Tray) -> Tray:
    """A correction of a finished roll is a new entry, which strikes the old one out."""
    if tray["need"]:
        return tray
    position = tx.state["head"]["places"] + 1
    entry: Entry = {**tray["entry"], "id": tx.command["id"], "place": position}
    return {**tray, "entry": entry, "amends": tray["entry"]}


def take_offer(tx: Transaction, action: commands.TakeOffer) -> None:
    tray = tx.state["trays"].get(action["check"])
    if tray is None or is_stale_tap(tx, action["check"]):
        return
    offer = next((o for o in offers_on(tx.state, tray) if o["id"] == action["offer"]), None)
    way = offer and next((way for way in offer["ways"] if way["id"] == action["way"]), None)
    if not offer or not way:
        raise InputError("That is no longer on offer.")
    if ruling := way.get("ruling"):
        set_ruling(tx, {"type": "ruling", "game": tray["entry"]["game"], **ruling})
        tray = replacement(tx, tray)
        rulings = {**tray["entry"]["rulings"], ruling["name"]: ruling["value"]}
        tray = {**tray, "entry": {**tray["entry"], "rulings": rulings}}
    else:
        places = [] if way["id"] == NO else chosen_dice(offer, action["places"])
        tray = decided(tray, offer, way, places)
    keep(tx, played_on(tx, tray))


def chosen_dice(offer: Offer, places: list[int]) -> list[int]:
    choice = offer.get("dice")
    if choice is None:
        return []
    if not 0 < len(set(places)) <= choice["most"] or not set(places) <= set(choice["places"]):
        raise InputError(f"Choose from 1 to {dice_count(choice['most'])} of those marked.")
    return sorted(set(places))
