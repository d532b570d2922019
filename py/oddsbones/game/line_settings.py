"""Settings that are lines of notation. The notation loads only once a line has dice in it."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf
from typing import Any

from oddsbones.errors import Fix, InputError, TooCostly
from oddsbones.settings import Setting

MOST_SECONDS = 0.02
"""By the notation's estimate. A check weighs its lines at every tap."""


def refusal(setting: Setting[Any], cause: str, fixes: Sequence[Fix] = ()) -> InputError:
    """A fix that drops some of the line, or makes it a label, is not advised."""
    whole = fixes and not re.search("leave out “|label", fixes[0].meaning, re.IGNORECASE)
    told = f"{cause} Try {fixes[0].text}." if whole else cause
    return InputError(
        f"{setting.name}: {told}", field=setting.name, plain=f"{setting.label}: {told}"
    )


def checked_line(setting: Setting[Any], typed: str) -> str:
    """Blank is the setting's default. A line that may not mean what it says is refused."""
    text = typed.strip() or setting.default
    if not text or (text.isascii() and text.isdecimal() and len(text) < 7):
        return str(text)
    from oddsbones.notation import estimate, read

    try:
        line = read(text)
        line.require_total()
        seconds = estimate(line)
    except TooCostly:
        seconds = inf
    except InputError as error:
        raise refusal(setting, str(error), error.fixes) from None
    if seconds > MOST_SECONDS:
        raise refusal(setting, "That is too many dice for a check. Roll it on the Dice screen.")
    for doubt in line.doubts:
        if doubt.fixes:
            raise refusal(setting, doubt.text, doubt.fixes)
    return str(text)


@lru_cache(maxsize=32)
def totals_of(line: str) -> Mapping[int, Fraction]:
    """The chance of each total. A blank line is 0."""
    if not line:
        return {0: Fraction(1)}
    if line.isascii() and line.isdecimal():
        return {int(line): Fraction(1)}
    from oddsbones.notation import distribution

    return dict(distribution(line))


def mean_from_zero(line: str) -> Fraction:
    """The mean, where a total below 0 counts as 0."""
    return sum((total * p for total, p in totals_of(line).items() if total > 0), Fraction())
