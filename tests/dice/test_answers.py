"""Each way to answer questions of a throw, and to solve a chain, beside a brute-force twin."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from oddsbones.dice.answers import Pool, answers
from oddsbones.dice.budget import Budget
from oddsbones.dice.chains import Moves, TrappedError, visits
from oddsbones.dice.questions import Die, Question, picked
from tests.rules.twin import Throw

FACES = [range(1, 2), range(1, 3), range(1, 7), range(-1, 2), (0, 0, 1, 2), (-3, 1, 2, 2, 900)]
QUESTIONS = [
    *map(Question, ["total", "largest_set", "longest_run", "sorted"]),
    *(Question(name, (n,)) for name in ("highest", "lowest") for n in (0, 1, 2, 9)),
    *(Question(name, (n,)) for name in ("at_least", "at_most", "count") for n in (1, 2)),
]


def chances(pool, questions):
    columns, weights, total = answers(pool, tuple(questions), Budget())
    rows = list(zip(*columns, strict=True))
    assert len(set(rows)) == len(rows)
    return {row: Fraction(weight, total) for row, weight in zip(rows, weights, strict=True)}


def brute_force(pool, questions):
    throws = [Throw([*faces, *pool.kept]) for faces in product(pool.die.faces, repeat=pool.dice)]
    found = Counter(tuple(getattr(t, name)(*args) for name, args in questions) for t in throws)
    return {row: Fraction(ways, len(throws)) for row, ways in found.items()}


@pytest.mark.parametrize("faces", FACES, ids=str)
def test_each_question_alone(faces):
    for dice, question in product((0, 1, 3), QUESTIONS):
        pool = Pool(Die(faces), dice)
        assert chances(pool, [question]) == brute_force(pool, [question]), (pool, question)


def test_several_questions_and_kept_dice():
    random = Random(1)
    for _ in range(200):
        faces = random.choice(FACES)
        kept = tuple(sorted(random.choices(faces, k=random.choice([0, 0, 1, 2]))))
        pool = Pool(Die(faces), random.randint(1, 3), kept)
        questions = random.sample(QUESTIONS, random.randint(1, 3))
        assert chances(pool, questions) == brute_force(pool, questions), (pool, questions)


@pytest.mark.parametrize(("dice", "sides"), [(13, 2), (14, 4), (9, 8), (5, 12)])
def test_sets_and_runs_of_larger_pools_equal_icepool(dice, sides):
    theirs = icepool.d(sides).pool(dice)
    for name, die in (
        ("largest_set", theirs.largest_count()),
        ("longest_run", theirs.largest_straight()),
    ):
        expected = {(size,): die.probability(size) for size in die}
        assert chances(Pool(Die(range(1, sides + 1)), dice), [Question(name)]) == expected


def test_long_sums_of_symbols_equal_icepool():
    faces = ("", "a", "a a", "b", "a b")
    theirs = 16 @ icepool.Die([icepool.Vector((f.count("a"), f.count("b"))) for f in faces])
    found = chances(Pool(Die(faces), 16), [Question("count", (word,)) for word in "ab"])
    assert found == {tuple(row): theirs.probability(row) for row in theirs}


@pytest.mark.parametrize(
    ("question", "dice"),
    [
        (Question("lowest", (2,)), (1, 3)),
        (Question("largest_set"), (0, 4)),
        (Question("longest_run"), (1, 2, 3)),
        (Question("at_most", (2,)), (1, 3)),
    ],
)
def test_the_dice_that_make_an_answer(question, dice):
    assert picked(question, (5, 2, 3, 1, 5)) == dice


def test_visits_are_the_start_plus_what_flows_in():
    random = Random(2)
    for _ in range(40):
        size = random.randint(1, 12)
        rows = [
            {random.randrange(size): random.randint(1, 5) for _ in range(3)} for _ in range(size)
        ]
        chain = [Moves(row, sum(row.values()) + random.randint(1, 3), True) for row in rows]
        found = [Fraction(*ratio) for ratio in visits(chain, {0: 7}, Budget())]
        for state in range(size):
            flows = (
                n * m.weights.get(state, 0) / m.total for n, m in zip(found, chain, strict=True)
            )
            assert found[state] == 7 * (state == 0) + sum(flows)


def test_states_with_no_way_out_are_reported():
    chain = [Moves({1: 1}, 2, True), Moves({2: 1}, 1, False), Moves({1: 1}, 1, False)]
    with pytest.raises(TrappedError):
        visits(chain, {0: 1}, Budget())
