"""A checked rule, which can be played and asked for its odds."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from oddsbones.dice import Odds, Outcome
from oddsbones.dice.budget import Budget
from oddsbones.errors import InputError
from oddsbones.pace import Progress
from oddsbones.playing import Answer, Chooser, Dealer, Run
from oddsbones.rules.following import RulePlay, Supply, followed
from oddsbones.rules.goals import Payoff
from oddsbones.rules.outcomes import IMPLIED, is_worded, likely_names, result, returned_words
from oddsbones.rules.playing import GuardedPlay
from oddsbones.rules.program import Program
from oddsbones.rules.settings import RuleSetting, chosen, label_of
from oddsbones.rules.tones import guessed_tone, worded_tone
from oddsbones.rules.values import MisuseError
from oddsbones.tones import PASSING, TONES, Tone

if TYPE_CHECKING:
    from oddsbones.rules.choices.solving import Solver
    from oddsbones.rules.odds.engine import OddsEngine

Settings: TypeAlias = Mapping[str, object]


class Rule:
    """Keep the object while its source is unchanged: later calls reuse what the first compiled."""

    def __init__(self, source: str) -> None:
        self._program = Program(source)
        self.source = source
        self.name = self._program.node.name
        self.settings: tuple[RuleSetting, ...] = self._program.settings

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

    @property
    def assumed_to_pass(self) -> list[str]:
        """The names that neither OUTCOMES nor their own words give a tone."""
        return [] if self._program.listed else [n for n in self.outcomes if not worded_tone(n)]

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

    @property
    def has_choices(self) -> bool:
        return self._program.has_choices

    def payoff(self, outcome: Outcome) -> int | Fraction:
        """The value whose mean the best play maximises.

        For a GOAL of "low" it is minus the degree.
        """
        return self._program.goal.payoff(outcome, self.passes(outcome))

    @property
    def aim(self) -> Literal["pass", "high", "low", "worth"]:
        """What the best play maximises or minimises."""
        goal = self._program.goal
        if goal.payoffs:
            return "worth"
        return (
            "low" if goal.sign < 0 else "high" if goal.sign or "total" in self.outcomes else "pass"
        )

    def odds(self, /, **settings: object) -> dict[Outcome, Fraction]:
        """The exact chance of each `(name, degree)` that the rule can end in, at its best play."""
        return self._chances(settings, best=True)

    def odds_declined(self, /, **settings: object) -> dict[Outcome, Fraction]:
        """As `odds`, with every choice left at its first option."""
        return self._chances(settings, best=False)

    def _chances(self, settings: Settings, best: bool) -> dict[Outcome, Fraction]:
        odds = self._weighed(settings, (), (), budget := Budget(), best)
        return self._engine.fractions(odds, budget)

    def play(self, throws: Sequence[Sequence[int]] = (), /, **settings: Any) -> RulePlay:
        """Judge the faces that fell, and the `answers=` that were given.

        If either runs out, `.need` is the next `(count, sides)`, or `.choice` the next choice.
        """
        names = {setting.name for setting in self.settings}
        throws = throws if "throws" in names else settings.pop("throws", throws)
        answers = () if "answers" in names else settings.pop("answers", ())
        result = self.follow(settings, throws, answers=answers)
        end = "the rule waits for an answer" if result.choice else "the rule had ended"
        if len(result.throws) < len(throws):
            cause = f"throw {len(result.throws) + 1} is left over: {end}"
            raise InputError(f"throws: {cause}.", field="throws")
        if result.outcome and result.answered < len(answers):
            cause = f"answer {result.answered + 1} is left over: {end}"
            raise InputError(f"answers: {cause}.", field="answers")
        return result

    def follow(
        self,
        settings: Settings,
        throws: Sequence[Sequence[int]] = (),
        supply: Supply | None = None,
        progress: Progress | None = None,
        answers: Sequence[Answer] = (),
    ) -> RulePlay:
        """Play on `throws`, and then on what `supply` gives. Throws left over go unread."""
        _check_lists(throws, answers)
        return followed(partial(self.run, settings, progress=progress), throws, supply, answers)

    def run(
        self, settings: Settings, deal: Dealer, choose: Chooser, progress: Progress | None = None
    ) -> Run:
        values = chosen(self.settings, settings)
        return GuardedPlay(deal, choose, Budget(progress)).run(self._program, values)

    def weigh(
        self,
        settings: Settings,
        throws: Sequence[Sequence[int | None]] = (),
        progress: Progress | None = None,
        answers: Sequence[Answer] = (),
        *,
        best: bool = True,
    ) -> Odds:
        """The odds once `throws` have fallen, where a face of None is a die still to fall.

        Choices past the `answers` get the `best` play, or else their first option. `progress` may
        raise to stop the work.
        """
        _check_lists(throws, answers)
        return self._weighed(settings, throws, answers, Budget(progress), best)

    def _weighed(
        self,
        settings: Settings,
        throws: Sequence[Sequence[int | None]],
        answers: Sequence[Answer],
        budget: Budget,
        best: bool,
    ) -> Odds:
        values = chosen(self.settings, settings)
        if not (self._program.has_choices or self._program.has_rerolls):
            return self._engine.weigh(values, throws, budget)
        return self._solver.odds(values, throws, answers, self.payoff if best else None, budget)

    def advise(
        self,
        settings: Settings,
        throws: Sequence[Sequence[int]] = (),
        answers: Sequence[Answer] = (),
        progress: Progress | None = None,
        *,
        payoff: Payoff | None = None,
        best: bool = True,
    ) -> list[tuple[Answer, Fraction]]:
        """Each option of the choice that waits, with the mean `payoff` that it leads to.

        Picks of dice that the rule cannot tell apart are listed once. With no choice it is empty.
        """
        _check_lists(throws, answers)
        values, budget = chosen(self.settings, settings), Budget(progress)
        return self._solver.advice(values, throws, answers, payoff or self.payoff, budget, best)

    @cached_property
    def _engine(self) -> "OddsEngine":
        from oddsbones.rules.odds.engine import OddsEngine  # Not needed to start, or to roll.

        return OddsEngine(self._program)

    @cached_property
    def _solver(self) -> "Solver":
        from oddsbones.rules.choices.solving import Solver  # Most rules have no choices.

        return Solver(self._program, self._engine)


def _check_lists(throws: object, answers: object) -> None:
    if not isinstance(answers, list | tuple):
        raise InputError("answers: must be a list, such as [True, [0, 2]].", field="answers")
    if not isinstance(throws, list | tuple):
        raise InputError("throws: must be a list of throws, such as [[4, 6]].", field="throws")


def rule(source: str) -> Rule:
    """Check a rule, or raise `InputError` with the line, the place and what to write instead."""
    return Rule(source)
