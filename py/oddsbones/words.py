"""Numbers as the page prints them."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypedDict

SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Figure(TypedDict):
    """A chance for the page: `p` to draw it, `text` to read it, and the `exact` fraction."""

    p: float
    text: str
    exact: str


def percent(weight: int, total: int) -> str:
    """To a tenth, halves up. Only a certainty reads 0% or 100%."""
    if weight in (0, total):
        return "100%" if weight else "0%"
    tenths = (2000 * weight + total) // (2 * total)
    if tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths // 10}.{tenths % 10}%"


def nearest(number: Fraction) -> int:
    """Halves go away from zero, as in `percent`. `round` would take them to the even number."""
    size = (2 * abs(number) + 1) // 2
    return size if number > 0 else -size


def exact(chance: Fraction) -> str:
    try:
        return str(chance)
    except ValueError:  # str() refuses the longest integers, which Decimal prints.
        return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}"


def figure(chance: Fraction) -> Figure:
    weight, total = chance.as_integer_ratio()
    return {"p": weight / total, "text": percent(weight, total), "exact": exact(chance)}


def numeral(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else numeral(number)


def term(number: int, what: str = "") -> str:
    """A part of a sum, such as " − 2 modifier". Nothing for 0."""
    return f" {'+' if number > 0 else '−'} {abs(number)} {what}".rstrip() if number else ""


def sum_of(first: int, *others: int) -> str:
    """Such as "14 + 3 = 17", or the first number alone if nothing is added."""
    added = "".join(map(term, others))
    return numeral(first) + (added and f"{added} = {numeral(first + sum(others))}")


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def dice_count(count: int) -> str:
    return plural(count, "die", "dice")


def faces_count(count: int, face: int) -> str:
    """Such as "two 6s". A count in digits is kept apart from the face, for clarity."""
    if count >= len(SMALL_NUMBERS):
        return f"{count} dice showing {face}"
    return f"{SMALL_NUMBERS[count]} {face}{'' if count == 1 else 's'}"


def spoken(name: str) -> str:
    """A name from a program, such as "weak_hit", as a label."""
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def listed(names: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
