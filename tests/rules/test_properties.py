"""Generated rules: the odds, the plays and the brute-force twin all agree."""

from fractions import Fraction
from random import Random

import pytest

from oddsbones.errors import InputError
from oddsbones.rules import rule
from tests.rules import twin
from tests.rules.generated import random_rule, random_walk


def agrees_with_twin(seed):
    """Whether the rule was small enough to try, and could not fail."""
    source, random = random_rule(seed), Random(seed)
    try:
        paths = twin.paths(source, {}, most=300)
    except twin.TooManyPathsError:
        return False
    checked, expected = rule(source), twin.odds_of(paths)
    if None in expected:
        with pytest.raises(InputError, match=r"^Line \d+: "):
            checked.odds()
        with pytest.raises(InputError, match=r"^Line \d+: "):
            checked.play(next(throws for throws, _, outcome in paths if outcome is None))
        return False
    odds = checked.odds()
    assert odds == expected, source
    assert sum(odds.values()) == 1
    for throws, _, outcome in paths:
        assert checked.play(throws).outcome == outcome, source
    throws = random.choice(paths)[0]
    if known := [list(faces) for faces in throws[: random.randint(1, len(throws) + 1)]]:
        known[-1] = [random.choice([face, face, None]) for face in known[-1]]
        fitting = [path for path in paths if fits(path[0], known)]
        assert twin.chances(checked.weigh({}, known)) == twin.odds_of(fitting), (source, known)
    return True


def fits(throws, known):
    pairs = (pair for both in zip(throws, known, strict=False) for pair in zip(*both, strict=False))
    return all(wanted in (face, None) for face, wanted in pairs)


def agrees_with_unrolled(seed):
    try:
        bounded = rule(random_walk(seed, 25)).odds()
    except InputError:
        return False
    exact, going = rule(random_walk(seed, None)).odds(), bounded.pop(("going", 0), 0)
    assert going <= Fraction(1, 2**25)
    assert exact.keys() == bounded.keys(), random_walk(seed, None)
    assert all(0 <= exact[outcome] - bounded[outcome] <= going for outcome in exact)
    assert sum(exact.values()) == 1
    return True


def test_odds_plays_and_twin_agree():
    assert sum(map(agrees_with_twin, range(100))) > 40


def test_they_agree_when_statements_are_taken_apart(monkeypatch):
    monkeypatch.setattr("oddsbones.rules.odds.compute.FEW_ROWS", 0)
    monkeypatch.setattr("oddsbones.rules.odds.compute.COSTLY_SIZE", 0)
    assert sum(map(agrees_with_twin, range(100, 170))) > 25


def test_a_loop_solved_as_a_chain_agrees_with_the_same_loop_unrolled():
    assert sum(map(agrees_with_unrolled, range(20))) > 10
