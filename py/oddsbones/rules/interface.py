"""A checked rule, to play and to weigh."""

import ast
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from oddsbones.dice import Odds, Outcome, Play
from oddsbones.dice.budget import Budget
from oddsbones.errors import InputError
from oddsbones.rules.outcomes import IMPLIED, is_worded, likely_names, result, returned_words
from oddsbones.rules.playing import Supply, follow
from oddsbones.rules.program import Program
from oddsbones.rules.settings import Setting, chosen, label_of
from oddsbones.rules.tones import PASSING, TONES, Tone, guessed_tone
from oddsbones.rules.values import MisuseError

if TYPE_CHECKING:
    from oddsbones.rules.odds.weighing import Scales

Settings: TypeAlias = Mapping[str, object]
Progress: TypeAlias = Callable[[float], object]


class Rule:
    """Keep one for as long as its source stands: later calls reuse what the first compiled."""

    def __init__(self, source: str) -> None:
        self._program = Program(source)
        self.source = source
        self.name = self._program.node.name
        self.settings: tuple[Setting, ...] = self._program.settings

    def __repr__(self) -> str:
        return f"<Rule {self.name}({', '.join(setting.name for setting in self.settings)})>"

    @cached_property
    def _docstring(self) -> list[str]:
        text = ast.get_docstring(self._program.node, clean=False) or ""
        return [
            line.strip() for line in text.encode(errors="replace").decode().strip().splitlines()
        ]

    @property
    def title(self) -> str:
        """The first line of the docstring, or else the function's name."""
        return self._docstring[0] if self._docstring else label_of(self.name)

    @property
    def description(self) -> str:
        """The rest of the docstring."""
        return " ".join(filter(None, self._docstring[1:]))

    def constant(self, name: str) -> object:
        """The value of a name that is set outside any def, or None."""
        return self._program.constants.get(f"c_{name}")

    @cached_property
    def outcomes(self) -> Mapping[str, Tone]:
        """Each name with its tone, from worst to best. Without OUTCOMES, both are a guess."""
        program = self._program
        if program.listed:
            return program.listed
        names = likely_names(program.rule, program.constants)
        return {n: self.tone(n) for n in sorted(names, key=lambda n: TONES.index(self.tone(n)))}

    def guessed(self, given: Iterable[str] = ()) -> list[str]:
        """Its names from worst to best, with any others that it has `given`, if tones are guessed.

        Nothing is guessed about a rule that has OUTCOMES, or gives only True, False and numbers.
        """
        names = [n for n in {**self.outcomes, **dict.fromkeys(given)} if is_worded(n)]
        if self._program.listed or {*names} <= {*IMPLIED}:
            return []
        return sorted(names, key=lambda name: TONES.index(self.tone(name)))

    @cached_property
    def doubts(self) -> list[str]:
        """The lines that run, but may not mean what they would in Python."""
        if "+=" not in self.source:
            return []
        from oddsbones.rules.preparing import unlike_python

        return [*unlike_python(self._program.source, self._program.definitions)]

    def require_listed(self) -> None:
        """Refuse a `return` of a word that OUTCOMES lacks, even if no dice would lead to it."""
        program = self._program
        for node, name in returned_words(program.rule.body):
            try:
                result(program.listed, name)
            except MisuseError as error:
                raise program.explained(error, node) from None

    def tone(self, name: str) -> Tone:
        """The tone of any name that the rule gives, whether or not `outcomes` has it."""
        return self._program.listed.get(name) or guessed_tone(name)

    def passes(self, outcome: Outcome) -> bool:
        return self.tone(outcome.name) in PASSING

    def odds(self, /, **settings: object) -> dict[Outcome, Fraction]:
        """The exact chance of each `(name, degree)` that the rule can end in."""
        return self._scales.chances(chosen(self.settings, settings))

    def play(self, throws: Sequence[Sequence[int]] = (), /, **settings: Any) -> Play:
        """Judge the faces that fell. If they run out, `.need` is the next `(count, sides)`."""
        if all(setting.name != "throws" for setting in self.settings):
            throws = settings.pop("throws", throws)
        result = self.follow(settings, throws)
        if len(result.throws) < len(throws):
            cause = f"throw {len(result.throws) + 1} is left over: the rule had ended"
            raise InputError(f"throws: {cause}.", field="throws")
        return result

    def follow(
        self,
        settings: Settings,
        throws: Sequence[Sequence[int]] = (),
        supply: Supply | None = None,
        progress: Progress | None = None,
    ) -> Play:
        """Play on `throws`, and then on what `supply` gives. Throws left over go unread.

        In the result, each throw is a `Thrown` and the need is a `Wanted`.
        """
        _check_throws(throws)
        return follow(
            self._program, chosen(self.settings, settings), throws, supply, Budget(progress)
        )

    def weigh(
        self,
        settings: Settings,
        throws: Sequence[Sequence[int | None]] = (),
        progress: Progress | None = None,
    ) -> Odds:
        """The odds once `throws` have fallen, where a face of None is a die still to fall.

        `progress` may raise to stop the work.
        """
        _check_throws(throws)
        return self._scales.weigh(chosen(self.settings, settings), throws, Budget(progress))

    @cached_property
    def _scales(self) -> "Scales":
        from oddsbones.rules.odds.weighing import Scales  # Not needed to start, or to roll.

        return Scales(self._program)


def _check_throws(throws: object) -> None:
    if not isinstance(throws, list | tuple):
        raise InputError("throws: must be a list of throws, such as [[4, 6]].", field="throws")


def rule(source: str) -> Rule:
    """Check a rule, or raise `InputError` with the line, the place and what to write instead."""
    return Rule(source)
