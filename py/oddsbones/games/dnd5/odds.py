"""The chances to pass and to hit. A sweep asks for them many times."""

from fractions import Fraction

from oddsbones.game import Terms


def reaching(terms: Terms, face: int) -> Fraction:
    faces = max(0, min(21 - face, 20))
    if terms.advantage == terms.disadvantage:
        return Fraction(faces, 20)
    return Fraction(400 - (20 - faces) ** 2 if terms.advantage else faces**2, 400)


def to_pass(terms: Terms) -> Fraction:
    return reaching(terms, terms.dc - terms.modifier)


def to_hit(terms: Terms) -> Fraction:
    return reaching(terms, max(2, min(terms.ac - terms.modifier, terms.critical_from)))
