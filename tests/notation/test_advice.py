"""What was meant is read directly or offered in one tap, and a clean line has no doubt."""

import pytest

import oddsbones
from oddsbones.notation.syntax.source import AS_LABEL


def pairs(table):
    """Each "typed → meant" of a table whose cells end at ¦ or at the line's end."""
    cells = table.replace("\n", "¦").split("¦")
    return [tuple(side.strip() for side in cell.split("→")) for cell in cells if cell.strip()]


DIRECT = pairs("""
    /r 2d6+3 → 2d6+3 ¦ !roll 2d6 → 2d6 ¦ /gmroll d20 → d20 ¦ /roll dice:2d6 → 2d6 ¦ roll a d20 → d20
    [[2d6+3]] → 2d6+3 ¦ [[/r 1d20+2]] → 1d20+2 ¦ [[1d4]]d6 → (1d4)d6 ¦ [2d6] → 2d6 ¦ `d8` → d8
    1d20+5 ! attack → 1d20+5 ¦ 1d20 // hit → 1d20 ¦ 3W6 → 3d6 ¦ W20+2w6 → d20+2d6 ¦ 3T6 → 3d6
    2д6 → 2d6 ¦ 4d6-L → 4d6dl1 ¦ 2d20-H → 2d20dh1 ¦ 3d6x10 → 3d6*10 ¦ 3d6 x 10 gp → 3d6*10
    3B6>=4 → 3d6>=4 ¦ x3 2D6 → 3x 2d6 ¦ 5d10cs>=6df<=1 → 5d10>=6f<=1 ¦ 1d6x → 1d6! ¦ 1d6xo → 1d6!o
    1d6x>=5 → 1d6!>=5 ¦ 3dc → 3d{0,1} ¦ 8d6mi2 → 8d6min2 ¦ 4d6ma5 → 4d6max5 ¦ 4d6e6kh3 → 4d6!kh3
    4d6pl1 → 4d6dl1 ¦ 3d6 ie5 → 3d6!>=5 ¦ 4d6 ir2 → 4d6rr<=2 ¦ 8d6sd → 8d6 ¦ 4dF.2 → 4dF
""")
OFFERED_FIRST = pairs("""
    1d20d6 → 1d20+1d6 ¦ 2d61d4 → 2d6+1d4 ¦ 1d205 → 1d20+5 ¦ 2d6=3 → 2d6+3 ¦ 2d6=7 → 2d6+7
    1d20=5 → 1d20+5 ¦ 1d8=1d6 → 1d8+1d6 ¦ 1d6! 3 → 1d6!+3 ¦ 1d20_5 → 1d20-5 ¦ 20d1 → 1d20
    2d20kh 5 → 2d20kh1+5 ¦ 2d20kh15 → 2d20kh1+5 ¦ 4d6dl11 → 4d6dl1 ¦ 4d6kh33 → 4d6kh3
    2d20kh2 → 2d20kh1 ¦ 1d20kh1 → 2d20kh1 ¦ 3d6kh4 → 4d6kh3 ¦ 2d20kh1kl1 → 2d20kl1
    2d20+5kh1 → 2d20kh1+5 ¦ 1d6+2! → 1d6!+2 ¦ 2d20+1d4kh1 → 2d20kh1+1d4 ¦ (4d6)d1 → 4d6dl1
    (2d20+5)kh1 → 2d20kh1+5 ¦ 1d2O → 1d20 ¦ ld20 → 1d20 ¦ 1dl0 → 1d10 ¦ 1d20+1O → 1d20+10
    2d20k11 → 2d20kl1 ¦ 4d6r01 → 4d6ro1 ¦ 1s20 → 1d20 ¦ 1d2 0 → 1d20 ¦ 1d2O+5 adv → 2d20kh1+5
    1d20+5 adv → 2d20kh1+5 ¦ 1d20+5 dis → 2d20kl1+5 ¦ 1d4+1d20 with advantage → 1d4+2d20kh1
    adv 1d20+5 → 2d20kh1+5 ¦ 1d20+5 adv vs 15 → 2d20kh1+5 vs 15 ¦ 4d6 drop lowest → 4d6dl1
    2d20 take highest → 2d20kh1 ¦ 2d20 lowest → 2d20kl1 ¦ best 3 of 4d6 → 4d6kh3
    4d6 keep the best three → 4d6kh3 ¦ 4d6 drop lowest reroll ones → 4d6ro1dl1
    2d6 reroll 1s and 2s once → 2d6ro<=2 ¦ 3d6 explode on 5+ → 3d6!>=5 ¦ 2d6 plus 3 → 2d6+3
    1d20+5 stealth DC 15 → 1d20+5 vs 15 ¦ 6d6 4+ → 6d6>=4 ¦ 1d4-1 (min 1) → max(1d4-1, 1)
    4d6kh3 6 times → 6x 4d6kh3 ¦ 6 4d6 k3 → 6x 4d6kh3 ¦ 2x1d6 → 2*1d6 ¦ 8d6 ! Fireball → 8d6
    +5 to hit → 1d20+5 ¦ 11 (2d8 + 2) → 2d8+2 ¦ 3d+2 → 3d6+2 ¦ 5k3 → 5d10!!kh3 ¦ 3K6 → 3d6
    d66 → 1d6*10+1d6 ¦ d66*2 → (1d6*10+1d6)*2 ¦ 2D6>=5 → 2d6 vs 5 ¦ 3D6>=5 → 3d6 vs 5
    3D6MAX+2 → 3d6kh1+2 ¦ 3D6MIN → 3d6kl1 ¦ 2D6/2C → ceil(2d6/2) ¦ CC<=50 → 1d100<=50
    1d20cs>19+5 → 1d20+5 ¦ 1d20cs>19cf<2+5 → 1d20+5 ¦ {3d20+5}>=21 → 3d20>=16 ¦ 3d6>3 → 3d6>=3
    4d6k>3 → 4d{0,0,0,4,5,6} ¦ 3d6 ie → 3d6! ¦ 3d6 e → 3d6!o ¦ 5d10 t8 f2 → 5d10>=8f<=2
    +d20 → 2d20kh1 ¦ -d20 → 2d20kl1 ¦ 1d20+5 t6 → 1d20+5 vs 6 ¦ 6d10 t7 b1 → 6d10>=7f<=1
    4d6!=6 → 4d6<>6 ¦ 1d20>=1d20+3 → 1d20 vs 1d20+3 ¦ 1d20>=15+5 → 1d20+5 vs 15
    1d20+2d6>=4 → 1d20+2d6 vs 4 ¦ 1d6!>=8 → 1d6! vs 8 ¦ 3d6min8 → max(3d6, 8) ¦ 2d6-l → 2d6-1
""")
OFFERED = pairs("""
    {2d6+1}>=4 → 2d6cs>=3 ¦ 8d6 !Fireball → 8d6 ¦ (Fireball) 8d6 → 8d6 ¦ 1d20cs>15+3 → 1d20+3
    4d6 drop-lowest → 4d6dl1 ¦ 1d20,5 → 1d20+5 ¦ &{a} {{b=[[1d20+2]]}} → 1d20+2 ¦ 2dB → 2d8
    1d6x6 → 1d6! ¦ 2d8r<2 → 2d8rr<=2 ¦ 4d6 r2 → 4d6ro<=2 ¦ {3d20+5}>21 → 3d20>=16 ¦ 4d6L → 4d6dl1
    4d6kh3 x6 → 6x 4d6kh3 ¦ 6d6cf<=2 → 6d6<=2 ¦ 2B6+3B8>=4 → {2d6+3d8}>=4 ¦ 2d6ro12 → 2d6ro<=2
""")
CLEAN = pairs("""
    d6+6 test1 ¦ 1d20 kill the orc ¦ 1d20 goblin 2 ¦ 1d20 advice ¦ 1d20 disarm ¦ 1d20 high jump
    1d20 keep watch ¦ 1d8 max damage ¦ 1d20+5 to hit ¦ 1d20 take 10 ¦ 8d6 half on save ¦ 1d6 oil
    1d20 drop the rope ¦ 1d20 best guess ¦ 1d20 STR ¦ 1d20 # adv ¦ 1d20[adv] ¦ 1NA+1 【Jaw】
    10d6=6 ¦ 1d20=20 ¦ 10d10>=8! ¦ 1d20>=15 ¦ 1d100<=50 ¦ 1d1000 ¦ 1d120 ¦ 1d37 ¦ 0d6 ¦ 4d6d1
    3d6>=4+1d8>=4 ¦ 2d20khmin10 ¦ 3d6dh1dl1 ¦ {2d6,1d12}>=7 ¦ 2d20<=12 ¦ 6d10>=7f1 ¦ 9d6cs>4
    2d6 vs >7 ¦ 1d20+-2 ¦ 4d6kh 3 ¦ 6x4d6kh3 ¦ 1d6!p ¦ 1d6!kh1 ¦ -1d4 ¦ 2+3*2 ¦ 4DF>=0 ¦ 9d6 t4
""")


