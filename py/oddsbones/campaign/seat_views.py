"""What each device at a shared table sees. A player's view is made from what is theirs alone."""

from oddsbones.campaign import views
from oddsbones.campaign.names import folded
from oddsbones.campaign.players import is_own_edit
from oddsbones.campaign.rolls import named, offers_on
from oddsbones.campaign.seating import seen_from
from oddsbones.campaign.state import every_tray, is_playable, present
from oddsbones.protocol.records import Campaign, Entry, KeptSeat, Plea, Tray
from oddsbones.protocol.views import PleaView, Role, Seat, SeatView, TrayView, View


def view(state: Campaign, seat: Seat) -> View:
    if "player" in seat:
        return players_view(state, state["seats"][seat["player"]], seat)
    if not state["seats"] and not state["head"].get("screened"):
        return views.view(state, seat)
    shown = views.view(state, {**seat, "latest": False})
    by_name = sorted(state["seats"].values(), key=lambda each: folded(each["name"]))
    shown["seats"] = [seat_view(state, each) for each in by_name]
    shown["screened"] = state["head"].get("screened", False)
    shown["roles"] = roles(state)
    return with_latest(state, shown)


def is_shared(entry: Entry) -> bool:
    return not entry.get("private")


def players_view(state: Campaign, seat: KeptSeat, look: Seat) -> View:
    theirs = seen_from(state, seat)
    # A step names its roll's verdict, and a pin has its DC.
    theirs["steps"] = {key: step for key, step in state["steps"].items() if is_own_edit(step, seat)}
    shown = views.view(theirs, {**look, "latest": False})
    shown["pins"] = []
    if tray := shown["check"]["tray"]:
        tray["offers"] = [offer for offer in tray["offers"] if offer["by"] == "player"]
    character = present(state, seat["character"])
    shown["own"] = {
        "name": seat["name"],
        "character": named(character),
        "asked": seat["asked"],
        "pleas": [plea_view(state, seat, plea) for plea in seat["pleas"]],
        "answer": seat["answer"],
    }
    if not character and not seat["watching"]:
        shown["roles"] = [role for role in roles(state) if not role["taken"]]
    return with_latest(state, shown)


def roles(state: Campaign) -> list[Role]:
    taken = {seat["character"] for seat in state["seats"].values()}
    return [
        {"id": key, "name": each["name"], "game": each["game"], "taken": key in taken}
        for key, each in state["characters"].items()
        if not each["removed"]
    ]


def glance(tray: Tray) -> TrayView:
    entry, need, typed = tray["entry"], tray["need"], tray["typed"]
    return {"entry": entry, "need": need, "typed": typed, "past": False, "odds": None, "offers": []}


def newest(trays: list[Tray]) -> Tray | None:
    return max(trays, key=lambda tray: (tray["changed"], tray["entry"]["place"]), default=None)


def with_latest(state: Campaign, shown: View) -> View:
    """The roll that the whole table looks at, whoever made it."""
    latest = newest([tray for tray in every_tray(state) if is_shared(tray["entry"])])
    return {**shown, "latest": glance(latest)} if latest else shown


def plea_view(state: Campaign, seat: KeptSeat, plea: Plea) -> PleaView:
    character = present(state, seat["character"])
    names = (
        i["name"] for i in (character["items"] if character else []) if i["id"] == plea["item"]
    )
    return {"plea": plea, "text": f"one more die, from {next(names, 'something that is gone')}"}


def seat_view(state: Campaign, seat: KeptSeat) -> SeatView:
    """With what the game master may do about its last roll."""
    theirs, tray = seen_from(state, seat), newest(list(seat["trays"].values()))
    roll, barred = tray and glance(tray), ""
    if tray and roll and is_playable(state, check := tray["entry"]["check"]):
        offers = [] if tray["typed"] else offers_on(theirs, tray)
        roll["offers"] = [offer for offer in offers if offer["by"] == "master"]
        barred = views.check_view(theirs, check)["barred"] if tray["entry"]["attempt"] else ""
    return {
        "id": seat["id"],
        "name": seat["name"],
        "watching": seat["watching"],
        "character": named(present(state, seat["character"])),
        "asked": seat["asked"],
        "pleas": [plea_view(state, seat, plea) for plea in seat["pleas"]],
        "roll": roll,
        "barred": barred,
    }
