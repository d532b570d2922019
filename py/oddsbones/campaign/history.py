"""Undo and redo. Each check's rolls have a history of their own, and so has the party.

So have each player's rolls at a shared table, which only the log can undo.
"""

from collections.abc import Callable, Sequence

from oddsbones.campaign.state import open_tray
from oddsbones.campaign.turn import Turn
from oddsbones.errors import InputError
from oddsbones.protocol.commands import Redo, Undo
from oddsbones.protocol.records import Campaign, Entry, Reversible, Step

PARTY = "party"
AT_SEAT = " at "
MOST_STEPS = 40

Scope = Callable[[Step], bool]


def scope_in(turn: Turn, scope: str) -> str:
    return scope + AT_SEAT + turn.seat["id"] if turn.seat and scope != PARTY else scope


def within(scope: str) -> Scope:
    return lambda step: step["scope"] == scope


def is_check(scope: str) -> bool:
    return scope != PARTY and AT_SEAT not in scope


def record(
    turn: Turn,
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
    """Does something in a way that can be taken back, and returns the step's id.

    A step that starts `undone` takes something back in a way that can be redone. One that `follows`
    a roll joins that roll's history, whoever takes it, so that they are undone in order.
    """
    steps = list(turn.state["steps"].values())
    earlier = (step["scope"] for step in steps if follows in step["rolls"])
    scope = next(earlier, scope_in(turn, scope))
    twins = sum(step["id"].startswith(turn.command["id"]) for step in steps)
    step: Step = {
        "id": turn.command["id"] + "." * twins,
        "scope": scope,
        "text": text,
        "rolls": list(rolls),
        "sheets": list(sheets),
        "done": turn.revision,
        "undone": turn.revision if undone else None,
        "undo": list(undo),
        "redo": list(redo),
    }
    if screen:
        step["check"] = screen
    turn.emit({"type": "step", "id": step["id"], "step": step}, *(undo if undone else redo))
    overtaken = [each for each in steps if each["scope"] == scope and each["undone"] and not undone]
    rest = sorted((each for each in steps if each not in overtaken), key=recency)
    drop(turn, [*overtaken, *rest[: 1 - MOST_STEPS]])
    return step["id"]


def recency(step: Step) -> tuple[int, str]:
    return step["undone"] or step["done"], step["id"]


def drop(turn: Turn, steps: list[Step]) -> None:
    for step in steps:
        turn.emit({"type": "step", "id": step["id"], "step": None})


def rewrite(turn: Turn, roll: str, change: Callable[[Entry], Entry]) -> None:
    """Changes each copy of an entry that Undo or Redo could bring back."""

    def rewritten(event: Reversible) -> Reversible:
        if event["type"] == "logged" and event["entry"]["id"] == roll:
            return {**event, "entry": change(event["entry"])}
        return event

    for step in steps_about(turn.state, {roll}):
        undo, redo = [*map(rewritten, step["undo"])], [*map(rewritten, step["redo"])]
        turn.emit({"type": "step", "id": step["id"], "step": {**step, "undo": undo, "redo": redo}})


def steps_about(state: Campaign, rolls: set[str]) -> list[Step]:
    """Those that concern these rolls, or the rolls that they correct."""
    while True:
        steps = [step for step in state["steps"].values() if rolls.intersection(step["rolls"])]
        linked = rolls.union(*(step["rolls"] for step in steps))
        if linked == rolls:
            return steps
        rolls = linked


def changed_unseen(turn: Turn, roll: str) -> bool:
    """Whether the copy of an entry that a command carries may be out of date."""
    return not all(turn.saw(recency(step)[0]) for step in steps_about(turn.state, {roll}))


def next_step(state: Campaign, wanted: Scope, *, undone: bool) -> Step | None:
    """The step that Undo would take back or, of those `undone`, that Redo would bring back."""
    steps = (
        step for step in state["steps"].values() if wanted(step) and bool(step["undone"]) == undone
    )
    return max(steps, key=recency, default=None)


def find_step(turn: Turn, key: str, *, undone: bool) -> Step | None:
    """None if someone was quicker."""
    step = turn.state["steps"].get(key)
    if step is None:
        raise InputError("It is too late to change that.")
    if bool(step["undone"]) != undone:
        return None
    if open_tray(turn.state, step["scope"]):
        raise InputError("Finish or abandon the check in progress first.")
    # Edits of sheets do not build on one another, as the steps of a roll do.
    latest = next_step(turn.state, within(step["scope"]), undone=undone)
    if step["scope"] != PARTY and step is not latest:
        raise InputError("There has been another roll since. Use the log to undo an older one.")
    return step


def undo(turn: Turn, action: Undo) -> None:
    if step := find_step(turn, action["step"], undone=False):
        turned: Step = {**step, "undone": turn.revision}
        turn.emit(*step["undo"], {"type": "step", "id": step["id"], "step": turned})
        turn.say(f"Undone: {step['text']}.")


def redo(turn: Turn, action: Redo) -> None:
    if step := find_step(turn, action["step"], undone=True):
        turn.emit(*step["redo"])
        # A check that is open again is left by Abandon, which makes a new step.
        reopened = open_tray(turn.state, step["scope"])
        turned: Step | None = None if reopened else {**step, "done": turn.revision, "undone": None}
        turn.emit({"type": "step", "id": step["id"], "step": turned})
        turn.say(f"Redone: {step['text']}.")
