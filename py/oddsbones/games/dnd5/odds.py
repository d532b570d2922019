"""The chances to pass and to hit. A sweep asks for them many times."""

from fractions import Fraction

from oddsbones.game import Terms
from oddsbones.game.line_settings import totals_of


def reaching(terms: Terms, face: int) -> Fraction:
    """That the d20 which counts shows this face or more."""
    one = Fraction(max(0, min(21 - face, 20)), 20)
    # What a lucky reroll adds: a 1 that turns into a face that is high enough.
    saved = one / 20 if terms.lucky and face > 1 else 0
    if terms.advantage == terms.disadvantage:
        return one + saved
    if terms.disadvantage:
        return one**2 + 2 * one * saved
    # Both dice fall short, and one of them or both show 1.
    return 1 - (1 - one) ** 2 + (2 * (1 - one) - Fraction(1, 20)) * saved


def to_pass(terms: Terms) -> Fraction:
    needed, extras = terms.dc - terms.modifier, totals_of(terms.extra).items()
    return sum((p * reaching(terms, needed - extra) for extra, p in extras), Fraction())


def to_hit(terms: Terms) -> Fraction:
    needed, extras = terms.ac - terms.modifier, totals_of(terms.extra).items()
    faces = ((max(2, min(needed - extra, terms.critical_from)), p) for extra, p in extras)
    return sum((p * reaching(terms, face) for face, p in faces), Fraction())
