"""A game's check, or a house rule, in the lab."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from oddsbones.dice import Outcome
from oddsbones.dice.distribution import Distribution
from oddsbones.game import Moment, Terms
from oddsbones.games import find_check
from oddsbones.lab.dials import dialled
from oddsbones.lab.subject import PASS, Axis
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Column
from oddsbones.protocol.rolls import Setup
from oddsbones.referee.check_odds import changed_rulings, spread_of
from oddsbones.settings import Choice, Number, Value, in_plain_words

MOST_DEGREE_OFFERED = 10


def measure_of(name: str) -> str:
    """A house rule may call an outcome anything, so a colon ends a name that could be mistaken."""
    return f"{name}:" if name == PASS or ":" in name else name


class CheckSubject:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.check = check = terms.check
        self.study: Sequence[str] = check.screen.study
        self.totals: Distribution | None = None
        self.dials = {d.name: d._replace(settings=cache(d.settings)) for d in check.screen.dials}
        self.choices: dict[str, list[Value]] = {}
        axes = [Axis(*dial[:5]) for dial in check.screen.dials]
        for name, setting in check.declared.items():
            if isinstance(setting, Number):
                ends = (setting.low, setting.high)
                axes.append(Axis(name, setting.label, *ends, setting.usual, (), setting.signed))
            elif isinstance(setting, Choice):
                self.choices[name] = list(setting.options)
                ends = (0, len(setting.options) - 1)
                axes.append(Axis(name, setting.label, *ends, ends, list(setting.options.values())))
        self.axes: Mapping[str, Axis] = {axis.name: axis for axis in axes}
        self.difficulty = check.screen.difficulty or next(iter(self.axes), "")

    def summary(self) -> str:
        return summary_of(self.terms)

    def measures(self) -> dict[str, str]:
        verdicts, outcomes = self.check.verdicts, sorted(self.terms.odds().weights)
        names = (*verdicts, *(outcome.name for outcome in outcomes))
        measures = {PASS: "Chance to pass"} | {measure_of(n): verdicts[n].label for n in names}
        for name, degree in outcomes:
            if abs(degree) > MOST_DEGREE_OFFERED:
                continue
            if detail := self.check.words.detail(self.terms, Outcome(name, degree)):
                measures[f"{name}:{degree}"] = f"{verdicts[name].label}, {detail}"
        return measures

    def turned(self, turns: Mapping[str, int]) -> Terms:
        held: dict[str, Value] = {
            name: self.choices[name][value] if name in self.choices else value
            for name, value in turns.items()
            if name not in self.dials
        }
        dials = [self.dials[name] for name in turns if name in self.dials]
        terms = self.terms if dials else self.terms.but(held)
        for dial in dials:
            terms = dialled(terms, dial, turns[dial.name], held)
        return terms

    def chance(self, turns: Mapping[str, int], measure: str = PASS) -> Fraction:
        terms = self.turned(turns)
        if measure == PASS:
            return terms.chance()
        name, colon, degree = measure.rpartition(":")
        if colon and degree:
            return terms.chance_of(Outcome(name, int(degree)))
        return self.chance_of_name(terms, name if colon else measure)

    def chance_of_name(self, terms: Terms, name: str) -> Fraction:
        """The only way to pass, or to fail, can use the check's closed form."""
        verdicts = self.check.verdicts
        passed = verdicts[name].passed
        if self.check.closed.chance and sum(v.passed == passed for v in verdicts.values()) == 1:
            return terms.chance() if passed else 1 - terms.chance()
        return terms.odds().chance(lambda outcome: outcome.name == name)

    def setup(self, turns: Mapping[str, int]) -> Setup:
        setup: Setup = {"check": self.check.id, "settings": self.turned(turns).settings}
        return {**setup, "rule": self.check.source} if self.check.is_house else setup

    def column(self) -> Column:
        spread = spread_of(self.terms, self.terms.odds(), fractions=True)
        return {
            "summary": self.summary(),
            "notes": changed_rulings(self.terms),
            "chance": spread["chance"],
            "outcomes": spread["outcomes"],
        }


def summary_of(terms: Terms) -> str:
    return terms.check.words.summary(Moment(terms))


def terms_of(setup: Setup, pace: Pace) -> Terms:
    check = find_check(setup["check"], setup.get("rule"))
    with in_plain_words():
        terms = check(setup["settings"])
    return terms.watched(pace.progress) if check.is_house else terms
