"""A game's check, or a house rule, in the lab."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache

from oddsbones.dice import Outcome
from oddsbones.dice.distribution import Distribution
from oddsbones.errors import TooCostly
from oddsbones.game import Moment, Terms
from oddsbones.games import find_check
from oddsbones.lab.dials import with_dial_at
from oddsbones.lab.play import allowance_axes, holding, play_words, with_play
from oddsbones.lab.subject import MEAN, PASS, Axis, mean_figure
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Column, StudiedSetup
from oddsbones.protocol.rolls import Setup
from oddsbones.referee.check_odds import changed_rulings, spread_of
from oddsbones.settings import Choice, Number, Value, in_plain_words

MOST_DEGREE_OFFERED = 10


def measure_of(name: str) -> str:
    """An outcome's measure: its name, with a colon added if that could be read as another
    measure."""
    return f"{name}:" if name == PASS or ":" in name else name


class CheckSubject:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.check = check = terms.check
        self.study: Sequence[str] = check.screen.study
        self.totals: Distribution | None = None
        self.measure = MEAN if check.cost else PASS
        self.rulings: Sequence[str] = changed_rulings(terms)
        self.dials = {d.name: d._replace(settings=cache(d.settings)) for d in check.screen.dials}
        self.choices: dict[str, list[Value]] = {}
        axes = [Axis(*dial[:5]) for dial in check.screen.dials]
        for name, setting in check.declared.items():
            if name in check.screen.retired:
                continue
            if isinstance(setting, Number):
                ends = (setting.low, setting.high)
                axes.append(Axis(name, setting.label, *ends, setting.usual, (), setting.signed))
            elif isinstance(setting, Choice):
                self.choices[name] = list(setting.options)
                ends = (0, len(setting.options) - 1)
                axes.append(Axis(name, setting.label, *ends, ends, list(setting.options.values())))
        self.allowances = {axis.name: axis for axis in allowance_axes(terms)}
        self.axes: Mapping[str, Axis] = {axis.name: axis for axis in axes} | self.allowances
        # A game's own mean, such as its damage, is a formula that knows nothing of offers.
        self.dealt = None if terms.best else check.mean
        self.difficulty = check.screen.difficulty or next(iter(self.axes), "")

    def summary(self) -> str:
        return summary_of(self.terms)

    def mean_label(self) -> str:
        """Empty if the check gives no number to average."""
        if own := self.dealt or self.check.cost:
            return own.label
        graded = self.check.is_house and any(each.degree for each in self.terms.odds().weights)
        return "Mean degree" if graded else ""

    def measures(self) -> dict[str, str]:
        verdicts, outcomes = self.check.verdicts, sorted(self.terms.odds().weights)
        names = (*verdicts, *(outcome.name for outcome in outcomes))
        measures = {PASS: "Chance to pass"}
        if label := self.mean_label():
            measures[MEAN] = label
        measures |= {measure_of(name): verdicts[name].label for name in names}
        for name, degree in outcomes:
            if abs(degree) > MOST_DEGREE_OFFERED:
                continue
            if detail := self.check.words.detail(self.terms, Outcome(name, degree)):
                measures[f"{name}:{degree}"] = f"{verdicts[name].label}, {detail}"
        return measures

    def with_values(self, axis_values: Mapping[str, int]) -> Terms:
        held: dict[str, Value] = {}
        dials = []
        for name, value in axis_values.items():
            if name in self.dials:
                dials.append(self.dials[name])
            elif name not in self.allowances:
                held[name] = self.choices[name][value] if name in self.choices else value
        terms = self.terms if dials else self.terms.but(held)
        for dial in dials:
            terms = with_dial_at(terms, dial, axis_values[dial.name], held)
        if self.allowances:
            return holding(
                terms, {name: axis_values[name] for name in self.allowances if name in axis_values}
            )
        return terms

    def chance(self, axis_values: Mapping[str, int], measure: str = PASS) -> Fraction:
        terms = self.with_values(axis_values)
        if measure == PASS:
            return terms.chance()
        name, colon, degree = measure.rpartition(":")
        if colon and degree:
            return terms.chance_of(Outcome(name, int(degree)))
        return self.chance_of_name(terms, name if colon else measure)

    def chance_of_name(self, terms: Terms, name: str) -> Fraction:
        """Uses the check's closed form if this is its only passing, or only failing, verdict."""
        verdicts = self.check.verdicts
        passed = verdicts[name].passed
        if self.check.closed.chance and sum(v.passed == passed for v in verdicts.values()) == 1:
            return terms.chance() if passed else 1 - terms.chance()
        return terms.odds().chance(lambda outcome: outcome.name == name)

    def mean(self, axis_values: Mapping[str, int]) -> Fraction:
        """The mean of what the check deals (such as damage), or else of its cost, or else of its
        degree."""
        terms, cost = self.with_values(axis_values), self.check.cost
        if self.dealt:
            return self.dealt.of(terms)
        odds = terms.odds()
        amounts = (w * (cost.amount(o) if cost else o.degree) for o, w in odds.weights.items())
        return Fraction(sum(amounts), odds.total)

    def setup(self, axis_values: Mapping[str, int]) -> Setup:
        given = self.with_values(axis_values).settings
        settings = {name: value for name, value in given.items() if name not in self.allowances}
        setup: Setup = {"check": self.check.id, "settings": settings}
        return {**setup, "rule": self.check.source} if self.check.is_house else setup

    def column(self) -> Column:
        spread = spread_of(self.terms, self.terms.odds(), fractions=True)
        column: Column = {
            "summary": self.summary(),
            "notes": list(self.rulings),
            "chance": spread["chance"],
            "outcomes": spread["outcomes"],
        }
        if label := self.mean_label():
            with suppress(TooCostly):
                column["expected"] = {"label": label, **mean_figure(self.mean({}))}
        return column


def summary_of(terms: Terms) -> str:
    """The check's summary, with any line settings that it omits, such as an attack's damage."""
    check = terms.check
    summary = check.words.summary(Moment(terms))
    lines = {check.declared[name].label.lower(): str(terms.settings[name]) for name in check.lines}
    unsaid = (f"{label} {line}" for label, line in lines.items() if line not in summary)
    return ", ".join(filter(None, (summary, *unsaid, play_words(terms))))


def terms_of(setup: StudiedSetup, pace: Pace) -> Terms:
    check = find_check(setup["check"], setup.get("rule"))
    with in_plain_words():
        terms = with_play(check(setup["settings"]), setup.get("best"))
    return terms.watched(pace.progress) if check.is_house or terms.best else terms
