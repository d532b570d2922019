"""Rule words are caught however they are spelt, and ordinary labels are left alone."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import oddsbones
from oddsbones.notation.edits import press
from oddsbones.notation.tree import RELATIONS
from tests.notation.test_advice import fixes_of, pairs

FIRST = pairs("""
    4d6 drop lowset → 4d6dl1 ¦ 4d6 drp lowest → 4d6dl1 ¦ 4d6 dorp lowest → 4d6dl1
    4d6 subtract lowest → 4d6dl1 ¦ 4d6 dropped lowest → 4d6dl1 ¦ 4d6 - lowest → 4d6dl1
    4d6 lowest dropped → 4d6dl1 ¦ 4d6 Drop Lowest. → 4d6dl1 ¦ 2d20 keep higest → 2d20kh1
    1d20+5 disavantage → 2d20kl1+5 ¦ 1d20+5 dis-advantage → 2d20kl1+5 ¦ 1d20+5 adv. → 2d20kh1+5
    1d20+5 [adv] → 2d20kh1+5 ¦ 1d20+5 Stealth advantge → 2d20kh1+5 Stealth ¦ 3d6 explod → 3d6!
    advantge 1d20+5 → 2d20kh1+5 ¦ 2d6 rerol 1s → 2d6ro1 ¦ 2d20kh1+5 disadvantage → 2d20kl1+5
    1d20+5 to hit AC 15 → 1d20+5 vs 15 ¦ 1d20 to sneak DC 9 → 1d20 vs 9 to sneak
    8d6 half damage → 8d6/2 ¦ 8d6+1 fire half damage → (8d6+1)/2 fire ¦ 2d6+3 x2 → (2d6+3)*2
    4d6dl1 drop lowest reroll 1s → 4d6dl1ro1 ¦ 6d10>=(5+2) → 6d10cs>=(5+2)
    1d20>=(1d6+9) → 1d20 vs (1d6+9) ¦ 4d6 except lowest → 4d6dl1 ¦ 4d6 without lowest → 4d6dl1
""")
CLEAN = pairs("""
    1d8 longsword ¦ 2d6 deep cut ¦ 1d20 explore ¦ 2d6 exploring ¦ 1d20 vantage point ¦ 2d6 lost
    2d6 tower ¦ 2d6 fighter ¦ 1d20 advance ¦ 2d6 longest ¦ 2d6 halt ¦ 2d6 recoil ¦ 2d6 forest
    1d20 highest bidder ¦ 1d8+3 [slashing] ¦ 2d6 [fire] + 3 ¦ 2d6 trouble ¦ 2d6 troll ¦ 2d6 calf
    4d6kh3 drop lowest ¦ 2d20kh1+5 advantage ¦ 3d6! exploding ¦ 2d6ro1 reroll 1s ¦ 2d6 dropkick
    1d20 adventure ¦ 2d6 lower deck ¦ 1d20 disengage ¦ 1d8 half-orc ¦ 2d6 double axe
    1d20+5 no advantage ¦ 1d20+5 without disadvantage ¦ 3d6 not exploding
""")


@pytest.mark.parametrize(("typed", "meant"), FIRST)
def test_the_first_fix_is_what_was_meant(typed, meant):
    assert fixes_of(typed)[0].text == meant
    assert not oddsbones.read(meant).doubts


def test_ordinary_labels_and_true_ones_raise_no_doubt():
    assert [text for (text,) in CLEAN if oddsbones.read(text).doubts] == []
    assert not oddsbones.read(press("4d6 drop lowest", "dl")).doubts


@pytest.mark.parametrize(
    ("typed", "captions"),
    [
        ("4d6 drop lowset", ["Drop the lowest"]),
        ("+d%", ["Keep the lower of two tens dice"]),
        ("-d%", ["Keep the higher of two tens dice"]),
        ("4d6 bin lowest", ["Drop the lowest", "Keep the lowest"]),
        ("4d6 lowest goes", ["Drop the lowest", "Keep the lowest"]),
        ("3d6 grab highest", ["Keep the highest", "Drop the highest"]),
    ],
)
def test_a_caption_says_what_its_fix_does(typed, captions):
    assert [fix.meaning for fix in fixes_of(typed)[:-1]] == captions


@pytest.mark.parametrize(("typed", "chance"), [("+d%", Fraction(3, 4)), ("-d%", Fraction(1, 4))])
def test_a_bonus_die_is_the_lower_tens_die(typed, chance):
    line = fixes_of(typed)[0].text
    assert oddsbones.chance(f"{line} vs <=50") == chance
    assert list(oddsbones.distribution(line)) == list(range(1, 101))


def test_the_lowest_die_is_not_taken_for_a_number_on_a_sheet():
    with pytest.raises(oddsbones.InputError, match="something must follow “-”"):
        oddsbones.read("4d6 - lowest")
    with pytest.raises(oddsbones.InputError, match="“strength” stands for a number on a sheet"):
        oddsbones.read("4d6 - strength")


def test_dice_are_counted_against_one_roll_of_a_bracket():
    assert oddsbones.read("6d10cs>=(5+2)").meaning == oddsbones.read("6d10>=7").meaning
    line = fixes_of("2d10<(1d6+3)")[0].text
    assert dict(oddsbones.distribution(line)) == {
        hits: Fraction(ways, 600) for hits, ways in enumerate((139, 262, 199))
    }
    assert oddsbones.roll(line, faces=[2, 4, 5]).total == 1
    assert "less than the total of" in oddsbones.read(line).words
    assert press(line, "ro1") == "2d10ro1cs<(1d6+3)"


@pytest.mark.parametrize("relation", RELATIONS)
def test_a_rolled_number_may_be_out_of_the_dices_reach(relation):
    passes = RELATIONS[relation][0]
    throws = list(product(range(1, 9), *[range(1, 5)] * 3))
    ways = Counter(sum(passes(die, n - 2) for die in sorted(dice)[1:]) for n, *dice in throws)
    found = oddsbones.distribution(f"3d4kh2cs{relation}(1d8-2)")
    assert dict(found) == {hits: Fraction(n, len(throws)) for hits, n in ways.items()}
