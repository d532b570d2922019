"""Any commands in any order, and what must hold after each."""

import json
from contextlib import suppress
from functools import reduce
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from oddsbones import InputError
from oddsbones.campaign import apply, decide
from oddsbones.campaign.commands import DECIDERS
from oddsbones.campaign.events import people_in
from oddsbones.campaign.marks import items_of, sections_of
from oddsbones.campaign.state import kind_in
from oddsbones.protocol.checking import check
from oddsbones.protocol.commands import Action
from oddsbones.protocol.records import Entry
from oddsbones.protocol.views import View
from tests.campaign.table import Phone, Table, stored

GAMES = ["defiant", "nechronica", "simple"]
SETTINGS = {
    "nechronica.action": [{"modifier": -3}, {"modifier": 1}, {"rerolls": 1}, {"rerolls": 0}],
    "defiant.check": [{"advantages": 1}, {"trained": 1}, {"dc": 3}],
    "simple.opposed": [{"peril": 1}, {"target": 9}],
    "simple.obstacle": [{"ob": 8}],
    "dice": [{"text": "2d6! vs 7"}, {"text": "2d"}, {"text": "2NC"}],
}
NAMES = ["Jaw", "Martial", " a ", ""]
RULES = ["def a(n=2):\n    return roll(n, 6).count(6) > 0", "def a(m=1):\n    return m", "def"]
SECRET = 277
# The commands of a roll come up more often than the rest.
OFTEN = ["roll", "faces", "take", "pick", "undo", "redo", "set item", "strike", "correct"] * 4
COUNTERS = ("id", "time", "revision", "ticket", "item")
PLAYERS = {"Ann": "The Eldest", "Bo": "The Scout"}


def action_of(kind, table, random):
    """Something that the screen could send now, or could have sent a moment ago."""

    def one(options, key=None):
        chosen = random.choice(list(options) or [None])
        return (chosen or {}).get(key, "gone") if key else chosen

    view, game = table.view, kind_in(table.state, table.check).game
    at, tray = {"check": table.check}, view["tray"] or {"offers": [], "need": None}
    in_game = {"game": game if game in GAMES else "nechronica"}
    sheets = table.sheets(in_game["game"])
    owner = view["roller"] or one(sheets["characters"]) or {"id": "gone", "items": []}
    of = {"character": owner["id"]}
    item = one(i for i in owner["items"] if i["name"] in ("Jaw", "Treasure", "Martial", "Melee"))
    on = of | {"item": item["id"] if item else "gone"}
    offer = one(tray["offers"]) or {"id": "gone", "ways": []}
    need = tray["need"] or one((view["preview"] or {}).get("dice", [])) or {"count": 1}
    draw = one(kind_in(table.state, table.check).draws)
    name = {"name": one(NAMES)}
    entry = one(table.log)
    seat = one(table.look().get("seats", [])) or {"id": "gone", "pleas": [], "roll": None}
    to, theirs = {"seat": seat["id"]}, seat["roll"] or {"entry": at, "offers": []}
    call = one(theirs["offers"]) or {"id": "gone", "ways": []}
    taking = {"offer": call["id"], "way": one(call["ways"], "id"), "places": []}
    deed = {"type": one(["take", "allow", "abandon"]), "check": theirs["entry"]["check"]}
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
        "open": at | {"settings": one(SETTINGS.get(table.check, [{"n": 3}])), "picks": {}},
        "set": at | {"settings": one(SETTINGS.get(table.check, [{"n": 3}]))},
        "pick": at | {"setting": draw.setting if draw else "", "item": on["item"], "picked": True},
        "rival": at | {"who": one(view["party"], "id")},
        "describe": at | {"obstacle": one(NAMES), "label": one(NAMES)},
        "press": {"button": one(["d6", "+1", "kh"])},
        "aim": {"relation": ">=", "total": 5},
        "choose": in_game | {"who": one([None, *(each["id"] for each in view["party"])])},
        "ruling": {"game": "nechronica", "name": "reroll", "value": one(["die", "check"])},
        "gauge": in_game | {"rung": 1},
        "hide": at | {"later": one([True, False])},
        "reveal": at | {"value": 2},
        "allow": at,
        "roll": at | {"own": False},
        "faces": at | {"faces": [one([1, 1, 2, 6]) for _ in range(one([1, need["count"]]))]},
        "take": at | {"offer": offer["id"], "way": one(offer["ways"], "id"), "places": [0]},
        "erase": at,
        "correct": at | {"place": one([0, 1, 2]), "face": one([1, 6, 7])},
        "abandon": at,
        "strike": entry and {"entry": entry},
        "undo": {"step": one([view["undo"], view["undo"], sheets["undo"]], "id")},
        "redo": {"step": one([view["redo"], view["redo"], sheets["redo"]], "id")},
        "again": entry and {"entry": entry, "own": False},
        "save": at | name | {"replace": one([True, False])},
        "roll saved": {"saved": one(sheets["saved"], "id"), "own": one([True, False])},
        "remove saved": {"saved": one(sheets["saved"], "id")},
        "add character": in_game | name,
        "add shared": {"text": '[1, "defiant", "Guest", [["trained", "Martial", 2, ""]]]'},
        "add samples": in_game,
        "copy character": of,
        "rename character": of | name,
        "remove character": of,
        "add item": of | name | {"kind": item["kind"] if item else "", "group": ""},
        "rename item": on | name,
        "regroup item": on | {"group": one(NAMES)},
        "set item": on | {"value": one([0, 0, 1, 4])},
        "remove item": on,
        "play": in_game | {"played": False},
        "roll party": at,
        "show": entry and {"entry": entry},
        "add rule": {"text": one(RULES), "copy": False},
        "write rule": {"check": one(table.look()["rules"], "id"), "text": one(RULES)},
        "remove rule": {"check": one(table.look()["rules"], "id")},
        "restore rule": {"check": one(table.look(deleted=True)["deleted"], "id")},
        "pins": {"pins": ["dice?text=2d6"]},
        "rename campaign": name,
        "delete campaign": {"deleted": one([True, False])},
    }
    return actions[kind]


