"""The new forms of notation, as the page gets them."""

from oddsbones.notation import parse
from oddsbones.pace import Pace
from oddsbones.protocol.rolls import LINE
from oddsbones.referee import lines
from oddsbones.referee.line_odds import spread
from oddsbones.referee.supply import Supply


def situation(text):
    return {"check": LINE, "settings": {"text": text}}


def judged(text, *throws):
    return lines.judge(situation(text), Supply(list(throws)), [])


def test_a_doubt_is_in_the_preview_and_stays_on_the_result():
    (doubt,) = lines.preview(situation("2d6=3"))["doubts"]
    assert doubt["fixes"][0] == {"text": "2d6+3", "meaning": "Add it"}
    assert judged("2d6=3", [3, 4]).story["notes"] == [doubt["text"]]
    assert lines.preview(situation("2d6+3"))["doubts"] == []


def test_custom_faces_travel_as_positions_with_labels():
    die = {"sides": 4, "low": 1, "labels": ["−1", "0", "0", "5"]}
    assert lines.preview(situation("2d{0,5,0,-1}"))["dice"] == [{**die, "count": 2}]
    assert judged("2d{0,5,0,-1}").need.items() >= die.items()
    story = judged("2d{0,5,0,-1}", [4, 3]).story
    assert story["groups"][0].items() >= {**die, "faces": [4, 3]}.items()
    assert story["total"] == 5


def test_a_rolled_count_asks_for_its_dice_second():
    assert lines.preview(situation("(1d4)d6"))["dice"] == [{"sides": 4, "low": 1, "count": 1}]
    assert judged("(1d4)d6", [3]).need.items() >= {"sides": 6, "count": 3}.items()
    assert judged("(1d4)d6", [3], [6, 5, 1]).story["total"] == 12


def test_repeats_list_their_totals():
    story = judged("2x 2d6 vs 7", [1, 2], [6, 6]).story
    assert (story["verdict"]["label"], story["verdict"]["detail"]) == ("3, 12", "1 of 2 succeeded")
    assert [(group["label"], group["places"]) for group in story["groups"]] == [
        ("Roll 1: 2d6", [0, 1]),
        ("Roll 2: 2d6", [2, 3]),
    ]


def test_an_opposed_test_names_both_totals():
    story = judged("1d20+5 vs 1d20+3", [10], [13]).story
    assert (story["verdict"]["label"], story["verdict"]["passed"]) == ("15", False)
    assert story["reason"] == "Needs at least the opposing roll: 16"
    assert story["trial"] == {"passed": False, "p": 247 / 400}


def test_the_chance_of_anything_but_a_total():
    assert spread(parse("2d6 vs <>7"), Pace())["chance"]["exact"] == "5/6"
