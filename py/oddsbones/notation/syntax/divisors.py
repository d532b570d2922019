"""Make sure that no divisor can be 0, before anything is rolled."""

from oddsbones.notation.intervals import Interval, combined, interval_of
from oddsbones.notation.odds.planner import possible_values
from oddsbones.notation.parsed import Span
from oddsbones.notation.syntax.source import LineText
from oddsbones.notation.tree import Chain, Node, branches, explodes, fold

# Parsing must stay quick, so all the divisors of a line share this much exact work.
SECONDS_FOR_DIVISORS = 0.1


class DivisorChecker:
    def __init__(self, source: LineText) -> None:
        self.source = source
        self.seconds = SECONDS_FOR_DIVISORS
        self.known: dict[Node, Interval] = {}
        # For a divisor that takes both signs, the values nearest 0 on either side.
        self.nearest: dict[Node, Interval] = {}

    def check(self, divisor: Node, span: Span) -> None:
        low, high = self.interval(divisor)
        if low > 0 or high < 0:
            return
        if low == high:
            raise self.source.refusal("Division by zero", span)
        values = None
        if not explodes(divisor):
            values, spent = possible_values(divisor, self.seconds)
            self.seconds -= spent
        if values is None:
            raise self.source.refusal("Division by zero cannot be ruled out for this divisor", span)
        if 0 in values:
            raise self.source.refusal("Division by zero: this divisor can be 0", span)
        least = min(max(value, -value) for value in values)
        self.nearest[divisor] = (-least, least)

    def interval(self, tree: Node) -> Interval:
        """The least and greatest value of a tree whose own divisors have been checked."""
        return fold(tree, lambda node: () if node in self.known else branches(node), self.step)

    def step(self, node: Node, parts: list[Interval]) -> Interval:
        if node in self.known:
            return self.known[node]
        if isinstance(node, Chain):
            interval = parts[0]
            for operator, operand, part in zip(
                node.operators, node.operands[1:], parts[1:], strict=True
            ):
                ends = self.nearest.get(operand, part) if operator == "/" else part
                interval = combined(operator, interval, ends)
        else:
            interval = interval_of(node, parts)
        self.known[node] = interval
        return interval
