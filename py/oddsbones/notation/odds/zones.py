"""Keep among dice whose number is not fixed, because they have exploded into extra dice."""

from collections import defaultdict
from functools import cache
from itertools import product
from math import comb, log2

from oddsbones.dice.keeping import DiceGroup, kept_total
from oddsbones.dice.keeping_costs import CALL, kept_total_cost, plain_faces
from oddsbones.dice.polynomials import (
    Poly,
    Size,
    convolve,
    convolve_cost,
    mixture,
)
from oddsbones.dice.powers import fair_sum, power
from oddsbones.dice.work import Estimate, Tick, aside, list_bytes, pass_seconds, watched
from oddsbones.notation.odds.explosions import one_roll, tallied_worth
from oddsbones.notation.single_die import ValueRun, extent, weight_of, zones
from oddsbones.notation.tree import Condition, Keep, SuccessCount, kept_ranks


def explode_then_keep(
    runs: list[ValueRun],
    number: int,
    when: Condition,
    keeps: list[Keep],
    tally: SuccessCount | None,
    depth: int,
    tick: Tick,
) -> Poly:
    """Keep among dice and their extra dice.

    Values fall below, in or above the zone that explodes. Given how many dice lie in each zone,
    the zones are independent pools of like dice, and the keep takes a stretch of each.
    """
    parts, poll = zones(runs, when), aside(tick)

    @cache
    def pool(zone: int, size: int, ranks: range) -> Poly:
        if not ranks:
            return Poly(0, [weight_of(parts[zone]) ** size])
        if len(ranks) == size:
            return power(one_roll(parts[zone], tally), size, poll)
        die = one_roll(parts[zone], None)
        if len(die.weights) == 1:
            return Poly(tallied_worth(tally)(die.low).low * len(ranks), [die.weights[0] ** size])
        return kept_total([DiceGroup(die.as_dict(), size)], ranks, tallied_worth(tally), poll)

    def alternatives(stopped: int, below: int) -> Poly:
        """`stopped` chains end on a die outside the zone. The others reach the depth limit."""
        by_outer: defaultdict[tuple[range, range], list[Poly]] = defaultdict(list)
        chosen = comb(number, stopped) * comb(stopped, below)
        for extra, ways in enumerate(fair_sum({depth + 1: stopped}, poll)):
            poll(0)
            inside = extra + (number - stopped) * (depth + 1)
            ranks = kept_ranks(inside + stopped, keeps)
            weight = chosen * ways * weight_of(runs) ** (stopped * depth - extra)
            outer = _share(ranks, 0, below), _share(ranks, below + inside, stopped - below)
            by_outer[outer].append(pool(1, inside, _share(ranks, below, inside)).scaled(weight))
        return mixture(
            convolve(
                convolve(pool(0, below, low), pool(2, stopped - below, high), poll),
                mixture(middles),
                poll,
            )
            for (low, high), middles in by_outer.items()
        )

    splits = [
        (stopped, below)
        for stopped, below in product(range(number + 1), repeat=2)
        if below <= stopped and (parts[0] or not below) and (parts[2] or below == stopped)
    ]
    return mixture(alternatives(*split) for split in watched(splits, tick))


def _share(ranks: range, start: int, size: int) -> range:
    """The ranks that fall to `size` dice from rank `start` on, counted among those dice."""
    return range(max(ranks.start - start, 0), max(min(ranks.stop - start, size), 0))


def explode_then_keep_cost(
    runs: list[ValueRun], number: int, when: Condition, keeps: list[Keep], counted: bool, depth: int
) -> Estimate:
    parts, largest = zones(runs, when), number * (depth + 1)
    bits, most = largest * log2(weight_of(runs)), len(kept_ranks(largest, keeps))
    splits = (number + 1) * (number / 2 + 1 if parts[0] and parts[2] else 1)
    cases = splits * (number * depth / 2 + 1)
    # How many different stretches the keep can take from a zone with a given number of dice.
    stretches = min(max(keep.number for keep in keeps), number) / 2 + 1
    cost, lengths = Estimate(), []
    for zone, zone_runs in enumerate(parts):
        low, high = extent(zone_runs) if zone_runs else (0, 0)
        sizes = largest if zone == 1 else number
        size = sizes * 2 // 3 + 1
        kept = max(min(most if zone == 1 else most // 2 + 1, size - 1), 1)
        lengths.append(kept * min(high - low, 2 if counted else high - low) + 1)
        if high > low:
            trimmed = kept_ranks(largest, keeps)
            skipped = min(trimmed.start, largest - trimmed.stop, (size - kept) // 2)
            faces = plain_faces(high - low + 1, high - low, counted)
            ranks, zone_bits = range(skipped, skipped + kept), bits * size / largest
            each = kept_total_cost([size], ranks, faces, zone_bits)
            pools = sizes * (
                2 if zone == 1 and trimmed.stop == largest and not parts[2] else stretches
            )
            cached = list_bytes(pools * lengths[-1], zone_bits)
            cost = Estimate(cost.seconds + each.seconds * pools, cost.memory + each.memory + cached)
    outer = Size(lengths[0] + lengths[2], bits / (depth + 1), lengths[0] + lengths[2])
    whole = max(most * (extent(runs)[1] - extent(runs)[0]) if not counted else 2 * most, 1)
    inner = Size(min(whole, lengths[1] + whole * (most > number)), bits, whole)
    joining = convolve_cost(outer, inner).times(splits * stretches)
    weighing = cases * (12 * CALL + lengths[1] * 2 * pass_seconds(bits * (1 + bits / 200)))
    held = list_bytes(number * depth * lengths[1], bits)
    return Estimate(cost.seconds + joining.seconds + weighing, cost.memory + joining.memory + held)
