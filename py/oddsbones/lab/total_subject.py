"""A house rule that returns a number. Like a line of notation, it is given a target to reach."""

from collections.abc import Mapping
from fractions import Fraction

from oddsbones.dice import Odds
from oddsbones.dice.distribution import Distribution
from oddsbones.game import Terms
from oddsbones.game.verdicts import TOTAL
from oddsbones.lab.check_subject import CheckSubject, summary_of
from oddsbones.lab.subject import MEAN, PASS
from oddsbones.lab.totals import likely_indices, target_axis, weight_at
from oddsbones.protocol.lab import Column
from oddsbones.referee.statistics import percentile
from oddsbones.rules import UNFINISHED
from oddsbones.words import numeral

TARGET = "the target"
"""No setting's name has a space."""
MOST_TOTALS_OFFERED = 40


def totals_in(odds: Odds) -> Distribution:
    """An unfinished roll, or one that returns words, counts in the denominator but has no total."""
    pairs = sorted((each.degree, w) for each, w in odds.weights.items() if each.name == TOTAL)
    totals = Distribution([total for total, _ in pairs], [weight for _, weight in pairs])
    totals.denominator = odds.total
    return totals


def returns_totals(terms: Terms) -> bool:
    return {outcome.name for outcome in terms.odds().weights} - {UNFINISHED.name} == {TOTAL}


class TotalSubject(CheckSubject):
    def __init__(self, terms: Terms) -> None:
        super().__init__(terms)
        self.totals = self.usual = totals_in(terms.odds())
        self.target = percentile(self.usual, 50)
        axis = target_axis(TARGET, "Target of the total", self.usual, self.target, steady=True)
        self.axes = {TARGET: axis, **self.axes}
        narrow = axis.usual[1] - axis.usual[0] < MOST_TOTALS_OFFERED
        self.study = (TARGET, *self.study[:narrow])
        self.difficulty = TARGET
        self.known: dict[frozenset[tuple[str, int]], Distribution] = {frozenset(): self.usual}

    def summary(self) -> str:
        return f"{summary_of(self.terms)}, with a target of {numeral(self.target)}"

    def measures(self) -> dict[str, str]:
        indices = likely_indices(self.usual)
        totals = (
            self.usual.totals[at] for at in indices[:: len(indices) // MOST_TOTALS_OFFERED + 1]
        )
        offered = {f"{TOTAL}:{total}": f"Total {numeral(total)} or more" for total in totals}
        return {PASS: "Chance to pass", MEAN: "Mean total"} | offered

    def with_values(self, axis_values: Mapping[str, int]) -> Terms:
        return super().with_values(
            {name: value for name, value in axis_values.items() if name != TARGET}
        )

    def chance(self, axis_values: Mapping[str, int], measure: str = PASS) -> Fraction:
        others = frozenset(turn for turn in axis_values.items() if turn[0] != TARGET)
        if others not in self.known:
            self.known[others] = totals_in(self.with_values(axis_values).odds())
        totals = self.known[others]
        target = (
            axis_values.get(TARGET, self.target) if measure == PASS else int(measure.split(":")[1])
        )
        return Fraction(weight_at(totals, target, "atLeast"), totals.denominator)

    def column(self) -> Column:
        endless = self.usual.below[-1] < self.usual.denominator
        sliver = "The rule can go on without end. Its odds leave out that sliver."
        return {"summary": summary_of(self.terms), "notes": [sliver] if endless else []}
