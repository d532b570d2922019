"""The game master's tools: a hidden difficulty, and leave to try again."""

from oddsbones.campaign import history
from oddsbones.campaign.kinds import kind_of
from oddsbones.campaign.rolls import finish
from oddsbones.campaign.setups import change
from oddsbones.campaign.situations import attempt_of, bars_on, situation_in, situation_of
from oddsbones.campaign.state import kind_in, open_tray, roller_of, setup_of
from oddsbones.campaign.turn import Turn
from oddsbones.errors import InputError
from oddsbones.protocol import commands
from oddsbones.protocol.records import BarLifted, Campaign, Entry, Secret, Waiting
from oddsbones.referee import referee_of
from oddsbones.referee.supply import Supply


def secret_setting(check: str) -> str:
    name = kind_of(check).secret
    if name is None:
        raise InputError("This check has nothing to hide.")
    return name


def hide(turn: Turn, action: commands.Hide) -> None:
    check = action["check"]
    setup, name = setup_of(turn.state, check), secret_setting(check)
    if setup["secret"]:
        return
    value = setup["settings"].get(name)
    secret: Secret = {"value": value if isinstance(value, int) and not action["later"] else None}
    settings = {**setup["settings"], name: kind_of(check).starts()[name]}
    change(turn, {**setup, "settings": settings, "secret": secret}, setup["name"])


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

    def uncover() -> None:
        setup = setup_of(turn.state, check)
        if setup["secret"]:
            settings = {**setup["settings"], name: value_of(setup["secret"])}
            turn.emit({"type": "setup", "setup": {**setup, "settings": settings, "secret": None}})

    uncover()
    for key in turn.state["seats"]:
        with turn.at_seat(key):
            uncover()


def allow_retry(turn: Turn, action: commands.AllowRetry) -> None:
    state, check = turn.state, action["check"]
    setup = setup_of(state, check)
    approach = referee_of(check).start(situation_of(state, setup)).approach
    bars = bars_on(state, attempt_of(setup, roller_of(state, kind_in(state, check).game), approach))

    def lifting(lifted: bool) -> list[BarLifted]:
        return [{"type": "lifted", "id": key, "lifted": lifted} for key in bars]

    if bars:
        text = "the leave to try again"
        history.record(turn, check, text, undo=lifting(False), redo=lifting(True), rolls=bars)
