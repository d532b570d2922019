"""Any commands in any order, in every game and rule template, and what must hold after each."""

import json
from collections import Counter
from functools import reduce
from random import Random
from typing import get_args

import pytest

from oddsbones import InputError
from oddsbones.campaign import apply, decide
from oddsbones.campaign.commands import COMMANDS
from oddsbones.campaign.events import people_in
from oddsbones.campaign.house_games import game_in, named_counters
from oddsbones.campaign.marks import items_of, sections_of
from oddsbones.campaign.state import info_in, is_in_play
from oddsbones.campaign.transaction import ShortOfDiceError
from oddsbones.game.options import Effect
from oddsbones.games import GAMES, find_check
from oddsbones.protocol.checking import check
from oddsbones.protocol.commands import Action
from oddsbones.protocol.records import Entry
from oddsbones.protocol.views import View
from oddsbones.rules.templates import TEMPLATES
from tests.campaign.any_action import action_of
from tests.campaign.declared import owned
from tests.campaign.ember import ACT, REST, ember
from tests.campaign.table import Phone, Table, stored, texts

SECRET = 277
# The commands of a roll come up more often than the rest.
OFTEN = ["roll", "roll", "faces", "take", "take", "pick", "set", "rival", "choose", "settle"]
OFTEN += ["undo", "redo", "set item", "strike", "correct", "roll party", "abandon"]
COUNTERS = ("id", "time", "revision", "ticket", "item", "stamp")
ROUNDS, HOME_GAMES, HOME_EVENINGS, MOST_EVENINGS = 30, 3, 2, 12
# These act for whoever is chosen, or choose someone.
FOR_THE_ROLLER = ("set", "pick", "choose", "roll saved", "again", "show")
EDITS = [("", ""), ("grit", "nerve"), ("counter(2", "counter(3"), ("0, 5", "0, 9")]
EDITS += [
    ("counter(", "number("),
    ("rating(", "number("),
    ("GAME", "NAME"),
    ("GAME = ", 'GAME = "A" + '),
]


def timeless(value):
    """Without the revisions, which only ever go up."""
    if isinstance(value, dict):
        left_out = ("revision", "past", "undo", "redo")
        return {key: timeless(each) for key, each in value.items() if key not in left_out}
    return value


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


def owes(entry):
    """By the words of its notes."""
    options = (
        ()
        if entry["check"] == "dice" or "rule" in entry
        else find_check(entry["check"]).offers.values()
    )
    headings = tuple(f"{each.still}:" for each in options if isinstance(each, Effect))
    return not entry["struck"] and any(note.startswith(headings) for note in entry["notes"])