def timeless(value):
    """Without the revisions, which only ever go up."""
    if isinstance(value, dict):
        left_out = ("revision", "past", "undo", "redo")
        return {key: timeless(each) for key, each in value.items() if key not in left_out}
    return value


class Evening(RuleBasedStateMachine):
    @initialize(random=st.randoms(use_true_random=True), at=st.sampled_from(list(SETTINGS)[:2]))
    def start(self, random, at):
        self.table, self.random = Table(), random
        for game in GAMES:
            self.table.do("add samples", game=game)
        self.table.set("nechronica.action", modifier=-1).pick("bonus_dice", "Jaw")
        self.table.set("defiant.check", dc=SECRET).here("describe", obstacle="Door")
        self.table.here("hide", later=False)
        self.phones = [Phone(self.table, name, plays) for name, plays in PLAYERS.items()]
        self.table.here("ask", seats=["Bo"]).check = at
        self.phones[0].check = "nechronica.action"
        self.secret_kept = True
        # Each item's first value, and then the edits and the entries that touched it, in order.
        self.first, self.causes, self.edits = {}, {}, {}
        self.note_causes()

    def note_causes(self):
        for character in self.table.state["characters"].values():
            for item in character["items"]:
                self.first.setdefault(item["id"], item["value"])
        for entry in self.table.log:
            for count, change in enumerate(entry["changes"]):
                earlier = [
                    each for each in entry["changes"][:count] if each["item"] == change["item"]
                ]
                self.causes.setdefault(change["item"], {})[entry["id"], len(earlier)] = None

    def send(self, kind, sender=None, /, **action):
        table = self.table
        dice = [self.random.choice([1, 1, 2, 4, 5, 6]) for _ in range(60)]
        command = (sender or table).command(kind, dice, **action)
        command["dice"] = {"1:6": dice, "1:10": [face + face // 6 * 4 for face in dice]}
        before, snapshot = table.state, stored(table.state)
        with suppress(InputError):
            events = decide(before, command)
            effects = table.run(command)
            assert table.state == reduce(apply, events, before)
            check(View, stored(effects["view"]))
            if effects["rows"] and not (sender and sender.look()["own"]["answer"]["refused"]):
                assert decide(table.state, command) == [], "a repeated command does nothing"
                self.note(kind, command)
        assert stored(before) == snapshot, "deciding and applying change nothing in place"

    def note(self, kind, command):
        action = command["action"]
        if kind == "set item":
            self.edits[command["id"]] = {"to": action["value"], "stands": True}
            self.causes.setdefault(action["item"], {})[command["id"], None] = None
        elif kind in ("undo", "redo") and action["step"] in self.edits:
            self.edits[action["step"]]["stands"] = kind == "redo"
        self.secret_kept &= kind != "reveal"
        self.note_causes()

    @rule(kinds=st.lists(st.sampled_from([*OFTEN, *DECIDERS]), min_size=3, max_size=6))
    def act(self, kinds):
        for kind in kinds:
            if action := action_of(kind, self.table, self.random):
                self.send(kind, **action)

    @rule(
        who=st.sampled_from([0, 1]),
        kinds=st.lists(st.sampled_from([*OFTEN, *DECIDERS]), min_size=3, max_size=6),
    )
    def a_player_changes_only_their_own_character(self, who, kinds):
        """They try whatever their own screen could send, and whatever the game master's could."""
        phone = self.phones[who]
        for kind in kinds:
            seat = self.table.state["seats"][phone.name]
            before = self.beyond_the_reach_of(seat)
            if action := action_of(kind, self.random.choice([phone, self.table]), self.random):
                self.send(kind, phone, **action)
            after = self.beyond_the_reach_of(seat)
            assert {key: after[key] for key in before} == before

    def beyond_the_reach_of(self, seat):
        """Correcting a roll takes back what it did to its rival."""
        state, reached = self.table.state, {*seat["characters"]}
        reached.update(who for tray in seat["trays"].values() for who in people_in(tray["entry"]))
        sheets = {
            key: (each["name"], items_of(each))
            for key, each in state["characters"].items()
            if not each["removed"]
        }
        return {
            **{key: sheet for key, sheet in sheets.items() if key not in reached},
            **{name: state[name] for name in ("setups", "rules")},
            "rulings": {game: t["rulings"] for game, t in state["games"].items() if t["rulings"]},
            "seats": [each for each in state["seats"].values() if each["id"] != seat["id"]],
        }

    @rule(at=st.sampled_from([*SETTINGS, "nechronica.action", "defiant.check"]))
    def move(self, at):
        self.table.check = at

    @rule()
    def a_restart_changes_nothing(self):
        before = stored(self.table.state), self.everything()
        assert (self.table.restart().state, self.everything()) == before
        assert self.table.faults == []

    @rule(party=st.booleans())
    def undo_then_redo_changes_nothing(self, party):
        table = self.table
        if step := (table.sheets("nechronica") if party else table.view)["undo"]:
            before = self.everything(trays=False), table.log, table.state["head"]["revision"]
            self.send("undo", step=step["id"])
            self.send("redo", step=step["id"])
            assert (self.everything(trays=False), table.log, before[2] + 2) == (
                *before[:2],
                table.state["head"]["revision"],
            )

    def everything(self, *, trays=True):
        """Undo brings its roll into the tray, where an older roll that was struck may have been."""
        views = [timeless(self.table.look(sheets=game)) for game in GAMES]
        if trays:
            return views
        return [view | {"check": view["check"] | {"tray": None}, "latest": None} for view in views]

    @invariant()
    def a_sheet_is_its_edits_and_the_standing_log(self):
        standing = {entry["id"]: entry for entry in self.table.log if not entry["struck"]}
        for character in self.table.sheets("nechronica")["characters"]:
            for item in character["items"]:
                section, value = sections_of("nechronica")[item["kind"]], self.first[item["id"]]
                for cause, count in self.causes.get(item["id"], ()):
                    changes = standing[cause]["changes"] if cause in standing else []
                    by = [change["by"] for change in changes if change["item"] == item["id"]]
                    if count is None and self.edits[cause]["stands"]:
                        value = self.edits[cause]["to"]
                    elif count is not None and count < len(by):
                        value = max(section.low, min(value + by[count], section.high))
                assert item["value"] == value, item["name"]

    @invariant()
    def no_view_and_no_entry_holds_the_hidden_dc(self):
        check(list[Entry], self.table.log)
        if self.secret_kept:
            seen = self.table.look(check="defiant.check", sheets="defiant", latest=True)
            assert SECRET not in set(numbers_in([timeless(seen), self.table.log]))

    @invariant()
    def no_player_sees_the_hidden_dc_or_a_secret_roll(self):
        rolls = [*self.table.log, *(tray["entry"] for tray in self.table.state["trays"].values())]
        private = {entry["id"] for entry in rolls if entry.get("private")}
        for phone in self.phones:
            seen = [phone.look(), phone.log]
            check(View, seen[0])
            assert not private.intersection(json.dumps(seen).split('"'))
            assert not self.secret_kept or SECRET not in set(numbers_in(seen[0]))


def numbers_in(value):
    if isinstance(value, dict):
        yield from numbers_in([each for key, each in value.items() if key not in COUNTERS])
    elif isinstance(value, list):
        for each in value:
            yield from numbers_in(each)
    elif isinstance(value, str):
        yield from (int(word) for word in value.replace(",", " ").split() if word.isdecimal())
    else:
        yield value


@pytest.fixture(autouse=True)
def short_history(monkeypatch):
    """So that an evening outlasts its steps, and what they kept alive is pruned."""
    monkeypatch.setattr("oddsbones.campaign.history.MOST_STEPS", 5)


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=20,
    stateful_step_count=30,
    derandomize=True,
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def test_every_command_of_the_protocol_is_decided():
    assert {
        get_args(each.__annotations__["type"])[0] for each in get_args(Action)
    } == DECIDERS.keys()
