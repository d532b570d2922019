"""How good an outcome is."""

from typing import Literal, TypeAlias

Tone: TypeAlias = Literal["worst", "bad", "mixed", "good", "best"]
TONES: tuple[Tone, ...] = ("worst", "bad", "mixed", "good", "best")
PASSING = TONES[2:]
