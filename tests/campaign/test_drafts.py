"""A house rule that is being edited can always be rolled, with the last text that worked."""

import pytest

from tests.campaign.table import Table

MOVE = """OUTCOMES = {"miss": "bad", "partial": "mixed", "hit": "good"}

def move(aimed=False):
    total = roll(2, 6).total()
    if aimed:
        return "hit"
    return "partial" if total >= 7 else "miss"
"""
COSTLY = "def move():\n    return roll(100, 100).sorted()[50] > 50 + 'x'"


def editing():
    return Table().do("add rule", text=MOVE, copy=False)


def chance(table):
    return table.view["preview"]["odds"]["chance"]["exact"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (MOVE.replace('"partial":', '"weak":'), 'Line 7: "partial" is not in OUTCOMES'),
        (MOVE.replace('"hit":', '"strong":'), 'Line 6: "hit" is not in OUTCOMES'),
        (MOVE.replace("total >= 7", "6 // (total - 12)"), "Line 7: This can divide by zero"),
        (COSTLY, "Line 2: This mixes values"),
    ],
)
def test_a_text_that_reads_but_would_fail_does_not_replace_one_that_works(text, says):
    table = editing().here("write rule", text=text).restart()
    assert says in table.look(draft=table.check)["draft"]["refused"]["message"]
    assert (chance(table), table.look()["rules"][0]["behind"]) == ("7/12", True)
    assert table.roll(3, 4).entry["verdict"]["name"] == "partial"


def test_a_rename_takes_effect_once_it_is_whole():
    table = editing().here("write rule", text=MOVE.replace("partial", "weak", 1))
    table.here("write rule", text=MOVE.replace("partial", "weak"))
    assert table.look(draft=table.check)["draft"]["refused"] is None
    assert table.roll(3, 4).entry["verdict"]["name"] == "weak"


def test_a_text_whose_odds_are_out_of_reach_works():
    table = editing().here("write rule", text=COSTLY.replace(" + 'x'", ""))
    assert table.look()["rules"][0]["behind"] is False


def test_a_link_to_a_rule_that_fails_only_with_its_defaults_can_be_rolled_with_others():
    table = Table().do("add rule", text="def f(n=0):\n return roll(1, 6).total() // n", copy=False)
    assert table.here("set", settings={"n": 2}).roll(5).entry["verdict"]["degree"] == 2
