"""The odds of a line of notation, as the page draws them."""

from fractions import Fraction

from oddsbones.dice.work import Tick
from oddsbones.notation import Distribution, Line, Test, cut_chance, estimate, line_odds
from oddsbones.notation.edits import with_test
from oddsbones.notation.tree import Node
from oddsbones.pace import QUICK_SECONDS, Pace
from oddsbones.protocol.lab import Series, Spread
from oddsbones.protocol.rolls import whole
from oddsbones.referee.statistics import deviation_of, mean_of, percentile
from oddsbones.words import figure, numeral, percent

DEPTH = 9
MOST_BARS = 6000
PERCENTILES = (5, 25, 50, 75, 95)
MOST_KEPT = 32
MOST_BYTES_KEPT = 2_000_000

_recent: dict[Node, Distribution] = {}


def size_of(odds: Distribution) -> int:
    """Roughly its bytes."""
    return len(odds) * (64 + odds.denominator.bit_length() // 4)


def _remembered(line: Line, progress: Tick | None) -> Distribution:
    """Keeps recent results: a new target, a roll or a sweep's next row asks for them again."""
    if line.tree not in _recent:
        if len(_recent) >= MOST_KEPT or sum(map(size_of, _recent.values())) > MOST_BYTES_KEPT:
            _recent.clear()
        _recent[line.tree] = line_odds(line, DEPTH, progress)
    return _recent[line.tree]


def odds_of(line: Line, pace: Pace) -> Distribution:
    line.require_total()
    if line.tree not in _recent:
        pace.expect(estimate(line, DEPTH))
    return _remembered(line, pace.progress)


def quick_odds(line: Line) -> Distribution | None:
    """None if they are costly. Only the estimate decides, so every device logs the same roll."""
    return _remembered(line, None) if estimate(line, DEPTH) <= QUICK_SECONDS else None


def pass_chance(test: Test, odds: Distribution) -> Fraction:
    passing, _ = test.divide(range(odds.totals[0], odds.totals[-1] + 1))
    return Fraction(sum(map(odds.weight_of, passing)), odds.denominator)


def aimed(line: Line, test: Test) -> str:
    return with_test(line, test)


def series(weights: list[int], total: int) -> Series:
    return {
        "p": [weight / total for weight in weights],
        "text": [percent(weight, total) for weight in weights],
    }


def spread(line: Line, pace: Pace) -> Spread:
    """One bar for each total or, past `MOST_BARS`, for each run of totals from `low` to `high`."""
    odds = odds_of(line, pace)
    count, ways = len(odds), odds.denominator
    pace.expect(count * ways.bit_length() / 2e8 + count / 4e5)
    width = -(-count // MOST_BARS)
    starts = range(0, count, width)
    ends = [min(start + width, count) for start in starts]
    below = odds.below
    cut = cut_chance(line, DEPTH)
    test = line.test
    return {
        "low": [whole(odds.totals[start]) for start in starts],
        "high": [whole(odds.totals[end - 1]) for end in ends],
        "exactly": series([below[b] - below[a] for a, b in zip(starts, ends, strict=True)], ways),
        "atLeast": series([ways - below[start] for start in starts], ways),
        "atMost": series([below[end] for end in ends], ways),
        "passing": test and [test.passes(odds.totals[start]) for start in starts],
        "test": test and test.words + (" as the margin" if line.opposed else ""),
        "chance": test and figure(pass_chance(test, odds)),
        "mean": mean_of(odds),
        "deviation": deviation_of(odds),
        "percentiles": [
            {"rank": rank, "total": numeral(percentile(odds, rank))} for rank in PERCENTILES
        ],
        "cut": {"depth": DEPTH, "text": figure(cut)["text"], "p": float(cut)} if cut else None,
    }
