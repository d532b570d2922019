"""House rules in a campaign, and a roll for the whole party."""

from fractions import Fraction

import pytest

import oddsbones
from oddsbones import InputError
from oddsbones.rules.templates import TEMPLATES
from tests.campaign.table import Table, doll, duellist, texts

STRIKE = 'def strike(dice=2):\n    """Strike"""\n    return roll(dice, 6).count(6) > 0\n'


def with_rule(text=STRIKE):
    return Table().do("add rule", text=text, copy=False)


def chance(table):
    return table.view["preview"]["odds"]["chance"]["exact"]


def test_a_house_rule_is_rolled_logged_saved_and_kept():
    table = with_rule().here("set", settings={"dice": 3}).restart()
    assert chance(table) == "91/216"
    table.here("save", name="Three", replace=False).faces(1, 2, 3)
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=[1, 6, 1])
    assert [(e["title"], e["verdict"]["passed"]) for e in table.log] == [
        ("Strike", False),
        ("Strike", True),
    ]


def test_a_link_opened_twice_adds_one_rule_and_a_copy_adds_another():
    table = with_rule().do("add rule", text=STRIKE.replace("\n", "\r\n"), copy=False)
    assert len(table.look()["rules"]) == 1
    assert len(table.do("add rule", text=STRIKE, copy=True).look(rules=True)["rules"]) == 2


def test_a_half_written_rule_is_kept_and_the_last_one_that_worked_is_rolled():
    table = with_rule().here("write rule", text=STRIKE + "    retur").restart()
    draft = table.look(draft=table.check)["draft"]
    assert (draft["text"], "Line 4" in draft["refused"]["message"]) == (STRIKE + "    retur", True)
    assert (chance(table), table.look()["rules"][0]["behind"]) == ("11/36", True)


def test_a_mistake_on_some_faces_stops_every_roll():
    text = 'OUTCOMES = {"miss": "bad"}\ndef a():\n  if roll(1, 6).total() > 3:\n    return "Hit"\n'
    table = with_rule(text + '  return "miss"')
    assert 'Line 4: "Hit" is not in OUTCOMES' in table.view["refused"]["message"]
    for attempt in (table.roll, table.faces):
        with pytest.raises(InputError, match="not in OUTCOMES"):
            attempt(1)


@pytest.mark.parametrize(
    ("result", "doubt"),
    [
        ('"escaped" if roll(1, 6).total() > 3 else "captured"', "pass: “escaped”, “captured”."),
        ('roll(2, ["", "skull"]).count("Skull") > 0', "No face has “Skull”"),
        ('roll(2, ["", "a skull"]).count("skull") > 0', ""),
    ],
)
def test_what_a_rule_probably_did_not_mean_is_said_before_the_roll(result, doubt):
    table = with_rule(f"def a():\n    return {result}")
    notes = " ".join(table.view["preview"]["notes"])
    assert doubt in notes if doubt else not notes
    assert table.faces(*[2] * table.view["preview"]["dice"][0]["count"]).entry["notes"] == []


def test_a_saved_check_whose_setting_is_gone_is_not_rolled_with_another():
    table = with_rule().here("set", settings={"dice": 3}).here("save", name="3", replace=False)
    table.here("write rule", text=STRIKE.replace("dice", "pool"))
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=[6] * 3)
    assert (table.log, "has no “dice” any more" in table.said[0]) == ([], True)


def test_a_deleted_rule_can_be_restored_at_any_time():
    table = with_rule().here("remove rule")
    for count in range(50):
        table.do("add character", game="defiant", name=str(count))
    assert table.restart().look(deleted=True)["deleted"] == [{"id": table.check, "name": "Strike"}]
    assert chance(table.here("restore rule")) == "11/36"


def test_an_edit_changes_neither_the_log_nor_a_roll_in_progress():
    table = with_rule().roll(6, 1).faces(6)
    logged = table.log
    table.here("write rule", text=STRIKE.replace("count(6)", "count(1)")).restart()
    assert table.log == logged
    assert table.faces(2).entry["verdict"]["passed"]
    assert not table.roll(6, 2).entry["verdict"]["passed"]


