"""Roll a line with dice that the caller supplies, keeping and marking every die."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from math import floor
from typing import NamedTuple, TypeAlias

from oddsbones.errors import InputError
from oddsbones.notation.parsed import LabelledTerm, ParsedLine
from oddsbones.notation.single_die import at_size
from oddsbones.notation.tree import (
    FUNCTIONS,
    OPERATORS,
    Apply,
    Braces,
    Chain,
    DiceTerm,
    Explode,
    Faces,
    Keep,
    Node,
    Rational,
    SizedTerm,
    SuccessCount,
    branches,
    fold,
    kept_ranks,
    thrown_as,
)

Throw: TypeAlias = Callable[[int, range], Sequence[int]]
CustomThrow: TypeAlias = Callable[[int, tuple[int, ...]], Sequence[int]]


@dataclass(slots=True)
class RolledDie:
    """A physical die. `index` is its position among all the faces thrown for the line."""

    face: int
    value: int
    index: int
    marks: tuple[str, ...] = ()


class RolledGroup(NamedTuple):
    """The dice of one term. A reroll or an extra die follows the die that caused it.

    If the dice have `custom` faces, they show those, and `faces` are the positions among them.
    """

    text: str
    label: str
    faces: range
    dice: tuple[RolledDie, ...]
    custom: tuple[int, ...] = ()


class _RolledFields(NamedTuple):
    total: int
    passed: bool | None
    groups: tuple[RolledGroup, ...]


class Rolled(_RolledFields):
    """It unpacks as its three fields. `against` is the other side's total in an opposed test.

    A repeated line has the total and verdict of its first roll, and the groups of them all.
    """

    against: int | None = None
    repeats: tuple["Rolled", ...] = ()

    @property
    def rolls(self) -> tuple["Rolled", ...]:
        return self.repeats or (self,)

    @property
    def totals(self) -> list[int]:
        return [rolled.total for rolled in self.rolls]


def roll_line(
    line: ParsedLine, throw: Throw, depth: int | None = None, custom: CustomThrow | None = None
) -> Rolled:
    """Call `throw` once for each batch of dice. `depth` limits the extra rolls of one die.

    Dice with custom faces come from `custom` or else from `throw`, as positions counted from 1.
    """
    line.require_total()
    table = _Roller(throw, cycle(line.terms), depth, custom)
    rolls = tuple(table.roll(line) for _ in range(line.repeats))
    if len(rolls) == 1:
        return rolls[0]
    whole = Rolled(rolls[0].total, rolls[0].passed, tuple(table.groups))
    whole.against, whole.repeats = rolls[0].against, rolls
    return whole


@dataclass(slots=True)
class _Piece:
    """A value that is kept or counted as one: a die, a compounded die or a total."""

    value: Rational
    dice: list[RolledDie]
    # The first die and every reroll or extra die that it caused, in the order shown.
    trail: list[RolledDie] = field(default_factory=list)

    def mark(self, mark: str) -> None:
        for die in self.dice:
            if mark not in die.marks:
                die.marks += (mark,)


@dataclass
class _Roller:
    throw: Throw
    terms: Iterator[LabelledTerm]
    depth: int | None
    custom: CustomThrow | None
    thrown: int = 0
    groups: list[RolledGroup] = field(default_factory=list)

    def roll(self, line: ParsedLine) -> Rolled:
        first = len(self.groups)
        total, *against = (floor(_sum(fold(side, branches, self.evaluate))) for side in line.sides)
        passed = line.test.passes(total - sum(against)) if line.test else None
        rolled = Rolled(total, passed, tuple(self.groups[first:]))
        rolled.against = against[0] if against else None
        return rolled

    def evaluate(self, node: Node, parts: list[list[_Piece]]) -> list[_Piece]:
        match node:
            case int():
                return [_Piece(node, [])]
            case DiceTerm():
                return self.roll_term(node, next(self.terms))
            case SizedTerm():
                sizes = (floor(_sum(part)) for part in parts)
                return self.roll_term(at_size(node, *sizes), next(self.terms))
            case Apply():
                return [_joined(FUNCTIONS[node.function](_sum(parts[0])), parts)]
            case Chain():
                total = _sum(parts[0])
                for operator, part in zip(node.operators, parts[1:], strict=True):
                    total = OPERATORS[operator](total, _sum(part))
                return [_joined(total, parts)]
            case Braces():
                if node.pooled:
                    pieces = [piece for part in parts for piece in part]
                else:
                    pieces = [_joined(_sum(part), [part]) for part in parts]
                for keep in node.keeps:
                    pieces = _kept(pieces, keep)
                return _counted(pieces, node.tally)

    def roll_term(self, dice: DiceTerm, term: LabelledTerm) -> list[_Piece]:
        trails: list[list[RolledDie]] = [[] for _ in range(dice.number)]
        pieces = self.settle(dice, trails)
        for step in dice.steps:
            if isinstance(step, Keep):
                pieces = _kept(pieces, step)
            else:
                pieces = self.explode(dice, pieces, step)
        shown = tuple(die for trail in trails for die in trail)
        custom = dice.faces if isinstance(dice.faces, tuple) else ()
        self.groups.append(RolledGroup(term.text, term.label, thrown_as(dice.faces), shown, custom))
        return _counted(pieces, dice.tally)

    def settle(self, dice: DiceTerm, trails: list[list[RolledDie]]) -> list[_Piece]:
        """Throw a die onto each trail, and apply its rerolls, minimum and maximum."""
        self.wave(dice.faces, trails)
        again = trails
        while dice.reroll and again:
            again = [trail for trail in again if dice.reroll.when.passes(trail[-1].face)]
            for trail in again:
                trail[-1].marks += ("rerolled",)
            self.wave(dice.faces, again)
            if dice.reroll.once:
                break
        for die in (trail[-1] for trail in trails):
            die.value = dice.bound(die.face)
            if die.value != die.face:
                die.marks += ("bounded",)
        return [_Piece(trail[-1].value, [trail[-1]], trail) for trail in trails]

    def explode(self, dice: DiceTerm, pieces: list[_Piece], explosion: Explode) -> list[_Piece]:
        result, live, waves = list(pieces), pieces, 0
        while live and waves != self.depth and not (waves and explosion.once):
            live = [
                piece for piece in live if explosion.when.passes(dice.bound(piece.dice[-1].face))
            ]
            for piece in live:
                piece.dice[-1].marks += ("exploded",)
            extras = self.settle(dice, [piece.trail for piece in live])
            for extra in extras:
                extra.value -= explosion.penalty
                extra.dice[0].value -= explosion.penalty
            if explosion.compound:
                for piece, extra in zip(live, extras, strict=True):
                    piece.value += extra.value
                    piece.dice += extra.dice
            else:
                result += extras
                live = extras
            waves += 1
        return result

    def wave(self, faces: Faces, trails: list[list[RolledDie]]) -> None:
        if not trails:
            return
        possible: Faces
        if self.custom and isinstance(faces, tuple):
            possible, fallen = faces, self.custom(len(trails), faces)
        else:
            possible, fallen = thrown_as(faces), self.throw(len(trails), thrown_as(faces))
        if len(fallen) != len(trails):
            raise InputError(f"faces: expected {len(trails)}, got {len(fallen)}.", field="faces")
        for trail, face in zip(trails, fallen, strict=True):
            if type(face) is not int or face not in possible:
                cause = f"die {self.thrown + 1} must show {_in_words(possible)}"
                raise InputError(f"faces: {cause}.", field="faces")
            shown = face if possible is faces else faces[face - 1]
            trail.append(RolledDie(shown, shown, self.thrown))
            self.thrown += 1


def _in_words(faces: Faces) -> str:
    if isinstance(faces, range):
        return f"a whole number from {faces[0]} to {faces[-1]}"
    return f"one of {', '.join(map(str, dict.fromkeys(faces)))}"


def _sum(pieces: list[_Piece]) -> Rational:
    return sum(piece.value for piece in pieces)


def _joined(value: Rational, parts: list[list[_Piece]]) -> _Piece:
    return _Piece(value, [die for part in parts for piece in part for die in piece.dice])


def _kept(pieces: list[_Piece], keep: Keep) -> list[_Piece]:
    ranked = sorted(range(len(pieces)), key=lambda position: pieces[position].value)
    ranks = kept_ranks(len(pieces), [keep])
    for position in ranked[: ranks.start] + ranked[ranks.stop :]:
        pieces[position].mark("dropped")
    return [pieces[position] for position in sorted(ranked[ranks.start : ranks.stop])]


def _counted(pieces: list[_Piece], tally: SuccessCount | None) -> list[_Piece]:
    if tally:
        for piece in pieces:
            if tally.hit.passes(piece.value):
                piece.mark("counted")
            if tally.miss and tally.miss.passes(piece.value):
                piece.mark("subtracted")
            piece.value = tally.score(piece.value)
    return pieces
