"""For any subject that gives a total: its target's axis, and several side by side."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from fractions import Fraction

from oddsbones.dice.distribution import Distribution
from oddsbones.lab.subject import Axis
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Reading, TotalRow, Totals
from oddsbones.protocol.rolls import whole
from oddsbones.referee.statistics import percentile
from oddsbones.words import Figure, figure, numeral, percent

MOST_TARGETS_SHOWN = 1000
MOST_ROWS_EACH = 1000
ALWAYS_DRAWN = 40
THINNEST_TAIL = 2000
"""A tail whose chance is below 1 in this number is not drawn."""
LONGEST_FRACTION_BITS = 1024


def target_axis(name: str, label: str, odds: Distribution, target: int, *, steady: bool) -> Axis:
    """The axis extends past the possible totals, since other settings may widen their range."""
    low, high = odds.totals[0], odds.totals[-1]
    usual = (low, high) if high - low <= 60 else (percentile(odds, 1), percentile(odds, 99))
    if usual[1] - usual[0] > MOST_TARGETS_SHOWN:
        middle, reach = percentile(odds, 50), MOST_TARGETS_SHOWN // 2
        usual = (max(low, middle - reach), min(high, middle + reach))
    ends = (min(-100 if low <= 0 else 0, 2 * low - 1, target), max(100, 2 * high, target))
    return Axis(name, label, *ends, usual, steady=steady, target=True)


def weight_at(odds: Distribution, total: int, reading: Reading) -> int:
    if reading == "atLeast":
        return odds.below[-1] - odds.below[bisect_left(odds.totals, total)]
    if reading == "atMost":
        return odds.below[bisect_right(odds.totals, total)]
    return odds.weight_of(range(total, total + 1))


def share(weight: int, ways: int) -> Figure:
    """Omits the exact fraction if it is very long, since printing it would be slow."""
    if ways.bit_length() <= LONGEST_FRACTION_BITS:
        return figure(Fraction(weight, ways))
    return {"p": weight / ways, "text": percent(weight, ways), "exact": ""}


def likely_indices(odds: Distribution) -> range:
    """The indices of the totals without the thin tails, such as those of exploding dice."""
    thin = odds.denominator // THINNEST_TAIL
    first = bisect_right(odds.below, thin) - 1
    end = bisect_left(odds.below, odds.below[-1] - thin)
    if len(odds) <= ALWAYS_DRAWN and len(odds) <= 2 * (end - first):
        return range(len(odds))
    return range(first, end)


def listed_totals(odds: Distribution) -> list[int]:
    if len(odds) <= MOST_ROWS_EACH:
        return list(odds.totals)
    indices = likely_indices(odds)
    step = -(-len(indices) // MOST_ROWS_EACH)
    return [odds.totals[index] for index in (0, *indices[::step], indices[-1], -1)]


def side_by_side(spreads: Mapping[int, Distribution], reading: Reading, pace: Pace) -> Totals:
    """Each one's chance at every total that any of them can roll."""
    every = spreads.values()
    totals = sorted({total for odds in every for total in listed_totals(odds)})
    pace.expect(len(totals) * len(every) / 40_000)
    rows: list[TotalRow] = [
        {
            "value": whole(total),
            "text": numeral(total),
            "chances": [share(weight_at(odds, total, reading), odds.denominator) for odds in every],
        }
        for total in totals
    ]
    return {
        "columns": list(spreads),
        "rows": rows,
        "first": totals.index(min(odds.totals[likely_indices(odds)[0]] for odds in every)),
        "last": totals.index(max(odds.totals[likely_indices(odds)[-1]] for odds in every)),
        "complete": all(len(odds) <= MOST_ROWS_EACH for odds in every),
    }


def duel(one: Distribution, other: Distribution, pace: Pace) -> list[Figure]:
    """The chances that the first total beats, ties and loses to the second."""
    beats = ties = 0
    for done, (total, weight) in enumerate(zip(one.totals, one.weights, strict=True)):
        pace.progress(done / len(one))
        beats += weight * weight_at(other, total - 1, "atMost")
        ties += weight * weight_at(other, total, "exactly")
    ways = one.denominator * other.denominator
    loses = one.below[-1] * other.below[-1] - beats - ties
    return [figure(Fraction(weight, ways)) for weight in (beats, ties, loses)]
