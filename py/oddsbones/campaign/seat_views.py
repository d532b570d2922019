"""What each device at a shared table sees. A player's view is built only from what they may see."""

from oddsbones.campaign import approvals, views
from oddsbones.campaign.house_games import game_exists
from oddsbones.campaign.names import folded
from oddsbones.campaign.permissions import ROLLERS, is_own_edit
from oddsbones.campaign.rolls import offers_on
from oddsbones.campaign.seating import played_at, seen_from
from oddsbones.campaign.settling import debt_views, unwaived
from oddsbones.campaign.state import every_tray, is_readable
from oddsbones.protocol.records import Campaign, Entry, StoredSeat, Tray
from oddsbones.protocol.rolls import Offer
from oddsbones.protocol.views import Character, Role, Seat, SeatSummary, SeatView, TrayView, View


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


def as_players_see(character: Character) -> Character:
    """Hides a foe's items and status."""
    return {**character, "items": [], "status": ""} if character["foe"] else character


def players_view(state: Campaign, seat: StoredSeat, look: Seat) -> View:
    theirs = seen_from(state, seat)
    # Others' steps and the pins are withheld: they would reveal verdicts and DCs.
    theirs["steps"] = {key: step for key, step in state["steps"].items() if is_own_edit(step, seat)}
    shown = views.view(theirs, {**look, "latest": False})
    shown["pins"], shown["debts"] = [], debt_views(theirs, seat)
    shown["check"]["rival"] = shown["check"]["rival"] and as_players_see(shown["check"]["rival"])
    if sheets := shown.get("sheets"):
        sheets["characters"] = [*map(as_players_see, sheets["characters"])]
        sheets["order"] = [] if state["head"].get("screened") else sheets["order"]
    if tray := shown["check"]["tray"]:
        # After a new request from the game master, the last roll offers only its debts.
        over = tray["past"] and seat["asked"] and seat["asked"]["check"] == tray["entry"]["check"]
        offers = (offer for offer in tray["offers"] if offer.get("owed") or not over)
        tray["offers"] = [unwaived(offer) for offer in offers if offer["by"] in ROLLERS]
        tray["offers"][:0] = [
            {
                "id": "waiting",
                "by": "rival",
                "ways": [],
                "text": f"{debt['text']} Waiting for {debt['chooser']}.",
            }
            for debt in shown["debts"]
            if debt["id"] == tray["entry"]["id"] and debt["chooser"]
        ]
    shown["own"] = {
        **seat_summary(state, seat),
        "watching": seat["watching"],
        "answer": seat["answer"],
        "reply": seat["reply"],
    }
    if not seat["watching"]:
        cast = {character["game"] for character in played_at(state, seat)}
        shown["roles"] = [r for r in roles(state) if not r["taken"] and r["game"] not in cast]
    return with_latest(state, shown)


def seat_summary(state: Campaign, seat: StoredSeat) -> SeatSummary:
    return {
        "name": seat["name"],
        "characters": [{"id": each["id"], "name": each["name"]} for each in played_at(state, seat)],
        "asked": seat["asked"],
        "pleas": [{"plea": p, "text": approvals.in_words(state, seat, p)} for p in seat["pleas"]],
    }


def taken_roles(state: Campaign) -> set[str]:
    return {who for seat in state["seats"].values() for who in seat["characters"]}


def roles(state: Campaign) -> list[Role]:
    taken = taken_roles(state)
    return [
        {"id": key, "name": each["name"], "game": each["game"], "taken": key in taken}
        for key, each in state["characters"].items()
        if not each["removed"] and not each.get("foe") and game_exists(state, each["game"])
    ]


def tray_without_offers(tray: Tray) -> TrayView:
    entry, need, typed = tray["entry"], tray["need"], tray["typed"]
    return {"entry": entry, "need": need, "typed": typed, "past": False, "odds": None, "offers": []}


def newest(trays: list[Tray]) -> Tray | None:
    return max(trays, key=lambda tray: (tray["changed"], tray["entry"]["place"]), default=None)


def with_latest(state: Campaign, shown: View) -> View:
    """Adds the newest roll that is not private, whoever made it."""
    latest = newest([tray for tray in every_tray(state) if is_shared(tray["entry"])])
    return {**shown, "latest": tray_without_offers(latest)} if latest else shown


def masters_offers(state: Campaign, theirs: Campaign, tray: Tray) -> list[Offer]:
    """The game master also chooses for a rival that nobody plays."""
    rival = tray["entry"]["rival"]
    own = ("master",) if rival and rival["id"] in taken_roles(state) else ("master", "rival")
    offers = [] if tray["typed"] else offers_on(theirs, tray)
    return [
        {**offer, "by": "master"} if offer["by"] in own else offer
        for offer in offers
        if offer["by"] in own or offer.get("owed")
    ]


def seat_view(state: Campaign, seat: StoredSeat) -> SeatView:
    theirs, tray = seen_from(state, seat), newest(list(seat["trays"].values()))
    roll, barred = tray and tray_without_offers(tray), ""
    if tray and roll and is_readable(state, check := tray["entry"]["check"]):
        roll["offers"] = masters_offers(state, theirs, tray)
        barred = views.check_view(theirs, check)["barred"] if tray["entry"]["attempt"] else ""
    return {
        **seat_summary(state, seat),
        "id": seat["id"],
        "watching": seat["watching"],
        "roll": roll,
        "barred": barred,
    }
