"""A check on the page: before its roll, in play, and against a hidden DC."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsbones import InputError, distribution
from oddsbones.referee import referee_of
from oddsbones.referee.statistics import mean_of
from oddsbones.words import percent
from tests.core.asking import ask, check, column, judge, preview, refusal, situation
from tests.core.generated import checks, every_check, quick


def in_view(step):
    return [offer for offer in step["offers"] if not offer.get("quiet")]


def picked(**names):
    return {kind: [{"kind": kind, "name": name}] for kind, name in names.items()}


@every_check
@quick
@given(st.data())
def test_any_check_plays_to_a_verdict_that_its_preview_listed(kind, data):
    rule = data.draw(checks(kind, 12))
    setup = check(kind.id, **rule.settings)
    shown = preview(setup)
    possible = shown["odds"]["outcomes"]
    assert sum(column(possible, "p")) == pytest.approx(1)
    throws = []
    while need := (step := judge(setup, throws))["need"]:
        if throws:
            possible = step["odds"]["outcomes"]
            assert need["prompt"]
        else:
            first = shown["dice"][0]
            assert len(first.pop("sources", [""] * need["count"])) == need["count"]
            assert first | {"prompt": ""} == need
        throws.append([data.draw(st.integers(1, need["sides"])) for _ in range(need["count"])])
    assert any(step["verdict"].items() <= outcome.items() for outcome in possible)
    assert step["reason"]
    assert referee_of(kind.id).start(situation(setup)).settings == rule.settings
    assert column(step["groups"], "faces") == step["throws"] == throws
    assert [len(group["marks"]) for group in step["groups"]] == list(map(len, throws))


def test_a_preview_lists_outcomes_from_worst_to_best():
    odds = ask("preview", **check("defiant.check", trained=1, talent=1, dc=2))["odds"]
    assert odds["chance"] == {"p": 0.25, "text": "25.0%", "exact": "1/4"}
    assert [(each["label"], each["detail"], each["p"]) for each in odds["outcomes"]] == [
        ("Failure", "Defiance −2", 1 / 36),
        ("Failure", "Defiance −1", 5 / 18),
        ("Failure", "Defiance 0", 4 / 9),
        ("Success", "Defiance 0", 1 / 9),
        ("Success", "Defiance +1", 1 / 9),
        ("Success", "Defiance +2", 1 / 36),
    ]


@pytest.mark.parametrize(
    ("weight", "text"),
    [(0, "0%"), (1, "<0.1%"), (5, "0.1%"), (625, "6.3%"), (9999, ">99.9%"), (10_000, "100%")],
)
def test_only_a_certainty_reads_as_one(weight, text):
    assert percent(weight, 10_000) == text


def test_the_pool_shows_its_sum():
    setup = check("defiant.check", trained=1, talent=2, advantages=3, dc=2)
    shown = preview(setup | {"picks": picked(trained="Martial", talent="Dexterity")})
    assert shown["summary"] == (
        "Martial 1 + Dexterity 2 + 2 advantages (3, capped) = 5 dice, against DC 2"
    )


def test_a_table_says_where_it_was_read():
    shown = ask("preview", **check("simple.opposed", instigator=1, modifier=2, target=12))
    assert shown["cell"] == {"instigator": 3, "target": 10}
    assert shown["notes"] == ["Target 12 is past the table’s end, so it reads as 10."]


@pytest.mark.parametrize(
    ("setup", "labels"),
    [
        (check("simple.obstacle", ob=3, peril=1), "Bane Failure Complication Success Success Boon"),
        (check("simple.obstacle", ob=7), "Bane Failure Failure Failure Failure Follow-up"),
        (check("nechronica.action", modifier=1, rerolls=1), "Failure " * 4 + "Success " * 6),
    ],
)
def test_each_face_shows_its_outcome(setup, labels):
    assert column(ask("preview", **setup)["faces"], "label") == labels.split()


@pytest.mark.parametrize(
    ("setup", "throws", "reason", "marks"),
    [
        (
            check("defiant.check", trained=4, dc=2),
            [[4, 6, 6, 1]],
            "3 hits against DC 2 · two 6s",
            "hit top top low",
        ),
        (check("defiant.check", dc=1), [], "The pool is empty · no roll", ""),
        (
            check("defiant.opposed", trained=2, defender_dice=1, ties="defender"),
            [[5, 1], [6]],
            "1 hit against the defender’s 1 (ties go to the defender) · one 1",
            "hit low hit",
        ),
        (
            check("simple.opposed", instigator=4, target=4, peril=1),
            [[6, 4]],
            "4 against Obstacle 4 · passes with a twist",
            "dropped hit",
        ),
        (
            check("simple.unopposed", rv=-2, table="gradual"),
            [[6], [5], [6], [5]],
            "6, then 5 against Obstacle 8 · Boon confirmed",
            "top hit hit hit",
        ),
        (
            check("nechronica.action", bonus_dice=1, modifier=-2, rerolls=1, reroll="die"),
            [[1, 3], [7]],
            "Best result 7 − 2 = 5 · none passed, and one result is 1",
            "dropped+rerolled low miss",
        ),
        (check("nechronica.attack", modifier=2), [[10]], "Result 10 + 2 = 12 · a hit", "top"),
        (check("blades.action", dice=0), [[6, 2]], "The lowest die is 2", "dropped miss"),
        (check("blades.action", dice=2), [[6, 2]], "The highest die is 6", "top dropped"),
        (check("blades.action", dice=3), [[6, 2, 6]], "Two 6s", "top miss top"),
        (check("blades.resistance", dice=2), [[1, 1]], "The highest die is 1", "plain dropped"),
        (check("pbta.move", stat=-1), [[4, 4]], "8 − 1 = 7 · 7 to 9", "plain plain"),
        (
            check("fate.action", skill=2, opposition=1),
            [[1, 2, 3, 3]],
            "1 + 2 = 3 against +1 · Good (+3)",
            "miss plain hit hit",
        ),
        (
            check("pathfinder2.check", modifier=0, dc=25),
            [[20]],
            "20 against DC 25 · one step up for the natural 20",
            "top",
        ),
        (
            check("vampire5.test", pool=3, hunger=1, difficulty=4),
            [[1], [10, 10]],
            "4 successes against Difficulty 4 · 1 pair of 10s",
            "low top top",
        ),
        (
            check("dnd5.attack", modifier=12, ac=10),
            [[1]],
            "1 + 12 = 13 against AC 10 · a natural 1",
            "low",
        ),
        (
            check("dnd5.check", modifier=2, dc=25, advantage=True),
            [[3, 20]],
            "20 + 2 = 22 against DC 25",
            "dropped miss",
        ),
        (check("ironsworn.oracle", odds="likely"), [[25]], "25 against 26", "miss"),
        (
            check("shadowrun.test", dice=3, threshold=1, limit=1),
            [[5, 6, 1]],
            "2 hits against threshold 1 · held to 1",
            "hit hit low",
        ),
    ],
)
def test_a_verdict_gives_its_reason_and_marks_its_dice(setup, throws, reason, marks):
    step = judge(setup, throws)
    assert step["reason"] == reason
    assert [mark for group in step["groups"] for mark in group["marks"]] == [
        mark.replace("+", " ") for mark in marks.split()
    ]


def test_a_check_in_play_gives_the_odds_from_there():
    step = judge(check("simple.obstacle", ob=8), [[6]])
    assert step["need"]["prompt"] == "A 6! The follow-up die needs 5+."
    # A third pass, and 1 in 18 of those confirm it.
    assert column(step["odds"]["outcomes"], "p") == [2 / 3, 17 / 54, 1 / 54]


def test_a_correction_drops_the_throws_that_it_makes_needless():
    step = judge(check("simple.obstacle", ob=8), [[2], [5]])
    assert (step["throws"], step["verdict"]["name"]) == ([[2]], "failure")


def test_an_extended_check_and_a_changed_ruling_leave_notes():
    settings = {"chosen_time": "encounter", "information": "less", "added_risk": True}
    setup = check("defiant.check", trained=1, dc=1, least_cap=0, **settings)
    step = judge(setup, [[6]])
    assert step["summary"].endswith("against DC 3 (1 before the time taken)")
    assert step["notes"] == [
        "1 die cannot reach DC 3. The roll still decides the Defiance.",
        "Extended Check: 2 timescales shorter.",
        "The Fate gives less information than usual.",
        "The added risk comes due: the Fate names a setback.",
        "Lowest cap: Can be 0",
    ]


@pytest.mark.parametrize(("ruling", "other"), [(12, 11), (11, 12)])
def test_a_result_of_exactly_11_offers_the_other_ruling(ruling, other):
    setup = check("nechronica.action", modifier=2, critical_from=ruling)
    (offer,) = in_view(judge(setup, [[9]]))
    assert offer["ways"][0]["ruling"] == {"name": "critical_from", "value": other}
    assert in_view(judge(setup, [[10]])) == []


@pytest.mark.parametrize("asked", [preview, lambda setup: judge(setup, [[4, 6, 1]])])
@pytest.mark.parametrize("extended", [{}, {"chosen_time": "downtime", "added_risk": True}])
def test_a_hidden_dc_changes_nothing_in_a_reply(asked, extended):
    def shown(**dc):
        setup = check("defiant.check", trained=3, **extended, **dc)
        return asked(setup | {"hidden": True})

    assert shown() == shown(dc=0) == shown(dc=2) == shown(dc=9)
    assert not any(map(shown().get, ("odds", "trial", "insights")))
    assert "300" not in str(shown())


def test_a_hidden_dc_shows_the_dice_and_the_odds_for_every_dc():
    setup = check("defiant.check", trained=3) | {"hidden": True}
    assert column(preview(setup)["bySecret"], "exact") == ["1", "7/8", "1/2", "1/8", "0"]
    step = judge(setup, [[4, 6, 1]])
    assert (step["verdict"]["label"], step["verdict"]["passed"]) == ("2 hits", None)
    assert step["reason"] == "one 6 · one 1"
    assert "dc" not in referee_of(setup["check"]).start(situation(setup)).settings


def test_a_foregone_check_needs_one_row_for_a_hidden_dc():
    shown = preview(check("defiant.check", verdict="succeed") | {"hidden": True})
    assert column(shown["bySecret"], "exact") == ["1"]


def test_a_check_with_no_secret_cannot_be_hidden():
    assert "odds" in preview(check("blades.action", dice=1) | {"hidden": True})


def test_bad_input_is_refused_with_its_cause():
    assert "DC is too high" in refusal("preview", **check("defiant.check", dc=301))
    with pytest.raises(InputError, match="throw 1 does not fit"):
        judge(check("blades.action", dice=1), [[7]])


@pytest.mark.parametrize(("sign", "shown"), [("", "13.83"), ("-", "−13.83")])
def test_a_mean_rounds_its_half_away_from_zero(sign, shown):
    """The higher of two d20 has a mean of exactly 13.825."""
    rule = f"def rule():\n    return {sign}roll(2, 20).highest()\n"
    assert ask("preview", check="rule.own", rule=rule, settings={})["odds"]["mean"] == shown
    assert mean_of(distribution(f"{sign}2d20kh1")) == shown
