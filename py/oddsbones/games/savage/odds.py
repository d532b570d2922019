"""The chance to succeed. A sweep asks for it many times."""

from fractions import Fraction

from oddsbones.game import Terms


def falls_short(sides: int, need: int) -> Fraction:
    aces, rest = divmod(need - 1, sides)
    return 1 - Fraction(sides - rest, sides ** (aces + 1))


def chance(terms: Terms) -> Fraction:
    need = terms.target - terms.modifier
    if need <= 1:
        return 1 - Fraction(int(terms.wild or terms.confirm), 6 * terms.die)  # Only two 1s fail.
    return 1 - falls_short(terms.die, need) * (falls_short(6, need) if terms.wild else 1)
