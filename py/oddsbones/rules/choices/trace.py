"""Replay the known throws and answers, so that the odds can be worked out from where they end."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from oddsbones.dice.budget import Budget
from oddsbones.dice.questions import Die
from oddsbones.dice.throws import Known
from oddsbones.errors import TooCostly
from oddsbones.playing import Answer, Origin, Prompt, Wanted
from oddsbones.playing.choices import given_answers
from oddsbones.rules.playing import GuardedPlay, PlayedThrow
from oddsbones.rules.program import Program
from oddsbones.rules.settings import Value
from oddsbones.rules.values import Deck


class PartialThrow(NamedTuple):
    """The dice of a throw, in order, each with its face or with None if it is still to fall."""

    die: Die
    cards: bool
    dice: Sequence[tuple[Die, Any]]


class Trace(NamedTuple):
    """The value of each throw and choice so far, and the `choice` that waits, if one does.

    If that is a reroll, `thrown` has the dice to pick from.
    """

    values: list[Any]
    choice: Prompt | None
    thrown: PartialThrow | None


class _EndOfTraceError(Exception):
    """Stops the replay after a throw that has unknown faces."""


class _Tracer(GuardedPlay):
    """An unknown face is played as a 1, and the replay stops after the throw that holds it."""

    def __init__(self, known: Known, answers: Sequence[Answer], budget: Budget) -> None:
        super().__init__(self._known, given_answers(answers), budget)
        self.known = known
        self.unknown: set[Origin] = set()
        self.values: list[Any] = []
        self.offered: PartialThrow | None = None
        # How many throws came before a line or a deal that is not complete.
        self.began: int | None = None

    def _known(self, wanted: Wanted) -> Sequence[int] | None:
        number = len(self.player.throws)
        if number >= len(self.known) and not wanted.replaces:
            return None
        faces = self.known[number] if number < len(self.known) else [None] * wanted.dice
        if not isinstance(faces, list | tuple):
            return ()  # It is refused as a throw of the wrong size.
        self.unknown |= {(number, at) for at, face in enumerate(faces) if face is None}
        return [1 if face is None else face for face in faces]

    def _partial_throw(self, dice: PlayedThrow) -> PartialThrow:
        faces = [
            (part.die, None if origin in self.unknown else face)
            for part in dice.parts
            for origin, face in zip(part.origins, part.shown, strict=True)
        ]
        return PartialThrow(dice.die, dice.cards, faces)

    def _noted(self, step: Callable[..., Any], *arguments: Any, whole: bool = False) -> Any:
        """Run a step and record its value.

        A line or a deal must be known `whole`, or not at all.
        """
        self.began = len(self.player.throws) if whole else None
        value = step(*arguments)
        if not self.unknown:
            self.began = None
        self.values.append(self._partial_throw(value) if isinstance(value, PlayedThrow) else value)
        if self.unknown:
            raise _EndOfTraceError
        return value

    def roll(self, count: Any, sides: Any, name: Any) -> Any:
        return self._noted(super().roll, count, sides, name, whole=type(sides) is Deck)

    def line(self, text: Any, name: Any) -> Any:
        return self._noted(super().line, text, name, whole=True)

    def may(self, label: Any) -> Any:
        return self._noted(super().may, label)

    def choose(self, options: Any, title: Any) -> Any:
        return self._noted(super().choose, options, title)

    def may_reroll(self, throw: Any, most: Any) -> Any:
        self.offered = self._partial_throw(throw) if isinstance(throw, PlayedThrow) else None
        return self._noted(super().may_reroll, throw, most)

    def reroll(self, throw: Any, faces: Any, most: Any) -> Any:
        return self._noted(super().reroll, throw, faces, most)


def trace_of(
    program: Program,
    values: Sequence[Value],
    known: Known,
    answers: Sequence[Answer],
    budget: Budget,
) -> Trace:
    tracer = _Tracer(known, answers, budget)
    try:
        choice = tracer.run(program, values).choice
    except _EndOfTraceError:
        choice = None
    if tracer.began is not None and tracer.began < len(tracer.player.throws):
        cause = "they would begin in the middle of a line or a deal. Finish that first."
        raise TooCostly(cause, "The rule")
    return Trace(tracer.values, choice, tracer.offered if choice else None)
