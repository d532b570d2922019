"""Bounds on what a tree can total, at any depth of explosion, found without its odds."""

from typing import TypeAlias

from oddsbones.notation.single_die import extent, passing, runs_of
from oddsbones.notation.tree import (
    FUNCTIONS,
    OPERATORS,
    Apply,
    Braces,
    Chain,
    Dice,
    Node,
    Rational,
    Tally,
    kept_ranks,
)

Reach: TypeAlias = tuple[Rational, Rational]

# Stands in for "no limit": it is larger than anything that a line has room to spell.
ENDLESS = 1 << 5_000
MANY_DICE = 1 << 30


def reach_of(node: Node, parts: list[Reach]) -> Reach:
    """The reach of a node, given that of each branch. No divisor's reach may include 0."""
    match node:
        case int():
            return node, node
        case Dice():
            return _total(dice_left(node), die_reach(node), node.tally)
        case Apply():
            ends = [FUNCTIONS[node.function](end) for end in parts[0]]
            return min(ends), max(ends)
        case Chain():
            reach = parts[0]
            for operator, part in zip(node.operators, parts[1:], strict=True):
                reach = combined(operator, reach, part)
            return reach
        case Braces():
            return _total(members_left(node), member_reach(node, parts), node.tally)


def combined(operator: str, left: Reach, right: Reach) -> Reach:
    corners = [OPERATORS[operator](one, other) for one in left for other in right]
    return min(corners), max(corners)


def die_reach(dice: Dice) -> Reach:
    """The reach of one die of the term, with all that compounds into it."""
    runs = runs_of(dice)
    low, high = extent(runs)
    explosion = dice.around_explosion()[1]
    if explosion and explosion.compound:
        least, most = extent(passing(runs, explosion.when))
        return -ENDLESS if least < 0 else low, ENDLESS if most > 0 else high
    return low, high


def member_reach(braces: Braces, parts: list[Reach]) -> Reach:
    """The reach of one of the values that braces choose among."""
    if braces.pooled:
        parts = [die_reach(dice) for dice in pooled_dice(braces)]
    return min(low for low, _ in parts), max(high for _, high in parts)


def dice_left(dice: Dice) -> tuple[int, int]:
    """The fewest and the most dice that the term ends with."""
    before, explosion, after = dice.around_explosion()
    fewest = len(kept_ranks(dice.number, before))
    most = MANY_DICE if fewest and explosion and not explosion.compound else fewest
    return len(kept_ranks(fewest, after)), len(kept_ranks(most, after))


def members_left(braces: Braces) -> tuple[int, int]:
    """The fewest and the most values that the braces end with."""
    fewest = most = len(braces.members)
    if braces.pooled:
        fewest, most = map(sum, zip(*map(dice_left, pooled_dice(braces)), strict=True))
    most = min(most, MANY_DICE)
    return len(kept_ranks(fewest, braces.keeps)), len(kept_ranks(most, braces.keeps))


def pooled_dice(braces: Braces) -> list[Dice]:
    return [member for member in braces.members if isinstance(member, Dice)]


def _total(left: tuple[int, int], each: Reach, tally: Tally | None) -> Reach:
    fewest, most = left
    if tally:
        each = -1 if tally.miss else 0, 1
    return combined("*", (fewest, ENDLESS if most > MANY_DICE // 2 else most), each)
