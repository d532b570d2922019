"""A line of notation in the lab. Its settings are the numbers typed in it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from oddsbones.lab.subject import PASS, Axis
from oddsbones.notation import Distribution, Line, Test, parse
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Column, Spread
from oddsbones.protocol.rolls import LINE, Setup
from oddsbones.referee.line_odds import aimed, odds_of, pass_chance, percentile, spread
from oddsbones.words import Figure, figure

TARGET = "target"
MOST_TARGETS_SHOWN = 1000


def target_axis(odds: Distribution, target: int) -> Axis:
    """It runs past both ends, for certainties and for the larger totals of other numbers."""
    low, high = odds.totals[0], odds.totals[-1]
    usual = (low, high) if high - low <= 60 else (percentile(odds, 1), percentile(odds, 99))
    if usual[1] - usual[0] > MOST_TARGETS_SHOWN:
        middle, reach = percentile(odds, 50), MOST_TARGETS_SHOWN // 2
        usual = (max(low, middle - reach), min(high, middle + reach))
    ends = (min(0, 2 * low - 1, target), max(100, 2 * high, target))
    return Axis(TARGET, "Target of the total", *ends, usual)


class LineSubject:
    """A line with no test gets one, at its median, so that it has a chance to pass."""

    def __init__(self, text: str, pace: Pace) -> None:
        self.pace = pace
        self.typed = parse(text)
        odds = odds_of(self.typed, pace)
        self.test = self.typed.test or Test(">=", percentile(odds, 50))
        # Spelled with `vs`, or a second die in `1d20>=15` would turn the test into a count.
        self.line = parse(aimed(self.typed, self.test))
        *numbers, target = self.line.numbers
        self.places = {TARGET: target.place}
        axes = [target_axis(odds, target.value)]
        seen: Counter[str] = Counter()
        for index, (place, value, role) in enumerate(numbers, 1):
            seen[role] += 1
            label = role if seen[role] == 1 else f"{role} ({seen[role]})"
            ends = (min(0, 2 * value), max(60, 2 * value))
            axes.append(Axis(f"n{index}", label, *ends, (max(ends[0], value - 4), value + 5)))
            self.places[f"n{index}"] = place
        self.axes: Mapping[str, Axis] = {axis.name: axis for axis in axes}
        self.study: Sequence[str] = (TARGET,)
        self.difficulty = TARGET

    def summary(self) -> str:
        return self.line.text

    def measures(self) -> dict[str, str]:
        return {PASS: "Chance to pass", "exactly": "Exactly the target"}

    def turned(self, turns: Mapping[str, int]) -> str:
        text = self.line.text
        for name in sorted(turns, key=self.places.__getitem__, reverse=True):
            start, end = self.places[name]
            text = f"{text[:start]}{turns[name]}{text[end:]}"
        return text

    def chance(self, turns: Mapping[str, int], measure: str = PASS) -> Fraction:
        # The target needs no parsing, which is most of the cost of a small line.
        others = {name: value for name, value in turns.items() if name != TARGET}
        line = parse(self.turned(others)) if others else self.line
        test = Test(self.test.relation, turns.get(TARGET, self.test.target))
        odds = odds_of(line, self.pace)
        return pass_chance(test, odds) if measure == PASS else odds.get(test.target, Fraction(0))

    def setup(self, turns: Mapping[str, int]) -> Setup:
        return {"check": LINE, "settings": {"text": self.turned(turns)}}

    def column(self) -> Column:
        totals = spread(self.typed, self.pace)
        return {
            "summary": self.typed.text,
            "notes": [],
            "chance": totals["chance"],
            "totals": totals,
        }


def line_of(setup: Setup) -> Line:
    return parse(str(setup["settings"]["text"]))


def line_spread(setup: Setup, pace: Pace) -> Spread:
    return spread(line_of(setup), pace)


def duel(first: Setup, second: Setup, pace: Pace) -> list[Figure]:
    """The chances that the first line's total beats, ties and loses to the second's."""
    one, other = odds_of(line_of(first), pace), odds_of(line_of(second), pace)
    beats = ties = 0
    for done, (total, weight) in enumerate(zip(one.totals, one.weights, strict=True)):
        pace.progress(done / len(one))
        beats += weight * other.weight_of(range(other.totals[0], total))
        ties += weight * other.weight_of(range(total, total + 1))
    whole = one.denominator * other.denominator
    return [figure(Fraction(weight, whole)) for weight in (beats, ties, whole - beats - ties)]
