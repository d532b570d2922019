"""The buttons keep a valid line valid, and change only what they say."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddsbones import notation
from oddsbones.errors import InputError
from oddsbones.notation import parse
from oddsbones.notation.edits import BUTTONS, press, with_numbers, with_test
from oddsbones.notation.tree import Braces, DiceTerm, Explode, Keep, SizedTerm
from tests.notation.generated import lines, quick

SIDES = {"d%": range(1, 101), "dF": range(-1, 2)}
TYPED = ["d20", "1d20", "2d20kh1", "4d6 K3", "3d6>=4", "2d6!", "1d8[slash] + 2", "5", "(2d6)*2"]
ROLLS = st.one_of(st.sampled_from(TYPED), lines(3, endless=True).map(lambda sample: sample.text))
LINES = st.tuples(
    st.sampled_from(["", "", "3x "]),
    ROLLS,
    st.sampled_from(["", "", "+5", " - 1", "+2[magic]"]),
    st.sampled_from(["", "", ">=2", " vs 7", " vs <=3[low]", " vs 1d20+3"]),
    st.sampled_from(["", " to hit", " # 2d6+1 vs 3"]),
).map("".join)


def valid(text):
    try:
        return parse(text)
    except InputError:
        return None


def fixed_parts(line):
    return line.test, line.sides[1:], line.repeats, line.label


def pools(line):
    nodes = [pool.node for pool in line.layout.pools]
    return [node.dice if isinstance(node, SizedTerm) else node for node in nodes]


def total(line):
    """With the same faces for the same dice, whatever else the line holds."""
    turns = Counter()

    def throw(count, faces):
        turns[faces] += 1
        return [faces[turns[faces] % len(faces)]] * count

    return notation.roll_line(line._replace(repeats=1), throw, depth=1).total


def check_die(before, after, button):
    faces = SIDES.get(button) or range(1, int(button[1:]) + 1)
    old, new = (
        [dice for dice in pools(line) if isinstance(dice, DiceTerm)] for line in (before, after)
    )

    def kinds(terms):
        return Counter(dice._replace(number=0) for dice in terms for _ in range(dice.number))

    (added,) = (kinds(new) - kinds(old)).elements()
    assert added.faces == faces
    assert not kinds(old) - kinds(new)


def check_keep(before, after, button):
    old, new = next(
        pair for pair in zip(pools(before), pools(after), strict=True) if pair[0] != pair[1]
    )
    steps = new.keeps if isinstance(new, Braces) else new.steps
    (keep,) = [step for step in steps if isinstance(step, Keep)]
    assert keep[:2] == (button == "dl", button == "kh")
    assert new.tally == old.tally
    if isinstance(new, DiceTerm):
        assert 0 < keep.number < new.number == max(old.number, 2)
        assert new._replace(number=0, steps=()) == old._replace(number=0, steps=())
        assert new.around_explosion()[1] == old.around_explosion()[1]


def check_switch(before, after, button):
    def others(dice):
        if button == "ro1":
            return dice._replace(reroll=None)
        return dice._replace(steps=tuple(s for s in dice.steps if not isinstance(s, Explode)))

    terms = zip(before.terms, after.terms, strict=True)
    ((old, new),) = [(one.dice, other.dice) for one, other in terms if one.dice != other.dice]
    assert others(old) == others(new)


@quick(70)
@given(LINES.map(valid).filter(bool))
def test_every_button_changes_only_what_it_says(before):
    for button in BUTTONS:
        try:
            after = parse(press(before.text, button))
        except InputError as error:
            refusal = error
        else:
            refusal = None
        if refusal:
            assert button in ("kh", "kl", "dl", "!", "ro1")
            assert refusal.place is None  # It speaks of the button, not of a broken line.
            continue
        assert fixed_parts(after) == fixed_parts(before)
        labels = [{term.label for term in line.terms} - {""} for line in (before, after)]
        assert labels[0] <= labels[1]
        if button[0] in "+-":
            assert total(after) == total(before) + int(button)
        elif button in ("kh", "kl", "dl"):
            check_keep(before, after, button)
        elif button in ("!", "ro1"):
            check_switch(before, after, button)
        else:
            check_die(before, after, button)


@pytest.mark.parametrize(
    ("text", "buttons", "expected"),
    [
        ("", "d6 d6 +1 d8 +5", "2d6+1d8+6"),
        ("", "-1 d20", "1d20-1"),
        (" # Sneak", "d%", "1d% # Sneak"),
        ("1d20", "kh", "2d20kh1"),
        ("2d20", "kh kl", "2d20kl1"),
        ("4d6", "kh kh kh", "4d6kh3"),
        ("4d6kh3+2", "dl ! ro1", "4d6ro1dl1!+2"),
        ("2d6!ro1", "! ro1", "2d6"),
        ("1d20>=15", "+5", "1d20+5>=15"),
        ("1d20>=15", "d20", "2d20 vs 15"),
        ("3d6>=4", "kh", "3d6kh1cs>=4"),
        ("9d6>=4", "!", "9d6!cs>=4"),
        ("1d20+5 to hit", "+1", "1d20+6 to hit"),
        ("1d20 + 1", "-1 -1", "1d20-1"),
        ("2d6*2", "d6", "2d6*2+1d6"),
        ("{1d8,1d6}kh1", "kl", "{1d8,1d6}kl1"),
        ("1d20 vs 1d20", "+1 kh", "2d20kh1+1 vs 1d20"),
        ("3NC-1 claw", "+1 +5", "3NC+5 claw"),
    ],
)
def test_taps(text, buttons, expected):
    for button in buttons.split():
        text = press(text, button)
    assert text == expected


@pytest.mark.parametrize(
    ("text", "button", "cause"),
    [
        ("2d20kh1", "kh", "keep every die"),
        ("", "!", "Add a die"),
        ("5", "dl", "Add a die"),
        ("1d1", "!", "explodes for ever"),
        ("10000d6", "d6", "10,000 dice"),
        ("1d20+", "+1", "Unfinished"),
        ("NC", "d6", "only a modifier"),
        ("1d6", "d7", "button"),
    ],
)
def test_a_button_that_cannot_apply_says_why(text, button, cause):
    with pytest.raises(InputError, match=cause):
        press(text, button)


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("1d20-2 vs 12", {"Modifier": 4}, "1d20+4 vs 12"),
        ("1d20 + 5 # 5", {"Modifier": -3}, "1d20 - 3 # 5"),
        ("1d20+-2", {"Modifier": 0}, "1d20+0"),
        ("-2+1d6*2", {"Modifier": 1, "Multiplier": -1}, "1+1d6*-1"),
        ("d20>=15", {"Number of dice": 2, "Target": -1}, "2d20 vs -1"),
        ("2d6>=4", {"Number of dice": 1}, "1d6cs>=4"),
        ("d6+3d8kh", {"Sides (2)": 10, "Dice kept": 2}, "d6+3d10kh2"),
        ("1d20+1 vs 1d20-1", {"Opposing modifier": 2}, "1d20+1 vs 1d20+2"),
    ],
)
def test_with_numbers(text, values, expected):
    line = parse(text)
    indexes = {number.role: index for index, number in enumerate(line.numbers)}
    assert with_numbers(line, {indexes[role]: value for role, value in values.items()}) == expected


@quick(40)
@given(LINES.map(valid).filter(bool))
def test_a_line_with_its_own_numbers_means_the_same(line):
    same = with_numbers(line, {index: number.value for index, number in enumerate(line.numbers)})
    assert parse(same).meaning == line.meaning


@pytest.mark.parametrize(
    ("text", "test", "expected"),
    [
        ("1d20>=15 to hit", ("<=", 3), "1d20 vs <=3 to hit"),
        ("9d6>=4", (">=", 3), "9d6>=4 vs 3"),
        ("1d20 vs 1d20+3", (">", 0), "1d20 vs >1d20+3"),
        ("1d20 vs 1d20+3", (">=", 5), "(1d20)-(1d20+3) vs 5"),
    ],
)
def test_with_test(text, test, expected):
    assert with_test(parse(text), notation.Test(*test)) == expected
