"""Sums of many dice, by recurrences that give each weight from a few earlier ones."""

from collections.abc import Mapping
from itertools import zip_longest
from math import log2

from oddsbones.dice.polynomials import Poly, Size, convolve, convolve_cost, differences, size_of
from oddsbones.dice.work import (
    STATEMENT,
    Estimate,
    Tick,
    list_bytes,
    part,
    pass_seconds,
    product_seconds,
    watched,
)


def fair_sum(counts: Mapping[int, int], tick: Tick) -> list[int]:
    """The weights of a sum of fair dice, given how many there are with each number of sides.

    The logarithmic derivative of ∏ ((1 − x^s) / (1 − x))^n gives
    k·w[k] = Σ n·(w[k−1] + w[k−2] + … − s·(w[k−s] + w[k−2s] + …)).
    The result is symmetric, so half of it is enough.
    """
    dice = sum(counts.values())
    length = 1 + sum([(sides - 1) * number for sides, number in counts.items()])
    if dice <= 1:
        return [1] * length
    kinds = [(sides, sides * number, [1] + [0] * (sides - 1)) for sides, number in counts.items()]
    weights, running = [1], 1
    if len(kinds) == 1:  # The usual case, without the two inner loops.
        [(sides, _, strided)] = kinds
        for index in watched(range(1, (length + 1) // 2), tick, 64):
            residue = index % sides
            weight = dice * (running - sides * strided[residue]) // index
            strided[residue] += weight
            running += weight
            weights.append(weight)
        return weights + weights[: length // 2][::-1]
    for index in watched(range(1, (length + 1) // 2), tick, 64):
        weight = dice * running
        for sides, factor, strided in kinds:
            weight -= factor * strided[index % sides]
        weight //= index
        for sides, _, strided in kinds:
            strided[index % sides] += weight
        running += weight
        weights.append(weight)
    return weights + weights[: length // 2][::-1]


def fair_sum_cost(counts: Mapping[int, int], length: int, bits: float) -> Estimate:
    seconds = length / 2 * (6 + 5 * len(counts)) * pass_seconds(bits)
    return Estimate(seconds, list_bytes(length / 2 + sum(counts), bits))


def power(die: Poly, number: int, tick: Tick) -> Poly:
    """The weights of the sum of `number` such dice."""
    if number < 2:
        return die if number else Poly(0, [1])
    start = next(index for index, weight in enumerate(die.weights) if weight)
    low, weights = (die.low + start) * number, die.weights[start:]
    size = size_of(weights)
    if _recurrence_cost(size, number) < _squaring_cost(size, number):
        return Poly(low, by_recurrence(weights, number, tick))
    return Poly(low, by_squaring(weights, number, tick))


def power_cost(die: Size, number: int) -> Estimate:
    if number < 2:
        return Estimate()
    return min(_recurrence_cost(die, number), _squaring_cost(die, number))


def by_recurrence(die: list[int], number: int, tick: Tick) -> list[int]:
    """J. C. P. Miller's recurrence: Q = P^n satisfies P·Q′ = n·P′·Q.

    Where P comes in runs, both sides times (1 − x)² have far fewer terms.
    """
    slope = [number * index * weight for index, weight in enumerate(die)]
    terms = min(
        _terms(die, slope),
        _terms(differences(differences(die)), differences(differences(slope))),
        key=len,
    )
    # Leading zeros stand in for the weights before the first.
    padding = len(die) + 1
    weights = [0] * padding + [die[0] ** number]
    for index in watched(range(1, (len(die) - 1) * number + 1), tick, 1 + 64 // len(die)):
        total = 0
        for back, constant, factor in terms:
            total += (constant - index * factor) * weights[back]
        weights.append(total // (index * die[0]))
    return weights[padding:]


def _terms(left: list[int], right: list[int]) -> list[tuple[int, int, int]]:
    """The terms of left·x·Q′ = right·Q, solved for the newest weight of Q."""
    pairs = enumerate(zip_longest(left, right, fillvalue=0))
    return [(-back, b + back * a, a) for back, (a, b) in pairs if back and (a or b)]


def _recurrence_cost(die: Size, number: int) -> Estimate:
    length, bits = (die.length - 1) * number + 1, die.bits * number
    each = product_seconds(die.bits + 20, bits) + pass_seconds(bits) + STATEMENT
    seconds = length * (min(die.length, 2 * die.jumps) + 2) * each + 10 * STATEMENT * die.length
    return Estimate(seconds, list_bytes(length, bits) + 6 * list_bytes(die.length, die.bits))


def by_squaring(die: list[int], number: int, tick: Tick) -> list[int]:
    result = single = Poly(0, die)
    digits = f"{number:b}"[1:]
    for left, digit in zip(range(len(digits), 0, -1), digits, strict=True):
        stage = part(tick, 8.0**-left, 8.0 ** (1 - left))
        result = convolve(result, result, stage)
        if digit == "1":
            result = convolve(result, single, stage)
    return result.weights


def _squaring_cost(die: Size, number: int) -> Estimate:
    length = die.length * number / 2
    half = Size(length, die.bits * number / 2, die.jumps if number == 2 else length)
    last = convolve_cost(half, half).times(1.5)
    return Estimate(last.seconds + 100 * STATEMENT * log2(number), last.memory)
