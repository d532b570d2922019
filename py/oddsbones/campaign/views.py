"""What a seat may see and do now. No view holds a secret, or anything that depends on one."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import cast

from oddsbones.campaign import history
from oddsbones.campaign.house_games import game_in, named_counters
from oddsbones.campaign.house_rules import fault_in, outcomes_for, title_of
from oddsbones.campaign.house_views import house_views
from oddsbones.campaign.marks import is_usable, items_of, sections_of, sheet_of
from oddsbones.campaign.moves import shared_move
from oddsbones.campaign.names import tidy
from oddsbones.campaign.owners import setup_of
from oddsbones.campaign.party import plain_items
from oddsbones.campaign.retries import bars_now, is_past
from oddsbones.campaign.rolls import offers_on
from oddsbones.campaign.secrets import stands, waiting_at
from oddsbones.campaign.settling import debt_views
from oddsbones.campaign.situations import situation_of, situation_on, table_rulings
from oddsbones.campaign.stamps import stamp_of
from oddsbones.campaign.state import (
    game_state,
    info_in,
    is_playable,
    is_readable,
    open_tray,
    party_of,
    present,
    rival_of,
    roller_of,
)
from oddsbones.errors import InputError
from oddsbones.protocol.records import Campaign, Saved, StoredCharacter, StoredSetup, Tray
from oddsbones.protocol.rolls import LINE, Preview, Refused, SheetItem
from oddsbones.protocol.views import (
    Character,
    CheckView,
    ItemView,
    Member,
    OrderRow,
    SavedView,
    Seat,
    SheetsView,
    StepView,
    TrayView,
    UndoRedo,
    View,
)
from oddsbones.referee import referee_of


def view(state: Campaign, seat: Seat) -> View:
    head, trays = state["head"], state["trays"]
    rolls = undo_redo(
        state, lambda s: history.is_check(s["scope"]) and not open_tray(state, s["scope"])
    )
    parties = {each["game"] for each in state["characters"].values() if not each["removed"]}
    rules, house_games = house_views(state, seat, parties)
    shown: View = {
        "undo": rolls["undo"],
        "redo": rolls["redo"],
        "name": head["name"],
        "revision": head["revision"],
        "rulings": {
            game: stored["rulings"] for game, stored in state["games"].items() if stored["rulings"]
        },
        "pins": head["pins"],
        "unfinished": sorted(check for check, tray in trays.items() if tray["need"]),
        "played": {game: t["played"] for game, t in state["games"].items() if "played" in t},
        "rules": rules,
        "houseGames": house_games,
        "parties": sorted(parties),
        "debts": debt_views(state, None),
        "check": check_view(state, seat["check"] if is_readable(state, seat["check"]) else LINE),
    }
    if "sheets" in seat:
        shown["sheets"] = sheets_view(state, seat["sheets"])
    if seat.get("latest") and trays:
        shown["latest"] = tray_view(state, max(trays.values(), key=lambda tray: tray["changed"]))
    if seat.get("everyone"):
        characters = state["characters"].values()
        shown["everyone"] = [
            {"id": c["id"], "name": c["name"] + " (deleted)" * c["removed"]}
            for c in characters
            if c.get("logged") or not c["removed"]
        ]
    if seat.get("deleted"):
        gone = (rule for rule in state["rules"].values() if rule["removed"])
        shown["deleted"] = [{"id": rule["id"], "name": title_of(rule)} for rule in gone]
    if rule := state["rules"].get(seat.get("draft", "")):
        fault = fault_in(rule)
        shown["draft"] = {
            "id": rule["id"],
            "text": rule["text"],
            "refused": refusal_of(fault) if fault else None,
            "outcomes": "" if fault else outcomes_for(rule),
        }
    return shown


def undo_redo(state: Campaign, within: history.Scope) -> UndoRedo:
    def step(undone: bool) -> StepView | None:
        found = history.next_step(state, within, undone=undone)
        return found and {"id": found["id"], "text": found["text"]}

    return {"undo": step(False), "redo": step(True)}


def character_view(state: Campaign, character: StoredCharacter) -> Character:
    sections, counters = sections_of(character["game"]), named_counters(state, character)

    def item_view(item: SheetItem) -> ItemView:
        number, usable = counters.get(item["id"]), is_usable(item, sections[item["kind"]])
        shown = cast(ItemView, {**item, "usable": usable})
        if number:
            shown["range"] = {"low": number["low"], "high": number["high"]}
        return shown

    return {
        "status": sheet_of(character["game"]).status(plain_items(character)),
        "id": character["id"],
        "name": character["name"],
        "game": character["game"],
        "foe": character.get("foe", False),
        "items": [item_view(item) for item in items_of(character)],
    }


def member_view(character: StoredCharacter) -> Member:
    return {"id": character["id"], "name": character["name"], "foe": character.get("foe", False)}


def order_of(party: list[StoredCharacter]) -> list[OrderRow]:
    """The turn order, from the party's last roll for it."""
    rolled = sorted(
        ((each["initiative"], each) for each in party if "initiative" in each),
        key=lambda pair: pair[0]["place"],
    )
    return [
        {**member_view(each), "total": roll["total"]}
        for roll, each in rolled
        if roll["batch"] == rolled[-1][0]["batch"]
    ]