class Evening:
    """A game master and two players. With a template, the game's party only looks on."""

    def __init__(self, game, seed, template=None):
        self.table, self.random, self.done = Table(), Random(seed), Counter()
        self.game, self.checks = self.gather(game)
        table, self.homes = self.table, self.checks[:1] if game else self.checks
        names = texts(table.sheets(self.game)["characters"], "name")
        self.phones = [
            Phone(table, seat, name) for seat, name in zip(("Ann", "Bo"), names, strict=False)
        ]
        self.hidden = next((each for each in (game.checks if game else ()) if each.secret), None)
        if self.hidden:
            table.set(self.hidden.id, **{self.hidden.secret.setting: SECRET})
            table.here("describe", obstacle="Door").here("hide", later=False).here(
                "ask", seats=["Bo"]
            )
        if template:
            self.checks = [table.do("add rule", text=template.text, copy=True).check]
        for device in (table, *self.phones):
            device.check = self.random.choice(self.checks)
        # Each item's first value, and then the edits and the entries that touched it, in order.
        self.first, self.causes, self.edits = {}, {}, {}
        self.note_causes()

    def gather(self, game):
        """Makes the party, and gives the ids of its game and of that game's checks."""
        self.table.do("add samples", game=game.id)
        return game.id, [each.id for each in game.checks]

    def play(self):
        deeds = [self.the_game_master_acts, self.a_player_changes_only_their_own_character] * 4
        deeds += [self.move, self.a_restart_changes_nothing, self.undo_then_redo_changes_nothing]
        deeds += [self.each_character_comes_back_as_she_was_left]
        for _ in range(ROUNDS):
            self.random.choice(deeds)()
            self.a_sheet_is_its_edits_and_the_standing_log()
            self.no_view_holds_the_hidden_dc_or_a_secret_roll()
        return self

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

    def events_of(self, command):
        """Draws dice as the page does, with the low faces and the top one favoured."""
        command["dice"] = {}
        while True:
            try:
                return decide(self.table.state, command)
            except ShortOfDiceError as short:
                low, sides, count = (short.need[key] for key in ("low", "sides", "count"))
                faces = [
                    low,
                    low,
                    low + sides - 1,
                    *(low + self.random.randrange(sides) for _ in "abc"),
                ]
                command["dice"].setdefault(f"{low}:{sides}", []).extend(
                    self.random.choices(faces, k=2 * count)
                )

    def send(self, kind, sender=None, /, **action):
        table, device = self.table, sender or self.table
        look = device.look()
        known, shown = look["debts"], look["check"]
        seen = {"sender": "page", "check": device.check, "stamp": shown["stamp"]}
        command = device.command(kind, **action) | {"seen": seen}
        before, snapshot, log = table.state, stored(table.state), table.log
        debts = table.debts if sender else known
        try:
            events = self.events_of(command)
            effects = table.run(command)
            assert table.state == reduce(apply, events, before)
            check(View, stored(effects["view"]))
            answer = sender and table.state["seats"][sender.name]["answer"]
            if answer and (refused := answer["refused"]):
                assert "That tap failed" not in refused["message"]
                raise InputError(refused["message"], field=refused["field"])
        except InputError as error:
            if error.field == "debt":
                self.done["held up"] += 1
                assert shown["roller"]["id"] in [debt["who"]["id"] for debt in known], "nobody else"
        else:
            assert "The set-up changed" not in json.dumps([effects["said"], answer]), "it was seen"
            if effects["rows"]:
                assert decide(table.state, command) == [], "a repeated command does nothing"
                self.note(kind, command, before)
            self.values_keep_their_owners(kind, device, before, log)
            self.debts_follow_the_log(before, log, debts, known)
        assert stored(before) == snapshot, "deciding and applying change nothing in place"

    def note(self, kind, command, before):
        action = command["action"]
        self.done[kind] += 1
        had = {i["id"]: i["value"] for c in before["characters"].values() for i in items_of(c)}
        if kind == "set item" and had[action["item"]] != action["value"]:
            owner, by = (
                before["characters"][action["character"]],
                action["value"] - had[action["item"]],
            )
            counters = {item["id"] for item in owner["items"] if item["kind"] == "counter"}
            is_step = action.get("stepped") and action["item"] in counters - {
                *named_counters(before, owner)
            }
            edit = {"by": by} if is_step else {"to": action["value"]}
            self.edits[command["id"]] = {**edit, "stands": True}
            self.causes.setdefault(action["item"], {})[command["id"], None] = None
        elif kind in ("undo", "redo") and action["step"] in self.edits:
            self.edits[action["step"]]["stands"] = kind == "redo"
        self.hidden = None if kind == "reveal" else self.hidden
        self.note_causes()

    def values_keep_their_owners(self, kind, device, before, log):
        state, view = self.table.state, device.view
        rollers = [device.look(check=key)["check"]["roller"] for key in self.homes]
        for key, each in before["characters"].items():
            now = state["characters"].get(key, each)
            rolls = key in texts(filter(None, rollers), "id")
            if not now["removed"] and not (kind in FOR_THE_ROLLER and rolls):
                assert now.get("setups") == each.get("setups"), (
                    "only her own taps change her values"
                )
        rulings = [
            {game: t["rulings"] for game, t in s["games"].items() if t["rulings"]}
            for s in (before, state)
        ]
        assert kind in ("ruling", "take", "step in") or rulings[0] == rulings[1]
        if kind in ("roll", "faces") and len(self.table.log) > len(log) and view["tray"]:
            entry, declared = self.table.log[-1], info_in(state, view["check"])
            if entry["id"] == view["tray"]["entry"]["id"] and entry["id"] not in texts(log, "id"):
                once = [name for name in declared.starts() if declared.owner(name) == "roll"]
                assert all(view["settings"][name] == declared.starts()[name] for name in once)

    def debts_follow_the_log(self, before, log, debts, known):
        state, owed = self.table.state, texts(self.table.debts, "id")
        old = {entry["id"]: entry for entry in log}
        sheets_stand = self.sheets(before) == self.sheets(state)
        self.done["debt"] += len(owed)
        for entry in self.table.log:
            key, is_new = entry["id"], entry["id"] not in old
            assert key not in owed or owes(entry)
            must_owe = is_new or (key in texts(debts, "id") and sheets_stand)
            assert not (must_owe and owes(entry)) or key in owed or is_in_play(state, key)
            began = (
                is_new
                and entry["source"] == "rolled"
                and len(entry["throws"]) == 1
                and not entry["struck"]
            )
            if (
                began
                and entry["character"]
                and not any(e["struck"] == "replaced" for e in self.table.log)
            ):
                assert entry["character"]["id"] not in [debt["who"]["id"] for debt in known]

    def kinds(self):
        return self.random.choices([*OFTEN * 6, *COMMANDS], k=self.random.randint(3, 6))

    def the_game_master_acts(self):
        for kind in self.kinds():
            if action := action_of(kind, self.table, self.game, self.random):
                self.send(kind, **action)

    def a_player_changes_only_their_own_character(self):
        """They try whatever their own screen could send, and whatever the game master's could."""
        phone = self.random.choice(self.phones)
        for kind in self.kinds():
            seat = self.table.state["seats"][phone.name]
            before = self.beyond_the_reach_of(seat, kind)
            screen = self.random.choice([phone, phone, self.table])
            if action := action_of(kind, screen, self.game, self.random):
                self.send(kind, phone, **action)
            after = self.beyond_the_reach_of(seat, kind)
            assert {key: after[key] for key in before} == before, (kind, action)

    @staticmethod
    def sheets(state):
        """Without the names of tracks, which follow a sister's new name."""

        def sheet(character):
            sections = sections_of(character["game"])
            return [
                item | {"name": ""} if sections[item["kind"]].style == "track" else item
                for item in items_of(character)
            ]

        present = ((key, each) for key, each in state["characters"].items() if not each["removed"])
        return {key: (each["name"], sheet(each)) for key, each in present}

    def beyond_the_reach_of(self, seat, kind):
        """Correcting a roll takes back what it did to its rival. Settling changes a tray. A
        party's first character is lent the numbers on the game master's screen."""
        lent = {"lent": None} if kind in ("add character", "add shared") else {}
        state, reached = self.table.state, {*seat["characters"]}
        reached.update(who for tray in seat["trays"].values() for who in people_in(tray["entry"]))
        return {
            **{key: sheet for key, sheet in self.sheets(state).items() if key not in reached},
            "setups": {key: setup | lent for key, setup in state["setups"].items()},
            "rules": state["rules"],
            "rulings": {game: t["rulings"] for game, t in state["games"].items() if t["rulings"]},
            "seats": [
                each | {"trays": None} if kind == "settle" else each
                for each in state["seats"].values()
                if each["id"] != seat["id"]
            ],
        }

    def move(self):
        for device in (self.table, *self.phones):
            device.check = self.random.choice([*self.checks * 4, "dice"])

    def a_restart_changes_nothing(self):
        before = stored(self.table.state), self.everything()
        assert (self.table.restart().state, self.everything()) == before
        assert self.table.faults == []

    def undo_then_redo_changes_nothing(self):
        table = self.table
        if step := self.random.choice([table.sheets(self.game), table.view])["undo"]:
            before = self.everything(trays=False), table.log
            revision = table.state["head"]["revision"]
            self.send("undo", step=step["id"])
            self.send("redo", step=step["id"])
            assert (self.everything(trays=False), table.log) == before
            assert table.state["head"]["revision"] == revision + 2

    def each_character_comes_back_as_she_was_left(self):
        table, party = self.table, texts(self.table.view["party"], "id")
        if party:
            declared = find_check(table.check, table.view.get("rule"))
            lasting = owned(declared, "character") + owned(declared, "scene")
            rivals = [draw.setting for draw in declared.screen.draws if draw.rival]
            seen = []
            for who in [None, *party, None, *party, None, *party]:
                self.send("choose", game=table.game, who=who)
                seen.append(
                    {
                        name: table.view["settings"].get(name)
                        for name in lasting
                        if name not in rivals
                    }
                )
            assert seen[len(party) + 1 : -len(party) - 1] == seen[-len(party) - 1 :]
            assert all(
                each[name] == seen[0][name]
                for each in seen
                for name in each
                if name in owned(declared, "scene")
            )

    def everything(self, *, trays=True):
        """Undo brings its roll into the tray, where an older roll that was struck may have been."""
        view = timeless(self.table.look(sheets=self.game))
        return (
            view
            if trays
            else view | {"check": view["check"] | {"tray": None}, "latest": None, "seats": None}
        )

    def a_sheet_is_its_edits_and_the_standing_log(self):
        standing = {entry["id"]: entry for entry in self.table.log if not entry["struck"]}
        for character in self.table.sheets(self.game)["characters"]:
            for item in character["items"]:
                section, value = sections_of(self.game)[item["kind"]], self.first[item["id"]]
                for cause, count in self.causes.get(item["id"], ()):
                    changes = standing[cause]["changes"] if cause in standing else []
                    own = [change for change in changes if change["item"] == item["id"]]
                    if count is None and self.edits[cause]["stands"]:
                        edit = self.edits[cause]
                        value = edit["to"] if "to" in edit else value + edit["by"]
                    elif count is not None and count < len(own):
                        low = min(value, 0) if own[count].get("floor") else section.low
                        value = max(low, min(value + own[count]["by"], section.high))
                assert item["value"] == value, item["name"]

    def no_view_holds_the_hidden_dc_or_a_secret_roll(self):
        table = self.table
        check(list[Entry], table.log)
        rolls = [*table.log, *(tray["entry"] for tray in table.state["trays"].values())]
        private = {entry["id"] for entry in rolls if entry.get("private")}
        views = [[phone.look(), phone.log] for phone in self.phones]
        for seen in views:
            check(View, seen[0])
            assert not private.intersection(json.dumps(seen).split('"'))
        if self.hidden:
            own = table.look(check=self.hidden.id, sheets=self.game, latest=True)
            assert SECRET not in set(numbers_in([timeless(own), table.log, views]))


