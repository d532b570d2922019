"""The odds of a line of notation, as the page draws them."""

import re
from bisect import bisect_left
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate

from oddsbones.notation import Distribution, Line, Test, cut_chance, estimate, line_odds
from oddsbones.notation.tree import Node
from oddsbones.pace import Pace
from oddsbones.table import Json
from oddsbones.words import figure, numeral, percent

DEPTH = 9
MOST_BARS = 6000
PERCENTILES = (5, 25, 50, 75, 95)
TEST_OPENING = re.compile(r"(?:[vｖ][sｓ]\.?)?[\s<>=≥≤＜＞＝+]*$", re.IGNORECASE)

_latest: dict[Node, Distribution] = {}


def odds_of(line: Line, pace: Pace) -> Distribution:
    """Keeps the last result, since a new target or a roll asks for the same odds again."""
    line.require_total()
    if line.tree not in _latest:
        pace.expect(estimate(line, DEPTH))
        odds = line_odds(line, DEPTH, pace.progress)
        _latest.clear()
        _latest[line.tree] = odds
    return _latest[line.tree]


def pass_chance(test: Test, odds: Distribution) -> Fraction:
    pairs = zip(odds.totals, odds.weights, strict=True)
    return Fraction(sum(weight for total, weight in pairs if test.passes(total)), odds.denominator)


def percentile(odds: Distribution, rank: int) -> int:
    """The lowest total that at least `rank` percent of rolls do not exceed."""
    needed = Fraction(rank * odds.denominator, 100)
    return odds.totals[bisect_left(list(accumulate(odds.weights)), needed)]


def aimed(line: Line, relation: str, total: int) -> str:
    """The line with this test of its total, in place of any that it had."""
    head = line.text[: line.end]
    if line.test:
        head = TEST_OPENING.sub("", line.text[: line.numbers[-1].place[0]])
    return f"{head.rstrip()} vs {relation.replace('>=', '')}{total}{line.text[line.end :]}"


def decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / Decimal(number.denominator)


def two_places(number: Decimal) -> str:
    return f"{number:.2f}".rstrip("0").removesuffix(".").replace("-", "−")


def series(weights: list[int], total: int) -> Json:
    return {
        "p": [weight / total for weight in weights],
        "text": [percent(weight, total) for weight in weights],
    }


def spread(line: Line, pace: Pace) -> Json:
    """One bar for each total or, past `MOST_BARS`, for each run of totals from `low` to `high`."""
    odds = odds_of(line, pace)
    count, whole = len(odds), odds.denominator
    pace.expect(count * whole.bit_length() / 2e8 + count / 4e5)
    width = -(-count // MOST_BARS)
    starts = range(0, count, width)
    ends = [min(start + width, count) for start in starts]
    below = [0, *accumulate(odds.weights)]
    cut = cut_chance(line, DEPTH)
    test = line.test
    return {
        "low": [odds.totals[start] for start in starts],
        "high": [odds.totals[end - 1] for end in ends],
        "exactly": series([below[b] - below[a] for a, b in zip(starts, ends, strict=True)], whole),
        "atLeast": series([whole - below[start] for start in starts], whole),
        "atMost": series([below[end] for end in ends], whole),
        "passing": test and [test.passes(odds.totals[start]) for start in starts],
        "test": test and test.words,
        "chance": test and figure(pass_chance(test, odds)),
        "mean": two_places(decimal(odds.mean)),
        "deviation": two_places(decimal(odds.variance).sqrt()),
        "percentiles": [
            {"rank": rank, "total": numeral(percentile(odds, rank))} for rank in PERCENTILES
        ],
        "cut": {"depth": DEPTH, "text": figure(cut)["text"], "p": float(cut)} if cut else None,
    }
