"""A command of each kind that a screen could send now, or could have sent a moment ago."""

import json

from oddsbones.campaign.state import info_in
from oddsbones.rules.templates import TEMPLATES
from tests.campaign.declared import values_of

NAMES = ["Jaw", "Martial", " a ", ""]
LINES = ["2d6! vs 7", "2d", "2NC"]
RULES = ["def a(n=2):\n    return roll(n, 6).count(6) > 0", "def a(m=1):\n    return m", "def"]


def action_of(kind, table, game, random):
    """All that it knows of the game comes from its declarations and from the views."""

    def one(options, key=None):
        chosen = random.choice(list(options) or [None])
        return (chosen or {}).get(key, "gone") if key else chosen

    def some(*, ruling):
        each = one(s for s in declared.declared.values() if bool(s.ruling) == ruling)
        if each is None:
            return {}
        return {each.name: one(LINES if each.name == "text" else values_of(each))}

    look = table.look(sheets=game, rules=True, deleted=True)
    view, sheets, declared = (
        look["check"],
        look["sheets"],
        info_in(table.state, look["check"]["check"]),
    )
    at, in_game = {"check": view["check"]}, {"game": game}
    tray = view["tray"] or {"offers": [], "need": None}
    owner = view["roller"] or one(sheets["characters"]) or {"id": "gone", "items": []}
    of, item, draw = {"character": owner["id"]}, one(owner["items"]), one(declared.draws)
    on = of | {"item": item["id"] if item else "gone"}
    drawn = (view["rival"] or owner) if draw and draw.rival else owner
    offer = one(tray["offers"]) or {"id": "gone", "ways": []}
    places = [one(offer.get("dice", {"places": [0]})["places"])]
    need = (
        tray["need"] or one((view["preview"] or {}).get("dice", [])[:1]) or {"count": 1, "sides": 6}
    )
    faces = [min(one([1, 1, 2, 6, 10]), need["sides"]) for _ in range(one([1, need["count"]]))]
    name, entry, debt = {"name": one(NAMES)}, one(table.log), one(look["debts"])
    owed = debt and one(debt["offers"])
    seat = one(look.get("seats", [])) or {"id": "gone", "pleas": [], "roll": None}
    to, theirs = {"seat": seat["id"]}, seat["roll"] or {"entry": at, "offers": []}
    call = one(theirs["offers"]) or {"id": "gone", "ways": []}
    taking = {"offer": call["id"], "way": one(call["ways"], "id"), "places": []}
    deed = {"type": one(["take", "allow", "abandon"]), "check": theirs["entry"]["check"]}
    ruling = some(ruling=True)
    actions = {
        "admit": name | {"seat": one(NAMES), "watching": False},
        "unseat": {"seat": one(NAMES)},
        "clear table": None,  # It would end the evening.
        "cast": to | {"who": one(view["party"], "id")},
        "ask": at | {"seats": [seat["id"]]},
        "grant": seat["pleas"] and to | {"plea": one(seat["pleas"], "plea"), "granted": True},
        "step in": to | {"action": deed | taking},
        "screen": {"up": one([True, False])},
        "disclose": entry and {"entry": entry},
        "open": at | {"settings": some(ruling=False) | one([{}, ruling]), "picks": {}},
        "set": at | {"settings": some(ruling=False)},
        "pick": draw
        and at
        | {
            "setting": draw.setting,
            "picked": one([True, True, False]),
            "item": one((i for i in drawn["items"] if draw.takes(i["kind"], i["name"])), "id"),
        },
        "rival": at | {"who": one(view["party"], "id")},
        "describe": at
        | {"obstacle": one(NAMES), "label": one(NAMES), "typing": one([True, False])},
        "press": {"button": one(["d6", "+1", "kh"])},
        "aim": {"relation": ">=", "total": 5},
        "choose": in_game | {"who": one([None, *(each["id"] for each in view["party"])])},
        "ruling": one({"game": declared.game, "name": k, "value": v} for k, v in ruling.items()),
        "gauge": in_game | {"rung": 1},
        "hide": at | {"later": one([True, False])},
        "reveal": at | {"value": 2},
        "correct secret": at | {"value": 3},
        "cancel secret": at,
        "allow": at,
        "roll": at | {"own": False},
        "faces": at | {"faces": faces},
        "take": at | {"offer": offer["id"], "way": one(offer["ways"], "id"), "places": places},
        "settle": owed
        and {"debt": debt["id"], "offer": owed["id"], "way": one(owed["ways"], "id")},
        "erase": at,
        "correct": at | {"place": one([0, 0, 1, 2]), "face": one([1, 3, 6, 7])},
        "abandon": at,
        "strike": entry and {"entry": entry},
        "undo": {"step": one([view["undo"], view["undo"], sheets["undo"]], "id")},
        "redo": {"step": one([view["redo"], view["redo"], sheets["redo"]], "id")},
        "again": entry and {"entry": entry, "own": False},
        "save": at
        | name
        | {"replace": one([True, False]), one(["move", "anyone", "neither"]): True},
        "roll saved": {"saved": one(sheets["saved"], "id"), "own": one([True, False])},
        "remove saved": {"saved": one(sheets["saved"], "id")},
        "add character": in_game | name | {"foe": one([True, False])},
        "foe": of | {"foe": one([True, False])},
        "add table": name | {"text": one(["a\nb", "1 a\n3 b"])},
        "add shared": {"text": json.dumps([1, game, "Guest", []])},
        "add samples": in_game,
        "copy character": of,
        "rename character": of | name,
        "remove character": of,
        "add item": of | name | {"kind": item["kind"] if item else "", "group": ""},
        "rename item": on | name,
        "regroup item": on | {"group": one(NAMES)},
        "set item": on
        | {
            "value": (value := one([0, 0, 1, 4])),
            "stepped": value == 1,
            "screen": one(["", at["check"]]),
        },
        "remove item": on,
        "play": in_game | {"played": False},
        "roll party": at | {"order": one([False, False, True])},
        "show": entry and {"entry": entry},
        "add rule": {"text": one([*RULES, one(TEMPLATES).text]), "copy": False},
        "write rule": {"check": one(look["rules"], "id"), "text": one(RULES)},
        "remove rule": {"check": one(look["rules"], "id")},
        "restore rule": {"check": one(look["deleted"], "id")},
        "pins": {"pins": ["dice?text=2d6"]},
        "rename campaign": name,
        "delete campaign": {"deleted": one([True, False])},
    }
    return actions[kind]