class HouseEvening(Evening):
    """The game is two house rules, which the game master edits between moves."""

    def gather(self, _):
        self.table, act, rest = ember()
        for name in ("Moss", "Tam"):
            self.table.do("add character", game=self.table.game, name=name)
        return self.table.game, [act, rest]

    def note_causes(self):
        """An item that nothing has touched follows its rule's default."""
        self.first = {key: value for key, value in self.first.items() if key in self.causes}
        super().note_causes()

    def move(self):
        def party():
            return {key for key, c in self.table.state["characters"].items() if not c["removed"]}

        before, place = party(), self.random.randrange(2)
        text = (ACT, REST)[place].replace(*self.random.choice(EDITS))
        self.send("restore rule", check=self.checks[place])
        self.send("write rule", check=self.checks[place], text=text)
        assert party() == before
        super().move()

    def send(self, kind, sender=None, /, **action):
        super().send(kind, sender, **action)
        self.game = game_in(self.table.state, self.checks[0])
        for key in self.checks:
            view = self.table.look(check=key)["check"]
            if view["roller"]:
                counters = [draw for draw in info_in(self.table.state, key).draws if draw.item]
                assert all(view["picks"][draw.setting] for draw in counters), "she has each"
        self.done["spent"] += any(entry["changes"] for entry in self.table.log)


