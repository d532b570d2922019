"""Any commands in any order, and what must hold after each."""

from contextlib import suppress
from functools import reduce
from typing import get_args

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from oddsbones import InputError
from oddsbones.campaign import apply, decide
from oddsbones.campaign.commands import DECIDERS
from oddsbones.campaign.marks import sections_of
from oddsbones.campaign.state import kind_in
from oddsbones.protocol.checking import check
from oddsbones.protocol.commands import Action
from oddsbones.protocol.records import Entry
from oddsbones.protocol.views import View
from tests.campaign.table import Table, stored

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
    actions = {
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
        self.table.here("hide", later=False).check = at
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

    def send(self, kind, /, **action):
        table = self.table
        dice = [self.random.choice([1, 1, 2, 4, 5, 6]) for _ in range(60)]
        command = table.command(kind, dice, **action)
        command["dice"] = {"1:6": dice, "1:10": [face + face // 6 * 4 for face in dice]}
        before, snapshot = table.state, stored(table.state)
        with suppress(InputError):
            events = decide(before, command)
            effects = table.run(command)
            assert table.state == reduce(apply, events, before)
            check(View, stored(effects["view"]))
            if effects["rows"]:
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
        return (
            views if trays else [view | {"check": view["check"] | {"tray": None}} for view in views]
        )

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


def numbers_in(value):
    if isinstance(value, dict):
        yield from numbers_in([each for key, each in value.items() if key not in ("id", "time")])
    elif isinstance(value, list):
        for each in value:
            yield from numbers_in(each)
    elif isinstance(value, str):
        yield from (int(word) for word in value.replace(",", " ").split() if word.isdecimal())
    else:
        yield value


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=25,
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
