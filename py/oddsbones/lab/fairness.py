"""Tests a log's dice against what fair dice would do.

Faces get Pearson's chi-squared test. Passes are tested against the sum of their chances, by their
own distribution in a short log and by its normal approximation in a long one. The level is shared
between all the tests on the page (Bonferroni), or one in twenty would cry foul by luck.
"""

from collections.abc import Sequence
from math import erfc, exp, fsum, lgamma, log, sqrt

from oddsbones.pace import Pace
from oddsbones.protocol.lab import FairnessQuestion, Finding, Findings
from oddsbones.words import plural

LEVEL = 0.05
LEAST_PER_FACE = 5
LEAST_TRIALS = 20
MOST_TRIALS_ENUMERATED = 200
LEAST_NORMAL_VARIANCE = 10


def chi_squared_tail(statistic: float, freedom: int) -> float:
    if statistic == 0:
        return 1.0
    half = statistic / 2
    powers = (index + freedom % 2 / 2 for index in range(freedom // 2))
    terms = fsum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, terms + (erfc(sqrt(half)) if freedom % 2 else 0))


def faces_p_value(counts: Sequence[int]) -> float | None:
    """None when there are too few dice for the test to hold."""
    expected = sum(counts) / len(counts)
    if expected < LEAST_PER_FACE:
        return None
    statistic = fsum((count - expected) ** 2 for count in counts) / expected
    return chi_squared_tail(statistic, len(counts) - 1)


def passes_p_value(chances: Sequence[float], passes: int) -> float | None:
    """Two-sided: twice the smaller tail. None when there are too few checks to tell."""
    if sum(0 < chance < 1 for chance in chances) < LEAST_TRIALS:
        return None
    if len(chances) > MOST_TRIALS_ENUMERATED:
        variance = fsum(chance * (1 - chance) for chance in chances)
        gap = max(0.0, abs(passes - fsum(chances)) - 0.5)
        return erfc(gap / sqrt(2 * variance)) if variance >= LEAST_NORMAL_VARIANCE else None
    spread = [1.0]
    for chance in chances:
        spread = [
            same * (1 - chance) + fewer * chance
            for same, fewer in zip([*spread, 0.0], [0.0, *spread], strict=True)
        ]
    return min(1.0, 2 * min(fsum(spread[: passes + 1]), fsum(spread[passes:])))


def finding(p_value: float | None, expected: float, tests: int, too_few: str) -> Finding:
    found: Finding = {
        "expected": expected,
        "pValue": p_value,
        "finding": "few",
        "title": "Too few rolls to tell",
        "words": too_few,
    }
    if p_value is None:
        return found
    if p_value > 0.5:
        how_often = "more often than not"
    elif p_value < 1e-6:
        how_often = "less than 1 time in a million"
    else:
        how_often = f"about 1 time in {round(1 / p_value):,}"
    words = f"Fair dice stray at least this far {how_often}."
    if p_value < LEVEL / tests:
        return {**found, "finding": "odd", "title": "Hard to put down to luck", "words": words}
    if p_value < LEVEL:
        words += f" Among {tests} tests, one like this is no surprise."
    return {**found, "finding": "fair", "title": "No sign of bias", "words": words}


def fairness(request: FairnessQuestion, pace: Pace) -> Findings:
    """Each tally has `counts` by face, or the `chances` of some checks and their `passes`."""
    tallies = request["tallies"]
    p_values = [
        faces_p_value(tally["counts"])
        if "counts" in tally
        else passes_p_value(tally["chances"], tally["passes"])
        for tally in tallies
    ]
    tests = sum(p_value is not None for p_value in p_values)
    results = []
    for tally, p_value in zip(tallies, p_values, strict=True):
        if "counts" in tally:
            thrown, sides = sum(tally["counts"]), len(tally["counts"])
            expected = thrown / sides
            too_few = f"The test needs {LEAST_PER_FACE * sides} dice, and the log has {thrown}."
        else:
            expected = fsum(tally["chances"])
            checks = plural(len(tally["chances"]), "check")
            too_few = f"With {checks}, luck alone could explain almost any record."
        results.append(finding(p_value, expected, tests, too_few))
    return {"results": results}
