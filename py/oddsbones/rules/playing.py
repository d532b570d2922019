"""Play a rule on the faces that fell, noting what it asks of them."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from oddsbones.dice import Need, Play, Throw
from oddsbones.dice.budget import Budget, CallbackError
from oddsbones.dice.questions import Die, Question, answer, picked
from oddsbones.dice.throws import check_faces
from oddsbones.rules.asking import check_enough_cards, checked_count, checked_die
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.guards import Guards
from oddsbones.rules.outcomes import outcome_of
from oddsbones.rules.program import Program
from oddsbones.rules.settings import Value
from oddsbones.rules.values import Deck, Dice, MisuseError

THROW_STEPS = 50
LINE_STEPS = 500


class Wanted(Need):
    """A throw that the rule needs. As a tuple it is `(count, sides)`.

    `unread` is how many of the latest throws the rule has asked nothing so far.
    """

    die: Die
    name: str
    unread: int


# Gives the faces of a throw, each as its position from 1, or None to stop there.
Supply: TypeAlias = Callable[[Wanted], Sequence[int] | None]


class Asked(NamedTuple):
    """A question and its answer. `dice` are the positions, from 0, of those that make it up.

    For a line of notation the question is "line", and the answer is the total of the whole line.
    A question of joined throws, or of the cards of a deal, has the answer for all of them.
    """

    question: str
    arguments: tuple[Any, ...]
    answer: Any
    dice: tuple[int, ...]


class Thrown(Throw):
    """A throw that the rule used. `faces` are positions from 1, and `shown` is what they show."""

    def __init__(self, die: Die, name: str, faces: Sequence[int]) -> None:
        super().__init__(die.sides, name, faces)
        self.die = die
        self.name = name
        self.shown: tuple[Any, ...] = tuple([die.faces[face - 1] for face in faces])
        self.answers: dict[Question, Any] = {}
        self.line: Asked | None = None
        # What it was a part of when questions were asked, and where its dice start in that.
        self.joints: list[tuple[Joint, int]] = []

    @property
    def asked_alone(self) -> tuple[Asked, ...]:
        return (self.line,) if self.line else _asked(self.answers, self.shown)

    @property
    def asked(self) -> tuple[Asked, ...]:
        """Each question once, in the order first asked. Those that it shared come last."""
        size = len(self.shown)
        shared = [
            asked._replace(dice=tuple(at for at in range(size) if start + at in dice))
            for joint, start in self.joints
            for asked, dice in joint.asked
        ]
        return (*self.asked_alone, *shared)


class Joint:
    """Several throws that were asked questions as one."""

    def __init__(self, parts: Sequence[Thrown]) -> None:
        self.parts = parts
        self.shown = tuple([face for part in parts for face in part.shown])
        self.answers: dict[Question, Any] = {}
        start = 0
        for part in parts:
            part.joints.append((self, start))
            start += len(part.shown)

    @cached_property
    def asked(self) -> list[tuple[Asked, set[int]]]:
        return [(asked, set(asked.dice)) for asked in _asked(self.answers, self.shown)]


def _asked(answers: dict[Question, Any], shown: Sequence[Any]) -> tuple[Asked, ...]:
    return tuple(
        Asked(*question, found, picked(question, shown)) for question, found in answers.items()
    )


class _Fallen(Dice):
    """One throw or several. `number` is how many throws had been used, with the last of these."""

    __slots__ = ("die", "number", "parts", "size", "table", "whole")

    def __init__(self, table: "_Table", die: Die, parts: Sequence[Thrown], number: int) -> None:
        self.table, self.die, self.number = table, die, number
        self.parts = [part for part in parts if part.faces]
        self.size = sum([len(part.faces) for part in parts])
        self.whole: Thrown | Joint | None = self.parts[0] if len(self.parts) == 1 else None

    def joined(self, other: "_Fallen") -> "_Fallen":
        number = max(self.number, other.number)
        return _Fallen(self.table, self.die, [*self.parts, *other.parts], number)

    def answer(self, question: Question) -> Any:
        self.whole = self.whole or Joint(self.parts)
        answers, shown, table = self.whole.answers, self.whole.shown, self.table
        if question not in answers:
            words = self.die.symbolic and len("".join({*shown})) // 20
            table.guards.step(20 + len(shown) + 10 * len(self.parts) + words)
            answers[question] = answer(question, shown)
            table.read = max(table.read, self.number)
        return answers[question]


class _OutOfThrowsError(Exception):
    def __init__(self, wanted: Wanted) -> None:
        self.wanted = wanted


class _Table:
    """Hands the rule its throws: first those that are known, then any that can be supplied."""

    def __init__(
        self, known: Sequence[Sequence[int]], supply: Supply | None, budget: Budget
    ) -> None:
        self.known = known
        self.supply = supply
        self.guards = Guards(budget)
        self.used: list[Thrown] = []
        # The number of the latest throw that has been asked a question.
        self.read = 0

    def roll(self, count: Any, sides: Any, name: Any) -> Dice:
        count, die = checked_count(count), checked_die(sides, self.guards)
        if type(sides) is Deck:
            check_enough_cards(count, sides)
        parts = (
            self.cards(count, die, name) if type(sides) is Deck else [self.throw(count, die, name)]
        )
        return _Fallen(self, die, parts, len(self.used) if count else 0)

    def cards(self, count: int, deck: Die, name: Any) -> list[Thrown]:
        """Each card is a throw of one die, whose faces are the cards that are left."""
        check_throw_name(name)
        drawn, left = [], deck
        for _ in range(count):
            self.guards.step(left.sides // 4)
            drawn.append(self.throw(1, left, name))
            cards: list[Any] = [*left.faces]
            del cards[drawn[-1].faces[0] - 1]
            left = Die(tuple(cards))
        return drawn

    def line(self, text: Any, name: Any) -> int:
        from oddsbones.notation.embedded import counted_dice, rolled
        from oddsbones.rules.lines import checked_line

        self.guards.step(LINE_STEPS)
        first = len(self.used)
        result = rolled(checked_line(text), lambda n, die: self.throw(n, die, name).faces, None)
        waves = self.used[first:]
        counted = counted_dice(result, [len(thrown.faces) for thrown in waves])
        for thrown, kept in zip(waves, counted, strict=True):
            thrown.line = Asked("line", (text,), result.total, kept)
        self.read = len(self.used)
        return result.total

    def throw(self, count: int, die: Die, name: Any) -> Thrown:
        check_throw_name(name)
        self.guards.step(THROW_STEPS + 2 * count)
        if not count:
            return Thrown(die, name, ())
        number = len(self.used)
        faces = self.known[number] if number < len(self.known) else self.fresh(count, die, name)
        check_faces(faces, count, die.sides, f"throws: throw {number + 1}")
        self.used.append(Thrown(die, name, faces))
        return self.used[-1]

    def fresh(self, count: int, die: Die, name: str) -> Sequence[int]:
        wanted = Wanted(count, die.sides)
        wanted.die, wanted.name, wanted.unread = die, name, len(self.used) - self.read
        self.guards.budget.check()
        try:
            faces = self.supply(wanted) if self.supply else None
        except Exception as error:
            raise CallbackError(error) from None
        if faces is None:
            raise _OutOfThrowsError(wanted)
        return faces


def check_throw_name(name: Any) -> None:
    if not isinstance(name, str):
        raise MisuseError('A throw\'s name is a text, as in roll(2, 10, "hunger").')


def follow(
    program: Program,
    values: Sequence[Value],
    known: Sequence[Sequence[int]],
    supply: Supply | None,
    budget: Budget,
) -> Play:
    table = _Table(known, supply, budget)
    try:
        names = program.namespace(table.guards)
        names["_roll"], names["_line"] = table.roll, table.line
        exec(program.playable, names)
        outcome = outcome_of(names[program.rule.name](*values))
        budget.check()
        return Play(outcome, None, tuple(table.used))
    except _OutOfThrowsError as stop:
        return Play(None, stop.wanted, tuple(table.used), stop.wanted.name)
    except FAULTS as error:
        raise program.explained(error, program.node) from None
