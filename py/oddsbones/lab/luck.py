"""P-values: how often fair dice would deviate as far as those seen. None means too few dice."""

from collections.abc import Mapping, Sequence
from math import erfc, exp, fsum, lgamma, log, log1p, sqrt

LEAST_PER_FACE = 5
LEAST_DICE = 10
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


def binomial_tail(count: int, thrown: int, chance: float) -> float:
    """The chance of at least `count` hits. `count` must be above the mean, so that the terms
    shrink."""
    ways = lgamma(thrown + 1) - lgamma(count + 1) - lgamma(thrown - count + 1)
    term = exp(ways + count * log(chance) + (thrown - count) * log1p(-chance))
    tail = 0.0
    while term > tail * 1e-15:
        tail += term
        term *= (thrown - count) / (count + 1) * chance / (1 - chance)
        count += 1
    return tail


def spread_test(counts: Sequence[int], chances: Sequence[float]) -> float | None:
    """Pearson's chi-squared test, which sees many faces that are each a little off."""
    expected = [sum(counts) * chance for chance in chances]
    if min(expected) < LEAST_PER_FACE - 1e-9:
        return None
    statistic = fsum((seen - due) ** 2 / due for seen, due in zip(counts, expected, strict=True))
    return chi_squared_tail(statistic, len(counts) - 1)


def favourite_test(counts: Sequence[int], chances: Sequence[float]) -> tuple[float, int] | None:
    """The p-value of the most over-represented face, and that face.

    It detects one loaded face, which the chi-squared test would miss among the others.
    """
    thrown = sum(counts)
    if thrown < LEAST_DICE:
        return None
    tail, face = min(
        (binomial_tail(count, thrown, chance) if count > thrown * chance else 1.0, face)
        for face, (count, chance) in enumerate(zip(counts, chances, strict=True))
    )
    return min(1.0, tail * len(counts)), face


def mean_test(counts: Sequence[int]) -> float | None:
    """A two-sided z-test of the sum of evenly spaced faces.

    It detects a die that slightly favours all its high faces. Such a sum has thinner tails than the
    normal curve, so the test errs toward calling dice fair.
    """
    thrown, sides = sum(counts), len(counts)
    if thrown < LEAST_DICE or sides < 3:
        return None
    gap = abs(sum(face * count for face, count in enumerate(counts)) - thrown * (sides - 1) / 2)
    return erfc(max(0.0, gap - 0.5) / sqrt(thrown * (sides**2 - 1) / 6))


def passes_test(trials: Mapping[float, int], passes: int) -> float | None:
    """A two-sided p-value for the number of passes: exact, or for many trials by the normal
    curve."""
    passes -= trials.get(1.0, 0)
    open_trials = {chance: count for chance, count in trials.items() if 0 < chance < 1}
    if sum(open_trials.values()) < LEAST_TRIALS:
        return None
    chances = [chance for chance, count in open_trials.items() for _ in range(count)]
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
    passes = max(0, passes)
    return min(1.0, 2 * min(fsum(spread[: passes + 1]), fsum(spread[passes:])))
