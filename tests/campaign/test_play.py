"""Set-ups, secrets, saved rolls and taps that come twice."""

import pytest

from oddsbones import InputError
from tests.campaign.table import Table, doll, duellist, texts

MISSES, HITS = [1] * 6, [4] * 6


def chance(table):
    return table.view["preview"]["odds"]["chance"]["exact"]


def test_a_links_ruling_stays_with_its_set_up_and_leaves_the_table_alone():
    settings = {"trained": 1, "talent": 1, "advantages": 3, "disadvantages": 1, "dc": 2}
    table = Table().open("defiant.check", **settings, cap_order="cap_first").restart()
    assert (chance(table), table.look()["rulings"]) == ("1/4", {})
    table.do("ruling", game="defiant", name="cap_order", value="cancel_first")
    assert chance(table) == "1/2"


def test_each_character_rolls_their_own_numbers():
    table = duellist().restart().choose("The Scout")
    assert table.view["preview"]["summary"].startswith("Martial 1 + Dexterity 2 = 3 dice")
    table.choose(None).open("defiant.check", {"trained": ["survival"]}, dc=2).choose("The Scout")
    assert table.view["settings"]["trained"] == 3


def test_a_link_keeps_the_character_and_whatever_it_agrees_with():
    table = duellist(dc=2).here("describe", label="Leap", obstacle="Gap")
    view = table.open("defiant.check", trained=3, talent=5, dc=4).view
    assert (view["label"], view["obstacle"], view["roller"]["name"]) == (
        "Leap",
        "Gap",
        "The Duellist",
    )
    assert view["preview"]["summary"] == "Martial 3 + Talent 5 = 8 dice, against DC 4"


def test_a_link_to_the_set_up_at_hand_changes_nothing():
    table = duellist(dc=2).roll(*HITS)
    before = table.state
    table.open("defiant.check", {"trained": ["Martial"]}, trained=3, talent=3, dc=2)
    assert table.state is before


def test_a_saved_rolls_name_goes_with_its_line_and_is_never_overwritten_unasked():
    table = Table().set("dice", text="1d6").here("save", name="Axe", replace=False)
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=[3])
    table.set("dice", text="").set("dice", text="8d6 # fireball").roll(*[1] * 8)
    assert texts(table.log, "label") == ["Axe", "fireball"]
    with pytest.raises(InputError, match="named Axe already"):
        table.here("save", name=" AXE ", replace=False)
    with pytest.raises(InputError):
        table.set("dice", text="2d").here("save", name="Broken", replace=False)


def test_a_long_label_blocks_nothing():
    table = Table().set("dice", text=f"1d6 # {'x' * 88}").roll(1)
    table.do("again", entry=table.log[0], own=False, dice=[2]).set("dice", text="1d4").roll(3)
    assert texts(table.log, "label") == ["x" * 88, "x" * 88, ""]


def test_a_total_past_what_javascript_holds_travels_as_text():
    table = Table().set("dice", text="1d4*999999*999999*999999").roll(3)
    assert table.log[0]["total"] == str(3 * 999_999**3)


@pytest.mark.parametrize("kind", ["roll", "take"])
def test_a_second_tap_on_what_the_first_has_changed_is_not_used(kind):
    table = doll().roll(4, 4, 4)
    way = table.offers["retry"]["ways"][0]["id"]
    action = {"own": False} if kind == "roll" else {"offer": "retry", "way": way, "places": []}
    first, second = (table.command(kind, [4, 4, 4], check=table.check, **action) for _ in "ab")
    table.run(first)
    after = table.state
    table.run(second)
    assert (table.state, table.said) == (
        after,
        ["The check had moved on, so that tap was not used."],
    )


def test_a_die_cannot_be_given_a_face_that_it_lacks():
    table = Table().set("defiant.check", dc=2).faces(4)
    for kind, details in ("correct", {"place": 0, "face": 7}), ("faces", {"faces": [0]}):
        with pytest.raises(InputError, match="cannot show"):
            table.here(kind, **details)
    assert table.view["tray"]["typed"] == [4]


def test_a_correction_keeps_the_faces_entered_after_it():
    line = Table().set("dice", text="1d6!+1d100").faces(6).faces(2).faces(77)
    assert line.here("correct", place=0, face=3).entry["total"] == 80
    opposed = Table().set("defiant.opposed", defender_dice=3).faces(1, 2, 3).faces(6, 5)
    tray = opposed.here("correct", place=1, face=6).view["tray"]
    assert (tray["entry"]["throws"], tray["typed"]) == ([[1, 6, 3]], [6, 5])


def test_an_abandoned_check_is_logged_and_can_be_taken_up_again():
    table = Table().set("simple.obstacle", ob=8).roll(6).here("abandon")
    assert texts(table.log, "struck") == ["abandoned"]
    assert table.turn("redo").log == []
    assert table.roll(2).log[0]["throws"] == [[6], [2]]


def hidden(dc):
    return duellist(dc=dc).here("describe", obstacle="Oak door").here("hide", later=False)


