"""Changing one's mind about a roll: a wrong face, a check left unfinished, an entry undone."""

from collections import Counter

from oddsbones.campaign import history
from oddsbones.campaign.events import people_in
from oddsbones.campaign.marks import items_of
from oddsbones.campaign.owners import spend
from oddsbones.campaign.rolls import (
    headline,
    is_stale_tap,
    judged,
    keep,
    logged,
    replacement,
    require_face,
)
from oddsbones.campaign.situations import situation_on
from oddsbones.campaign.state import is_in_play, open_tray, present
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import Entry, Reversible, Tray
from oddsbones.protocol.rolls import DieData, Stock
from oddsbones.referee import referee_of
from oddsbones.referee.supply import Supply, stock_key


def dice_on(tray: Tray) -> list[tuple[DieData, int]]:
    """Each die and its face, in the order thrown."""
    kinds = {place: group for group in tray["entry"]["groups"] for place in group["places"]}
    faces = [face for throw in tray["entry"]["throws"] for face in throw]
    thrown: list[tuple[DieData, int]] = [
        (kinds[at], f) for at, f in enumerate(faces) if at in kinds
    ]
    need = tray["need"]
    return [*thrown, *((need, face) for face in tray["typed"] if need)]


def correct_die(tx: Transaction, action: commands.CorrectDie) -> None:
    """Replays the roll from the corrected die. Later faces are reused for dice of the same kind."""
    tray = tx.state["trays"].get(action["check"])
    if tray is None or is_stale_tap(tx, action["check"]):
        return
    place, entry, dice = action["place"], tray["entry"], dice_on(tray)
    if entry["source"] != "physical" or entry["struck"] or not 0 <= place < len(dice):
        raise InputError("Only a real die in the tray can be corrected.")
    die, face = dice[place]
    require_face(die, action["face"])
    if face == action["face"]:
        return
    dice[place] = (die, action["face"])
    known: list[list[int]] = []
    used = 0
    for throw in entry["throws"]:
        if used <= place:
            known.append([face for _, face in dice[used : used + len(throw)]])
            used += len(throw)
    stock: Stock = {}
    for die, face in dice[used:]:
        stock.setdefault(stock_key(die), []).append(face)
    supply = Supply(known, stock, steps=len(entry["throws"]))
    decisions = referee_of(entry["check"]).after_correction(situation_on(tx.state, tray), entry)
    tray = replacement(tx, tray)
    tray = judged(tx.state, {**tray, "entry": {**tray["entry"], "decisions": decisions}}, supply)
    need = tray["need"]
    left = supply.stock.get(stock_key(need), [])[: need["count"] - 1] if need else []
    keep(tx, {**tray, "typed": left})


def erase_face(tx: Transaction, action: commands.EraseFace) -> None:
    tray = open_tray(tx.state, action["check"])
    if tray is None or not tray["typed"]:
        return
    if len(tray["typed"]) > 1 or tray["entry"]["throws"]:
        keep(tx, {**tray, "typed": tray["typed"][:-1]})
    else:
        tx.emit(*leaving(tx, tray))


def leaving(tx: Transaction, tray: Tray) -> list[Reversible]:
    """The events that close an unfinished roll. Dice that were thrown stay in the log."""
    entry = tray["entry"]
    if tray["amends"]:
        return [logged(tray["amends"])]
    if entry["throws"]:
        return [logged({**entry, "changes": [], "struck": "abandoned"})]
    # Nothing was thrown, so the last result returns to the tray with its offers.
    step = history.next_step(
        tx.state, history.within(history.scope_in(tx, entry["check"])), undone=False
    )
    shown = [e for e in (step["redo"] if step else []) if e["type"] == "logged" and e["shown"]]
    return [shown[-1] if shown else {"type": "tray", "check": entry["check"], "tray": None}]


def abandon(tx: Transaction, action: commands.Abandon) -> None:
    check = action["check"]
    tray = open_tray(tx.state, check)
    if tray is None or is_stale_tap(tx, check):
        return
    entry = tray["entry"]
    redo: list[Reversible] = [{"type": "tray", "check": check, "tray": tray}]
    if not tray["amends"]:
        redo.append({"type": "unlogged", "place": entry["place"]})
    # Redo could otherwise restore this roll in an older state.
    steps, scope = tx.state["steps"].values(), history.scope_in(tx, check)
    history.drop(tx, [step for step in steps if step["scope"] == scope and step["undone"]])
    rolls = [each["id"] for each in (entry, tray["amends"]) if each]
    undo = leaving(tx, tray)
    history.record(
        tx, check, "the check in progress", undo=undo, redo=redo, rolls=rolls, undone=True
    )
    if entry["throws"] and not tray["amends"]:
        spend(tx, check)


def changed_values(tx: Transaction, entry: Entry) -> dict[str, int]:
    """The present value of each item that the roll moved."""
    net = Counter[str]()
    for change in entry["changes"]:
        net[change["item"]] += change["by"]
    people = (each for who in people_in(entry) if (each := present(tx.state, who)))
    return {i["id"]: i["value"] for each in people for i in items_of(each) if net[i["id"]]}


def strike(tx: Transaction, action: commands.Strike) -> None:
    entry = action["entry"]
    steps = history.steps_about(tx.state, {entry["id"]})
    if entry["struck"] or history.changed_unseen(tx, entry["id"]):
        return
    if is_in_play(tx.state, entry["id"]):
        raise InputError("That roll is still in play. Finish or abandon it first.")
    struck: Entry = {**entry, "struck": "undone"}
    before = changed_values(tx, entry)
    history.record(
        tx,
        entry["check"],
        headline(entry),
        undo=[{**logged(struck, shown=False), "recalled": True}],
        redo=[logged(entry, shown=False)],
        rolls=[entry["id"]],
        sheets=people_in(entry),
        undone=True,
    )
    history.drop(tx, steps)
    effects = ", with all that it did to the character" if entry["changes"] else ""
    if before.items() & changed_values(tx, entry).items():
        effects = ". A later change to the sheet stands"
    tx.say(f"Undone: {headline(entry)}{effects}.")
