"""The state does not grow with each roll, and a start checks no rule that is not in use."""

import json

import pytest

from oddsbones import InputError
from oddsbones.campaign import check_info
from oddsbones.campaign.events import MOST_BARS
from oddsbones.campaign.house_views import house_check
from oddsbones.game import house
from tests.campaign.rounds import TABLES, play_round
from tests.campaign.table import Table, duellist, texts


def size_of(table):
    return len(json.dumps(table.state))


def values_in(value):
    """A size that does not depend on how many digits a revision or an id has."""
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + sum(map(values_in, value)) if isinstance(value, list) else 1


@pytest.mark.parametrize("name", TABLES)
def test_nothing_but_the_log_grows_with_the_rolls(name, monkeypatch):
    """With its limits lowered, a campaign is at its largest within a few rounds."""
    for limit in ("history.MOST_STEPS", "marks.MOST_MARKS", "events.MOST_IDS_REMEMBERED"):
        monkeypatch.setattr(f"oddsbones.campaign.{limit}", 2)
    device, sizes = TABLES[name](), []
    table = getattr(device, "master", device)
    for _ in range(6):
        play_round(device)
        parts = (*table.state.values(), table.last, [*table.rows.values()])
        sizes.append([*map(values_in, parts)])
    assert len(table.log) >= 12
    for early, late in zip(zip(*sizes[:4], strict=True), zip(*sizes[4:], strict=True), strict=True):
        assert max(late) <= max(early)


def lucky():
    """Each round spends 1 Luck, by a roll of 11 against 10."""
    table = Table().do("add samples", game="cthulhu7").set("cthulhu7.check", skill=10)
    return table.edit("Luck", 99)


def spend(table, rounds):
    for _ in range(rounds):
        table.roll(1, 1).take("luck", "1 Luck")
    return table


def test_marks_stop_growing():
    table = Table().do("add samples", game="blades").set("blades.resistance")
    sizes = []
    for _ in range(3):
        for _ in range(100):
            table.roll(5, 5)
        sizes.append(size_of(table))
    assert sizes[2] < 1.01 * sizes[0]


def test_the_log_still_undoes_a_roll_whose_mark_was_folded():
    table = spend(lucky(), 80).restart()
    assert table.values("Luck") == [19]
    assert table.do("show", entry=table.log[1]).values("Luck") == [19]
    assert table.do("strike", entry=table.log[0]).values("Luck") == [20]
    assert table.turn("redo").values("Luck") == [19]
    table.do("strike", entry=table.log[1])
    assert spend(table, 15).values("Luck") == [5]
    assert spend(table.edit("Luck", 90), 80).do("strike", entry=table.log[2]).values("Luck") == [10]
    assert table.do("strike", entry=table.log[96]).values("Luck") == [11]


def test_a_roll_that_stays_in_its_tray_does_not_stop_the_folding():
    table = Table().do("add samples", game="shadowrun").set("shadowrun.opposed", defender_dice=0)
    table.edit("Edge", 10).set("shadowrun.opposed", edge=1).roll(*[2] * 9)
    first = table.log[0]
    for _ in range(120):
        table.set("shadowrun.test", edge=1).roll(*[2] * 9)
        if table.values("Edge") == [0]:
            table.edit("Edge", 10)
    (edge,) = (
        i
        for i in table.state["characters"][first["character"]["id"]]["items"]
        if i["name"] == "Edge"
    )
    assert len(edge["marks"]) < 60
    before = table.values("Edge")
    assert table.do("strike", entry=first).values("Edge") == before


def test_only_the_latest_bars_on_retries_are_kept():
    table = duellist(dc=2)
    for count in range(MOST_BARS + 5):
        table.here("describe", obstacle=f"Door {count}").roll(*[1] * 6)
    assert len(table.state["bars"]) == MOST_BARS
    barred = [bool(table.here("describe", obstacle=f"Door {n}").view["barred"]) for n in (4, 5)]
    assert barred == [False, True]


def test_only_so_many_rolls_wait_for_a_hidden_dc(monkeypatch):
    monkeypatch.setattr("oddsbones.campaign.rolls.MOST_WAITING", 4)
    table, dice = duellist(dc=2).here("hide", later=False), [4] * 30
    table.roll(*dice).roll(*dice).here("roll party", dice=dice)
    full = "4 rolls wait for a hidden DC, which is the most that can. It must be revealed first."
    assert table.said == [f"The Locksmith did not roll. {full}"]
    with pytest.raises(InputError, match=full):
        table.roll(*dice)
    assert table.here("cancel secret").roll(*dice).view["waiting"] == 4
    table.here("reveal", value=None).here("hide", later=False).roll(*dice)
    assert [entry["hidden"] for entry in table.log] == [False] * 5 + [True]


@pytest.fixture
def checked(monkeypatch):
    """The texts that have been checked since this was last cleared."""
    texts_checked, check = [], house.rules.rule

    def forget():
        for cache in (check_info.info_of, house.checked_rule, house.check_from_source, house_check):
            cache.cache_clear()
        texts_checked.clear()
        return texts_checked

    monkeypatch.setattr(house.rules, "rule", lambda text: texts_checked.append(text) or check(text))
    return forget


def test_only_a_rule_in_use_is_checked_and_any_can_be_deleted(checked):
    table, rules = Table(), [f"def rule_{n}():\n    return roll({n}, 6).total()" for n in (1, 2, 3)]
    for text in rules:
        table.do("add rule", text=text, copy=False).roll(1, 1, 1).here(
            "save", name="It", replace=False
        )
    table.check, seen = "defiant.check", checked()
    listed = table.restart().roll(1, 1, 1).look(rules=True, sheets="defiant", deleted=True)["rules"]
    assert [rule["check"]["title"] for rule in listed] == ["Rule 1", "Rule 2", "Rule 3"]
    table.do("remove rule", check=listed[0]["id"])
    assert (texts(table.look(deleted=True)["deleted"], "name"), seen) == (["Rule 1"], [])
    table.look(check=listed[1]["id"])
    assert set(seen) == {rules[1]}


def test_a_view_lists_only_the_rules_in_the_menu_or_on_screen():
    table = Table()
    for n in (1, 2, 3):
        table.do("add rule", text=f"def rule_{n}():\n    return {n}", copy=False)
        if n == 1:
            table.roll()
    assert [rule["check"]["title"] for rule in table.look()["rules"]] == ["Rule 1", "Rule 3"]


def test_a_stored_rule_that_is_damaged_stops_nothing():
    table = (
        Table().do("add rule", text="def a():\n    return roll(1, 6).total()", copy=False).roll(1)
    )
    table.rows["rules", table.check]["record"]["working"] = "def"
    view = table.restart().look(latest=True, rules=True, draft=table.check)
    assert (view["check"]["check"], view["rules"][0]["check"]) == ("dice", None)
    assert (
        table.here("write rule", text="def a():\n    return 2").view["preview"]["odds"]["mean"]
        == "2.00"
    )
