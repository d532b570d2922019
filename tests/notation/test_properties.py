"""The odds agree with the roller and with Icepool, on generated lines."""

from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import assume, given
from hypothesis import strategies as st

import oddsbones
from oddsbones.notation import cut_chance, distribution, line_odds, parse, roll_line
from tests.notation.generated import RELATIONS, chances, lines, quick, sized, terms

MOST_ROLLS = 600


class OutOfThrowsError(Exception):
    pass


def every_roll(line, depth):
    """Each way that the line can fall, with its chance. Gives up on lines with too many."""
    pending, finished = [((), Fraction(1))], []
    while pending:
        throws, chance = pending.pop()
        supply = iter(throws)

        def throw(count, faces, supply=supply):
            assert count > 0
            if (fallen := next(supply, None)) is None:
                raise OutOfThrowsError(count, faces)
            return fallen

        try:
            finished.append((roll_line(line, throw, depth), chance))
        except OutOfThrowsError as need:
            count, faces = need.args
            ways = len(faces) ** count
            assume(len(finished) + len(pending) + ways <= MOST_ROLLS)
            pending += [
                ((*throws, fallen), chance / ways) for fallen in product(faces, repeat=count)
            ]
    return finished


@quick(120)
@given(lines(3, endless=False), st.sampled_from([1, 2, 0]))
def test_odds_equal_brute_force_through_the_roller(sample, depth):
    line, totals = parse(sample.text), Counter()
    for rolled, chance in every_roll(line, depth):
        totals[rolled.total] += chance
    assert line_odds(line, depth) == dict(totals)


@quick(200)
@given(lines(4, endless=True), st.sampled_from([2, 1, 0]))
def test_odds_equal_icepool(sample, depth):
    assert distribution(sample.text, depth) == chances(sample.die(depth))


@quick(200)
@given(terms(4, endless=True), st.sampled_from([2, 1]))
def test_odds_of_single_terms_equal_icepool(sample, depth):
    assert distribution(sample.text, depth) == chances(sample.die(depth))


@quick(30)
@given(lines(2, endless=False), lines(2, endless=False), st.sampled_from([*RELATIONS]))
def test_an_opposed_test_compares_two_rounded_totals(own, other, relation):
    pairs = product(chances(own.die(1)).items(), chances(other.die(1)).items())
    expected = sum(p * q for (a, p), (b, q) in pairs if RELATIONS[relation](a, b))
    assert oddsbones.chance(f"{own.text} vs {relation} {other.text}", 1) == expected


@quick(60)
@given(st.one_of(terms(2, endless=False), sized()), st.sampled_from([1, 0]))
def test_cut_chance_is_the_chance_that_a_deeper_roll_goes_on(sample, depth):
    def explosions(rolled):
        """The longest chain of explosions. A chain's dice are shown next to each other."""
        standing = [die for die in rolled.groups[-1].dice if "rerolled" not in die.marks]
        chains = "".join("!" if "exploded" in die.marks else " " for die in standing).split()
        return max(map(len, chains), default=0)

    line = parse(sample.text)
    deeper = every_roll(line, depth + 1)
    expected = sum(chance for rolled, chance in deeper if explosions(rolled) > depth)
    assert cut_chance(line, depth) == expected
