"""A difficulty that the game master keeps from the players."""

from collections.abc import Callable

from oddsbones.campaign import history
from oddsbones.campaign.check_info import info_of
from oddsbones.campaign.rolls import finish
from oddsbones.campaign.setups import change
from oddsbones.campaign.situations import situation_in
from oddsbones.campaign.state import open_tray, stored_setup
from oddsbones.campaign.transaction import Transaction
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import Campaign, Entry, SecretData, StoredSetup, WaitingRoll
from oddsbones.referee import referee_of
from oddsbones.referee.supply import Supply


def secret_setting(check: str) -> str:
    name = info_of(check).secret
    if name is None:
        raise InputError("This check has nothing to hide.")
    return name


def hide(tx: Transaction, action: commands.Hide) -> None:
    check = action["check"]
    setup, name = stored_setup(tx.state, check), secret_setting(check)
    if setup["secret"]:
        return
    start = info_of(check).starts()[name]
    value = setup["settings"].get(name, start)
    secret: SecretData = {
        "value": value if isinstance(value, int) and not action["later"] else None
    }
    settings = {**setup["settings"], name: start}
    change(tx, {**setup, "settings": settings, "secret": secret}, setup["name"], setup["rulings"])


def waiting_at(state: Campaign, check: str) -> list[WaitingRoll]:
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


def reveal(tx: Transaction, action: commands.Reveal) -> None:
    """Gives every roll that waits its verdict, each against the secret that it was made against."""
    check = action["check"]
    info, name = info_of(check), secret_setting(check)
    if open_tray(tx.state, check):
        raise InputError("Finish or abandon the check in progress first.")
    for seat in tx.state["seats"].values():
        if (tray := seat["trays"].get(check)) and tray["need"] and tray["entry"]["hidden"]:
            raise InputError(f"{seat['name']} is in the middle of this check.")

    def value_of(secret: SecretData) -> int:
        value = action["value"] if secret["value"] is None else secret["value"]
        if value is None:
            raise InputError(f"Name the {info.declared[name].label} first.")
        return int(info.declared[name].read(value))

    waiting = waiting_at(tx.state, check)
    earlier = history.steps_about(tx.state, {each["entry"]["id"] for each in waiting})
    for each in waiting:
        entry = each["entry"]
        if stands(entry):
            entry = revealed(tx.state, entry, value_of(each["secret"]))
            finish(tx, entry, None, shown=False)
        tx.emit({"type": "waiting", "id": entry["id"], "waiting": None})
    history.drop(tx, earlier)

    def uncovered(setup: StoredSetup, secret: SecretData) -> StoredSetup:
        return {**setup, "settings": {**setup["settings"], name: value_of(secret)}, "secret": None}

    on_every_device(tx, check, uncovered)


def on_every_device(
    tx: Transaction, check: str, edit: Callable[[StoredSetup, SecretData], StoredSetup]
) -> None:
    """Edits each set-up of this check that has a secret."""
    for key in (None, *tx.state["seats"]):
        with tx.at_seat(key):
            setup = stored_setup(tx.state, check)
            if setup["secret"]:
                tx.emit({"type": "setup", "setup": edit(setup, setup["secret"])})


def secret_on_screen(tx: Transaction, check: str) -> tuple[SecretData, str]:
    """The set-up's secret, and the label of its setting."""
    label = info_of(check).declared[secret_setting(check)].label
    secret = stored_setup(tx.state, check)["secret"]
    if secret is None:
        raise InputError(f"The {label} is not hidden.")
    return secret, label


def correct_secret(tx: Transaction, action: commands.CorrectSecret) -> None:
    """The rolls that were made against the wrong value now wait for the right one."""
    check = action["check"]
    wrong, label = secret_on_screen(tx, check)
    info_of(check).read({secret_setting(check): action["value"]})
    right: SecretData = {"value": action["value"]}
    for each in waiting_at(tx.state, check):
        if each["secret"] == wrong:
            waiting: WaitingRoll = {**each, "secret": right}
            tx.emit({"type": "waiting", "id": each["entry"]["id"], "waiting": waiting})
    on_every_device(
        tx, check, lambda setup, secret: {**setup, "secret": right} if secret == wrong else setup
    )
    tx.say(f"The hidden {label} is changed.")


def cancel_secret(tx: Transaction, action: commands.CancelSecret) -> None:
    """Nothing is revealed. Rolls that were made against it go on waiting."""
    check = action["check"]
    hidden, label = secret_on_screen(tx, check)

    def cancelled(setup: StoredSetup, secret: SecretData) -> StoredSetup:
        return {**setup, "secret": None, "changed": tx.revision} if secret == hidden else setup

    on_every_device(tx, check, cancelled)
    tx.say(f"The hidden {label} is withdrawn. Set the {label} anew.")
