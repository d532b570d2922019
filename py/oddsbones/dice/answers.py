"""The exact odds of the answers to several questions of one throw, by the quickest method."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from math import log2, perm
from typing import Any, NamedTuple

from oddsbones.dice.budget import Budget, rows_bytes
from oddsbones.dice.dealing import PackedSums, RankWindow, WeightedFace, deal, sorted_hands
from oddsbones.dice.keeping import DiceGroup, face_value, fair_highest, kept_total
from oddsbones.dice.keeping_costs import fair_highest_cost, kept_total_cost, plain_faces
from oddsbones.dice.patterns import largest_sets, longest_runs
from oddsbones.dice.polynomials import Poly
from oddsbones.dice.powers import fair_sum, fair_sum_cost
from oddsbones.dice.questions import KEEPS, SUMS, Die, Question, answer, scores
from oddsbones.dice.sums import JointOdds, odds_of, repeated
from oddsbones.dice.work import multisets

REMEMBERED_BYTES = 300_000
SORTED = Question("sorted")


class Pool(NamedTuple):
    """`dice` that are still to fall, beside the faces of those that are `kept`.

    With `deck`, the die's faces are cards, and each that is drawn or kept is out of it.
    """

    die: Die
    dice: int
    kept: tuple[Any, ...] = ()
    deck: bool = False

    @property
    def throws(self) -> int:
        """The number of ordered ways in which the dice can fall."""
        sides = self.die.sides
        return perm(sides - len(self.kept), self.dice) if self.deck else int(sides**self.dice)


def answers(pool: Pool, questions: tuple[Question, ...], budget: Budget) -> JointOdds:
    """The joint odds, with a column for each question. They may be cached: do not mutate them."""
    key, work, held = (pool, questions), budget.work, budget.held
    if remembered := _memory(key):
        found, work, held = remembered[0]
        # Charge for a cached result too, so that limits do not depend on what ran earlier.
        if key not in budget.paid:
            budget.paid.add(key)
            budget.spend(work)
            budget.hold(held)
        return found
    budget.room(0, 0, pool.dice * log2(pool.die.sides))
    budget.spend(pool.die.sides)
    found = _worked_out(pool, questions, budget)
    width = len(questions) + (pool.dice // 2 if SORTED in questions else 0)
    size = rows_bytes(len(found.weights), width, found.total.bit_length())
    budget.hold(size / 2)
    if size + 8 * pool.die.sides < REMEMBERED_BYTES:
        remembered.append((found, budget.work - work, budget.held - held))
        budget.paid.add(key)
    return found


@lru_cache(maxsize=128)
def _memory(key: tuple[Pool, tuple[Question, ...]]) -> list[tuple[JointOdds, int, int]]:
    """A cache slot: an empty list, or one entry of the odds, their work and their memory."""
    return []


def _worked_out(pool: Pool, questions: tuple[Question, ...], budget: Budget) -> JointOdds:
    die, dice, kept, deck = pool
    if not dice:
        return JointOdds([[answer(question, kept)] for question in questions], [1], 1)
    alone = len(questions) == 1 and not kept and not deck
    if alone and isinstance(die.faces, range) and (found := _fair(pool, questions[0], budget)):
        return found
    names = {question.name for question in questions}
    if names.issubset(SUMS) and not deck:
        return _summed(pool, questions, budget)
    budget.room(die.sides, len(questions), 0)
    face_weights: dict[Any, int] = dict(sorted(Counter(die.faces).items()))
    for card in kept if deck else ():
        face_weights[card] -= 1
    if "sorted" in names:
        return _from_hands(pool, face_weights, questions, budget)
    if alone and names.issubset(KEEPS):
        start, stop, _ = _window(questions[0], dice, 1)
        return ranked_total(face_weights, dice, range(start, stop), budget)
    return _dealt(pool, face_weights, questions, budget)


def _fair(pool: Pool, question: Question, budget: Budget) -> JointOdds | None:
    """The closed forms for one question of dice with consecutive faces."""
    (name, arguments), dice, sides = question, pool.dice, pool.die.sides
    low: Any = pool.die.faces[0]
    bits = dice * log2(sides)
    if name == "total" or (name in KEEPS and arguments[0] >= dice):
        budget.room(dice * sides, 1, bits)
        tick = budget.prepay(fair_sum_cost({sides: dice}, dice * (sides - 1) * (dice > 1), bits))
        return odds_of(Poly(dice * low, fair_sum({sides: dice}, tick)), sides**dice)
    if name in KEEPS and (kept := arguments[0]):
        budget.room(kept * sides, 1, bits)
        tick = budget.prepay(fair_highest_cost(sides, dice, kept))
        weights = fair_highest(sides, dice, kept, tick)
        return odds_of(Poly(kept * low, weights[:: 1 if name == "highest" else -1]), sides**dice)
    if name in ("largest_set", "longest_run"):
        budget.room(dice, 1, bits)
        ways = (largest_sets if name == "largest_set" else longest_runs)(sides, dice, budget)
        sizes = [size for size in ways if ways[size]]
        return JointOdds([sizes], [ways[size] for size in sizes], sides**dice)
    return None


def _summed(pool: Pool, questions: Sequence[Question], budget: Budget) -> JointOdds:
    faces, classes = pool.die.faces, Counter[tuple[int, ...]]()
    for start in range(0, len(faces), 10_000):
        some = faces[start : start + 10_000]
        classes.update(zip(*[scores(question, some) for question in questions], strict=True))
        budget.spend(len(some) * len(questions))
        budget.room(len(classes), len(questions), 0)
    one = JointOdds(list(map(list, zip(*classes, strict=True))), list(classes.values()), len(faces))
    found = repeated(one.reduced(), pool.dice, budget)
    if not pool.kept:
        return found
    starts = [answer(question, pool.kept) for question in questions]
    pairs = zip(starts, found.columns, strict=True)
    return found._replace(columns=[[start + value for value in column] for start, column in pairs])


def ranked_total(
    face_weights: dict[int, int], dice: int, ranks: range, budget: Budget
) -> JointOdds:
    """The sum of the dice at these ranks from the lowest. `face_weights` must be sorted."""
    sides = sum(face_weights.values())
    span, bits = max(face_weights) - min(face_weights) + 1, dice * log2(sides)
    budget.room(0, 0, bits)
    if not ranks:
        return JointOdds([[0]], [sides**dice], sides**dice)
    if span > 8 * len(face_weights):
        shares = [WeightedFace(face, weight, 0) for face, weight in face_weights.items()]
        [sums] = deal(shares, dice, budget, [RankWindow(ranks.start, ranks.stop, 1)]).values()
        return JointOdds([list(sums)], list(sums.values()), sides**dice)
    budget.room(span * len(ranks), 1, bits)
    tick = budget.prepay(
        kept_total_cost([dice], ranks, plain_faces(len(face_weights), span, False), bits)
    )
    return odds_of(
        kept_total([DiceGroup(face_weights, dice)], ranks, face_value, tick), sides**dice
    )


def _window(question: Question, dice: int, unit: int) -> RankWindow:
    kept = min(question.arguments[0], dice)
    return (
        RankWindow(dice - kept, dice, unit)
        if question.name == "highest"
        else RankWindow(0, kept, unit)
    )


def _from_hands(
    pool: Pool, face_weights: dict[Any, int], questions: Sequence[Question], budget: Budget
) -> JointOdds:
    size, bits = pool.dice + len(pool.kept), pool.dice * log2(pool.die.sides)
    # Twice the rows are reserved, because smaller hands are built on the way.
    rows = multisets(len(face_weights), pool.dice)
    if pool.deck:
        rows = min(rows, multisets(pool.die.sides - pool.dice + 1, pool.dice))
    budget.room(2 * rows, size // 2 + len(questions), bits)
    dealt = sorted_hands(
        [WeightedFace(face, weight, 0) for face, weight in face_weights.items()],
        pool.dice,
        budget,
        pool.deck,
    )
    shown = [tuple(sorted(hand + pool.kept)) if pool.kept else hand for hand, _ in dealt]
    columns = [
        shown
        if question.name == "sorted"
        else budget.paced(map(answer, repeat(question), shown), len(shown), 5 + size // 2)
        for question in questions
    ]
    return JointOdds(columns, [weight for _, weight in dealt], pool.throws)


def _dealt(
    pool: Pool, face_weights: dict[Any, int], questions: Sequence[Question], budget: Budget
) -> JointOdds:
    size, faces, kept = pool.dice + len(pool.kept), list(face_weights), Counter(pool.kept)
    largest = max([len(face) if pool.die.symbolic else abs(face) for face in faces])
    fields = PackedSums(len(questions), size * (largest + 1))
    packed, windows = [0] * len(faces), []
    for question, unit in zip(questions, fields.units, strict=True):
        budget.spend(len(faces))
        if question.name in SUMS:
            packed = [a + b * unit for a, b in zip(packed, scores(question, faces), strict=True)]
        elif question.name in KEEPS:
            windows.append(_window(question, size, unit))
    shares = [
        WeightedFace(f, face_weights[f], score, kept[f])
        for f, score in zip(faces, packed, strict=True)
    ]
    sets, runs = Question("largest_set") in questions, Question("longest_run") in questions
    found = deal(shares, pool.dice, budget, windows, sets, runs, pool.deck)
    columns = fields.columns([key for sums in found.values() for key in sums])
    for index, name in enumerate(("largest_set", "longest_run")):
        if Question(name) in questions:
            column = [pattern[index] for pattern, sums in found.items() for _ in sums]
            columns[questions.index(Question(name))] = column
    weights = [weight for sums in found.values() for weight in sums.values()]
    return JointOdds(columns, weights, pool.throws)
