"""How outcomes and dice read."""

from fractions import Fraction
from typing import Literal, NamedTuple

from oddsbones.settings import Value
from oddsbones.tones import PASSING, Tone

Mark = Literal["plain", "hit", "top", "miss", "low", "dropped", "dropped rerolled"]

REROLLED: Mark = "dropped rerolled"
TOTAL = "total"
"""The outcome of a rule that returns a number. It neither passes nor fails."""


class Verdict(NamedTuple):
    """How an outcome reads. `degree` names its degree, if it has one."""

    label: str
    tone: Tone
    degree: str = ""

    @property
    def passed(self) -> bool:
        return self.tone in PASSING


class Face(NamedTuple):
    """What one face of the first die leads to."""

    label: str
    tone: Tone


class Insight(NamedTuple):
    label: str
    chance: Fraction


class CloseCall(NamedTuple):
    """A result that a ruling decided, and the value that would have decided it the other way."""

    text: str
    setting: str
    value: Value
    action: str
