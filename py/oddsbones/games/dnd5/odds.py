"""Closed forms of the odds."""

from fractions import Fraction
from math import lcm

from oddsbones.dice import Odds, Outcome
from oddsbones.game import Terms
from oddsbones.game.line_settings import totals_of
from oddsbones.games.dnd5.rule import DEATH_SAVE_DC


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
    needed, extras = terms.dc - terms.modifier, totals_of(terms.text("extra")).items()
    return sum((p * reaching(terms, needed - extra) for extra, p in extras), Fraction())


def with_naturals(terms: Terms, target: int, sure_from: int) -> Fraction:
    """To reach the target, where a 1 never does and a face of `sure_from` or more always does."""
    needed, extras = target - terms.modifier, totals_of(terms.text("extra")).items()
    faces = ((max(2, min(needed - extra, sure_from)), p) for extra, p in extras)
    return sum((p * reaching(terms, face) for face, p in faces), Fraction())


def to_hit(terms: Terms) -> Fraction:
    return with_naturals(terms, terms.ac, terms.critical_from)


def check(terms: Terms) -> Odds:
    chance = to_pass(terms)
    return odds_of(failure=1 - chance, success=chance)


def attack(terms: Terms) -> Odds | None:
    if terms.number("roll_damage"):
        return None
    hit, critical = to_hit(terms), reaching(terms, terms.critical_from)
    return odds_of(miss=1 - hit, hit=hit - critical, critical_hit=critical)


def death_save(terms: Terms) -> Odds:
    one, twenty = 1 - reaching(terms, 2), reaching(terms, 20)
    passes = with_naturals(terms, DEATH_SAVE_DC, 20)
    return odds_of(
        double_failure=one, failure=1 - passes - one, success=passes - twenty, revived=twenty
    )


def odds_of(**chances: Fraction) -> Odds:
    total = lcm(*(chance.denominator for chance in chances.values()))
    return Odds({Outcome(name): int(p * total) for name, p in chances.items() if p}, total)
