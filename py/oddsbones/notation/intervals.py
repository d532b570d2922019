"""Bounds on what a tree can total, at any depth of explosion, found without its odds."""

from math import floor
from typing import TypeAlias

from oddsbones.notation.single_die import at_size, extent, passing, runs_of
from oddsbones.notation.tree import (
    FUNCTIONS,
    OPERATORS,
    Apply,
    Braces,
    Chain,
    DiceTerm,
    Node,
    Rational,
    SizedTerm,
    SuccessCount,
    kept_ranks,
)

Interval: TypeAlias = tuple[Rational, Rational]

# Stands in for "no limit": it is larger than anything that a line has room to spell.
ENDLESS = 1 << 5_000
MANY_DICE = 1 << 30


def interval_of(node: Node, parts: list[Interval]) -> Interval:
    """A node's least and greatest value, given those of its branches. No divisor may span 0."""
    match node:
        case int():
            return node, node
        case DiceTerm():
            return _total(dice_left(node), die_interval(node), node.tally)
        case SizedTerm():
            lows, highs = zip(
                *(interval_of(dice, []) for dice in extremes(node, parts)), strict=True
            )
            return min(lows), max(highs)
        case Apply():
            low, high = parts[0]
            ends = [FUNCTIONS[node.function](end) for end in (low, high, min(max(low, 0), high))]
            return min(ends), max(ends)
        case Chain():
            interval = parts[0]
            for operator, part in zip(node.operators, parts[1:], strict=True):
                interval = combined(operator, interval, part)
            return interval
        case Braces(pooled=False, tally=None):
            ranks = kept_ranks(len(parts), node.keeps)
            low, high = (
                sum(sorted(ends)[ranks.start : ranks.stop]) for ends in zip(*parts, strict=True)
            )
            return low, high
        case Braces():
            return _total(members_left(node), member_interval(node, parts), node.tally)


def extremes(sized: SizedTerm, parts: list[Interval]) -> list[DiceTerm]:
    """The term at its least and greatest sizes, and wherever a modifier starts to matter."""
    numbers, *sides = ([floor(end) for end in part] for part in parts)
    if not sides:
        return [at_size(sized, number) for number in numbers]
    if sized.counted:
        return [sized.dice, *(at_size(sized, sized.dice.number, target) for target in sides[0])]
    dice, (fewest, most) = sized.dice, sides[0]
    triggers = [step.when.target for step in (dice.reroll, dice.around_explosion()[1]) if step]
    marks = [mark for mark in (fewest, most, dice.least, dice.most, *triggers) if mark is not None]
    near = {min(max(mark + step, fewest), most) for mark in marks for step in (-1, 0, 1)}
    return [at_size(sized, number, size) for number in numbers for size in sorted(near)]


def combined(operator: str, left: Interval, right: Interval) -> Interval:
    corners = [OPERATORS[operator](one, other) for one in left for other in right]
    return min(corners), max(corners)


def die_interval(dice: DiceTerm) -> Interval:
    """The least and greatest value of one die of the term, with any compounded rolls."""
    runs = runs_of(dice)
    low, high = extent(runs)
    explosion = dice.around_explosion()[1]
    if explosion is None:
        return low, high
    if not explosion.compound:
        return low - explosion.penalty, high
    least, most = (end - explosion.penalty for end in extent(passing(runs, explosion.when)))
    if explosion.once:
        return low + min(least, 0), high + max(most, 0)
    return -ENDLESS if least < 0 else low, ENDLESS if most > 0 else high


def member_interval(braces: Braces, parts: list[Interval]) -> Interval:
    """The least and greatest of the values that braces choose among."""
    if braces.pooled:
        parts = [die_interval(dice) for dice in pooled_dice(braces)]
    return min(low for low, _ in parts), max(high for _, high in parts)


def dice_left(dice: DiceTerm) -> tuple[int, int]:
    """The fewest and the most dice that the term ends with."""
    before, explosion, after = dice.around_explosion()
    fewest = len(kept_ranks(dice.number, before))
    most = fewest
    if fewest and explosion and not explosion.compound:
        most = 2 * fewest if explosion.once else MANY_DICE
    return len(kept_ranks(fewest, after)), len(kept_ranks(most, after))


def members_left(braces: Braces) -> tuple[int, int]:
    """The fewest and the most values that the braces end with."""
    fewest = most = len(braces.members)
    if braces.pooled:
        fewest, most = map(sum, zip(*map(dice_left, pooled_dice(braces)), strict=True))
    most = min(most, MANY_DICE)
    return len(kept_ranks(fewest, braces.keeps)), len(kept_ranks(most, braces.keeps))


def pooled_dice(braces: Braces) -> list[DiceTerm]:
    return [member for member in braces.members if isinstance(member, DiceTerm)]


def _total(left: tuple[int, int], each: Interval, tally: SuccessCount | None) -> Interval:
    fewest, most = left
    if tally:
        each = -1 if tally.miss else 0, 1
    return combined("*", (fewest, ENDLESS if most > MANY_DICE // 2 else most), each)