def fixes_of(text):
    try:
        return [fix for doubt in oddsbones.read(text).doubts for fix in doubt.fixes]
    except oddsbones.InputError as error:
        return error.fixes


def meaning(text):
    return oddsbones.read(text).meaning


@pytest.mark.parametrize(("typed", "meant"), DIRECT)
def test_a_spelling_with_one_meaning_is_read_directly(typed, meant):
    assert meaning(typed) == meaning(meant)
    assert not oddsbones.read(typed).doubts


@pytest.mark.parametrize(("typed", "meant"), OFFERED_FIRST)
def test_the_first_fix_is_the_likely_meaning(typed, meant):
    first = fixes_of(typed)[0]
    assert meaning(first.text) == meaning(meant)
    assert not oddsbones.read(first.text).doubts


@pytest.mark.parametrize(("typed", "meant"), OFFERED)
def test_each_reading_of_an_ambiguous_line_is_offered(typed, meant):
    assert meaning(meant) in [meaning(fix.text) for fix in fixes_of(typed)]


def test_a_clean_line_has_no_doubt():
    lines = [row[-1] for row in CLEAN + DIRECT + OFFERED_FIRST + OFFERED]
    assert [text for text in lines if oddsbones.read(text).doubts] == []


@pytest.mark.parametrize("text", ["1d6^2", "1d6%2", "1d20 and 2d6z", "2d6zq3", "1d8 fire +2"])
def test_a_label_is_never_the_only_fix(text):
    assert {fix.meaning for fix in fixes_of(text)} - {AS_LABEL}


def test_fixes_and_respellings_leave_labels_as_typed():
    assert fixes_of("1d20+5 Stealth with advantage")[0].text == "2d20kh1+5 Stealth"
    assert fixes_of("1d2O[3W6] # 4d6-L adv")[0].text == "1d20[3W6] # 4d6-L adv"
    assert oddsbones.read("/r 1d20 Goblin 2s").label == "Goblin 2s"


def test_a_doubt_names_its_text_and_can_be_put_to_rest():
    line = oddsbones.read("4d6 drop lowest")
    (doubt,) = line.doubts
    assert line.words == "Roll four 6-sided dice"
    assert doubt.text == "“drop lowest” is a label: it changes nothing."
    assert [fix.text for fix in doubt.fixes] == ["4d6dl1", "4d6 # drop lowest"]