def test_a_party_is_ranked_best_first_and_against_a_hidden_dc_with_no_chance_shown():
    names = ["The Duellist", "The Locksmith", "The Scout"]
    for table, chances in (duellist(dc=2), ["57/64", "13/16", "1/2"]), (hidden(2), [""] * 3):
        rows = table.service.rank({"check": table.check})["rows"]
        assert (texts(rows, "name"), texts(rows, "exact")) == (names, chances)


def test_the_retry_rule_knows_the_same_try():
    table = duellist(dc=2).here("describe", obstacle="Oak door").roll(*MISSES).restart()
    table.here("describe", obstacle=" ＯＡＫ  door").set("defiant.check", dc=3, advantages=1)
    with pytest.raises(InputError, match="tried before"):
        table.roll(*HITS, 4)
    assert not table.choose("The Scout").view["barred"]
    assert table.choose("The Duellist").view["barred"]
    assert not table.pick("talent", "Might").view["barred"]
    assert not table.pick("talent", "Dexterity").here("describe", obstacle=" ").view["barred"]
    assert not table.here("describe", obstacle="Oak door").here("allow").view["barred"]


@pytest.mark.parametrize(("dice", "barred"), [(MISSES, True), (HITS, False)])
def test_a_hidden_roll_stops_a_retry_until_it_is_known_to_have_passed(dice, barred):
    table = hidden(4).here("save", name="Door", replace=False).roll(*dice).restart()
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=HITS)
    assert "tried before" in table.said[-1]
    assert bool(table.here("reveal", value=None).view["barred"]) == barred
    assert len(table.log) == 1


def test_a_saved_check_keeps_its_hidden_dc():
    table = hidden(5).here("save", name="Door", replace=False).here("reveal", value=None)
    table.set("defiant.check", dc=1)
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=HITS)
    assert table.entry["verdict"]["passed"] is None
    assert "against DC 5" in table.here("reveal", value=None).log[0]["reason"]


def test_a_links_dc_replaces_a_hidden_one_with_a_word_and_earlier_rolls_keep_theirs():
    table = hidden(5).roll(*HITS).open("defiant.check", trained=3, talent=3, dc=3)
    assert table.said == ["DC 3 takes the place of the hidden DC."]
    assert (table.view["settings"]["dc"], table.view["waiting"]) == (3, 1)
    assert "against DC 5" in table.here("reveal", value=None).log[0]["reason"]
    assert table.view["settings"]["dc"] == 3


def test_a_corrected_roll_waits_once():
    table = hidden(5).faces(*MISSES).here("correct", place=0, face=6)
    assert table.view["waiting"] == 1
    assert texts(table.here("reveal", value=None).log, "struck") == ["replaced", None]


def test_undo_on_a_sheet_leaves_the_rolls_alone():
    table = doll().edit("Treasure", 0).roll(1, 1, 1)
    table.do("undo", step=table.sheets("nechronica")["undo"]["id"])
    assert (table.values("Treasure", "Jaw"), table.log[0]["struck"]) == ([2, 1], None)


def test_each_deletion_can_be_undone_until_it_leaves_the_history():
    table = Table().do("add samples", game="defiant")
    for character in table.sheets("defiant")["characters"][:2]:
        table.do("remove character", character=character["id"])
    table.do("undo", step=table.sheets("defiant")["undo"]["id"])
    assert texts(table.view["party"], "name") == ["The Scout", "The Locksmith"]
    for _ in range(45):
        table.roll(*HITS)
    assert (len(table.state["characters"]), len(table.state["steps"])) == (2, 40)


@pytest.mark.parametrize("kind", ["strike", "show"])
def test_an_old_roll_never_damages_a_repaired_part_again(kind):
    table = doll().roll(1, 1, 1).edit("Jaw", 0)
    for _ in range(45):
        table.roll(9, 9, 9)
    table.do(kind, entry=table.log[0])
    table = (
        table.turn("redo") if kind == "strike" else table.take("retry", "", [9] * 3).turn("undo")
    )
    assert (table.log[0]["struck"], table.values("Jaw", "Treasure")) == (None, [0, 2])


def test_a_fetter_follows_its_sisters_new_name_and_nobody_is_her_own_rival():
    table = doll()
    eldest, youngest = texts(table.view["party"], "id")
    assert table.do("rename character", character=youngest, name="Yuki").values("Yuki") == [3]
    assert table.set("nechronica.attack").here("rival", who=eldest).view["rival"] is None
    assert table.choose("Yuki").view["rival"]["id"] == eldest


def test_a_saved_hidden_dc_replaces_another_with_a_word():
    table = hidden(5).here("save", name="Door", replace=False).here("reveal", value=None)
    table.set("defiant.check", dc=1).here("hide", later=False)
    table.do("roll saved", saved=table.view["saved"][0]["id"], own=False, dice=HITS)
    assert table.said == ["This roll’s own hidden DC takes the other’s place."]


def typed(table, text):
    for length in range(1, len(text) + 1):
        table.here("describe", obstacle=text[:length], typing=True)
    return table.here("describe", obstacle=text)


