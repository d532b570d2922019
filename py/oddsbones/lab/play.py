"""A check that holds choices is studied at its best play, or with every offer declined."""

from collections.abc import Mapping

from oddsbones.game import CheckType, Terms
from oddsbones.lab.subject import Axis
from oddsbones.words import listed, spoken

USUAL_MOST = 3


def label_of(allowance: str) -> str:
    return spoken(allowance.removeprefix("spare_"))


def allowances_in(check: CheckType) -> list[str]:
    """One that is a setting has its widget and its axis already."""
    return [name for name in check.allowances if name not in check.declared]


def with_play(terms: Terms, best: bool | None) -> Terms:
    """The lab has no sheet, so a game's best play has one of each thing that can be spent."""
    if best is None or not terms.check.has_choices:
        return terms
    if not best or terms.check.is_house:
        return terms.played(best=best)
    return terms.spending(dict.fromkeys(allowances_in(terms.check), 1)).played(best=True)


def allowance_axes(terms: Terms) -> list[Axis]:
    most = {name: int(terms.check.allowances[name]) for name in allowances_in(terms.check)}
    return [
        Axis(name, label_of(name), 0, high, (0, min(high, USUAL_MOST)))
        for name, high in most.items()
        if terms.best
    ]


def holding(terms: Terms, amounts: Mapping[str, int]) -> Terms:
    return terms.spending(amounts).played(best=True)


def play_words(terms: Terms) -> str:
    """A game's odds with nothing spent are its usual ones, and need no remark."""
    check = terms.check
    if check.is_house and check.has_choices:
        return "at the best play" if terms.best else "with every offer declined"
    if check.is_house or not terms.best:
        return ""
    held = [
        label_of(name) if check.allowances[name] is True else f"1 {label_of(name)}"
        for name in allowances_in(check)
    ]
    return f"with the best use of {listed(held)}" if held else "at the best play"