def test_a_setting_follows_its_new_default_unless_it_was_set():
    table = with_rule().here("write rule", text=STRIKE.replace("dice=2", "dice=1"))
    assert chance(table) == "1/6"
    table.here("set", settings={"dice": 3}).here("write rule", text=STRIKE)
    assert table.view["settings"] == {"dice": 3}
    table.here("write rule", text=STRIKE.replace("dice=2", "dice=number(1, 1, 2)"))
    assert table.view["settings"] == {"dice": 1}


def test_a_deleted_rule_comes_back():
    table = with_rule().roll(6, 6).here("remove rule")
    assert table.look()["rules"] == []
    with pytest.raises(InputError, match="deleted"):
        table.do("again", entry=table.log[0], own=False, dice=[1, 1])
    assert chance(table.do("undo", step=table.sheets("defiant")["undo"]["id"])) == "11/36"


def test_the_template_for_pushing_your_luck_stops_at_twenty():
    def mean(total, left):
        """Another die adds 20/6 on average, and loses a sixth of the total."""
        if not left or total >= 20:
            return total
        return Fraction(sum(mean(total + die, left - 1) for die in range(2, 7)), 6)

    (text,) = (each.text for each in TEMPLATES if each.title == "Push your luck")
    odds = oddsbones.rule(text).odds()
    assert sum(total * chance for (_, total), chance in odds.items()) == mean(0, 5)


def test_each_template_gives_the_chance_that_counting_gives():
    highest = [[n**dice - (n - 1) ** dice for n in range(1, 7)] for dice in (3, 2)]
    ahead = sum(a * b for i, a in enumerate(highest[0]) for b in highest[1][: i + 1])
    # Of 216 throws, 8, 36, 66, 63 and 43 show 0, 1, 2, 3 and more swords.
    wounds = (208 + 2 * 172 + 106) / Fraction(4 * 216)
    pool = 1 - Fraction(6**5 + 5 * 4 * 6**4, 10**5)
    # Of 27 throws, 7 have two hits, 12 have one and 8 none. Two dice are then thrown again.
    paid = Fraction(7 * 9 + 12 * 5 + 8 * 1, 27 * 9)
    expected = [Fraction(26, 36), pool, Fraction(12, 20), Fraction(ahead, 6**5), wounds, paid, 1, 1]
    assert [Fraction(chance(with_rule(template.text))) for template in TEMPLATES] == expected
    assert all(sum(oddsbones.rule(each.text).odds().values()) == 1 for each in TEMPLATES)


def test_the_party_rolls_each_with_their_own_numbers_and_is_undone_as_one():
    table = duellist(dc=4).here("roll party", dice=[4] * 14)
    assert [(len(e["throws"][0]), e["verdict"]["passed"]) for e in table.log] == [
        (6, True),
        (3, False),
        (5, True),
    ]
    assert texts(table.turn("undo").log, "struck") == ["undone"] * 3


def test_a_check_saved_for_anyone_is_filled_from_each_sheet():
    table = (
        duellist(dc=3).here("save", name="Parry", replace=False, anyone=True).choose("The Scout")
    )
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=[4] * 3)
    assert table.entry["summary"].startswith("Martial 1 + Dexterity 2")


def test_each_dolls_offers_can_be_taken_after_the_partys_roll():
    table = doll().here("roll party", dice=[1] * 5)
    table.do("show", entry=table.log[0]).take("retry", "Treasure", [9, 9, 9])
    assert (table.view["roller"]["name"], table.values("Jaw", "Treasure")) == ("The Eldest", [0, 3])
    assert table.log[1]["summary"] == "1 die at −2", (
        "what one Doll stakes is not her sister's wager"
    )


def test_a_game_joins_the_menu_when_it_is_rolled_unless_it_was_taken_out():
    table = Table().set("blades.action", dice=1).roll(6)
    assert table.look()["played"] == {"blades": True}
    assert table.do("play", game="blades", played=False).roll(6).look()["played"] == {
        "blades": False
    }


@pytest.mark.parametrize(
    ("question", "note"), [("Pace", "Pace: Run"), ("How do you go?", "How do you go? Run")]
)
def test_an_answer_is_noted_after_its_question(question, note):
    need = f'choose({{3: "Run", 5: "Creep"}}, "{question}")'
    table = with_rule(f"def go():\n    return {need} <= roll(1, 6).total()").roll()
    assert table.take(*table.offers, "Run", dice=[4]).entry["notes"] == [note]
