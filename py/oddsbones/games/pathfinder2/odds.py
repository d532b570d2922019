"""The chance to succeed. A sweep asks for it many times."""

from fractions import Fraction

from oddsbones.game import Terms


def chance(terms: Terms) -> Fraction:
    """A 1 must beat the DC by 10, and a 20 need only come within 10 of it."""
    need = terms.dc - terms.modifier
    return Fraction((need <= -9) + max(0, min(20 - need, 18)) + (need < 30), 20)
