"""A line of notation in the lab. Its settings are the numbers typed in it, named by their roles."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from oddsbones.dice.distribution import Distribution
from oddsbones.lab.subject import MEAN, PASS, Axis
from oddsbones.lab.totals import target_axis
from oddsbones.notation import Line, Numeral, Test, cut_chance, parse
from oddsbones.notation.edits import press, with_numbers, with_test
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Column, Spread
from oddsbones.protocol.rolls import LINE, Setup
from oddsbones.referee.line_odds import DEPTH, odds_of, pass_chance, spread
from oddsbones.referee.statistics import percentile
from oddsbones.words import figure

TARGET, MODIFIER = "target", "modifier"
LEAST_REACH = 60


def number_axis(number: Numeral, alias: str, gap: int) -> Axis:
    """A modifier runs far enough both ways to close the `gap` between any total and the target."""
    _, value, role = number
    reach = max(LEAST_REACH, 2 * abs(value))
    if signed := MODIFIER in role.lower():
        low, high = -reach - gap, reach + gap
    else:
        low, high = min(0, 2 * value), reach
    usual = (max(low if signed or value < 1 else 1, value - 5), value + 5)
    return Axis(role.lower(), role, low, high, usual, signed=signed, alias=alias)


def with_values(line: Line, axis_values: Mapping[str, int]) -> Line:
    """With new values for any numbers but the target. A line with no modifier is given one."""
    if axis_values.get(MODIFIER) and all(
        number.role.lower() != MODIFIER for number in line.numbers
    ):
        line = parse(press(line.text, "+1"))
    values = {
        index: axis_values[name]
        for index, number in enumerate(line.numbers)
        if (name := number.role.lower()) in axis_values and name != TARGET
    }
    return parse(with_numbers(line, values)) if values else line


class LineSubject:
    """A line with no test gets one, at its median, so that it has a chance to pass.

    An opposed line is studied by its margin, and a repeated one by one of its rolls.
    """

    measure = PASS
    rulings: Sequence[str] = ()

    def __init__(self, text: str, pace: Pace) -> None:
        self.pace = pace
        self.line = line = parse(text)
        self.totals: Distribution | None = (odds := odds_of(line, pace))
        self.test = line.test or Test(">=", percentile(odds, 50))
        relation, target = self.test
        label = "Margin needed" if line.opposed else "Target of the total"
        axes = [target_axis(TARGET, label, odds, target, steady=relation not in ("=", "<>"))]
        numbers = [number for number in line.numbers if number.role.lower() != TARGET]
        if all(number.role.lower() != MODIFIER for number in numbers):
            numbers.append(Numeral((0, 0), 0, "Modifier"))
        # Some links count the numbers that are written out, from the left.
        written = [number for number in numbers if number.span[0] < number.span[1]]
        aliases = {number: f"n{index}" for index, number in enumerate(written, 1)}
        gap = max(abs(odds.totals[end] - target) for end in (0, -1))
        axes += [number_axis(number, aliases.get(number, ""), gap) for number in numbers]
        self.axes: Mapping[str, Axis] = {axis.name: axis for axis in axes}
        self.study: Sequence[str] = (TARGET,)
        self.difficulty = TARGET
        self.lines: dict[frozenset[tuple[str, int]], Line] = {}

    def summary(self) -> str:
        text = self.line.text if self.line.test else with_test(self.line, self.test)
        return f"{text}, one roll at a time" if self.line.repeats > 1 else text

    def measures(self) -> dict[str, str]:
        exactly = "Exactly the margin" if self.line.opposed else "Exactly the target"
        mean = "Mean margin" if self.line.opposed else "Mean total"
        return {PASS: "Chance to pass", "exactly": exactly, MEAN: mean}

    def at(self, axis_values: Mapping[str, int]) -> tuple[Line, Test]:
        # The target needs no parsing, which is most of the cost of a small line.
        others = frozenset(turn for turn in axis_values.items() if turn[0] != TARGET)
        if others not in self.lines:
            self.lines[others] = with_values(self.line, axis_values)
        return self.lines[others], Test(
            self.test.relation, axis_values.get(TARGET, self.test.target)
        )

    def chance(self, axis_values: Mapping[str, int], measure: str = PASS) -> Fraction:
        line, test = self.at(axis_values)
        odds = odds_of(line, self.pace)
        return pass_chance(test, odds) if measure == PASS else odds.get(test.target, Fraction(0))

    def mean(self, axis_values: Mapping[str, int]) -> Fraction:
        return odds_of(self.at(axis_values)[0], self.pace).mean

    def setup(self, axis_values: Mapping[str, int]) -> Setup:
        return {"check": LINE, "settings": {"text": with_test(*self.at(axis_values))}}

    def column(self) -> Column:
        line = self.line
        notes = [doubt.text for doubt in line.doubts]
        if line.opposed:
            notes.append("Its total is the margin over the opposing roll.")
        if line.repeats > 1:
            notes.append(f"These are the odds of each one of its {line.repeats} rolls.")
        if cut := cut_chance(line, DEPTH):
            further = f"The chance that a roll goes further is {figure(cut)['text']}."
            notes.append(f"These odds stop each die after {DEPTH} explosions. {further}")
        chance = line.test and figure(self.chance({}))
        return {"summary": line.text, "notes": notes, "chance": chance}


def line_spread(setup: Setup, pace: Pace) -> Spread:
    return spread(parse(str(setup["settings"]["text"])), pace)
