"""A game's check in the lab."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache

from oddsbones.dice import Outcome
from oddsbones.game import Check
from oddsbones.lab.subject import PASS, Axis
from oddsbones.protocol.lab import Column
from oddsbones.protocol.rolls import Setup
from oddsbones.referee.check_odds import changed_rulings, spread_of
from oddsbones.settings import Choice, Number, Value
from oddsbones.sheet import Scene

MOST_DEGREE_OFFERED = 10


class CheckSubject:
    def __init__(self, check: Check) -> None:
        self.check = check
        self.study: Sequence[str] = check.study
        self.difficulty = check.difficulty
        self.dials = {dial.name: cache(dial.settings) for dial in check.dials}
        self.choices: dict[str, list[Value]] = {}
        axes = [
            Axis(dial.name, dial.label, dial.low, dial.high, dial.usual) for dial in check.dials
        ]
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
        return self.check.setup_line(Scene())

    def measures(self) -> dict[str, str]:
        check = self.check
        measures = {PASS: "Chance to pass"}
        measures |= {name: verdict.label for name, verdict in check.verdicts.items()}
        for outcome in sorted(check.odds().weights):
            degree = check.degree_line(outcome)
            if degree and abs(outcome.degree) <= MOST_DEGREE_OFFERED:
                measures[f"{outcome.name}:{outcome.degree}"] = f"{measures[outcome.name]}, {degree}"
        return measures

    def turned(self, turns: Mapping[str, int]) -> Check:
        changes: dict[str, Value] = {}
        for name, value in turns.items():
            if name in self.dials:
                # A setting that is itself being varied outranks what a dial would make it.
                changes = {**self.dials[name](value), **changes}
            else:
                changes[name] = self.choices[name][value] if name in self.choices else value
        return self.check.but(changes)

    def chance(self, turns: Mapping[str, int], measure: str = PASS) -> Fraction:
        check = self.turned(turns)
        if measure == PASS:
            return check.chance()
        name, _, degree = measure.partition(":")
        if degree:
            return check.chance_of(Outcome(name, int(degree)))
        # The only way to pass, or to fail, can use the check's closed form.
        passed = check.verdicts[name].passed
        if sum(verdict.passed == passed for verdict in check.verdicts.values()) == 1:
            return check.chance() if passed else 1 - check.chance()
        return check.odds().chance(lambda outcome: outcome.name == name)

    def setup(self, turns: Mapping[str, int]) -> Setup:
        return {"check": self.check.id, "settings": self.turned(turns).settings}

    def column(self) -> Column:
        spread = spread_of(self.check, self.check.odds(), fractions=True)
        return {
            "summary": self.summary(),
            "notes": changed_rulings(self.check),
            "chance": spread["chance"],
            "outcomes": spread["outcomes"],
        }