@pytest.fixture(autouse=True)
def short_history(monkeypatch):
    """So that an evening outlasts its steps, and what they kept alive is pruned."""
    monkeypatch.setattr("oddsbones.campaign.history.MOST_STEPS", 5)


@pytest.mark.parametrize("game", [game for game in GAMES if game.sheet], ids=lambda game: game.id)
def test_an_evening_of_a_game(game):
    """Evenings follow one another until everything that matters has come up."""
    effects = (o for each in game.checks for o in each.offers.values() if isinstance(o, Effect))
    # Random play seldom gets as far as a target's counter. `test_scenes` has those debts.
    has_debts = any(effect.id != "counter" for effect in effects)
    wanted = {"roll", "take", "roll party", *(("debt", "held up", "settle") if has_debts else ())}
    least, done = HOME_EVENINGS if GAMES.index(game) < HOME_GAMES else 1, Counter()
    for count in range(1, MOST_EVENINGS):
        done += Evening(game, f"{game.id} {count}").play().done
        if count >= least and wanted <= done.keys():
            break
    assert wanted <= done.keys()


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.title)
def test_an_evening_of_a_house_rule(template):
    """The rule may be deleted before anyone has rolled it."""
    seeds = (f"{template.title} {count}" for count in range(MOST_EVENINGS))
    assert any(Evening(GAMES[0], seed, template).play().done["roll"] for seed in seeds)


def test_an_evening_of_a_game_of_house_rules():
    done = sum((HouseEvening(None, seed).play().done for seed in range(3)), Counter())
    assert {"roll", "pick", "set item", "write rule", "roll party"} <= done.keys()
    assert done["spent"]


def test_every_command_of_the_protocol_is_decided():
    assert {
        get_args(each.__annotations__["type"])[0] for each in get_args(Action)
    } == COMMANDS.keys()
