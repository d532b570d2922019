"""A game written as a subclass of `Check`, the way of release 1.0, still plays."""

import json
import subprocess
import sys

import pytest

import oddsbones
from oddsbones import games
from oddsbones.campaign.check_info import info_of
from oddsbones.catalogue import catalogue
from oddsbones.game import CheckType, Moment, Verdict, roll
from oddsbones.game.options import Way
from oddsbones.games import find_check
from oddsbones.referee.replay import Replay
from oddsbones.referee.supply import Supply
from oddsbones.settings import Number
from tests.campaign.table import Table, texts
from tests.core.asking import ask, check, column, judge, preview
from tools.environment import ROOT

EMBER = (ROOT / "tests/fixtures/ember-v1.py.txt").read_text("utf-8")
# It has each optional hook, and its file is not named for it.
HOOKS = """
from fractions import Fraction

from oddsbones.dice import Outcome
from oddsbones.errors import InputError
from oddsbones.game import RETRY, Check, CloseCall, Face, Game, Insight, Retry, Secret, Verdict
from oddsbones.layout import Panel, Pips
from oddsbones.settings import Choice, Number
from oddsbones.sheet import Change, Draw, Item, Section, Sheet


def strike(roll, needed, again, purpose=""):
    if roll(1, 6, purpose).at_least(needed):
        return Outcome("hit")
    return roll.then(strike, needed, again - 1, RETRY) if again else Outcome("miss")


class Strike(Check):
    might = Number("Might", 0, 3)
    guard = Number("Guard", 1, 9, start=5, required=True)
    again = Number("Again", 0, 2)
    ties = Choice("Ties", {True: "Hit", False: "Miss"}, ruling="Unclear.")

    id = "cinder.strike"
    title = "Strike"
    difficulty = "guard"
    study = ("guard",)
    verdicts = {"miss": Verdict("Miss", "bad"), "hit": Verdict("Hit", "good")}
    panels = (Panel((Pips("might"), Pips("guard"), Pips("again"))),)
    purposes = {RETRY: "Second wind"}
    draws = (Draw("might", ("stat",)),)
    secret = Secret("guard", 9)
    retry = Retry("again", "Second wind", "1 breath", "Out of breath.")
    second_try = "A new weapon"

    def validate(self):
        if self.might == 3 and self.guard == 1:
            raise InputError("Too easy.")

    def resolve(self, roll):
        return strike(roll, self.guard - self.might + (not self.ties), self.again)

    def setup_line(self, scene):
        return f"{scene.named('might', 'Might')} against the guard"

    def reason(self, throws, outcome):
        return f"{throws[-1].highest()} after {len(throws)}"

    def prompt(self, play):
        return f"{self.again - len(play.throws) + 1} left for {play.next_purpose}"

    def marks(self, throw):
        return ["top" if throw.purpose else "low"]

    def notes(self, outcome):
        return [f"Noted {outcome and outcome.name}"]

    def faces(self):
        return [Face("Any", "mixed")]

    def insights(self, scene):
        return [Insight("Half", Fraction(1, 2))]

    def close_call(self, throws):
        tied = throws[-1].highest() + self.might == self.guard
        return CloseCall("A tie.", "ties", not self.ties, "Switch") if tied else None

    def tally(self, throws):
        return f"Shows {throws[0].highest()}", "Wait"

    def approach(self, scene):
        return "blade"

    def consequences(self, scene, outcome):
        used = scene.picks.get("might", ()) if outcome.name == "miss" else ()
        return [Change(item.id, -1, "Strained") for item in used]

    def prices(self, scene):
        breath = [item for item in scene.items if item.kind == "breath" and item.value]
        return [(item.name, Change(item.id, -1, "Winded")) for item in breath]


SECTIONS = (Section("stat", "", "", "rating", 0, 3), Section("breath", "", "", "track", 0, 2))
SHEET = Sheet("fighter", SECTIONS, {"Ash": (Item("stat", "Arm", 1), Item("breath", "Lungs", 1))})
GAME = Game("cinder", "Cinder", "", "flame", 0, (Strike,), (), sheet=SHEET)
"""


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    (tmp_path / "old_ember.py").write_text(EMBER, "utf-8")
    (tmp_path / "hooks.py").write_text(HOOKS, "utf-8")
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(tmp_path)])
    games.module_names.cache_clear()
    yield
    games.module_names.cache_clear()
    info_of.cache_clear()