def test_an_obstacle_that_is_named_after_the_failure_stops_the_retry():
    table = typed(duellist(dc=2).roll(*MISSES), "Door")
    assert (texts(table.log, "obstacle"), len(table.state["bars"])) == (["Door"], 1)
    with pytest.raises(InputError, match="tried before"):
        table.roll(*HITS)
    assert not typed(table, "Window").view["barred"]
    assert not typed(table, "Door").turn("undo").view["barred"]
    assert table.turn("redo").view["barred"]


@pytest.mark.parametrize("between", [lambda t: t.roll(*HITS), lambda t: t.set(t.check, dc=3)])
def test_an_obstacle_that_is_named_later_is_the_next_rolls(between):
    table = typed(between(duellist(dc=2).roll(*MISSES)), "Door")
    assert (set(texts(table.log, "obstacle")), table.view["barred"]) == ({""}, "")


def test_one_who_may_not_try_again_is_ranked_last():
    table = duellist(dc=2).here("describe", obstacle="Door").roll(*MISSES)
    rows = table.service.rank({"check": table.check})["rows"]
    assert texts(rows, "name") == ["The Locksmith", "The Scout", "The Duellist"]


def test_a_resistance_roll_is_ranked_by_the_stress_to_expect():
    """One die costs 6 − 3.5. Two cost 6 − 161/36, less 1/36 for a critical. None cost 6 − 91/36."""
    table = (
        Table().do("add samples", game="blades").set("blades.resistance").pick("dice", "Prowess")
    )
    table.edit("Prowess", 1)
    assert texts(table.service.rank({"check": table.check})["rows"]) == ["1.50", "2.50", "3.47"]


def test_a_hidden_dc_can_be_corrected_unseen():
    table = hidden(9).roll(*HITS).here("correct secret", value=6)
    assert (table.view["secret"], table.log[0]["verdict"]["passed"]) == ("hidden", None)
    assert table.here("reveal", value=None).log[0]["reason"].startswith("6 hits against DC 6")


@pytest.mark.parametrize("later", [False, True])
def test_a_hidden_dc_can_be_withdrawn_unseen(later):
    table = duellist(dc=9).here("hide", later=later).here("cancel secret")
    assert (table.view["secret"], table.view["settings"]["dc"]) == (None, 2)


def test_a_link_brings_its_label_and_obstacle():
    table = Table().here("open", settings={"dc": 3}, picks={}, label="Leap", obstacle="Gap")
    assert (table.view["label"], table.view["obstacle"]) == ("Leap", "Gap")


def test_a_deleted_character_who_has_rolled_stays_in_the_logs_filter():
    table = duellist().roll(*HITS)
    table.do("remove character", character=table.view["roller"]["id"])
    for _ in range(45):
        table.roll(*HITS)
    names = texts(table.restart().look(everyone=True)["everyone"], "name")
    assert names == ["The Duellist (deleted)", "The Scout", "The Locksmith"]


@pytest.mark.parametrize(
    ("check", "settings", "faces", "offer", "pool", "right"),
    [
        ("cthulhu7.check", {"skill": 45}, [5, 2], "luck", "Luck", 3),
        ("fate.action", {"skill": 0, "opposition": 1}, [1, 2, 2, 2], "invoke", "Fate points", 3),
        ("ironsworn.action", {"stat": 2}, [1, 5, 5], "momentum", "Momentum", 6),
    ],
)
def test_what_was_spent_on_a_wrong_face_comes_back(check, settings, faces, offer, pool, right):
    table = Table().do("add samples", game=check.partition(".")[0]).set(check, **settings)
    before = table.values(pool)
    for face in faces:
        table.faces(face)
    assert table.take(offer).values(pool) != before
    assert table.here("correct", place=0, face=right).values(pool) == before
    assert table.entry["verdict"]["passed"]


def test_a_late_modifier_is_offered_only_where_it_changes_something():
    table = Table().set("defiant.check", trained=1, talent=2, advantages=1).roll(1, 1, 1, 1)
    assert texts(table.offers["late advantages 1"]["ways"], "label") == ["Advantage +1"]
    assert "late advantages 1" not in table.take("late advantages 1", dice=[1]).offers
    favoured = Table().set("simple.obstacle", favour=1).roll(2, 5)
    assert ("Favour" in favoured.entry["summary"], "late favour 1" in favoured.offers) == (
        True,
        False,
    )
    assert "Favour" not in favoured.take("late peril 1").entry["summary"].partition("(")[0]


def test_hope_is_gained_only_while_there_is_room():
    table = Table().do("add samples", game="daggerheart").set("daggerheart.action").edit("Hope", 5)
    table.roll(9, 4).take("late modifier -2", "Modifier +1")
    assert (texts(table.entry["changes"]), table.values("Hope")) == (["Hope gained"], [6])
    assert (table.roll(9, 4).entry["changes"], table.entry["notes"]) == (
        [],
        ["Hope is full already."],
    )


def test_an_attribute_that_is_pushed_to_nothing_reads_as_broken():
    table = Table().do("add samples", game="yearzero").set("yearzero.roll").pick("base", "Strength")
    assert (
        table.edit("Strength", 0).view["refused"]["message"].startswith("Broken: Strength is at 0")
    )
