"""Pools too large for brute force, with each rule restated for Icepool."""

from fractions import Fraction

import icepool
import pytest

import oddsbones


def counts(dice, *face_sets):
    """The joint odds of how many of the d6 fall in each set."""
    return dice @ icepool.d6.map(lambda face: icepool.Vector(int(face in s) for s in face_sets))


def chances(die):
    return {outcome: Fraction(weight, die.denominator()) for outcome, weight in die.items()}


def defiance(tally, dc):
    hits, sixes, ones = tally
    return ("success", sixes) if hits >= dc else ("failure", -ones)


@pytest.mark.parametrize(("pool", "dc"), [(24, 1), (24, 12), (25, 26)])
def test_defiant(pool, dc):
    tallies = counts(pool, {4, 5, 6}, {6}, {1})
    expected = tallies.map(lambda tally: defiance(tally, dc), star=False)
    assert oddsbones.odds("defiant.check", trained=pool, dc=dc) == chances(expected)


@pytest.mark.parametrize(("ties", "margin"), [("offender", 0), ("defender", 1)])
def test_defiant_opposed(ties, margin):
    dc = 17 @ (icepool.d6 >= 4) + margin
    expected = icepool.map(defiance, counts(14, {4, 5, 6}, {6}, {1}), dc, star=False)
    odds = oddsbones.odds("defiant.opposed", trained=14, defender_dice=17, ties=ties)
    assert odds == chances(expected)


@pytest.mark.parametrize("modifier", [-4, 0, 2])
def test_nechronica_with_every_reroll(modifier):
    def verdict(faces):
        best, worst = max(faces) + modifier, min(faces) + modifier
        if best >= 6:
            return "critical_success" if best >= 12 else "success", 0
        return "critical_failure" if worst <= 1 else "failure", 0

    once = icepool.d10.pool(4).expand().map(verdict, star=False)
    failures = [outcome for outcome in once if "failure" in outcome[0]]
    odds = oddsbones.odds("nechronica.action", bonus_dice=3, modifier=modifier, rerolls=20)
    assert odds == chances(once.reroll(failures, depth=20))


def test_blades():
    def verdict(second, best):
        return "critical" if second == 6 else {6: "success", 5: "partial", 4: "partial"}.get(best)

    best_two = icepool.d6.pool(20).highest(2).expand()
    expected = best_two.map(lambda faces: (verdict(*faces) or "failure", 0), star=False)
    assert oddsbones.odds("blades.action", dice=20) == chances(expected)


@pytest.mark.parametrize(("dice", "threshold", "limit"), [(60, 18, 0), (41, 5, 12)])
def test_shadowrun(dice, threshold, limit):
    def verdict(tally):
        hits, glitch = min(tally[0], limit or dice), 2 * tally[1] > dice
        if hits >= threshold:
            return "success_glitch" if glitch else "success", hits - threshold
        return ("failure_glitch" if hits else "critical_glitch") if glitch else "failure", 0

    odds = oddsbones.odds("shadowrun.test", dice=dice, threshold=threshold, limit=limit)
    assert odds == chances(counts(dice, {5, 6}, {1}).map(verdict, star=False))
