"""What a house rule may cost is counted, and a roll does not play it over and over."""

from collections import Counter

import pytest

from oddsbones.dice import answers
from oddsbones.pace import Allowance
from oddsbones.rules import Rule, rule
from tests.campaign.table import Table

TEN_THROWS = "def f():\n" + "".join(f"    t{n} = roll(1, 6)\n" for n in range(10))
TEN_THROWS += f"    return {' + '.join(f't{n}.total()' for n in range(10))} > 30"
HEAVY = """def f(bonus=0):
    throws = [roll(1, 6) for _ in range(10)]
    total = sum(throw.total() for throw in throws) + bonus
    return sum((total + a + b) % 3 for a in range(700) for b in range(300)) > 5
"""
WEIGHED = """def f(life=30):
    while life > 0:
        life -= roll(4, 6).highest(2) - roll(2, 4).count(1)
    return -life + roll(40, 20).total() + roll("4d6kh3")
"""


@pytest.fixture
def plays(monkeypatch):
    """Counts the runs of a rule's code: those of a roll, and those that only ask "what if"."""
    counted, run = Counter(), Rule.run

    def counting(self, settings, deal, choose, meter):
        counted["roll" if meter.most > 10**9 else "what if"] += 1
        return run(self, settings, deal, choose, meter)

    monkeypatch.setattr(Rule, "run", counting)
    return counted


def test_a_roll_of_ten_throws_and_its_reroll_each_play_the_rule_once(plays):
    table = Table().do("add rule", text=TEN_THROWS, copy=False)
    assert len(table.view["preview"]["dice"]) == 8
    plays.clear()
    assert not table.roll(*[2, 3] * 5).entry["verdict"]["passed"]
    assert table.offers["reroll"]["chance"]
    assert plays == {"roll": 1}
    assert table.take("reroll", "Reroll all", [5] * 10).entry["verdict"]["passed"]
    assert table.view["tray"]["offers"]
    assert plays == {"roll": 2}


def test_a_heavy_rule_is_rolled_and_its_offers_go_without_their_chances(plays):
    table = Table().do("add rule", text=HEAVY, copy=False)
    assert table.view["preview"]["slow"]
    plays.clear()
    assert table.roll(*[3] * 10).entry["verdict"]["passed"]
    ways = [way for offer in table.view["tray"]["offers"] for way in offer["ways"]]
    assert (len(ways), any("chance" in way for way in ways)) == (6, False)
    assert plays == {"roll": 1, "what if": 1}


def test_the_work_of_the_odds_does_not_depend_on_what_was_weighed_before():
    def work(checked, **settings):
        checked.weigh(settings, progress=(allowance := Allowance(10**9)))
        return allowance.spent

    answers._memory.cache_clear()
    first, used = work(rule(WEIGHED)), rule(WEIGHED)
    assert work(used, life=200) > first > 1_000
    assert work(used) == work(rule(WEIGHED)) == first


def test_no_limit_looks_at_the_clock(monkeypatch):
    monkeypatch.setattr("oddsbones.pace.monotonic", None)
    monkeypatch.setattr("oddsbones.dice.work.monotonic", None)
    table = Table().do("add rule", text=WEIGHED.replace("30", "3"), copy=False)
    assert table.view["preview"]["odds"]["mean"]