def test_the_first_guides_example():
    assert {name: str(p) for (name, _), p in oddsbones.odds("ember.move").items()} == {
        "miss": "5/12",
        "hit": "5/9",
        "flourish": "1/36",
    }
    assert oddsbones.play("ember.move", [[2, 4]], bonus=1).outcome == ("hit", 0)
    step = judge(check("ember.move", bonus=-1), [[2, 4]])
    assert (step["summary"], step["reason"]) == ("2 dice − 1 against 7", "5 against 7")
    assert ask("describe", subject=check("ember.move"))["study"] == ["bonus"]
    entry = next(game for game in catalogue() if game["id"] == "ember")["checks"][0]
    assert (entry["panels"][0]["widgets"][0]["setting"], entry["rule"]) == ("bonus", "")


def test_its_words_and_refusals():
    shown = preview(check("cinder.strike", guard=5, again=1))
    assert (shown["odds"]["chance"]["exact"], shown["notes"]) == ("5/9", ["Noted None"])
    assert column(shown["faces"] + shown["insights"], "label") == ["Any", "Half"]
    assert judge(check("cinder.strike", guard=5) | {"hidden": True}, [[3]])["reason"] == "Wait"
    with pytest.raises(oddsbones.InputError, match="Too easy"):
        oddsbones.odds("cinder.strike", might=3, guard=1)


def fighter(**settings):
    table = Table().do("add samples", game="cinder").set("cinder.strike", **settings)
    return table.pick("might", "Arm")


def test_its_paid_retry_and_its_consequences():
    table = fighter().roll(2)
    assert (table.values("Arm"), table.offers["retry"]["chance"]["exact"]) == ([0], "1/2")
    entry = table.take("retry", "Lungs", [4]).entry
    assert (entry["reason"], texts(entry["changes"])) == ("4 after 2", ["Winded"])
    assert [(g["label"], g["marks"]) for g in entry["groups"]] == [
        ("", ["low"]),
        ("Second wind", ["top"]),
    ]
    assert table.take("ruling").entry["verdict"]["name"] == "miss"
    assert table.offers["retry"]["text"] == "Out of breath."


def test_its_planned_retry_and_its_second_try():
    table = fighter(again=2).here("describe", obstacle="Door").roll(2)
    assert table.view["tray"]["need"]["prompt"] == "1 left for retry."
    assert table.view["tray"]["odds"]["chance"]["exact"] == "1/2"
    assert table.roll(1).values("Lungs", "Arm") == [0, 0]
    assert "has failed on" in table.view["barred"]


def test_one_check_loads_no_other_game_and_a_first_roll_no_rule_language():
    script = """
import json, sys
from oddsbones.referee import checks
from oddsbones.referee.supply import Supply
setup = {"check": "defiant.check", "settings": {"trained": 2, "dc": 1}}
situation = setup | {"picks": {}, "items": None, "rival": None, "hidden": False}
checks.preview(situation)
checks.offers(situation, checks.judge(situation, Supply([[1, 2]]), []).story)
print(json.dumps(list(sys.modules)))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT / "py", capture_output=True, check=True
    )
    loaded = [name.split(".") for name in json.loads(done.stdout)]
    assert {name[2] for name in loaded if name[1:2] == ["games"] and name[2:]} == {"defiant"}
    assert ["oddsbones", "rules"] not in loaded


def test_what_an_earlier_release_let_a_game_import_is_still_there():
    from oddsbones.game import RETRY, Retry
    from oddsbones.game.options import Amend, Bargain, lowest_die

    def under(skill=3, luck=0):
        return roll(2, 6).lowest() - luck <= skill

    ways = [Way("2", "Two Luck")]
    check = CheckType(
        "old.under",
        "Under",
        under,
        settings={"skill": Number("Skill", 1, 6, default=3)},
        verdicts={"failure": Verdict("Failure", "bad"), "success": Verdict("Success", "good")},
        offers=(Bargain("luck", "Luck", lambda _: ways), Amend("again", "Again", lowest_die)),
    )

    def after(offer, way, *throws):
        decision = {"offer": offer, "way": way, "after": 1, "places": [], "changes": []}
        return Replay(Moment(check({})), Supply([[6, 5], *throws]), [decision]).now.name

    assert [after("luck", "1"), after("luck", "2")] == ["failure", "success"]
    assert [after("again", "", [4]), after("again", "", [3])] == ["failure", "success"]
    assert (RETRY, Retry._fields[0]) == ("retry", "setting")


def test_a_misspelt_setting_fails():
    terms = find_check("defiant.check")({"trained": 1, "talent": 1, "dc": 1, "advantages": 2})
    assert terms.number("advantages") == terms.advantages == 2
    for misspelt in (lambda: terms.number("advantges"), lambda: terms.advantges):
        with pytest.raises(AttributeError, match="advantges"):
            misspelt()
