"""Without OUTCOMES, tones are guessed from whole words, and the guess is shown."""

import pytest

from oddsbones import rule
from oddsbones.rules.tones import guessed_tone
from tests.campaign.table import Table

NAMES = {
    "worst": "fumble|Botched!|critical failure|crit_miss|CriticalFail|total disaster",
    "bad": "unsuccessful|not successful|no hit|non-hit|didn't win|didn’t pass|near miss|no|No, but"
    "|no effect|nothing|not escaped|you lose|total failure|almost a hit|failure with a boon",
    "mixed": "total|partial success|weak hit|tie|success at a cost|yes, but|Drawn",
    "good": "successful|close win|mission complete|dismissed|soldier|bustle|no failure|not dead"
    "|undefeated|success without cost|hit, no damage|hit with no effect|escaped|hypocrite",
    "best": "crit|critical hit|Triumph|perfect success",
}


@pytest.mark.parametrize("tone", NAMES)
def test_a_tone_is_guessed_from_whole_words_and_their_negations(tone):
    names = NAMES[tone].split("|")
    assert {name: guessed_tone(name) for name in names} == dict.fromkeys(names, tone)


def with_rule(result, margin=""):
    text = (
        f"{margin}def a():\n{margin}    high = roll(1, 6).total() > 3\n{margin}    return {result}"
    )
    return Table().do("add rule", text=text, copy=False)


@pytest.mark.parametrize("margin", ["", "  "])
@pytest.mark.parametrize(
    ("result", "passing", "failing"),
    [
        ('"successful" if high else "unsuccessful"', "successful", "unsuccessful"),
        ('"close win" if high else "close loss"', "close win", "close loss"),
        ('"hit" if high else False', "hit", "failure"),
        ('"big " + ["miss", "hit"][high]', "big hit", "big miss"),
        (r"""'a "hit"' if high else 'a \\ miss'""", 'a "hit"', "a \\ miss"),
    ],
)
def test_the_guess_is_shown_until_it_is_written_down(result, passing, failing, margin):
    table = with_rule(result, margin)
    [note] = table.view["preview"]["notes"]
    assert note.startswith(f"Taken to pass: “{passing}”. Taken to fail: “{failing}”.")
    assert table.view["preview"]["odds"]["chance"]["exact"] == "1/2"
    draft = table.look(draft=table.check)["draft"]
    table.here("write rule", text=draft["outcomes"] + draft["text"])
    draft = table.look(draft=table.check)["draft"]
    assert (draft["refused"], draft["outcomes"], table.view["preview"]["notes"]) == (None, "", [])
    assert table.view["preview"]["odds"]["chance"]["exact"] == "1/2"


@pytest.mark.parametrize("result", ["high", "high + 1", "high, 2"])
def test_nothing_is_guessed_of_truths_and_numbers(result):
    table = with_rule(result)
    assert table.view["preview"]["notes"] == []
    assert table.look(draft=table.check)["draft"]["outcomes"] == ""


def test_a_name_whose_words_say_nothing_is_assumed_to_pass():
    text = 'def act():\n    return ["miss", "wobble", "clean hit"][roll(1, 3).total() - 1]\n'
    assert rule(text).assumed_to_pass == ["wobble"]
    listed = 'OUTCOMES = {"miss": "bad", "wobble": "mixed", "clean hit": "good"}\n'
    assert rule(listed + text).assumed_to_pass == []
