"""A check's rule: a function of a game's rule.py, or the text of a house rule."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Protocol

from oddsbones.dice import Odds
from oddsbones.dice.throws import Known
from oddsbones.game.language import run_function
from oddsbones.game.plays import Plays
from oddsbones.game.terms import Terms, parameters_of
from oddsbones.game.verdicts import Verdict
from oddsbones.pace import Allowance, SlowError
from oddsbones.playing import Answer, Chooser, Dealer, Run
from oddsbones.settings import Setting, Value

if TYPE_CHECKING:
    from oddsbones import rules

MOST_ODDS_KEPT = 64


class CheckRule(Protocol):
    @property
    def source(self) -> str:
        """As `oddsbones.rule` takes it, or "" for a rule that is not in the language."""

    @property
    def checked(self) -> "rules.Rule | None":
        """That source, checked."""

    def run(self, terms: Terms, deal: Dealer, choose: Chooser) -> Run: ...

    def weigh(self, terms: Terms, known: Known, answers: Sequence[Answer] = ()) -> Odds: ...


def arguments_of(checked: "rules.Rule", terms: Terms) -> Mapping[str, Value]:
    names = (setting.name for setting in checked.settings if setting.name in terms.settings)
    return {name: "" if terms.settings[name] is None else terms.settings[name] for name in names}


class WrittenRule:
    """A text that the rule language has checked."""

    def __init__(self, checked: "rules.Rule") -> None:
        self.checked = checked
        self.source = checked.source
        self.names = [setting.name for setting in checked.settings]
        self.weighed: dict[tuple[Value, ...], Odds | None] = {}
        self.plays = Plays(checked)

    def run(self, terms: Terms, deal: Dealer, choose: Chooser) -> Run:
        allowance = terms.progress if isinstance(terms.progress, Allowance) else None
        return self.plays.run(arguments_of(self.checked, terms), deal, choose, allowance)

    def weigh(self, terms: Terms, known: Known, answers: Sequence[Answer] = ()) -> Odds:
        arguments, progress, best = arguments_of(self.checked, terms), terms.progress, terms.best
        if known or answers:
            return self.checked.weigh(arguments, known, progress, answers, best=best)
        # A preview, its roll and each offer to reroll all ask for the same odds. So they have an
        # allowance of their own, and its results are cached apart from the unlimited ones.
        limited = isinstance(progress, Allowance)
        key = limited, best, *map(arguments.get, self.names)
        if key not in self.weighed:
            if len(self.weighed) >= MOST_ODDS_KEPT:
                self.weighed.clear()
            try:
                meter = Allowance() if limited else progress
                odds = self.checked.weigh(arguments, (), meter, best=best)
            except SlowError:
                if not limited:
                    raise
                odds = None
            self.weighed[key] = odds
        if (odds := self.weighed[key]) is None:
            raise SlowError
        return odds


class GameRule:
    """Played as plain Python, so that a first roll need not wait for the rule language to load.

    A parameter that is no setting of the check keeps its default, until an offer changes it.
    Odds with every choice declined come from its text without them, which is weighed faster.
    """

    def __init__(
        self,
        function: Callable[..., object],
        settings: Mapping[str, Setting[Any]],
        verdicts: Mapping[str, Verdict],
        allowances: Mapping[str, int],
    ) -> None:
        self.function = function
        self.declared = settings, verdicts, allowances
        self.names = parameters_of(function)

    @cached_property
    def source(self) -> str:
        from oddsbones.game.source import source_of

        return source_of(self.function, *self.declared)

    @cached_property
    def written(self) -> WrittenRule:
        from oddsbones.rules import rule

        return WrittenRule(rule(self.source))

    @property
    def checked(self) -> "rules.Rule":
        return self.written.checked

    @cached_property
    def declined(self) -> WrittenRule:
        from oddsbones.game.source import source_of
        from oddsbones.rules import rule

        return WrittenRule(rule(source_of(self.function, *self.declared, choices=False)))

    def run(self, terms: Terms, deal: Dealer, choose: Chooser) -> Run:
        given = {name: terms.settings[name] for name in self.names if name in terms.settings}
        return run_function(partial(self.function, **given), deal, choose)

    def weigh(self, terms: Terms, known: Known, answers: Sequence[Answer] = ()) -> Odds:
        return (self.written if answers or terms.best else self.declined).weigh(
            terms, known, answers
        )
