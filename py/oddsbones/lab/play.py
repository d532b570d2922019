"""A check that holds choices is studied at its best play, or with every offer declined."""

from collections.abc import Mapping

from oddsbones.game import CheckType, Terms
from oddsbones.game.offered import Offered
from oddsbones.game.options import always
from oddsbones.lab.subject import Axis
from oddsbones.words import listed

USUAL_MOST = 3


def offers_in(check: CheckType) -> list[Offered]:
    """An allowance that is a setting has its widget and its axis already."""
    offers = (each for each in check.offers.values() if isinstance(each, Offered))
    return [each for each in offers if each.allowance not in check.declared]


def labels_in(check: CheckType) -> dict[str, str]:
    """The label of each allowance, by its name."""
    return {
        each.allowance: each.allowance_label(check.allowances[each.allowance] is True)
        for each in offers_in(check)
    }


def usual_amounts(check: CheckType) -> dict[str, int]:
    """The lab has no sheet, so the roller has one of each.

    An offer that is always folded away is a rare favour, which would hide what the rest are worth.
    """
    offers = offers_in(check)
    common = [each for each in offers if each.quiet is not always] or offers
    return {each.allowance: 0 for each in offers} | {each.allowance: 1 for each in common}


def with_play(terms: Terms, best: bool | None) -> Terms:
    if best is None or not terms.check.has_choices:
        return terms
    return holding(terms, usual_amounts(terms.check)) if best else terms.played(best=False)


def holding(terms: Terms, amounts: Mapping[str, int]) -> Terms:
    return terms.spending(amounts).played(best=True)


def allowance_axes(terms: Terms) -> list[Axis]:
    most = {name: int(high) for name, high in terms.check.allowances.items()}
    return [
        Axis(name, label, 0, most[name], (0, min(most[name], USUAL_MOST)))
        for name, label in labels_in(terms.check).items()
        if terms.best
    ]


def play_words(terms: Terms) -> str:
    """A game's odds with nothing spent are its usual ones, and need no remark."""
    check = terms.check
    if not check.has_choices or not (terms.best or check.is_house):
        return ""
    if not terms.best:
        return "with every offer declined"
    held = [
        f"“{label}”" if check.allowances[name] is True else f"{label} {terms.number(name)}"
        for name, label in labels_in(check).items()
        if terms.number(name)
    ]
    return f"at the best play with {listed(held)}" if held else "at the best play"
