"""Dice that have fallen, and a game's rule played on them as the plain Python that it is."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import cached_property
from typing import Any, NamedTuple, overload

from oddsbones.dice import Outcome, Throw
from oddsbones.dice.questions import Die, Question, answer, picked


class Asked(NamedTuple):
    """A question that the rule asked, its answer, and the positions of the dice that gave it."""

    question: str
    arguments: tuple[Any, ...]
    answer: Any
    dice: tuple[int, ...]


class Hand(Throw):
    """One throw of a rule. `faces` are positions from 1, and `shown` is what they show.

    `places` says where each die comes among all those thrown in the check, rerolls included.
    If it was asked questions together with other throws, `told` stands in for it in a reason.
    """

    def __init__(self, die: Die, name: str, faces: Sequence[int] = ()) -> None:
        super().__init__(die.sides, name, faces)
        self.die = die
        self.name = name
        self.shown: tuple[Any, ...] = (
            self.faces if die.plain else tuple([die.faces[face - 1] for face in faces])
        )
        self.places: Sequence[int] = ()
        self.questions: list[Question] = []
        self.by_rule = 0
        self.told: Sequence[Hand] | None = None

    def settle(self) -> None:
        """The rule has done asking. Whatever its words go on to ask does not count."""
        self.by_rule = len(self.questions)

    @cached_property
    def asked(self) -> Sequence[Asked]:
        return [
            Asked(*question, answer(question, self.shown), picked(question, self.shown))
            for question in dict.fromkeys(self.questions[: self.by_rule])
        ]

    def _ask(self, name: str, *arguments: int | str) -> int:
        self.questions.append(Question(name, arguments))
        found: int = answer(self.questions[-1], self.shown)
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
        self.questions.append(Question("sorted"))
        return tuple(sorted(self.shown))


class _Wanted(NamedTuple):
    dice: int
    die: Die
    name: str


class Wanted(_Wanted):
    """A throw that a rule asks for. It has asked nothing so far of the last `unread` throws."""

    unread = 0

    def after(self, unread: int) -> "Wanted":
        self.unread = unread
        return self


class Run(NamedTuple):
    """How far the dice took a rule: to an `outcome`, or to a throw that is still `wanted`."""

    hands: tuple[Hand, ...]
    outcome: Outcome | None
    wanted: Wanted | None


Dealer = Callable[[Wanted], Sequence[int] | None]
"""Gives the faces of a throw, or None to stop the rule there."""


class _StoppedError(Exception):
    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


_running: ContextVar[tuple[Dealer, list[Hand]]] = ContextVar("running")


def die_of(sides: int | Sequence[Any]) -> Die:
    return Die(range(1, sides + 1) if isinstance(sides, int) else tuple(sides))


@overload
def roll(count: str, /, name: str = "") -> int: ...


@overload
def roll(count: int, sides: int | Sequence[int] | Sequence[str], name: str = "") -> Hand: ...


def roll(count: int | str, sides: Any = "", name: str = "") -> Hand | int:  # type: ignore[misc]
    """The rule language's `roll`, for a game's rule.py. Of a line, it gives the total."""
    if isinstance(count, str):
        return _line(count, name or sides)
    return _throw(count, die_of(sides), name)


def _line(text: str, name: str) -> int:
    from oddsbones.notation.embedded import counted_dice, rolled, total_line

    hands = _running.get()[1]
    first = len(hands)
    result = rolled(total_line(text), lambda count, die: _throw(count, die, name).faces, None)
    counted = counted_dice(result, [len(hand.faces) for hand in hands[first:]])
    for hand, kept in zip(hands[first:], counted, strict=True):
        hand.questions.append(Question("line", (text,)))
        hand.asked = [Asked("line", (text,), result.total, kept)]
    return result.total


def most(text: str) -> int:
    """The greatest total of a line of notation."""
    from oddsbones.notation import embedded

    return embedded.most(text)


def doubled(text: str) -> str:
    """A line of notation with every die thrown twice, and its numbers once."""
    from oddsbones.notation import embedded

    return embedded.doubled(text)


def _throw(count: int, die: Die, name: str) -> Hand:
    deal, hands = _running.get()
    unread = next((back for back, hand in enumerate(reversed(hands)) if hand.questions), len(hands))
    wanted = Wanted(count, die, name).after(unread)
    faces = deal(wanted) if count else ()
    if faces is None:
        raise _StoppedError(wanted)
    hand = Hand(wanted.die, name, faces)
    if count:
        hands.append(hand)
    return hand


def outcome_of(result: str | tuple[str, int] | bool | int) -> Outcome:
    if isinstance(result, bool):
        return Outcome("success" if result else "failure")
    if isinstance(result, int):
        return Outcome("total", result)
    return Outcome(result) if isinstance(result, str) else Outcome(result[0], int(result[1]))


def run_function(function: Callable[[], Any], deal: Dealer) -> Run:
    hands: list[Hand] = []
    before = _running.set((deal, hands))
    try:
        outcome, wanted = outcome_of(function()), None
    except _StoppedError as stop:
        outcome, wanted = None, stop.wanted
    finally:
        _running.reset(before)
    for hand in hands:
        hand.settle()
    return Run(tuple(hands), outcome, wanted)
