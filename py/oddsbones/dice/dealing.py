"""Joint odds of any questions, by deciding for each face in turn how many dice show it.

Several sums are packed into one integer, each in its own bit field, so one addition updates all.
"""

from collections.abc import Sequence
from math import perm
from typing import Any, NamedTuple, TypeAlias

from oddsbones.dice.budget import Budget, product_work

# The dice still to deal, the largest set, the run that ends at this face, and the longest run.
Shape: TypeAlias = tuple[int, int, int, int]


class WeightedFace(NamedTuple):
    """A face, or neighbours that no question tells apart. `kept` dice already show it."""

    value: Any
    weight: int
    score: int
    kept: int = 0


class RankWindow(NamedTuple):
    """The dice at these ranks, from the lowest, add their value to the field of this `unit`."""

    start: int
    stop: int
    unit: int


class PackedSums:
    """Packs `count` sums, each within ±`bound`, into one integer."""

    def __init__(self, count: int, bound: int) -> None:
        self.bits = bound.bit_length() + 1
        self.units = [1 << self.bits * field for field in range(count)]

    def pack(self, sums: Sequence[int]) -> int:
        return sum([value * unit for value, unit in zip(sums, self.units, strict=True)])

    def columns(self, packed: list[int]) -> list[list[int]]:
        half, mask = 1 << self.bits - 1, (1 << self.bits) - 1
        lift = half * sum(self.units)
        shifts = range(0, self.bits * len(self.units), self.bits)
        return [[(key + lift >> shift & mask) - half for key in packed] for shift in shifts]


def deal(
    faces: Sequence[WeightedFace],
    dice: int,
    budget: Budget,
    windows: Sequence[RankWindow] = (),
    sets: bool = False,
    runs: bool = False,
    deck: bool = False,
) -> dict[tuple[int, int], dict[int, int]]:
    """For each largest set and longest run, the weight of each packed sum. Faces must ascend.

    From a `deck`, a face's weight is its number of cards, and each can be dealt only once.
    """
    bits = dice * sum([face.weight for face in faces]).bit_length()
    each = product_work(bits // 2, bits // 2)
    states: dict[Shape, dict[int, int]] = {(dice, 0, 0, 0): {0: 1}}
    ranked, previous = dice, None
    for face in faces:
        value, weight, score, kept = face
        following: dict[Shape, dict[int, int]] = {}
        last, joined, rows = face is faces[-1], runs and previous == value - 1, 0
        for (left, largest, run, longest), sums in states.items():
            rank, longer = ranked - left, (run + 1 if joined else int(runs))
            ways = (perm(weight, left) if deck else weight**left) if last else 1
            for taken in range(left if last else 0, (min(left, weight) if deck else left) + 1):
                shown = taken + kept
                gain = score * shown
                for start, stop, unit in windows:
                    gain += max(min(rank + shown, stop) - max(rank, start), 0) * value * unit
                now = longer if shown else 0
                shape = (left - taken, max(largest, shown) if sets else 0, now, max(longest, now))
                if target := following.get(shape):
                    rows -= len(target)
                    for key, paths in sums.items():
                        key += gain
                        target[key] = target.get(key, 0) + paths * ways
                else:
                    target = following[shape] = {k + gain: w * ways for k, w in sums.items()}
                rows += len(target)
                ways = ways * (weight - deck * taken) * (left - taken) // (taken + 1)
                budget.spend((4 + len(sums)) * each)
                if rows > 10_000:
                    budget.room(rows + len(following), 0, bits)
        states, ranked, previous = following, ranked + kept, value
    found: dict[tuple[int, int], dict[int, int]] = {}
    for (_, largest, _, longest), sums in states.items():
        if (target := found.setdefault((largest, longest), sums)) is not sums:
            for key, paths in sums.items():
                target[key] = target.get(key, 0) + paths
    return found


def sorted_hands(
    faces: Sequence[WeightedFace], dice: int, budget: Budget, deck: bool = False
) -> list[tuple[tuple[Any, ...], int]]:
    """Every hand in the order of `faces`, weighted by the number of throws that give it."""
    by_size: list[list[tuple[tuple[Any, ...], int]]] = [[((), 1)], *([] for _ in range(dice))]
    for face in faces:
        last, one = face is faces[-1], (face.value,)
        for size in range(dice - 1, -1, -1):
            smaller, ways = by_size[size], 1
            most = min(dice - size, face.weight) if deck else dice - size
            for taken in range(1, most + 1 if smaller else 0):
                ways = ways * (face.weight - deck * (taken - 1)) * (size + taken) // taken
                if not last or size + taken == dice:
                    more = one * taken
                    by_size[size + taken] += [(hand + more, w * ways) for hand, w in smaller]
                    budget.spend(len(smaller) * (1 + dice // 50))
            budget.spend(dice - size if smaller else 1)
    return by_size[dice]
