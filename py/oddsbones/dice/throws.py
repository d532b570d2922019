"""Outcomes, their odds, and the throws that lead to them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddsbones.errors import InputError

Known = Sequence[Sequence[int | None]]
"""Throws in the rule's order, where None is a die that is still to fall."""


class Outcome(NamedTuple):
    name: str
    degree: int = 0


class Odds(NamedTuple):
    """Each outcome's chance is its weight over `total`. No weight is 0."""

    weights: dict[Outcome, int]
    total: int

    def chance(self, wanted: Callable[[Outcome], bool]) -> Fraction:
        weight = sum(weight for outcome, weight in self.weights.items() if wanted(outcome))
        return Fraction(weight, self.total)


class Need(NamedTuple):
    count: int  # type: ignore[assignment]
    sides: int


class Throw:
    """Dice thrown together. `purpose` is the name that the rule gave the throw."""

    def __init__(self, sides: int, purpose: str, faces: Sequence[int] = ()) -> None:
        self.sides = sides
        self.purpose = purpose
        self._faces = tuple(faces)

    @property
    def faces(self) -> tuple[int, ...]:
        return self._faces

    def count(self, *faces: int) -> int:
        """How many dice show one of these faces."""
        return sum(face in faces for face in self.faces)

    def at_least(self, face: int) -> int:
        return self.count(*range(face, self.sides + 1))

    def at_most(self, face: int) -> int:
        return self.count(*range(1, face + 1))

    def highest(self) -> int:
        return next(face for face in range(self.sides, 0, -1) if self.count(face))

    def lowest(self) -> int:
        return next(face for face in range(1, self.sides + 1) if self.count(face))


class Play(NamedTuple):
    """The result of a play: an `outcome`, or else the next throw that the rule will `need`."""

    outcome: Outcome | None
    need: Need | None
    throws: tuple[Throw, ...]
    next_purpose: str = ""


def check_faces(faces: object, count: int, sides: int, where: str) -> None:
    if not isinstance(faces, list | tuple):
        raise InputError(f"{where} must be a list of faces, such as [4, 6].", field="throws")
    if len(faces) != count:
        raise InputError(f"{where} needs {count}d{sides}, but has {len(faces)}.", field="throws")
    for index, face in enumerate(faces, 1):
        if type(face) is not int or not 1 <= face <= sides:
            cause = f"a d{sides} shows a whole number from 1 to {sides}"
            raise InputError(f"{where}, face {index} is impossible: {cause}.", field="throws")
