"""A difficulty that the game master keeps from the players."""

from collections.abc import Callable

from oddsbones.campaign import history
from oddsbones.campaign.kinds import kind_of
from oddsbones.campaign.rolls import finish
from oddsbones.campaign.setups import change
from oddsbones.campaign.situations import situation_in
from oddsbones.campaign.state import open_tray, stored_setup
from oddsbones.campaign.turn import Turn
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import Campaign, Entry, KeptSetup, Secret, Waiting
from oddsbones.referee import referee_of
from oddsbones.referee.supply import Supply


def secret_setting(check: str) -> str:
    name = kind_of(check).secret
    if name is None:
        raise InputError("This check has nothing to hide.")
    return name


def hide(turn: Turn, action: commands.Hide) -> None:
    check = action["check"]
    setup, name = stored_setup(turn.state, check), secret_setting(check)
    if setup["secret"]:
        return
    start = kind_of(check).starts()[name]
    value = setup["settings"].get(name, start)
    secret: Secret = {"value": value if isinstance(value, int) and not action["later"] else None}
    settings = {**setup["settings"], name: start}
    change(turn, {**setup, "settings": settings, "secret": secret}, setup["name"], setup["rulings"])


def waiting_at(state: Campaign, check: str) -> list[Waiting]:
    waiting = (each for each in state["waiting"].values() if each["entry"]["check"] == check)
    return sorted(waiting, key=lambda each: each["entry"]["place"])


def stands(entry: Entry) -> bool:
    return entry["verdict"] is not None and not entry["struck"]


def revealed(state: Campaign, entry: Entry, value: int) -> Entry:
    settings = {**entry["settings"], secret_setting(entry["check"]): value}
    entry = {**entry, "settings": settings, "hidden": False}
    supply = Supply(entry["throws"])
    story, _ = referee_of(entry["check"]).judge(
        situation_in(state, entry), supply, entry["decisions"]
    )
    # Dice thrown against a DC that turns out to need none are still part of the record.
    return {**entry, **story, "groups": story["groups"] or entry["groups"]}


def reveal(turn: Turn, action: commands.Reveal) -> None:
    """Gives every roll that waits its verdict, each against the secret that it was made against."""
    check = action["check"]
    kind, name = kind_of(check), secret_setting(check)
    if open_tray(turn.state, check):
        raise InputError("Finish or abandon the check in progress first.")
    for seat in turn.state["seats"].values():
        if (tray := seat["trays"].get(check)) and tray["need"] and tray["entry"]["hidden"]:
            raise InputError(f"{seat['name']} is in the middle of this check.")

    def value_of(secret: Secret) -> int:
        value = action["value"] if secret["value"] is None else secret["value"]
        if value is None:
            raise InputError(f"Name the {kind.declared[name].label} first.")
        return int(kind.declared[name].read(value))

    waiting = waiting_at(turn.state, check)
    earlier = history.steps_about(turn.state, {each["entry"]["id"] for each in waiting})
    for each in waiting:
        entry = each["entry"]
        if stands(entry):
            entry = revealed(turn.state, entry, value_of(each["secret"]))
            finish(turn, entry, None, shown=False)
        turn.emit({"type": "waiting", "id": entry["id"], "waiting": None})
    history.drop(turn, earlier)

    def uncovered(setup: KeptSetup, secret: Secret) -> KeptSetup:
        return {**setup, "settings": {**setup["settings"], name: value_of(secret)}, "secret": None}

    on_every_device(turn, check, uncovered)


def on_every_device(turn: Turn, check: str, edit: Callable[[KeptSetup, Secret], KeptSetup]) -> None:
    """Edits each set-up of this check that has a secret."""
    for key in (None, *turn.state["seats"]):
        with turn.at_seat(key):
            setup = stored_setup(turn.state, check)
            if setup["secret"]:
                turn.emit({"type": "setup", "setup": edit(setup, setup["secret"])})


def secret_on_screen(turn: Turn, check: str) -> tuple[Secret, str]:
    """With the label of its setting."""
    label = kind_of(check).declared[secret_setting(check)].label
    secret = stored_setup(turn.state, check)["secret"]
    if secret is None:
        raise InputError(f"The {label} is not hidden.")
    return secret, label


def correct_secret(turn: Turn, action: commands.CorrectSecret) -> None:
    """The rolls that were made against the wrong value now wait for the right one."""
    check = action["check"]
    wrong, label = secret_on_screen(turn, check)
    kind_of(check).read({secret_setting(check): action["value"]})
    right: Secret = {"value": action["value"]}
    for each in waiting_at(turn.state, check):
        if each["secret"] == wrong:
            waiting: Waiting = {**each, "secret": right}
            turn.emit({"type": "waiting", "id": each["entry"]["id"], "waiting": waiting})
    on_every_device(
        turn, check, lambda setup, secret: {**setup, "secret": right} if secret == wrong else setup
    )
    turn.say(f"The hidden {label} is changed.")


def cancel_secret(turn: Turn, action: commands.CancelSecret) -> None:
    """Nothing is revealed. Rolls that were made against it go on waiting."""
    check = action["check"]
    hidden, label = secret_on_screen(turn, check)

    def cancelled(setup: KeptSetup, secret: Secret) -> KeptSetup:
        return {**setup, "secret": None, "changed": turn.revision} if secret == hidden else setup

    on_every_device(turn, check, cancelled)
    turn.say(f"The hidden {label} is withdrawn. Set the {label} anew.")
