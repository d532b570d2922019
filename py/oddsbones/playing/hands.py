"""Dice that have fallen, and what a rule has asked of them."""

from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple, Protocol, TypeAlias

from oddsbones.dice import Throw
from oddsbones.dice.questions import Die, Question, answer, picked
from oddsbones.playing.choices import ChoiceKey

# Which of a play's throws a die came from, and its position in that. Both count from 0.
Origin: TypeAlias = tuple[int, int]


class Asked(NamedTuple):
    """A question and its answer. `dice` are the positions, from 0, of those that make it up.

    For a line of notation the question is "line", and the answer is the total of the whole line.
    A question of joined throws, or of the cards of a deal, has the answer for all of them.
    """

    question: str
    arguments: tuple[Any, ...]
    answer: Any
    dice: tuple[int, ...]


class Rerolling(Protocol):
    def may_reroll(self, hands: Sequence["Hand"], most: int | None) -> list["Hand"]: ...

    def reroll(
        self, hands: Sequence["Hand"], faces: Question | None, most: int | None
    ) -> list["Hand"]: ...


REROLLING: ContextVar[Rerolling] = ContextVar("rerolling")
"""The player of the rule that is running as plain Python."""


class Hand(Throw):
    """A throw and its questions. `faces` are the die's sides from 1, and `shown` what they show.

    `after` is the last `may` that was accepted before it was first thrown. `places` has each die's
    position among all the dice of the roll, and is filled in by the referee.
    """

    def __init__(self, die: Die, name: str, faces: Sequence[int] = ()) -> None:
        super().__init__(die.sides, name, faces)
        self.die = die
        self.name = name
        self.shown: tuple[Any, ...] = (
            self.faces if die.plain else tuple([die.faces[face - 1] for face in faces])
        )
        self.after: ChoiceKey | None = None
        self.origins: Sequence[Origin] = ()
        self.places: Sequence[int] = ()
        self.answers: dict[Question, Any] = {}
        self.by_rule = 0
        self.line: Asked | None = None
        # Each joined throw that includes it, and the position of its first die in that.
        self.joints: list[tuple[JoinedHands, int]] = []

    def settle(self) -> None:
        """Mark the end of the rule's questions.

        Later ones, from a game's wording, are not listed.
        """
        self.by_rule = len(self.answers)

    @property
    def is_read(self) -> bool:
        return bool(self.answers or self.joints or self.line)

    @property
    def asked_alone(self) -> tuple[Asked, ...]:
        return (self.line,) if self.line else _asked(self.answers, self.shown)[: self.by_rule]

    @property
    def asked(self) -> tuple[Asked, ...]:
        """Each question once, in the order first asked. Those asked of a joined throw come last."""
        size = len(self.shown)
        shared = [
            asked._replace(dice=tuple(at - start for at in asked.dice if 0 <= at - start < size))
            for joint, start in self.joints
            for asked in joint.asked
        ]
        return (*self.asked_alone, *shared)

    @property
    def told(self) -> Iterator[tuple[str, tuple[Any, ...], Sequence[Asked]]]:
        """What a verdict's reason lists: a name, the faces shown, and their questions.

        The questions of a joined throw are listed once, with its last part.
        """
        if self.asked_alone or not self.joints:
            yield self.name, self.shown, self.asked_alone
        for joint, start in self.joints:
            if start + len(self.shown) == len(joint.shown):
                yield (
                    self.name if joint.names == {self.name} else "together",
                    joint.shown,
                    joint.asked,
                )

    def answer(self, question: Question) -> Any:
        if question not in self.answers:
            self.answers[question] = answer(question, self.shown)
        return self.answers[question]

    def _ask(self, name: str, *arguments: int | str) -> int:
        found: int = self.answer(Question(name, arguments))
        return found

    def total(self) -> int:
        return self._ask("total")

    def count(self, *faces: int | str) -> int:
        return self._ask("count", *faces)

    def at_least(self, face: int) -> int:
        return self._ask("at_least", face)

    def at_most(self, face: int) -> int:
        return self._ask("at_most", face)

    def highest(self, n: int = 1) -> int:
        return self._ask("highest", n)

    def lowest(self, n: int = 1) -> int:
        return self._ask("lowest", n)

    def largest_set(self) -> int:
        return self._ask("largest_set")

    def longest_run(self) -> int:
        return self._ask("longest_run")

    def sorted(self) -> tuple[Any, ...]:
        found: tuple[Any, ...] = self.answer(Question("sorted"))
        return found

    def may_reroll(self, up_to: int | None = None) -> "Hand":
        return REROLLING.get().may_reroll([self], up_to)[0]

    def reroll(self, *faces: int | str, up_to: int | None = None) -> "Hand":
        return REROLLING.get().reroll([self], Question("count", faces) if faces else None, up_to)[0]


class JoinedHands:
    """Several throws that were asked questions as one."""

    def __init__(self, parts: Sequence[Hand]) -> None:
        self.names = {part.name for part in parts}
        self.shown = tuple([face for part in parts for face in part.shown])
        self.answers: dict[Question, Any] = {}
        self._told: tuple[Asked, ...] = ()
        start = 0
        for part in parts:
            part.joints.append((self, start))
            start += len(part.shown)

    @property
    def asked(self) -> tuple[Asked, ...]:
        if len(self._told) < len(self.answers):
            self._told = _asked(self.answers, self.shown)
        return self._told


def _asked(answers: dict[Question, Any], shown: Sequence[Any]) -> tuple[Asked, ...]:
    return tuple(
        Asked(*question, found, picked(question, shown)) for question, found in answers.items()
    )


def die_of(sides: int | Sequence[Any]) -> Die:
    return Die(range(1, sides + 1) if isinstance(sides, int) else tuple(sides))
