"""A line of notation, as the parser understood it."""

from typing import NamedTuple, TypeAlias

from oddsbones.errors import InputError
from oddsbones.notation.reading import read_command, read_roll
from oddsbones.notation.tree import Comparison, Dice, Node

Place: TypeAlias = tuple[int, int]
Test: TypeAlias = Comparison


class Numeral(NamedTuple):
    """A typed number. A minus sign is part of it only where it cannot be an operator."""

    place: Place
    value: int
    role: str


class Term(NamedTuple):
    """A dice term with its plain spelling and its [label]."""

    dice: Dice
    text: str
    label: str


class Line(NamedTuple):
    """`terms` are in the order of the tree's leaves. Places and `end` index `text`."""

    text: str
    end: int
    label: str
    tree: Node
    test: Test | None
    command: tuple[str, dict[str, int]] | None
    terms: tuple[Term, ...]
    numbers: tuple[Numeral, ...]
    hints: tuple[str, ...]

    @property
    def reading(self) -> str:
        """The line in plain words."""
        return read_command(*self.command) if self.command else read_roll(self.tree, self.test)

    @property
    def dice(self) -> tuple[tuple[int, range], ...]:
        """The count and faces of each dice term, as first thrown."""
        return tuple((term.dice.number, term.dice.faces) for term in self.terms)

    def require_total(self) -> None:
        """Refuse a command, which opens a game's check and has no total of its own."""
        if self.command:
            check, settings = self.command
            listed = ", ".join(f"{name}={value}" for name, value in settings.items())
            raise InputError(
                f"This is a Nechronica command: use the check {check} with {listed}.",
                place=(0, self.end),
            )