def saved_view(state: Campaign, saved: Saved) -> SavedView:
    owner = present(state, saved["who"])
    return {
        "id": saved["id"],
        "name": saved["name"],
        "check": saved["check"],
        "who": owner["id"] if owner else None,
        "owner": owner["name"] if owner else "",
        "move": shared_move(saved) if saved.get("move") else None,
    }


def is_for(state: Campaign, saved: Saved, roller: StoredCharacter | None) -> bool:
    """A whole check with no owner is for anyone. A move with none is for "No character"."""
    if saved.get("move"):
        return saved["who"] == (roller["id"] if roller else None)
    return present(state, saved["who"]) in (None, roller)


def sheets_view(state: Campaign, game: str) -> SheetsView:
    return {
        **undo_redo(state, history.within(history.PARTY)),
        "game": game,
        "characters": [character_view(state, character) for character in party_of(state, game)],
        "order": order_of(party_of(state, game)),
        "saved": [
            saved_view(state, saved)
            for saved in state["saved"].values()
            if is_playable(state, saved["check"])
            and is_for(state, saved, present(state, saved["who"]))
        ],
    }


def refusal_of(error: InputError) -> Refused:
    return {
        "message": str(error),
        "field": error.field,
        "place": list(error.place) if error.place else None,
        "fixes": [{"text": fix.text, "meaning": fix.meaning} for fix in error.fixes],
    }


@lru_cache(maxsize=32)
def preview_or_refusal(situation_text: str) -> tuple[Preview | None, Refused | None, str | None]:
    """A preview or a refusal, and the approach. Cached, since most commands change no set-up."""
    situation = json.loads(situation_text)
    referee = referee_of(situation["check"])
    try:
        return referee.preview(situation), None, referee.start(situation).approach
    except InputError as error:
        return None, refusal_of(error), None


def bar_words(state: Campaign, setup: StoredSetup, approach: str | None) -> str:
    roller = roller_of(state, info_in(state, setup["check"]).game)
    bars = bars_now(state, setup["check"], approach)
    if not bars:
        return ""
    did = "has tried" if bars[0] in state["waiting"] else "has failed on"
    who = roller["name"] if roller else "This check"
    return f"{who} {did} “{tidy(setup['obstacle'])}”. No retry without:"


def check_view(state: Campaign, check: str) -> CheckView:
    info, setup, tray = info_in(state, check), setup_of(state, check), state["trays"].get(check)
    roller = roller_of(state, info.game)
    rival = rival_of(state, setup, roller)
    situation, secret = situation_of(state, setup), setup["secret"]
    preview, refused, approach = preview_or_refusal(json.dumps(situation))
    waiting = [each["secret"] for each in waiting_at(state, check) if stands(each["entry"])]
    steps = undo_redo(
        state, lambda s: check in (s["scope"], s.get("check")) and not open_tray(state, check)
    )
    shown: CheckView = {
        "undo": steps["undo"],
        "redo": steps["redo"],
        "check": check,
        "settings": situation["settings"],
        "picks": situation["picks"],
        "party": [member_view(each) for each in party_of(state, info.game)],
        "roller": roller and character_view(state, roller),
        "rival": rival and character_view(state, rival),
        "label": setup["label"],
        "obstacle": setup["obstacle"],
        "name": setup["name"] or setup.get("move", ""),
        "gauge": game_state(state, info.game)["gauge"],
        "secret": secret and ("later" if secret["value"] is None else "hidden"),
        "waiting": len(waiting),
        "unnamed": any(each["value"] is None for each in (*waiting, secret) if each),
        "barred": bar_words(state, setup, approach),
        "foreign": {name: table_rulings(state, info)[name] for name in setup["rulings"]},
        "stamp": stamp_of(state, check),
        "preview": preview,
        "refused": refused,
        "tray": tray and tray_view(state, tray),
        "saved": [
            saved_view(state, saved)
            for saved in state["saved"].values()
            if game_in(state, saved["check"]) == info.game
            and is_playable(state, saved["check"])
            and is_for(state, saved, roller)
        ],
    }
    return shown if info.rule is None else {**shown, "rule": info.rule}


def tray_view(state: Campaign, tray: Tray) -> TrayView:
    entry, need = tray["entry"], tray["need"]
    check = entry["check"]
    shown: TrayView = {
        "entry": entry,
        "need": need,
        "typed": tray["typed"],
        "past": is_readable(state, check) and is_past(state, tray),
        "odds": None,
        "offers": [],
    }
    with suppress(InputError):  # A house rule may run out of time. Its dice are still shown.
        shown["offers"] = [] if tray["typed"] else offers_on(state, tray)
        if need:
            shown["odds"] = referee_of(check).odds_from(situation_on(state, tray), entry)
    return shown
