"""Dice with any faces, the questions that a throw can be asked, and their answers."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

COUNTS = ("count", "at_least", "at_most")
# Each die adds its own score to the answer, whatever the other dice show.
SUMS = ("total", *COUNTS)
KEEPS = ("highest", "lowest")
QUESTIONS = (*SUMS, *KEEPS, "largest_set", "longest_run", "sorted")


class Die(NamedTuple):
    """What each face shows: numbers, or texts of symbols such as "hit hit" and ""."""

    faces: range | tuple[int, ...] | tuple[str, ...]

    @property
    def sides(self) -> int:
        return len(self.faces)

    @property
    def plain(self) -> bool:
        """Whether it is numbered from 1, so that each face shows its own position."""
        return isinstance(self.faces, range) and self.faces.start == 1

    @property
    def symbolic(self) -> bool:
        return isinstance(self.faces[0], str)


class Question(NamedTuple):
    name: str
    arguments: tuple[Any, ...] = ()


def scores(question: Question, shown: Sequence[Any]) -> Sequence[int]:
    """What each die adds to the answer of one of the `SUMS`."""
    name, arguments = question
    if name == "total":
        return shown
    if name == "at_least":
        return [int(face >= arguments[0]) for face in shown]
    if name == "at_most":
        return [int(face <= arguments[0]) for face in shown]
    wanted = set(arguments).__contains__
    if shown and isinstance(shown[0], str):
        by_face = {face: sum(map(wanted, face.split() or [""])) for face in set(shown)}
        return [by_face[face] for face in shown]
    return list(map(int, map(wanted, shown)))


def answer(question: Question, shown: Sequence[Any]) -> Any:
    """The answer for dice that show these faces."""
    name, arguments = question
    if name in SUMS:
        return sum(scores(question, shown))
    if name in KEEPS:
        return sum(sorted(shown, reverse=name == "highest")[: arguments[0]])
    if name == "largest_set":
        return max(Counter(shown).values(), default=0)
    if name == "longest_run":
        return len(_longest_run(shown))
    return tuple(sorted(shown))


def picked(question: Question, shown: Sequence[Any]) -> tuple[int, ...]:
    """The positions of the dice that make up the answer. Of equal dice, the first is taken."""
    name, arguments = question
    dice = range(len(shown))
    if name in COUNTS:
        return tuple(die for die, score in enumerate(scores(question, shown)) if score)
    if name in KEEPS:
        ranked = sorted(dice, key=shown.__getitem__, reverse=name == "highest")
        return tuple(sorted(ranked[: arguments[0]]))
    if name == "largest_set" and shown:
        _, face = max((times, face) for face, times in Counter(shown).items())
        return tuple(die for die in dice if shown[die] == face)
    if name == "longest_run":
        return tuple(sorted(map(shown.index, _longest_run(shown))))
    return tuple(dice)


def _longest_run(shown: Sequence[int]) -> list[int]:
    """The faces of the longest run. Of runs that are equally long, the highest."""
    ranked = enumerate(sorted(set(shown), reverse=True))
    runs = ([face for _, face in run] for _, run in groupby(ranked, sum))
    return max(runs, key=len, default=[])
