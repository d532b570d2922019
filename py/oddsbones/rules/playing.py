"""Play a rule on the faces that fell, noting what it asks of them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from oddsbones.dice import Need, Play, Throw
from oddsbones.dice.budget import Budget, CallbackError
from oddsbones.dice.questions import Die, Question, answer, picked
from oddsbones.dice.throws import check_faces
from oddsbones.rules.asking import checked_count, checked_die
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.outcomes import outcome_of
from oddsbones.rules.program import Program
from oddsbones.rules.settings import Value
from oddsbones.rules.values import Dice, Guards, MisuseError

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

    @property
    def asked(self) -> tuple[Asked, ...]:
        """Each question once, in the order first asked."""
        if self.line:
            return (self.line,)
        return tuple(Asked(*q, found, picked(q, self.shown)) for q, found in self.answers.items())


class _Fallen(Dice):
    """`number` is how many throws had been used, with this one."""

    __slots__ = ("die", "number", "table", "thrown")

    def __init__(self, thrown: Thrown, table: "_Table") -> None:
        self.die, self.thrown, self.table = thrown.die, thrown, table
        self.number = len(table.used) if thrown.faces else 0

    def answer(self, question: Question) -> Any:
        answers, shown, table = self.thrown.answers, self.thrown.shown, self.table
        if question not in answers:
            table.guards.step(
                20 + len(shown) + (self.die.symbolic and len("".join({*shown})) // 20)
            )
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
        thrown = self.throw(checked_count(count), checked_die(sides, self.guards), name)
        return _Fallen(thrown, self)

    def line(self, text: Any, name: Any) -> int:
        from oddsbones.rules.lines import checked_line, rolled

        self.guards.step(LINE_STEPS)
        first = len(self.used)
        result = rolled(checked_line(text), lambda n, die: self.throw(n, die, name).faces, None)
        dice = (die for group in result.groups for die in group.dice)
        unused = {die.index for die in dice if "dropped" in die.marks or "rerolled" in die.marks}
        start = 0
        for thrown in self.used[first:]:
            kept = tuple(at for at in range(len(thrown.faces)) if start + at not in unused)
            thrown.line = Asked("line", (text,), result.total, kept)
            start += len(thrown.faces)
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
