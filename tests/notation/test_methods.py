"""Each fast method beside its brute-force twin."""

from collections import Counter
from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d, standard_pool

from oddsbones.dice import keeping, polynomials, powers
from oddsbones.dice.work import silent
from oddsbones.notation import distribution, parse
from oddsbones.notation.odds import hands, zones
from oddsbones.notation.single_die import runs_of
from tests.notation.generated import chances, quick

WEIGHTS = st.lists(st.sampled_from([0, 1, 1, 1, 2, 255, 10**30]), max_size=8).map(
    lambda rest: [3, *rest]
)
TABLES = st.dictionaries(st.integers(-2, 5), st.integers(1, 9), min_size=1, max_size=3)


def schoolbook(factors):
    result = [1]
    for factor in factors:
        grown = [0] * (len(result) + len(factor) - 1)
        for (i, one), (j, other) in product(enumerate(result), enumerate(factor)):
            grown[i + j] += one * other
        result = grown
    return result


def every_throw(tables, ranks):
    totals = Counter()
    for throw in product(*(table.items() for table in tables)):
        values = sorted(value for value, _ in throw)
        totals[sum(values[rank] for rank in ranks)] += prod(weight for _, weight in throw)
    return dict(totals)


@quick(50)
@given(WEIGHTS, WEIGHTS)
def test_convolutions(one, other):
    expected = schoolbook([one, other])
    assert polynomials.by_packing(one, other, silent) == expected
    assert polynomials.by_runs(polynomials.differences(one), other, silent) == expected


@pytest.mark.parametrize("exponents", [(300_000, 200_000), (10_000, 2_000_000)])
def test_long_product_is_split_and_exact(exponents):
    one, other, ticks = 3 ** exponents[0], 7 ** (exponents[1] // 2), []
    assert polynomials.long_product(one, other, ticks.append) == one * other
    assert len(ticks) > 1


@quick(50)
@given(st.dictionaries(st.integers(1, 9), st.integers(0, 6), max_size=3))
def test_fair_sum(counts):
    dice = [[1] * sides for sides, number in counts.items() for _ in range(number)]
    assert powers.fair_sum(counts, silent) == schoolbook(dice)


@quick(50)
@given(st.one_of(WEIGHTS, st.just([2] * 9 + [5] * 9)), st.integers(1, 7))
def test_powers(die, number):
    expected = schoolbook([die] * number)
    assert powers.by_recurrence(die, number, silent) == expected
    assert powers.by_squaring(die, number, silent) == expected


@pytest.mark.parametrize(("sides", "number"), list(product([1, 2, 3, 6], [1, 2, 5])))
def test_fair_highest(sides, number):
    for kept in range(1, number + 1):
        expected = every_throw(
            [dict.fromkeys(range(sides), 1)] * number, range(number - kept, number)
        )
        assert dict(enumerate(keeping.fair_highest(sides, number, kept, silent))) == expected


@quick(40)
@given(st.lists(st.builds(keeping.DiceGroup, TABLES, st.integers(1, 3)), min_size=1, max_size=2))
def test_every_stretch_of_ranks(lots):
    tables = [lot.weights for lot in lots for _ in range(lot.number)]
    for start in range(len(tables)):
        for stop in range(start + 1, len(tables) + 1):
            found = keeping.kept_total(lots, range(start, stop), keeping.face_value, silent)
            assert found.as_dict() == every_throw(tables, range(start, stop))


@pytest.mark.parametrize(
    "text", ["3d4!kh2", "3d5!3dl1", "3d4!<3kl2", "3d5!>3dh1dl1", "3d4!dl2>=3f1"]
)
def test_zones_equal_hands(text):
    dice = parse(text).tree
    _, explosion, keeps = dice.around_explosion()
    found = zones.explode_then_keep(runs_of(dice), 3, explosion.when, keeps, dice.tally, 3, silent)
    assert found.as_dict() == hands.totals_of(
        hands.term_hands(dice, 3, [], silent), dice.tally, silent
    )


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("30d6+20d8-5d4", lambda: 30 @ d(6) + 20 @ d(8) - 5 @ d(4)),
        ("12d12kh7", lambda: d(12).highest(12, 7)),
        ("5d6!!kh3", lambda: d(6).explode(depth=9).highest(5, 3)),
        ("6d10!!>=9", lambda: 6 @ d(10).explode([9, 10], depth=9)),
        ("9d8dh2dl3", lambda: d(8).pool(9)[3:-2].sum()),
        ("{3d12+4d10+5d8}kh5", lambda: standard_pool({12: 3, 10: 4, 8: 5}).highest(5).sum()),
        ("9d20kl8+9d20kh8", lambda: d(20).lowest(9, 8) + d(20).highest(9, 8)),
    ],
)
def test_larger_lines_equal_icepool(text, die):
    assert distribution(text) == chances(die())
