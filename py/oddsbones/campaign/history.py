"""Undo and redo. Each check's rolls have their own history, and so has the party.

A player's rolls at a shared table have separate histories, and can be undone only from the log.
"""

from collections.abc import Callable, Sequence

from oddsbones.campaign.prices import require_redoable
from oddsbones.campaign.state import open_tray
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.protocol.commands import Redo, Undo
from oddsbones.protocol.records import Campaign, Entry, Reversible, UndoStep

PARTY = "party"
AT_SEAT = " at "
MOST_STEPS = 40

Scope = Callable[[UndoStep], bool]


def scope_in(tx: Transaction, scope: str) -> str:
    return scope + AT_SEAT + tx.seat["id"] if tx.seat and scope != PARTY else scope


def within(scope: str) -> Scope:
    return lambda step: step["scope"] == scope


def is_check(scope: str) -> bool:
    return scope != PARTY and AT_SEAT not in scope


def record(
    tx: Transaction,
    scope: str,
    text: str,
    *,
    undo: Sequence[Reversible],
    redo: Sequence[Reversible],
    rolls: Sequence[str] = (),
    sheets: Sequence[str] = (),
    undone: bool = False,
    follows: str = "",
    screen: str = "",
) -> str:
    """Emits `redo`, stores an undo step, and returns the step's id.

    With `undone`, it emits `undo` instead, and the step can be redone. With `follows`, the step
    joins that roll's history, whoever sent the command, so that the two are undone in order.
    """
    steps = list(tx.state["steps"].values())
    earlier = (step["scope"] for step in steps if follows in step["rolls"])
    scope = next(earlier, scope_in(tx, scope))
    twins = sum(step["id"].startswith(tx.command["id"]) for step in steps)
    step: UndoStep = {
        "id": tx.command["id"] + "." * twins,
        "scope": scope,
        "text": text,
        "rolls": list(rolls),
        "sheets": list(sheets),
        "done": tx.revision,
        "undone": tx.revision if undone else None,
        "undo": list(undo),
        "redo": list(redo),
    }
    if screen:
        step["check"] = screen
    tx.emit({"type": "step", "id": step["id"], "step": step}, *(undo if undone else redo))
    overtaken = [each for each in steps if each["scope"] == scope and each["undone"] and not undone]
    rest = sorted((each for each in steps if each not in overtaken), key=recency)
    drop(tx, [*overtaken, *rest[: 1 - MOST_STEPS]])
    return step["id"]


def recency(step: UndoStep) -> tuple[int, str]:
    return step["undone"] or step["done"], step["id"]


def drop(tx: Transaction, steps: list[UndoStep]) -> None:
    for step in steps:
        tx.emit({"type": "step", "id": step["id"], "step": None})


def rewrite(tx: Transaction, roll: str, change: Callable[[Entry], Entry]) -> None:
    """Changes each copy of an entry that Undo or Redo could bring back."""

    def rewritten(event: Reversible) -> Reversible:
        if event["type"] == "logged" and event["entry"]["id"] == roll:
            return {**event, "entry": change(event["entry"])}
        return event

    for step in steps_about(tx.state, {roll}):
        undo, redo = [*map(rewritten, step["undo"])], [*map(rewritten, step["redo"])]
        tx.emit({"type": "step", "id": step["id"], "step": {**step, "undo": undo, "redo": redo}})


def steps_about(state: Campaign, rolls: set[str]) -> list[UndoStep]:
    """The steps that affect these rolls, or rolls that are linked to them by a correction."""
    while True:
        steps = [step for step in state["steps"].values() if rolls.intersection(step["rolls"])]
        linked = rolls.union(*(step["rolls"] for step in steps))
        if linked == rolls:
            return steps
        rolls = linked


def changed_unseen(tx: Transaction, roll: str) -> bool:
    """Whether the copy of an entry that a command carries may be out of date."""
    return not all(tx.saw(recency(step)[0]) for step in steps_about(tx.state, {roll}))


def next_step(state: Campaign, wanted: Scope, *, undone: bool) -> UndoStep | None:
    """The step that Undo would take back or, of those `undone`, that Redo would bring back."""
    steps = (
        step for step in state["steps"].values() if wanted(step) and bool(step["undone"]) == undone
    )
    return max(steps, key=recency, default=None)


def find_step(tx: Transaction, key: str, *, undone: bool) -> UndoStep | None:
    """None if the step is already in the wanted state, as after a second tap."""
    step = tx.state["steps"].get(key)
    if step is None:
        raise InputError("It is too late to change that.")
    if bool(step["undone"]) != undone:
        return None
    if open_tray(tx.state, step["scope"]):
        raise InputError("Finish or abandon the check in progress first.")
    # Edits of sheets do not build on one another, as the steps of a roll do.
    latest = next_step(tx.state, within(step["scope"]), undone=undone)
    if step["scope"] != PARTY and step is not latest:
        raise InputError("There has been another roll since. Use the log to undo an older one.")
    return step


def undo(tx: Transaction, action: Undo) -> None:
    if step := find_step(tx, action["step"], undone=False):
        updated: UndoStep = {**step, "undone": tx.revision}
        tx.emit(*step["undo"], {"type": "step", "id": step["id"], "step": updated})
        tx.say(f"Undone: {step['text']}.")


def redo(tx: Transaction, action: Redo) -> None:
    if step := find_step(tx, action["step"], undone=True):
        require_redoable(tx.state, step)
        tx.emit(*step["redo"])
        # A reopened check needs no step: Abandon closes it, and records its own.
        reopened = open_tray(tx.state, step["scope"])
        updated: UndoStep | None = (
            None if reopened else {**step, "done": tx.revision, "undone": None}
        )
        tx.emit({"type": "step", "id": step["id"], "step": updated})
        tx.say(f"Redone: {step['text']}.")
