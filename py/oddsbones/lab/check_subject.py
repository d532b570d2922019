"""A game's check, or a house rule, in the lab."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from oddsbones.dice import Outcome
from oddsbones.game import Moment, Terms
from oddsbones.game.verdicts import TOTAL
from oddsbones.games import find_check
from oddsbones.lab.subject import PASS, Axis
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Column
from oddsbones.protocol.rolls import Setup
from oddsbones.referee.check_odds import changed_rulings, spread_of
from oddsbones.settings import Choice, Number, Value, in_plain_words
from oddsbones.words import numeral

MOST_DEGREE_OFFERED = 10
MOST_TOTALS_OFFERED = 40


class CheckSubject:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.check = check = terms.check
        self.study: Sequence[str] = check.screen.study
        self.difficulty = check.screen.difficulty
        self.dials = {dial.name: cache(dial.settings) for dial in check.screen.dials}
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

    def summary(self) -> str:
        return self.check.words.summary(Moment(self.terms))

    def measures(self) -> dict[str, str]:
        """A house rule's total is measured as so much or more."""
        verdicts, outcomes = self.check.verdicts, sorted(self.terms.odds().weights)
        names = (*verdicts, *(outcome.name for outcome in outcomes))
        measures = {PASS: "Chance to pass"} | {name: verdicts[name].label for name in names}
        totals = [each.degree for each in outcomes if each.name == TOTAL and self.check.is_house]
        for total in totals[:: len(totals) // MOST_TOTALS_OFFERED + 1]:
            measures[f"{TOTAL}:{total}"] = f"Total {numeral(total)} or more"
        for outcome in outcomes:
            detail = self.check.words.detail(self.terms, outcome)
            if detail and abs(outcome.degree) <= MOST_DEGREE_OFFERED:
                measures[f"{outcome.name}:{outcome.degree}"] = f"{measures[outcome.name]}, {detail}"
        return measures

    def turned(self, turns: Mapping[str, int]) -> Terms:
        changes: dict[str, Value] = {}
        for name, value in turns.items():
            if name in self.dials:
                # A setting that is itself being varied outranks what a dial would make it.
                changes = {**self.dials[name](value), **changes}
            else:
                changes[name] = self.choices[name][value] if name in self.choices else value
        return self.terms.but(changes)

    def chance(self, turns: Mapping[str, int], measure: str = PASS) -> Fraction:
        terms = self.turned(turns)
        if measure == PASS:
            return terms.chance()
        name, _, degree = measure.rpartition(":")
        if not degree.removeprefix("-").isdecimal() or not name:
            return self.chance_of_name(terms, measure)
        if name == TOTAL and self.check.is_house:
            return terms.odds().chance(lambda o: o.name == TOTAL and o.degree >= int(degree))
        return terms.chance_of(Outcome(name, int(degree)))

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


def check_subject(setup: Setup, pace: Pace) -> CheckSubject:
    check = find_check(setup["check"], setup.get("rule"))
    with in_plain_words():
        terms = check(setup["settings"])
    return CheckSubject(terms.watched(pace.progress) if check.is_house else terms)
